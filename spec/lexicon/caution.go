package lexicon

// The senses by which a sentence of a description warns of what a write does.
var (
	// Caution announces a warning.
	Caution = &Sense{
		english:    `warning caution careful beware danger dangerous`,
		portuguese: `atencao cuidado aviso perigo perigoso`,
	}
	// LossOutcome says that something is gone afterwards, or cannot be taken back.
	LossOutcome = &Sense{
		english: `removed removes deleted deletes erased erases destroyed destroys wiped wipes lost lose loses loss
			overwritten overwrite overwrites replaced replaces cleared clears discarded discards dropped drops
			revoked revokes invalidated invalidates irreversible irreversibly undone unrecoverable permanently
			downtime`,
		portuguese: `removido removida apagado apagada apaga excluido excluida exclui perdido perdida perde perda
			sobrescrito sobrescrita sobrescreve substituido substituida substitui descartado descartada descarta
			revogado revogada revoga invalida irreversivel desfeito desfeita permanentemente indisponibilidade`,
	}
)
