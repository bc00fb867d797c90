package secret

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"zero-mcp/spec/lexicon"
)

func TestClassify(t *testing.T) {
	for want, names := range map[Secrecy]string{
		Password: `password PGPASSWORD passPhrase PaSsWoRd DBPASS DB_PW requirepass novasenha
			DB_PASSWORD_PROD POSTGRES_PASSWORD_2 SERVICE_PASSWORD_64_APP DB_PASS_BILLING DB_PASSWORD_OWNER PASSWORD_FOR_ANA
			passwordOld password_confirmation password_hash password_v2 smtp_password_mailgun db.password.staging
			DB_SENHA_PROD SENHA_BACKEND senha_do_banco senhaPadrão senha.cofre senha_da_chave_privada`,
		Secret: `API_KEY_STAGING API_KEY_BACKEND api_key_sendgrid JWT_SECRET_V2 JWTSECRET SECRET_KEY_BASE client_secret_google api_token_cloudflare
			APP_KEY STRIPE_KEY_LIVE AccountKey client-key-data DB_CREDENTIALS Set-Cookie
			TOKEN_GITHUB GITHUBTOKEN GH_PAGES_TOKEN SYNC_WORKER_TOKEN page_access_token password_reset_token id_token
			CHAVE_API_PROD chave_de_criptografia token_de_autenticacao CLIENTE_SEGREDO_PROD segredo_webhook`,
		Public: `password_policy has_password passwordless password_updated_at password_reset_url password_strength passenger bypass
			PASSWORD_MIN_LENGTH PASSWORD_SALT_ROUNDS PASSWORD_ENCRYPTION PASSWORD_TOO_SHORT DB_PASSWORD_FILE DB_PASSWORD_FILE_PROD
			MYSQL_ALLOW_EMPTY_PASSWORD PASS_RATE db_password_last_rotated reset-password-emails db_password.go
			SENHA_TAMANHO_MINIMO senha_expira_em senha_definida tem_senha politica_de_senha resenha id_do_segredo tipo_token
			next_page_token NEXT_TOKEN token_proxima_pagina token_type token_budget ACCESS_TOKEN_EXPIRE_MINUTES TOKEN_SERVICE_URL max_tokens
			key api_key_id api_key_prefix api_key_last4 AWS_ACCESS_KEY_ID CACHE_KEY NEXT_PUBLIC_STRIPE_KEY ssh_key chave_pix chave_de_acesso
			secret_name SECRET_BACKEND SECRETS_DIR imagePullSecret client_secret_expires_at GOOGLE_APPLICATION_CREDENTIALS cookie_name`,
	} {
		for name := range strings.FieldsSeq(names) {
			if got := Classify(name); got != want {
				t.Errorf("%s: secrecy %d, want %d", name, got, want)
			}
		}
	}
}

// inEveryStyle spells the words of a name in each case style but capitals.
func inEveryStyle(words []string) []string {
	titled := make([]string, len(words))
	for i, word := range words {
		titled[i] = strings.ToUpper(word[:1]) + word[1:]
	}
	return []string{
		strings.Join(words, "_"), strings.Join(words, "-"), strings.Join(words, "."),
		strings.Join(titled, ""), strings.Join(titled, "-"), words[0] + strings.Join(titled[1:], ""),
	}
}

// A name's verdict does not depend on its case style. The one exception is that capitals make it a variable's.
func TestCaseStyleDoesNotMatter(t *testing.T) {
	around := lexicon.AnyOf(lexicon.SecretOwner, lexicon.SecretQualifier, lexicon.SecretFact, lexicon.SecretFactOrOwner,
		lexicon.SecretLead, lexicon.KeyOfCredential, lexicon.KeyOfRecord, lexicon.TokenOfPage).All()
	// Single letters run together in camel case, and ".go" is a file's ending.
	around = slices.DeleteFunc(around, func(word string) bool { return len(word) == 1 || lexicon.SourceExtension.Has(word) })
	around = append(around, "stripe", "billing", "s3", "n8n", "2", "has")
	secrets := nounSense().All()

	r := rand.New(rand.NewPCG(1, 2))
	seen := map[Secrecy]int{}
	for range 20_000 {
		var words []string
		for range r.IntN(4) {
			words = append(words, around[r.IntN(len(around))])
		}
		words = slices.Insert(words, r.IntN(len(words)+1), secrets[r.IntN(len(secrets))])
		names := inEveryStyle(words)
		asField := Classify(names[0])
		asVariable := ClassifyVariable(names[0])
		seen[asField]++
		for _, name := range names {
			if Classify(name) != asField || ClassifyVariable(name) != asVariable {
				t.Fatalf("%s and %s differ", name, names[0])
			}
		}
		if upper := strings.ToUpper(names[0]); Classify(upper) != asVariable || ClassifyVariable(upper) != asVariable {
			t.Fatalf("%s differs from the variable %s", upper, names[0])
		}
	}
	if len(seen) != 3 {
		t.Errorf("the names have only the verdicts %v", seen)
	}
}

// The prefilter passes every noun, alone and after its owner.
func TestEveryPasswordNounCounts(t *testing.T) {
	for _, noun := range lexicon.AnyOf(lexicon.Password, lexicon.PasswordPart).All() {
		for _, name := range append(inEveryStyle([]string{"admin", noun}), noun, "admin"+noun) {
			if Classify(name) != Password || !ContainsPassword(name+"=hunter2") {
				t.Errorf("%s is no password", name)
			}
		}
	}
}

func TestAccentsHideNoNoun(t *testing.T) {
	for name, want := range map[string]Secrecy{
		"SÊNHA":             Password,
		"pass\u200bwörd":    Password,
		"código_de_acesso":  Secret,
		"Ana Conceição":     Public,
		"política_de_senha": Public,
	} {
		if got := Classify(name); got != want {
			t.Errorf("Classify(%q) = %d, want %d", name, got, want)
		}
	}
}
