package server

import (
	"context"
	"crypto/sha256"
	"errors"
	"time"

	"zero-mcp/policy"
	"zero-mcp/spec/jsonval"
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
func (j *job) confirm(p *plan) error {
	needed := p.decision.Level == policy.Destructive && j.config.Confirm != ConfirmNever
	if !needed && !j.Answered {
		return nil
	}
	answer := CannotAsk
	if j.Ask != nil {
		answer = j.Ask(Question{Text: j.say().question(p), Subject: subject(j.name, p)})
	}
	switch {
	case answer == Yes:
		return nil
	case answer == CannotAsk && j.config.Confirm == ConfirmAuto && !j.Answered:
		return nil
	case answer == CannotAsk:
		return errCannotAsk
	case answer == Stale:
		return errStale
	}
	return errDeclined
}

// subject stands for a request and for the secrets that it destroys. It leaves out what differs
// each time: the version in If-Match, and the boundary of a multipart body, for which its value stands.
func subject(tool string, p *plan) [sha256.Size]byte {
	header := p.request.Header.Clone()
	header.Del("If-Match")
	header.Del("Content-Type")
	var lost []string
	if p.edit != nil {
		lost = p.edit.Lost
	}
	return sha256.Sum256(jsonval.Encode([]any{tool, p.request.Op.Method, p.request.URL(), header, p.call.Body, lost}))
}

// lookBeforeAsking reads what a destructive call is about, so that the question can name it
// and If-Match can hold its version. If the read fails, the call goes on without.
func (j *job) lookBeforeAsking(ctx context.Context, p *plan) error {
	const longest = 5 * time.Second
	version := j.tool.Op.IfMatchHeader
	needsVersion := version != "" && p.request.Header.Get(version) == ""
	asks := j.Ask != nil && j.config.Confirm != ConfirmNever
	if p.decision.Level != policy.Destructive || p.stored != nil || !asks && !needsVersion {
		return nil
	}
	read := j.catalogue.ReadAfter(j.tool)
	if read == nil || len(read.Template.Variables()) != len(j.tool.Template.Variables()) {
		return nil // a read further up is that of another thing
	}
	ctx, cancel := context.WithTimeout(ctx, min(longest, j.config.Timeout/4))
	defer cancel()
	found, err := j.readFirst(ctx, read, j.args, nil)
	if errors.Is(err, errForeign) {
		return err
	}
	p.stored = found
	isSameResource := read.Template.Shape() == j.tool.Template.Shape()
	if p.stored != nil && p.stored.etag != "" && needsVersion && isSameResource {
		p.request.Header.Set(version, p.stored.etag)
	}
	return nil
}
