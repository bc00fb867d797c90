package server

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"

	"zero-mcp/policy"
	"zero-mcp/spec/prose"
)

// A ConfirmMode says when the person is asked before a destructive call.
type ConfirmMode string

// The modes. Where the person cannot be asked, auto goes ahead and always refuses.
const (
	ConfirmAuto   ConfirmMode = "auto"
	ConfirmAlways ConfirmMode = "always"
	ConfirmNever  ConfirmMode = "never"
)

// A Question asks the person whether one request may be sent.
type Question struct {
	Text string
	// Subject is the same for two questions only if they are about the same request.
	Subject [sha256.Size]byte
}

// An Answer is what came of a [Question].
type Answer int

// The answers. Only Yes, and CannotAsk under [ConfirmAuto], let a request go.
const (
	No Answer = iota
	Yes
	CannotAsk
	// Stale is an answer to some other question, or one that was used before.
	Stale
)

// confirm returns nil if the request may be sent.
func (j *job) confirm() error {
	needed := j.tool.Level == policy.Destructive && j.config.Confirm != ConfirmNever
	if !needed && !j.Answered {
		return nil
	}
	answer := CannotAsk
	if j.Ask != nil {
		answer = j.Ask(j.question())
	}
	switch {
	case answer == Yes, answer == CannotAsk && j.config.Confirm == ConfirmAuto:
		return nil
	case answer == CannotAsk:
		return errors.New("--confirm always needs the person to confirm this, and this client cannot ask them. Ask them to do it in Zero")
	case answer == Stale:
		return errors.New("that confirmation is not for this call, or was used before. Call again, and the person will be asked")
	}
	return errors.New("the person did not confirm. Do not call it again unless they ask for it")
}

func (j *job) question() Question {
	text := fmt.Sprintf("Allow this destructive action in organisation %s, at %s?\n%s (%s)\n%s",
		j.config.Org, j.config.Client.Host(), prose.Sentence(j.tool.Op.Description), j.Tool, j.target())
	if values := j.shownArguments(); values != "" {
		text += "\n" + values
	}
	// A multipart body has a new boundary each time, so the arguments stand for the body.
	subject, _ := json.Marshal([]any{j.Tool, j.tool.Op.Method, j.request.URL(), j.args}) // they came from JSON
	return Question{Text: j.redactor.Text(text), Subject: sha256.Sum256(subject)}
}
