package result

import (
	"strings"
	"testing"
)

func TestRedactedIsWholeAndUncut(t *testing.T) {
	item := `{"z":1.10,"id":12345678901234567890,"password":"` + password + `","url":"a://u:` + password + `@h","n":%d}`
	body := `{"items":[` + repeat(5000, item, ",") + `]}`
	v := newView(MinBudget)
	v.Fields = []string{"items.id"}
	got, err := v.Redacted([]byte(body))
	if want := strings.ReplaceAll(body, password, "[redacted]"); err != nil || string(got) != want {
		t.Errorf("got %.200s, %v", got, err)
	}
	for _, bad := range []string{"", `{"a":`, strings.Repeat("[", 300) + strings.Repeat("]", 300)} {
		if got, err := v.Redacted([]byte(bad)); err == nil {
			t.Errorf("%.20q: got %.20s", bad, got)
		}
	}
}
