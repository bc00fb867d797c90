package policy

import (
	"net/netip"
	"slices"
	"strings"

	"zero-mcp/spec/lexicon"
	"zero-mcp/spec/schema"
)

// namesTraffic reports whether an input's name alone says that it decides who can reach something.
func namesTraffic(words []string) bool {
	if !lexicon.MayBeTraffic(words) {
		return false
	}
	if len(words) == 2 && lexicon.FlagFiller.Has(words[0]) && lexicon.Exposes.Has(words[1]) {
		return true
	}
	if trafficIn(words) != "" || lexicon.MachinePort.Find(words, nil) != "" || lexicon.PublicAddress.Among(words) {
		return true
	}
	if lexicon.Address.Among(words) && lexicon.AddressGrant.Among(words) {
		return true
	}
	if len(words) > 1 && lexicon.Outward.Has(words[0]) && lexicon.Port.Ends(words) {
		return true
	}
	if lexicon.Outward.Among(words) && lexicon.Reached.Among(words) {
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
		return namesTraffic(words) && !lexicon.Address.Among(words)
	case namesTraffic(words):
		return true
	case flat.Types&^schema.Null == schema.Boolean:
		return r.flagsTraffic(words) || isOwnReach(words) && r.isFieldOfReachable(name, flat)
	case flat.Items != nil && listsCallers(words):
		return r.isFieldOfReachable(name, flat)
	case flat.Enum != nil:
		return isReachEnum(words, flat.Enum) && !r.isAboutContent()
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

// isOwnReach reports whether a flag is a reach if it is a service's own. A variable or a volume has other uses for it.
func isOwnReach(words []string) bool {
	if len(words) == 2 && lexicon.FlagFiller.Has(words[0]) {
		words = words[1:]
	}
	return len(words) == 1 && (lexicon.Outward.Has(words[0]) || lexicon.Private.Has(words[0]))
}

// listsCallers reports whether a name says which parts of the platform are let in: allowed_project_ids.
func listsCallers(words []string) bool {
	if lexicon.Identifier.Ends(words) {
		words = words[:len(words)-1]
	}
	return len(words) == 2 && lexicon.Admitted.Among(words) && lexicon.Caller.Among(words)
}

// isFieldOfReachable reports whether an input is at the top of the body of something that traffic reaches.
// The projects that a service allows can call it, and those that a user is allowed are a matter of access.
func (r *Rules) isFieldOfReachable(name string, flat *schema.Flat) bool {
	return lexicon.Reachable.Ends(r.path) && r.op.Body != nil && declares(r.op.Body.Schema.Flat(), name, flat)
}

// isReachEnum reports whether an enum chooses between being reached from outside and not, and nothing else.
// Under a name that says reach, two such values are enough, and so is a word of each: public-read, ALLOW_ALL.
func isReachEnum(name []string, values []string) bool {
	const mostValues = 6
	if len(values) > mostValues || lexicon.Content.Among(name) {
		return false
	}
	saysReach := lexicon.ReachKey.Ends(name)
	// A source can be internal or external too.
	outside := lexicon.Public
	if saysReach || len(name) == 1 && lexicon.KindKey.Has(name[0]) {
		outside = lexicon.Outward
	}
	var outward, inward bool
	for _, value := range values {
		if saysReach {
			value = firstWith(lexicon.Words(value), lexicon.Reach)
		}
		switch {
		case outside.Is(value), saysReach && lexicon.Everyone.Has(value):
			outward = true
		case lexicon.Private.Is(value):
			inward = true
		case !saysReach && value != "null":
			return false
		}
	}
	return outward && inward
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

// isAboutContent reports whether the operation's resource is public or private as a document is. The last
// collection in the path decides: one above it, such as /orgs/{org}, says nothing of the resource.
func (r *Rules) isAboutContent() bool {
	for _, segment := range slices.Backward(r.Template) {
		words := lexicon.Words(segment.Literal())
		for _, word := range slices.Backward(words) {
			if lexicon.Reachable.HasNoun(word) {
				return false
			}
			if lexicon.Content.HasNoun(word) {
				return true
			}
		}
		last := len(words) - 1
		if last >= 0 && lexicon.Singular(words[last]) != words[last] && !lexicon.SettingKey.HasNoun(words[last]) {
			return false
		}
	}
	return false
}

// opensByValue reports whether a string opens traffic, under a name that does not say so:
// it is a range of addresses, a public reach, or a Service's type that is reached from outside.
func (r *Rules) opensByValue(n *schema.Node, text string) bool {
	const longest = len("ffff:ffff:ffff:ffff:ffff:ffff:ffff:ffff/128")
	if len(text) > longest || !r.changes {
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
		mayBePrivate := slices.ContainsFunc(n.Schema.Enum, lexicon.Private.Is)
		isReach := mayBePrivate || lexicon.ReachKey.Among(words) || lexicon.KindKey.Is(key)
		return isReach && !lexicon.Content.Among(words) && !r.isAboutContent()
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
