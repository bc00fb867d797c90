package cli

import (
	"context"
	"strings"

	"zero-mcp/httpclient"
	"zero-mcp/server/cli/internal/doctor"
	"zero-mcp/spec/prose"
)

func runDoctor(ctx context.Context, in *invocation) error {
	report := in.examine(ctx)
	if ctx.Err() != nil {
		return context.Cause(ctx) // the failures would be the interruption's
	}
	if !in.json {
		in.printChecks(report.Checks)
	} else if err := in.printJSON(report); err != nil {
		return err
	}
	if !report.OK {
		return errReported
	}
	return nil
}

func (in *invocation) examine(ctx context.Context) *doctor.Report {
	config, err := in.config(false)
	switch {
	case err != nil:
		return doctor.Unusable(in.scrub(err.Error()))
	case in.demo:
		return doctor.Examine(ctx, config, httpclient.Credentials{})
	}
	return doctor.Examine(ctx, config, in.credentials())
}

func (in *invocation) printChecks(checks []doctor.Check) {
	const indent = "                    "
	for _, check := range checks {
		detail := strings.ReplaceAll(prose.Visible(check.Detail), "\n", "\n"+indent)
		in.printf("%-6s%-14s%s\n", check.Status, check.Name, detail)
		if check.Fix != "" {
			in.printf("%sFix: %s\n", indent, prose.Visible(check.Fix))
		}
	}
}
