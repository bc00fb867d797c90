package secret

import (
	"strings"
	"testing"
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
