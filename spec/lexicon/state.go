package lexicon

import "sync"

// The senses by which work is followed.
var (
	// State is the field that says how far work has come.
	State = &Sense{
		english:    `status state phase`,
		portuguese: `estado situacao fase`,
	}
	// DesiredState qualifies a state that was asked for, and may not have been reached.
	DesiredState = &Sense{
		english:    `desired target expected previous`,
		portuguese: `desejado desejada esperado anterior`,
	}
	// FailedState ends the name of a state in which work has stopped short.
	FailedState = &Sense{
		english:    `failed failure error errored cancelled canceled aborted`,
		portuguese: `falhou falha erro cancelado cancelada abortado abortada`,
	}
	// Absence, before a failure, says that there was none.
	Absence = &Sense{
		english:    `no without zero 0`,
		portuguese: `sem nenhum nenhuma`,
	}
)

// QualifiesState reports whether a name is that of a state that has been reached, with a word before it: ClientStatus.
func QualifiesState(name string) bool {
	if !stateEndings().mayEnd(name) {
		return false
	}
	words := Words(name)
	return len(words) > 1 && State.Has(words[len(words)-1]) && !DesiredState.Among(words)
}

var stateEndings = sync.OnceValue(func() endings { return endingsOf(State) })

// Endings holds the last three letters of some words.
// Asked of every field of a contract, it spares most their splitting.
type endings map[[3]byte]bool

func endingsOf(senses ...*Sense) endings {
	all := endings{}
	for _, word := range AnyOf(senses...).All() {
		all[endingOf(word)] = true
	}
	return all
}

func endingOf(name string) [3]byte {
	end := name[len(name)-3:]
	return [3]byte{end[0] | 0x20, end[1] | 0x20, end[2] | 0x20}
}

func (e endings) mayEnd(name string) bool {
	return len(name) >= 3 && (e[endingOf(name)] || !isASCII(name))
}
