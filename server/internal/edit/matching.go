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

// pair joins the free parts that have the same identity, which is "" for none. Several that share one
// are joined in order, and only if both sides have as many: otherwise there is no telling which is which.
func (m *matching) pair(sentIdentity, storedIdentity func(int) string) {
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
		if len(stored[identity]) == len(positions) {
			for k, i := range positions {
				m.join(i, stored[identity][k])
			}
		}
	}
}

// pairUnnamed joins the free objects that have no name, where each is the other's one closest.
func (m *matching) pairUnnamed(sent, shown []any) {
	const most = 50 // each is compared with each
	var freeSent, freeShown []int
	for i, item := range sent {
		if m.counterparts[i] < 0 && isUnnamedObject(sent, i) && len(item.(map[string]any)) > 0 {
			freeSent = append(freeSent, i)
		}
	}
	for j := range shown {
		if !m.taken[j] && isUnnamedObject(shown, j) {
			freeShown = append(freeShown, j)
		}
	}
	if len(freeSent) > most || len(freeShown) > most {
		return
	}
	for _, i := range freeSent {
		j := closest(sent[i], shown, freeShown)
		if j >= 0 && closest(shown[j], sent, freeSent) == i {
			m.join(i, j)
		}
	}
}

func isUnnamedObject(list []any, i int) bool {
	return isObject(list[i]) && itemWithID(list, i) == "" && itemName(list[i]) == ""
}

// closest returns the candidate that has the most members in common with an object, or -1 if that is a tie.
func closest(object any, list []any, candidates []int) int {
	best := -1
	mostShared := -1
	for _, i := range candidates {
		shared := 0
		for key, value := range object.(map[string]any) {
			if other, ok := list[i].(map[string]any)[key]; ok && reflect.DeepEqual(value, other) {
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
