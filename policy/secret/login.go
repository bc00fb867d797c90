package secret

import (
	"strings"

	"zero-mcp/spec/lexicon"
)

// A login may come in two parts: "auth": ["ana", "x1y2z3"], or "basic_auth": {"ana": "x1y2z3"}.

// ListedPassword returns the password of a list that is a login by its name, or "".
func ListedPassword(name string, items []any) string {
	if len(items) != 2 || !loginEndings.ends(name) || !lexicon.SecretLogin.Ends(nameWords(name)) {
		return ""
	}
	user, _ := items[0].(string)
	password, _ := items[1].(string)
	// Two alike are two of a kind: auth: ["oauth2", "saml20"].
	if user == "" || !userBytes.hasAll(user) || looksChosen(user) || !isOnlyAValue(password) {
		return ""
	}
	return password
}

// IsUsersPassword reports whether a member of an object, which has a name, is a user and their password.
func IsUsersPassword(name, key, value string) bool {
	return listsLogins(name) && isUser(key) && isOnlyAValue(value)
}

func listsLogins(name string) bool {
	return loginEndings.ends(name) && lexicon.BasicScheme.Among(nameWords(name))
}

// isUser tells a user from a setting, such as a realm, among the keys of basic authentication.
func isUser(key string) bool {
	words := nameWords(key)
	return !lexicon.SecretFact.Ends(words) && !lexicon.SettingUser.Ends(words) && !maybeSecret(key)
}

// isSlashLogin reports whether a value is user/password, as some databases take their first account.
func isSlashLogin(value string) bool {
	user, password, _ := strings.Cut(value, "/")
	return userBytes.hasAll(user) && user != "" && isOnlyAValue(password)
}
