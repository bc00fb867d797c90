package secret

import (
	"strings"

	"zero-mcp/spec/lexicon"
)

var (
	copulas         = endingOf(lexicon.AnyOf(lexicon.SecretIs, lexicon.SecretTo))
	passwordEndings = endingOf(lexicon.AnyOf(lexicon.Password, lexicon.PasswordPart))
	ownerLinks      = endingOf(lexicon.SecretOf)
	// predicates holds the words after which a password's name is still the subject of its sentence.
	predicates = endingOf(lexicon.AnyOf(lexicon.SecretIs, lexicon.SecretTo, lexicon.SecretSet, lexicon.SecretOf))
)

// statement finds the value that a sentence gives the name between two positions:
// "the token is x1y2z3" and, of a password, "the password for admin was set to x1y2z3".
func (s *scanner) statement(start, end int) {
	const mostWords = 6
	name := s.text[start:end]
	if name[0] == '-' || s.at(start-1) == '/' { // an option or a file
		return
	}
	word := s.nameFrom(end + 1)
	goesOn := predicates.is(word) && passwordEndings.ends(name) && !lexicon.PasswordOrTally.Is(name)
	if !goesOn && !copulas.is(word) {
		return
	}
	previous := name
	for range mostWords {
		end += len(" ") + len(word)
		if s.at(end) == ':' && copulas.is(word) {
			end++
		}
		if word == "" || s.at(end) != ' ' {
			return
		}
		// "The password was sent to ana2024" gives none, "add the password to vault2" may not, and "e" is also "and".
		isTo := lexicon.SecretTo.Is(word)
		isSure := lexicon.SecretIs.Is(word) && len(word) > 1 || isTo && lexicon.SecretSet.Is(previous)
		if isSure || previous == name && copulas.is(word) {
			s.stated(name, end, isSure)
		}
		if !goesOn {
			return
		}
		previous = word
		word = s.nameFrom(end + 1)
	}
}

// prompt finds the answer that ends a line such as "Password for ana@db: x1y2z3" or "Senha (root): x1y2z3",
// given the positions of its noun. As it may yet be prose, it is never refused.
func (s *scanner) prompt(start, end int) {
	name := s.text[start:end]
	saysWhose := s.at(end+1) == '(' || ownerLinks.is(s.nameFrom(end+1))
	if !saysWhose || !passwordEndings.is(name) {
		return
	}
	line, _, _ := strings.Cut(s.text[end:min(end+longestName/2, len(s.text))], "\n")
	colon := strings.Index(line, ": ")
	if colon < 0 {
		return
	}
	found := s.settingAt(start, end+colon+len(":"))
	if found.last && isOnlyAValue(found.value) && !lexicon.PasswordOrTally.Is(name) {
		s.add(found.from, found.to, Secret)
	}
}

// stated adds the value that follows a sentence's verb, which ends at i. Only one that can be nothing else is refused.
func (s *scanner) stated(name string, i int, isSure bool) {
	if isLower(s.at(i+1)) && spaces[s.at(s.skip(i+1, smallBytes))] { // a mere word, as after nearly every verb
		return
	}
	found := s.settingAt(i, i)
	if !found.quoted {
		found.to = found.from + len(strings.TrimRight(found.value, ".,)"))
	}
	word := strings.Trim(s.text[found.from:found.to], "`")
	isQuotedValue := found.quoted && word != "" && chosenBytes[word[0]] && !isRemark(word)
	if !isChosenValue(word) && !isQuotedValue {
		return
	}
	kind := Classify(name)
	if !isSure || !isOnlyAValue(word) {
		kind = min(kind, Secret)
	}
	s.add(found.from, found.to, kind)
}

// isOnlyAValue reports whether a word can be neither an exclamation, weak!, nor the name of a thing, db-secret-v2.
func isOnlyAValue(word string) bool {
	isName := nameBytes.hasAll(word) && separators.hasAny(word) && !looksRandom(word)
	return !isName && isChosenValue(strings.TrimRight(word, "!?"))
}

// followsUser reports whether the name at i comes after an account's, as in a netrc file: "login ana password x".
func (s *scanner) followsUser(i int) bool {
	userEnd := s.skipBack(i, blanks)
	userStart := s.skipBack(userEnd, userBytes)
	end := s.skipBack(userStart, blanks)
	word := s.text[s.nameStart(end):end]
	return userStart < userEnd && lexicon.SettingUser.Has(word) && !isProse(s.text[userStart:userEnd])
}
