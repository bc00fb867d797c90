//go:build interop

package interop

import (
	"path/filepath"
	"testing"

	"github.com/pb33f/go-yaml"
)

// An object is a JSON object.
type object = map[string]any

// readDocument parses a contract with none of the code under test.
func readDocument(t *testing.T, path string) (document object) {
	t.Helper()
	if filepath.Ext(path) == ".json" {
		return decode[object](t, read(t, path))
	}
	must(t, yaml.Unmarshal(read(t, path), &document))
	return document
}

// operationsOf returns a document's operations by method and path, as in "get /pets".
func operationsOf(document object) map[string]object {
	operations := map[string]object{}
	paths, _ := document["paths"].(object)
	for path, value := range paths {
		item, _ := value.(object)
		for _, method := range []string{"get", "head", "query", "options", "trace", "post", "put", "patch", "delete"} {
			if op, ok := item[method].(object); ok {
				operations[method+" "+path] = op
			}
		}
	}
	return operations
}
