// Package policy holds the rules behind Zero's promises, as pure functions.
//
// [New] reads a contract as a whole: how its labels are written, and which input is the
// organisation. It gives each operation its [Rules], whose [Level] comes from the label
// (label.go, permission.go) and from floors that no label lowers (floor.go). The floors weigh
// evidence of an action (action.go), of destruction (destruction.go) and of traffic (traffic.go).
//
// A call then passes [Rules.Guard], which refuses protected inputs (protect.go), [Rules.CheckOrg],
// [Rules.LevelOf], for values that choose the action, and [Rules.CheckPath].
// The words behind all of these are in package lexicon.
package policy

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
