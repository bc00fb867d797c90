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
		read := w.tool.SamePathRead().Operation().Name
		return fmt.Sprintf("For the rest, call again with that field exactly as %s shows it, "+
			"or without it if it does not.", read)
	}
	if w.tool.EditNote() != "" && w.tool.Editing() >= policy.ReplacesParts {
		return "Ask them to make the whole change: this call replaces what is stored."
	}
	return "Without it, you can call again for the rest."
}

// foreign answers a read of another organisation's resource as if the API had not found it.
func (w wording) foreign() result.Result {
	notFound := *w.record
	notFound.response = &httpclient.Response{Status: http.StatusNotFound}
	return notFound.say().rejected()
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
	who := "ask a person with access to Zero to do it"
	if p.decision.Level < policy.Never {
		who = "ask the person to restart the server with " + p.decision.Level.Flags() + ", or to do it in Zero"
	}
	way := who + ": " + w.redactor.Text(w.target())
	losesSecrets := p.edit != nil && p.edit.Lost != nil
	if !losesSecrets || p.decision.Level == policy.Never {
		why := prose.Sentence(p.decision.Withheld(w.config.Mode))
		return w.Failure(w.name, "this call is not available, "+why+" Nothing was sent.\nIf it is meant, "+way)
	}
	text := fmt.Sprintf("this would destroy the stored value of %s, which you cannot see. Nothing was sent.\n%s\n",
		w.names(p.edit.Lost), w.howToKeep(p))
	return w.failureOf(w.name, text+"To remove it, "+way)
}

func (w wording) howToKeep(p *plan) string {
	if p.edit.Masked == nil {
		return fmt.Sprintf("To keep it, read with %s, and send each such entry back exactly as it shows, "+
			"with its %s in place.", p.stored.read.Op.Name, secret.Marker)
	}
	return fmt.Sprintf("The API does not give back %s as this call takes it, so it cannot be kept. "+
		"Use a tool that changes a single entry. "+
		"If this one does, a person can mark it x-zero-merge: true in an overlay.", w.names(p.edit.Masked))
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
	if p.blank == nil || !p.request.Write {
		return notices
	}
	fate := "Left unchanged, or at its default"
	if w.tool.Editing() == policy.ReplacesAll {
		fate = "Left out"
	}
	return append(notices, fate+", since it cannot be null or empty: "+w.names(p.blank)+".")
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
