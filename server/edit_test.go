package server_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"reflect"
	"strings"
	"testing"

	"zero-mcp/policy"
	"zero-mcp/server/internal/servertest"
)

var editContract = servertest.Contract(`
  /services/{id}:
    get: {operationId: get}
    put:
      operationId: put
      x-zero-permission: mutate
      parameters: [{name: If-Match, in: header, schema: {type: string}}]
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/Service'}}}}
    post:
      operationId: post
      x-zero-permission: mutate
      requestBody:
        content: {application/json: {schema: {properties: {service: {$ref: '#/components/schemas/Service'}}}}}
    patch:
      operationId: patch
      x-zero-permission: mutate
      requestBody: {content: {application/merge-patch+json: {schema: {$ref: '#/components/schemas/Service'}}}}
    delete: {operationId: delete, x-zero-permission: destructive}
  /services:
    get: {operationId: list}
    post:
      operationId: create
      x-zero-permission: mutate
      requestBody: {content: {application/json: {schema: {properties: {id: {type: string}, vars: {type: object}}}}}}
  /merged/{id}:
    get: {operationId: merged.get}
    put:
      operationId: merged
      x-zero-permission: mutate
      x-zero-merge: true
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/Service'}}}}
  /strategic/{id}:
    get: {operationId: strategic.get}
    patch:
      operationId: strategic
      x-zero-permission: mutate
      requestBody: {content: {application/strategic-merge-patch+json: {schema: {type: object}}}}
  /pointed/{id}:
    get: {operationId: pointed.get}
    patch:
      operationId: pointed
      x-zero-permission: mutate
      requestBody: {content: {application/json-patch+json: {schema: {type: array, items: {type: object}}}}}
  /apps/{id}/variables:
    get: {operationId: variables.list, parameters: [{name: cursor, in: query, schema: {type: string}}]}
    put:
      operationId: variables.put
      x-zero-permission: mutate
      requestBody: {content: {application/json: {schema: {type: array, items: {$ref: '#/components/schemas/Pair'}}}}}
    post:
      operationId: variables.post
      x-zero-permission: mutate
      requestBody: {content: {application/json: {schema: {additionalProperties: {type: string}}}}}
    patch:
      operationId: variables.patch
      x-zero-permission: mutate
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/Pair'}}}}
  /apps/{id}/dotenv:
    get: {operationId: dotenv.get}
    put:
      operationId: dotenv
      x-zero-permission: mutate
      requestBody: {content: {text/plain: {schema: {type: string}}}}
  /settings:
    get:
      operationId: settings.get
      responses: {'200': {description: All, content: {application/json: {schema: {additionalProperties: {type: string}}}}}}
    post:
      operationId: settings
      x-zero-permission: mutate
      requestBody: {content: {application/json: {schema: {additionalProperties: {type: string}}}}}
    delete:
      operationId: settings.delete
      x-zero-permission: destructive
      parameters: [{name: If-Match, in: header, required: true, schema: {type: string}}]
  /wrapped/{id}:
    get: {operationId: wrapped.get, parameters: [{name: id, in: path, schema: {type: integer}}]}
    put:
      operationId: wrapped
      x-zero-permission: mutate
      requestBody:
        content: {application/json: {schema: {properties: {service: {$ref: '#/components/schemas/Service'}}}}}
  /apps/{id}/variables/{key}:
    get: {operationId: variable.get}
    patch:
      operationId: variable
      x-zero-permission: mutate
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/Pair'}}}}
    delete:
      operationId: variable.delete
      x-zero-permission: destructive
      parameters: [{name: version, in: query, schema: {type: integer}}]
  /partial/{id}:
    get:
      operationId: partial.get
      parameters: [{name: include_variables, in: query, schema: {type: boolean}}]
      responses:
        '200': {description: Some, content: {application/json: {schema: {properties: {image: {}, exposure: {}}}}}}
    put:
      operationId: partial
      x-zero-permission: mutate
      requestBody:
        content: {application/json: {schema: {properties: {image: {}, exposure: {}, vars: {additionalProperties: {type: string}}}}}}
  /apps/{id}/env:
    post:
      operationId: salvarEnv
      x-zero-permission: mutate
      requestBody: {content: {application/json: {schema: {properties: {conteudo: {type: string}}}}}}
  /servicos:
    get: {operationId: listarServicos}
    post:
      operationId: salvarServico
      x-zero-permission: mutate
      requestBody: {content: {application/json: {schema: {properties: {vars: {additionalProperties: {type: string}}}}}}}
  /app.saveEnvironment:
    post:
      operationId: app.saveEnvironment
      x-zero-permission: mutate
      requestBody: {content: {application/json: {schema: {properties: {env: {type: string}}}}}}
  /app.update:
    post:
      operationId: app.update
      x-zero-permission: mutate
      requestBody: {content: {application/json: {schema: {properties: {name: {type: string}, env: {type: string}}}}}}
components:
  schemas:
    Pair: {properties: {name: {type: string}, value: {type: string}, secret: {type: boolean}}}
    Service:
      properties:
        created: {type: string, readOnly: true}
        image: {type: string}
        replicas: {type: integer}
        exposure: {type: string}
        password: {type: string}
        env: {type: array, items: {$ref: '#/components/schemas/Pair'}}
        vars: {additionalProperties: {type: string}}
        compose: {type: string}
        command: {type: array, items: {type: string}}
        spec: {properties: {size: {type: string}, exposure: {type: string}}}
        groups: {type: array, items: {properties: {name: {type: string}, size: {type: string}, network: {type: string}}}}
`)

const (
	storedPassword = "hunter2-Xq9"
	storedKey      = "key-71c3-Zz"
)

// spellSecrets fills in the stored secrets, and the marker for #.
var spellSecrets = strings.NewReplacer("PW", storedPassword, "KY", storedKey, "#", "[redacted]").Replace

// store makes the API give a resource to a read, and take any write.
func store(s *servertest.Session, resource string, headers ...string) {
	s.API.Handle(func(w http.ResponseWriter, r *http.Request) {
		switch {
		case r.Method != http.MethodGet:
			servertest.Reply(http.StatusOK, "application/json", "{}")(w, r)
		case json.Valid([]byte(resource)):
			servertest.Reply(http.StatusOK, "application/json", spellSecrets(resource), headers...)(w, r)
		default:
			servertest.Reply(http.StatusOK, "text/plain", spellSecrets(resource), headers...)(w, r)
		}
	})
}

// write makes a call, checks that its result shows no stored secret, and returns the writes that it sent.
func write(t *testing.T, s *servertest.Session, tool, arguments string) (servertest.Result, []servertest.Request) {
	t.Helper()
	s.API.Take()
	r := s.Call("zero_"+tool, spellSecrets(arguments))
	if shown := r.Body + r.Notice + s.Log(); strings.Contains(shown, storedPassword) || strings.Contains(shown, storedKey) {
		t.Errorf("a stored secret is shown: %s", shown)
	}
	var writes []servertest.Request
	for _, request := range s.API.Take() {
		if request.Method != http.MethodGet {
			writes = append(writes, request)
		}
	}
	return r, writes
}

func sameJSON(a, b string) bool {
	var x, y any
	return a == b || json.Unmarshal([]byte(a), &x) == nil && json.Unmarshal([]byte(b), &y) == nil && reflect.DeepEqual(x, y)
}

const (
	twoPairs = `[{"name":"MODE","value":"a"},{"name":"DB_PASSWORD","value":"PW"}]`
	twoApps  = `"a:\n  password: PW\nb:\n  password: KY\n"`
)

func TestEditsThatKeepWhatIsStored(t *testing.T) {
	s := servertest.Start(t, editContract, servertest.Options{Mode: policy.Mutate})
	for name, c := range map[string]struct{ tool, stored, arguments, sent string }{
		"a pair by its name": {"put", `{"env":` + twoPairs + `}`,
			`"env":[{"name":"DB_PASSWORD","value":"#"},{"name":"MODE","value":"b"}]`,
			`{"env":[{"name":"DB_PASSWORD","value":"PW"},{"name":"MODE","value":"b"}]}`},
		"a key": {"put", `{"vars":{"A":"1","API_KEY":"KY"}}`, `"vars":{"API_KEY":"#"}`, `{"vars":{"API_KEY":"KY"}}`},
		"a part of a text": {"put", `{"vars":{"URL":"postgres://u:PW@db/x"}}`,
			`"vars":{"URL":"postgres://u:#@db/x","B":"2"}`, `{"vars":{"URL":"postgres://u:PW@db/x","B":"2"}}`},
		"lines under their parents": {"put", `{"compose":` + twoApps + `}`,
			`"compose":"b:\n  password: #\na:\n  image: x\n  password: #\n"`,
			`{"compose":"b:\n  password: KY\na:\n  image: x\n  password: PW\n"}`},
		"options of a command": {"put", `{"command":["--password","PW","--token","KY"]}`,
			`"command":["--token","#","--password","#","-v"]`, `{"command":["--token","KY","--password","PW","-v"]}`},
		"a text body": {"dotenv", "A=1\r\nDB_PASSWORD=PW\r\n", `"body":"A=2\nDB_PASSWORD=#\n"`, "A=2\nDB_PASSWORD=PW\n"},
		"a secret of several lines": {"dotenv", "A=1\nAPI_KEY=\"KY\nPW\"\nB=2\n",
			`"body":"B=3\nAPI_KEY=\"#\"\n"`, "B=3\nAPI_KEY=\"KY\nPW\"\n"},
		"blocks that change places": {"dotenv", "[[db]]\nuser = \"ana\"\npassword = \"PW\"\n[[db]]\nuser = \"bia\"\npassword = \"KY\"\n",
			`"body":"[[db]]\nuser = \"bia\"\npassword = \"#\"\n[[db]]\nuser = \"eva\"\npassword = \"#\"\n"`,
			"[[db]]\nuser = \"bia\"\npassword = \"KY\"\n[[db]]\nuser = \"eva\"\npassword = \"PW\"\n"},
		"a comma after a secret": {"put", `{"compose":"{\n \"password\": \"PW\"\n}"}`,
			`"compose":"{\n \"password\": \"#\",\n \"a\": 1\n}"`, `{"compose":"{\n \"password\": \"PW\",\n \"a\": 1\n}"}`},
		"one name twice": {"variables_put", `[{"id":1,"name":"API_KEY","secret":true,"value":"PW"},{"id":2,"name":"API_KEY","secret":false,"value":"KY"}]`,
			`"body":[{"name":"API_KEY","secret":false,"value":"#"},{"name":"API_KEY","secret":true,"value":"#"}]`,
			`[{"name":"API_KEY","secret":false,"value":"KY"},{"name":"API_KEY","secret":true,"value":"PW"}]`},
		"one pair of two with a name": {"variables_patch", `[{"name":"API_KEY","secret":true,"value":"PW"},{"name":"API_KEY","secret":false,"value":"KY"}]`,
			`"name":"API_KEY","secret":false,"value":"#"`, `{"name":"API_KEY","secret":false,"value":"KY"}`},
		"another name for the value": {"variables_patch", `[{"name":"URL","data":"postgres://u:PW@db"}]`,
			`"name":"URL","value":"postgres://u:#@db"`, `{"name":"URL","value":"postgres://u:PW@db"}`},
		"a schema that is not whole":     {"partial", `{"image":"a","size":1}`, `"image":"b"`, `{"image":"b"}`},
		"new values for all the names":   {"put", `{"vars":["A"]}`, `"vars":{"A":"2"}`, `{"vars":{"A":"2"}}`},
		"a protected field further down": {"patch", `{"spec":{"exposure":"x"}}`, `"spec":{"exposure":"x","size":"m"}`, `{"spec":{"exposure":"x","size":"m"}}`},
		"a rotated line":                 {"dotenv", "API_KEY=KY\n", `"body":"API_KEY=new-key-1\n"`, "API_KEY=new-key-1\n"},
		"a rotated secret":               {"put", `{"vars":{"API_KEY":"KY"}}`, `"vars":{"API_KEY":"new-key"}`, `{"vars":{"API_KEY":"new-key"}}`},
		"the API's own secret":           {"put", `{"image":"a","webhook_secret":"KY"}`, `"image":"b"`, `{"image":"b"}`},
		"a protected field":              {"put", `{"image":"a","exposure":"private"}`, `"image":"b"`, `{"image":"b","exposure":"private"}`},
		"a password field":               {"put", `{"image":"a","password":"PW"}`, `"image":"b"`, `{"image":"b","password":"PW"}`},
		"a protected field's home":       {"put", `{"spec":{"size":"s","exposure":"x"}}`, `"image":"b"`, `{"image":"b","spec":{"exposure":"x"}}`},
		"an item's protected field": {"put", `{"groups":[{"name":"g","network":"n"}]}`,
			`"groups":[{"name":"g","size":"m"}]`, `{"groups":[{"name":"g","size":"m","network":"n"}]}`},
		"all that a read gave": {"put", `{"created":"t","extra":1,"image":"a","exposure":"x","password":"PW","replicas":null}`,
			`"created":"t","extra":1.0,"image":"b","exposure":"x","password":"#","replicas":null`,
			`{"extra":1,"image":"b","exposure":"x","password":"PW","replicas":null}`},
		"a blank that the schema refuses": {"put", `{"image":"a","replicas":3}`, `"image":"b","replicas":null`, `{"image":"b","replicas":3}`},
		"a patch of all that a read gave": {"patch", `{"image":"a","exposure":"x"}`, `"image":"b","exposure":"x"`, `{"image":"b","exposure":"x"}`},
		"an envelope on the reply": {"put", `{"data":{"exposure":"x","vars":{"API_KEY":"KY"}}}`,
			`"vars":{"API_KEY":"#"}`, `{"exposure":"x","vars":{"API_KEY":"KY"}}`},
		"an envelope on the body": {"post", `{"exposure":"x","vars":{"API_KEY":"KY"}}`,
			`"service":{"vars":{"API_KEY":"#"}}`, `{"service":{"exposure":"x","vars":{"API_KEY":"KY"}}}`},
		"another name for the variables": {"put", `{"image":"a","environmentVariables":` + twoPairs + `}`,
			`"env":[{"name":"DB_PASSWORD","value":"#"}]`, `{"env":[{"name":"DB_PASSWORD","value":"PW"}]}`},
		"an envelope on each item": {"variables_put", `{"items":[{"variable":{"name":"API_KEY","value":"KY"},"cursor":"c"}]}`,
			`"body":[{"name":"API_KEY","value":"#"}]`, `[{"name":"API_KEY","value":"KY"}]`},
		"a map for a list": {"variables_post", twoPairs, `"body":{"DB_PASSWORD":"#"}`, `{"DB_PASSWORD":"PW"}`},
		"a list for a map": {"variables_put", `{"DB_PASSWORD":"PW"}`,
			`"body":[{"name":"DB_PASSWORD","value":"#"}]`, `[{"name":"DB_PASSWORD","value":"PW"}]`},
		"one pair of a list":              {"variables_patch", twoPairs, `"name":"MODE","value":"b"`, `{"name":"MODE","value":"b"}`},
		"a parent with nothing protected": {"patch", `{"spec":{"size":"s"}}`, `"spec":null`, `{"spec":null}`},
		"a patch's map":                   {"patch", `{"vars":{"API_KEY":"KY","A":"1"}}`, `"vars":{"A":null}`, `{"vars":{"A":null}}`},
		"x-zero-merge":                    {"merged", `{"env":` + twoPairs + `}`, `"env":[{"name":"B","value":""}]`, `{"env":[{"name":"B","value":""}]}`},
		"a strategic patch of an item": {"strategic", `{"containers":[{"name":"web","env":` + twoPairs + `}]}`,
			`"body":{"containers":[{"name":"web","image":"b"}]}`, `{"containers":[{"name":"web","image":"b"}]}`},
		"a strategic patch of pairs": {"strategic", `{"env":` + twoPairs + `}`, `"body":{"env":[{"name":"MODE","value":"a"}]}`, `{"env":` + twoPairs + `}`},
		"a JSON Patch": {"pointed", `{"env":` + twoPairs + `}`,
			`"body":[{"op":"replace","path":"/env","value":[{"name":"DB_PASSWORD","value":"#"}]}]`,
			`[{"op":"replace","path":"/env","value":[{"name":"DB_PASSWORD","value":"PW"}]}]`},
		"a JSON Patch beside a secret": {"pointed", `{"env":` + twoPairs + `}`,
			`"body":[{"op":"remove","path":"/env/0"}]`, `[{"op":"remove","path":"/env/0"}]`},
		"a POST that names an item": {"create", `{"id":"s1","vars":{"API_KEY":"KY"}}`,
			`"vars":{"API_KEY":"#"}`, `{"id":"s1","vars":{"API_KEY":"KY"}}`},
	} {
		t.Run(name, func(t *testing.T) {
			store(s, c.stored)
			r, writes := write(t, s, c.tool, `{"id":"s1",`+c.arguments+`}`)
			if r.IsError || len(writes) != 1 || !sameJSON(writes[0].Body, spellSecrets(c.sent)) {
				t.Errorf("sent %v, want %s\n%s", writes, c.sent, r.Body)
			}
		})
	}
}

func TestEditsThatAreRefused(t *testing.T) {
	const (
		lost    = "would destroy the stored value of "
		marker  = "[redacted]"
		masked  = "does not give back"
		person  = "Ask a person"
		exposed = "a read would show it"
	)
	s := servertest.Start(t, editContract, servertest.Options{Mode: policy.Mutate})
	pairs := `{"env":` + twoPairs + `}`
	for name, c := range map[string]struct{ tool, stored, arguments, want string }{
		"a pair left out":            {"put", pairs, `"env":[{"name":"MODE","value":"b"}]`, lost + "env[DB_PASSWORD]"},
		"a list left out":            {"put", pairs, `"image":"b"`, lost + "env[DB_PASSWORD]"},
		"a patch's list":             {"patch", pairs, `"env":[]`, lost + "env[DB_PASSWORD]"},
		"a patch's null":             {"patch", `{"vars":{"API_KEY":"KY"}}`, `"vars":{"API_KEY":null}`, lost + "vars.API_KEY"},
		"a POST's map":               {"post", `{"vars":{"API_KEY":"KY"}}`, `"service":{"vars":{"A":"1"}}`, lost + "service.vars.API_KEY"},
		"a POST of all":              {"variables_post", twoPairs, `"body":{"A":"1"}`, lost + "DB_PASSWORD"},
		"a POST on an item":          {"create", `{"id":"s1","vars":{"API_KEY":"KY"}}`, `"vars":{"A":"1"}`, lost + "vars.API_KEY"},
		"a line left out":            {"dotenv", "A=1\nDB_PASSWORD=PW\n", `"body":"A=2\n"`, lost + "[DB_PASSWORD]"},
		"a blanked password":         {"put", pairs, `"env":[{"name":"DB_PASSWORD","value":""}]`, lost},
		"a URL without it":           {"put", `{"vars":{"URL":"postgres://u:PW@db"}}`, `"vars":{"URL":"postgres://db"}`, lost},
		"a strategic delete":         {"strategic", pairs, `"body":{"env":[{"name":"DB_PASSWORD","$patch":"delete"}]}`, lost},
		"a shifted pointer":          {"pointed", pairs, `"body":[{"op":"remove","path":"/env/0"},{"op":"remove","path":"/env/0"}]`, lost},
		"a patch of a URL":           {"patch", `{"vars":{"URL":"postgres://u:PW@db"}}`, `"vars":{"URL":"postgres://db"}`, lost},
		"a placeholder":              {"put", `{"vars":{"API_KEY":"KY"}}`, `"vars":{"API_KEY":"KEEP_EXISTING"}`, lost},
		"one secret for two":         {"dotenv", `a=1 password=PW api_key=KY`, `"body":"a=2 api_key=new-key-1"`, lost},
		"another form of the value":  {"strategic", `{"kind":"Secret","data":{"password":"PW"}}`, `"body":{"stringData":{"password":"#"}}`, masked},
		"a renamed pair in a text":   {"dotenv", "- a: 1\n  name: DB_PASSWORD\n  value: PW\n", `"body":"- a: 1\n  name: API_KEY\n  value: #\n"`, "has moved"},
		"a new password":             {"put", pairs, `"env":[{"name":"DB_PASSWORD","value":"n3w-one"}]`, "password"},
		"a password by a kept":       {"dotenv", "DB_PASSWORD=PW\n", `"body":"DB_PASSWORD=#\nSMTP_PASSWORD=n3w-one\n"`, "password"},
		"another name":               {"put", pairs, `"env":[{"name":"DB_PASSWORD","value":"#"},{"name":"COPY","value":"#"}]`, marker},
		"another host":               {"put", `{"vars":{"URL":"postgres://u:PW@db"}}`, `"vars":{"URL":"postgres://u:#@elsewhere"}`, marker},
		"another parent":             {"put", `{"compose":` + twoApps + `}`, `"compose":"a:\n  password: #\nc:\n  password: #\n"`, marker},
		"a copy":                     {"pointed", pairs, `"body":[{"op":"copy","from":"/env/1/value","path":"/note"}]`, "cannot be moved"},
		"a test":                     {"pointed", pairs, `"body":[{"op":"test","path":"/env/1/value","value":"guess"}]`, "cannot be tested"},
		"a renamed pair":             {"pointed", pairs, `"body":[{"op":"replace","path":"/env/1/name","value":"PLAIN"}]`, exposed},
		"a flag taken off":           {"put", `{"env":[{"name":"A","value":"KY","secret":true}]}`, `"env":[{"name":"A","value":"#"}]`, exposed},
		"a masked value":             {"put", `{"vars":{"API_KEY":"sk_****1234"}}`, `"vars":{"API_KEY":"#"}`, masked},
		"a mask in the clear":        {"put", `{"vars":{"A":"********"}}`, `"vars":{"A":"********"}`, masked},
		"a value that it omits":      {"put", `{"env":[{"name":"A","secret":true}]}`, `"env":[{"name":"A","secret":true,"value":"#"}]`, masked},
		"a pair with no value":       {"put", `{"env":[{"name":"A","secret":true}]}`, `"env":[{"name":"A","secret":true}]`, masked},
		"a changed protected":        {"put", `{"exposure":"private"}`, `"image":"b","exposure":"public"`, person},
		"a null for one not shown":   {"patch", `{"image":"a"}`, `"image":"b","exposure":null`, person},
		"a new protected":            {"put", `{"image":"a"}`, `"image":"b","exposure":"public"`, person},
		"a removed parent":           {"patch", `{"spec":{"exposure":"x"}}`, `"spec":null`, person},
		"a removed item":             {"put", `{"groups":[{"name":"g","network":"n"}]}`, `"groups":[]`, person},
		"a copied item":              {"put", `{"groups":[{"name":"g","network":"n"}]}`, `"groups":[{"name":"g"},{"name":"h","network":"n"}]`, person},
		"a pointer to a parent":      {"pointed", `{"spec":{"exposure":"x"}}`, `"body":[{"op":"remove","path":"/spec"}]`, person},
		"another organisation's":     {"put", `{"id":"s1","org_id":"org_other","image":"a"}`, `"image":"b"`, "does not exist"},
		"a closed opening":           {"strategic", `{"kind":"Service","spec":{"type":"NodePort"}}`, `"body":{"spec":{"type":"ClusterIP","tags":[]}}`, person},
		"a second pointer":           {"pointed", pairs, `"body":[{"op":"replace","path":"/env","value":[{"name":"DB_PASSWORD","value":"#"}]},{"op":"remove","path":"/env/0"}]`, person},
		"a flag patched off":         {"variable", `{"name":"A","value":"KY","secret":true}`, `"key":"7","secret":false`, exposed},
		"a field that no read shows": {"partial", `{"image":"a"}`, `"image":"b"`, "does not show that field"},
		"names without values":       {"put", `{"vars":["A","DB_PASSWORD"]}`, `"vars":{"A":"2"}`, lost + "vars.DB_PASSWORD"},
		"a list of names":            {"variables_put", `{"keys":["A","B"]}`, `"body":[{"name":"A","value":"2"}]`, lost + "[B]"},
		"an empty reply":             {"put", ``, `"image":"b"`, "exposure"},
		"a second line":              {"dotenv", "API_KEY=KY\n", `"body":"API_KEY=#\nAPI_KEY=\n"`, lost},
		"a read-only that moved":     {"put", `{"created":"t2","image":"a"}`, `"created":"t1","image":"b"`, "is read-only"},
		"a changed undeclared":       {"put", `{"image":"a","extra":1}`, `"image":"b","extra":2`, "not declared"},
		"a read of other things":     {"put", `{"status":"ok"}`, `"image":"b"`, "exposure"},
	} {
		t.Run(name, func(t *testing.T) {
			store(s, c.stored)
			r, writes := write(t, s, c.tool, `{"id":"s1",`+c.arguments+`}`)
			if !r.IsError || writes != nil {
				t.Fatalf("sent %v\n%s", writes, r.Body)
			}
			servertest.Contains(t, r.Body, c.want, "Nothing was sent")
		})
	}
}

func TestFirstRead(t *testing.T) {
	s := servertest.Start(t, editContract, servertest.Options{Mode: policy.Mutate})
	s.Sends("zero_patch", `{"id":"s1","image":"b","vars":{"A":"1"}}`)
	s.Sends("zero_create", `{"vars":{"A":"1"}}`)

	store(s, `{"image":"a","vars":{}}`)
	s.Call("zero_partial", `{"id":"s1","image":"b"}`)
	servertest.Contains(t, s.API.Take()[0].URI, "include_variables=true")

	store(s, `{"image":"a"}`, "ETag", `"v7"`)
	for arguments, want := range map[string]string{`{"id":"s1","image":"b"}`: `"v7"`, `{"id":"s1","image":"b","If-Match":"\"v6\""}`: `"v6"`} {
		if _, writes := write(t, s, "put", arguments); len(writes) != 1 || writes[0].Header.Get("If-Match") != want {
			t.Errorf("%s: sent %v, want If-Match: %s", arguments, writes, want)
		}
	}

	for status, creates := range map[int]bool{http.StatusNotFound: true, http.StatusAccepted: false, http.StatusForbidden: false, http.StatusInternalServerError: false} {
		s.API.Handle(func(w http.ResponseWriter, r *http.Request) {
			if r.Method == http.MethodGet {
				w.WriteHeader(status)
			}
		})
		if r, writes := write(t, s, "put", `{"id":"s1","image":"b"}`); r.IsError == creates || (writes != nil) != creates {
			t.Errorf("after a read with status %d: sent %v\n%s", status, writes, r.Body)
		}
		if r, writes := write(t, s, "put", `{"id":"s1","vars":{"API_KEY":"#"}}`); !r.IsError || writes != nil {
			t.Errorf("after a read with status %d, the marker was sent: %v", status, writes)
		}
	}
}

func TestARequiredVersionIsFilledIn(t *testing.T) {
	s := servertest.Start(t, editContract, servertest.Options{Mode: policy.Destructive})
	store(s, `{}`, "ETag", `"v7"`)
	if r, writes := write(t, s, "settings_delete", `{}`); len(writes) != 1 || writes[0].Header.Get("If-Match") != `"v7"` {
		t.Errorf("sent %v\n%s", writes, r.Body)
	}
}

func TestAPUTWithNoBodyReplacesToo(t *testing.T) {
	s := servertest.Start(t, editContract, servertest.Options{Mode: policy.Mutate})
	store(s, `{"env":`+twoPairs+`}`)
	s.Refuses("zero_wrapped", `{"id":"7"}`, "DB_PASSWORD")
	// The read takes only numbers, so here the floor of a PUT with no read holds.
	s.Refuses("zero_wrapped", `{"id":"s1"}`, "exposure", "only a person")
}

func TestAPOSTOfAMapReplacesIt(t *testing.T) {
	s := servertest.Start(t, editContract, servertest.Options{Mode: policy.Mutate})
	store(s, `{"mode":"a","smtp_password":"PW"}`)
	s.Refuses("zero_settings", `{"body":{"mode":"b"}}`, "smtp_password")
}

func TestASecretOnALaterPage(t *testing.T) {
	s := servertest.Start(t, editContract, servertest.Options{Mode: policy.Mutate})
	s.API.Handle(func(w http.ResponseWriter, r *http.Request) {
		page := `{"items":[{"name":"MODE","value":"a"}],"next_cursor":"c2"}`
		if r.URL.Query().Get("cursor") == "c2" {
			page = `{"items":[{"name":"API_KEY","value":"KY"}],"next_cursor":null}`
		}
		servertest.Reply(http.StatusOK, "application/json", spellSecrets(page))(w, r)
	})
	if r, writes := write(t, s, "variables_put", `{"id":"a1","body":[{"name":"MODE","value":"b"}]}`); writes != nil {
		t.Errorf("sent %v\n%s", writes, r.Body)
	}
	r, writes := write(t, s, "variables_put", `{"id":"a1","body":[{"name":"API_KEY","value":"#"}]}`)
	if len(writes) != 1 || !strings.Contains(writes[0].Body, storedKey) {
		t.Errorf("sent %v\n%s", writes, r.Body)
	}
}

func TestAListThatCannotBeReadToItsEnd(t *testing.T) {
	s := servertest.Start(t, editContract, servertest.Options{Mode: policy.Mutate})
	store(s, `{"items":[{"name":"MODE","value":"a"}],"has_more":true}`)
	s.Refuses("zero_variables_put", `{"id":"a1","body":[{"name":"MODE","value":"b"}]}`, "to its end")
}

func TestANewPasswordIsRefusedBeforeTheRead(t *testing.T) {
	s := servertest.Start(t, editContract, servertest.Options{Mode: policy.Mutate})
	r := s.Call("zero_put", `{"id":"s1","vars":{"DB_PASSWORD":"n3w-one"}}`)
	if requests := s.API.Take(); !r.IsError || requests != nil {
		t.Errorf("sent %v\n%s", requests, r.Body)
	}
}

func TestBlankArguments(t *testing.T) {
	s := servertest.Start(t, editContract, servertest.Options{Mode: policy.Destructive})
	s.Refuses("zero_variable_delete", `{"id":"a1","key":"A","version":null}`, "version", "widen")
	r, writes := write(t, s, "app_update", `{"name":"a","env":null}`)
	if len(writes) != 1 || writes[0].Body != `{"name":"a"}` {
		t.Errorf("sent %v\n%s", writes, r.Body)
	}
	servertest.Contains(t, r.Notice, "Left unchanged", "env")
}

func TestAnAPIThatQuotesAKeptSecret(t *testing.T) {
	s := servertest.Start(t, editContract, servertest.Options{Mode: policy.Mutate})
	s.API.Handle(func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodGet {
			servertest.Reply(http.StatusOK, "application/json", spellSecrets(`{"vars":{"API_KEY":"KY"}}`))(w, r)
			return
		}
		servertest.Reply(http.StatusBadRequest, "application/json", fmt.Sprintf(`{"message":"%s is too short"}`, storedKey))(w, r)
	})
	r, _ := write(t, s, "put", `{"id":"s1","vars":{"API_KEY":"#"}}`)
	servertest.Contains(t, r.Body, "[redacted] is too short")
}

func TestVariablesSavedWithNoRead(t *testing.T) {
	s := servertest.Start(t, editContract, servertest.Options{Mode: policy.Mutate})
	s.Refuses("zero_app_save_environment", `{"env":"A=1"}`, "--permitir-destrutiva")
	s.Refuses("zero_app_update", `{"env":"A=1"}`, "--permitir-destrutiva")
	s.Sends("zero_app_update", `{"name":"a"}`)
	s.Refuses("zero_salvar_env", `{"id":"a1","conteudo":"A=1"}`, "--permitir-destrutiva")
	s.Sends("zero_salvar_servico", `{"vars":{"A":"1"}}`)
}

// BenchmarkEdit writes back 2,000 variables, of which one in ten is a password.
func BenchmarkEdit(b *testing.B) {
	pairs := make([]string, 2000)
	for i := range pairs {
		pairs[i] = fmt.Sprintf(`{"name":"SETTING_%d","value":"plain-value-%d"}`, i, i)
		if i%10 == 0 {
			pairs[i] = fmt.Sprintf(`{"name":"DB%d_PASSWORD","value":"PW"}`, i)
		}
	}
	env := `"env":[` + strings.Join(pairs, ",") + `]`
	s := servertest.Start(b, editContract, servertest.Options{Mode: policy.Mutate})
	store(s, `{`+env+`}`)
	arguments := spellSecrets(`{"id":"s1",` + strings.ReplaceAll(env, `"PW"`, `"#"`) + `}`)
	for b.Loop() {
		s.Sends("zero_put", arguments)
	}
}
