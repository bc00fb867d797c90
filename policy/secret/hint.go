package secret

// hints holds three characters of everything by which a secret is known: the nouns of [classify], the flags
// of [isSecretFlag], IDENTIFIED BY, and the options of [shortOptions]. Most names and texts have none, and are read no further.
var hints = trigramsOf("pas", "pwd", "_pw", "enh", "ecr", "egr", "oke", "key", "hav", "riz", "oki", "tia",
	"ske", "nsi", "d b", " -p", " -u", " -a", "--u")

// A trigrams is a set of runs of three characters, in any case. It may also hold a few that were not put in it.
type trigrams struct {
	codes [256]uint8
	third [1 << 10]uint32 // for each two codes, a bit for each that may follow
}

func trigramsOf(runs ...string) *trigrams {
	t := new(trigrams)
	for i, c := range []byte("abcdefghijklmnopqrstuvwxyz_- ") {
		t.codes[c] = uint8(i + 1)
		if c >= 'a' {
			t.codes[c-'a'+'A'] = uint8(i + 1)
		}
	}
	for _, run := range runs {
		t.third[uint(t.codes[run[0]])<<5|uint(t.codes[run[1]])] |= 1 << t.codes[run[2]]
	}
	return t
}

func (t *trigrams) in(text string) bool {
	var two uint
	for _, c := range []byte(text) {
		code := uint(t.codes[c])
		if t.third[two%(1<<10)]&(1<<(code%32)) != 0 {
			return true
		}
		two = two<<5 | code
	}
	return false
}

// maybeSecret spares most names the cost of being split into words.
func maybeSecret(name string) bool {
	for _, c := range []byte(name) {
		// Any character but an accented Latin letter could be one that hides or imitates a letter.
		if c >= 0xC2 && c != latinLead {
			return true
		}
	}
	return hints.in(name)
}
