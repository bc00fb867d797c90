package server

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"

	"zero-mcp/httpclient"
	"zero-mcp/server/internal/catalogue"
	"zero-mcp/server/internal/result"
)

// answered shapes the API's response.
func (w wording) answered(notices []string) result.Result {
	resp := w.response
	if !w.succeeded() {
		return w.rejected()
	}
	if resp.Status == http.StatusAccepted {
		notices = append(notices, w.accepted())
	}
	r, err := w.view().Success(resp, notices)
	if err == nil {
		err = resp.Lost
	}
	switch {
	case err != nil && w.request.Write:
		text := fmt.Sprintf("Success: %s. The answer cannot be shown (%v). Do not send it again. %s",
			httpclient.StatusText(resp.Status), err, w.checkWith())
		return result.Result{Text: w.redactor.Text(text)}
	case err != nil:
		return w.Failure(w.name, fmt.Sprintf("%v. Nothing was changed.", err))
	}
	return r
}

// succeeded reports whether the response is the API's own word that the call was carried out.
func (r *record) succeeded() bool {
	resp := r.response
	if resp.Status != http.StatusSeeOther || !r.request.Write {
		return (resp.Status < 300 || resp.Status == http.StatusNotModified) && !resp.Intercepted
	}
	// See Other is how some APIs say that a write is done, and where its result is.
	// That may be a resource that is named "login", or be under the API's public name.
	segments := r.request.Segments(resp.Header.Get("Location"))
	read, values := r.catalogue.ReadAt(segments)
	isResource := read != nil && len(values) > 0 && len(values) < len(segments)
	return isResource || !resp.Intercepted && resp.StaysWithAPI()
}

// accepted says that a 202 is only a start, and names the read that follows the work.
func (w wording) accepted() string {
	const notFinished = "Accepted (HTTP 202): the work is not finished."
	var read *catalogue.Tool
	var values map[string]string
	if location := w.response.Header.Get("Location"); location != "" {
		read, values = w.catalogue.ReadAt(w.request.Segments(location))
	}
	if read == nil {
		read = w.catalogue.ReadOfWork(w.tool)
	}
	if read == nil {
		return notFinished
	}
	advice := notFinished + " Follow it with " + read.Op.Name
	if len(values) > 0 {
		text, _ := json.Marshal(values) // strings always can be
		advice += " " + string(text)
	}
	if read.TakesLocal(catalogue.WaitForArg) {
		advice += ", adding " + catalogue.WaitForArg + " with the final states"
		if states := read.Op.Reply.States; len(states) > 0 {
			advice += " among: " + strings.Join(states, ", ")
		}
	}
	return advice + "."
}

// checkWith names the read that shows what a write did.
func (w wording) checkWith() string {
	if read := w.catalogue.ReadAfter(w.tool); read != nil {
		return "Read the current state with " + read.Op.Name + "."
	}
	return "Read the current state, or ask the person to look."
}
