package server_test

import (
	"encoding/base64"
	"net/http"
	"regexp"
	"strings"
	"testing"

	"zero-mcp/policy"
	"zero-mcp/policy/secret"
	"zero-mcp/server"
	"zero-mcp/server/internal/servertest"
)

const secretPaths = `
  /things:
    get:
      operationId: things
      parameters: [{name: api_secret, in: query, schema: {type: integer}}]
  /marked:
    get:
      operationId: marked
      responses:
        '200':
          content:
            application/json:
              schema:
                properties:
                  pin: {type: string, format: password}
                  items: {type: array, items: {oneOf: [{properties: {id: {}}}, {properties: {seed: {writeOnly: true}}}]}}
  /variables/{name}:
    get: {operationId: variable}
    put: {operationId: variable.set, x-zero-permission: mutate, requestBody: {content: {text/plain: {schema: {type: string}}}}}
  /secrets/{name}:
    get: {operationId: secret}
  /api-keys/{name}:
    get: {operationId: key}
  /projects/{name}/logs:
    get: {operationId: logs}
  /users:
    post:
      operationId: users.create
      x-zero-permission: mutate
      requestBody: {content: {application/json: {schema: {required: [pin], properties: {pin: {type: string, format: password}}}}}}
`

const (
	generated = "q7Rk2VxN9bLm4TzW8cYh3JdP6sFg1AeU"
	keyLine   = generated + "+/" + "Zr5Hn0KwB7yQi2MoX9vCt4LaE8uDj3"
)

// secretMarks finds what a test's reply marks as «secret».
var secretMarks = regexp.MustCompile("«[^»]*»")

func TestRepliesAreRedacted(t *testing.T) {
	const json, text = "application/json", "text/plain"
	s := servertest.Start(t, servertest.Contract(secretPaths), servertest.Options{})
	for _, c := range []struct{ tool, name, mediaType, reply string }{
		{"things", "", json, `{"name":"DB_PASSWORD","value":"«x»"}`},
		{"things", "", json, `[{"value":"«x»","key":"smtpPass"},{"value":"db","key":"HOST"}]`},
		{"things", "", json, `{"rows":[["ana","«x»",1],["bia","«y»",2]],"columns":["user","password","n"]}`},
		{"things", "", json, `{"fields":[{"name":"id"},{"name":"api_key"}],"data":[[1,"«x»"]],"tags":["a","b"]}`},
		{"things", "", json, `{"detail":[{"loc":["body","password"],"input":"«x»"},{"loc":["body","age"],"input":"y"}]}`},
		{"things", "", json, `[{"param":"password","value":"«x»"},{"path":"password","value":"«x»"},{"path":"age","value":"y"}]`},
		{"things", "", json, `{"annotations":{"checksum/secret":"` + strings.Repeat("3f9a", 16) + `"}}`},
		{"things", "", json, `{"auth":["ana","«x1y2z3»"],"basic_auth":{"ana":"«x1y2z3»","realm":"zone51","username":"ana2024"}}`},
		{"things", "", json, `{"auth":["oauth2","saml20"],"db":{"auth":{"mechanism":"scram256"}},"users":["ana","bia2024"]}`},
		{"things", "", json, `{"items":["Password:","«x1y2z3»","build42"]}`},
		{"things", "", json, `{"nome":"SENHA_BANCO","valor":"«x»"}`},
		{"things", "", json, `{"variableName":"API_KEY","oldValue":"«x»"}`},
		{"things", "", json, `{"name":"STRIPE","value":"«x»","is_secret":true}`},
		{"things", "", json, `[{"field":"password","old":"«x»","new":"«y»"},{"op":"add","path":"/db/password","value":"«x»"}]`},
		{"things", "", json, `{"url":"postgres://u:«x»@db","lines":["SMTP_PASSWORD=«x»"]}`},
		{"things", "", json, `{"a":[{"rootPassword":"«x»","client_secret":"«x»","private_key":"«x»","accessToken":"«x»","api_keys":["«x»"]}]}`},
		{"things", "", json, `{"passwords":{"admin":"«x»"},"password":{"current":"«x»","changed_at":"2027-01-02"}}`},
		{"things", "", json, `{"secrets":{"stripe_key":"«x»","database_url":"«x»","items":[{"name":"a","value":"«x»"}],"total":1000}}`},
		{"things", "", json, `{"buildSecrets":"«NPM=x»","manual_webhook_secret_github":"«x»"}`},
		{"things", "", json, `{"config":"{\"password\":\"«x»\"}"}`},
		{"things", "", json, `{"note":"sent «` + servertest.Token + `»"}`},
		{"things", "", text, "starting\nSMTP_PASSWORD=«x»\nready"},
		{"things", "", "application/xml", `<db><password>«x»</password></db>`},
		{"things", "", "application/x-ndjson", `{"value":"«x»","name":"DB_PASSWORD"}` + "\n" + `{"value":"db","name":"HOST"}` + "\n"},
		{"things", "", "text/event-stream", `data: {"line":"boot SMTP_PASSWORD=«x»","n":1}` + "\n\n"},
		{"marked", "", json, `{"pin":"«x»","items":[{"id":1},{"seed":"«x»"}]}`},
		{"variable", "DB_PASSWORD", json, `{"data":{"value":"«x»","updated_at":"2027-01-02"}}`},
		{"variable", "DB_PASSWORD", json, `{"data":"«x»"}`},
		{"variable", "DB_PASSWORD", text, `«x»`},
		{"variable", "API_KEY", json, `{"key":"API_KEY","value":"«x»"}`},
		{"key", "k1", json, `{"data":{"id":"k1","name":"ci","key":"«x»"}}`},
		{"things", "", json, `{"api_keys":[{"id":"k1","key":"«x»"}]}`},
		{"secret", "all", json, `{"items":[{"metadata":{"name":"db"},"data":{"url":"«eA==»"}}]}`},
		{"secret", "stripe", json, `{"data":{"id":"s1","value":"«x»"},"metadata":{"request_id":"r1"}}`},
		{"secret", "stripe", json, `{"name":"stripe","value":"«x»"}`},
		{"things", "", json, `{"adminPw":"«x»","db-pw":"«x»","auth":"«ana:x»","pin":"«4821»","credentials":[{"type":"password","value":"«x»"}]}`},
		{"things", "", json, `{"env":{"stripe_key":"«x»","mailer":"«` + generated + `»"},"stream_key":"«` + generated + `»"}`},
		{"things", "", json, `[{"key":"MAILER","value":"«` + generated + `»"},{"name":"stripe_key","value":"«x»"}]`},
		{"things", "", json, `{"authorization_header":"«Bearer plum-7-stored»","token_header":"X-Token"}`},
		{"variable", "mailer", json, `{"value":"«` + generated + `»"}`},
		{"things", "", json, `{"application_key":{"name":"ci","hash":"«` + generated + `»"}}`},
		{"things", "", json, `{"keys":[{"kty":"RSA","kid":"k1","n":"` + generated + `","d":"«x»"}]}`},
		{"things", "", json, `{"AccessorID":"a1","SecretID":"«s1»","secretFiles":[{"name":"a.txt","content":"«x»"}]}`},
		{"things", "", json, `{"kind":"SecretList","items":[{"metadata":{"name":"db"},"data":{"url":"«eA==»","name":"«eQ==»"}}]}`},
		{"things", "", json, `{"kind":"List","items":[{"kind":"Secret","metadata":{},"data":{"a":"«x»"}},{"kind":"ConfigMap","metadata":{},"data":{"a":"b"}}]}`},
		{"things", "", json, `{"steps":[["run","--password","«x»"],["DB_PASSWORD","«hunter2»"],["password","email"]]}`},
		{"things", "", json, `["run","--password","«x»"]`},
		{"things", "", json, `[{"m":"«-----BEGIN PRIVATE KEY-----»"},{"m":"«` + keyLine + `»"},{"m":"«Zx9=»"},{"m":"-----END PRIVATE KEY-----"},{"m":"ready"}]`},
		{"things", "", "application/x-ndjson", `{"m":"«-----BEGIN PRIVATE KEY-----»"}` + "\n" + `{"m":"«` + keyLine + `»"}`},
		{"things", "", json, `[{"n":1,"message":"Generated password:"},{"n":2,"message":"«hunter2»"},{"n":3,"message":"build42"}]`},
		{"things", "", json, `{"lines":["DB_PASSWORD:","«  hunter2»","Version:","build42"]}`},
		{"things", "", json, `{"logs":[{"message":"«` + keyLine + `»"}]}`},

		{"things", "", json, `{"logs":[{"message":"-----BEGIN CERTIFICATE-----"},{"message":"` + keyLine + `"}]}`},
		{"things", "", json, `{"id":"` + generated + `","etag":"` + generated + `","idempotency_key":"` + generated + `","secret_id":"s1"}`},
		{"things", "", json, `{"next_cursor":"eyJhbGciOiJIUzI1NiJ9.eyJuIjoxfQ.` + generated + `","after":"eyJ0b2tlbiI6ImFiYyIsIm4iOjEwMH0="}`},
		{"things", "", json, `{"env":[{"name":"FIRST_PASS","value":"1","project":"` + generated + `"},{"name":"CLIENT_ID","value":"` + generated + `"}]}`},
		{"things", "", json, `{"next_page_token":"abc","pagination":{"token":"abc"},"email":"ana@example.com","token_id":"t1","max_tokens":4096}`},
		{"things", "", json, `{"has_password":true,"password_policy":"strict","password":"${db.password}","password_changed_at":"2027-01-02"}`},
		{"things", "", json, `{"secrets":["stripe"],"secret_name":"stripe","public_key":"AAAA","pass":12,"key":"theme","value":"dark"}`},
		{"variable", "HOST", json, `{"value":"db"}`},
		{"logs", "top-secret", text, "--- PASS: TestLogin (0.01s)\nlogin failed: bad password: try again"},
	} {
		s.API.Handle(servertest.Reply(http.StatusOK, c.mediaType, strings.NewReplacer("«", "", "»", "").Replace(c.reply)))
		values := `{}`
		if c.name != "" {
			values = `{"name":"` + c.name + `"}`
		}
		got, want := s.Call("zero_"+c.tool, values).Body, secretMarks.ReplaceAllString(c.reply, secret.Marker)
		if strings.TrimSpace(got) != strings.TrimSpace(want) {
			t.Errorf("%s %s:\n got %s\nwant %s", c.tool, c.name, got, want)
		}
	}
}

func TestNoWayRoundRedaction(t *testing.T) {
	s := servertest.Start(t, servertest.Contract(secretPaths), servertest.Options{Configure: func(c *server.Config) {
		c.Verbose, c.MaxResult = true, 1000
	}})
	const json = "application/json"
	for _, c := range []struct {
		name, tool, values string
		reply              http.HandlerFunc
	}{
		{"selecting only the value", "things", `{"_fields":["value"]}`, servertest.Reply(200, json, `{"name":"DB_PASSWORD","value":"hunter2"}`)},
		{"a number", "things", `{}`, servertest.Reply(200, json, `{"senha":80417263}`)},
		{"an escaped name", "things", `{}`, servertest.Reply(200, json, `{"pass\u0077ord":"hunter2","a":"DB_PASS\u200b=hunter2"}`)},
		{"a cut", "things", `{}`, servertest.Reply(200, "text/plain", "DB_PASSWORD="+strings.Repeat("hunter2", 1000))},
		{"broken JSON", "things", `{}`, servertest.Reply(200, json, `{"name":"DB_PASSWORD","value":"hunter2`)},
		{"an error", "things", `{}`, servertest.Reply(400, json, `{"message":"bad Bearer `+servertest.Token+`","password":"hunter2"}`)},
		{"an error in text", "things", `{}`, servertest.Reply(500, "text/plain", `dial postgres://u:hunter2@db`, "X-Request-Id", servertest.Token)},
		{"a redirect", "things", `{}`, servertest.Reply(300, json, ``, "Location", "/login?password=hunter2&t="+servertest.Token)},
		{"a withheld call's values", "users_create", `{"pin":"hunter2"}`, nil},
		{"a withheld call's body", "variable_set", `{"name":"DB_PASSWORD","body":"hunter2"}`, nil},
	} {
		s.API.Handle(c.reply)
		r := s.Call("zero_"+c.tool, c.values)
		if all := r.Body + r.Notice + s.Log(); strings.Contains(all, "hunter2") || strings.Contains(all, "80417263") || strings.Contains(all, servertest.Token) {
			t.Errorf("%s leaks:\n%s", c.name, all)
		}
	}
}

func TestAdviceOnASecretArgumentIsReadable(t *testing.T) {
	s := servertest.Start(t, servertest.Contract(secretPaths), servertest.Options{})
	s.Refuses("zero_things", `{"api_secret":"x"}`, "api_secret: expected integer")
}

const passwordInputs = `
  /users:
    post:
      operationId: users.create
      x-zero-permission: mutate
      requestBody:
        content:
          application/json:
            schema:
              properties:
                adminPw: {type: string}
                basic_auth: {type: string}
                compose: {type: string}
                credentials: {type: array, items: {type: object}}
                env: {type: object, additionalProperties: {type: string}}
                variables: {type: array, items: {type: object}}
`

func TestPasswordsByEvidenceAreRefused(t *testing.T) {
	s := servertest.Start(t, servertest.Contract(passwordInputs), servertest.Options{Mode: policy.Mutate})
	s.API.Handle(servertest.Reply(http.StatusOK, "application/json", `{}`))
	for _, values := range []string{
		`{"adminPw":"x"}`,
		`{"basic_auth":"admin:x"}`,
		`{"env":{"basic_auth":{"ana":"x1y2z3"}}}`,
		`{"env":{"auth":["ana","x1y2z3"]}}`,
		`{"credentials":[{"type":"password","value":"x"}]}`,
		`{"credentials":[{"type":"password","secret":"x"}]}`,
		`{"env":{"BASIC_AUTH":"admin:x"}}`,
		`{"env":{"db_password_billing":"x"}}`,
		`{"variables":[{"name":"BASIC_AUTH","value":"admin:x"}]}`,
		`{"compose":"` + base64.StdEncoding.EncodeToString([]byte("environment:\n  DB_PASSWORD: x\n")) + `"}`,
	} {
		s.Refuses("zero_users_create", values, "password")
	}
	for _, values := range []string{
		`{"basic_auth":"off"}`,
		`{"credentials":[{"type":"otp","value":"x"},{"type":"password","temporary":true}]}`,
		`{"env":{"FIRST_PASS":"1","SMTP_AUTH":"login","API_KEY":"` + generated + `"}}`,
		`{"variables":[{"name":"FIRST_PASS","value":"1"}]}`,
		`{"compose":"` + base64.StdEncoding.EncodeToString([]byte("environment:\n  DB_PASSWORD: ${DB_PASSWORD}\n")) + `"}`,
	} {
		if r := s.Call("zero_users_create", values); r.IsError {
			t.Errorf("%s is refused: %s", values, r.Body)
		}
	}
}
