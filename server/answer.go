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
	// See Other is how some APIs say that a write is done, and where its result is.
	if resp.Status >= 300 && (resp.Status != http.StatusSeeOther || !w.request.Write) && resp.Status != http.StatusNotModified {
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
		text := fmt.Sprintf("Success: %s. The answer cannot be shown (%v). Do not send it again. %s", httpclient.StatusText(resp.Status), err, w.checkWith())
		return result.Result{Text: w.redactor.Text(text)}
	case err != nil:
		return w.Failure(w.name, fmt.Sprintf("%v. Nothing was changed.", err))
	}
	return r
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
		if read = w.catalogue.ReadOfWork(w.tool); read == nil {
			return notFinished
		}
	}
	advice := notFinished + " Follow it with " + read.Op.Name
	if len(values) > 0 {
		text, _ := json.Marshal(values) // strings always can be
		advice += " " + string(text)
	}
	if read.TakesLocal(catalogue.WaitForArg) {
		advice += ", adding " + catalogue.WaitForArg + " with the final states among: " + strings.Join(read.Op.Reply.States, ", ")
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
