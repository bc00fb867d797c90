package server

import (
	"errors"
	"fmt"
	"math"
	"net/http"
	"slices"
	"strings"

	"zero-mcp/httpclient"
	"zero-mcp/server/internal/result"
	"zero-mcp/spec/lexicon"
	"zero-mcp/spec/prose"
)

// Failure is how every error leaves: redacted, within the budget, under the tool's name.
func (s *Server) Failure(tool, message string) result.Result {
	return s.failureOf(tool, s.redactor.Text(message))
}

// failureOf is failure for a message that is already redacted.
func (s *Server) failureOf(tool, redacted string) result.Result {
	// The name is redacted apart, or one that ends in "password" would hide the first word of the message.
	text := prose.Clip(s.redactor.Text(tool), 100) + ": " + redacted
	return result.Result{Text: prose.Clip(text, s.config.MaxResult), IsError: true}
}

// rejected explains an answer that is not a success: the status, the API's own words, its request id and the next step.
func (w wording) rejected() result.Result {
	resp, view := w.response, w.view()
	text := httpclient.StatusText(resp.Status) + "."
	if resp.Status == http.StatusNotFound {
		text += " It does not exist in this organisation."
	}
	message := view.Message(resp, min(2000, w.config.MaxResult/3))
	if message != "" && (resp.Status != http.StatusNotFound || !tellsOfAnotherOrg(message)) {
		text += "\nThe API says: " + message
	}
	id := resp.RequestID()
	if id == "" {
		id = view.Lookup(resp.Body, "request_id")
	}
	if id != "" {
		text += "\nRequest id: " + prose.Clip(w.redactor.Text(id), 100)
	}
	return w.Failure(w.name, text+"\n"+w.outcome(resp.MaybeApplied)+" "+w.nextStep())
}

// tellsOfAnotherOrg reports whether a message gives away that something exists elsewhere.
func tellsOfAnotherOrg(message string) bool {
	words := lexicon.Words(message)
	return slices.ContainsFunc(words, func(w string) bool { return strings.HasPrefix(w, "org") || w == "tenant" }) &&
		slices.ContainsFunc(words, func(w string) bool {
			return slices.Contains([]string{"another", "other", "different", "belongs", "owned", "outra", "pertence"}, w)
		})
}

// outcome says whether a failed call changed anything.
func (w wording) outcome(maybeApplied bool) string {
	// A write that is answered with Found may have been done first.
	if maybeApplied || w.request.Write && w.response != nil && w.response.Status == http.StatusFound {
		return "The outcome is unknown: the change may have been applied. " + w.checkWith() + " Do that before you send it again."
	}
	return "Nothing was changed."
}

func (w wording) nextStep() string {
	switch status := w.response.Status; {
	case status == http.StatusUnauthorized:
		return "The token is wrong or has expired: ask the person to set a valid ZERO_TOKEN and restart the server. Calling again will not help."
	case status == http.StatusForbidden && w.response.RetryAfter() == 0: // with it, some APIs mean a rate limit
		return "The role of the token's owner does not allow this: ask an administrator of the organisation to do it, or for the role."
	case status == http.StatusNotFound:
		if lists := w.catalogue.Suppliers(w.tool); lists != nil {
			return "Check the identifiers with " + strings.Join(lists, " and ") + "."
		}
		return "Check the identifiers."
	case (status == http.StatusConflict || status == http.StatusPreconditionFailed) && w.response.RetryAfter() == 0:
		return "It conflicts with what is there now. " + w.checkWith() + " Then change the call."
	case w.response.RetryAfter() > 0:
		return fmt.Sprintf("The API asks to wait %.0f seconds (Retry-After) before the next call.", math.Ceil(w.response.RetryAfter().Seconds()))
	case status == http.StatusTooManyRequests:
		return "The rate limit is reached: wait a minute, then call again."
	case status < 400:
		return fmt.Sprintf("The redirect to %q was not followed. If the API has moved, ask the person to correct ZERO_API_BASE_URL.", w.view().Location(w.response))
	case status < 500:
		return "Correct the arguments as the API says, and call again."
	}
	return "The fault is on the API's side: try again later, and give the request id to the person if it goes on."
}

// unanswered explains a request that got no whole answer.
func (w wording) unanswered(err error) result.Result {
	failure, _ := errors.AsType[*httpclient.Failure](err)
	maybeApplied := failure != nil && failure.MaybeApplied
	text := prose.Sentence(err.Error()) + " " + w.outcome(maybeApplied)
	switch {
	case maybeApplied:
	case errors.Is(err, httpclient.ErrTooLarge):
		text += " Ask for less, with the tool's filters or limits."
	default:
		text += " Call again later; if it goes on, ask the person to run `zero-mcp doctor`."
	}
	r := w.Failure(w.name, text)
	r.Unsettled = maybeApplied
	return r
}

// crashed answers a call that panicked.
func (w wording) crashed() result.Result {
	text := "internal error in zero-mcp, which is still running. Nothing was changed."
	if w.sending && w.request.Write {
		text = "internal error in zero-mcp, which is still running. The outcome is unknown: read the current state before you send it again."
	}
	return result.Result{Text: text, IsError: true}
}
