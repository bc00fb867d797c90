package secret

import (
	"strings"

	"zero-mcp/spec/lexicon"
)

// A noun is a word that may name a secret, with the rule that says when it does.
type noun struct {
	*ending
	// joins says after what the noun still counts within one word.
	joins joining
	// rule returns what the mention names, and notes whether it is open.
	rule func(*mention) Secrecy
}

type joining uint8

const (
	afterKnownWord joining = iota // apikey, but not monkey
	inVariables                   // after nearly any word there: GITHUBTOKEN, GRAFANAPASS
	afterAnyWord                  // PGPASSWORD
)

var nouns = []noun{
	{endingOf(lexicon.Password), afterAnyWord, (*mention).password},
	{endingOf(lexicon.PasswordPart), inVariables, (*mention).passwordPart},
	{endingOf(lexicon.SecretMaterial), afterKnownWord, (*mention).material},
	{secretNouns, inVariables, (*mention).secret},
	{endingOf(lexicon.TokenNoun), inVariables, (*mention).token},
	{keyNouns, afterKnownWord, (*mention).key},
	{endingOf(lexicon.AuthorizationNoun), afterKnownWord, (*mention).authorization},
	{endingOf(lexicon.CookieNoun), afterKnownWord, (*mention).cookie},
	{endingOf(lexicon.CredentialNoun), afterKnownWord, (*mention).credentials},
}

// nounSense returns the sense that every noun has.
func nounSense() *lexicon.Sense {
	senses := make([]*lexicon.Sense, len(nouns))
	for i, n := range nouns {
		senses[i] = n.sense
	}
	return lexicon.AnyOf(senses...)
}

var credentialEndings = endingOf(lexicon.KeyOfCredential)

// secrecy returns what a word names. Joined is the name up to the end of that word, without separators.
func (m *mention) secrecy(word, joined string) Secrecy {
	for _, n := range nouns {
		if m.find(n, word, joined) {
			return n.rule(m)
		}
	}
	return Public
}

// find reports whether a word is the noun, or ends a phrase that is, and notes how it stands there.
func (m *mention) find(n noun, word, joined string) bool {
	// A shorter noun could be made by chance, of the end of one word and the start of the next.
	const shortestPhrase = 6

	m.plural = !n.ends(joined)
	if m.plural && !n.endsPlural(joined) {
		return false
	}
	if m.plural {
		word = word[:len(word)-1]
		joined = joined[:len(joined)-1]
	}
	m.noun = n.suffix(joined)
	m.previous = ""
	if len(m.before) > 0 {
		m.previous = m.before[len(m.before)-1]
	}
	stem, withinWord := strings.CutSuffix(word, m.noun)
	if !withinWord {
		return len(m.noun) >= shortestPhrase
	}
	if stem == "" {
		return true
	}
	m.previous = stem
	if credentialEndings.ends(stem) { // OPENAIAPIKEY
		m.previous = credentialEndings.suffix(stem)
		return true
	}
	isKnown := lexicon.SecretOwner.Has(stem) || lexicon.SecretQualifier.Has(stem)
	return isKnown || n.joins == afterAnyWord || n.joins == inVariables && m.variable && !lexicon.NoOwner.Has(stem)
}

func (m *mention) isFirst() bool { return m.previous == "" }

func (m *mention) followsCredential() bool { return lexicon.KeyOfCredential.Has(m.previous) }

func (m *mention) password() Secrecy {
	m.open = m.variable || lexicon.SecretOwner.Has(m.previous)
	return kindIf(!lexicon.SecretAbsence.Has(m.previous), Password)
}

func (m *mention) passwordPart() Secrecy {
	isWholeWord := lexicon.NounFirst.Has(m.noun)
	m.open = m.variable && (isWholeWord || !m.isFirst()) || lexicon.SecretOwner.Has(m.previous)
	return kindIf(isWholeWord || !m.plural, Password)
}

func (m *mention) material() Secrecy { return kindIf(len(m.after) == 0, Secret) }

func (m *mention) secret() Secrecy {
	if m.plural {
		return Secret
	}
	leads := m.isFirst() && lexicon.NounFirst.Has(m.noun)
	m.open = m.variable || leads || m.followsCredential() || lexicon.SecretHook.Has(m.previous)
	return kindIf(!lexicon.SecretByName.Has(m.previous), Secret)
}

func (m *mention) token() Secrecy {
	if m.plural { // a model's max_tokens
		return kindIf(m.followsCredential(), Secret)
	}
	m.open = m.variable || lexicon.KeyOfAPI.Has(m.previous) || lexicon.TokenOfAccess.Among(m.after)
	if m.followsCredential() {
		return Secret
	}
	// A variable's other words may be anything: SYNC_WORKER_TOKEN.
	isCursor := lexicon.TokenOfPage.Has(m.previous) || !m.variable && hasWord(lexicon.TokenOfPage, m.before)
	return kindIf(!isCursor, Secret)
}

func (m *mention) key() Secrecy {
	switch {
	case lexicon.NounFirst.Has(m.noun): // a chave de acesso is an invoice's number
		m.open = true
		return kindIf(hasWord(lexicon.KeyOfCredential, m.after), Secret)
	case m.followsCredential():
		m.open = !m.plural && (m.variable || lexicon.KeyOfAPI.Has(m.previous))
		return Secret
	}
	isSomebodys := m.variable && !m.plural && !m.isFirst()
	isRecords := lexicon.KeyOfThing.Has(m.previous) || hasWord(lexicon.PublishedValue, m.before)
	return kindIf(isSomebodys && !isRecords, Secret)
}

func (m *mention) authorization() Secrecy { return kindIf(len(m.before) <= 1 && !m.plural, Secret) }

func (m *mention) cookie() Secrecy {
	return kindIf(!m.plural && (m.isFirst() || lexicon.CookieHeader.Has(m.previous)), Secret)
}

func (m *mention) credentials() Secrecy {
	return kindIf(m.variable && m.plural && !lexicon.CredentialPath.Has(m.previous), Secret)
}

// hasWord is [lexicon.Sense.Among] without the plurals: GH_PAGES_TOKEN is no page's.
func hasWord(sense *lexicon.Sense, words []string) bool {
	for _, word := range words {
		if sense.Has(word) {
			return true
		}
	}
	return false
}
