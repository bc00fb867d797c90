//go:build interop

package interop

import (
	"crypto/rand"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"

	"github.com/tidwall/gjson"
)

// A step is a call that a scripted model makes.
type step struct {
	tool      string
	arguments object
}

// A modelAPI is one maker's way to talk to a model.
type modelAPI struct {
	// tools and results are gjson paths into a request: to its tools' names, and to the results of the calls so far.
	tools, results string
	// call and say write a turn of the model's. A tool's name is as the client offered it.
	call func(w io.Writer, id, tool string, arguments object)
	say  func(w io.Writer, text string)
}

// A model makes the calls of a script, one in each turn.
type model struct {
	url string

	mu sync.Mutex
	// results holds, as JSON, what the client last said that each call gave.
	results []string
}

func startModel(t *testing.T, api modelAPI, script []step) *model {
	m := new(model)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body) // a request cut short offers no tools
		request := gjson.ParseBytes(body)
		w.Header().Set("Content-Type", "text/event-stream")
		results := request.Get(api.results).Array()
		if len(results) > 0 {
			m.note(results)
		}
		if len(results) < len(script) {
			next := script[len(results)]
			for _, name := range request.Get(api.tools).Array() {
				if strings.HasSuffix(name.Str, next.tool) {
					api.call(w, fmt.Sprint("call_", len(results)), name.Str, next.arguments)
					return
				}
			}
		}
		api.say(w, "Done.")
	}))
	t.Cleanup(server.Close)
	m.url = server.URL
	return m
}

func (m *model) note(results []gjson.Result) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.results = nil
	for _, result := range results {
		m.results = append(m.results, result.Raw)
	}
}

func (m *model) seen() []string {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.results
}

func jsonText(value object) string {
	text, _ := json.Marshal(value) // the tests write only plain values
	return string(text)
}

// sendEvents writes server-sent events, each named for its type.
func sendEvents(w io.Writer, events ...object) {
	for _, event := range events {
		if name, ok := event["type"]; ok {
			fmt.Fprintf(w, "event: %s\n", name)
		}
		fmt.Fprintf(w, "data: %s\n\n", jsonText(event))
	}
}

var anthropicAPI = modelAPI{
	tools:   "tools.#.name",
	results: `messages.#.content|@flatten|#(type=="tool_result")#.content`,
	call: func(w io.Writer, id, tool string, arguments object) {
		anthropicTurn(w, "tool_use",
			object{"type": "tool_use", "id": id, "name": tool, "input": object{}},
			object{"type": "input_json_delta", "partial_json": jsonText(arguments)})
	},
	say: func(w io.Writer, text string) {
		anthropicTurn(w, "end_turn", object{"type": "text", "text": ""}, object{"type": "text_delta", "text": text})
	},
}

func anthropicTurn(w io.Writer, stopReason string, block, delta object) {
	usage := object{"input_tokens": 1, "output_tokens": 1}
	message := object{
		"id":      rand.Text(),
		"type":    "message",
		"role":    "assistant",
		"model":   "scripted",
		"content": []any{},
		"usage":   usage,
	}
	sendEvents(w,
		object{"type": "message_start", "message": message},
		object{"type": "content_block_start", "index": 0, "content_block": block},
		object{"type": "content_block_delta", "index": 0, "delta": delta},
		object{"type": "content_block_stop", "index": 0},
		object{"type": "message_delta", "delta": object{"stop_reason": stopReason}, "usage": usage},
		object{"type": "message_stop"})
}

var openAIAPI = modelAPI{
	tools:   `tools.#(name=="mcp__zero").tools.#.name`,
	results: `input.#(type=="function_call_output")#.output`,
	call: func(w io.Writer, id, tool string, arguments object) {
		openAITurn(w, object{
			"type":      "function_call",
			"call_id":   id,
			"namespace": "mcp__zero",
			"name":      tool,
			"arguments": jsonText(arguments),
		})
	},
	say: func(w io.Writer, text string) {
		content := []object{{"type": "output_text", "text": text}}
		openAITurn(w, object{"type": "message", "role": "assistant", "content": content})
	},
}

func openAITurn(w io.Writer, item object) {
	response := object{"id": rand.Text()}
	sendEvents(w,
		object{"type": "response.created", "response": response},
		object{"type": "response.output_item.done", "item": item},
		object{"type": "response.completed", "response": response})
}

var geminiAPI = modelAPI{
	tools:   "tools.#.functionDeclarations|@flatten|#.name",
	results: "contents.#.parts|@flatten|#.functionResponse.response",
	call: func(w io.Writer, _, tool string, arguments object) {
		geminiTurn(w, object{"functionCall": object{"name": tool, "args": arguments}})
	},
	say: func(w io.Writer, text string) { geminiTurn(w, object{"text": text}) },
}

func geminiTurn(w io.Writer, part object) {
	content := object{"role": "model", "parts": []object{part}}
	sendEvents(w, object{"candidates": []object{{"content": content, "finishReason": "STOP"}}})
}
