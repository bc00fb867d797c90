package secret

import "strings"

// The lengths between which a value may be taken for a generated secret.
const (
	shortestRandom = 16
	longestRandom  = 512
)

// The results of [changeRate] from which a value is no longer plain words, may be random, and surely is.
const (
	wordsRate  = 0.1
	randomRate = 0.2
	sureRate   = 0.33
)

// wordsVowelShare is below the share of vowels in words, and above that in random letters.
const wordsVowelShare = 0.27

var (
	// tokenBytes holds what generated keys are written with.
	tokenBytes = setOf(alphanumeric + "+/=_-.~")
	// chosenBytes adds what a generated password may have.
	chosenBytes = setOf(alphanumeric + "+/=_-.~!@#$%^&*()?")
)

// looksRandom reports whether a value is generated, and not made of words, numbers, paths or addresses.
// It counts how often the kind of character changes: about every other one in hex or base64,
// and once a word in a name.
func looksRandom(value string) bool {
	if len(value) < shortestRandom || len(value) > longestRandom || !chosenBytes.hasAll(value) {
		return false
	}
	const shortestPiece = 12
	rate, longestPiece := changeRate(value)
	if strings.ContainsAny(value, "/.@") {
		// A path or a host may have a generated part, as in /var/lib/3f9a…, and be none itself.
		return rate >= randomRate && longestPiece >= shortestPiece/2 && isMixedCase(value) && !hasWords(value)
	}
	switch {
	case rate >= sureRate && isMixedCase(value):
		return true
	case rate >= randomRate:
		return longestPiece >= shortestPiece && !isCamelCase(value)
	}
	// In one case, only the digits change the kind, and a few of them among unspeakable letters are enough.
	return rate >= wordsRate && longestPiece >= 2*shortestPiece && vowelShare(value) < wordsVowelShare
}

// changeRate returns the share of letters and digits that differ in kind from the one before, and the
// length of the longest stretch of them. A capital followed by a small letter is no change.
func changeRate(value string) (rate float64, longestPiece int) {
	changes := 0
	piece := 0
	for i, c := range []byte(value) {
		if !alphanumericBytes[c] {
			piece = 0
			continue
		}
		if piece > 0 {
			previous := value[i-1]
			if digitBytes[c] != digitBytes[previous] || isUpper(c) && isLower(previous) {
				changes++
			}
		}
		piece++
		longestPiece = max(longestPiece, piece)
	}
	return float64(changes) / float64(len(value)), longestPiece
}

// isCamelCase reports whether nearly all of a value is in words: getUserByIdV2Handler.
func isCamelCase(value string) bool {
	if !hasUpper(value) {
		return false
	}
	inWords := 0
	run := 0
	for _, c := range []byte(value + " ") {
		if isLower(c) {
			run++
			continue
		}
		if run >= 2 {
			inWords += run + 1
		}
		run = 0
	}
	return inWords*5 > len(value)*4 && vowelShare(value) >= wordsVowelShare
}

func vowelShare(value string) float64 {
	vowels := 0
	for _, c := range []byte(value) {
		if strings.IndexByte("aeiou", c|0x20) >= 0 {
			vowels++
		}
	}
	return float64(vowels) / float64(len(value))
}

// hasWords reports whether two of the pieces between a value's slashes and dots are words in small letters.
func hasWords(value string) bool {
	words := 0
	for piece := range strings.FieldsFuncSeq(value, func(r rune) bool { return r == '/' || r == '.' || r == '@' }) {
		if len(piece) >= 3 && !hasUpper(piece) && !strings.ContainsAny(piece, digits) {
			words++
		}
	}
	return words >= 2
}

// looksChosen reports whether a word could be a password that a person chose, and not a word of a sentence,
// a quantity, a path or an address.
func looksChosen(word string) bool {
	const shortest = 6
	if len(word) < shortest || !chosenBytes.hasAll(word) || strings.ContainsAny(word, "/=()") {
		return false
	}
	isAddress := strings.Contains(word, "@") && strings.Contains(word, ".")
	isQuantity := digitBytes[word[0]] && !strings.ContainsAny(strings.TrimLeft(word, digits+".-"), digits)
	hasLetters := hasLower(word) || hasUpper(word)
	return hasLetters && strings.ContainsAny(word, digits+"!@#$%&*") && !isAddress && !isQuantity
}

// isIdentifier reports whether a random value has a shape that identifiers have and keys do not:
// a UUID, a ULID, an ObjectId, or one of those lengths after the name of a type, as in srv-cn1t7h821fec73a0b0bg.
func isIdentifier(value string) bool {
	const (
		ulidLength     = 26
		objectIDLength = 24
	)
	if len(value) >= uuidLength && isUUID(value[len(value)-uuidLength:]) {
		return true
	}
	if isMixedCase(withoutType(value)) {
		return false
	}
	if rest := withoutType(value); rest != value {
		return len(rest) <= ulidLength
	}
	return len(value) == ulidLength && value[0] == '0' || len(value) == objectIDLength && hexBytes.hasAll(value)
}

// withoutType returns what follows the small letters and the separator that start a value, as in price_1NxY….
func withoutType(value string) string {
	const longestType = 12
	end := strings.IndexAny(value, "_-")
	if end < 2 || end > longestType || hasUpper(value[:end]) || strings.ContainsAny(value[:end], digits) {
		return value
	}
	return value[end+1:]
}

const uuidLength = 36

func isUUID(value string) bool {
	if len(value) != uuidLength {
		return false
	}
	for _, length := range [...]int{8, 4, 4, 4} {
		if value[length] != '-' || !hexBytes.hasAll(value[:length]) {
			return false
		}
		value = value[length+1:]
	}
	return hexBytes.hasAll(value)
}

func isCommitHash(value string) bool {
	const sha1Length = 40
	return len(value) == sha1Length && hexBytes.hasAll(value)
}
