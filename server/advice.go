package server

import (
	"fmt"
	"math"
	"net/http"
	"strings"

	"zero-mcp/spec/media"
)

// nextStep says what to do about an answer that is not a success. If a write's outcome
// is unknown, the step is to read, and nothing here may invite sending it again.
func (w wording) nextStep(unknown bool) string {
	resp := w.response
	wait := math.Ceil(resp.RetryAfter().Seconds())
	switch {
	case resp.Intercepted:
		return w.intercepted()
	case resp.Status == http.StatusUnauthorized:
		return w.unauthorized()
	case wait > 0: // some APIs send it with a 403 or a 409, for a rate limit
		return fmt.Sprintf("The API asks to wait %.0f seconds (Retry-After) before the next call.", wait)
	case resp.Status < 400:
		return "If the API has moved, ask the person to correct ZERO_API_BASE_URL. " +
			"If that is a gateway's sign-in, its headers go in ZERO_HEADERS."
	case resp.Status >= 500 && unknown:
		return "The fault is on the API's side: give the request id to the person if it goes on."
	case unknown:
		return ""
	}
	return w.adviceFor(resp.Status)
}

// adviceFor returns the step after a status that the API itself gave, when nothing was changed.
func (w wording) adviceFor(status int) string {
	switch status {
	case http.StatusPaymentRequired:
		return "The organisation's plan, credit or quota does not cover this: " +
			"tell the person, who can look at its billing. Calling again will not help."
	case http.StatusForbidden:
		return w.forbidden()
	case http.StatusNotFound:
		if lists := w.catalogue.Suppliers(w.tool); lists != nil {
			return "Check the identifiers with " + strings.Join(lists, " and ") + "."
		}
		return "Check the identifiers."
	case http.StatusMethodNotAllowed, http.StatusNotImplemented:
		return "The API does not offer this operation here, though its contract does. " +
			"Calling again will not help: tell the person, who can run `zero-mcp doctor`."
	case http.StatusRequestTimeout:
		return "The request took too long to reach the API. The arguments are not at fault: call again."
	case http.StatusConflict, http.StatusPreconditionFailed:
		return "It conflicts with what is there now. " + w.checkWith() + " Then change the call."
	case http.StatusGone:
		return "It is gone for good, or has expired, so calling again will not help. " +
			"If you gave a cursor, start again from the first page."
	case http.StatusRequestEntityTooLarge, http.StatusRequestURITooLong:
		return "The request is too large for the API. " +
			"Do not leave out what a write must keep: tell the person if it cannot be smaller."
	case http.StatusLocked:
		return "It is locked, by work under way or by a person. " + w.checkWith() +
			" Call again once it is free; lifting the lock is the person's decision."
	case http.StatusPreconditionRequired:
		return "The API wants the version that the change is based on. " + w.checkWith() +
			" Then send that version with the call."
	case http.StatusTooManyRequests:
		return "The rate limit is reached: wait a minute, then call again."
	}
	if status < 500 {
		return "Correct the arguments as the API says, and call again."
	}
	return "The fault is on the API's side: try again later, and give the request id to the person if it goes on."
}

// intercepted allows for the API that refuses with a web page of its own.
func (w wording) intercepted() string {
	resp := w.response
	advice := "Calling again will not help. Tell the person: " + w.config.Client.GatewayFix(resp.Status)
	asksForPassword := strings.HasPrefix(resp.Header.Get("WWW-Authenticate"), "Basic")
	lacking := w.config.Client.Authentication(w.tool.Op).Lacking
	switch {
	case resp.Status == http.StatusUnauthorized && (!asksForPassword || lacking != ""):
		return advice + "\nIf the page is the API's own: " + w.unauthorized()
	case resp.Status == http.StatusForbidden:
		return advice + " If other calls work, it is only this one that is not allowed."
	}
	return advice
}

func (w wording) unauthorized() string {
	client := w.config.Client
	if lacking := client.Authentication(w.tool.Op).Lacking; lacking != "" {
		return "The contract asks for " + lacking + ". Tell the person: calling again will not help."
	}
	return "The token is wrong or has expired: ask the person to " + client.TokenFix() +
		". Calling again will not help."
}

func (w wording) forbidden() string {
	advice := "The role of the token's owner does not allow this: " +
		"ask an administrator of the organisation to do it, or for the role."
	// Some APIs answer a missing credential with this status too.
	if lacking := w.config.Client.Authentication(w.tool.Op).Lacking; lacking != "" {
		return "The contract asks for " + lacking + ": tell the person. If that is not the cause: " + advice
	}
	if !media.IsJSON(w.response.Header.Get("Content-Type")) {
		advice += " If every call gets this, a gateway may be refusing them: its headers go in ZERO_HEADERS."
	}
	return advice
}
