// Package secret finds secrets, by their names and in free text, and hides them.
package secret

import "strings"

// Marker stands in a result for a secret.
const Marker = "[redacted]"

// ShortestPIN is how many digits a number under a password's name needs to be one, and not a count or a flag.
const ShortestPIN = 4

// A Secrecy is what a name says of its value.
type Secrecy uint8

const (
	Public   Secrecy = iota
	Secret           // may be written, and is never read back
	Password         // goes neither way
)

func hasSuffixFold(s, suffix string) bool {
	return len(s) >= len(suffix) && s[len(s)-1]|0x20 == suffix[len(suffix)-1] && strings.EqualFold(s[len(s)-len(suffix):], suffix)
}

func isWord(s, word string) bool { return len(s) == len(word) && hasSuffixFold(s, word) }

func isOneOf(s string, words ...string) bool {
	for _, word := range words {
		if isWord(s, word) {
			return true
		}
	}
	return false
}

// IsPairName reports whether a key holds a pair's name: name, variableName, or the field of a change in an audit trail.
func IsPairName(key string) bool {
	return hasSuffixFold(key, "name") || hasSuffixFold(key, "key") || hasSuffixFold(key, "nome") || hasSuffixFold(key, "chave") ||
		isOneOf(key, "variable", "variavel", "var", "env", "field", "campo", "header", "k")
}

// MayNamePair also takes the keys that are a pair's name only if what they hold is a secret's.
func MayNamePair(key string) bool { return key == "id" || key == "label" || IsPairName(key) }

// IsPairValue reports whether a key holds a pair's value, now or before: value, real_value, old.
func IsPairValue(key string) bool {
	return hasSuffixFold(key, "value") || hasSuffixFold(key, "valor") || isOneOf(key, "values", "val", "v", "old", "new")
}

// IsPayload reports whether a key is another word for a variable's value.
func IsPayload(key string) bool {
	return isOneOf(key, "data", "content", "text", "plain", "plaintext", "plain_text", "raw", "secret", "dado", "conteudo", "conteúdo", "segredo")
}

// Reveals reports whether a path's segment asks for the value of the one before it.
func Reveals(segment string) bool {
	return IsPairValue(segment) || isOneOf(segment, "reveal", "show", "raw", "decrypt", "revelar", "mostrar", "exibir")
}

// isOtherValue reports whether a key, beside a pair's name, holds a value that the pair had or would have.
func isOtherValue(key string) bool {
	return isOneOf(key, "before", "after", "from", "to", "previous", "current", "default",
		"antes", "depois", "de", "para", "anterior", "atual", "novo", "padrao") ||
		len(key) > len("valor") && isWord(key[:len("valor")], "valor")
}

// isSecretFlag reports whether a key, when true, says that its sibling's value is secret.
func isSecretFlag(key string) bool {
	if len(key) > len("is") && isWord(key[:len("is")], "is") {
		key = strings.TrimLeft(key[len("is"):], "_-")
	}
	return isOneOf(key, "secret", "sensitive", "masked", "secreto", "secreta", "segredo", "sensivel")
}

// IsValue reports whether text under a secret's name is the secret, and not nothing, a flag or a reference to it.
func IsValue(value string) bool {
	value = value[schemeLength(value):]
	if value == "" || value == Marker || value == "<nil>" || isOneOf(value, "true", "false", "yes", "no", "null", "none", "nil", "undefined") {
		return false
	}
	if strings.HasPrefix(value, "$$") { // Compose doubles the $ that it leaves to the shell
		value = value[1:]
	}
	for _, brackets := range [...][2]string{{"${", "}"}, {"{{", "}}"}, {"$(", ")"}} {
		if inner, ok := strings.CutPrefix(value, brackets[0]); ok {
			inner, closed := strings.CutSuffix(inner, brackets[1])
			// ${NAME:-default} holds the default, and ${A}x${B} holds an x.
			return !closed || strings.ContainsAny(strings.Trim(inner, "{} "), "})=") || strings.Contains(inner, ":-")
		}
	}
	name, ok := strings.CutPrefix(value, "$")
	return !ok || !isVariable(name)
}

// isVariable tells what follows the $ of $DB_URL and $S3_PASSWORD from that of $ECRET and $UPER_S3CRET.
func isVariable(name string) bool {
	if strings.Trim(name, "ABCDEFGHIJKLMNOPQRSTUVWXYZ_"+digits) != "" || strings.Trim(name, digits) != name {
		return false
	}
	return strings.Contains(name, "_") && !strings.ContainsAny(name, digits) || Classify(name) != Public
}

// schemeLength returns the length of the "Bearer " or "Basic " that starts a text, or 0.
func schemeLength(text string) int {
	if scheme, _, ok := strings.Cut(text[:min(len(text), len("Bearer "))], " "); ok && isOneOf(scheme, "bearer", "basic") {
		return len(scheme) + 1
	}
	return 0
}
