package edit

import "reflect"

// A matching pairs the parts of something sent with those of something stored.
type matching struct {
	// counterparts holds, for each part that is sent, the position of the stored one, or -1.
	counterparts []int
	taken        []bool
}

func newMatching(sent, stored int) *matching {
	m := &matching{counterparts: make([]int, sent), taken: make([]bool, stored)}
	for i := range m.counterparts {
		m.counterparts[i] = -1
	}
	return m
}

func (m *matching) join(sent, stored int) {
	m.counterparts[sent] = stored
	m.taken[stored] = true
}

// group hands resolve the positions of the free parts that share each identity, which is "" for none.
func (m *matching) group(sentIdentity, storedIdentity func(int) string, resolve func(sent, stored []int)) {
	sent := map[string][]int{}
	for i, counterpart := range m.counterparts {
		if counterpart < 0 {
			identity := sentIdentity(i)
			sent[identity] = append(sent[identity], i)
		}
	}
	delete(sent, "")
	stored := map[string][]int{}
	for j, taken := range m.taken {
		if !taken && len(sent) > 0 {
			identity := storedIdentity(j)
			stored[identity] = append(stored[identity], j)
		}
	}
	for identity, positions := range sent {
		resolve(positions, stored[identity])
	}
}

// joinInOrder joins parts that look the same, if both sides have as many. Otherwise there is no telling which is which.
func (m *matching) joinInOrder(sent, stored []int) {
	if len(sent) == len(stored) {
		for k, i := range sent {
			m.join(i, stored[k])
		}
	}
}

// joinClosest joins two items where each is the other's one closest.
func (m *matching) joinClosest(some, others []int, sent, shown []any) {
	const most = 50 // each is compared with each
	if len(some) > most || len(others) > most {
		return
	}
	for _, i := range some {
		j := closest(sent[i], shown, others)
		if j >= 0 && closest(shown[j], sent, some) == i {
			m.join(i, j)
		}
	}
}

// closest returns the candidate that has the most members in common with an object, or -1 if that is a tie.
func closest(item any, list []any, candidates []int) int {
	object, _ := item.(map[string]any)
	best := -1
	mostShared := -1
	for _, i := range candidates {
		candidate, _ := list[i].(map[string]any)
		shared := 0
		for key, value := range object {
			if other, ok := candidate[key]; ok && reflect.DeepEqual(value, other) {
				shared++
			}
		}
		switch {
		case shared > mostShared:
			best = i
			mostShared = shared
		case shared == mostShared:
			best = -1
		}
	}
	return best
}
