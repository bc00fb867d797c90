package lexicon

// The senses that many subjects share.
var (
	// Identifier names the value by which an API knows a resource.
	Identifier = &Sense{
		english:    `id uuid guid identifier`,
		portuguese: `identificador`,
	}
	// Unique adds nothing to the description of an identifier.
	Unique = &Sense{
		english:    `unique`,
		portuguese: `unico`,
	}
	// Name is what a person calls a resource.
	Name = &Sense{
		english:    `name`,
		portuguese: `nome`,
	}
	// Envelope is a key that wraps a reply's resource or list.
	Envelope = &Sense{
		english:    `data result results items embedded`,
		portuguese: `dados resultado resultados itens`,
	}
	// Filler can be left out of a name or a description. Tools' names depend on it: a new word renames some.
	Filler = &Sense{
		english: `a an the of for to in on by from with and this all`,
	}
)
