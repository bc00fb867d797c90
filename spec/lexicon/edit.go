package lexicon

// The senses by which a write is matched with what is stored.
var (
	// VariableSet names a list, a map or a text of variables, which may have secrets among them.
	VariableSet = &Sense{
		english:    `envs dotenv environment`,
		portuguese: `variaveis`,
		includes:   []*Sense{EnvVariables, SecretNoun},
	}
	// VariableSetFirst does so from the front, as Portuguese has it: variaveis_de_ambiente.
	VariableSetFirst = &Sense{
		portuguese: `variaveis segredos`,
	}
	// VariableText is a [VariableSet] even as a text, where "environment" or "secret" is one value.
	VariableText = &Sense{
		english:  `env envs dotenv vars variables secrets`,
		includes: []*Sense{VariableSetFirst},
	}
	// Carrier names a text that often has a secret within it.
	Carrier = &Sense{
		english:    `url uri dsn command cmd script config configuration compose manifest`,
		portuguese: `comando configuracao manifesto`,
	}
	// ValueSet names a map that may hold variables under a plainer name.
	ValueSet = &Sense{
		english:    `body value data item`,
		portuguese: `valor valores dado itens`,
	}
	// Saves is a verb that writes over what is there.
	Saves = &Sense{
		english:    `save set put replace overwrite update sync write configure edit modify`,
		portuguese: `salvar gravar definir substituir sobrescrever atualizar sincronizar configurar editar alterar`,
	}
	// Mask is what an API, or an agent, writes in place of a value that it does not give.
	Mask = &Sense{
		english: `redacted hidden masked filtered sensitive sensitivevalue encrypted omitted withheld concealed
			unchanged keep keepexisting keepcurrent existing same placeholder`,
		portuguese: `oculto oculta mascarado mascarada omitido criptografado inalterado manter`,
	}
	// Includes asks a read for more than it gives by default.
	Includes = &Sense{
		english:    `include with show reveal expand`,
		portuguese: `incluir com mostrar exibir revelar`,
	}
	// Title is what a person knows a resource by, when it has no [Name].
	Title = &Sense{
		english:    `displayname fullname title label slug email hostname host domain username login key path`,
		portuguese: `nomeexibicao nomedeexibicao nomecompleto titulo rotulo dominio chave`,
	}
	// Metadata is the member in which some resources keep their name.
	Metadata = &Sense{
		english:    `metadata attributes`,
		portuguese: `metadados atributos`,
	}
)
