// Package jsonval reads and writes JSON whose shape is unknown. Values are those of
// encoding/json, with json.Number for numbers, so that no digit is lost.
package jsonval

import (
	"bytes"
	"encoding/json"
	"errors"
	"strconv"
	"strings"

	jsonv2 "github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// MaxNesting is how deep a value may be, in arguments and in replies.
const MaxNesting = 200

// Parse returns the one value in data.
func Parse(data []byte) (any, error) {
	dec := json.NewDecoder(bytes.NewReader(data))
	dec.UseNumber()
	var value any
	if err := dec.Decode(&value); err != nil {
		return nil, err
	}
	if len(bytes.Trim(data[dec.InputOffset():], " \t\r\n")) > 0 {
		return nil, errors.New("there is more after the first value")
	}
	return value, nil
}

// Encode writes a value, with every digit of its numbers.
func Encode(value any) []byte {
	digits := jsonv2.MarshalToFunc(func(enc *jsontext.Encoder, n json.Number) error {
		return enc.WriteValue(jsontext.Value(n))
	})
	// It cannot fail, since the value was decoded from JSON.
	data, _ := jsonv2.Marshal(value, jsonv2.Deterministic(true), jsonv2.WithMarshalers(digits))
	return data
}

// Clone returns a copy of a value that shares no object or array with it.
func Clone(value any) any {
	switch value := value.(type) {
	case map[string]any:
		object := make(map[string]any, len(value))
		for key, member := range value {
			object[key] = Clone(member)
		}
		return object
	case []any:
		list := make([]any, len(value))
		for i, item := range value {
			list[i] = Clone(item)
		}
		return list
	}
	return value
}

// AppendQuote appends s as a JSON string.
func AppendQuote(dst []byte, s string) []byte {
	dst, _ = jsontext.AppendQuote(dst, s) // invalid UTF-8 is replaced, which is all that the error says
	return dst
}

// Quote returns s as a JSON string.
func Quote(s string) string { return string(AppendQuote(nil, s)) }

// PointerTokens splits a JSON Pointer into the keys that it names.
func PointerTokens(pointer string) []string {
	tokens := strings.Split(strings.TrimPrefix(pointer, "/"), "/")
	for i, t := range tokens {
		tokens[i] = strings.ReplaceAll(strings.ReplaceAll(t, "~1", "/"), "~0", "~")
	}
	return tokens
}

// IsPosition reports whether a pointer's token can name a place in an array: an index, or "-" for its end.
func IsPosition(token string) bool {
	_, err := strconv.Atoi(token)
	return err == nil || token == "-"
}
