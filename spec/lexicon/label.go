package lexicon

// The spellings of the four levels. Only these can make a POST a read, so a new word belongs in a list below.
var (
	SpellsRead        = &Sense{english: `read`, portuguese: `leitura`}
	SpellsMutate      = &Sense{english: `mutate mutation write`, portuguese: `mutacao`}
	SpellsDestructive = &Sense{english: `destructive delete`, portuguese: `destrutiva`}
	SpellsNever       = &Sense{english: `never human`, portuguese: `nunca`}
)

// The other words of a label.
var (
	// LabelReads, LabelMutates and LabelDestroys name a level or an action of that level.
	LabelReads = &Sense{
		english:    `readonly ro reader head`,
		portuguese: `consulta listagem visualizacao leitor`,
		includes:   []*Sense{SpellsRead, Looks},
	}
	LabelMutates = &Sense{
		english:    `readwrite rw writer mutating retype extend`,
		portuguese: `escrita gravacao criacao alteracao atualizacao edicao modificacao`,
		includes:   []*Sense{SpellsMutate, Writes},
	}
	LabelDestroys = &Sense{
		english:    `danger dangerous`,
		portuguese: `destrutivo perigoso perigosa`,
		includes:   []*Sense{SpellsDestructive, Destroys, Destruction, Irreversible},
	}
	// LabelRole says who may call, and nothing of what the call does.
	LabelRole = &Sense{
		english:    `manage management admin administer administrator owner unrestricted`,
		portuguese: `gerenciar gerenciamento gerir gestao administrar administracao administrador dono proprietario`,
	}
	// Denial keeps an operation from agents.
	Denial = &Sense{
		english: `forbidden forbid prohibited disallowed hidden hide none no not non false deny denied blocked disabled
			excluded manual noaccess noagent humanonly`,
		portuguese: `humano humana proibido proibida oculto oculta nenhum nenhuma ninguem nao sem falso negar negado
			negada bloqueado bloqueada vedado vedada desabilitado`,
		includes: []*Sense{SpellsNever},
	}
	// Only limits a label to the word beside it: read-only, staff-only.
	Only = &Sense{portuguese: `somente apenas so`, includes: []*Sense{OnlyAfter}}
	// OnlyAfter is an [Only] that follows what it limits.
	OnlyAfter = &Sense{english: `only`}
	// AllOf says that a caller needs every permission of a list.
	AllOf = &Sense{english: `and all allof hasall`, portuguese: `e todas todos`}
	// AnyOne says that a caller needs one permission of a list.
	AnyOne = &Sense{english: `or any anyof oneof hasany`, portuguese: `ou qualquer`}
	// LabelSubject is a key of a label whose value names a thing, and no action.
	LabelSubject = &Sense{
		english:    `resource product productname service description`,
		portuguese: `recurso produto servico descricao`,
	}

	// PermissionWord is any word that says what a permission allows.
	PermissionWord = AnyOf(LabelReads, LabelMutates, LabelDestroys, LabelRole, SpellsNever)
)
