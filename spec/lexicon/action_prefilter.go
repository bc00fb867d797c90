package lexicon

import "sync"

// Quick tests that all words with a sense pass. Together they save 5 ms in starting 1,200 operations.
var (
	// MayBeTraffic is passed by each word that can make a name one of traffic.
	MayBeTraffic = prefilter(Traffic, Exposes, AllowList, Address, PublicAddress, MachinePort, Outward)
	// MayStartPhrase is passed by the first word of a phrase that destroys or warns of a loss.
	MayStartPhrase = prefilter(DestroyingPhrase, Irreversible)
)

// prefilter returns a test of whether any of some words starts as a word or a phrase with one of the senses does.
func prefilter(senses ...*Sense) func(words []string) bool {
	starts := sync.OnceValue(func() map[uint32]bool {
		starts := map[uint32]bool{}
		for _, word := range AnyOf(senses...).All() {
			word += "id" // as in vpcid
			for end := range len(word) {
				starts[startOf(word[:end+1])] = true
			}
		}
		return starts
	})
	return func(words []string) bool {
		known := starts()
		for _, word := range words {
			if known[startOf(stem(word))] {
				return true
			}
		}
		return false
	}
}

// startOf returns the first four letters of a word as a number, which is quicker to look up than a text.
func startOf(word string) uint32 {
	var start uint32
	for i := range min(len(word), 4) {
		start = start<<8 | uint32(word[i])
	}
	return start
}
