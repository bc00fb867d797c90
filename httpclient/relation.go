package httpclient

import (
	"slices"
	"strings"
)

// LinkTargets returns the targets that have a relation among the values of Link headers (RFC 8288), as written.
func LinkTargets(headers []string, relation string) []string {
	var targets []string
	for _, link := range strings.Split(strings.Join(headers, ","), "<")[1:] {
		target, parameters, _ := strings.Cut(link, ">")
		for parameter := range strings.SplitSeq(parameters, ";") {
			name, value, _ := strings.Cut(parameter, "=")
			if strings.EqualFold(strings.TrimSpace(name), "rel") && HasRelation(value, relation) {
				targets = append(targets, strings.TrimSpace(target))
				break
			}
		}
	}
	return targets
}

// HasRelation reports whether the value of a rel, with or without its quotes, lists a relation.
func HasRelation(rel, relation string) bool {
	listed := strings.FieldsFunc(rel, func(r rune) bool { return strings.ContainsRune(" \t\"',", r) })
	return slices.ContainsFunc(listed, func(name string) bool { return strings.EqualFold(name, relation) })
}
