package lexicon

import "strings"

var (
	// Credential is a name by which APIs take proof of who is calling.
	Credential = &Sense{
		english: `authorization apikey apitoken accesstoken authtoken authkey authenticationtoken
			authorizationtoken privatetoken personalaccesstoken sessiontoken securitytoken refreshtoken idtoken
			bearertoken oauthtoken jwt jwttoken clientsecret clientassertion appsecret consumersecret
			secretaccesskey subscriptionkey applicationkey`,
		portuguese: `chaveapi chavedeapi chavedaapi tokenapi tokendeapi tokendaapi tokenacesso tokendeacesso
			tokensessao tokendesessao tokenautenticacao tokendeautenticacao segredocliente segredodocliente`,
	}
	// headerCredential is a credential in a header. In a query it may be data, such as the key of a stored secret.
	headerCredential = &Sense{
		english:    `secret secretkey accesskey appkey sessionkey privatekey masterkey adminkey credential credentials`,
		portuguese: `autorizacao segredo credencial credenciais chavesecreta`,
		includes:   []*Sense{Credential},
	}
	// bookmark makes a token a place in a list, or the handle of some work, and no credential.
	bookmark = &Sense{
		english:    `consistency version change request client lock lease fencing upload confirm confirmation`,
		portuguese: `anterior continuacao versao confirmacao`,
		includes:   []*Sense{pagePosition, checkpoint},
	}
	// TokenScheme goes before a key in the Authorization header.
	TokenScheme = &Sense{english: `bearer token apikey key`}
	// Prefix is how a description speaks of a [TokenScheme].
	Prefix = &Sense{english: `prefix prefixed prepend prepended`, portuguese: `prefixo prefixado precedido`}
)

// IsCredential reports whether the name of a query parameter or a cookie is a credential's.
func IsCredential(name string) bool { return Credential.Has(unprefixed(name)) }

// IsCredentialHeader is [IsCredential] for a header, which often has its vendor's name in front.
func IsCredentialHeader(name string) bool {
	folded := unprefixed(name)
	if headerCredential.closes(folded) {
		return true
	}
	qualifier, isToken := strings.CutSuffix(folded, "token")
	return isToken && !bookmark.closes(qualifier)
}

// unprefixed folds a name, and drops the X that marks it as not standard.
func unprefixed(name string) string { return strings.TrimPrefix(Fold(name), "x") }

// closes reports whether a folded name ends in a word with the sense.
func (s *Sense) closes(folded string) bool {
	for i := range len(folded) {
		if s.Has(folded[i:]) {
			return true
		}
	}
	return false
}
