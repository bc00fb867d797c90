package secret

import (
	"path"
	"slices"
	"strings"

	"zero-mcp/spec/lexicon"
)

// Of returns how secret a value is under a name. Secrets inside the value are the scanner's to find.
func Of(name, value string) Secrecy { return of(name, value, false) }

// OfVariable is [Of] for a name that is known to be a variable's.
func OfVariable(name, value string) Secrecy { return of(name, value, true) }

func of(name, value string, variable bool) Secrecy {
	kind := classify(name, variable)
	if !IsValue(value) || isSetting(name, kind, value) {
		return Public
	}
	return max(kind, byValue(name, value, variable))
}

var (
	noValues = endingOf(lexicon.NoValue)
	schemes  = endingOf(lexicon.AuthScheme)
)

// IsValue reports whether text under a secret's name is the secret, and not nothing, a flag or a reference to it.
func IsValue(value string) bool {
	value = value[schemeLength(value):]
	isFlag := noValues.isPossible(value) && alphanumericBytes.hasAll(value) && noValues.is(value)
	return value != "" && value != Marker && value != "<nil>" && !isFlag && !isReference(value)
}

var referenceBrackets = [...]struct{ open, close string }{{"${", "}"}, {"{{", "}}"}, {"$(", ")"}}

func isReference(value string) bool {
	if strings.HasPrefix(value, "$$") { // Compose doubles the $ that it leaves to the shell
		value = value[1:]
	}
	for _, brackets := range referenceBrackets {
		inner, opened := strings.CutPrefix(value, brackets.open)
		if !opened {
			continue
		}
		inner, closed := strings.CutSuffix(inner, brackets.close)
		// ${NAME:-default} holds the default, and ${A}x${B} holds an x.
		holdsText := strings.ContainsAny(strings.Trim(inner, "{} "), "})=") || strings.Contains(inner, ":-")
		return closed && !holdsText
	}
	name, ok := strings.CutPrefix(value, "$")
	return ok && isVariableName(name)
}

// isVariableName tells what follows the $ of $DB_URL and $S3_PASSWORD from that of $ECRET and $UPER_S3CRET.
func isVariableName(name string) bool {
	if strings.Trim(name, capitals+digits+"_") != "" || strings.Trim(name, digits) != name {
		return false
	}
	return strings.Contains(name, "_") && !strings.ContainsAny(name, digits) || Classify(name) != Public
}

// schemeLength returns the length of the "Bearer " or "Basic " that starts a text, or 0.
func schemeLength(text string) int {
	const longest = 10
	n := alphanumericBytes.prefixLength(text[:min(len(text), longest)])
	if n < len(text) && text[n] == ' ' && schemes.is(text[:n]) {
		return n + 1
	}
	return 0
}

func isSmallNumber(word string) bool { return len(word) < ShortestPIN && isNumber(word) }

// isSetting reports whether a value under a secret's name is a flag, a quantity or an address, and not the secret.
func isSetting(name string, kind Secrecy, value string) bool {
	switch {
	case kind == Public || value == "":
		return false
	case isFingerprint(name, value):
		return true
	case digitBytes[value[0]]:
		return isQuantity(name, kind, value)
	case strings.Contains(value, "://"):
		return upstreams.is(name)
	}
	return kind == Secret && isFilePath(value) || value[0] == '/' && lexicon.WorkingDirectory.Is(name)
}

// isFingerprint reports whether a value only says which key is meant, as GPG_KEY does in official images.
func isFingerprint(name, value string) bool {
	return isCommitHash(value) && lexicon.KeyByFingerprint.Is(name)
}

// isQuantity reports whether a value that starts with a digit is a flag, a count or a length of time.
func isQuantity(name string, kind Secrecy, value string) bool {
	const longestCount = 6
	length := digitBytes.prefixLength(value)
	unit := value[length:]
	isDuration := len(unit) == 1 && strings.ContainsAny(unit, "smhd")
	if length > longestCount || unit != "" && !isDuration {
		return false
	}
	words := nameWords(name)
	if len(words) == 0 {
		return false
	}
	last := words[len(words)-1]
	isNoun := classifyWords([]string{last}, true) != Public || lexicon.KeyNoun.Has(last)
	endsInNoun := isNoun || lexicon.SecretQualifier.Has(last)
	switch {
	case kind == Secret: // no generated secret is so short
		return len(value) == 1 || isDuration || !endsInNoun || hasWord(lexicon.SecretSwitch, words)
	case !isSmallNumber(value):
		return false
	case hasWord(lexicon.SecretSwitch, words), len(words) == 1 && lexicon.PasswordOrTally.Has(last):
		return true
	case lexicon.PasswordOrTally.Has(last): // RENDER_PASS=2, but not DB_PASS=2
		return len(value) == 1 && !lexicon.SecretOwner.Has(words[len(words)-2])
	}
	// A password may be as poor as one digit.
	return len(value) == 1 && !endsInNoun
}

func isFilePath(value string) bool {
	if hasUpper(value) || !tokenBytes.hasAll(value) {
		return false
	}
	isRooted := strings.HasPrefix(value, "/") || strings.HasPrefix(value, "./") || strings.HasPrefix(value, "~/")
	isFile := lexicon.KeyExtension.Has(strings.TrimPrefix(path.Ext(value), "."))
	rate, _ := changeRate(value)
	return (isFile || isRooted && strings.Count(value, "/") >= 2) && rate < wordsRate
}

var (
	pinEndings   = endingOf(lexicon.SecretPIN)
	loginEndings = endingOf(lexicon.SecretLogin)
)

// byValue returns what a value's shape says under a name that is not enough by itself.
// It is asked about every string of a reply, so it looks at the name only once the shape fits.
func byValue(name, value string, variable bool) Secrecy {
	switch {
	case isLogin(name, value):
		return Password
	case isPIN(name, value), isHeaderValue(name, value), isSecretHook(name, value):
		return Secret
	}
	if len(value) < shortestRandom {
		return Public
	}
	variable = variable || inCapitals(name)
	return kindIf((variable || likeHints.in(name)) && isGenerated(name, value, variable), Secret)
}

func isPIN(name, value string) bool {
	const longest = 12
	return len(value) >= ShortestPIN && len(value) <= longest && pinEndings.ends(name) && isNumber(value) &&
		lexicon.SecretPIN.Ends(nameWords(name))
}

var (
	userEndings = endingOf(lexicon.SecretUser)
	userBytes   = setOf(alphanumeric + "_-.@+")
)

// isLogin reports whether a value is user:password, in clear or in base64, under a name that may hold one.
func isLogin(name, value string) bool {
	if scheme := schemeLength(value); scheme > 0 && lexicon.BasicScheme.Is(value[:scheme]) {
		decoded, _ := decodeText(value[scheme:])
		return passwordOf(decoded) != ""
	}
	if loginEndings.endsNoun(name) {
		if decoded, ok := decodeText(value); ok {
			value = decoded
		}
		password := passwordOf(value)
		isPort := len(password) <= len("65535") && isNumber(password) && !lexicon.BasicScheme.Among(nameWords(name))
		hasPassword := password != "" && !isPort && !isPermission(password) || inCapitals(name) && isSlashLogin(value)
		return hasPassword && lexicon.SecretLogin.Ends(nameWords(name))
	}
	if userEndings.endsNoun(name) {
		password := passwordOf(value)
		return isMixedCase(password) && (looksChosen(password) || looksRandom(password))
	}
	return false
}

// passwordOf returns the second part of user:password, or "". A password's hash is no password.
func passwordOf(login string) string {
	user := userBytes.prefixLength(login)
	password, ok := strings.CutPrefix(login[user:], ":")
	if !ok || user == 0 || !IsValue(password) || spaces[password[0]] {
		return ""
	}
	isTime := digitBytes[login[0]] && digitBytes[password[0]]
	isAddress := password[0] == '/' || strings.HasPrefix(login, "arn:")
	isHash := password[0] == '{' || hashLength(password) > 0
	if isTime || isAddress || isHash {
		return ""
	}
	return password
}

var headerNouns = endingOf(lexicon.SecretHeader)

// isHeaderValue reports whether a name such as authorization_header holds the header's value, and not its name.
func isHeaderValue(name, value string) bool {
	if !headerNouns.ends(name) || !IsValue(value) || !lexicon.SecretLike.Among(nameWords(name)) {
		return false
	}
	isName := nameBytes.hasAll(value) && !looksRandom(value) && (!looksChosen(value) || strings.Contains(value, "-"))
	return !isName
}

// isSecretHook reports whether a value is the address of a webhook, with a generated part that is all its protection.
func isSecretHook(name, value string) bool {
	if !strings.HasPrefix(value, "http") || !hookHints.in(name) {
		return false
	}
	address, _, _ := strings.Cut(value, "?")
	last := address[strings.LastIndexByte(address, '/')+1:]
	return strings.Count(address, "/") > 2 && looksRandom(last) && !isIdentifier(last)
}

var (
	likeHints = hintsOf(lexicon.SecretLike)
	hookHints = hintsOf(lexicon.SecretHook)
)

// isGenerated reports whether a value is random, and is not an identifier, a digest or public.
func isGenerated(name, value string, variable bool) bool {
	if !looksRandom(value) || isIdentifier(value) {
		return false
	}
	words := nameWords(name)
	// A variable is seldom a cursor: SYNC_TOKEN.
	isPlace := isCursor(name) && (!variable || hasWord(lexicon.PlaceInList, words))
	isDigest := isFingerprint(name, value) || isDigestName(name)
	if len(words) == 0 || hasWord(lexicon.PublishedValue, words) || isPlace || isDigest {
		return false
	}
	if isSecretLike(words, variable) {
		return true
	}
	isExplained := lexicon.RandomByNature.Ends(words) || lexicon.Identifier.Among(words) || lexicon.KeyNoun.Ends(words)
	return variable && !isExplained && isKeyLike(value)
}

// isSecretLike reports whether a name has a word for a secret that no other word explains away.
func isSecretLike(words []string, variable bool) bool {
	identifies := lexicon.KeyOfThing
	if variable {
		identifies = lexicon.KeyOfRecord
	}
	for i, word := range slices.Backward(words) {
		previous := ""
		if i > 0 {
			previous = words[i-1]
		}
		if !lexicon.SecretLike.HasNoun(word) && !lexicon.SecretLike.HasNoun(previous+word) {
			continue
		}
		after := words[i+1:]
		if lexicon.KeyNoun.HasNoun(word) && (identifies.Has(previous) || hasWord(identifies, after)) {
			return false
		}
		// The hash of a key is as often the key that hashes: ENTE_KEY_HASH.
		isHash := variable && len(after) == 1 && lexicon.KeyMaterial.Has(after[0])
		return isHash || !lexicon.SecretFact.Among(after) && !lexicon.RandomByNature.Ends(after)
	}
	return false
}

// isKeyLike reports whether a random value is a secret with no help from its variable's name.
func isKeyLike(value string) bool {
	const shortest = 20
	if len(value) < shortest || isCommitHash(value) || withoutType(value) != value {
		return false
	}
	// Text in base64 is judged by what it says, and DER that is no private key is a certificate or a public one.
	_, isText := decodeText(value)
	return !isText && !strings.HasPrefix(value, "MII") && !strings.HasPrefix(value, "MFkw")
}
