// Package policy holds the rules behind Zero's promises, as pure functions.
//
// [Decide] gives an operation its [Level], from its label and from floors that
// no label lowers. [Rules] knows which of its inputs are the organisation or are
// protected, and checks a call. A [Redactor] takes secrets out of what comes back.
package policy

import (
	"strings"
	"unicode"

	"zero-mcp/spec/lexicon"
)

// A Level says who may call an operation. A higher one is stricter.
type Level int

// The levels. The first three are also the modes: a mode offers the levels up to its own.
const (
	Read Level = iota
	Mutate
	Destructive
	Never
	// Unknown is the level of an operation that is unlabelled or unusable.
	Unknown
)

// Modes lists the levels that a server can run at.
func Modes() []Level { return []Level{Read, Mutate, Destructive} }

func (l Level) String() string {
	return [...]string{"read", "mutate", "destructive", "never", "unknown"}[l]
}

// MarshalText writes the level by its name.
func (l Level) MarshalText() ([]byte, error) { return []byte(l.String()), nil }

// Flags returns the command-line flags that select a mode.
func (l Level) Flags() string {
	return [...]string{"", "--permitir-mutacao", "--permitir-mutacao --permitir-destrutiva"}[l]
}

// Allows says in a few words what a mode lets an agent do.
func (l Level) Allows() string {
	return [...]string{
		"read only",
		"read, create and change; nothing destructive",
		"read, create, change, and destroy: delete, cancel, roll back, revoke",
	}[l]
}

// ParseLabel returns the level that an x-zero-permission spells, alone or after a resource, or Unknown.
func ParseLabel(label string) Level {
	word := label[strings.LastIndexAny(label, ":.")+1:]
	// Neither "delete, projects:read" nor "!read" spells read.
	if strings.ContainsAny(label, " ,;|(") || strings.ContainsFunc(word, func(r rune) bool { return !unicode.In(r, unicode.L, unicode.Mn) }) {
		return Unknown
	}
	switch lexicon.Fold(word) {
	case "read", "leitura":
		return Read
	case "mutate", "mutation", "write", "mutacao":
		return Mutate
	case "destructive", "destrutiva", "delete":
		return Destructive
	case "never", "human", "nunca":
		return Never
	}
	return Unknown
}
