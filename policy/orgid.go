package policy

import (
	"slices"
	"strings"
	"unicode"

	"zero-mcp/spec/lexicon"
	"zero-mcp/spec/prose"
)

// An orgID is the caller's organisation, as something to compare other values with.
type orgID struct {
	policy *Policy
	text   string
	shape  idShape
	// prefix is the "org_" of "org_01ABC", or "".
	prefix string
}

func (p *Policy) newOrgID(org string) orgID {
	id := orgID{policy: p, text: org, shape: shapeOf(org)}
	end := strings.IndexAny(org, "_-")
	if end < 1 || id.shape == uuidShape {
		return id
	}
	// The start of a slug such as "acme-prod" or "org-acme" marks nothing.
	const shortestRandom = 12
	mark := strings.ToLower(org[:end])
	abbreviates := slices.ContainsFunc(p.orgNouns, func(noun string) bool { return strings.HasPrefix(noun, mark) })
	rest := org[end+1:]
	isCode := shapeOf(rest) != wordShape
	isMarked := abbreviates && len(mark) > 1 && (isCode || org[end] == '_')
	if isMarked || isCode && len(rest) >= shortestRandom {
		id.prefix = org[:end+1]
	}
	return id
}

// An idShape is a way to write an identifier.
type idShape int

const (
	wordShape idShape = iota
	numberShape
	uuidShape
	// codeShape is letters and digits, with at least one digit.
	codeShape
)

func shapeOf(text string) idShape {
	switch {
	case prose.IsDigits(text):
		return numberShape
	case prose.IsUUID(text):
		return uuidShape
	case strings.ContainsFunc(text, unicode.IsDigit) && !strings.ContainsFunc(text, endsToken):
		return codeShape
	}
	return wordShape
}

func endsToken(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }

// A likeness is how much a value looks like the id of another organisation.
type likeness int

const (
	unlike likeness = iota
	// sameKind is the shape of many other things too, such as a UUID, or the prefix alone: org_admin.
	sameKind
	// prefixed is the prefix and a word, where the caller's own id is one too.
	prefixed
	// distinctive is the prefix and a code like the caller's.
	distinctive
)

// likeness compares a value with the organisation, which is itself unlike any other.
func (id orgID) likeness(text string) likeness {
	const longest = 100
	if len(text) > longest || strings.EqualFold(text, id.text) {
		return unlike
	}
	if id.prefix == "" {
		shape := shapeOf(text)
		isOtherLength := shape == codeShape && len(text) != len(id.text)
		if shape == wordShape || shape != id.shape || isOtherLength {
			return unlike
		}
		return sameKind
	}

	rest, found := strings.CutPrefix(text, id.prefix)
	shape := shapeOf(rest)
	isPhrase := shape == wordShape && strings.ContainsFunc(rest, endsToken)
	if !found || rest == "" || isPhrase {
		return unlike
	}
	ownRest := id.text[len(id.prefix):]
	const shortestFixed = 16 // a code as long as this has a fixed length
	switch {
	case shape != wordShape && (len(ownRest) < shortestFixed || len(rest) == len(ownRest)):
		return distinctive
	case shape == wordShape && lexicon.OrgAttribute.HasNoun(strings.ToLower(rest)):
		return unlike
	case shape == wordShape && shapeOf(ownRest) == wordShape:
		return prefixed
	}
	return sameKind
}

// isKey reports whether a name says that its value is an organisation.
func (id orgID) isKey(name string) bool {
	noun, _ := keyOf(name, id.policy.orgNouns)
	if noun == "" && id.prefix != "" {
		noun, _ = keyOf(name, lexicon.Tenant.All())
	}
	// Where the contract does not say "tenant", a TENANT_ID with a UUID is some cloud's.
	if lexicon.Tenancy.Has(noun) && id.prefix == "" {
		return id.policy.orgSpellings[lexicon.Fold(name)]
	}
	return noun != ""
}

// isOtherInAddress reports whether a parameter's value names another organisation, alone or within a
// query such as "org_id:42". Under a free key that is the organisation's, any other value does.
func (id orgID) isOtherInAddress(key, text string, freeKey bool) bool {
	if freeKey && text != "" {
		noun, _ := keyOf(key, id.policy.orgNouns)
		if noun != "" {
			return !strings.EqualFold(text, id.text)
		}
	}
	isSeparator := func(r rune) bool { return endsToken(r) && r != '_' && r != '-' }
	for token := range strings.FieldsFuncSeq(text, isSeparator) {
		likeness := id.likeness(token)
		if likeness >= prefixed || likeness != unlike && id.isKey(key) {
			return true
		}
		if likeness == unlike && !lexicon.Comparison.Is(token) && token != id.text {
			key = token
		}
	}
	return false
}
