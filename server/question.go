package server

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"zero-mcp/server/internal/edit"
	"zero-mcp/spec/prose"
	"zero-mcp/spec/schema"
)

// Why a call that needed the person's word was not sent.
var (
	errCannotAsk = errors.New("--confirm always needs the person to confirm this, and this client cannot ask them. " +
		"Ask them to do it in Zero")
	errStale = errors.New("that confirmation is not for this call as it now stands, or was used before. " +
		"Call again, and the person will be asked")
	errDeclined = errors.New("the person did not confirm. Do not call it again unless they ask for it")
)

// question says what a destructive call would do, in terms that the person knows.
func (w wording) question(p *plan) string {
	lines := []string{
		fmt.Sprintf("Allow this destructive action in organisation %s, at %s?", w.config.Org, w.config.Client.Host()),
		fmt.Sprintf("%s (%s)", prose.Sentence(w.tool.Op.Description), w.name),
		w.target(),
	}
	if p.stored != nil {
		if name := edit.Name(p.stored.shown()); name != "" {
			lines = append(lines, fmt.Sprintf("It is about %q.", prose.Clip(name, 100)))
		}
	}
	if values := w.shownArguments(); values != "" {
		lines = append(lines, values)
	}
	lines = append(lines, w.longLists()...)
	text := w.redactor.Text(strings.Join(lines, "\n"))
	if p.edit == nil {
		return text
	}
	if p.edit.Shortened != nil {
		text += "\n" + w.names(p.edit.Shortened) + "."
	}
	if p.edit.Lost != nil {
		text += "\nIt destroys the stored value of " + w.names(p.edit.Lost) + "."
	}
	return text
}

// longLists gives the length of each list among the arguments that the question may show only a part of.
func (w wording) longLists() []string {
	const (
		takenInAtAGlance = 5
		most             = 10
	)
	var lines []string
	w.tool.Signature().Walk(w.args, func(n *schema.Node) bool {
		list, isList := n.Value.([]any)
		if len(list) > takenInAtAGlance {
			lines = append(lines, fmt.Sprintf("%q has %d items.", prose.ClipPart(n.Path()), len(list)))
		}
		return !isList
	})
	slices.Sort(lines)
	return lines[:min(len(lines), most)]
}

// names lists places in a resource. Each is redacted apart, or one could pass for the value of the one before.
func (w wording) names(all []string) string {
	const most = 20
	var shown []string
	for _, name := range all[:min(len(all), most)] {
		shown = append(shown, w.redactor.Text(name))
	}
	if len(all) > most {
		shown = append(shown, fmt.Sprintf("and %d more", len(all)-most))
	}
	return strings.Join(shown, ", ")
}
