// Package secret finds secrets and hides them. One detector serves both directions: what it calls
// a [Password] is refused in a call, and anything that is not [Public] is hidden in a result.
//
// It goes by four kinds of evidence:
//
//   - A name. [Classify] finds a secret's noun and reads the words around it (name.go, noun.go).
//   - A value under a name. [Of] clears flags and references, and catches a random value or a
//     login under a name that is not enough by itself (value.go, random.go).
//   - A format that is secret wherever it stands, such as a provider's prefix (format.go).
//   - A place in a reply. A [Scope] carries the contract's marks, the request's path and an
//     object's other members down to each value (scope.go).
//
// Free text goes through a scanner, which knows the syntaxes that give a name a value and looks
// inside base64, percent-encoding and escapes (scan*.go). A [Redactor] replaces what it finds.
// The words are all in package lexicon.
package secret

// Marker stands in a result for a secret.
const Marker = "[redacted]"

// ShortestPIN is how many digits a number under a password's name needs to be one, and not a count or a flag.
const ShortestPIN = 4

// A Secrecy says how far a value may travel.
type Secrecy uint8

// The levels, from the least secret.
const (
	Public   Secrecy = iota
	Secret           // may be written, and is never read back
	Password         // goes neither way
)

func kindIf(condition bool, kind Secrecy) Secrecy {
	if condition {
		return kind
	}
	return Public
}
