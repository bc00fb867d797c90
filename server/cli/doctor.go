package cli

import (
	"context"
	"strings"

	"zero-mcp/server/cli/internal/doctor"
	"zero-mcp/spec/prose"
)

func runDoctor(ctx context.Context, in *invocation) error {
	config, err := in.config(false)
	report := doctor.Examine(ctx, config, err)
	if ctx.Err() != nil {
		return context.Cause(ctx) // the failures would be the interruption's
	}
	if in.json {
		if err := in.printJSON(report); err != nil {
			return err
		}
	} else {
		const indent = "                    "
		for _, check := range report.Checks {
			in.printf("%-6s%-14s%s\n", check.Status, check.Name, strings.ReplaceAll(prose.Visible(check.Detail), "\n", "\n"+indent))
			if check.Fix != "" {
				in.printf("%sFix: %s\n", indent, check.Fix)
			}
		}
	}
	if !report.OK {
		return errReported
	}
	return nil
}
