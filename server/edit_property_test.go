package server_test

import (
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"

	"pgregory.net/rapid"

	"zero-mcp/policy"
	"zero-mcp/server/internal/servertest"
)

// A resourceAPI holds one resource, and applies writes as their methods say. It shares no code with the server.
type resourceAPI struct {
	mu       sync.Mutex
	resource map[string]any
	envelope string // of a read
	writes   int
}

func (a *resourceAPI) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	a.mu.Lock()
	defer a.mu.Unlock()
	var body map[string]any
	data, _ := io.ReadAll(r.Body)
	_ = json.Unmarshal(data, &body) // a read has none
	switch r.Method {
	case http.MethodPut:
		a.resource = body
	case http.MethodPost:
		if service, given := body["service"].(map[string]any); given {
			a.resource = service
		}
	case http.MethodPatch:
		a.resource, _ = mergePatch(a.resource, body).(map[string]any)
	}
	if r.Method != http.MethodGet {
		a.writes++
	}
	var reply any = a.resource
	if a.envelope != "" {
		reply = map[string]any{a.envelope: reply}
	}
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(reply)
}

// mergePatch is the function of RFC 7396.
func mergePatch(target, patch any) any {
	changes, isObject := patch.(map[string]any)
	if !isObject {
		return patch
	}
	merged := map[string]any{}
	if object, ok := target.(map[string]any); ok {
		maps.Copy(merged, object)
	}
	for key, value := range changes {
		if value == nil {
			delete(merged, key)
		} else {
			merged[key] = mergePatch(merged[key], value)
		}
	}
	return merged
}

// guardedPlaces returns each place of a resource that holds a generated secret or a protected value, with its text.
// An item's place is its name, and a line's is the line itself.
func guardedPlaces(value any, place string, places map[string]bool) map[string]bool {
	switch value := value.(type) {
	case map[string]any:
		for key, member := range value {
			guardedPlaces(member, place+"."+key, places)
		}
	case []any:
		for _, item := range value {
			object, _ := item.(map[string]any)
			guardedPlaces(item, fmt.Sprint(place, "[", object["name"], "]"), places)
		}
	case string:
		for line := range strings.Lines(value) {
			if strings.Contains(line, generatedSecret) || strings.Contains(line, generatedNetwork) {
				places[place+" "+strings.TrimSpace(line)] = true
			}
		}
	}
	return places
}

const (
	generatedSecret  = "s3cr3t-"
	generatedNetwork = "net-"
)

func generateResource(t *rapid.T) map[string]any {
	count := 0
	valueOf := func(name string) string {
		count++
		switch name {
		case "DB_PASSWORD", "SMTP_PASSWORD", "API_KEY":
			return fmt.Sprint(generatedSecret, count)
		case "DATABASE_URL":
			return fmt.Sprint("postgres://app:", generatedSecret, count, "@db/app")
		}
		return fmt.Sprint("plain", count)
	}
	names := rapid.SliceOfDistinct(rapid.SampledFrom([]string{"DB_PASSWORD", "SMTP_PASSWORD", "API_KEY", "DATABASE_URL", "MODE", "TZ"}), rapid.ID)
	env := []any{}
	for _, name := range names.Draw(t, "env") {
		env = append(env, map[string]any{"name": name, "value": valueOf(name)})
	}
	if rapid.Bool().Draw(t, "flagged") {
		env = append(env, map[string]any{"name": "QUIET", "value": valueOf("API_KEY"), "secret": true})
	}
	vars := map[string]any{}
	for _, name := range names.Draw(t, "vars") {
		vars[name] = valueOf(name)
	}
	compose := ""
	for _, name := range names.Draw(t, "lines") {
		compose += name + "=" + valueOf(name) + "\n"
	}
	return map[string]any{
		"image": "app:1", "env": env, "vars": vars, "compose": compose,
		"spec":   map[string]any{"size": "s", "exposure": generatedNetwork + "1"},
		"groups": []any{map[string]any{"name": "web", "size": "s", "network": generatedNetwork + "2"}},
	}
}

// garble returns a value with the kinds of change that a careless agent makes.
func garble(t *rapid.T, value any) any {
	choice := rapid.IntRange(0, 24).Draw(t, "change")
	if choice == 24 {
		return rapid.SampledFrom([]any{nil, "", "[redacted]", "RENAMED", false, []any{}, map[string]any{}}).Draw(t, "instead")
	}
	switch value := value.(type) {
	case map[string]any:
		changed := map[string]any{}
		for i, key := range slices.Sorted(maps.Keys(value)) {
			switch {
			case choice != 20+i:
				changed[key] = garble(t, value[key])
			case rapid.Bool().Draw(t, "renamed"):
				changed["RENAMED"] = value[key]
			}
		}
		return changed
	case []any:
		changed := []any{}
		for _, item := range reorder(t, value, choice) {
			changed = append(changed, garble(t, item))
		}
		return changed
	case string:
		if strings.Contains(value, "\n") {
			return strings.Join(reorder(t, slices.Collect(strings.Lines(value)), choice), "") + "ADDED=1\n"
		}
		if choice > 20 {
			return strings.NewReplacer("@db", "@elsewhere", "plain", "changed", "app:1", "app:2").Replace(value)
		}
	}
	return value
}

// reorder shuffles, shortens or lengthens a list.
func reorder[T any](t *rapid.T, list []T, choice int) []T {
	switch {
	case len(list) == 0 || choice < 12:
		return list
	case choice < 20:
		return rapid.Permutation(list).Draw(t, "order")
	case choice < 22:
		return list[1:]
	}
	return append(slices.Clone(list), list[0])
}

func TestNoEditLosesMovesOrShowsASecret(t *testing.T) {
	t.Parallel()
	s := servertest.Start(t, editContract, servertest.Options{Mode: policy.Mutate})
	applied := 0
	rapid.Check(t, func(t *rapid.T) {
		api := &resourceAPI{resource: generateResource(t), envelope: rapid.SampledFrom([]string{"", "data", "service"}).Draw(t, "envelope")}
		s.API.Handle(api.ServeHTTP)
		want := guardedPlaces(api.resource, "", map[string]bool{})
		call := func(tool string, arguments map[string]any) string {
			arguments["id"] = "s1"
			text, _ := json.Marshal(arguments)
			r := s.Call(tool, string(text))
			if strings.Contains(r.Body+r.Notice, generatedSecret) {
				t.Fatalf("%s %s shows a secret: %s", tool, text, r.Body+r.Notice)
			}
			t.Logf("%s %s\n%s", tool, text, r.Body)
			return r.Body
		}
		for range 6 {
			var read map[string]any
			if err := json.Unmarshal([]byte(call("zero_get", map[string]any{})), &read); err != nil {
				t.Fatal(err)
			}
			if api.envelope != "" {
				read, _ = read[api.envelope].(map[string]any)
			}
			body, _ := garble(t, read).(map[string]any)
			tool := rapid.SampledFrom([]string{"zero_put", "zero_patch", "zero_post"}).Draw(t, "tool")
			if tool == "zero_post" || body == nil {
				body = map[string]any{"service": body}
			}
			call(tool, body)
			if got := guardedPlaces(api.resource, "", map[string]bool{}); !maps.Equal(got, want) && !onlyRotated(api.resource, got, want) {
				t.Fatalf("stored: %v\nwant:   %v", got, want)
			}
			want = guardedPlaces(api.resource, "", map[string]bool{})
		}
		applied += api.writes
	})
	if applied == 0 {
		t.Error("every edit was refused")
	}
}

// onlyRotated reports whether each secret that is gone is a key that the agent overwrote by its name, which it may.
func onlyRotated(resource map[string]any, got, want map[string]bool) bool {
	for place := range got {
		if !want[place] {
			return false
		}
	}
	text, _ := json.Marshal(resource)
	for place := range want {
		isKey := strings.Contains(place, "API_KEY") || strings.Contains(place, "QUIET")
		isRotated := isKey && strings.Contains(string(text), "RENAMED")
		if !got[place] && !isRotated {
			return false
		}
	}
	return true
}
