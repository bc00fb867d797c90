package secret

import (
	"slices"
	"strings"

	"zero-mcp/spec/lexicon"
)

// longestName is how much of a name's end is read.
const longestName = 200

// Classify returns what a name says of its value. It finds the last noun that names a secret,
// and then asks whether the words after it say which one, or say something about it.
//
// The case style does not matter, with one exception: a name in capitals is taken for an
// environment variable's wherever it stands, since a map or a log of them gives no other sign.
func Classify(name string) Secrecy { return classify(name, false) }

// ClassifyVariable is [Classify] for a name that is known to be a variable's, such as a pair's. Its author
// chose it freely, so an unknown word does not clear it: STRIPE_KEY, db_password_billing.
func ClassifyVariable(name string) Secrecy { return classify(name, true) }

func classify(name string, variable bool) Secrecy {
	name = name[max(0, len(name)-longestName):]
	if !maybeSecret(name) || isFileName(name) || isDigestName(name) {
		return Public
	}
	// With spaces it is a title, whose other words mean anything.
	variable = variable && !strings.Contains(name, " ")
	return classifyWords(nameWords(name), variable || inCapitals(name))
}

func classifyWords(words []string, variable bool) Secrecy {
	// Portuguese puts the noun first: senha_da_chave_privada.
	if len(words) > 0 && lexicon.NounFirst.Has(words[0]) && lexicon.PasswordPart.Has(words[0]) {
		first := mention{noun: words[0], after: words[1:], variable: variable}
		if !first.isDescribed() {
			return Password
		}
	}
	joined := strings.Join(words, "")
	for i, word := range slices.Backward(words) {
		m := mention{before: words[:i], after: words[i+1:], variable: variable}
		if kind := m.secrecy(word, joined); kind != Public {
			return kindIf(m.isTheSubject(), kind)
		}
		joined = joined[:len(joined)-len(word)]
	}
	return Public
}

// nameWords returns the words of a name without its digits, which separate words in some case styles only.
func nameWords(name string) []string {
	name = name[max(0, len(name)-longestName):]
	return lexicon.Words(strings.Map(func(r rune) rune {
		if '0' <= r && r <= '9' {
			return ' '
		}
		return r
	}, name))
}

func isFileName(name string) bool {
	dot := strings.LastIndexByte(name, '.')
	return dot > 0 && lexicon.SourceExtension.Has(name[dot+1:])
}

// isDigestName reports whether a name is that of a secret's digest, as Helm charts write it: checksum/secret.
func isDigestName(name string) bool {
	group, _, hasGroup := strings.Cut(name, "/")
	return hasGroup && lexicon.DigestOf.Has(group)
}

// A mention is a secret's noun in a name, with the words around it.
type mention struct {
	before, after []string
	variable      bool

	noun     string // in the singular
	plural   bool
	previous string // the word before the noun, or the start of the noun's own word: the db of DBPASS
	// open is set if a word that is in no list may follow, and says which secret this is.
	open bool
}

// isTheSubject reports whether the name is the secret's, and not that of a fact about it.
func (m *mention) isTheSubject() bool {
	if m.isLed() {
		return false
	}
	return m.isQualified() || m.open && !m.isDescribed()
}

// isQualified reports whether every word after the noun says which secret it is, or in what form.
func (m *mention) isQualified() bool {
	for i, word := range m.after {
		isKeyData := i == 0 && lexicon.KeyNoun.Has(m.noun) && lexicon.SecretContent.Has(word)
		if !lexicon.SecretQualifier.Has(word) && !isKeyData {
			return false
		}
	}
	return true
}

// isDescribed reports whether a word after the noun makes the name that of a fact about it.
func (m *mention) isDescribed() bool {
	if lexicon.SecretFact.Among(m.after) {
		return true
	}
	// In API_KEY_BACKEND and SENHA_BACKEND the last word is an owner, and in SECRET_BACKEND a fact.
	isFirst := len(m.before) == 0 && m.previous == "" && !lexicon.NounFirst.Has(m.noun)
	mayHaveOwner := m.variable && !isFirst
	return !mayHaveOwner && lexicon.SecretFactOrOwner.Among(m.after)
}

// isLed reports whether the first word does so: has_password, politica_de_senha, id_do_segredo, but not id_token.
func (m *mention) isLed() bool {
	if len(m.before) == 0 {
		return false
	}
	first := m.before[0]
	switch {
	case lexicon.SecretPresence.Has(first):
		return true
	case lexicon.NounFirst.Has(m.noun):
		return lexicon.SecretLead.Has(first) || lexicon.Identifier.Has(first)
	}
	return lexicon.TokenNoun.Has(m.noun) && lexicon.SecretLead.Has(first)
}
