package catalogue

import (
	"testing"

	"zero-mcp/spec/lexicon"
)

func TestNamesLog(t *testing.T) {
	for name, want := range map[string]bool{
		"/apps/logs": true, "/apps/logs/build": true, "getLogsForJob": true, "/log-entries": true, "/runs/output": true,
		"/log-drains": false, "/logs/sinks": false, "/console/project": false, "/changelog": false, "/login": false,
	} {
		if got := lexicon.NamesLog(lexicon.Words(name)); got != want {
			t.Errorf("%s: %v", name, got)
		}
	}
}
