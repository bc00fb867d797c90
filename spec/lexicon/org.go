package lexicon

import (
	"slices"
	"strings"
)

// The senses that tell where a contract takes the organisation.
var (
	// Organisation is the organisation's own name.
	Organisation = &Sense{
		english:    `org organization organisation tenant`,
		portuguese: `organizacao`,
	}
	// Tenant may stand for the organisation in a contract that does not use its own name.
	Tenant = &Sense{
		english:    `team workspace account owner realm`,
		portuguese: `conta equipe`,
	}
	// Tenancy is a word for the organisation whose collection, /tenants, may as well be a product's own data.
	Tenancy = &Sense{english: `tenant`}
	// Slug is a name that serves as an identifier.
	Slug = &Sense{english: `slug`}
	// Second makes a noun another one than the caller's: target_org, org_destino.
	Second = &Sense{
		english:    `target new to from source destination dest other parent`,
		portuguese: `nova novo outra outro destino origem`,
	}
	// Provider is a service elsewhere that has organisations of its own: azure_tenant_id.
	Provider = &Sense{
		english: `azure aad ad entra microsoft ms365 o365 aws gcp google oci openstack github gitlab gitea bitbucket
			okta auth0 clerk workos oidc oauth saml sso idp ldap sentry grafana loki mimir influx influxdb datadog
			openai salesforce slack snyk sonar terraform vercel atlas`,
	}
	// CloudCredential stands beside the tenant in a credential for another cloud.
	CloudCredential = &Sense{english: `clientid clientsecret subscriptionid`}
	// OrgAttribute follows "org_" in a name or a role, and in no id: org_id, org_admin.
	OrgAttribute = &Sense{
		english:    `member user viewer editor billing role setting level wide default created updated deleted`,
		portuguese: `membro usuario papel padrao`,
		includes:   []*Sense{Identifier, Name, Slug, PermissionWord},
	}
	// Comparison stands between a name and its value in a query: org_id eq 42.
	Comparison = &Sense{english: `eq in is`}

	// keyLead can come before the noun in the name of a key: X-Zero-Org, filter[org_id], id_da_org.
	keyLead = &Sense{
		english:    `x zero filter where`,
		portuguese: `filtro`,
	}
	// keyJoint can join the words of a key's name: org_id_or_slug, id_da_org.
	keyJoint = &Sense{
		english:    `or eq`,
		portuguese: `da do de ou`,
	}
	// KeyKind says that a name's value identifies what its noun stands for.
	KeyKind = AnyOf(Identifier, Slug)
)

// IsOrgName reports whether a name is the organisation's own, as org, X-Org-Id and idOrganizacao are.
func IsOrgName(name string) bool {
	noun, _ := KeyOf(name, Organisation.All())
	return noun != ""
}

// KeyOf returns the noun, if any, that a name is the key of, and whether the name says that it is an
// identifier. It goes by letters, since a name may be written with no separator: "orgid".
func KeyOf(name string, nouns []string) (noun string, identifier bool) {
	folded := Fold(name)
	for _, noun := range nouns {
		before, after, found := strings.Cut(folded, noun)
		if found && spelledBy(before, keyLead, KeyKind, keyJoint) && spelledBy(after, KeyKind, keyJoint) {
			return noun, !spelledBy(before, keyLead) || !spelledBy(after, keyJoint)
		}
	}
	return "", false
}

// spelledBy reports whether letters are nothing but a few words that have one of the senses.
func spelledBy(letters string, senses ...*Sense) bool {
	const mostLetters = 24
	if letters == "" || len(letters) > mostLetters {
		return letters == ""
	}
	for end := 1; end <= len(letters); end++ {
		isWord := slices.ContainsFunc(senses, func(s *Sense) bool { return s.Has(letters[:end]) })
		if isWord && spelledBy(letters[end:], senses...) {
			return true
		}
	}
	return false
}
