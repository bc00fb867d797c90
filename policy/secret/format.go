package secret

import (
	"slices"
	"strings"

	"zero-mcp/spec/prose"
)

// A format is a kind of credential that its issuer marks with a prefix.
type format struct {
	prefixes string // with spaces between them
	shortest int    // of what follows the prefix
	// common is set for a prefix that ordinary names start with too. What follows it must look random.
	common bool
}

var formats = []format{
	{prefixes: "ghp_ gho_ ghu_ ghs_ ghr_ github_pat_", shortest: 20},                        // GitHub
	{prefixes: "glpat- gldt- glrt- glptt- glcbt- glsoat- glagent- gloas-", shortest: 16},    // GitLab
	{prefixes: "ATATT3 ATCTT3 ATBB", shortest: 24},                                          // Atlassian
	{prefixes: "xoxb- xoxp- xoxa- xoxr- xoxs- xoxc- xoxe- xoxe. xapp-", shortest: 10},       // Slack
	{prefixes: "sk_live_ sk_test_ rk_live_ rk_test_ sk_prod_ whsec_", shortest: 10},         // Stripe, Clerk, Svix
	{prefixes: "sk-ant- sk-proj- sk-svcacct- sk-admin- sk-or-v1- sk-lf-", shortest: 20},     // model providers
	{prefixes: "AIza ya29. GOCSPX-", shortest: 24},                                          // Google
	{prefixes: "dop_v1_ doo_v1_ dor_v1_ fo1_ fm1r_ fm1a_ fm2_ nfp_ HRKU-", shortest: 30},    // hosts
	{prefixes: "hvs. hvb. hvr. dp.pt. dp.st. dp.ct. dp.sa. ops_eyJ atlasv1.", shortest: 20}, // secret stores
	{prefixes: "dckr_pat_ dckr_oat_ pypi-AgE rubygems_ cmVmdGtu AKCp", shortest: 20},        // registries
	{prefixes: "glsa_ glc_eyJ sntrys_ sntryu_ NRAK- dt0c01. phx_ xaat-", shortest: 20},      // monitoring
	{prefixes: "sbp_ sb_secret_ pscale_tkn_ pscale_pw_ AVNS_ tskey-", shortest: 16},         // databases and networks
	{prefixes: "shpat_ shpca_ shppa_ shpss_ sq0atp- sq0csp- APP_USR- aact_", shortest: 22},  // commerce
	{prefixes: "xkeysib- xsmtpsib- lin_api_ PMAK- figd_ CFPAT- pul- SG.", shortest: 36},     // mail and tools
	{prefixes: "AGE-SECRET-KEY-1", shortest: 40},
	{prefixes: "sk- sk_ gsk_ xai- pplx- r8_ hf_ nvapi- tvly- pcsk_ lsv2_", shortest: 30, common: true},
	{prefixes: "npm_ ntn_ re_ secret_ dapi EAAA EAAB EAAC EAAG", shortest: 32, common: true},
	{prefixes: "rnd_ ory_at_ ory_rt_ ory_pat_ ory_st_", shortest: 26, common: true},
}

// The prefixes of the two formats that have a rule of their own.
var (
	accessKeyPrefixes = []string{"AKIA", "ASIA"}
	jwtPrefixes       = []string{"eyJ", "eyAi"}
)

// formatOf holds the formats by prefix, and prefixHints finds where a prefix may start.
var formatOf, prefixHints = indexFormats()

func indexFormats() (map[string]*format, *hints) {
	index := make(map[string]*format, 128)
	prefixes := slices.Concat(accessKeyPrefixes, jwtPrefixes)
	for i := range formats {
		for prefix := range strings.FieldsSeq(formats[i].prefixes) {
			index[prefix] = &formats[i]
			prefixes = append(prefixes, prefix)
		}
	}
	return index, hintsOfWords(prefixes)
}

// longestJWT bounds how far the parts of a token that starts inside a run are looked for.
const longestJWT = 2048

// credentialStart returns where a credential of a known format starts in a run, or -1.
// It starts the run or follows a separator, and goes on to the run's end.
func credentialStart(run string) int {
	for i := prefixHints.skip(run); len(run)-i >= shortestRandom; i += 1 + prefixHints.skip(run[i+1:]) {
		startsPiece := i == 0 || !alphanumericBytes[run[i-1]]
		if startsPiece && isCredential(run[i:min(len(run), i+longestJWT)]) {
			return i
		}
	}
	return -1
}

func isCredential(word string) bool {
	for _, prefix := range prefixHints.words[letterCodes[word[0]]] {
		body, ok := strings.CutPrefix(word, prefix)
		if ok && formatOf[prefix] != nil && formatOf[prefix].fits(body) {
			return true
		}
	}
	return isAccessKeyID(word) || isJWT(word)
}

func (f *format) fits(body string) bool {
	if len(body) < f.shortest {
		return false
	}
	body = body[:min(len(body), longestRandom)]
	if f.common {
		body, _, _ = strings.Cut(body, "/")
	}
	_, longestPiece := changeRate(body)
	if f.common {
		isOnePiece := longestPiece == len(body) && len(body) >= f.shortest
		isNoWord := digitBytes.hasAny(body) || isMixedCase(body) && !isCamelCase(body)
		return isOnePiece && isNoWord || longestPiece >= shortestRandom && looksRandom(body)
	}
	return longestPiece >= shortestRandom || strings.ContainsAny(body, digits) || looksRandom(body)
}

// isAccessKeyID reports whether a word is the first half of an AWS key.
func isAccessKeyID(word string) bool {
	const length = 20
	id := word[:alphanumericBytes.prefixLength(word)]
	return len(id) == length && prose.HasAnyPrefix(id, accessKeyPrefixes...) && !hasLower(id)
}

// isChatBotToken reports whether a word is Discord's: a bot's number in base64, a time and a signature.
func isChatBotToken(word string) bool {
	const shortest = 59
	if len(word) < shortest || strings.IndexByte("MNO", word[0]) < 0 || strings.Count(word, ".") != 2 {
		return false
	}
	first, _, _ := strings.Cut(word, ".")
	number, _ := decodeText(first)
	return isNumber(number)
}

// isJWT reports whether a word is a signed or encrypted JSON Web Token: its first part is JSON in base64.
func isJWT(word string) bool {
	return prose.HasAnyPrefix(word, jwtPrefixes...) && strings.Count(word, ".") >= 2
}

// A hook is a provider's address whose path is the credential.
type hook struct{ host, path string }

var hooks = []hook{
	{"hooks.slack.com", "/"},
	{"discord.com", "/api/webhooks/"},
	{"discordapp.com", "/api/webhooks/"},
	{"webhook.office.com", "/"},
	{"outlook.office.com", "/webhook/"},
	{"hooks.zapier.com", "/hooks/"},
	{"open.feishu.cn", "/open-apis/bot/v2/hook/"},
	{"open.larksuite.com", "/open-apis/bot/v2/hook/"},
	{"maker.ifttt.com", "/trigger/"},
	{"api.netlify.com", "/build_hooks/"},
	{"api.vercel.com", "/v1/integrations/deploy/"},
	{"hc-ping.com", "/"},
}

// hookPrefixLength returns how much of an address, without its scheme, comes before a webhook's credential, or 0.
func hookPrefixLength(address string) int {
	slash := strings.IndexByte(address, '/')
	if slash <= 0 || len(address)-slash < shortestRandom {
		return 0
	}
	host := address[:slash]
	path := address[slash:]
	for _, h := range hooks {
		hasKey := strings.HasPrefix(path, h.path) && len(path) > len(h.path)+shortestRandom
		if hasKey && strings.HasSuffix(host, h.host) {
			return slash + len(h.path)
		}
	}
	// Mattermost and Rocket.Chat, on any host.
	const selfHosted = "/hooks/"
	if key, ok := strings.CutPrefix(path, selfHosted); ok && looksRandom(key) && !isIdentifier(key) {
		return slash + len(selfHosted)
	}
	return 0
}

// hashSchemes start a password's hash in the crypt format, after its first dollar sign.
var hashSchemes = strings.Fields(`2a$ 2b$ 2x$ 2y$ 1$ 5$ 6$ 7$ y$ gy$ apr1$ P$ H$ S$
	argon2 scrypt$ pbkdf2 bcrypt- sha1$`)

// hashNames come just before the first dollar sign of a hash, in Django and PostgreSQL.
var hashNames = strings.Fields("pbkdf2_sha256 pbkdf2_sha1 bcrypt_sha256 SCRAM-SHA-256")

// hashLabels come just before a hash in base64, in htpasswd files and LDAP.
var hashLabels = strings.Fields("{SHA} {SSHA} {SHA256} {SSHA256} {SSHA512} {MD5}")

var hashBytes = setOf(alphanumeric + "$./+=-:")

// hashLength returns the length of the password's hash that starts a text, or 0.
func hashLength(text string) int {
	// Compose doubles each dollar sign.
	scheme := strings.TrimLeft(text[:min(len(text), shortestRandom)], "$")
	if !strings.HasPrefix(text, "$") || !prose.HasAnyPrefix(scheme, hashSchemes...) {
		return 0
	}
	return hashBodyLength(text)
}

func hashBodyLength(text string) int {
	const (
		shortest = 26
		longest  = 300
	)
	text = text[:min(len(text), longest)]
	end := hashBytes.prefixLength(text)
	// Argon2 and scrypt list their costs: m=65536,t=3,p=4.
	for end+2 < len(text) && text[end] == ',' && text[end+2] == '=' {
		end += 1 + hashBytes.prefixLength(text[end+1:])
	}
	if _, longestPiece := changeRate(text[:end]); end < shortest || longestPiece < 8 {
		return 0
	}
	return end
}

// isPrivateKeyDER reports whether bytes start a private key in PKCS #1, PKCS #8, SEC 1 or OpenSSH's format.
// All but the last are a sequence that opens with a version of 0 or 1, which no certificate or public key does.
func isPrivateKeyDER(der []byte) bool {
	const sequence = 0x30
	if strings.HasPrefix(string(der), "openssh-key") {
		return true
	}
	if len(der) < 8 || der[0] != sequence {
		return false
	}
	content := der[2:]
	if der[1] == 0x81 || der[1] == 0x82 { // the length takes that many more bytes
		content = der[2+der[1]&3:]
	}
	isVersion := content[0] == 0x02 && content[1] == 1 && content[2] <= 1
	return isVersion && (content[3] == 0x02 || content[3] == 0x04 || content[3] == sequence)
}
