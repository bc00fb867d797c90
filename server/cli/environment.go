package cli

import (
	"errors"
	"strings"

	"zero-mcp/httpclient"
	"zero-mcp/policy/secret"
)

func (in *invocation) baseURL() string { return setting(in.Getenv("ZERO_API_BASE_URL")) }

// credentials returns what the variables say, unchecked.
func (in *invocation) credentials() httpclient.Credentials {
	return httpclient.Credentials{
		Token:      in.token(),
		TokenFile:  pathSetting(in.Getenv("ZERO_TOKEN_FILE")),
		Headers:    in.headers(),
		ClientCert: pathSetting(in.Getenv("ZERO_CLIENT_CERT")),
		ClientKey:  pathSetting(in.Getenv("ZERO_CLIENT_KEY")),
	}
}

// headers returns ZERO_HEADERS, where a line may be a placeholder of its own.
func (in *invocation) headers() string {
	lines := strings.Split(unquoted(in.Getenv("ZERO_HEADERS")), "\n")
	for i, line := range lines {
		lines[i] = setting(line)
	}
	return strings.TrimRight(strings.Join(lines, "\n"), "\n")
}

// token returns ZERO_TOKEN without the word that goes before it in a header, which may be followed by a placeholder.
func (in *invocation) token() string {
	token := setting(in.Getenv("ZERO_TOKEN"))
	scheme, rest, _ := strings.Cut(token, " ")
	if strings.EqualFold(scheme, "Bearer") {
		return setting(rest)
	}
	return token
}

// A secretVariable is a variable whose value must be in no argument and no message.
type secretVariable struct {
	variable string
	httpclient.Credentials
}

func (in *invocation) secrets() []secretVariable {
	return []secretVariable{
		{"ZERO_TOKEN", in.credentials()},
		{"ZERO_MCP_SECRET", httpclient.Credentials{Token: setting(in.Getenv("ZERO_MCP_SECRET"))}},
	}
}

// scrub keeps a message from repeating a secret that was typed in the wrong place.
func (in *invocation) scrub(message string) string {
	for _, s := range in.secrets() {
		message = s.Scrub(message, secret.Marker)
	}
	return message
}

// missing returns an error that names every required setting that is not there.
func (in *invocation) missing() error {
	var lacks []string
	if in.org == "" {
		lacks = append(lacks, "--org is missing: pass the organisation's identifier, as in --org org_01...")
	}
	if in.baseURL() == "" {
		lacks = append(lacks, in.notSet("ZERO_API_BASE_URL")+
			": set it to the API's address (production is https://api.zero.nnumbers.com.br).")
	}
	if credentials := in.credentials(); credentials.Token == "" && credentials.TokenFile == "" {
		lacks = append(lacks, in.missingToken())
	}
	if len(lacks) == 3 {
		lacks = append(lacks, "To try it with no account, run `zero-mcp demo`; for the commands, `zero-mcp --help`.")
	}
	if lacks == nil {
		return nil
	}
	indent := strings.Repeat(" ", len(logPrefix))
	return usageError{errors.New(strings.Join(lacks, "\n"+indent))}
}

func (in *invocation) missingToken() string {
	if in.unexpanded("ZERO_TOKEN_FILE") && !in.unexpanded("ZERO_TOKEN") {
		return in.notSet("ZERO_TOKEN_FILE") + ": set it to the file that holds the token, or set ZERO_TOKEN."
	}
	return in.notSet("ZERO_TOKEN") + ": set it to the token that the Zero CLI uses, " +
		"or ZERO_TOKEN_FILE to a file that holds it."
}

func (in *invocation) notSet(variable string) string {
	if in.unexpanded(variable) {
		return variable + " is not set (it holds a placeholder that the client did not expand)"
	}
	return variable + " is not set"
}

// unexpanded reports whether a variable that counts as unset holds a placeholder.
func (in *invocation) unexpanded(variable string) bool {
	return strings.ContainsAny(in.Getenv(variable), "$%")
}
