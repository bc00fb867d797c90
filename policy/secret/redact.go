package secret

import (
	"strings"

	"zero-mcp/spec/jsonval"
	"zero-mcp/spec/lexicon"
	"zero-mcp/spec/prose"
	"zero-mcp/spec/schema"
)

// A Redactor takes the secrets out of what the API returns.
type Redactor struct {
	// Scrub replaces the server's own token, which only the HTTP client knows, with the marker.
	Scrub func(text, marker string) string
}

// Text returns free text without its secrets and without invisible characters,
// which go first so that they cannot split a secret's name.
func (r Redactor) Text(text string) string {
	text = r.Scrub(prose.Visible(text), Marker)
	return hide(text, findSecrets(text, Secret))
}

func hide(text string, secrets []span) string {
	if secrets == nil {
		return text
	}
	var b strings.Builder
	b.Grow(len(text))
	done := 0
	for _, s := range secrets {
		if s.start >= done {
			b.WriteString(text[done:s.start])
			b.WriteString(Marker)
		}
		done = max(done, s.end)
	}
	b.WriteString(text[done:])
	return b.String()
}

// A Scope is what is known about a value of a reply from its place in it.
// A walker starts from [NewScope], shows each object's members to
// [Scope.Observe], and goes down with [Scope.Field] and [Scope.Item].
type Scope struct {
	schema *schema.Flat // flat; nil unless it marks a secret somewhere
	// arguments holds the secrets that the object's command lines have as items: ["--password", "x"].
	arguments map[string]bool
	// named is what the value's name says, or that of the array that it is in.
	named Secrecy
	// pair is set for an object whose "value" is secret.
	pair bool
	// pairNamed is set if the object itself says so, and not the path.
	pairNamed bool
	// collection is set under "secrets": the strings there are names, and the objects' values are secret.
	collection bool
	paging     bool
	// keyed is set for an API key's own object, where "key" is the secret and not a pair's name.
	keyed bool
	// bare is set for a whole reply that is secret if it is only a string.
	bare bool
	// marked is set where the contract says writeOnly or password.
	marked bool
}

// NewScope returns the scope of a whole value, given its schema, which may be nil,
// and the decoded segments of the request's path, which may hold a pair's name: /variables/DB_PASSWORD.
func NewScope(schema *schema.Flat, path []string) Scope {
	var s Scope
	if schema != nil {
		s = s.within(schema)
	}
	for i, segment := range path {
		if Classify(segment) == Public {
			continue
		}
		s.keyed = s.keyed || namesKeys(segment) && (i == 0 || !ListsVariables(path[i-1]))
		switch below := path[i+1:]; {
		case isPlural(segment): // /secrets lists names, and /secrets/stripe is one pair
			s.pair, s.bare = s.pair || len(below) <= 2, s.bare || len(below) == 1 || len(below) == 2 && Reveals(below[1])
		// Not /projects/top-secret/logs, where the name is only a project's.
		case len(below) == 0, len(below) == 1 && Reveals(below[0]), i > 0 && ListsVariables(path[i-1]):
			s.pair, s.bare = true, true
		}
	}
	return s
}

func isPlural(name string) bool {
	return hasSuffixFold(name, "secrets") || hasSuffixFold(name, "segredos")
}

func namesKeys(name string) bool { return hasSuffixFold(name, "key") || hasSuffixFold(name, "keys") }

func ListsVariables(name string) bool {
	return lexicon.Variables.Among(lexicon.Words(name))
}

func (s Scope) within(flat *schema.Flat) Scope {
	s.schema = flat
	s.marked = s.schema.WriteOnly || s.schema.Format == "password"
	return s
}

// Observe notes a member of the object at s, since a name or a flag makes its sibling's value secret.
// Text is the member's value if that is a string, and otherwise its JSON.
func (s *Scope) Observe(key, text string) {
	switch {
	case strings.HasPrefix(text, "[") && mayBeCommand(text):
		list, _ := jsonval.Parse([]byte(text)) // what is not a list has no arguments
		items, _ := list.([]any)
		for _, secret := range Arguments(items, Secret) {
			if s.arguments == nil {
				s.arguments = map[string]bool{}
			}
			s.arguments[secret] = true
		}
	case s.pairNamed:
	case text == "true":
		s.pairNamed = isSecretFlag(key)
	case MayNamePair(key), key == "path" && strings.HasPrefix(text, "/"): // a JSON Patch names by pointer
		s.pairNamed = Classify(text) != Public
	case key == "type" || key == "kind" || key == "tipo":
		s.pairNamed = isSecretFlag(text) || isOneOf(text, "password", "senha", "encrypted")
	}
	s.pair = s.pair || s.pairNamed
}

// mayBeCommand reports whether a JSON array is a short one of strings, with an option among them.
func mayBeCommand(list string) bool {
	const longest = 64 << 10
	return len(list) <= longest && strings.HasPrefix(strings.TrimSpace(list[1:]), `"`) && strings.Contains(list, `"-`)
}

// Field returns the scope of a member of the object at s.
func (s Scope) Field(key string) Scope {
	child := Scope{named: Classify(key), arguments: s.arguments}
	child.paging = key == "pagination" || key == "paging" || key == "page" || key == "next" || key == "paginacao"
	switch {
	case child.named == Secret && s.paging && strings.EqualFold(key, "token"):
		child.named = Public
	case child.named == Secret && isPlural(key):
		child.named, child.collection = Public, true
	case child.named != Public:
		child.keyed = namesKeys(key)
	case s.keyed && isWord(key, "key"):
		child.named = Secret
	case (s.pair || s.collection || s.named != Public) && IsPairValue(key), (s.pairNamed || s.named != Public) && isOtherValue(key),
		(s.collection || s.named == Password) && !IsMetadata(key):
		child.named = Secret
	default:
		// An envelope passes the path's name on to the pair inside it.
		child.pair = (s.pair || s.collection) && isEnvelope(key)
		child.keyed = s.keyed && isEnvelope(key)
		child.bare = (s.bare || s.pairNamed || s.named != Public) && IsPayload(key)
		child.collection = s.pairNamed && (key == "data" || key == "stringData") // as in Kubernetes's kind: Secret
	}
	if s.schema != nil {
		field, _ := s.schema.Field(key)
		child = child.within(field.Flat())
	}
	return child
}

func isEnvelope(key string) bool {
	switch key {
	case "data", "dados", "items", "itens", "result", "results", "variable", "variavel", "versions", "history":
		return true
	}
	return false
}

// Item returns the scope of the items of the array at s.
func (s Scope) Item() Scope {
	s.bare = false
	if s.collection {
		s.collection, s.pair = false, true
	}
	if s.schema != nil {
		return s.within(s.schema.Item().Flat())
	}
	return s
}

// Withholds reports whether the value at s is secret whatever it is.
func (s Scope) Withholds() bool { return s.marked }

// HidesString reports whether a string at s is a secret.
func (s Scope) HidesString(value string) bool {
	// Under "secrets", a string is a name unless it is an env file.
	return (s.named != Public || s.bare || s.collection && strings.Contains(value, "=") || s.arguments[value]) && IsValue(value)
}

// HidesNumber reports whether a number at s is a secret.
func (s Scope) HidesNumber(number string) bool {
	return (s.named != Public || s.bare) && len(number) >= ShortestPIN
}

// HasMarks reports whether the contract marks a secret somewhere in the value at s.
func (s Scope) HasMarks() bool { return s.schema != nil }

// Value returns the string at a scope without its secrets.
func (r Redactor) Value(s Scope, text string) string {
	if s.HidesString(text) {
		return Marker
	}
	return r.Text(text)
}

// Survey returns the scope of a whole reply, once it has seen the reply's text.
func (s Scope) Survey(string) Scope { return s }

// Items is [Scope.Item] for a walker that has the array's JSON.
func (s Scope) Items(list string) Scope {
	s.Observe("", list)
	return s.Item()
}
