package secret

import (
	"slices"
	"strings"

	"zero-mcp/spec/lexicon"
)

// shortOptions lists the options that take a password, though only the command before them says so.
var shortOptions = [...]struct {
	option   string
	commands *lexicon.Sense
	login    bool // the value is user:password
}{
	{"-p ", lexicon.CommandWithP, false},
	{"-p", lexicon.CommandWithJoinedP, false},
	{"-P ", lexicon.CommandWithCapitalP, false},
	{"-w ", lexicon.CommandWithW, false},
	{"-a ", lexicon.CommandWithA, false},
	{"-u ", lexicon.CommandWithU, true},
	{"--user ", lexicon.CommandWithU, true},
}

// option finds the value after a command's --password.
func (s *scanner) option(i int) int {
	name := s.nameFrom(i)
	end := i + len(name)
	kind := Classify(name)
	if kind < s.least || hasWord(lexicon.OptionWithoutValue, lexicon.Words(name)) {
		return max(end-1, s.shortOption(i))
	}
	start := s.nextArgument(i, end)
	if start < 0 {
		return end - 1
	}
	isOption := s.at(start+len(s.quoteAt(start))) == '-'
	if isOption || strings.HasPrefix(s.text[i:], "--secret id=") {
		return end - 1
	}
	from, to := s.value(start, spaces)
	return s.add(from, to, kind)
}

// nextArgument returns the start of the argument after the option between two positions, or -1.
func (s *scanner) nextArgument(start, end int) int {
	quote := s.quoteAt(end)
	next := s.skip(end+len(quote), spaces)
	_, isItem := s.indentOf(start - len(quote))
	switch {
	case quote != "" && s.at(next) == ',': // in JSON
		return s.skip(next+1, spaces)
	case isItem && strings.Contains(s.text[end:next], "\n") && strings.HasPrefix(s.text[next:], "- "): // in YAML
		return next + len("- ")
	case s.at(end) != ' ', isProse(s.nameFrom(end + 1)):
		return -1
	case s.at(next) == '\\' && lineEnds[s.at(next+1)]: // a shell's line goes on
		return s.skip(next+1, spaces)
	}
	return s.skip(end, blanks)
}

func (s *scanner) shortOption(i int) int {
	for _, o := range shortOptions {
		if !strings.HasPrefix(s.text[i:], o.option) || !s.inCommand(i, o.commands) {
			continue
		}
		from, to := s.value(i+len(o.option), spaces)
		if o.login {
			_, password, _ := strings.Cut(s.text[from:to], ":")
			from = to - len(password)
		}
		return s.add(from, to, Password)
	}
	return i
}

var commandHints = hintsOf(passwordCommands)

// inCommand reports whether the option at i follows one of the commands, with no other command between.
func (s *scanner) inCommand(i int, commands *lexicon.Sense) bool {
	line := s.text[max(0, i-longestName):i]
	line = line[strings.LastIndexAny(line, "\n;|&")+1:]
	for start, word := commandHints.next(line, 0); word != ""; start, word = commandHints.next(line, start+1) {
		before := line[:start]
		command, _, _ := strings.Cut(line[start:], " ")
		startsWord := before == "" || strings.IndexByte(" \t/\"'=", before[start-1]) >= 0
		// In "docker run --name mysql -p3306:3306" it is only a name.
		if startsWord && !strings.HasSuffix(before, "--name ") && commands.Has(lexicon.Fold(command)) {
			return true
		}
	}
	return false
}

// isOptionValue reports whether a label, and the value at start, are one argument of an option: -passin pass:x.
func (s *scanner) isOptionValue(l label, start int) bool {
	if start > l.separator+1 || s.at(l.start-1) != ' ' {
		return false
	}
	option := s.text[s.nameStart(l.start-1):l.start]
	return strings.HasPrefix(option, "-"+l.name)
}

var loginCommands = endingOf(lexicon.CommandWithLogin)

// lastArgument finds the password that ends a command, whose name is between two positions:
// "htpasswd -b file ana x", "rabbitmqctl add_user ana x".
func (s *scanner) lastArgument(start, end int) {
	if !loginCommands.is(s.text[start:end]) {
		return
	}
	line := s.text[end:min(end+longestName, len(s.text))]
	if n := strings.IndexAny(line, "\r\n;|>"); n >= 0 {
		line = line[:n]
	}
	line, _, _ = strings.Cut(line, " && ")
	line = strings.TrimRight(line, " \"'")
	arguments := strings.Fields(line)
	if len(arguments) < 3 || !takesLogin(arguments) {
		return
	}
	password := strings.TrimLeft(arguments[len(arguments)-1], `"'`)
	mayBeProse := s.at(start-1) == ' ' && isLower(s.at(start-2)) || slices.ContainsFunc(arguments, isProse)
	if mayBeProse && !looksChosen(password) {
		return
	}
	s.add(end+len(line)-len(password), end+len(line), Password)
}

// takesLogin reports whether a command's first argument says that its last two are a user and a password.
func takesLogin(arguments []string) bool {
	first := arguments[0]
	isBatch := first[0] == '-' && strings.Contains(first, "b")
	return isBatch || len(arguments) == 3 && lexicon.ActionWithLogin.Is(first)
}

var pipeEnds = setOf("|\r\n")

// pipes finds what is echoed to a command that reads a secret: echo x | docker login --password-stdin.
func (s *scanner) pipes() {
	const echo = "echo "
	if !strings.Contains(s.text, "|") {
		return
	}
	for i := s.index(0, echo); i >= 0; i = s.index(i+1, echo) {
		start := i + len(echo)
		if strings.HasPrefix(s.text[start:], "-n ") {
			start += len("-n ")
		}
		found := s.settingAt(start, start)
		pipe := s.skip(found.to+len(s.quoteAt(found.to)), blanks)
		if s.at(pipe) != '|' {
			continue
		}
		reader := scanner{text: s.text[pipe+1 : min(pipe+longestName, len(s.text))]}
		words := lexicon.Words(reader.text[:reader.until(0, pipeEnds)])
		switch {
		case hasWord(lexicon.CommandReadingLogin, words):
			s.add(found.to-len(passwordOf(found.value)), found.to, Password)
		case hasWord(lexicon.OptionReadingInput, words) && lexicon.Password.Among(words) && found.value != "":
			s.add(found.from, found.to, kindIf(found.value[0] != '$', Password))
		}
	}
}

// secretItems returns the strings of a JSON array, which has a name, that are secret only by the items before them.
func secretItems(name, list string) map[string]bool {
	const longest = 64 << 10
	if len(list) < len(`["a","b"]`) || len(list) > longest || !strings.HasPrefix(strings.TrimSpace(list[1:]), `"`) {
		return nil
	}
	if !strings.Contains(list, `"-`) && !nameHints.in(list) && !loginEndings.ends(name) {
		return nil
	}
	secrets := map[string]bool{}
	items := itemsOf(list)
	for _, secret := range Arguments(items, Secret) {
		secrets[secret] = true
	}
	if password := ListedPassword(name, items); password != "" {
		secrets[password] = true
	}
	return secrets
}

// Arguments returns the items of a list that are secret only by the items before them:
// those of a command line, ["--password", "x"], and the value of a tuple, ["DB_PASSWORD", "x"].
func Arguments(items []any, least Secrecy) (secrets []string) {
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i], _ = item.(string)
	}
	if len(texts) == 2 && isSecretTuple(texts[0], texts[1], least) {
		return texts[1:]
	}
	if !slices.ContainsFunc(texts, func(text string) bool { return strings.HasPrefix(text, "-") }) {
		return nil
	}

	starts := make([]int, len(texts))
	for i := 1; i < len(texts); i++ {
		starts[i] = starts[i-1] + len(texts[i-1]) + len(" ")
	}
	last := -1
	for _, found := range findSecrets(strings.Join(texts, " "), least) {
		next, _ := slices.BinarySearch(starts, found.start+1)
		if next != last && findSecrets(texts[next-1], least) == nil {
			secrets = append(secrets, texts[next-1])
		}
		last = next
	}
	return secrets
}

// isSecretTuple tells a name and its value from two names, as in a list of required fields.
func isSecretTuple(name, value string, least Secrecy) bool {
	isValue := isChosenValue(value) || schemeLength(value) > 0
	return isValue && nameBytes.hasAll(name) && Of(name, value) >= least
}

var sqlEndings = endingOf(lexicon.SQLPassword)

// literal finds SQL's PASSWORD 'x', IDENTIFIED BY 'x', IDENTIFIED WITH plugin BY 'x' and SET PASSWORD FOR ana = 'x'.
func (s *scanner) literal(quote int) int {
	if s.at(quote-1) != ' ' || spaces[s.at(quote+1)] || !s.announcesPassword(quote-1) {
		return quote
	}
	from, to := s.value(quote, spaces)
	if s.at(to) != '\'' {
		return quote
	}
	return s.add(from, to, Password) + 1
}

// announcesPassword reports whether SQL that ends at i is followed by a password.
func (s *scanner) announcesPassword(i int) bool {
	if sqlEndings.ends(s.text[:i]) {
		return true
	}
	// The two clauses that have a name of the user's choice before their last word.
	before := s.text[max(i-longestName/2, 0):i]
	if !strings.HasSuffix(before, " =") && !strings.EqualFold(before[max(len(before)-len(" by"), 0):], " by") {
		return false
	}
	words := strings.Fields(before)
	return len(words) >= 4 && lexicon.SQLPasswordClause.Is(words[len(words)-4]+words[len(words)-3])
}

// dockerfile finds ENV NAME value, which builds echo.
func (s *scanner) dockerfile() {
	const instruction = "ENV "
	for i := s.index(0, instruction); i >= 0; i = s.index(i+1, instruction) {
		name := s.nameFrom(i + len(instruction))
		start := i + len(instruction) + len(name) + 1
		hasValue := s.at(start-1) == ' ' && s.at(start) != '=' && !isProse(s.nameFrom(start))
		kind := ClassifyVariable(name)
		if kind >= s.least && hasValue && !nameBytes[s.at(i-1)] {
			from, to := s.value(start, lineEnds)
			i = s.add(from, to, kind)
		}
	}
}
