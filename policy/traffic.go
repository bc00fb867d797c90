package policy

import (
	"cmp"
	"net/http"
	"slices"
	"strings"

	"zero-mcp/spec/lexicon"
)

// findTraffic returns the words by which the operation is about traffic, or "".
func (r *Rules) findTraffic() string {
	found := cmp.Or(trafficActionIn(r.name), trafficActionIn(r.path), r.tagged.traffic)
	if found != "" || !r.write {
		return found
	}
	found = trafficIn(r.subject)
	if found == "" && len(r.subject) > 0 && lexicon.Exposes.HasVerb(r.subject[0]) {
		found = r.subject[0]
	}
	return cmp.Or(
		found,
		r.withinTraffic(),
		r.reachOfResource(),
		r.addressesOfResource(),
		r.controlOfTraffic(),
		r.partOfTraffic(),
	)
}

// withinTraffic returns the collection in a path such as /networks/{id}/logs, or "". Across
// a variable two words are no phrase, so this is not cleared as "network logs" would be.
func (r *Rules) withinTraffic() string {
	for i := 1; i < len(r.Template); i++ {
		if r.Template[i].Variable() == "" {
			continue
		}
		if found := trafficIn(lexicon.Words(r.Template[i-1].Literal())); found != "" {
			return found
		}
	}
	return ""
}

// reachOfResource returns the end of a path such as /services/{id}/public, or "".
func (r *Rules) reachOfResource() string {
	last := len(r.Template) - 1
	if last < 1 || r.Template[last-1].Variable() == "" {
		return ""
	}
	name := r.Template[last].Literal()
	return wordIf(r.isReach(name), name)
}

// isReach reports whether a word makes the operation's resource public or private to traffic.
func (r *Rules) isReach(word string) bool {
	return (lexicon.Public.Is(word) || lexicon.Private.Is(word)) && !r.isAboutContent()
}

// addressesOfResource returns the end of a path such as /servers/{id}/ips, or "".
func (r *Rules) addressesOfResource() string {
	if len(r.path) < 2 {
		return ""
	}
	last := r.path[len(r.path)-1]
	areAddresses := lexicon.Address.HasNoun(last) && !lexicon.Address.Has(last)
	if !areAddresses || !lexicon.Reachable.HasNoun(r.path[len(r.path)-2]) {
		return ""
	}
	return last
}

// noteTrafficPart records a POST that makes a part of a network, since the part may then have a shorter
// path that does not say so: /security-groups/{id}/rules, and then /rules/{id}.
func (p *Policy) noteTrafficPart(r *Rules) {
	parent := len(r.Template) - 3
	if r.op.Method != http.MethodPost || parent < 0 || r.Template[parent+1].Variable() == "" {
		return
	}
	whole := trafficIn(lexicon.Words(r.Template[parent].Literal()))
	if whole != "" {
		p.trafficParts[r.Template[:parent].Shape()+r.Template[parent+2:].Shape()] = whole
	}
}

// partOfTraffic returns the name of the network or firewall whose part the operation changes, or "".
func (r *Rules) partOfTraffic() string {
	if len(r.policy.trafficParts) == 0 {
		return ""
	}
	for i, segment := range r.Template {
		if segment.Variable() == "" || i == 0 {
			continue
		}
		collection := r.Template[:i].Shape()
		whole := r.policy.trafficParts[collection]
		if whole == "" || r.policy.bodies[collection] != nil {
			continue
		}
		// An organisation has its own list of members, though a network has members too.
		if r.policy.gets[collection] == nil || lexicon.MayControlTraffic.Ends(lexicon.Words(collection)) {
			return whole
		}
	}
	return ""
}

// controlKind returns the path of the rules or ports that the operation is on, without its
// variables and its verb, or "". It is the same for port.create and port.delete.
func (r *Rules) controlKind() string {
	resource := r.path
	last := len(resource) - 1
	if last > 0 && lexicon.MayControlTraffic.HasNoun(resource[last-1]) && lexicon.Writes.Has(resource[last]) {
		resource = resource[:last]
	}
	if !lexicon.MayControlTraffic.Ends(resource) {
		return ""
	}
	return strings.Join(resource, " ")
}

func (p *Policy) noteControl(r *Rules) {
	if r.op.Body == nil {
		return
	}
	kind := r.controlKind()
	if kind != "" {
		p.controls[kind] = append(p.controls[kind], r.op.Body.Schema)
	}
}

// controlOfTraffic returns the name of a collection of rules or ports whose resource has a traffic field, or "".
func (r *Rules) controlOfTraffic() string {
	kind := r.controlKind()
	for _, resource := range r.policy.controls[kind] {
		if resource.Find("body", r.carriesTraffic) != "" {
			return kind[strings.LastIndexByte(kind, ' ')+1:]
		}
	}
	return ""
}

// trafficActionIn is trafficIn for the name of an operation, where "expose" is a verb.
func trafficActionIn(words []string) string {
	if !lexicon.MayBeTraffic(words) {
		return ""
	}
	return cmp.Or(trafficIn(words), lexicon.Exposes.Find(words, lexicon.NotTraffic))
}

// trafficIn returns the words by which a name or a title is about traffic, or "".
func trafficIn(words []string) string {
	if !lexicon.MayBeTraffic(words) {
		return ""
	}
	found := lexicon.Traffic.Find(words, lexicon.NotTraffic)
	if found != "" {
		return found
	}
	address := slices.IndexFunc(words, lexicon.Address.HasNoun)
	found = lexicon.AllowList.Find(words, nil)
	if found != "" && (address >= 0 || !lexicon.Unaddressed.Among(words)) {
		return found
	}
	if address < 0 {
		return ""
	}
	control := lexicon.AddressControl.Find(words, nil)
	if control == "" {
		return ""
	}
	return control + " " + words[address]
}
