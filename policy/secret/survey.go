package secret

import (
	"encoding/json"
	"strings"
	"sync"

	"zero-mcp/spec/lexicon"
)

// Survey returns the scope of a whole reply, once it has seen the reply's JSON. A log may come as one record for
// each line, and then no record shows by itself that it is part of a private key, or the answer to "Password:".
func (s Scope) Survey(reply string) Scope {
	s.reply = &survey{
		hasPrivateKey: hasKeyBoundary(reply),
		hasPEM:        sync.OnceValue(func() bool { return strings.Contains(reply, "-----") }),
		announced:     sync.OnceValue(func() map[string]bool { return announcedLines(reply) }),
	}
	return s
}

// A survey is what is known of a whole reply. What few replies need is found out when it is first asked for.
type survey struct {
	hasPrivateKey bool
	hasPEM        func() bool
	// announced returns the strings that are secret by the record before theirs.
	announced func() map[string]bool
}

var (
	recordTexts  = endingOf(lexicon.RecordText)
	listsOfLines = endingOf(lexicon.AnyOf(lexicon.Envelope, lexicon.Log, lexicon.LogParts))
)

// isAnnounced reports whether a string is a line of a log that the line before it calls a secret.
func (s Scope) isAnnounced(value string) bool {
	isLine := s.name == "" || recordTexts.is(s.name) || s.has(record) && listsOfLines.is(s.name)
	if s.reply == nil || !isLine {
		return false
	}
	word := strings.TrimSpace(value)
	return (looksChosen(word) || looksRandom(word)) && s.reply.announced()[value]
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
