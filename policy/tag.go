package policy

import (
	"cmp"
	"slices"
	"strings"

	"zero-mcp/spec/lexicon"
)

// tagEvidence is what an operation's tags say of it. Many operations share a tag, so each is read once.
type tagEvidence struct {
	// traffic and password hold the words by which a tag is about these.
	traffic  string
	password string
	// topic holds the words of a tag that may say that all its operations destroy.
	topic []string
}

// readTags joins the evidence of an operation's tags. Those of the contract's operations are all read in [New].
func (p *Policy) readTags(tags []string) tagEvidence {
	var all tagEvidence
	for _, tag := range tags {
		one, known := p.tags[tag]
		if !known {
			one = readTag(tag)
			p.tags[tag] = one
		}
		all.traffic = cmp.Or(all.traffic, one.traffic)
		all.password = cmp.Or(all.password, one.password)
		all.topic = append(all.topic, one.topic...)
	}
	return all
}

func readTag(tag string) tagEvidence {
	words := lexicon.Words(tag)
	evidence := tagEvidence{traffic: trafficActionIn(words), password: passwordIn(words)}
	// Not all that is filed under "Backup and restore" restores.
	isMixed := strings.ContainsAny(tag, "&,") || slices.ContainsFunc(words, lexicon.Conjunction.Has)
	if !isMixed {
		evidence.topic = words
	}
	return evidence
}
