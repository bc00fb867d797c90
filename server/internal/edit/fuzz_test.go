package edit_test

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"

	"zero-mcp/policy"
	"zero-mcp/policy/secret"
	"zero-mcp/server/internal/edit"
	"zero-mcp/server/internal/result"
	"zero-mcp/spec/jsonval"
	"zero-mcp/spec/schema"
)

func encode(value any) []byte {
	text, _ := json.Marshal(value) // it came from JSON
	return text
}

func redact(value any) (any, error) {
	view := result.View{Redactor: secret.Redactor{Scrub: func(text, _ string) string { return text }}}
	shown, err := view.Redacted(encode(value))
	if err != nil {
		return nil, err
	}
	return jsonval.Parse(shown)
}

func plan(body, stored any, editing policy.Editing) (*edit.Edit, error) {
	write := edit.Write{Body: body, Schema: new(schema.Flat), Editing: editing, Protected: func(any) []edit.Path { return nil }}
	return edit.Plan(write, edit.Resource{Raw: stored, Redact: redact})
}

// FuzzPlan checks that any body can be matched with any resource, and that what a read shows stores the same again.
func FuzzPlan(f *testing.F) {
	f.Add(`{"env":[{"name":"DB_PASSWORD","value":"x1y2z3"}]}`, `{"env":[{"name":"DB_PASSWORD","value":"[redacted]"}]}`)
	f.Add(`{"data":{"file":"a:\n  password: x1y2z3\n[b]\nAPI_KEY=\"k1\nk2\",\n"}}`, `{"file":"a:\n  password: [redacted]\n"}`)
	f.Add(`{"args":["--password","x1y2z3"],"n":[1,{}]}`, `[{"op":"move","from":"/n/0","path":"/args/-"},{"op":"add","path":"","value":1}]`)
	f.Add(`"PASSWORD=x1y2z3\r\nA=1"`, `"A=2\nPASSWORD=[redacted]"`)
	f.Fuzz(func(t *testing.T, storedJSON, bodyJSON string) {
		stored, errStored := jsonval.Parse([]byte(storedJSON))
		body, errBody := jsonval.Parse([]byte(bodyJSON))
		shown, errShown := redact(stored)
		if errStored != nil || errBody != nil || errShown != nil {
			return
		}
		for editing := policy.MergesAll; editing <= policy.ReplacesAll; editing++ {
			if e, err := plan(body, stored, editing); err == nil {
				e.Complete(e.Body)
			}
		}

		e, err := plan(shown, stored, policy.ReplacesAll)
		isPatch := strings.Contains(storedJSON, `"op"`)
		hasRedactedKey := !strings.Contains(storedJSON, secret.Marker) && err == nil && strings.Contains(string(encode(e.Guarded)), secret.Marker)
		if err != nil || e.Lost != nil || isPatch || hasRedactedKey {
			return // the write is not sent unasked
		}
		e.Complete(e.Body)
		if !reflect.DeepEqual(e.Body, stored) {
			t.Errorf("%s was written back as %s", storedJSON, encode(e.Body))
		}
	})
}
