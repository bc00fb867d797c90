package secret

import "testing"

func TestSentences(t *testing.T) {
	checkTexts(t, Password, []string{
		`The default password is «hunter2».`, `the password is «x1y2z3»`, `A senha é «Verao2024»`,
		`Your password is: «x1y2z3»`,
		`a nova senha do banco é «Verao2024», anote`, `password for the admin user is "«x1y2z3»"`,
		`the password has been reset to «Zq7!pw» today`, `A senha foi alterada para «Verao2024».`,
		`machine h login ana password «hunter2»`, `user admin password «hunter2» groups a`,
	})
	// These may be prose.
	checkTexts(t, Secret, []string{
		`the password is «broken!»`, `the password for db is «vault.prod.v2»`, `add the password to «vault2»`,
		`senha e «email2»`, `the token is «x1y2z3»`, `the password is "«sunshine»"`, `reset password «user123» now`,
	})
	checkTexts(t, Public, []string{
		`the password was sent to ana2024`, `the password for ana2024 is wrong`, `the password is base64-encoded`,
		`the password is argon2id`, `the password is 12 characters`, `The password is stored in 1Password`,
		`the password policy is strict2`, `a senha do usuario e email2`, `the first pass of v2 is build42`,
		`the password for the app is DB_PASSWORD`, `password of ana\nis x1y2z3`,
	})
}

func TestValuesBesideTheirNames(t *testing.T) {
	checkTexts(t, Password, []string{
		`define('DB_PASSWORD', '«wordpress»');`, `define( "DB_PASSWORD", "«x»" );`, `put("password", "«x1y2z3»")`,
		`env=[["DB_PASSWORD","«x1y2z3»"]]`,
		`| DB_PASSWORD | «x1y2z3» | web |`, " smtp_password │ «x1y2z3»\n host │ db", `**Password:** «x1y2z3»`,
		`**Senha**: «x1y2z3»`, `DB_PASSWORD ?= «x»`, `~ password = "«a»" -> "«b»"`, `password: "«a»" => "«b»"`,
		"variable \"db_password\" {\n  type = string\n  default = \"«x»\"\n}\nvariable \"a\" {\n  default = \"b\"\n}",
		"Content-Disposition: form-data; name=\"password\"\r\n\r\n«a b»\r\n--b",
		`{&quot;password&quot;:&quot;«x»&quot;,&#34;user&#34;:&#34;ana&#34;}`, `&lt;password&gt;«x»&lt;/password&gt;`,
		`got [{"op":"add","path":"/db/password","value":"«x»"},{"op":"add","path":"/db/host","value":"db"}]`,

		`db.setPassword("«x1y2z3»")`, `senha -> «x1y2z3»`, `2027-01-02T04:33:00:pwd=«x»`,
		"`DB_PASSWORD`: «x1y2z3»", `NEO4J_AUTH=«neo4j/verao2024»`,
		`<key>Password</key><string>«x»</string><key>Host</key><string>db</string>`,
		`ALTER USER a IDENTIFIED WITH mysql_native_password BY '«x»';`, `SET PASSWORD FOR 'a'@'%' = '«x»';`,
		`sqlcmd -S db -U sa -P «x» -Q go`, `ldapsearch -D cn=a -w «x» -b c`, `openssl pkcs12 -passin pass:«x» -in a`,
		`htpasswd -bc users ana «x» && ls`, `rabbitmqctl add_user ana '«x»'`,
		`echo "root:«x»" | chpasswd`, `echo -n «x» | docker login -u ana --password-stdin`,
	})
	checkTexts(t, Secret, []string{
		`got {"kind":"PASSWORD","data":"«x»"} {"kind":"USER","data":"ana"}`,
		`got {"field":"api_key","before":"«x»","after":"«y»"}`,
		`[{'loc': ('body', 'password'), 'input': '«x»'}, {'loc': ('body', 'age'), 'input': 'y'}]`,
		`Password for 'https://ana@h': «x1y2z3»`, `Senha (root): «x1y2z3»`,
		`got {"secrets":{"db":"«x»", "smtp":"«y»"},"host":"db"}`,
		`got {"data":{"a":"«eA==»"},"metadata":{"name":"db"},"type":"Opaque"}`,
		`GPG_PRIVATE_KEY=«` + commit + `»`, `CHECKSUM_SECRET=«` + digest + `»`,
	})
	checkTexts(t, Public, []string{
		`required: ["password", "email"]`, `t("password", "Password")`, `need("DB_PASSWORD", "DB_HOST")`,
		`getenv("DB_PASSWORD", "")`, `fail("DB_PASSWORD", "it is not set")`, `| user | password | role |`,
		`| DB_PASSWORD | required |`, `echo $PASSWORD | base64`, `echo "$TOKEN" | docker login --password-stdin`,
		`explain htpasswd -b usage here`, `htpasswd -b is not supported now`, `| password | varchar2 |`,
		`getPassword("db")`, `Password for ana: wrong`, `AUTH=oauth/google`, `password -> hash`, `token ORDER BY 'a'`,
		`echo hello | grep password`, `htpasswd -c users ana2024`, `rabbitmqctl set_user_tags ana administrator`,
		"variable \"db_password\" {\n  description = \"Of the database\"\n}", `a &amp; b &lt; password`,
		`{"path":"/v1/orders","data":"x","level":"token"}`, `{"secrets":{"name":"db"}}`,
		`GPG_KEY=` + commit, `checksum/secret: ` + digest, `refund re_` + random(24, alphanumeric),
	})
}
