package secret

import (
	"encoding/json"
	"strings"

	"zero-mcp/spec/lexicon"
)

// Survey returns the scope of a whole reply, once it has seen the reply's JSON. A log may come as one record for
// each line, and then no record shows by itself that it is part of a private key, or the answer to "Password:".
func (s Scope) Survey(reply string) Scope {
	s.reply = &survey{text: reply, hasPrivateKey: hasKeyBoundary(reply)}
	return s
}

// A survey is what is known of a whole reply. What few replies need is found out when it is first asked for.
type survey struct {
	text          string
	hasPrivateKey bool

	soughtPEM, foundPEM bool
	// announced holds the strings that are secret by the record before theirs.
	announced map[string]bool
	// keys holds the latest ones. A list repeats a few, and to read each once halves the time of [Scope.Field].
	keys [32]keyFacts
}

func (r *survey) hasPEM() bool {
	if !r.soughtPEM {
		r.soughtPEM = true
		r.foundPEM = strings.Contains(r.text, "-----")
	}
	return r.foundPEM
}

func (r *survey) announces(line string) bool {
	if r.announced == nil {
		r.announced = announcedLines(r.text)
	}
	return r.announced[line]
}

// A keyFacts is what a key says, wherever it stands.
type keyFacts struct {
	key         string
	is          trait   // of its value
	named       Secrecy // of its value
	isPairValue bool
}

// factsOf reads a key of the reply, which may be nil.
func (r *survey) factsOf(key string) keyFacts {
	if r == nil || key == "" {
		return readKey(key)
	}
	facts := &r.keys[slotOf(key, len(r.keys))]
	if facts.key != key {
		*facts = readKey(key)
	}
	return *facts
}

func readKey(key string) keyFacts {
	return keyFacts{
		key:         key,
		is:          traitsOfName(key) | traitIf(listsLogins(key), logins),
		named:       Classify(key),
		isPairValue: IsPairValue(key),
	}
}

// slotOf returns a name's place in a small cache.
func slotOf(name string, slots int) int {
	return (len(name)*7 + int(name[0])*3 + int(name[len(name)-1])) % slots
}

var (
	recordTexts  = endingOf(lexicon.RecordText)
	listsOfLines = endingOf(lexicon.AnyOf(lexicon.Envelope, lexicon.Log, lexicon.LogParts))
)

// isAnnounced reports whether a string is a line of a log that the line before it calls a secret.
func (s *Scope) isAnnounced(value string) bool {
	isLine := s.name == "" || recordTexts.is(s.name) || s.has(record) && listsOfLines.is(s.name)
	if s.reply == nil || !isLine {
		return false
	}
	word := strings.TrimSpace(value)
	return (looksChosen(word) || looksRandom(word)) && s.reply.announces(value)
}

// announcedLines returns the strings of a reply that are secret by the string before them,
// in the same array or under the same key, which ends with a colon.
func announcedLines(reply string) map[string]bool {
	const reach = 2048 // from one record's line to the next one's
	lines := map[string]bool{}
	s := scanner{text: reply}
	for colon := s.index(0, `:"`); colon >= 0; colon = s.index(colon+1, `:"`) {
		if s.at(colon-1) == '"' { // after a key
			continue
		}
		before := reply[max(0, colon-longestName):colon]
		open := strings.LastIndexByte(before, '"')
		announcement := before[open+1:] + ":\n"
		if open < 0 || !nameHints.in(announcement) {
			continue
		}
		after := reply[colon+len(`:"`) : min(colon+reach, len(reply))]
		if l, isMember := s.labelOfValue(colon - len(before) + open); isMember {
			_, after, _ = strings.Cut(after, `"`+l.name+`"`)
		}
		var line string
		if json.NewDecoder(strings.NewReader(strings.TrimLeft(after, ",: \t\r\n"))).Decode(&line) != nil {
			continue
		}
		secrets := findSecrets(announcement+line, Secret)
		lines[line] = lines[line] || len(secrets) > 0 && secrets[len(secrets)-1].end > len(announcement)
	}
	return lines
}
