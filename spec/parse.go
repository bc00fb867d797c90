package spec

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"zero-mcp/spec/internal/tree"
)

var errNoVersion = fmt.Errorf("%w: it has no \"openapi\" version field", ErrNotContract)

// parse returns a contract's document, if it is of a version that can be read.
func parse(data []byte) (*tree.Document, error) {
	doc, err := tree.Parse(data)
	switch {
	case err == nil:
		return doc, checkVersion(doc)
	case errors.Is(err, tree.ErrEmpty), errors.Is(err, tree.ErrMarkup):
		return nil, fmt.Errorf("%w: %w", ErrNotContract, err)
	case errors.Is(err, tree.ErrLimit), errors.Is(err, tree.ErrMisread):
		return nil, fmt.Errorf("the contract cannot be read: %w", err)
	case !statesVersion(data):
		return nil, errNoVersion
	case errors.Is(err, tree.ErrNotUTF8):
		return nil, fmt.Errorf("the contract cannot be read: %w", err)
	}
	return nil, fmt.Errorf("the contract is not valid JSON or YAML, or was cut short: %w", err)
}

// statesVersion tells a contract that cannot be parsed from other text, which may well mention OpenAPI.
func statesVersion(data []byte) bool {
	return regexp.MustCompile(`(openapi|swagger)["']?\s*:\W*\d`).Match(data)
}

func checkVersion(doc *tree.Document) error {
	openAPI := tree.Text(tree.Field(doc.Root, "openapi"))
	swagger := tree.Text(tree.Field(doc.Root, "swagger"))
	switch {
	case strings.HasPrefix(openAPI+".", "3."), isSwagger(doc):
		return nil
	case openAPI != "":
		return fmt.Errorf("the contract is OpenAPI %q, and 3.0, 3.1 or 3.2 is needed", openAPI)
	case swagger != "" && tree.Field(doc.Root, "paths") != nil:
		return fmt.Errorf("the contract is Swagger %q, and 2.0 or OpenAPI 3 is needed", swagger)
	}
	return errNoVersion
}

func isSwagger(doc *tree.Document) bool {
	version := tree.Text(tree.Field(doc.Root, "swagger"))
	return strings.HasPrefix(version+".", "2.") && tree.Field(doc.Root, "openapi") == nil
}

// recoverAs turns a panic into an error. The bytes come from outside, and the parsers are not ours.
func recoverAs(err *error, subject string) {
	if r := recover(); r != nil {
		*err = fmt.Errorf("%s cannot be read: %v", subject, r)
	}
}
