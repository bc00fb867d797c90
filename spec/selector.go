package spec

import "zero-mcp/spec/internal/tree"

// Selector returns the JSONPath segment by which an overlay selects a key: ['key'].
func Selector(key string) string { return tree.Selector(key) }
