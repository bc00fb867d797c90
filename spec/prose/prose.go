// Package prose shortens and cleans text that a person or a model will read, and has the tests
// of a text that package strings lacks.
package prose

import (
	"crypto/sha256"
	"encoding/hex"
	"strconv"
	"strings"

	"zero-mcp/spec/lexicon"
)

// MaxDescription is the length of an input's description, in bytes.
const MaxDescription = 100

// Brief returns the first sentence of a Markdown text, on one line and within limit bytes.
func Brief(s string, limit int) string {
	s = firstParagraph(s)
	s = Visible(withoutHTML(s[:min(len(s), 8*limit)]))
	if strings.ContainsAny(s, "\n\r\t") || strings.Contains(s, "  ") {
		s = strings.Join(strings.Fields(s), " ")
	}
	s = strings.ReplaceAll(withoutLinks(s), "**", "")
	s = firstSentence(s)
	if len(s) > limit {
		cut := strings.LastIndexByte(s[:limit], ' ')
		if cut < limit/2 {
			cut = limit
		}
		s = strings.ToValidUTF8(s[:cut], "") + "…"
	}
	return s
}

// firstSentence passes over a stop that ends an abbreviation, or words too few to stand alone, as "Optional." is.
func firstSentence(s string) string {
	const shortest = 12
	for end := 0; ; end++ {
		next := strings.Index(s[end:], ". ")
		if next < 0 {
			return s
		}
		end += next
		lastWord := s[strings.LastIndexAny(s[:end], " (")+1 : end]
		if end >= shortest && !lexicon.Abbreviation.Is(lastWord) {
			return s[:end+1]
		}
	}
}

// firstParagraph passes over headings and call-outs, unless there is nothing else.
func firstParagraph(s string) string {
	s = strings.TrimSpace(strings.ReplaceAll(s, "\r\n", "\n"))
	for paragraph := range strings.SplitSeq(s, "\n\n") {
		paragraph = strings.TrimSpace(paragraph)
		if paragraph != "" && paragraph[0] != '#' && paragraph[0] != '>' {
			return paragraph
		}
	}
	return strings.TrimLeft(s, "#> ")
}

// withoutHTML drops the tags that descriptions use. Others, such as <token>, are placeholders.
func withoutHTML(s string) string {
	if !strings.Contains(s, "<") {
		return s
	}
	pieces := strings.Split(s, "<")
	for i := 1; i < len(pieces); i++ {
		tag, rest, closed := strings.Cut(pieces[i], ">")
		name, _, _ := strings.Cut(strings.ToLower(strings.Trim(tag, "/")), " ")
		switch name {
		case "br", "p", "div", "ul", "ol", "li", "pre", "table", "tr", "th", "td", "h1", "h2", "h3", "h4", "img":
			rest = " " + rest
		case "a", "b", "i", "em", "strong", "code", "span", "sup":
		default:
			closed = false
		}
		if closed {
			pieces[i] = rest
		} else {
			pieces[i] = "<" + pieces[i]
		}
	}
	return strings.TrimSpace(strings.Join(pieces, ""))
}

// withoutLinks turns [text](address) into text.
func withoutLinks(s string) string {
	for {
		before, after, found := strings.Cut(s, "](")
		open := strings.LastIndexByte(before, '[')
		if !found || open < 0 {
			return s
		}
		_, after, _ = strings.Cut(after, ")")
		s = before[:open] + before[open+1:] + after
	}
}

// Sentence ends a text with a full stop, unless it is empty or has an ending.
func Sentence(s string) string {
	if s == "" || HasAnySuffix(s, ".", "!", "?", "…") {
		return s
	}
	return s + "."
}

// Join puts a sentence after a description. Either may be empty.
func Join(description, sentence string) string {
	if description == "" || sentence == "" {
		return description + sentence
	}
	return Sentence(description) + " " + sentence
}

// Clip shortens a text that has been redacted to at most limit bytes.
func Clip(text string, limit int) string {
	switch {
	case len(text) <= limit:
		return text
	case limit < len("…"):
		return ""
	}
	return strings.ToValidUTF8(text[:limit-len("…")], "") + "…"
}

// End returns the last bytes of a text, at most limit of them and no part of a character.
func End(text string, limit int) string {
	return strings.ToValidUTF8(text[max(0, len(text)-limit):], "")
}

// Count returns a number with its noun, whose plural must be regular: "1 tool", "2 tools".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}

// FirstFew joins up to most names with commas, and ends with an ellipsis if there are more.
func FirstFew(names []string, most int) string {
	if len(names) > most {
		return strings.Join(names[:most], ", ") + ", …"
	}
	return strings.Join(names, ", ")
}

// ClipPart bounds a name or a value that a message quotes.
func ClipPart(text string) string { return Clip(text, 300+len("…")) }

// Digest returns the first characters of a hash of s, to stand for what a name cannot hold.
func Digest(s string, length int) string {
	sum := sha256.Sum256([]byte(s))
	return hex.EncodeToString(sum[:])[:length]
}
