package args

import (
	"net/http"

	"zero-mcp/spec/schema"
)

// Advertise appends the schema that clients are shown. Hint, if not nil, adds a sentence to an argument's description.
func (s *Signature) Advertise(dst []byte, hidden schema.Filter, hint func(Argument) string) ([]byte, error) {
	describe := func(i int) schema.Argument {
		arg := s.Arguments[i]
		described := schema.Argument{Wire: arg.Wire, InBody: arg.Kind == BodyField}
		if hint != nil {
			described.Hint = hint(arg)
		}
		return described
	}
	form := schema.Form{
		Root:           s.Root,
		Hidden:         hidden,
		Argument:       describe,
		OptionalNeeded: s.optionalNeeded,
		Patch:          s.Op.Method == http.MethodPatch,
	}
	return form.Advertise(dst)
}

// Choices says in a sentence what the alternatives of the body require. It is empty if there are none.
func (s *Signature) Choices(hidden schema.Filter) string {
	return schema.Form{Root: s.Root, Hidden: hidden}.Choices()
}
