package server

import (
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"zero-mcp/httpclient"
	"zero-mcp/server/internal/result"
	"zero-mcp/spec/lexicon"
	"zero-mcp/spec/prose"
)

// Failure is how every error leaves: redacted, within the budget, under the tool's name.
func (s *Server) Failure(tool, message string) result.Result {
	return s.failureOf(tool, s.redactor.Text(message))
}

// failureOf is [Server.Failure] for a message that is already redacted.
func (s *Server) failureOf(tool, redacted string) result.Result {
	// The name is redacted apart, or one that ends in "password" would hide the first word of the message.
	text := prose.Clip(s.redactor.Text(tool), 100) + ": " + redacted
	return result.Result{Text: prose.Clip(text, s.config.MaxResult), IsError: true}
}

// rejected explains an answer that is not a success: the status, the API's own words, its request id and the next step.
func (w wording) rejected() result.Result {
	resp := w.response
	// A write that is sent on to another page may have been done first.
	redirected := resp.Status == http.StatusFound || resp.Status == http.StatusSeeOther
	mayHavePassed := redirected || resp.Status < 300
	unknown := resp.MaybeApplied || w.request.Write && mayHavePassed
	lines := []string{w.headline(unknown)}
	if message := w.apiMessage(); message != "" {
		lines = append(lines, message)
	}
	if id := w.requestID(); id != "" {
		lines = append(lines, "Request id: "+prose.Clip(w.redactor.Text(id), 100))
	}
	lines = append(lines, strings.TrimSpace(w.outcome(unknown)+" "+w.nextStep(unknown)))
	return w.Failure(w.name, strings.Join(lines, "\n"))
}

// requestID returns the identifier under which the API logged the request, from a header or else from the body.
func (w wording) requestID() string {
	if id := w.response.RequestID(); id != "" {
		return id
	}
	for key := range gjson.ParseBytes(w.response.Body).ForEach {
		if lexicon.RequestID.Is(key.Str) {
			return w.view().Lookup(w.response.Body, key.Str)
		}
	}
	return ""
}

// headline gives the status, and what it means where that is not plain.
func (w wording) headline(unknown bool) string {
	resp := w.response
	status := httpclient.StatusText(resp.Status)
	switch {
	case resp.Intercepted && resp.Status < 300:
		return status + ", but with a web page in place of the API's reply, as from a sign-in or a gateway."
	case resp.Intercepted && resp.Status < 400:
		return fmt.Sprintf("%s. The redirect to a sign-in at %q was not followed.", status, w.view().Location(resp))
	case resp.Intercepted:
		return status + ", as a gateway in front of the API answers."
	case resp.Status < 400:
		return fmt.Sprintf("%s. The redirect to %q was not followed.", status, w.view().Location(resp))
	case unknown && isAboutState(resp.Status):
		return status + ". This answers a second try, after the answer to the first was lost; " +
			"the first may be its cause."
	case resp.Status == http.StatusNotFound:
		return status + ". It does not exist in this organisation."
	}
	return status + "."
}

// isAboutState reports whether a status could be the effect of an earlier try of the same write.
func isAboutState(status int) bool {
	return status/100 == 4 && !slices.Contains([]int{
		http.StatusUnauthorized, http.StatusRequestTimeout, http.StatusTooManyRequests,
	}, status)
}

// apiMessage quotes the answer's own words, or returns "".
func (w wording) apiMessage() string {
	resp := w.response
	limit := min(2000, w.config.MaxResult/3)
	speaker := "The API says: "
	if resp.Intercepted {
		limit = min(limit, 300)
		speaker = "It says: "
	}
	message := w.view().Message(resp, limit)
	if message == "" || resp.Status == http.StatusNotFound && tellsOfAnotherOrg(message) {
		return ""
	}
	return speaker + message
}

// tellsOfAnotherOrg reports whether a message gives away that something exists elsewhere.
func tellsOfAnotherOrg(message string) bool {
	words := lexicon.Words(message)
	return lexicon.Organisation.Among(words) && lexicon.Elsewhere.Among(words)
}

// outcome says whether a failed call changed anything.
func (w wording) outcome(unknown bool) string {
	if unknown {
		return "The outcome is unknown: the change may have been applied. " + w.checkWith() +
			" Do that before you send it again."
	}
	return "Nothing was changed."
}

// unanswered explains a request that got no whole answer.
func (w wording) unanswered(err error) result.Result {
	failure, ok := errors.AsType[*httpclient.Failure](err)
	if !ok {
		failure = new(httpclient.Failure)
	}
	text := prose.Sentence(err.Error()) + " " + w.outcome(failure.MaybeApplied)
	switch {
	case failure.NeedsSetup:
		text += " Tell the person: calling again will not help."
	case failure.MaybeApplied:
	case errors.Is(err, httpclient.ErrTooLarge):
		text += " Ask for less, with the tool's filters or limits."
	case errors.Is(err, httpclient.ErrBusy):
		text += " Call again when the others have ended, and make fewer large reads at once."
	case errors.Is(err, httpclient.ErrLink):
		text += " If it goes on, ask the person to download it."
	default:
		text += " Call again later; if it goes on, ask the person to run `zero-mcp doctor`."
	}
	r := w.Failure(w.name, text)
	r.Unsettled = failure.MaybeApplied
	return r
}

// crashed answers a call that panicked.
func (w wording) crashed() result.Result {
	outcome := "Nothing was changed."
	if w.sending && w.request.Write {
		outcome = "The outcome is unknown: read the current state before you send it again."
	}
	return result.Result{Text: "internal error in zero-mcp, which is still running. " + outcome, IsError: true}
}
