package result

import (
	"bytes"
	"fmt"
	"strconv"
	"strings"

	"zero-mcp/httpclient"
	"zero-mcp/spec/lexicon"
)

// earlierLines returns a notice if a log has all the lines that its tail asks for, and so may have had
// more before them. Doc is nil for text.
func (v View) earlierLines(resp *httpclient.Response, doc *document) []string {
	if !v.Log {
		return nil
	}
	for _, name := range v.Narrowing {
		asked, _ := strconv.Atoi(v.Query.Get(name)) // "all" sets no bound
		isTail := lexicon.LogTail.Is(name) || roleOf(name) == pageSize
		if isTail && asked > 0 && logLength(resp, doc) >= asked {
			return []string{fmt.Sprintf("Only the lines within %s=%d were read, so an earlier error may be missing. "+
				"Call again with a larger %[1]s: a long log comes as a digest of its errors.", name, asked)}
		}
	}
	return nil
}

// logLength returns how many lines or records the API sent.
func logLength(resp *httpclient.Response, doc *document) int {
	if doc == nil {
		return bytes.Count(bytes.TrimSuffix(resp.Body, []byte("\n")), []byte("\n")) + 1
	}
	path := doc.findList(&doc.root, listDepth)
	switch {
	case path == nil:
		return 0
	case path[0].isString():
		return strings.Count(strings.TrimSuffix(path[0].raw, `\n"`), `\n`) + 1
	}
	return path[0].count
}
