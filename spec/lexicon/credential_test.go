package lexicon

import (
	"strings"
	"testing"
)

func TestCredentialNames(t *testing.T) {
	for _, c := range []struct {
		names         string
		query, header bool
	}{
		{`client_secret clientSecret CLIENT-SECRET X-Session-Token xsessiontoken access_token Authorization
			X-Api-Key refresh_token tokenDeAcesso chave_api`, true, true},
		{`token X-Vault-Token X-Amz-Security-Token Ocp-Apim-Subscription-Key Proxy-Authorization secret secret_key
			X-Webhook-Secret has_api_key X-Autorização`, false, true},
		{`page_token pageToken X-Page-Token next_token X-Nomad-NextToken x-ms-continuation-token X-Amz-Client-Token
			X-Token-Pagina X-Proxima-Token sort_key X-Partition-Key X-Request-Id token_id secret_name If-Match`, false, false},
	} {
		for name := range strings.FieldsSeq(c.names) {
			if IsCredential(name) != c.query || IsCredentialHeader(name) != c.header {
				t.Errorf("%s: want %t in a query and %t in a header", name, c.query, c.header)
			}
		}
	}
}
