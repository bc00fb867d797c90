package server

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"zero-mcp/httpclient"
	"zero-mcp/server/internal/result"
	"zero-mcp/spec"
	"zero-mcp/spec/schema"
)

// The reasons why _pages stops short, beside a failed request.
var (
	errRepeatedCursor = errors.New("the API gave the same cursor again")
	errNoWayOn        = errors.New("the API does not say how to ask for the next")
	errBadWayOn       = errors.New("the API's way to the next one does not fit the contract")
	errPagesFull      = errors.New("they take all the room that one call has")
)

// readPages reads the pages after the response, and puts them all in its place, joined.
// It returns a notice if the API has more.
func (j *job) readPages(ctx context.Context, started time.Time) []string {
	var pages result.Pages
	if !j.canShow() || pages.Add(j.view(), j.response) != nil {
		return nil // what is wrong with the first page is told as for any read
	}
	ctx, cancel := j.repeating(ctx, started.Add(j.repeatTime()))
	defer cancel()

	// The pages are requested by a copy of the job, so that the call's own record stays that of the first.
	pager := &pager{job: *j, pages: &pages}
	var stopped error
	for stopped == nil && pages.Next() != nil && pages.Count() < j.local.pages {
		stopped = pager.readNext(ctx)
	}
	j.response = pages.Joined()
	return pages.Notice(stopped)
}

// A pager is a job that moves from one page of a read to the next.
type pager struct {
	job
	pages *result.Pages
	// asked holds what each request so far has had in its query and its paging argument.
	asked []string
}

func (p *pager) readNext(ctx context.Context) error {
	if p.pages.Full() {
		return errPagesFull
	}
	next := p.pages.Next()
	err := p.read(ctx, next)
	if next.Guessed && errors.Is(err, result.ErrRepeated) {
		// The first page was number 1, and not 0.
		return p.read(ctx, &result.NextPage{Value: "2"})
	}
	return err
}

func (p *pager) read(ctx context.Context, next *result.NextPage) error {
	p.asked = append(p.asked, p.place())
	if err := p.moveTo(ctx, next); err != nil {
		return err
	}
	if slices.Contains(p.asked, p.place()) {
		return errRepeatedCursor
	}
	resp, err := p.config.Client.Send(ctx, p.request)
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	if err != nil {
		return err
	}
	if resp.Status >= http.StatusMultipleChoices {
		return fmt.Errorf("the next one got %s", httpclient.StatusText(resp.Status))
	}
	if resp.Intercepted {
		return errors.New("the next one was answered with a web page")
	}
	return p.pages.Add(p.view(), resp)
}

func (p *pager) place() string { return p.pagingQuery().Encode() }

// moveTo builds the request for a page. It goes through the guards and the contract as the first did, so
// a link can change neither the operation nor the organisation: only its arguments are taken.
func (p *pager) moveTo(ctx context.Context, next *result.NextPage) error {
	signature := p.tool.Signature()
	values := maps.Clone(p.args)
	paging, _ := p.tool.Paging()
	changes := map[string]string{}
	if next.Value != "" && paging != "" {
		changes[paging] = next.Value
	}
	undeclared := url.Values{}
	for key := range next.Link {
		arg := signature.Parameter(spec.InQuery, key)
		if arg != nil && arg.Param.Schema.Flat().Types&(schema.Array|schema.Object) == 0 {
			changes[arg.Name] = next.Link.Get(key)
		} else if arg == nil && result.IsPagingArgument(key) {
			undeclared.Set(key, next.Link.Get(key))
		}
	}
	if len(changes) == 0 && len(undeclared) == 0 {
		return errNoWayOn
	}
	for name, text := range changes {
		values[name] = asValue(text, signature.Root.Property(name).Flat())
	}

	plan, err := p.prepare(ctx, newDraft(p.tool, values))
	if err != nil {
		return errBadWayOn // the details may quote the API's link
	}
	p.request = plan.request
	p.args = values
	if len(undeclared) > 0 {
		p.request.Query = strings.TrimPrefix(p.request.Query+"&"+undeclared.Encode(), "&")
	}
	return nil
}

// asValue returns a cursor or a number as the type that its argument has.
func asValue(text string, flat *schema.Flat) any {
	if _, err := strconv.ParseFloat(text, 64); err == nil && json.Valid([]byte(text)) && !flat.Allows(schema.String) {
		return json.Number(text)
	}
	if flag, err := strconv.ParseBool(text); err == nil && !flat.Allows(schema.String) {
		return flag
	}
	return text
}
