package schema

// Written visits s, which may be nil, and every schema written inside it, each with the name of the
// nearest property around it. It follows no reference.
func (s *Schema) Written(name string, visit func(name string, s *Schema)) {
	if s == nil {
		return
	}
	visit(name, s)
	// The properties come first among the children.
	properties := s.Own.Properties
	s.children(func(child *Schema) {
		if len(properties) == 0 {
			child.Written(name, visit)
			return
		}
		child.Written(properties[0].Name, visit)
		properties = properties[1:]
	})
}

// Changed drops the flat view of s, after a change to it or to a schema that it is composed of.
func (s *Schema) Changed() { s.flat.Store(nil) }
