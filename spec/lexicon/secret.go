package lexicon

// The nouns that name a secret. Each has a rule of its own about the words around it.
var (
	// Password is one wherever it ends a word: PGPASSWORD.
	Password = &Sense{
		english:    `password passwd passphrase passcode masterauth redisauth rediscliauth`,
		portuguese: `palavrapasse`,
	}
	// PasswordPart is a password only as a word of its own, or after its owner: DBPASS, but not bypass or resenha.
	PasswordPart = &Sense{
		english:    `pass pwd pw pswd passw`,
		portuguese: `senha`,
	}
	// PasswordOrTally is the one of them that also counts tests and rounds.
	PasswordOrTally = &Sense{english: `pass`}
	// SecretNoun is the general word.
	SecretNoun = &Sense{
		english:    `secret`,
		portuguese: `segredo`,
	}
	// TokenNoun is a credential, or a place in a list.
	TokenNoun = &Sense{english: `token`}
	// KeyNoun is a credential, or an identifier.
	KeyNoun = &Sense{
		english:    `key`,
		portuguese: `chave`,
	}
	// AuthorizationNoun and CookieNoun are headers whose whole value is secret.
	AuthorizationNoun = &Sense{english: `authorization`}
	CookieNoun        = &Sense{english: `cookie`}
	// CredentialNoun is a secret, or the name of a stored one.
	CredentialNoun = &Sense{
		english:    `credential cred`,
		portuguese: `credencial credenciais`,
	}
	// SecretMaterial is secret where it ends a name.
	SecretMaterial = &Sense{
		english: `salt pepper psk mnemonic seedphrase recoveryphrase accesscode recoverycode backupcode
			erlangcookie vaultsecretid approlesecretid onetimesecretid`,
		portuguese: `codigodeacesso codigoderecuperacao`,
	}
	// NounFirst holds the nouns that come before the words which qualify them: senha_do_banco.
	NounFirst = &Sense{portuguese: `senha segredo chave`}
)

// The words around a secret's noun.
var (
	// SecretStore is a service that is reached with a password. It is also the scheme of its URLs.
	SecretStore = &Sense{
		english: `db database postgres postgresql pg pgsql mysql mariadb mongo mongodb redis rediss valkey mssql
			sqlserver clickhouse amqp amqps rabbitmq nats mqtt smtp smtps ftp sftp ldap ldaps`,
		portuguese: `banco`,
	}
	superuser = &Sense{english: `root admin master`}
	// SecretOwner has a password: DBPASS, smtp_password_mailgun.
	SecretOwner = &Sense{
		english:    `user mail email require store key`,
		portuguese: `usuario`,
		includes:   []*Sense{SecretStore, superuser},
	}
	// SecretQualifier says which one, or in what form: password_old, DB_PASSWORD_PROD.
	SecretQualifier = &Sense{
		english: `confirm confirmation again repeat new old current previous hash hashed digest encrypted encoded
			enc plain plaintext raw value pem base b hex json prod production prd staging stage stg dev development qa
			uat test sandbox live local primary secondary replica readonly ro rw backup legacy temp temporary default
			v`,
		portuguese: `confirmacao nova novo antiga antigo atual anterior valor producao homolog homologacao hml
			desenvolvimento teste`,
		includes: []*Sense{SecretStore, superuser},
	}
	// SecretContent follows a key in a kubeconfig: client-key-data.
	SecretContent = &Sense{
		english:    `data content material`,
		portuguese: `conteudo`,
	}
	// SecretMetadata is a fact even as a key among secrets: secrets.total.
	SecretMetadata = AnyOf(secretRecord, secretOrigin)
	secretRecord   = &Sense{
		english: `label type kind status state at by ref version digest description scope visibility count total
			items created updated policy algorithm error code cursor`,
		portuguese: `tipo`,
		includes:   []*Sense{Identifier, Name},
	}
	secretOrigin = &Sense{english: `source message`}
	// SecretLocator is such a fact when it is the whole key.
	SecretLocator = &Sense{english: `key url`}
	// SecretFact makes the name that of a fact about the secret: PASSWORD_MIN_LENGTH.
	SecretFact = &Sense{
		english: `path dir directory folder location url uri endpoint port arn header param field prefix suffix key
			realm domain min max minimum maximum length len size bit byte limit rate round cost iteration strength
			complexity score rule regex pattern ttl timeout lifetime lifespan life exp cron schedule subject age
			expire expiry expiration expired duration interval period window leeway validity minute hour day time date
			last history attempt retry rotation rotated changed change modified used usage set reset required require
			requirement enabled disabled enable disable allowed protected configured present exist valid verified mode
			method strategy format scheme alg algo encoding encoder hasher hashing validator issuer audience claim
			permission hint preview fingerprint prompt placeholder template stdin through invalid missing incorrect
			mismatch failed revoked not too`,
		portuguese: `em minimo maximo minima maxima dia hora minuto segundo expira expirada expirado alterada definida
			configurada obrigatoria habilitada incorreta invalida invalido tentativa regra requisito complexidade
			historico redefinicao recuperacao versao`,
		includes: []*Sense{secretRecord, secretHeading, SecretFile},
	}
	// SecretFile is where a secret is kept.
	SecretFile = &Sense{
		english:    `file filename`,
		portuguese: `arquivo`,
	}
	// SecretFactOrOwner is a fact too, unless it says whose a variable is: secret_backend, but API_KEY_BACKEND.
	SecretFactOrOwner = &Sense{
		english: `backend provider driver engine manager store storage owner creator host region env from command
			cmd ms second encryption authentication auth login recovery check validation form page flow link request
			setting`,
		includes: []*Sense{secretOrigin},
	}
	secretHeading = &Sense{
		portuguese: `politica tamanho validade expiracao dica forca caminho arquivo alteracao troca`,
	}
	// SecretLead is a fact that comes first, as Portuguese has it: politica_de_senha.
	SecretLead = &Sense{
		portuguese: `tem possui tipo nome`,
		includes:   []*Sense{secretHeading},
	}
	// SecretPresence starts the name of a flag: has_password.
	SecretPresence = &Sense{english: `has`}
	// SecretAbsence comes just before the noun, and says that there is none, or only its name: imagePullSecret.
	SecretAbsence = &Sense{english: `empty`}
	SecretByName  = &Sense{english: `pull existing`}
	// SecretSwitch makes a small number a flag or a count: RANDOM_ROOT_PASSWORD=1, FIRST_PASS=2.
	SecretSwitch = &Sense{
		english: `no allow disable enable use require force skip show hide random generate reset change check
			verify first second third final last single multi two max min num`,
		portuguese: `sem permitir usar exigir gerar mostrar`,
	}
	// KeyOfCredential makes a credential of a key or a token: api_key, chave_privada.
	KeyOfCredential = &Sense{
		english: `api private priv secret access signing encryption decryption master auth refresh license jwt hmac
			account client session tls ssl tsig shared preshared unseal`,
		portuguese: `privada secreta mestra criptografia assinatura`,
	}
	// KeyOfRecord makes an identifier of a key, however random it looks: CACHE_KEY.
	KeyOfRecord = &Sense{
		english: `site cache partition sort routing foreign unique object idempotency project duplicate dup dedup
			dedupe invalid missing unknown`,
		portuguese: `pix`,
		includes:   []*Sense{PublishedValue},
	}
	// KeyOfThing does so too, except of a variable whose value looks random: USERNAME_KEY, PRIMARY_KEY.
	KeyOfThing = &Sense{
		english: `primary evaluated bucket resource lock queue row range shard snapshot issue correlation
			aggregation lookup tag label topology username uid lang language locale field attribute claim`,
		includes: []*Sense{KeyOfRecord},
	}
	// NoOwner makes another word of a short noun: bypass, resenha.
	NoOwner = &Sense{
		english:    `by com encom over under sur tres multi single two low high band render ask rosen`,
		portuguese: `re de`,
	}
	// KeyOfAPI may be followed by any word: api_key_sendgrid.
	KeyOfAPI = &Sense{english: `api`}
	// TokenOfAccess follows a token in Portuguese: token_de_acesso.
	TokenOfAccess = &Sense{
		portuguese: `acesso api autenticacao autorizacao sessao renovacao atualizacao`,
	}
	// TokenOfPage makes a token a position or a receipt.
	TokenOfPage = &Sense{
		english:  `starting forward backward skip`,
		includes: []*Sense{PlaceInList, checkpoint},
	}
	// PlaceInList names a cursor, or the object that holds one.
	PlaceInList = &Sense{
		english:  `after before offset bookmark`,
		includes: []*Sense{pagePosition},
	}
	// CookieHeader comes before a cookie in the name of a header: Set-Cookie.
	CookieHeader = &Sense{english: `set http`}
	// CredentialPath comes before credentials that are a file's path: GOOGLE_APPLICATION_CREDENTIALS.
	CredentialPath = &Sense{english: `application`}
	// SourceExtension ends the name of a file, which a log or a stack trace may give: db_password.go.
	SourceExtension = &Sense{
		english: `go js jsx ts tsx py rb java kt cs php rs c cpp h ex sh sql html vue txt md yml yaml`,
	}
)

// The names whose value decides.
var (
	// SecretLike holds a secret if its value looks random.
	SecretLike = &Sense{
		english: `pat sk apihash jwt seed otp totp bearer dsn devicecode authcode authorizationcode invitecode
			codeverifier`,
		portuguese: `semente`,
		includes:   []*Sense{SecretLogin, AuthorizationNoun, SecretNoun, TokenNoun, KeyNoun, Password, PasswordPart},
	}
	// SecretLogin holds a password if its value is user:password.
	SecretLogin = &Sense{
		english:  `auth basicauth userpass userpwd`,
		includes: []*Sense{CredentialNoun},
	}
	// SecretUser does so only if what follows the colon could not be a group or a port.
	SecretUser = &Sense{
		english:    `user superuser login account admin`,
		portuguese: `usuario conta`,
	}
	// SecretPIN is a secret if its value is a number of some length.
	SecretPIN = &Sense{english: `pin pincode`}
	// URLSignature is the parameter that makes a link a credential.
	URLSignature = &Sense{english: `sig signature hmac`}
	// URLCode does so too if its value looks random, as in OAuth.
	URLCode = &Sense{english: `code`}
	// KeyExtension ends the name of a key's file.
	KeyExtension = &Sense{english: `pem key crt der json jks pfx`}
	// WorkingDirectory is the shell's variable that is spelled like a password.
	WorkingDirectory = &Sense{english: `pwd oldpwd`}
	// SecretHeader, after a word for a secret, holds a header's name or its whole value: authorization_header.
	SecretHeader = &Sense{
		english:    `header`,
		portuguese: `cabecalho`,
	}
	// SecretHook is an address that anybody who knows it can post to.
	SecretHook = &Sense{english: `webhook hook`}
	// RandomByNature ends the name of a value that looks random and is no secret.
	RandomByNature = &Sense{
		english: `sid arn ref slug hash sha md digest checksum fingerprint thumbprint etag commit rev revision
			version release build tag image serial nonce trace span traceparent request host hostname node pod
			container instance cluster zone region account tenant org organization project workspace team client user
			username bucket database queue topic channel folder dir path file prefix address wallet audience aud price
			plan product model cert certificate crt ca pubkey publickey sitekey verification accessor kid`,
		portuguese: `versao conta projeto usuario certificado`,
		includes:   []*Sense{Identifier, Name, PlaceInList},
	}
	// KeyByFingerprint is a key that goes by a fingerprint as long as a commit hash: GPG_KEY.
	KeyByFingerprint = &Sense{english: `gpgkey gpgkeys pgpkey`}
	// DigestOf, before a slash, makes a name that of a digest: checksum/secret.
	DigestOf = &Sense{english: `checksum`}
	// PublishedValue, anywhere in a name, says that the value is meant to be seen.
	PublishedValue = &Sense{
		english:    `public pub pubkey publishable`,
		portuguese: `publica publico`,
	}
)
