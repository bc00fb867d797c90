package secret

import "testing"

func TestSiblingsMakeAValueSecret(t *testing.T) {
	const command = `["redis-server", "--requirepass", "x", "--port", "6379"]`
	for _, c := range []struct {
		path                      []string
		sibling, says, key, value string
		want                      bool
	}{
		{nil, "key", "DB_PASSWORD", "before", "x", true},
		{nil, "campo", "API_KEY", "valor_anterior", "x", true},
		{nil, "name", "db_password", "content", "x", true},
		{nil, "id", "DB_PASSWORD", "value", "x", true},
		{nil, "k", "DB_PASSWORD", "v", "x", true},
		{[]string{"api-token", "reveal"}, "id", "t1", "value", "x", true},
		{nil, "tipo", "segredo", "valor", "x", true},
		{nil, "isSensitive", "true", "value", "x", true},
		{nil, "args", command, "args", "x", true},
		{nil, "test", `["CMD","mysqladmin","ping","-px"]`, "test", "-px", true},

		{nil, "key", "HOST", "before", "db", false},
		{nil, "key", "DB_PASSWORD", "updated_by", "ana", false},
		{[]string{"secrets"}, "total", "2", "after", "cursor", false},
		{nil, "args", command, "args", "6379", false},
		{nil, "args", `["--password-file","/run/db"]`, "args", "/run/db", false},
	} {
		object := NewScope(nil, c.path)
		object.Observe(c.sibling, c.says)
		scope := object.Field(c.key)
		if c.key == c.sibling {
			scope = scope.Items(c.says)
		}
		if got := scope.HidesString(c.value); got != c.want {
			t.Errorf("%s of %q beside %s %s: hidden is %v", c.value, c.key, c.sibling, c.says, got)
		}
	}
}

func TestObjectsThatHoldASecret(t *testing.T) {
	var manifest, variable Scope
	manifest.Observe("kind", "Secret")
	variable.Observe("name", "DB_PASSWORD")
	for _, c := range []struct {
		object       Scope
		secret, fact string
	}{
		{manifest.Field("data"), "dsn", "name"},
		{variable.Field("value"), "plain", "source"},
		{Scope{}.Field("token"), "plain_text", "id"},
	} {
		if !c.object.Field(c.secret).HidesString("x") || c.object.Field(c.fact).HidesString("x") {
			t.Errorf("want %q hidden and %q shown", c.secret, c.fact)
		}
	}
}
