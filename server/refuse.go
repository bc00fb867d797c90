package server

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"zero-mcp/policy"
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
	text := prose.Sentence(err.Error()) + " Nothing was sent."
	if refusal, ok := errors.AsType[*policy.Refusal](err); ok && refusal.Fields != nil {
		text += fmt.Sprintf("\nAsk a person with access to Zero to set it: %s, field \"%s\". Without it, you can call again for the rest.",
			w.target(), strings.Join(refusal.Fields, `", "`))
	}
	return w.Failure(w.name, text)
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
