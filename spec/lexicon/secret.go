package lexicon

// Variables names a collection of variables or settings.
var Variables = &Sense{
	english:    `env var variable secret config setting`,
	portuguese: `variavei segredo`,
}

// PermissionAction ends the name of a permission, as in secrets:read.
var PermissionAction = &Sense{
	english:    `read mutate mutation write destructive delete never human create add update edit set put replace revoke rotate reset search query list find get lookup`,
	portuguese: `leitura mutacao destrutiva nunca criar atualizar alterar excluir buscar consultar listar`,
}
