package secret

import (
	"slices"
	"strings"
)

// shortOptions lists the options that take a password, though only the command before them says so.
var shortOptions = [...]struct {
	option   string
	commands []string
}{
	{"-p ", []string{"login", "mongosh", "mongodump", "mongorestore"}},
	{"-p", []string{"mysql", "mysqladmin", "mysqldump", "mariadb", "mariadb-admin", "mariadb-dump"}},
	{"-a ", []string{"redis-cli", "valkey-cli"}},
	{"-u ", []string{"curl"}},
	{"--user ", []string{"curl"}},
}

// option finds the value after a command's --password.
func (s *scanner) option(i int) int {
	name := s.nameFrom(i)
	end := i + len(name)
	kind := Classify(name)
	if kind < s.least || strings.Contains(name, "-no-") || strings.Contains(name, "-ask-") {
		return max(end-1, s.shortOption(i))
	}
	start := end + 1
	switch rest := s.text[end:]; {
	case strings.HasPrefix(rest, `","`): // in a list of arguments
		start++
	case strings.HasPrefix(rest, `", "`):
		start += 2
	case s.at(end) != ' ' || isProse(s.nameFrom(start)):
		return end - 1
	}
	if s.at(start) == '-' || s.at(start) == '"' && s.at(start+1) == '-' || strings.HasPrefix(s.text[i:], "--secret id=") {
		return end - 1
	}
	from, to := s.value(start, spaces)
	return s.add(from, to, kind)
}

func (s *scanner) shortOption(i int) int {
	for _, o := range shortOptions {
		if !strings.HasPrefix(s.text[i:], o.option) || !s.inCommand(i, o.commands) {
			continue
		}
		from, to := s.value(i+len(o.option), spaces)
		if o.commands[0] == "curl" { // user:password
			_, password, _ := strings.Cut(s.text[from:to], ":")
			from = to - len(password)
		}
		return s.add(from, to, Password)
	}
	return i
}

// inCommand reports whether the option at i follows one of the commands, with no other command between.
func (s *scanner) inCommand(i int, commands []string) bool {
	line := s.text[max(0, i-longestName):i]
	previous := ""
	for word := range strings.FieldsSeq(line[strings.LastIndexAny(line, "\n;|&")+1:]) {
		word = word[strings.LastIndexAny(word, `/"'=`)+1:]
		// In "docker run --name mysql -p3306:3306" it is only a name.
		if previous != "--name" && slices.Contains(commands, word) {
			return true
		}
		previous = word
	}
	return false
}

// Arguments returns the items of a command line that are secret only by the items before them.
func Arguments(items []any, least Secrecy) (secrets []string) {
	if !slices.ContainsFunc(items, func(item any) bool { text, _ := item.(string); return strings.HasPrefix(text, "-") }) {
		return nil
	}
	var line strings.Builder
	starts := make([]int, len(items))
	for i, item := range items {
		text, _ := item.(string)
		starts[i] = line.Len()
		line.WriteString(text + " ")
	}
	last := -1
	for _, found := range findSecrets(line.String(), least) {
		next, _ := slices.BinarySearch(starts, found.start+1)
		if text, _ := items[next-1].(string); next != last && findSecrets(text, least) == nil {
			secrets = append(secrets, text)
		}
		last = next
	}
	return secrets
}

// literal finds SQL's PASSWORD 'x' and IDENTIFIED BY 'x'.
func (s *scanner) literal(quote int) int {
	before := s.text[:quote]
	if !hasSuffixFold(before, " password ") && !hasSuffixFold(before, " identified by ") || spaces[s.at(quote+1)] {
		return quote
	}
	from, to := s.value(quote, spaces)
	if s.at(to) != '\'' {
		return quote
	}
	return s.add(from, to, Password) + 1
}

// dockerfile finds ENV NAME value, which builds echo.
func (s *scanner) dockerfile() {
	for i := 0; ; {
		_, rest, found := strings.Cut(s.text[i:], "ENV ")
		if !found {
			return
		}
		i = len(s.text) - len(rest)
		name := s.nameFrom(i)
		start := i + len(name) + 1
		if kind := Classify(name); kind >= s.least && s.at(start-1) == ' ' && s.at(start) != '=' &&
			!nameBytes[s.at(i-len(" ENV "))] && !isProse(s.nameFrom(start)) {
			from, to := s.value(start, lineEnds)
			i = s.add(from, to, kind) + 1
		}
	}
}
