package server

import (
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"zero-mcp/httpclient"
	"zero-mcp/policy"
	"zero-mcp/policy/secret"
	"zero-mcp/server/internal/result"
	"zero-mcp/spec/args"
	"zero-mcp/spec/prose"
)

// refused explains why a call was stopped before it was sent.
func (w wording) refused(err error) result.Result {
	if problems, ok := errors.AsType[args.Problems](err); ok {
		// Each path is redacted apart, since "api_key: expected string" is no assignment.
		redacted := make(args.Problems, len(problems))
		for i, problem := range problems {
			redacted[i] = w.redactor.Text(problem)
			if path, fault, ok := strings.Cut(problem, ": "); ok {
				redacted[i] = w.redactor.Text(path) + ": " + w.redactor.Text(fault)
			}
		}
		return w.failureOf(w.name, redacted.Error()+"\nNothing was sent. Correct them and call again.")
	}
	if failure, ok := errors.AsType[*readFailure](err); ok {
		return w.notRead(failure)
	}
	text := prose.Sentence(err.Error()) + " Nothing was sent."
	if refusal, ok := errors.AsType[*policy.Refusal](err); ok && refusal.Fields != nil {
		text += fmt.Sprintf("\nAsk a person with access to Zero to set it: %s, field \"%s\". %s",
			w.target(), strings.Join(refusal.Fields, `", "`), w.forTheRest())
	}
	return w.Failure(w.name, text)
}

// forTheRest says how to make the part of a change that is allowed. Leaving a field out of an edit could lose it.
func (w wording) forTheRest() string {
	if w.tool.EditsInPlace() {
		return "For the rest, call again with that field exactly as " + w.tool.SamePathRead().Operation().Name + " shows it."
	}
	if w.tool.EditNote() != "" && w.tool.Editing() >= policy.ReplacesParts {
		return "Ask them to make the whole change: this call replaces what is stored."
	}
	return "Without it, you can call again for the rest."
}

// foreign answers a read of another organisation's resource as if the API had not found it.
func (w wording) foreign() result.Result {
	w.response = &httpclient.Response{Status: http.StatusNotFound}
	return w.rejected()
}

// notRead explains a write that was held back because its resource could not be read.
func (w wording) notRead(f *readFailure) result.Result {
	var why result.Result
	if f.cause == nil {
		why = f.read.say().rejected()
	} else {
		why = f.read.say().unanswered(f.cause)
	}
	const text = "this may replace what is stored, so that was read first, and the read failed. Nothing was sent.\n"
	return w.failureOf(w.name, text+why.Text)
}

// aboveMode answers a call whose values make it more than the mode allows.
func (w wording) aboveMode(p *plan) result.Result {
	way := "ask a person with access to Zero to do it: " + w.target()
	if p.decision.Level < policy.Never {
		way = "ask the person to restart the server with " + p.decision.Level.Flags() + ", or to do it in Zero: " + w.target()
	}
	if p.edit == nil || p.edit.Lost == nil || p.decision.Level == policy.Never {
		why := prose.Sentence(p.decision.Withheld(w.config.Mode))
		return w.Failure(w.name, "this call is not available, "+why+" Nothing was sent.\nIf it is meant, "+way)
	}
	text := "this would destroy the stored value of " + w.names(p.edit.Lost) + ", which you cannot see. Nothing was sent.\n"
	if p.edit.Masked == nil {
		text += "To keep it, read with " + p.stored.read.Op.Name + ", and send each such entry back exactly as it shows, with its " +
			secret.Marker + " in place."
	} else {
		text += "The API does not give back " + w.names(p.edit.Masked) + " as this call takes it, so it cannot be kept. " +
			"Use a tool that changes a single entry. If this one does, a person can mark it x-zero-merge: true in an overlay."
	}
	return w.failureOf(w.name, text+"\nTo remove it, "+w.redactor.Text(way))
}

// sideNotes tells what a write did that the call did not spell out.
func (w wording) sideNotes(p *plan) []string {
	var notices []string
	if p.edit != nil && p.edit.Carried != nil {
		notices = append(notices, "Left unchanged, as stored: "+w.names(p.edit.Carried)+".")
	}
	if p.edit != nil && p.edit.Lost != nil {
		notices = append(notices, "This removed the stored value of "+w.names(p.edit.Lost)+".")
	}
	switch {
	case p.blank == nil || !p.request.Write:
	case w.tool.Editing() == policy.ReplacesAll:
		notices = append(notices, "Left out, since it cannot be null or empty: "+w.names(p.blank)+".")
	default:
		notices = append(notices, "Left unchanged, or at its default, since it cannot be null or empty: "+w.names(p.blank)+".")
	}
	return notices
}

// withheld answers a call to a tool that is not offered, with the request to take to a person.
func (w wording) withheld() result.Result {
	text := "not available, " + prose.Sentence(w.tool.Withheld) + " Nothing was sent.\n"
	switch level := w.tool.Level; {
	case level > w.config.Mode && level < policy.Never:
		text += "Ask the person to restart the server with " + level.Flags() + ", or to do it in Zero"
	case w.tool.Unlabelled:
		text += "Ask the person to label it (zero-mcp overlay), or to do it in Zero"
	default:
		text += "Ask a person with access to Zero to do it"
	}
	text += ": " + w.target()
	if description := w.tool.Op.Description; description != w.tool.Op.String() {
		text += " (" + strings.TrimSuffix(description, ".") + ")"
	}

	signature := w.tool.Signature()
	var needed, optional []string
	for _, arg := range signature.Arguments {
		switch {
		case slices.Contains(signature.Root.Required, arg.Name):
			needed = append(needed, arg.Name)
		case arg.Kind != args.Local:
			optional = append(optional, arg.Name)
		}
	}
	if needed != nil {
		text += "\nIt needs: " + strings.Join(needed, ", ")
	}
	if optional != nil {
		text += "\nIt also takes: " + strings.Join(optional[:min(len(optional), 30)], ", ")
	}
	if given := w.shownArguments(); given != "" {
		text += "\nYour values: " + given
	}
	return w.Failure(w.name, text)
}
