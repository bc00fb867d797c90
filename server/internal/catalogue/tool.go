package catalogue

import (
	"slices"
	"strings"
	"sync"
	"time"

	"zero-mcp/policy"
	"zero-mcp/server/internal/result"
	"zero-mcp/spec"
	"zero-mcp/spec/args"
	"zero-mcp/spec/jsonval"
	"zero-mcp/spec/schema"
)

// The arguments that belong to the server and never reach the API.
const (
	FieldsArg  = "_fields"
	SkipArg    = "_skip"
	WaitForArg = "_wait_for"
)

// LongestWait bounds a read that is repeated for [WaitForArg].
const LongestWait = 45 * time.Second

// A Tool is an operation with the rules that apply to it.
type Tool struct {
	Op *spec.Operation
	*policy.Rules
	// Withheld says why the agent does not get the tool, if it does not.
	Withheld string
	// Signature returns the tool's arguments.
	Signature func() *args.Signature
	// ReadsLog reports whether the tool returns a log, whose end matters most.
	ReadsLog func() bool
	// Paging returns the argument that asks for another page, if there is one, and those that make the API return less.
	Paging func() (page string, narrowing []string)

	start, end int // its place in the listing
}

func newTool(rules *policy.Rules) *Tool {
	op := rules.Operation()
	t := &Tool{Op: op, Rules: rules}
	t.Signature = sync.OnceValue(func() *args.Signature { return args.NewSignature(op, t.Org, t.localArguments()) })
	t.ReadsLog, t.Paging = sync.OnceValue(t.endsInLog), sync.OnceValues(t.findPaging)
	return t
}

// Offered reports whether the agent gets the tool.
func (t *Tool) Offered() bool { return t.Withheld == "" }

// TakesLocal reports whether the tool has one of the server's own arguments.
func (t *Tool) TakesLocal(name string) bool {
	arg := t.Signature().Argument(name)
	return arg != nil && arg.Kind == args.Local
}

// localArguments returns the server's own arguments that apply. The instructions explain
// them, and so do the notices that call for them: here each byte is paid for in every read.
func (t *Tool) localArguments() []schema.Property {
	if t.Level != policy.Read {
		return nil
	}
	var local []schema.Property
	reply := t.Op.Reply
	if reply.JSON {
		local = append(local, schema.Property{Name: FieldsArg, Schema: &schema.Schema{Own: schema.Flat{Types: schema.Array, Items: &schema.Schema{Own: schema.Flat{Types: schema.String}}}}})
	}
	if reply.List || t.ReadsLog() || !reply.JSON && slices.ContainsFunc(reply.MediaTypes, result.IsText) {
		local = append(local, schema.Property{Name: SkipArg, Schema: &schema.Schema{Own: schema.Flat{Types: schema.Integer}}})
	}
	if reply.States != nil {
		states := &schema.Schema{Own: schema.Flat{Types: schema.String}}
		for _, state := range reply.States {
			states.Own.Enum = append(states.Own.Enum, string(jsonval.AppendQuote(nil, state)))
		}
		description := "Wait until " + strings.Join(reply.StatePath, ".") + " is one of these; include failures."
		local = append(local, schema.Property{Name: WaitForArg, Schema: &schema.Schema{Own: schema.Flat{Types: schema.Array, Items: states, Description: description}}})
	}
	return local
}
