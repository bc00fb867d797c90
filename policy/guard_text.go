package policy

import (
	"fmt"
	"strings"

	"zero-mcp/policy/secret"
	"zero-mcp/spec/jsonval"
	"zero-mcp/spec/lexicon"
	"zero-mcp/spec/schema"
)

// checkText reports whether a text is free of the marker and of passwords.
func (g *guard) checkText(n *schema.Node, text string) bool {
	switch {
	case strings.Contains(text, secret.Marker):
		g.reject(n, "holds "+secret.Marker+", which stands for a secret that you cannot see. "+
			"It can be written back only where the stored value shows exactly that text")
	case secret.ContainsPassword(text):
		g.refuse(n, holdsAPassword)
	default:
		return true
	}
	return false
}

// checkMeaning tests what a string of a write stands for: a reach, or the fields that it names as a mask or as JSON.
func (g *guard) checkMeaning(n *schema.Node, text string) {
	if isMask(n) {
		// A field that the mask names and the body leaves out is reset.
		why := g.nameProtection(text)
		if why != "" {
			g.refuse(n, "names a field that "+why)
		}
		return
	}
	if g.opensByValue(n, text) && !g.isData(n) {
		g.refuse(n, "has a value that "+opensTraffic)
		return
	}
	text = strings.TrimSpace(text)
	mayBeJSON := len(text) >= len(`{"a":0}`) && strings.IndexByte(`{["`, text[0]) >= 0
	if mayBeJSON && !g.isData(n) {
		g.checkEncoded(n, text)
	}
}

func (g *guard) checkEncoded(n *schema.Node, text string) {
	value, err := jsonval.Parse([]byte(text))
	if err != nil {
		return
	}
	if len(g.encoded) == maxEncodings {
		g.reject(n, fmt.Sprintf("holds JSON within strings, past the limit of %d levels", maxEncodings))
		return
	}
	decoded := *n
	decoded.Value = value
	decoded.Schema = new(schema.Flat)
	g.encoded = append(g.encoded, n)
	decoded.Walk(g.visit)
	g.encoded = g.encoded[:len(g.encoded)-1]
}

// isMask reports whether a string is an update mask, or an entry of one: update_mask.paths[0].
func isMask(n *schema.Node) bool {
	if n.IsItem() {
		n = n.Parent
	}
	if n.Parent != nil && lexicon.MaskPaths.Has(n.Key) {
		n = n.Parent
	}
	return lexicon.IsFieldMask(n.Key)
}

// isData reports whether a string is stored as it is, like a variable's value or a file.
func (g *guard) isData(n *schema.Node) bool {
	if secret.IsPairValue(shortKey(n)) || lexicon.FileContent.Has(n.Key) || n.Schema.IsFile() {
		return true
	}
	if n.Parent == nil || n.Declared {
		return false
	}
	holder := shortKey(n.Parent)
	return g.holdsData(n.Parent) || lexicon.FreeForm.Ends(lexicon.Words(holder)) && !lexicon.Envelope.Is(holder)
}
