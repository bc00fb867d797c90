package policy

import (
	"cmp"
	"net/http"
	"net/netip"
	"slices"
	"strings"

	"zero-mcp/spec/lexicon"
	"zero-mcp/spec/schema"
)

// findTraffic returns the words by which the operation is about traffic, or "".
func (r *Rules) findTraffic() string {
	found := r.inNames(trafficActionIn)
	if found != "" || !r.write {
		return found
	}
	title := r.title
	// "Create a server in a network" makes a server.
	if len(title) > 0 && lexicon.Creates.HasVerb(title[0]) {
		title = upTo(title, lexicon.Circumstance)
	}
	found = trafficIn(title)
	if found == "" && len(title) > 0 && lexicon.Exposes.HasVerb(title[0]) {
		found = title[0]
	}
	return cmp.Or(found, r.addressesOfResource(), r.controlOfTraffic(), r.partOfTraffic())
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

// controlOfTraffic returns the name of a collection of rules or ports whose resource has a traffic field, or "".
func (r *Rules) controlOfTraffic() string {
	if !lexicon.MayControlTraffic.Ends(r.path) {
		return ""
	}
	for _, resource := range r.resourceSchemas() {
		if resource.Find("body", r.carriesTraffic) != "" {
			return r.path[len(r.path)-1]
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

// namesTraffic reports whether an input's name alone says that it decides who can reach something.
func namesTraffic(words []string) bool {
	if !lexicon.MayBeTraffic(words) {
		return false
	}
	if len(words) == 2 && lexicon.FlagFiller.Has(words[0]) && lexicon.Exposes.Has(words[1]) {
		return true
	}
	if trafficIn(words) != "" || lexicon.MachinePort.Find(words, nil) != "" {
		return true
	}
	if lexicon.Address.Among(words) && lexicon.AddressGrant.Among(words) {
		return true
	}
	if len(words) > 1 && lexicon.Outward.Has(words[0]) && lexicon.Port.Ends(words) {
		return true
	}
	// Many APIs ignore a key's case, and so read networkid and ExPoSuRe.
	whole := strings.TrimSuffix(lexicon.Singular(strings.Join(words, "")), "id")
	return lexicon.Traffic.Has(whole) || lexicon.Exposes.Has(whole)
}

// carriesTraffic reports whether an input decides who can reach something, by its name or its schema.
func (r *Rules) carriesTraffic(name string, flat *schema.Flat) bool {
	words := lexicon.Words(name)
	switch {
	case r.isPathVariable(name, flat):
		// It only says which resource is meant: deleting a reserved address opens nothing.
		return trafficIn(words) != ""
	case namesTraffic(words):
		return true
	case flat.Types&^schema.Null == schema.Boolean:
		return r.flagsTraffic(words)
	case flat.Enum != nil:
		return isReachEnum(flat.Enum, lexicon.ReachKey.Ends(words)) && !r.isAboutContent()
	case lexicon.Caption.Ends(words):
		return false
	}
	return takesAddressRange(flat) || flat.Items != nil && takesAddressRange(flat.Items.Flat())
}

func (r *Rules) isPathVariable(name string, flat *schema.Flat) bool {
	param := r.op.PathParam(name)
	return param != nil && param.Schema.Flat() == flat
}

// flagsTraffic reports whether the name of a flag is a reach or a kind of address: is_public, ipv6.
func (r *Rules) flagsTraffic(words []string) bool {
	words = slices.DeleteFunc(slices.Clone(words), lexicon.FlagFiller.Has)
	if len(words) != 1 {
		return false
	}
	isReach := lexicon.Public.Has(words[0]) || lexicon.Inward.Has(words[0])
	return lexicon.Address.Has(words[0]) || isReach && !r.isAboutContent()
}

// isReachEnum reports whether an enum chooses between being reached from outside and not, and little else.
// Under a name that says reach, a value's first word is enough: public-read.
func isReachEnum(values []string, named bool) bool {
	const mostValues = 6
	if len(values) > mostValues {
		return false
	}
	outward := 0
	inward := 0
	for _, value := range values {
		if named {
			words := lexicon.Words(value)
			value = strings.Join(words[:min(1, len(words))], "")
		}
		if lexicon.Outward.Is(value) {
			outward++
		} else if lexicon.Private.Is(value) {
			inward++
		}
	}
	return outward > 0 && inward > 0 && 2*(outward+inward) >= len(values)
}

func takesAddressRange(flat *schema.Flat) bool {
	if flat.Types&(schema.String|schema.Array) == 0 {
		return false
	}
	if flat.Format != "" && lexicon.Traffic.Among(lexicon.Words(flat.Format)) {
		return true
	}
	return lexicon.DescribesAddressRange(flat.Description)
}

// isAboutContent reports whether the operation's resource is public or private as a document is.
func (r *Rules) isAboutContent() bool {
	for _, word := range slices.Backward(r.path) {
		if lexicon.Reachable.HasNoun(word) {
			return false
		}
		if lexicon.Content.HasNoun(word) {
			return true
		}
	}
	return false
}

// opensByValue reports whether a string opens traffic, under a name that does not say so:
// it is a range of addresses, a public reach, or a Service's type that is reached from outside.
func (r *Rules) opensByValue(n *schema.Node, text string) bool {
	const longest = len("ffff:ffff:ffff:ffff:ffff:ffff:ffff:ffff/128")
	if len(text) > longest {
		return false
	}
	key := shortKey(n)
	if n.IsItem() {
		key = shortKey(n.Parent)
	}
	switch {
	case strings.Contains(text, "/"):
		_, err := netip.ParsePrefix(text)
		return err == nil && !lexicon.CommandLine.Ends(lexicon.Words(key))
	case lexicon.Public.Is(text):
		words := lexicon.Words(key)
		isReach := lexicon.ReachKey.Among(words) || lexicon.KindKey.Is(key)
		return isReach && !r.isAboutContent()
	case lexicon.OpenService.Is(text):
		return lexicon.KindKey.Ends(lexicon.Words(key)) && isServiceType(n, text)
	}
	return false
}

// isServiceType tells the type of a Kubernetes Service from that of a resource which happens to be a load balancer.
func isServiceType(n *schema.Node, text string) bool {
	if lexicon.ClusterService.Is(text) || slices.ContainsFunc(n.Schema.Enum, lexicon.ClusterService.Is) {
		return true
	}
	return n.Schema.Enum == nil && n.Parent != nil && lexicon.SettingKey.Is(shortKey(n.Parent))
}
