package secret

import (
	"strings"

	"zero-mcp/spec/lexicon"
	"zero-mcp/spec/schema"
)

// A Scope is what is known about a value of a reply from its place in it.
// A walker starts from [NewScope] and [Scope.Survey], shows each object's members
// to [Scope.Observe], and goes down with [Scope.Field] and [Scope.Items].
// The scopes of one survey are for one goroutine.
type Scope struct {
	schema *schema.Flat // nil unless it marks a secret somewhere
	// arguments holds the items that are secret by the item before them: ["--password", "x"].
	arguments map[string]bool
	reply     *survey // nil if there was none
	columns   columns // that are secret, if the value is a table or its rows
	// name is what the value is called: its key, its array's key or its pair's name.
	name string
	// named is what that name says.
	named Secrecy
	is    trait
}

// A trait is a set of facts about a value.
type trait uint32

const (
	// marked is a value that the contract calls writeOnly or a password.
	marked trait = 1 << iota
	// declared is a value that is secret by something other than its name, so no value clears it.
	declared
	// bare is a value that is secret if it is only a string or a number, and not an object.
	bare
	// variable is a value whose name is a variable's.
	variable
	// suspect is a value that is secret if it looks random.
	suspect
	// ofUser is a value that is secret if it looks like a password, since its key may be a user's name.
	ofUser

	// secretPair is an object whose value is secret, by the path or by its own members.
	secretPair
	// selfDeclared is such an object whose own members say so.
	selfDeclared
	// flagged is such an object with a flag or a type that says so.
	flagged
	// hasName is an object with a member that names it. The scope's name is then that one.
	hasName
	// record is an object whose keys are the API's own: an item of a list, or one with a "name" or a "key".
	record
	// collection is what is under "secrets": the strings there are names, and the objects' values are secret.
	collection
	// variables is a map or a list of environment variables.
	variables
	// logins is a map of users to their passwords.
	logins
	// paging is an object of cursors.
	paging
	// apiKey is an API key's own object, where "key" is the secret and not a pair's name.
	apiKey
	// anyKey is the object of a key that may be an API key.
	anyKey
	// secretFile is an object whose content is secret.
	secretFile
	// manifest is an object in Kubernetes's style, and secretManifest is one of kind Secret or a list of those.
	manifest
	secretManifest
	// sealed is a Secret's data, where every value is secret whatever its key.
	sealed
	// webKey is a JSON Web Key.
	webKey
	// token is an object whose secret id is the credential itself.
	token
)

func (s *Scope) has(traits trait) bool { return s.is&traits != 0 }

func traitIf(condition bool, traits trait) trait {
	if condition {
		return traits
	}
	return 0
}

var (
	envEndings    = endingOf(lexicon.EnvVariables)
	fileEndings   = endingOf(lexicon.SecretFile)
	tokenEndings  = endingOf(lexicon.TokenNoun)
	tokenHolders  = endingOf(lexicon.TokenHolder)
	envelopes     = endingOf(lexicon.PairEnvelope)
	pagingKeys    = endingOf(lexicon.PlaceInList)
	manifestSigns = endingOf(lexicon.ManifestSign)
	webKeySigns   = endingOf(lexicon.WebKeySign)
	accessors     = endingOf(lexicon.TokenAccessor)
)

// holders holds every ending that gives an object a trait, but for those of paging.
var holders = endingOf(lexicon.AnyOf(lexicon.EnvVariables, lexicon.KeyNoun, lexicon.SecretFile, lexicon.TokenHolder))

// NewScope returns the scope of a whole value, given its schema, which may be nil,
// and the decoded segments of the request's path, which may hold a pair's name: /variables/DB_PASSWORD.
func NewScope(schema *schema.Flat, path []string) Scope {
	var s Scope
	if schema != nil {
		s = s.within(schema)
	}
	for i, segment := range path {
		below := path[i+1:]
		isVariable := i > 0 && (envEndings.endsNoun(path[i-1]) || maybeSecret(segment) && ListsVariables(path[i-1]))
		if len(below) <= 1 {
			s.is |= traitsOfName(segment) &^ paging
		}
		s.is |= traitIf(tokenHolders.endsNoun(segment), token)
		if isVariable && len(below) == 0 {
			s.name = segment
			s.is |= variable
		}
		if classify(segment, isVariable) != Public {
			s.is |= traitsOfSecretPath(segment, below, isVariable)
		}
	}
	return s
}

// traitsOfSecretPath returns what a secret's name in the path says of the reply.
func traitsOfSecretPath(segment string, below []string, isVariable bool) trait {
	traits := traitIf(keyNouns.endsNoun(segment) && !isVariable, apiKey)
	if listsSecrets(segment) {
		// /secrets lists names, and /secrets/stripe is one pair.
		isOne := len(below) == 1 || len(below) == 2 && Reveals(below[1])
		return traits | traitIf(len(below) <= 2, secretPair) | traitIf(isOne, bare)
	}
	// Not /projects/top-secret/logs, where the name is only a project's.
	isTheReply := len(below) == 0 || len(below) == 1 && Reveals(below[0]) || isVariable
	return traits | traitIf(isTheReply, secretPair|bare)
}

// traitsOfName returns what a key or a path's segment says of an object under it.
func traitsOfName(name string) trait {
	switch {
	case !holders.isPossible(name) && !holders.endsPlural(name): // as nearly every key
	case envEndings.endsNoun(name):
		return traitIf(ListsEnv(name), variables)
	case keyNouns.endsNoun(name):
		words := nameWords(name)
		return traitIf(isSecretLike(words, false) && !hasWord(lexicon.PublishedValue, words), anyKey)
	case fileEndings.endsNoun(name):
		return traitIf(maybeSecret(name) && lexicon.SecretNoun.Among(nameWords(name)), secretFile)
	case tokenHolders.endsNoun(name):
		return token
	}
	return traitIf(pagingKeys.is(name), paging)
}

func (s Scope) within(flat *schema.Flat) Scope {
	s.schema = flat
	s.is &^= marked
	s.is |= traitIf(flat.IsSecret(), marked)
	return s
}

// Observe notes a member of the object at s, since a name or a flag makes its sibling's value secret.
// Text is the member's value if that is a string, and otherwise its JSON.
func (s *Scope) Observe(key, text string) {
	const pair = secretPair | selfDeclared
	switch {
	case text == "true":
		s.is |= traitIf(secretFlags.is(key), pair|flagged)
	case manifestSigns.is(key):
		s.is |= manifest
	case webKeySigns.is(key):
		s.is |= webKey
	case accessors.ends(key):
		s.is |= token
	case pairTypes.is(key):
		s.is |= traitIf(TypeSays(key, text) != Public, pair|flagged)
		s.is |= traitIf(lexicon.ManifestSecret.Is(text), secretManifest)
	case text == "", text[0] == '{':
	case text[0] == '[':
		s.observeList(key, text)
	case IsPairName(key):
		s.is |= traitIf(s.has(variables) && pairNameEndings.is(key), record)
		s.observeName(text, true)
	case pairLabels.is(key), pairPointers.is(key) && (text[0] == '/' || nameBytes.hasAll(text)):
		s.observeName(text, false)
	}
}

// observeName takes a text for the object's name, unless it has a more telling one.
// One that is not surely a name is taken only if it is a secret's.
func (s *Scope) observeName(text string, sure bool) {
	if s.has(selfDeclared) && s.has(hasName) {
		return
	}
	isSecret := classify(text, sure) != Public
	if isSecret || sure && (!s.has(hasName) || inCapitals(text)) {
		s.name = text
		s.is |= hasName | traitIf(isSecret, secretPair|selfDeclared)
	}
}

// Field returns the scope of a member of the object at s.
func (s Scope) Field(key string) Scope {
	facts := s.reply.factsOf(key)
	child := Scope{name: key, reply: s.reply, named: facts.named, is: facts.is}
	child.is |= traitIf(s.has(variables) && !s.has(record) && !envelopes.is(key), variable)
	child.is |= traitIf(s.has(logins) && isUser(key), ofUser)
	if child.has(variable) {
		child.named = ClassifyVariable(key)
	}

	switch {
	case s.has(sealed):
		child.declare()
	case child.named != Public:
		s.nameField(&child)
	case s.declares(key):
		child.declare()
	case facts.isPairValue && (s.has(hasName|variable|secretPair|collection) || s.named != Public):
		s.valueField(&child)
	case s.has(^(record | hasName)) || s.named != Public:
		s.plainField(&child)
	}
	if s.columns != 0 && lexicon.TableRows.Is(key) {
		child.columns = s.columns
	}
	if s.schema != nil {
		field, _ := s.schema.Field(key)
		child = child.within(field.Flat())
	}
	return child
}

func (s *Scope) declare() {
	s.named = Secret
	s.is |= declared
}

// nameField settles a member whose own key is a secret's name.
func (s *Scope) nameField(child *Scope) {
	key := child.name
	switch {
	case s.has(paging) && tokenEndings.is(key):
		child.named = Public
		child.is |= paging
	case child.named == Secret && listsSecrets(key):
		child.named = Public
		child.is |= collection
	case keyNouns.endsNoun(key):
		child.is |= apiKey
	}
}

// declares reports whether the object at s is of a kind that keeps its secret under a key.
func (s *Scope) declares(key string) bool {
	switch {
	case s.has(apiKey) && keyNouns.is(key):
		return true
	case s.has(webKey) && lexicon.WebKeyPrivate.Is(key):
		return true
	case s.has(token) && lexicon.TokenSecretID.Is(key):
		return true
	case s.has(secretFile) && (IsPayload(key) || IsPairValue(key)) && !envelopes.is(key):
		return true
	case s.has(collection) || s.named == Password:
		return !IsMetadata(key)
	}
	return (s.has(selfDeclared) || s.named != Public) && isOtherValue(key)
}

// valueField settles the value of a pair, which goes by the pair's name.
func (s *Scope) valueField(child *Scope) {
	child.name = s.name
	child.is |= traitIf(s.has(variables|variable), variable) | traitIf(s.has(anyKey), suspect)
	switch {
	case s.has(selfDeclared) && !s.has(flagged):
		child.named = max(ClassifyVariable(s.name), Secret)
	case s.has(secretPair|collection) || s.named != Public:
		child.declare()
	}
}

// plainField settles a member whose key says nothing, and which may hand on what is known of its object.
func (s *Scope) plainField(child *Scope) {
	key := child.name
	if envelopes.is(key) {
		child.is |= s.is & (secretPair | secretManifest | apiKey | anyKey | secretFile | variables | token)
		child.is |= traitIf(s.has(collection), secretPair)
	}
	if (s.has(bare|selfDeclared) || s.named != Public) && IsPayload(key) {
		child.is |= bare
	}
	if s.has(anyKey) && (lexicon.KeyMaterial.Is(key) || lexicon.WebKeyPrivate.Is(key)) {
		child.is |= suspect
	}
	if s.has(secretPair|secretManifest) && lexicon.ManifestData.Is(key) {
		// At the top of a reply with no kind, "data" and "metadata" are only an envelope's.
		isSecret := s.has(manifest) && s.has(secretManifest|record)
		child.is |= traitIf(s.has(selfDeclared), collection) | traitIf(isSecret, sealed)
	}
}

// Items returns the scope of the items of the array at s, given its JSON.
func (s Scope) Items(list string) Scope {
	s.arguments = secretItems(s.name, list)
	if s.columns != 0 {
		s.arguments = s.columns.secretCells(list, s.arguments)
	}
	s.is |= record | traitIf(s.has(collection), secretPair)
	s.is &^= bare | collection | sealed
	if s.schema != nil {
		return s.within(s.schema.Item().Flat())
	}
	return s
}

// Withholds reports whether the value at s is secret whatever it is.
func (s Scope) Withholds() bool { return s.has(marked) }

// HidesString reports whether a string at s is a secret as a whole.
func (s Scope) HidesString(value string) bool {
	// Under "secrets", a string is a name unless it is an env file.
	isEnvFile := s.has(collection) && strings.Contains(value, "=")
	switch {
	case s.has(declared | bare), isEnvFile, s.arguments[value], s.isAnnounced(value):
		return IsValue(value)
	case s.named != Public:
		return IsValue(value) && !isSetting(s.name, s.named, value)
	case s.has(paging):
		return false
	case s.has(suspect) && looksRandom(value) && !isIdentifier(value), s.has(ofUser) && isOnlyAValue(value):
		return true
	}
	return byValue(s.name, value, s.has(variable)) != Public
}

// HidesNumber reports whether a number at s is a secret.
func (s Scope) HidesNumber(number string) bool {
	return (s.named != Public || s.has(bare)) && len(number) >= ShortestPIN || isPIN(s.name, number)
}

// HasMarks reports whether the contract marks a secret somewhere in the value at s.
func (s Scope) HasMarks() bool { return s.schema != nil }
