package secret

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/url"
	"strings"
	"testing"
)

// random returns the same made-up secret each time.
func random(length int, alphabet string) string {
	return randomFrom(rand.New(rand.NewPCG(1, uint64(length))), length, alphabet)
}

func randomFrom(r *rand.Rand, length int, alphabet string) string {
	text := make([]byte, length)
	for i := range text {
		text[i] = alphabet[r.IntN(len(alphabet))]
	}
	return string(text)
}

func inBase64(text string) string { return base64.StdEncoding.EncodeToString([]byte(text)) }

const (
	hexDigits = digits + "abcdef"
	someUUID  = "3f2a9c1e-7b4d-4e8a-9c2f-1a2b3c4d5e6f"
)

var (
	key32    = random(32, alphanumeric)
	keyLine  = random(64, alphanumeric+"+/")
	commit   = random(40, hexDigits)
	digest   = random(64, hexDigits)
	someJWT  = "eyJhbGciOiJIUzI1NiJ9" + ".eyJzdWIiOiJhbmEifQ." + random(43, alphanumeric)
	someHash = "$2y$05$" + random(53, alphanumeric+"./")
	compose  = "services:\n  db:\n    image: postgres:17\n    environment:\n      POSTGRES_PASSWORD: hunter2\n    restart: always\n"
)

func TestKnownFormatsAreHiddenWhereverTheyStand(t *testing.T) {
	credentials := []string{
		someJWT, someHash,
		"AKIA" + random(16, capitals+"234567"),
		"xoxb" + "-123456789012-1234567890123-" + random(24, alphanumeric),
		"SG." + random(22, alphanumeric) + "." + random(43, alphanumeric),
		"ghp" + "_" + strings.Repeat("a", 36),
		"$argon2id$v=19$m=65536,t=3,p=4$" + random(22, alphanumeric) + "$" + random(43, alphanumeric),
		"$$apr1$$" + random(8, alphanumeric) + "$$" + random(22, alphanumeric),
	}
	for _, f := range formats {
		for prefix := range strings.FieldsSeq(f.prefixes) {
			credentials = append(credentials, prefix+random(f.shortest+8, alphanumeric))
		}
	}
	for _, credential := range credentials {
		for _, place := range []string{"%s", "rejected %s after 3 tries", "X=%s", `{"note":"a\n%s"}`, "sent (%s).", "ana:%s", "?a=1&b=%s&c=2"} {
			text := fmt.Sprintf(place, credential)
			if got, want := redact(text), fmt.Sprintf(place, Marker); got != want {
				t.Errorf("%q gives %q", text, got)
			}
		}
	}
}

func TestEvidence(t *testing.T) {
	checkTexts(t, Password, []string{
		`BASIC_AUTH=«admin:x»`,
		`{"basicAuth":"«admin:1234»"}`,
		"env:\n- name: APP_BASIC_AUTH\n  value: «admin:x»\n",
		`{"auths":{"r.example":{"auth":"«` + inBase64("bot:x1") + `»"}}}`,
		"name: AUTH\n" + `{"value":"«x»","name":"SENHA"}`,
		`CREATE_SUPERUSER=admin:«` + key32 + `»`,
		`Authorization: «Basic ` + inBase64("ana:correct horse") + `»`,
		`adminPw=«x» db-pw=«x» ROOTPW=«x»`,
		`run REDISCLI_AUTH=«x» redis-cli`,
		`FIRST_PASS=«hunter2»`, `GRAFANAPASS=«x»`, `PROXY_PASS=«x»`, `DB_PASSWORD_PROD=«1»`, `DB_PASS=«1»`, `PASSWORD=«1»`,
		"db_password_billing=«x»\n",
		`{"type":"password","value":"«x»"}`,
		"credentials:\n  - type: password\n    value: «x»\n",
		`postgres://app:«2024#Verao»@h/x`, `mysql://app:«2024/Verao»@h/x`, `https://ana:«2024#Verao»@h/x`,
		`pg://db:5432?u=app&p=«` + key32 + `»&d=app`,
		`sshpass -p «x» ssh db`,

		// Only blanks between the name and the value.
		"port 6379\nrequirepass «foobared»\nmasterauth «x1y2z3»\n",
		`fastcgi_param DB_PASSWORD «x»;`,
		`SetEnv DB_PASSWORD "«a b»"`,
		`AuthLDAPBindPassword «hunter2»`,
		"Username ana\nPassword «hunter2»\n",
		`  stats auth «admin:x»`,
		"NAME         VALUE\nDB_PASSWORD  «hunter2»\nHOST         db",

		// On the next line.
		"db:\n  password:\n    «correct horse»\n  user: ana",
		"{\n  \"password\":\n    \"«x»\",\n  \"user\": \"ana\"\n}",
		"- name: DB_PASSWORD\n  value:\n    «x»\n",
		"DB_PASSWORD=\\\n  «x» run",
		"run --password \\\n  «x» --verbose",
		"args:\n  - --password\n  - «x»\n  - --verbose\n",
		"[\n  \"--password\",\n  \"«x»\"\n]",

		// Encoded.
		`compose=«` + inBase64(compose) + `» ok`,
		"file: |\n  «" + inBase64(compose)[:76] + "\n  " + inBase64(compose)[76:] + "»\nnext: 1",
		`GET /files/«` + inBase64("DB_PASSWORD=hunter2") + `» 200`, `«` + inBase64("🚀 \x1b[1mDB_PASSWORD\x1b[0m=x") + `»`,
		`"postgres:\\\/\\\/u:«x»@db"`, `"postgres:\\/\\/u:«x»\\u0040db"`,
		`GET /go?to=postgres%3A%2F%2Fu%3A«p%21x»%40db&b=1 200`,
		`next=%2Flogin%3Fpassword%3D«x»&b=2`,
		`{"pass\u0077ord":"«x»","n":`,
		`{"conf":"port 1\nrequirepass «hunter2»\nsave 60","n":1}`,
	})
	checkTexts(t, Secret, []string{
		`AUTH_SALT=«x»`, `DROP_PIN=«4821»`, `API_KEY=«123456»`, `PRIMARY_KEY=«` + key32 + `»`, `GH_PAT=«` + key32 + `»`,
		`config STRIPE_LIVE=«` + key32 + `» ok`, `MAILER=«` + digest + `»`, `tsig_key: «x»`, `stream_key=«` + key32 + `» n=1`,
		`{"name":"MAILER","value":"«` + key32 + `»"}`,
		`{"authorization_header":"«Bearer plum-7-stored»"}`, `AUTH_HEADER=«` + commit + `»`, `{"tokenHeader":"«X-Key: abc»"}`,
		`sent Bearer «` + key32 + `» to db`, `using token «` + key32 + `» for db`,
		`https://hooks.slack.com/«services/T024BE7LD00/B01ABCDEF12/` + key32 + `» failed`,
		`"https:\/\/discord.com\/api\/webhooks\/«123456\/` + key32 + `»"`,
		`https://chat.example.com/hooks/«` + random(26, smallLetters+digits) + `»`,
		`ALERT_WEBHOOK_URL=https:«//ci.example.com/in/` + key32 + `»`,
		`https://b.example/f?sv=2022-11-02&sig=«a%2Bb»&sp=r`, `https://b.example/f?X-Amz-Signature=«` + digest + `»`,
		`https://api.telegram.org/bot123456789:«AA` + key32 + `x/send»`,
		`ana:{SHA}«` + random(27, alphanumeric) + `=»`,
		`pbkdf2_sha256«$600000$` + key32 + `$` + key32 + `=»`,
		`{"kty":"EC","x":"` + key32 + `","d":"«` + key32 + `»"}`,
		`proxy_set_header X-Api-Key «x»;`, `proxy_set_header Authorization "«Bearer x»";`,
		`header_up Authorization «Bearer x»`, `set $api_key "«x»";`,
		"DB_PASSWORD\n  «hunter2»\n", `add_header X-Auth-Token «abc» always;`,
		"12:00 «" + keyLine + "»\n12:00 «" + keyLine + "»\n", `git.«ghp` + `_` + key32 + `»`, `/run?code=«` + key32 + `»&a=1`,
		`abc8Q~«` + key32 + `»`, `«` + inBase64("123456789012345678") + `.GaBcDe.` + key32 + `»`,
		"Password:\n«hunter2»\nready", "Your admin password is:\n\n«hunter2»\n",
		"Use the following password to go on with the installation:\n\n«" + random(32, hexDigits) + "»\n",
		`«` + inBase64("-----BEGIN PRIVATE KEY-----\n"+keyLine+"\n-----END PRIVATE KEY-----") + `»`,
		`«` + inBase64("\x30\x82\x04\xbe\x02\x01\x00\x30\x0d\x06\x09"+key32) + `»`,
		"want «-----BEGIN PRIVATE KEY----- first»\nm=\"«" + keyLine + "»\" n=1\nretrying\nready\n",
		"12:01 «" + keyLine + "»\n12:01 «Zx9=»\n12:01 -----END RSA PRIVATE KEY-----\n12:02 ready",
		"apiVersion: v1\ndata:\n  url: «eA==»\n  conf: «|\n    a\n    b»\nkind: Secret\n---\nkind: ConfigMap\ndata:\n  url: x\n",
		`{"apiVersion":"v1","data":{"a":"«eA==»","b":"«eQ==»"},"kind":"Secret","metadata":{"name":"db"}}`,
	})
	checkTexts(t, Public, []string{
		`FIRST_PASS=1`, `SECOND_PASS=12`, `RENDER_PASS=2`, `MARIADB_RANDOM_ROOT_PASSWORD=1`, `NO_TOKEN: "0"`, `GPIO_PIN=17`,
		"- name: FIRST_PASS\n  value: \"1\"\n", `TLS_KEY=/etc/ssl/private/web.pem`, `SALT_ROUNDS=12`,
		`TOKEN_REFRESH=3600`, `MAX_TOKEN=4096`, `SSL_KEY=web.pem`, `PROXY_PASS=http://app:3000`, `SSH_ASKPASS=prompt`, `USERNAME_KEY=email`,
		`GIT_COMMIT=` + commit, `RELEASE=` + commit, `DEPLOYED=` + commit, `IMAGE_DIGEST=sha256:` + digest, `CACHE_KEY=` + digest,
		`CLIENT_ID=` + key32, `RECAPTCHA_SITE_KEY=` + key32, `NEXT_PUBLIC_MAPS=` + key32, `PLAN_PRO=price_` + key32, `OWNER=` + someUUID,
		`OWNER=` + random(24, hexDigits), `credential=rgc-` + random(20, smallLetters+digits), `stream_key: 01` + random(24, capitals+digits),
		`API_KEY_HEADER=X-Api-Key`, `auth_header: X-Auth-V2`, `AUTH_HEADER="Bearer ${TOKEN}"`, `{"page_header":"Hello there"}`,
		`request_id=` + key32 + ` trace=` + digest, `deployed ` + key32, `HANDLER=getUserByIdV2HandlerFactory`,
		`DATA=/var/lib/docker/overlay2/` + digest, `IMAGE=registry.example.com/acme/web:` + commit,
		`next_cursor=` + someJWT, `?page_token=` + inBase64(`{"token":"abc","n":100}`), `id: ` + inBase64("ApiToken:12345678"),
		`CONFIG=` + inBase64("level: debug\nworkers: 4\n"), `CA=` + inBase64("-----BEGIN CERTIFICATE-----\n"+keyLine),
		`pk` + `_live_` + key32, `npm_config_fetch_retry_mintimeout_in_ms=1`, `sk-learn-is-a-library-for-machine-learning`,
		`sed 's/(a)(b)/$1$2/'`, `https://api.example.com/hooks/` + someUUID, `{"signature":"` + key32 + `"}`,
		`user: www-data:www-data`, `USER=1000:1000`, `AUTH=auth-service:9000`, `auth: https://sso.example.com`, `SMTP_AUTH=login`,
		`postgres://db:5432/app?user=ana@example.com`, `https://app:8443/@ana`, `http://grafana:3000/#/user/ana@example.com`,
		`proxy_pass http://app:3000;`, `fastcgi_pass php:9000;`, `proxy_set_header Authorization $http_authorization;`,
		`ssl_certificate_key /etc/ssl/web.key;`, `PASS src/login2.test.js`, `Password changed`, `DB_PASSWORD updated`,
		`NAME PASSWORD STATUS`, `wrong password ana@example.com`, `created secret ` + someUUID, `the token is base64`,
		`the password is required`, `set password policy`, `token expired`,
		"password:\nuser: ana\n", "Enter password:\nConnected\n", "DB_PASSWORD=\nHOST=db1234\n",
		`com.acme.user.password.Mailer: sent`, `GET /find?q=red%20shoes&next=%2Fcart 200`, `{"type":"password_reset","value":"x"}`,
		"kind: ConfigMap\ndata:\n  url: x\n", "DB_PASSWORD\nS3_BUCKET\n", "password\naddress2.city\n", `last_auth=2027-01-02T04:33:00Z`,
		"-----BEGIN CERTIFICATE-----\n" + keyLine + "\n" + keyLine + "\n" + keyLine + "\n", "built " + keyLine + "\nready\n",
	})
}

func TestRandomValuesAreToldFromWords(t *testing.T) {
	const tries = 2000
	r := rand.New(rand.NewPCG(2, 3))
	for _, alphabet := range []string{alphanumeric, hexDigits, alphanumeric + "+/", alphanumeric + "-_", smallLetters + digits} {
		found := 0
		for range tries {
			if Of("MAILER", randomFrom(r, 32, alphabet)) == Secret {
				found++
			}
		}
		if found < tries*97/100 {
			t.Errorf("%d of %d values of %s are found", found, tries, alphabet)
		}
	}
	for word := range strings.FieldsSeq(`claude-3-5-sonnet-20241022 Standard_D4s_v3_Promo ubuntu-22.04-x86_64-v20240101
		web-7d9f8c6b5d-x2x9k com.example.MyApplication 9223372036854775807 2027-01-02T04-33-00Z ECDHE-RSA-AES128-GCM-SHA256
		AmazonEC2ContainerRegistryReadOnly d1a2b3c4d5e6f7.cloudfront.net utf8mb4_unicode_520_ci America/Argentina/Buenos_Aires`) {
		if Of("MAILER", word) != Public {
			t.Errorf("%s is taken for a secret", word)
		}
	}
}

// FuzzDecoding plants a password after any text, and encodes the two. No encoding may shield it.
func FuzzDecoding(f *testing.F) {
	for _, text := range []string{"", compose, `a\u003d%3`, "%%41\\\\\\/é", `"\`, someJWT, inBase64(compose)} {
		f.Add(text)
	}
	f.Add("00\xff\x10\x00\x00") // its base64 has a provider's prefix after a slash
	const planted = "Zq7planted"
	f.Fuzz(func(t *testing.T, text string) {
		if strings.Contains(text, "Zq7") {
			return
		}
		whole := "# a file of settings\n" + text + "\nat postgres://u:" + planted + "@db"
		quoted, _ := json.Marshal(whole)
		escaped := strings.NewReplacer("/", `\/`, "@", `\u0040`).Replace(string(quoted))
		twice, _ := json.Marshal(escaped)
		for _, encoded := range []string{url.QueryEscape(whole), escaped, string(twice)} {
			if got := redact(encoded); strings.Contains(got, planted) {
				t.Errorf("%q gives %q", encoded, got)
			}
		}
		if got := redact("file " + inBase64(whole)); got != "file "+Marker {
			t.Errorf("%q in base64 gives %q", whole, got)
		}
	})
}
