package cli

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"text/tabwriter"

	"zero-mcp/policy"
	"zero-mcp/server/internal/catalogue"
	"zero-mcp/spec/prose"
)

// A toolRow is one operation in the output of tools --json.
type toolRow struct {
	Name       string       `json:"name"`
	Method     string       `json:"method"`
	Path       string       `json:"path"`
	Permission policy.Level `json:"permission"`
	Offered    bool         `json:"offered"`
	Reason     string       `json:"reason,omitempty"`
}

func tools(ctx context.Context, in *invocation) error {
	s, c, err := in.load(ctx, true)
	if err != nil {
		return err
	}
	listed := c.Tools
	if !in.all {
		if listed = c.Offered(); c.Err() != nil {
			return c.Err()
		}
	}
	s.Warn(c)
	if !in.json {
		in.printTools(c, listed)
		return nil
	}
	rows := make([]toolRow, len(listed))
	for i, t := range listed {
		rows[i] = toolRow{t.Op.Name, t.Op.Method, t.Op.Path, t.Level, t.Offered(), t.Withheld}
	}
	return in.printJSON(rows)
}

func (in *invocation) printTools(c *catalogue.Catalogue, listed []*catalogue.Tool) {
	offered, withheld := [][]string{{"TOOL", "LEVEL", "DESCRIPTION"}}, [][]string{{"WITHHELD", "LEVEL", "WHY"}}
	for _, t := range listed {
		if t.Offered() {
			offered = append(offered, []string{t.Op.Name, t.Level.String(), t.Op.Description})
		} else {
			withheld = append(withheld, []string{t.Op.Name, t.Level.String(), t.Withheld})
		}
	}
	toolsets := [][]string{{"TOOLSET", "TOOLS", "BYTES"}}
	for _, set := range c.OfferedToolsets() {
		toolsets = append(toolsets, []string{set.Name, fmt.Sprint(set.Tools), fmt.Sprint(set.Bytes)})
	}
	for _, rows := range [...][][]string{offered, withheld, toolsets} {
		if len(rows) > 1 {
			in.printf("%s\n", table(rows))
		}
	}
	in.printf("%s, %d bytes, of %s in %s. Mode: %s.\n", prose.Count(len(offered)-1, "tool"), len(c.Listing), prose.Count(len(c.Tools), "operation"),
		cmp.Or(strings.TrimSpace(c.Contract.Title+" "+c.Contract.Version), "the contract"), c.Mode.Allows())
}

// table aligns rows of text, which may come from a contract and so is made safe for a terminal.
func table(rows [][]string) string {
	var buf bytes.Buffer
	w := tabwriter.NewWriter(&buf, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		_, _ = fmt.Fprintln(w, prose.Visible(strings.Join(row, "\t"))) // a buffer takes all
	}
	_ = w.Flush()
	return buf.String()
}

func (in *invocation) printJSON(value any) error {
	enc := json.NewEncoder(in.Stdout)
	enc.SetEscapeHTML(false)
	enc.SetIndent("", "  ")
	return enc.Encode(value)
}
