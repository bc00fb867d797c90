package lexicon

// Variables names a collection of variables or settings.
var Variables = &Sense{
	english:  `config setting`,
	includes: []*Sense{EnvVariables, SecretNoun},
}

// EnvVariables names a collection whose keys are all a person's own choice.
var EnvVariables = &Sense{
	english:    `env var variable`,
	portuguese: `variavel variavei`,
}

// The keys of a name/value pair.
var (
	// PairNameEnding ends the key of a pair's name: variableName.
	PairNameEnding = AnyOf(Name, KeyNoun)
	// PairName is the whole of such a key, as in a change of an audit trail.
	PairName = &Sense{
		english:    `variable var env field header k`,
		portuguese: `variavel campo`,
	}
	// PairLabel is a pair's name only if what it holds is a secret's.
	PairLabel = &Sense{
		english:    `id label param parameter property`,
		portuguese: `rotulo parametro propriedade`,
	}
	// PairLocation is a list of keys that ends in that name, as in a message about a bad input.
	PairLocation = &Sense{english: `loc path`}
	// TableHeading is the list of a table's names, and TableRows that of its rows or one of them.
	TableHeading = &Sense{
		english:    `columns cols fields header headers`,
		portuguese: `colunas campos`,
	}
	TableRows = &Sense{
		english:    `rows row values data records results`,
		portuguese: `linhas valores dados registros`,
	}
	// PairPointer names the value of a JSON Patch operation.
	PairPointer = &Sense{english: `path`}
	// PairType says what a pair's value is.
	PairType = AnyOf(Kind)
	// PairValueEnding ends the key of a pair's value, real_value, or starts it, valor_anterior.
	PairValueEnding = &Sense{
		english:    `value`,
		portuguese: `valor`,
	}
	// PairValue is the whole of such a key.
	PairValue = &Sense{english: `values val v old new`}
	// PairValueElement follows a <key> in a property list.
	PairValueElement = &Sense{english: `string`}
	// PairOtherValue holds a value that the pair had or would have.
	PairOtherValue = &Sense{
		english: `before after from to previous current default input`,
		portuguese: `antes depois de para anterior atual novo padrao valoranterior valoratual valornovo valorantigo
			valorpadrao`,
	}
	// PairPayload is another word for a variable's value.
	PairPayload = &Sense{
		english:    `data content contents text plain plaintext raw secret`,
		portuguese: `dado conteudo segredo`,
	}
	// PairEnvelope passes what is known of a secret on to the pair inside it.
	PairEnvelope = &Sense{
		english:    `variable versions history`,
		portuguese: `variavel`,
		includes:   []*Sense{Envelope},
	}
	// SecretFlag, as a key that is true or as a pair's type, says that the pair's value is secret.
	SecretFlag = &Sense{
		english:    `secret sensitive masked secure issecret issensitive ismasked securestring secrettext`,
		portuguese: `secreto secreta segredo sensivel`,
	}
	// SecretType does so only as a type.
	SecretType = &Sense{
		english:    `encrypted`,
		portuguese: `criptografado criptografada`,
		includes:   []*Sense{SecretFlag},
	}
	// SecretReveal is a path's segment that asks for the value of the one before it.
	SecretReveal = &Sense{
		english:    `reveal show raw decrypt`,
		portuguese: `revelar mostrar exibir`,
	}
)

// The keys of objects whose shape says where their secret is.
var (
	// ManifestSecret is the kind of a Kubernetes Secret or of a list of them, or its usual type.
	ManifestSecret = &Sense{english: `secret secretlist opaque`}
	// ManifestSign is a key that only a manifest has.
	ManifestSign = &Sense{english: `metadata apiversion`}
	// ManifestData holds a Secret's values.
	ManifestData = &Sense{english: `data stringdata`}
	// WebKeySign is the key that every JSON Web Key has, and WebKeyPrivate holds its private parts.
	WebKeySign    = &Sense{english: `kty`}
	WebKeyPrivate = &Sense{english: `d p q dp dq qi k`}
	// TokenAccessor is the public half of a token whose TokenSecretID is the credential, as in Vault and Nomad.
	TokenAccessor = &Sense{english: `accessor accessorid`}
	TokenSecretID = &Sense{english: `secretid`}
	// TokenHolder names such a token, or the part of an API that issues them.
	TokenHolder = &Sense{
		english:  `acl approle`,
		includes: []*Sense{TokenNoun},
	}
	// KeyMaterial holds the key itself, in a key's object.
	KeyMaterial = &Sense{
		english:  `hash`,
		includes: []*Sense{SecretContent, PairValueEnding},
	}
	// RecordText holds the line of a log's record.
	RecordText = &Sense{
		english:    `message msg line lines log logs text output`,
		portuguese: `mensagem linha linhas texto`,
	}
)

// The words of free text.
var (
	// NoValue stands under a secret's name and is not the secret.
	NoValue = &Sense{
		english:    `true false yes no on off enabled disabled null none nil undefined`,
		portuguese: `sim nao verdadeiro falso nulo`,
	}
	// AuthScheme comes before the credential in an Authorization header.
	AuthScheme = &Sense{
		english:  `bearer`,
		includes: []*Sense{BasicScheme},
	}
	// BasicScheme is the one whose credential is user:password in base64.
	BasicScheme = &Sense{english: `basic`}
	// SecretRemark follows a secret's name and says something about it: "password: required".
	SecretRemark = &Sense{
		english: `required missing invalid expired expected incorrect wrong empty unset ok failed denied forbidden
			unauthorized not no is was must should cannot too to or and yes please variable flag option`,
		portuguese: `nao obrigatorio obrigatoria invalido invalida incorreta expirado expirada deve`,
	}
	// SecretIs and SecretTo join a secret's name to its value in a sentence: "the password is x".
	SecretIs = &Sense{
		english:    `is was`,
		portuguese: `e era`,
	}
	SecretTo = &Sense{
		english:    `to`,
		portuguese: `para`,
	}
	// SecretSet comes before that "to": "the password has been set to x".
	SecretSet = &Sense{
		english:    `has been set reset changed updated defaults`,
		portuguese: `foi definida redefinida alterada trocada`,
	}
	// SecretOf says whose it is: "the password for admin is x".
	SecretOf = &Sense{
		english:    `for of`,
		portuguese: `de do da`,
	}
	// SettingUser comes before an account's name, in a line that goes on to give its password.
	SettingUser = &Sense{english: `login user username`}
	// SecretPlaceholder is in what a manual writes in a secret's place: YOUR_TOKEN.
	SecretPlaceholder = &Sense{
		english:    `your my example xxx xxxx`,
		portuguese: `seu sua meu minha exemplo`,
	}
	// PermissionAction ends the name of a permission, as in secrets:read. A password that is such a word
	// goes unseen in password:word, so it is narrower than the words of a label.
	PermissionAction = &Sense{
		english: `read mutate mutation write destructive delete never human create add update edit set put replace
			revoke rotate reset search query list find get lookup`,
		portuguese: `leitura mutacao destrutiva nunca criar atualizar alterar excluir buscar consultar listar`,
	}
	// SettingDirective ends a word that is followed by a name and its value: proxy_set_header, SetEnv, header_up.
	SettingDirective = &Sense{english: `set header headerup env param append add setx`}
	// SettingUpstream is where a proxy passes a request on to.
	SettingUpstream = &Sense{english: `proxypass fastcgipass uwsgipass scgipass grpcpass memcachedpass`}
	// SQLPassword comes before a password in quotes.
	SQLPassword = &Sense{english: `password identifiedby`}
	// SQLPasswordClause does so with two words between.
	SQLPasswordClause = &Sense{english: `identifiedwith passwordfor`}
	// OptionWithoutValue is in an option that names a password and takes none: --no-password.
	OptionWithoutValue = &Sense{english: `no ask`}
)

// The commands whose short options take a password.
var (
	// CommandWithP takes -p PASSWORD, and CommandWithJoinedP takes -pPASSWORD.
	CommandWithP       = &Sense{english: `login mongosh mongodump mongorestore sshpass`}
	CommandWithJoinedP = &Sense{english: `mysql mysqladmin mysqldump mariadb mariadbadmin mariadbdump`}
	// CommandWithCapitalP takes -P PASSWORD, and CommandWithW takes -w PASSWORD.
	CommandWithCapitalP = &Sense{english: `sqlcmd mosquittopub mosquittosub`}
	CommandWithW        = &Sense{english: `ldapsearch ldapadd ldapmodify ldapwhoami`}
	// CommandWithLogin ends in USER PASSWORD, after -b or an ActionWithLogin.
	CommandWithLogin = &Sense{english: `htpasswd mosquittopasswd rabbitmqctl`}
	ActionWithLogin  = &Sense{english: `adduser changepassword authenticateuser`}
	// CommandReadingLogin reads USER:PASSWORD from its input, and OptionReadingInput makes another read a secret there.
	CommandReadingLogin = &Sense{english: `chpasswd`}
	OptionReadingInput  = &Sense{english: `stdin`}
	// CommandWithA takes -a PASSWORD.
	CommandWithA = &Sense{english: `rediscli valkeycli`}
	// CommandWithU takes -u USER:PASSWORD.
	CommandWithU = &Sense{english: `curl`}
)

// SecretState follows a secret's name in a log or a manual, and says what became of it or what form it has.
var SecretState = &Sense{
	english: `added removed deleted saved loaded found generated accepted rejected refreshed renewed issued stored
		successfully base sha md argon bcrypt pbkdf aes hs rs es oauth utf string varchar
			nvarchar char bytes uuid`,
	portuguese: `atualizada atualizado removida removido salva criada criado`,
}
