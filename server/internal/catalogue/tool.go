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
	JQArg      = "_jq"
	GrepArg    = "_grep"
	SkipArg    = "_skip"
	PagesArg   = "_pages"
	WaitForArg = "_wait_for"
)

const (
	// LongestWait bounds a read that is repeated for [WaitForArg].
	LongestWait = 45 * time.Second
	// MostPages bounds [PagesArg].
	MostPages = 100
)

// readingGuide explains those arguments, once, in the instructions.
const readingGuide = `Where offered, ask for only what you need: _fields keeps dotted paths (["items.id"]); ` +
	`_jq runs a jq program on the reply (count, filter, top N); _pages joins up to 100 pages first; ` +
	`a long log shows its errors and its end unless you ask for a tail; _grep finds its lines (RE2, any case); ` +
	`_skip continues after a cut (it is not paging); ` +
	"_wait_for waits up to 45 s for a status (do not poll).\n"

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
	t.ReadsLog = sync.OnceValue(t.endsInLog)
	t.Paging = sync.OnceValues(t.findPaging)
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
	add := func(name string, of *schema.Schema) { local = append(local, schema.Property{Name: name, Schema: of}) }
	reply := t.Op.Reply
	isText := !reply.JSON && slices.ContainsFunc(reply.MediaTypes, result.IsText)
	hasLines := isText || reply.HasLog || t.ReadsLog()
	if reply.JSON {
		add(FieldsArg, arrayOf(ofType(schema.String)))
		add(JQArg, ofType(schema.String))
	}
	if hasLines {
		add(GrepArg, ofType(schema.String))
	}
	if reply.List || hasLines {
		add(SkipArg, ofType(schema.Integer))
	}
	if (reply.List || hasLines) && t.isPaged() {
		add(PagesArg, ofType(schema.Integer))
	}
	if reply.StatePath != nil {
		states := ofType(schema.String)
		for _, state := range reply.States {
			states.Own.Enum = append(states.Own.Enum, jsonval.Quote(state))
		}
		wanted := arrayOf(states)
		wanted.Own.Description = "Wait until " + strings.Join(reply.StatePath, ".") + " is one of these."
		add(WaitForArg, wanted)
	}
	return local
}

func ofType(t schema.Types) *schema.Schema { return &schema.Schema{Own: schema.Flat{Types: t}} }

func arrayOf(items *schema.Schema) *schema.Schema {
	return &schema.Schema{Own: schema.Flat{Types: schema.Array, Items: items}}
}
