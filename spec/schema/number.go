package schema

import (
	"cmp"
	"encoding/json"
	"math/big"
	"strconv"
	"strings"
	"unicode"
)

// maxDigits bounds a number's length and its exponent.
const maxDigits = 400

// A decimal is a JSON number, exactly: its digits times a power of ten. The digits have
// no zero at either end, so equal numbers are equal decimals, and 1e400 costs what 1 does.
type decimal struct {
	negative bool
	digits   string // empty for zero
	exponent int
}

// parseDecimal reads a number that [isNumber] accepts.
func parseDecimal(number string) decimal {
	var d decimal
	number, d.negative = strings.CutPrefix(number, "-")
	if i := strings.IndexAny(number, "eE"); i >= 0 {
		d.exponent, _ = strconv.Atoi(number[i+1:])
		number = number[:i]
	}
	whole, fraction, _ := strings.Cut(number, ".")
	digits := strings.TrimLeft(whole+fraction, "0")
	if digits == "" {
		return decimal{}
	}
	d.digits = strings.TrimRight(digits, "0")
	d.exponent += len(digits) - len(d.digits) - len(fraction)
	return d
}

// isNumber reports whether s is a JSON number within [maxDigits].
func isNumber(s string) bool {
	if s == "" || len(s) > maxDigits {
		return false
	}
	startsAsOne := s[0] == '-' || unicode.IsDigit(rune(s[0]))
	endsAsOne := unicode.IsDigit(rune(s[len(s)-1]))
	if !startsAsOne || !endsAsOne || !json.Valid([]byte(s)) {
		return false
	}
	i := strings.IndexAny(s, "eE")
	if i < 0 {
		return true
	}
	exponent, err := strconv.Atoi(s[i+1:])
	return err == nil && -maxDigits <= exponent && exponent <= maxDigits
}

// plainNumber returns a JSON number without an exponent or a zero fraction.
// It reports false for other text, and for a number past [maxDigits].
func plainNumber(s string) (string, bool) {
	if !isNumber(s) {
		return "", false
	}
	if strings.ContainsAny(s, "eE") {
		return parseDecimal(s).plain(), true
	}
	whole, fraction, _ := strings.Cut(s, ".")
	if strings.Trim(fraction, "0") == "" {
		return whole, true
	}
	return s, true
}

// plain spells d without an exponent.
func (d decimal) plain() string {
	sign := ""
	if d.negative {
		sign = "-"
	}
	switch point := d.magnitude(); {
	case d.digits == "":
		return "0"
	case d.isInteger():
		return sign + d.digits + strings.Repeat("0", d.exponent)
	case point > 0:
		return sign + d.digits[:point] + "." + d.digits[point:]
	default:
		return sign + "0." + strings.Repeat("0", -point) + d.digits
	}
}

// appendCanonical spells equal numbers alike, and briefly.
func (d decimal) appendCanonical(dst []byte) []byte {
	if d.negative {
		dst = append(dst, '-')
	}
	dst = append(dst, d.digits...)
	dst = append(dst, 'e')
	return strconv.AppendInt(dst, int64(d.exponent), 10)
}

func (d decimal) isInteger() bool { return d.exponent >= 0 }

// magnitude returns the position of the first digit: 1 for the units, 0 for the tenths.
func (d decimal) magnitude() int { return len(d.digits) + d.exponent }

func (d decimal) sign() int {
	switch {
	case d.digits == "":
		return 0
	case d.negative:
		return -1
	}
	return 1
}

func compareNumbers(x, y string) int {
	a := parseDecimal(x)
	b := parseDecimal(y)
	if a.sign() != b.sign() {
		return cmp.Compare(a.sign(), b.sign())
	}
	return a.sign() * cmp.Or(cmp.Compare(a.magnitude(), b.magnitude()), strings.Compare(a.digits, b.digits))
}

// isMultipleOf reports whether d divided by a positive number is an integer.
func (d decimal) isMultipleOf(divisor decimal) bool {
	if d.digits == "" {
		return true
	}
	zeros := d.exponent - divisor.exponent
	if zeros < 0 {
		return false // d ends in a digit that no multiple reaches
	}
	// Zeros supply factors of 2 and 5, of which a divisor has fewer than four for each digit.
	zeros = min(zeros, 4*len(divisor.digits))
	dividend := d.digits + strings.Repeat("0", zeros)
	if modulus, err := strconv.ParseUint(divisor.digits, 10, 60); err == nil {
		var remainder uint64
		for _, digit := range []byte(dividend) {
			remainder = (remainder*10 + uint64(digit-'0')) % modulus
		}
		return remainder == 0
	}
	n, _ := new(big.Int).SetString(dividend, 10)
	modulus, _ := new(big.Int).SetString(divisor.digits, 10)
	return n.Rem(n, modulus).Sign() == 0
}
