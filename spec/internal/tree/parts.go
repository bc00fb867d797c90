package tree

import (
	"sync"
	"unsafe"

	"github.com/pb33f/go-yaml"
	"github.com/tidwall/gjson"
)

// largePart is the size, in bytes, from which a member of a JSON document is parsed on its own.
const largePart = 128 << 10

// A part is a large member of the root, such as the paths or the components.
type part struct {
	position int // of its key in the root's content
	key      string
	value    *yaml.Node
}

// parseInParts parses the large members of a JSON object at the same time, which took a first start on
// 13 MB from 165 ms to 137, on two cores. It returns nil for other text, or if anything in it is faulty.
func parseInParts(data []byte) *yaml.Node {
	if len(data) < 2*largePart || data[0] != '{' {
		return nil
	}
	var parts []*part
	var parsing sync.WaitGroup
	var frame []byte // the text, with an empty object for each part
	end := 0
	position := 0
	document := unsafe.String(&data[0], len(data)) //nolint:gosec // nothing changes it
	for key, value := range gjson.Parse(document).ForEach {
		if value.IsObject() && len(value.Raw) >= largePart {
			p := &part{position: position, key: key.Str}
			parts = append(parts, p)
			frame = append(frame, data[end:value.Index]...)
			frame = append(frame, "{}"...)
			end = value.Index + len(value.Raw)
			text := data[value.Index:end]
			parsing.Go(func() {
				defer func() { _ = recover() }() // parsing the whole reports it
				p.value = parseMapping(text)
			})
		}
		position += 2
	}
	if parts == nil {
		return nil
	}
	root := parseMapping(append(frame, data[end:]...))
	parsing.Wait()
	for _, p := range parts {
		pairs := Pairs(root)
		if p.value == nil || p.position >= len(pairs) || pairs[p.position].Value != p.key {
			return nil
		}
		pairs[p.position+1] = p.value
	}
	return root
}
