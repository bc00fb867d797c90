package lexicon

import "strings"

var (
	// framing names a header that says how a request is carried, or would turn it into another one.
	framing = &Sense{
		english: `host connection upgrade contenttype contentlength transferencoding acceptencoding
			httpmethod httpmethodoverride methodoverride originalurl rewriteurl`,
	}
	// clientHeader names a header that is the HTTP client's to set, or the person's.
	clientHeader = &Sense{english: `accept cookie forwardedhost`, includes: []*Sense{framing}}
	// idempotencyKey ends the name of the header that makes a write safe to repeat.
	idempotencyKey = &Sense{english: `idempotencykey`, portuguese: `chaveidempotencia chavedeidempotencia`}

	// OpenHeader names a header whose value is no secret, however long.
	OpenHeader = &Sense{english: `accept acceptlanguage useragent origin referer`}
	// Precondition names the header that makes a write depend on the version that was read.
	Precondition = &Sense{english: `ifmatch`}
	// Streaming names a parameter that asks for an answer that never ends.
	Streaming = &Sense{english: `follow watch stream`, portuguese: `seguir acompanhar`}
	// RequestID ends the name of a header that holds the identifier under which a request was logged.
	RequestID = &Sense{english: `requestid`, portuguese: `idrequisicao iddarequisicao`}
	// TraceID stands in for a missing [RequestID].
	TraceID = &Sense{english: `xcorrelationid xtraceid`, portuguese: `xidcorrelacao xiddecorrelacao`}

	// SignIn names the page, the path or the host where a person proves who they are.
	SignIn = &Sense{
		english:    `login logon signin sso saml oauth oauth2 oidc auth authorize authenticate authentication session`,
		portuguese: `entrar autenticar autenticacao autorizar`,
	}
	// SignInQuery names a parameter of a sign-in page: who asks, or where to go back to.
	SignInQuery = &Sense{
		english:    `samlrequest responsetype redirecturi redirecturl redirectto returnto returnurl callbackurl rd`,
		portuguese: `urlretorno urlderetorno`,
	}
	// GatewayHeader names a header that only a gateway's own refusal has.
	GatewayHeader = &Sense{
		english: `cfmitigated cfaccessaud cfaccessdomain xgoogiapgeneratedresponse xamznwafaction xsquiderror
			xpomeriuminterceptedresponse`,
	}
	// signature ends the name of the parameter by which a link carries its own authority.
	signature = &Sense{english: `signature sig hmac token jwt`, portuguese: `assinatura`}

	// Elsewhere tells, beside a word for the organisation, that a resource belongs to another.
	Elsewhere = &Sense{
		english:    `another other different belongs owned`,
		portuguese: `outra outro diferente pertence`,
	}
)

// IsFramingHeader reports whether a header belongs to each request, so that it can have no fixed value.
func IsFramingHeader(name string) bool {
	return framing.Has(unprefixed(name)) || IsIdempotencyHeader(name)
}

// IsClientHeader reports whether a header belongs to HTTP itself, or would turn a request into another one.
func IsClientHeader(name string) bool { return clientHeader.Has(unprefixed(name)) }

// IsIdempotencyHeader reports whether a header makes a write safe to repeat.
func IsIdempotencyHeader(name string) bool { return idempotencyKey.closes(Fold(name)) }

// IsMethodOverride reports whether a parameter outside the headers would change a request's method.
// The underscore tells it from a filter named "method".
func IsMethodOverride(name string) bool { return strings.EqualFold(name, "_method") }

// IsRequestID reports whether a header holds a [RequestID].
func IsRequestID(name string) bool { return RequestID.closes(Fold(name)) }

// IsSignature reports whether a query parameter signs its link.
func IsSignature(name string) bool { return signature.closes(Fold(name)) }
