package lexicon

var (
	// SaysPassword is a password in the name of an operation, where "pass" is a verb.
	SaysPassword = &Sense{
		english:    `pwd resetcredential credentialreset`,
		portuguese: `senha`,
		includes:   []*Sense{Password},
	}
	// PasswordRule is a phrase about passwords that holds none.
	PasswordRule = &Sense{
		english:    `passwordpolicy passwordrule passwordrequirement passwordcomplexity`,
		portuguese: `politicasenha regrasenha requisitosenha`,
	}
)
