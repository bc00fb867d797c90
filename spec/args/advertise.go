package args

import (
	"strings"

	"zero-mcp/spec/schema"
)

// MaxDefinition is the size of the largest definition of a tool, in bytes, with its name and description.
const MaxDefinition = 5000

// A View says how a signature is shown.
type View struct {
	Hidden schema.Filter
	// Hint, if not nil, adds a sentence to an argument's description.
	Hint func(Argument) string
	// Limit is the most bytes that the schema may take.
	Limit int
	// Full asks for every description and level, as a person would read them.
	Full bool
}

// Advertise appends the schema that clients are shown, and reports whether it had to leave anything out.
func (s *Signature) Advertise(dst []byte, view View) (out []byte, abridged bool) {
	form := s.form(s.Root, view.Hidden)
	form.OptionalNeeded = s.optionalNeeded
	form.Full = view.Full
	form.Argument = func(i int) schema.Argument {
		arg := s.Arguments[i]
		described := schema.Argument{
			Wire:      arg.Wire,
			InBody:    arg.inBody(),
			IsBody:    arg.Kind == WholeBody,
			Essential: arg.Kind == Local,
		}
		if view.Hint != nil {
			described.Hint = view.Hint(arg)
		}
		return described
	}
	return form.Advertise(dst, view.Limit)
}

// Choices says in a sentence what the alternatives of the body require. It is empty if there are none.
func (s *Signature) Choices(hidden schema.Filter) string {
	return schema.Form{Root: s.Root, Hidden: hidden}.Choices()
}

func (s *Signature) form(root *schema.Flat, hidden schema.Filter) schema.Form {
	return schema.Form{Root: root, Hidden: hidden, Subject: strings.Split(s.Op.Name, "_"), NullRemoves: s.nullRemoves()}
}
