package secret

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"
)

func redact(text string) string {
	return Redactor{Scrub: func(text, _ string) string { return text }}.Text(text)
}

// In these texts, «this» is what must be hidden. The passwords are refused in a call too.
var (
	passwordTexts = []string{
		`SMTP_PASSWORD=«x»`,
		`12:00:01 boot SMTP_PASSWORD=«x» port=25`,
		"A=1\nDB_PASS=«correct horse»\nB=2",
		"A=1\r\nPGPASSWORD=«x»\r\nB=2",
		`export dbPwd='«a b»' && run`,
		`PASSWORD='«it''s»'`,
		"A=1\nPASSWORD=\"«one\ntwo»\"\r\nB=\"2\"",
		"PASSWORD=\"«cut sho»\nmsg=\"next\"\n",
		`password = "«a\"b»"`,
		`password := "«x»"`,
		`DB_PASSWORD=«=x»`,
		`SENHA_BANCO=«x»`,
		`nova_senha=«x»`,
		`passPhrase=«x»`,
		`password2=«x»`,
		`DB_PASS=«123»`,
		`PWD=«x»`,
		`spring.datasource.password=«x»`,
		`java -Ddb.password=«x» -jar app.jar`,
		`'password' => '«x»',`,
		`env["DB_PASSWORD"]="«x»"`,
		`Server=db;Password=«a b»;User=sa`,
		`GET /login?user=ana&password=«x»&next=1 200`,
		`DB_PASSWORD=«${FALLBACK:-x}»`,
		`mysql --password «x» db`,
		`mysql --password=«x» db`,
		`["mysql","--password","«x»","db"]`,
		`app -password «x» -v`,
		`redis-server --requirepass «x»`,
		`test: mysqladmin ping -uroot -p«x» --silent`,
		`/usr/bin/redis-cli -h cache -a «x» ping`,
		`docker login -u ana -p «x» registry`,
		`curl -s -u 'ana:«x»' https://api`,
		`curl --user ana:«x» https://api`,
		"Step 3/9 : ENV DB_PASSWORD «a b»\nStep 4/9",
		`STATEMENT: ALTER ROLE app WITH PASSWORD '«it''s»';`,
		`CREATE USER 'a'@'%' IDENTIFIED BY '«x»';`,
		"DB_PASSWORD_PROD=«x»\nPASSWORD_MIN_LENGTH=8",
		`SENHA_PRODUÇÃO=«x»`,
		`DB_PASSWORD=«$UPER_S3CRET»`,
		`Server=db; Password=«a b»; User Id=sa`,
		"environment:\n  - DB_PASSWORD=«a b»\n  - HOST=db",

		`<user>ana</user><password>«a b»</password>`,
		`<db:Password type="text">«x»</db:Password>`,
		`<password><![CDATA[«a<b»]]></password>`,
		`<property name="password">«x»</property><property name="user">ana</property>`,
		`<v><name>DB_PASSWORD</name><value>«x»</value></v><v><name>HOST</name><value>db</value></v>`,

		"user,password,role\nana,«x»,admin\nbia,«\"a,\nb\"»,dev\ncaio,,dev\n",
		"nome;senha\r\nana;«x»\r\ntotal\r\nbia;«y»",
		"name\tvalue\nDB_PASSWORD\t«x»\nHOST\tdb\n",

		`postgres://u:«x»@db`,
		`redis://:«x»@cache:6379/0`,
		`amqp://u:«p@s/s»@mq/vhost and ana@example.com`,
		`postgres://u:«12345»@db`,
		`smtp://ana@example.com:«x»@mail:587`,
		`mongodb://u:«x»@a:1,b:2/db,redis://v:«y»@c`,
		`"postgres:\/\/u:«x»@db"`,
		`DSN=root:«x»@tcp(db:3306)/app`,
		`jdbc:oracle:thin:scott/«x»@db:1521/app`,

		`{"password":"«x»","user":"ana"}`,
		`{"password": «123456», "user": "ana"}`,
		`{"passwords":["«x»", "«y»"],"user":"ana"}`,
		`{'password': '«x»'}`,
		`{"msg":"boot SMTP_PASSWORD=«x»","level":"info"}`,
		`{"msg":"SMTP_PASSWORD=«a\"b»","level":"info"}`,
		`{"msg":"SMTP_PASSWORD\u003d«x»"}`,
		`{"url":"/a?b=1\u0026page_token=abc\u0026pass=«x»"}`,
		`{"body":"{\"password\":\"«x»\"}"}`,
		`{\\\"password\\\":\\\"«x»\\\"}`,
		"db:\n  password: «correct horse»\n  user: ana",
		"db:\n  pass: «x»\n",
		"db:\n  password: «|\n    one\n    two»\n  user: ana",
		`connecting with password: «hunter2» to db`,
		"senha\u00A0:\u00A0«hunter2»",
		"password\uFF1A«hunter2»",
		"DB_PASSWORD\u00A0=\u00A0«hunter2»",

		`{"name":"DB_PASSWORD","value":"«x»"}`,
		`[{"value":"db","name":"HOST"},{"value":"«x»","name":"DB_PASSWORD"},{"value":"5432","name":"PORT"}]`,
		`{"key":"DB_PASSWORD","name":"Database","by":{"name":"Ana"},"note":"a - b","value":"«x»"}`,
		`{"value":"«` + strings.Repeat("x", 400) + `»","name":"DB_PASSWORD"}`,
		"data: {\"nome\":\"SENHA\",\"valor\":\"«x»\"}\n\ndata: {\"nome\":\"PORTA\",\"valor\":\"80\"}\n",
		`{"field":"password","old":"«x»","new":"«y»"}`,
		"env:\n- name: DB_PASSWORD\n  value: «a b»\n- name: HOST\n  value: db\n",
		"env:\n  - value: db\n    name: HOST\n  - value: «x»\n    name: DB_PASSWORD\n",
		`set name=DB_PASSWORD value=«x» ok`,
		"DB_PASSWORD:\n  value: «x»\nHOST:\n  value: db\n",
		`{"DB_PASSWORD":{"value":"«x»"},"HOST":{"value":"db"}}`,
		"passwords:\n  - «x»\n  - \"«y»\"\nusers:\n  - ana\n",
	}
	secretTexts = []string{
		`API_KEY=«x»`,
		`STRIPE_SECRET_KEY=«x»`,
		`token=«x» page_token=abc`,
		`CHAVE_DE_API=«x»`,
		`TOKEN_DE_ACESSO=«x»`,
		`{"log":"a\ntoken=«x»"}`,
		`{"api_keys":["«x»"]}`,
		`{"value":"«x»","name":"STRIPE","secret":true}`,
		"Authorization: «Bearer abc»\nHost: api",
		`curl -H 'Authorization: «Bearer abc»' https://api`,
		`X-Api-Key: «abc»`,
		`req authorization=«Bearer abc» path=/`,
		"Cookie: «sid=a; b=c»\nHost: api",
		`https://«ghp_0123456789abcdefghijklmnopqrstuvwxyz»@github.com/a/b`,
		"key «-----BEGIN RSA PRIVATE KEY-----\nMII\n-----END RSA PRIVATE KEY-----» end",
		"PRIVATE_KEY=\"«-----BEGIN PRIVATE KEY-----\nMII\n-----END PRIVATE KEY-----»\"",
		"«-----BEGIN OPENSSH PRIVATE KEY-----\ncut short»",
		// These may be prose.
		`config {User:ana Password:«hunter» Host:db}`,
		`user: ana password: «hunter» host: db`,
		`Reset password: «done»`,
		`Invalid API key: «sk_1» given`,
		`Senha do banco: «x1y2»`,
	}
	ordinaryTexts = []string{
		`2027-01-02T04:33:00Z INFO request_id=req_1 status=200 took=12ms user=ana@example.com`,
		"--- PASS: TestLogin (0.00s)\nPASS: TestLogout\nPASS\nok  \tapp\t0.1s",
		`pass=12 fail=0`, `{"pass": 12, "fail": 0}`, "pass: 12\nfail: 0", `bypass=on compass=north`,
		`has_password=yes password_policy=strict password_changed_at=2027-01-02`,
		`senha_alterada_em=2027-01-02`,
		`next_page_token=abc nextToken=def max_tokens=4096 key_id=k1 public_key=AAAA`,
		`DB_PASSWORD=${DB_PASSWORD}`, `DB_PASSWORD=$DB_PASSWORD ./run`, `DB_PASSWORD=$(DB_PASSWORD)`,
		`password: ${{ secrets.DB }}`, `password: {{ .Values.db }}`, `${DB_PASSWORD:?set it}`,
		`postgres://u:${DB_PASSWORD}@db`, `DB_PASSWORD= HOST=db`, `password=None`, `if password == other`,
		`https://example.com:8443/a@b`, `http://[::1]:80/@ana`, `ssh://git@host:22/a`, `docker://nginx:latest@sha256:abc`,
		`bad password: try again`, `password: required`, `Password: must have 8 characters`, `invalid token: expired`,
		`failed to fetch token: 401 Unauthorized`, `use --password to set it, or --password-stdin`, `give <password> here`,
		`PWD=/app`, `/etc/passwd:/etc/passwd:ro`, `arn:aws:secretsmanager:sa-east-1:1:secret:db`, `password:reset`,
		`{"secrets":["stripe","smtp"]}`, `{"name":"HOST","value":"db"}`,
		"{\"name\":\"DB_PASSWORD\"}\n{\"name\":\"HOST\",\"value\":\"db\"}",
		`ALLOW_EMPTY_PASSWORD=yes USE_PASSWORD=TRUE password=undefined`, `Access denied (using password: YES)`, `senha: inválida`,
		`postgres://$USER:$PASSWORD@db`, `DB_PASSWORD=$S3_PASSWORD`, `mysql -p$$MYSQL_PASSWORD`, `Authorization: Bearer ${TOKEN}`,
		`mysql -p app`, `docker run --name mysql -p3306:3306 -u 1000:1000 mysql:8`, `curl x | tar -u a:b`, `docker build --secret id=npm .`,
		`ENV PASSWORD_MIN_LENGTH 8`, `ENV DB_PASSWORD is missing`, `auth/db_password.go:12: nil map`, `jdbc:oracle:thin:@db:1521/app`,
		`Senha do banco: alterada`, `password last changed: 2027-01-02`, `cache key: user_12`,
		"Reset the password, then log in\nIf not, call us", "suite,pass,fail\napi,12,0", "user,password_updated_at\nana,2027-01-02",
		"<password>\n</password>", "password:\n  minLength: 8\n", "secrets:\n  - db\n", "api_keys:\n  - name: ci\n",
		"-----BEGIN CERTIFICATE-----\nMII\n-----END CERTIFICATE-----",
	}
)

var (
	marks  = regexp.MustCompile("«[^»]*»")
	unmark = strings.NewReplacer("«", "", "»", "")
)

func TestText(t *testing.T) {
	checkTexts(t, Password, passwordTexts)
	checkTexts(t, Secret, secretTexts)
	checkTexts(t, Public, ordinaryTexts)
}

func checkTexts(t *testing.T, kind Secrecy, texts []string) {
	t.Helper()
	for _, marked := range texts {
		text := unmark.Replace(marked)
		want := marks.ReplaceAllString(marked, Marker)
		if got := redact(text); got != want {
			t.Errorf("%q:\n got %q\nwant %q", text, got, want)
		}
		if again := redact(want); again != want {
			t.Errorf("%q, redacted again, is %q", want, again)
		}
		if got := ContainsPassword(text); got != (kind == Password) {
			t.Errorf("ContainsPassword(%q) = %v", text, got)
		}
	}
}

func TestPasswordInDisguise(t *testing.T) {
	for _, text := range []string{
		"DB_PASS\u200bWORD=hunter2", "\x1b[36mDB_PASSWORD\x1b[0m=hunter2", "API_KEY=postgres://u:hunter2@db", "TOKEN=a;DB_PASSWORD=hunter2",
	} {
		if got := redact(text); strings.Contains(got, "hunter2") || !ContainsPassword(text) {
			t.Errorf("%q gives %q; refused: %v", text, got, ContainsPassword(text))
		}
	}
}

// hostileUnits are each repeated to make a text on which a careless scanner takes quadratic time.
var hostileUnits = []string{
	"secret:", "pass:", "password:", " password:a,", "a://b:", "a://b:1/@", "://", "value=name=password,", `{"value":1,"name":"pass"`,
	"--", "--pass ", "<password>", "<", "{", "password=${", `"password":[`, "@tcp(", "a", "a=", " :", "name= ", "- ", "password: null ",
	"-----BEGIN ", "-----BEGIN PRIVATE KEY-----", `\`, "pass=1 ", "password: |\n",
	" -p", "mysql -p", " password '", "ENV PASS ", "API key: '", ":thin:", "<a><![CDATA[", "a,pass\n", "passwords:\n- ", "pass:\n", "é",
	"token ", "token '", "token\t", "auth=", "auth=a:", "pin", "sig=", "?p=aaaaaaaaaaaaaaaa", `"d":"aaaaaaaaaaaaaaaaa"`, "=", "a/", "a.", "ghp_/",
	"%3A", "%253A", `\/`, `\u0041`, `token\n`, "$2y$", "$", "$1$a,b=", "QUFB", "QUFBQUFBQUFBQUFB\n", strings.Repeat("QUFB", 16) + "\n",
	"kind: Secret\n", `"kind":"Secret","data":{`, "kind: Secret\ndata:\n a:\n", "kind: Secret\n---",
	"kind: Secret\n---" + `"data":{`, "-----END PRIVATE KEY-----",
	"password:\n\n", "password:\n'", "--password\n", "API key:\n", " ", "\n", "A=Zq7Rk2VxN9bLm4TzW8c!", "a:Zq7Rk2VxN9bLm4TzW8c@",
	"//hooks.slack.com/aaaaaaaaaaaaaaaaaaaa:", "a://b:1#@", "token-", "ENV ", "type: password\n", "1", "AA1:",
	"password is ", "password for a ", "login a password ", `("pass","`, "pass | ", "pass |", `"pass" {`, "echo pass | ", "echo '",
	"htpasswd -b ", "pass&quot;", "pass&", `"secrets":{"a":"`, `"path":"/pass`, "type: Opaque\n", `pass="a" -> "`, "-pass pass:",
	"form-data; name=pass\n\n", "pass/", `passwd("`, "passwd (: ", "pass by 'a'", `pass "loc":[`, `"name":"pass","data":"`,
}

// A linear scanner has the same speed at both sizes. A quadratic one is 16 times slower at the second.
func BenchmarkHostileText(b *testing.B) {
	for _, unit := range hostileUnits {
		for _, size := range []int{64 << 10, 1 << 20} {
			text := strings.Repeat(unit, size/len(unit)) + " :@"
			b.Run(fmt.Sprintf("%.24q/%dKiB", unit, size>>10), func(b *testing.B) {
				b.SetBytes(int64(len(text)))
				for b.Loop() {
					findSecrets(text, Secret)
					findSecrets(text, Password)
				}
			})
		}
	}
}

// FuzzText plants a password on the line after any text. Nothing before it may shield it.
func FuzzText(f *testing.F) {
	for _, texts := range [][]string{passwordTexts, secretTexts, ordinaryTexts} {
		for _, text := range texts {
			f.Add(unmark.Replace(text))
		}
	}
	for _, unit := range hostileUnits {
		f.Add(strings.Repeat(unit, 100))
	}
	const planted = "Zq7planted"
	f.Fuzz(func(t *testing.T, text string) {
		if got := redact(text); !utf8.ValidString(got) {
			t.Errorf("%q gives invalid UTF-8: %q", text, got)
		}
		if strings.Contains(redact(text), "Zq7") {
			return
		}
		for _, line := range []string{"DB_PASSWORD=%s", "at postgres://u:%s@db", `{"value":"%s","name":"SENHA"}`} {
			whole := text + "\n" + fmt.Sprintf(line, planted)
			if got := redact(whole); strings.Contains(got, planted) {
				t.Errorf("%q gives %q", whole, got)
			}
		}
	})
}

func BenchmarkText(b *testing.B) {
	for name, line := range map[string]string{
		"plain":  "2027-01-02T04:33:00.123Z INFO [worker-3] GET /v1/orders/%d from 10.0.3.7:51234 answered 200 in 12 ms\n",
		"hinted": "time=2027-01-02T04:33:00Z level=info msg=\"cache hit: orders\" key=order-%d user=ana@example.com status=200\n",
		"logfmt": "time=2027-01-02T04:33:00Z level=info msg=\"request done\" method=GET path=/v1/orders/%d status=200 took=12ms\n",
		"json":   `{"time":"2027-01-02T04:33:00Z","level":"info","name":"web","msg":"request done","url":"https://shop/orders/%d","status":200}` + "\n",
	} {
		var log strings.Builder
		for i := 0; log.Len() < 5<<20; i++ {
			fmt.Fprintf(&log, line, i)
		}
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(log.Len()))
			for b.Loop() {
				redact(log.String())
			}
		})
	}
}
