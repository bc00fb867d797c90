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
	// Labels names pairs that describe a resource, and hold no secret.
	Labels = &Sense{
		english:    `label tag annotation`,
		portuguese: `rotulo etiqueta anotacao`,
	}
	// Kind names the field that says which of a few kinds something is.
	Kind = &Sense{
		english:    `type kind`,
		portuguese: `tipo`,
	}
	// pagePosition makes a token a place in a list, and no credential: next_page_token.
	pagePosition = &Sense{
		english:    `page paging pagination next prev previous continuation continue cursor marker`,
		portuguese: `pagina paginacao proximo proxima`,
	}
	// checkpoint makes a token the point from which work goes on, and no credential: sync_token.
	checkpoint = &Sense{
		english:    `start scroll sync delta resume idempotency`,
		portuguese: `idempotencia`,
	}
	// Filler can be left out of a name. Tools' names depend on it: a new word renames some, so add it to [SmallWord].
	Filler = &Sense{
		english: `a an the of for to in on by from with and this all`,
	}
	// SmallWord can be left out of a description. It lacks "no" and "os", which mean something in English.
	SmallWord = &Sense{
		portuguese: `o as um uma de do da dos das em na para por com e`,
		includes:   []*Sense{Filler},
	}
)
