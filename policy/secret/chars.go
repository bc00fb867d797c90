package secret

const (
	digits       = "0123456789"
	capitals     = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
	smallLetters = "abcdefghijklmnopqrstuvwxyz"
	alphanumeric = smallLetters + capitals + digits
)

// latinLead is the first of the two bytes of an accented Latin letter.
const latinLead = 0xC3

// A byteSet is a set of bytes that is quick to test.
type byteSet [256]bool

func setOf(bytes string) *byteSet {
	var set byteSet
	for _, c := range []byte(bytes) {
		set[c] = true
	}
	return &set
}

// prefixLength returns how many bytes at the start of a text are in the set.
func (set *byteSet) prefixLength(text string) int {
	for i, c := range []byte(text) {
		if !set[c] {
			return i
		}
	}
	return len(text)
}

// suffixLength returns how many bytes at the end of a text are in the set.
func (set *byteSet) suffixLength(text string) int {
	for i := len(text) - 1; i >= 0; i-- {
		if !set[text[i]] {
			return len(text) - 1 - i
		}
	}
	return len(text)
}

func (set *byteSet) hasAll(text string) bool { return set.prefixLength(text) == len(text) }

func (set *byteSet) hasAny(text string) bool {
	for _, c := range []byte(text) {
		if set[c] {
			return true
		}
	}
	return false
}

var (
	smallBytes        = setOf(smallLetters)
	capitalBytes      = setOf(capitals)
	digitBytes        = setOf(digits)
	hexBytes          = setOf(digits + "abcdefABCDEF")
	smallHexBytes     = setOf(digits + "abcdef")
	alphanumericBytes = setOf(alphanumeric)
	nameBytes         = setOf(alphanumeric + "_-.")
	base64Bytes       = setOf(alphanumeric + "+/=")
	separators        = setOf("_-. ") // between the words of a name
	blanks            = setOf(" \t")
	spaces            = setOf(" \t\r\n")
	lineEnds          = setOf("\r\n")
)

func isLower(c byte) bool { return 'a' <= c && c <= 'z' }
func isUpper(c byte) bool { return 'A' <= c && c <= 'Z' }
func isQuote(c byte) bool { return c == '"' || c == '\'' }

func isNumber(text string) bool { return text != "" && digitBytes.hasAll(text) }

func hasLower(text string) bool { return smallBytes.hasAny(text) }
func hasUpper(text string) bool { return capitalBytes.hasAny(text) }

func isMixedCase(text string) bool { return hasLower(text) && hasUpper(text) }
