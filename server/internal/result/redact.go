package result

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"net/http"
	"slices"
	"strings"

	"zero-mcp/policy/secret"
	"zero-mcp/spec/lexicon"
	"zero-mcp/spec/media"
)

// This file is the redaction stage. The later ones reach a document only through [document.parts],
// which gives redacted keys and has put the marker in place of each hidden value, and [document.text].

var (
	errNotJSON = errors.New("the response is not one JSON value")
	errTooWide = fmt.Errorf("the response has an object past the limit of %d members", maxMembers)
)

// A notShown says why a body is kept from the agent. It completes "a body, which ...".
type notShown string

func (n notShown) Error() string { return string(n) }

const (
	errBinary       notShown = "cannot be shown"
	errMarksUnknown notShown = "is not shown: the contract's schema for it is broken, " +
		"so its secret fields cannot be known. A person can repair the schema with --overlay"
	errMarksInText notShown = "is not shown: the contract marks a field of it as secret, " +
		"and only in JSON can that be hidden"
)

// redact returns a body without its secrets, as a document if it is JSON and otherwise as text.
func (v View) redact(data, mediaType string, status int) (doc *document, text string, err error) {
	if v.Reply.MarksUnknown(status) {
		return nil, "", errMarksUnknown
	}
	v.Scope = v.Scope.Survey(data)
	doc, err = v.parseJSON(data, mediaType)
	if doc != nil || err != nil {
		return doc, "", err
	}
	if !IsText(mediaType) {
		return nil, "", errBinary
	}
	if v.Scope.Withholds() || v.Scope.HidesString(strings.TrimSpace(data)) {
		return nil, secret.Marker, nil
	}
	// JSON that is not one value may be a stream of them, as a watch is.
	if v.Scope.HasMarks() || media.IsStream(mediaType) || media.IsJSON(mediaType) {
		data, err = v.redactRecords(data, mediaType)
	}
	return nil, v.Redactor.Text(data), err
}

// redactRecords redacts the lines of a text that are JSON as it would a whole reply.
// It refuses a text whose other lines may hold a field that the contract marks.
func (v View) redactRecords(text, mediaType string) (string, error) {
	marked, named := v.Reply.MarkedNames()
	// XML may rename a field, and a table may leave out its heading.
	if !named || v.Scope.HasMarks() && (strings.HasSuffix(mediaType, "xml") || isTable(mediaType)) {
		return "", errMarksInText
	}
	record := &document{View: v, marked: marked}
	var b strings.Builder
	b.Grow(len(text))
	var redacted []byte
	for line := range strings.Lines(text) {
		data := strings.TrimSpace(strings.TrimLeft(strings.TrimPrefix(line, "data:"), "\x1e"))
		isRecord := (strings.HasPrefix(data, "{") || strings.HasPrefix(data, "[")) && record.parse(data) == nil
		if !isRecord && mentions(line, marked) {
			return "", errMarksInText
		}
		if !isRecord {
			b.WriteString(line)
			continue
		}
		var fits bool
		redacted, fits = record.write(redacted[:0], &record.root, math.MaxInt32)
		if !fits {
			redacted = append(redacted[:0], secret.Marker...)
		}
		before, after, _ := strings.Cut(line, data)
		b.WriteString(before)
		b.Write(redacted)
		b.WriteString(after)
	}
	return b.String(), nil
}

func isTable(mediaType string) bool {
	return mediaType == "text/csv" || mediaType == "text/tab-separated-values"
}

// mentions reports whether a line has one of the names, in any case style, or an escape that could spell one.
func mentions(line string, names []string) bool {
	if len(names) == 0 {
		return false
	}
	folded := lexicon.Fold(line)
	return strings.Contains(line, `\u00`) ||
		slices.ContainsFunc(names, func(name string) bool { return strings.Contains(folded, lexicon.Fold(name)) })
}

// judge gives a value its scope, and puts the marker in its place if it is secret whatever it holds.
func (d *document) judge(v *value, scope secret.Scope) {
	v.scope = scope
	v.judged = true
	if scope.Withholds() || v.isNumber() && scope.HidesNumber(v.raw) {
		v.hide()
	}
}

// judgeMember is judge for a member of an object, all of whose members have been observed.
func (d *document) judgeMember(object, member *value) {
	if member.judged || d.redacted {
		return
	}
	key := unquote(member.rawKey)
	d.judge(member, object.scope.Field(key))
	if slices.Contains(d.marked, key) {
		member.hide()
	}
}

func (v *value) hide() {
	if v.raw != "null" {
		v.raw = `"` + secret.Marker + `"`
		v.count = 0
		v.members = nil
	}
}

// observe shows an object's scope one of its members, which may make a sibling secret. It returns the redacted key.
func (d *document) observe(object *value, rawKey, raw string) string {
	const longestName = 1000
	key := unquote(rawKey)
	if d.redacted {
		return key
	}
	if raw[0] == '"' && len(raw) <= longestName {
		raw = unquote(raw)
	}
	object.scope.Observe(key, raw)
	if key == "" {
		return key
	}
	known := &d.plainKeys[(len(key)*7+int(key[0])*3+int(key[len(key)-1]))%len(d.plainKeys)]
	if *known != key {
		if shown := d.Redactor.Text(key); shown != key {
			return shown
		}
		*known = key
	}
	return key
}

// text returns a string's text, redacted.
func (d *document) text(v *value) string {
	if !v.hasText {
		text := unquote(v.raw)
		if !d.redacted {
			text = d.Redactor.Value(v.scope, text)
		}
		v.text = text
		v.hasText = true
	}
	return v.text
}

// Redacted returns a whole JSON body as a read shows it, but uncut: compact,
// with the same shape, order and digits, and the marker in place of each secret.
func (v View) Redacted(body []byte) ([]byte, error) {
	doc, err := v.redactJSON(body)
	if err != nil {
		return nil, err
	}
	return doc.uncut()
}

func (v View) redactJSON(body []byte) (*document, error) {
	data := strings.TrimPrefix(asString(body), "\uFEFF")
	if v.Reply.MarksUnknown(http.StatusOK) {
		return nil, fmt.Errorf("the response %w", errMarksUnknown)
	}
	v.Scope = v.Scope.Survey(data)
	doc, err := v.parseJSON(data, "application/json")
	if doc == nil {
		return nil, cmp.Or(err, errNotJSON)
	}
	return doc, nil
}

func (d *document) uncut() ([]byte, error) {
	size := len(d.root.raw)
	if d.root.keep != nil {
		size = 0
	}
	out, fits := d.write(make([]byte, 0, size), &d.root, math.MaxInt32)
	if d.tooDeep {
		return nil, errTooDeep
	}
	if !fits {
		return nil, errTooWide
	}
	return out, nil
}

// Lookup returns the text at a path of keys in a JSON body, redacted, or "".
func (v View) Lookup(body []byte, path ...string) string {
	doc, err := v.redactJSON(body)
	if err != nil {
		return ""
	}
	found := &doc.root
	for _, key := range path {
		found = doc.member(found, key)
	}
	return doc.scalar(found)
}
