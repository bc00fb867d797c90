package secret

import (
	"slices"
	"strings"
	"sync"

	"zero-mcp/spec/lexicon"
)

// longestName is how much of a name's end is read.
const longestName = 200

// A role is a set of things that a word does in the name of a secret.
type role uint16

const (
	qualifies   role = 1 << iota // says which one, or in what form: password_old, DB_PASSWORD_PROD
	describes                    // makes the name that of a fact about the secret: PASSWORD_MIN_LENGTH
	mayDescribe                  // does so too, unless it says whose a variable is: SECRET_BACKEND, but API_KEY_BACKEND
	metadata                     // is a fact even as a key among secrets: secrets.total
	leads                        // describes from the front, as Portuguese has it: politica_de_senha
	owns                         // has a password: DBPASS, smtp_password_mailgun
	credential                   // makes a credential of a key: api_key, chave_privada
	identifies                   // makes an identifier of a key: CACHE_KEY
	pages                        // makes a token a position or a receipt
)

// roles is the one table of the words around a secret's noun. They have no accents.
var roles = sync.OnceValue(func() map[string]role {
	return wordTable(map[role]string{
		qualifies: `confirm confirmation confirmacao again repeat new old current previous nova novo antiga antigo atual anterior
			hash hashed encrypted encoded enc plain plaintext raw value valor pem base b
			prod production prd producao staging stage stg homolog homologacao hml dev development desenvolvimento qa uat test teste
			sandbox live local primary secondary replica readonly ro rw backup legacy temp temporary default v`,
		qualifies | owns: `db database banco root admin master postgres postgresql pg mysql mariadb mongo mongodb redis smtp`,
		owns:             `user mail ftp ldap rabbitmq require store key`,
		describes | metadata: `id uuid name nome label type tipo kind status state at by ref version digest description scope
			visibility count total items created updated policy algorithm error code cursor`,
		mayDescribe | metadata: `source message`,
		mayDescribe: `backend provider driver engine manager store owner creator host region env from command cmd ms second
			encryption authentication auth login recovery check validation form page flow link request setting`,
		describes: `file path dir directory folder location url uri endpoint port arn header param field prefix suffix key
			min max minimum maximum length len size bit byte limit rate round cost iteration strength complexity score rule regex pattern
			ttl timeout lifetime lifespan age expire expiry expiration expired duration interval period window leeway validity
			minute hour day time date last history attempt retry rotation rotated changed change modified used usage set
			reset required require enabled disabled enable allowed protected configured present exist valid verified
			mode method strategy format scheme alg algo encoding encoder hasher hashing validator
			issuer audience claim permission hint preview fingerprint prompt template stdin through
			invalid missing incorrect mismatch failed revoked not too
			em minimo maximo minima maxima dia hora minuto segundo expira expirada expirado alterada definida configurada obrigatoria
			habilitada incorreta invalida invalido tentativa regra requisito complexidade historico redefinicao recuperacao versao`,
		describes | leads: `politica tamanho validade expiracao dica forca caminho arquivo alteracao troca`,
		leads:             `tem possui tipo nome`,
		credential: `api private priv secret access signing encryption master auth refresh license jwt hmac account client session tls ssl
			privada secreta mestra criptografia assinatura`,
		identifies: `public pub publishable site cache partition sort routing primary foreign unique object idempotency project
			duplicate dup invalid missing unknown pix`,
		pages: `page paging pagination next prev previous continuation continue cursor marker sync resume start starting after before
			forward backward skip delta scroll idempotency pagina proximo proxima`,
	})
})

func (r role) of(word string) bool { return roles()[word]&r != 0 }

func (r role) among(words []string) bool { return slices.ContainsFunc(words, r.of) }

// Classify is the one test of names, for both directions. It finds the last noun that names
// a secret, and then asks whether the words after it say which one, or say something about it.
func Classify(name string) Secrecy {
	if name = name[max(0, len(name)-longestName):]; !maybeSecret(name) || isWord(name, "key") {
		return Public
	}
	// With dots it may be a file or a logger, whose other words mean anything.
	n := secretName{words: lexicon.Words(name), dotted: strings.Contains(name, "."), variable: strings.ToUpper(name) == name}
	for i, word := range n.words {
		n.words[i] = strings.TrimRight(word, digits)
	}
	// Portuguese puts the noun first: senha_da_chave_privada.
	if len(n.words) > 0 && n.words[0] == "senha" && !n.isDescribed(0) {
		return Password
	}
	joined, qualified := strings.Join(n.words, ""), true
	for i, word := range slices.Backward(n.words) {
		if word == "" {
			continue
		}
		if kind, open := n.noun(i, joined); kind != Public {
			return kindIf(!n.isLed(i) && (qualified || open && !n.isDescribed(i)), kind)
		}
		joined = joined[:len(joined)-len(word)]
		qualified = qualified && (qualifies.of(word) || word == "data" && strings.HasSuffix(joined, "key")) // a kubeconfig's client-key-data
	}
	return Public
}

type secretName struct {
	words    []string
	dotted   bool
	variable bool // in capitals: what follows a variable's noun is whatever its author likes
}

// noun returns what the word at i names, and whether any word may qualify it.
// Joined is the words up to that one, run together.
func (n secretName) noun(i int, joined string) (kind Secrecy, open bool) {
	word, before, after := n.words[i], n.words[:i], n.words[i+1:]
	previous := ""
	if i > 0 {
		previous = before[i-1]
	}
	for _, noun := range [...]string{"pass", "pwd", "senha", "secret", "token", "key"} {
		stem, ok := strings.CutSuffix(word, noun)
		if ok && stem != "" && ((owns | credential | qualifies).of(stem) || n.variable && (noun == "secret" || noun == "token")) {
			word, previous = noun, stem // DBPASS, apikey
			break
		}
	}
	for _, noun := range [...]string{"password", "passwd", "passphrase"} {
		if strings.HasSuffix(lexicon.Singular(joined), noun) { // PGPASSWORD, passPhrase
			word = "password"
		}
	}
	switch word {
	case "password":
		kind, open = kindIf(previous != "empty", Password), n.variable || owns.of(previous)
	case "senha", "senhas":
		kind, open = Password, n.variable || owns.of(previous)
	case "pass", "pwd", "pw":
		kind, open = kindIf(word != "pw" || i > 0, Password), n.variable && i > 0 || owns.of(previous)
	case "secret", "segredo":
		kind = kindIf(previous != "pull" && previous != "existing", Secret) // imagePullSecret holds the name of one
		open = n.variable || word == "segredo" && i == 0 || previous == "webhook" || credential.of(previous)
	case "secrets", "segredos":
		kind = Secret
	case "token":
		kind = kindIf(credential.of(previous) || !pages.of(previous) && (n.variable || !pages.among(before)), Secret)
		open = n.variable || previous == "api" || slices.ContainsFunc(after, func(word string) bool { // token_de_acesso
			return isOneOf(word, "acesso", "api", "autenticacao", "autorizacao", "sessao", "renovacao", "atualizacao")
		})
	case "key":
		kind = kindIf(credential.of(previous) || n.variable && i > 0 && !identifies.among(before), Secret)
		open = previous == "api" || n.variable && credential.of(previous)
	case "keys", "tokens": // not a model's max_tokens
		kind = kindIf(credential.of(previous), Secret)
	case "chave": // a chave de acesso is an invoice's number
		kind, open = kindIf(credential.among(after), Secret), true
	case "authorization":
		kind = kindIf(i <= 1, Secret)
	case "cookie":
		kind = kindIf(i == 0 || previous == "set" || previous == "http", Secret)
	case "credentials": // Google's is a file's path
		kind = kindIf(n.variable && previous != "application", Secret)
	}
	return kind, open && !n.dotted
}

// isDescribed reports whether a word after the noun at i makes the name that of a fact about it.
func (n secretName) isDescribed(i int) bool {
	facts := describes
	if !n.variable || i == 0 && n.words[0] != "senha" {
		facts |= mayDescribe
	}
	return slices.ContainsFunc(n.words[i+1:], func(word string) bool { return facts.of(word) || facts.of(lexicon.Singular(word)) })
}

// isLed reports whether the first word does so: has_password, politica_de_senha, id_do_segredo, but not id_token.
func (n secretName) isLed(i int) bool {
	first, noun := n.words[0], lexicon.Singular(n.words[i])
	return first == "has" || !n.dotted && isOneOf(noun, "senha", "segredo", "chave", "token") && (leads.of(first) || first == "id" && noun != "token")
}

func kindIf(condition bool, kind Secrecy) Secrecy {
	if condition {
		return kind
	}
	return Public
}

// IsMetadata reports whether a key describes a secret, and is not a secret's own name.
func IsMetadata(key string) bool {
	words := lexicon.Words(key)
	if len(words) == 0 || strings.ToUpper(key) == key {
		return false
	}
	last := words[len(words)-1]
	return metadata.of(last) || len(words) == 1 && (last == "key" || last == "url")
}

// wordTable gives each word the union of the sets that list it.
func wordTable(lists map[role]string) map[string]role {
	table := map[string]role{}
	for set, words := range lists {
		for word := range strings.FieldsSeq(words) {
			table[word] |= set
		}
	}
	return table
}
