package cli

import (
	"cmp"
	"context"
	"fmt"
	"sync"

	"zero-mcp/httpclient"
	"zero-mcp/server/cli/internal/diff"
	"zero-mcp/server/internal/source"
	"zero-mcp/spec"
	"zero-mcp/spec/prose"
)

func runDiff(ctx context.Context, in *invocation) error {
	var contracts [2]*spec.Contract
	var errs [2]error
	var wg sync.WaitGroup
	for i, location := range in.operands {
		// The variables are not needed, but a contract on the API's own host may want the token.
		var api httpclient.Options
		if source.IsURL(location) {
			api = httpclient.Options{BaseURL: in.baseURL(), Credentials: in.credentials()}
		}
		src, err := in.source(api, location)
		if err != nil {
			return err
		}
		wg.Go(func() { contracts[i], errs[i] = src.Check(ctx) })
	}
	wg.Wait()
	if err := cmp.Or(errs[:]...); err != nil {
		return err
	}

	report := diff.Compare(contracts[0], contracts[1])
	if !in.json {
		in.printf("%s", prose.Visible(describeDiff(report)))
	} else if err := in.printJSON(report); err != nil {
		return err
	}
	if len(report.Loosened) > 0 {
		return errReported
	}
	return nil
}

func describeDiff(r *diff.Report) string {
	if r.Empty() {
		return "An agent sees no difference.\n"
	}
	var out []byte
	levels := func(heading string, changes []diff.LevelChange) {
		if len(changes) > 0 {
			out = fmt.Appendf(out, "%s (%d)\n", heading, len(changes))
		}
		for _, c := range changes {
			if c.Field != "" {
				c.Name += ", field " + c.Field
			}
			out = fmt.Appendf(out, "  %s: %s -> %s (%s %s)\n", c.Name, c.From, c.To, c.Method, c.Path)
		}
	}
	levels("Loosened permissions", r.Loosened)
	levels("Tightened permissions", r.Tightened)
	for _, m := range r.Modes {
		out = fmt.Appendf(out, "Mode %s: %d -> %s\n", m.Mode, m.Before, prose.Count(m.After, "tool"))
		for _, name := range m.Gained {
			out = fmt.Appendf(out, "  + %s\n", name)
		}
		for _, name := range m.Lost {
			out = fmt.Appendf(out, "  - %s\n", name)
		}
	}
	for _, tool := range r.Changed {
		out = fmt.Appendf(out, "Changed %s\n", tool.Name)
		for _, change := range tool.Changes {
			out = fmt.Appendf(out, "  %s\n", change)
		}
	}
	return string(out)
}
