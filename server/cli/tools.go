package cli

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"text/tabwriter"

	"zero-mcp/policy"
	"zero-mcp/server"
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
	if len(in.operands) > 0 {
		return in.printTool(c, in.operands[0])
	}
	listed := c.Tools
	if !in.all {
		if err := c.Err(); err != nil {
			return err
		}
		listed = c.Offered()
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

// printTool prints one tool's whole definition as JSON. If it is withheld, the reason goes to stderr.
func (in *invocation) printTool(c *catalogue.Catalogue, name string) error {
	const limit = 4 << 20
	t := c.Find(name)
	if t == nil {
		advice := "`zero-mcp tools --all` lists their names"
		if similar := c.SimilarAmongAll(name); len(similar) > 0 {
			advice = "Did you mean " + strings.Join(similar, " or ") + "?"
		}
		return fmt.Errorf("%w %q. %s", server.ErrUnknownTool, prose.ClipPart(name), advice)
	}
	if !t.Offered() {
		in.warnf("%s (%s) is withheld: %s", name, prose.Visible(t.Op.String()), prose.Visible(t.Withheld))
	}
	return in.printJSON(json.RawMessage(c.Definition(t, limit)))
}

func (in *invocation) printTools(c *catalogue.Catalogue, listed []*catalogue.Tool) {
	var offered, withheld, toolsets [][]string
	for _, t := range listed {
		if t.Offered() {
			offered = append(offered, []string{t.Op.Name, t.Level.String(), t.Op.Description})
		} else {
			withheld = append(withheld, []string{t.Op.Name, t.Level.String(), t.Withheld})
		}
	}
	for _, set := range c.OfferedToolsets() {
		toolsets = append(toolsets, []string{set.Name, strconv.Itoa(set.Tools), strconv.Itoa(set.Bytes)})
	}
	in.printTable(offered, "TOOL", "LEVEL", "DESCRIPTION")
	in.printTable(withheld, "WITHHELD", "LEVEL", "WHY")
	in.printTable(toolsets, "TOOLSET", "TOOLS", "BYTES")

	title := cmp.Or(strings.TrimSpace(c.Contract.Title+" "+c.Contract.Version), "the contract")
	in.printf("%s, %d bytes, of %s in %s. Mode: %s.\n", prose.Count(len(offered), "tool"), len(c.Listing),
		prose.Count(len(c.Tools), "operation"), title, c.Mode.Allows())
}

// printTable prints rows under their headings, unless there are none.
func (in *invocation) printTable(rows [][]string, headings ...string) {
	if rows != nil {
		in.printf("%s\n", table(append([][]string{headings}, rows...)))
	}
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
