package media

import (
	"encoding/base64"
	"errors"
	"testing"
)

func TestFile(t *testing.T) {
	const (
		pdf   = "%PDF-1.4\n\x00\xff"
		noise = "\x01\x02\xfe\xff"
		key   = "9f86d081884c7d659a2feaa0c55ad015a3bf4f1b2b0b822cd15d6c15b0f00a08"
	)
	encode := func(s string) string { return base64.StdEncoding.EncodeToString([]byte(s)) }
	for _, test := range []struct{ argument, declared, content, mediaType string }{
		{encode(pdf), "application/pdf", pdf, "application/pdf"},
		{encode(pdf), OctetStream, pdf, OctetStream},
		{encode(pdf), "", pdf, "application/pdf"},
		{encode(pdf), "image/png, application/pdf", pdf, "application/pdf"},
		{encode(noise), "application/zip", noise, "application/zip"},
		{encode(noise)[:4] + "\n" + encode(noise)[4:] + "\n", "image/*", noise, OctetStream},
		{"data:image/png;base64," + encode(noise), "image/*", noise, "image/png"},
		{"data:;base64," + encode(noise), OctetStream, noise, OctetStream},
		{"data:a/b\x00c;base64," + encode(noise), "", noise, OctetStream},
		// Text stays text, though it may look like base64.
		{"test", OctetStream, "test", OctetStream},
		{key, "", key, OctetStream},
		{encode("hello"), "text/plain", encode("hello"), "text/plain"},
		{encode(pdf), "text/plain", encode(pdf), "text/plain"},
		{"a,b\n1,2\n", "text/csv, application/pdf", "a,b\n1,2\n", "text/csv"},
		{"a", "text/plain\r\nX-Other: 1", "a", OctetStream},
	} {
		content, mediaType, err := File(test.argument, test.declared)
		if string(content) != test.content || mediaType != test.mediaType || err != nil {
			t.Errorf("%q as %q: %q, %q, %v", test.argument, test.declared, content, mediaType, err)
		}
	}
	for argument, declared := range map[string]string{"%PDF-1.4": "application/pdf", "data:a/b;base64,%%": ""} {
		if _, _, err := File(argument, declared); !errors.Is(err, ErrNotBase64) {
			t.Errorf("%q as %q: %v", argument, declared, err)
		}
	}
}
