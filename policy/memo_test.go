package policy

import (
	"fmt"
	"runtime"
	"strings"
	"testing"
)

// wideCall returns a call whose body is one object, with each of count members written from a format.
func wideCall(member string, count int) string {
	members := make([]string, count)
	for i := range members {
		members[i] = fmt.Sprintf(member, i)
	}
	return `{"id":"a","body":{` + strings.Join(members, ",") + `}}`
}

func TestAWideObjectCostsInProportionToItsMembers(t *testing.T) {
	const org = "123e4567-e89b-12d3-a456-426614174000"
	r := decide(operation(t, "PUT /things/{id}/settings", "mutate", body("{type: object}")))
	allocated := func(member string, count int) uint64 {
		sig, values := parseCall(t, r, wideCall(member, count))
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		r.LevelOf(sig, values)
		_ = r.CheckOrg(sig, values, org, nil)
		runtime.ReadMemStats(&after)
		return after.TotalAlloc - before.TotalAlloc
	}
	for _, member := range []string{`"k%d":"x"`, `"k%d_name":"x"`, `"k%d_value":"2` + org[1:] + `"`} {
		small := allocated(member, 200)
		if large := allocated(member, 2000); large > 30*small {
			t.Errorf("%s: %d bytes for 200 members, and %d for 2000", member, small, large)
		}
	}
}

func TestManyNamesBesideManyValues(t *testing.T) {
	const pair = `"k%[1]d_name":"n%[1]d","k%[1]d_value":"x"`
	r := decide(operation(t, "POST /things/{id}/run", "mutate", body("{type: object}")))
	guard := func(arguments string) error {
		sig, values := parseCall(t, r, arguments)
		return r.Guard(sig, values, nil)
	}
	if err := guard(wideCall(pair, 300)); err != nil {
		t.Error(err)
	}
	withPassword := strings.Replace(wideCall(pair, 300), `"n7","k7_value":"x"`, `"DB_PASSWORD","k7_value":"hunter22"`, 1)
	if err := guard(withPassword); err == nil || !strings.Contains(err.Error(), isAPassword) {
		t.Errorf("with a password among them: %v", err)
	}
	if err := guard(wideCall(pair, 5000)); err == nil || !strings.Contains(err.Error(), "too many names") {
		t.Errorf("past the limit: %v", err)
	}
}
