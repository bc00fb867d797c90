package schema

import (
	"fmt"
	"strings"

	"zero-mcp/spec/prose"
)

// MaxFaults bounds the faults that are collected for one value.
const MaxFaults = 100

// listedValues bounds the values of an enum that a fault lists.
const listedValues = 50

// A Fault is one way in which a value breaks a schema. It quotes no value.
type Fault struct {
	Path []string // from the value that was checked
	Text string

	// want is set if the value has the wrong type.
	want Types
	// enum is set if the value is not in it, and given then holds the value.
	enum  []string
	given any
}

func typeFault(want, got Types) Fault {
	if got&Number != 0 {
		got = Number
	}
	return Fault{Text: "expected " + want.String() + ", got " + got.name(), want: want}
}

func enumFault(enum []string, given any) Fault {
	listed := enum[:min(len(enum), listedValues)]
	return Fault{Text: "expected one of [" + strings.Join(listed, ",") + "]", enum: enum, given: given}
}

// withNearestValues makes the fault of a long enum list the values that the caller most likely meant.
// It is left to the end, since most of the faults in a union are never shown.
func (f Fault) withNearestValues() Fault {
	if len(f.enum) > listedValues {
		nearest := prose.Nearest(fmt.Sprint(f.given), f.enum, listedValues/2)
		f.Text = fmt.Sprintf("expected one of %d values, such as [%s]", len(f.enum), strings.Join(nearest, ","))
	}
	return f
}

// appendFaults appends more to faults, up to the bound.
func appendFaults(faults, more []Fault) []Fault {
	room := max(0, MaxFaults-len(faults))
	return append(faults, more[:min(len(more), room)]...)
}

// AppendFaultsAt appends the faults of a field or an item to those of its holder, up to [MaxFaults].
func AppendFaultsAt(faults []Fault, key string, more []Fault) []Fault {
	start := len(faults)
	faults = appendFaults(faults, more)
	for i := start; i < len(faults); i++ {
		faults[i].Path = append([]string{key}, faults[i].Path...)
	}
	return faults
}
