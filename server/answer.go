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
func (j *job) answered(notices []string) result.Result {
	resp := j.response
	// See Other is how some APIs say that a write is done, and where its result is.
	if resp.Status >= 300 && (resp.Status != http.StatusSeeOther || !j.request.Write) && resp.Status != http.StatusNotModified {
		return j.rejected()
	}
	if resp.Status == http.StatusAccepted {
		notices = append(notices, j.accepted())
	}
	r, err := j.view().Success(resp, notices)
	if err == nil {
		err = resp.Lost
	}
	switch {
	case err != nil && j.request.Write:
		text := fmt.Sprintf("Success: %s. The answer cannot be shown (%v). Do not send it again. %s", httpclient.StatusText(resp.Status), err, j.checkWith())
		return result.Result{Text: j.redactor.Text(text)}
	case err != nil:
		return j.Failure(j.Tool, fmt.Sprintf("%v. Nothing was changed.", err))
	}
	return r
}

// accepted says that a 202 is only a start, and names the read that follows the work.
func (j *job) accepted() string {
	const notFinished = "Accepted (HTTP 202): the work is not finished."
	var read *catalogue.Tool
	var values map[string]string
	if location := j.response.Header.Get("Location"); location != "" {
		read, values = j.catalogue.ReadAt(j.request.Segments(location))
	}
	if read == nil {
		if read = j.catalogue.ReadOfWork(j.tool); read == nil {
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
func (j *job) checkWith() string {
	if read := j.catalogue.ReadAfter(j.tool); read != nil {
		return "Read the current state with " + read.Op.Name + "."
	}
	return "Read the current state, or ask the person to look."
}
