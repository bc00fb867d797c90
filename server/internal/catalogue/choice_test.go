package catalogue

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"zero-mcp/policy"
)

func TestGlobsOnlyNarrow(t *testing.T) {
	contract := build(t, policy.Read,
		"/apps: {get: {tags: [apps]}, post: {tags: [apps], x-zero-permission: mutate}}",
		"/apps/logs: {get: {tags: [logs]}}",
		"/jobs: {get: {tags: [jobs]}}").Contract
	for _, test := range []struct {
		options Options
		offered string
		refusal string
	}{
		{Options{Tools: []string{"*_apps*"}}, "zero_get_apps zero_get_apps_logs", ""},
		{Options{Tools: []string{"zero_get_apps", "zero_get_j???"}}, "zero_get_apps zero_get_jobs", ""},
		{Options{Tools: []string{"zero_post_apps"}}, "", ""},
		{Options{ExcludeTools: []string{"*_logs"}}, "zero_get_apps zero_get_jobs", ""},
		{Options{Tools: []string{"*apps*"}, ExcludeTools: []string{"*_logs"}}, "zero_get_apps", ""},
		{Options{Tools: []string{"*apps*"}, Toolsets: []string{"logs", "jobs"}}, "zero_get_apps_logs", ""},
		{Options{Tools: []string{"get_*"}}, "", `did you mean "zero_get_*"?`},
		{Options{Tools: []string{"*jobs", "nope"}}, "zero_get_jobs", `"nope" in --tools matches no tool`},
		{Options{Tools: []string{"*jobs"}, ExcludeTools: []string{"no*"}}, "zero_get_jobs", `"no*" in --exclude-tools`},
		{Options{Tools: []string{"zero_[a"}}, "", "is not a glob"},
	} {
		c := New(contract, test.options)
		if got := strings.Join(c.NamesUpTo(policy.Destructive), " "); got != test.offered {
			t.Errorf("%+v offers %q, want %q", test.options, got, test.offered)
		}
		err := c.CheckChoices()
		if errors.Is(err, ErrChoice) != (test.refusal != "") || !strings.Contains(fmt.Sprint(err), test.refusal) {
			t.Errorf("%+v: %v, want %q", test.options, err, test.refusal)
		}
	}
}
