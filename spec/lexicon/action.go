package lexicon

// What an operation does, by its verb. A verb is listed in its plain form: see [Sense.HasVerb].
var (
	// Looks is a verb that only reads.
	Looks = &Sense{
		english: `read view show get fetch retrieve describe inspect lookup find search query watch browse
			download`,
		portuguese: `ler ver visualizar exibir mostrar obter buscar pesquisar consultar baixar detalhar`,
		includes:   []*Sense{Enumerates},
	}
	// Enumerates is a verb that returns a list.
	Enumerates = &Sense{english: `list`, portuguese: `listar`}
	// Rehearses is a verb that tries an action without doing it: rollback/validate.
	Rehearses = &Sense{
		english:    `check precheck preflight preview simulate estimate dryrun`,
		portuguese: `simular simulacao estimar previa checar`,
		includes:   []*Sense{Validates},
	}
	// Validates may record its verdict.
	Validates = &Sense{english: `validate`, portuguese: `validar`}

	// Writes is a verb that changes something.
	Writes = &Sense{
		english: `new edit modify set put replace save write rename move resize publish apply execute exec invoke
			send submit approve reject generate renew register provision unlock retry rerun unarchive duplicate
			configure connect disconnect unlink bind unbind mount unmount migrate invalidate unset unpublish
			downgrade toggle accept decline subscribe unsubscribe unblock change patch scale run trigger upload
			import sync grant invite merge install upgrade lock archive clone copy fork launch link`,
		portuguese: `editar modificar definir salvar gravar escrever renomear mover escalar aplicar executar enviar
			importar conceder convidar aprovar gerar renovar registrar arquivar clonar duplicar copiar configurar
			conectar desconectar migrar trocar mudar substituir redimensionar sincronizar instalar bloquear
			desbloquear rejeitar aceitar disparar agendar`,
		includes: []*Sense{ActsByName, Attaches},
	}
	// Acts is a verb that changes something even at the end of the path of a GET.
	Acts = &Sense{
		english: `start stop restart reboot shutdown poweron poweroff deploy redeploy pause unpause resume
			suspend unsuspend rebuild rotate promote enable disable activate deactivate regenerate`,
		portuguese: `iniciar parar reiniciar implantar ativar desativar habilitar
			desabilitar pausar retomar suspender publicar promover`,
		includes: []*Sense{Destroys},
	}
	// ActsByName does so in a GET's name or summary. A path may end in one of these for a form, or for news.
	ActsByName = &Sense{
		english:    `update upsert`,
		portuguese: `atualizar atualiza alterar altera`,
		includes:   []*Sense{Acts, Creates},
	}
	// Creates is a verb that makes something.
	Creates = &Sense{
		english:    `create add insert`,
		portuguese: `criar cria adicionar adiciona incluir inserir cadastrar cadastra`,
	}
	// Attaches is a verb that joins two things, or parts them.
	Attaches = &Sense{
		english:    `assign unassign attach detach associate disassociate`,
		portuguese: `atribuir associar desassociar vincular desvincular`,
	}
	// AlsoNoun is a verb that may describe the noun after it instead: change requests, restore points.
	AlsoNoun = &Sense{
		english: `change patch scale run trigger upload import sync grant invite merge install upgrade lock
			archive clone copy fork launch link start restart reboot shutdown deploy pause resume suspend rebuild
			rotate promote cleanup rollback restore transfer new set mount`,
	}

	// Destroys is a verb that takes something away.
	Destroys = &Sense{
		english: `remove clean cleanup clear flush kill terminate discard abort cancel revert undo reset rollback
			restore transfer evict uninstall unregister deregister decommission deprovision reinstall reimage
			teardown undeploy`,
		portuguese: `remover limpar matar abortar cancelar cancela reverter reverte desfazer desfaz restaurar
			restaura redefinir resetar transferir transfere desinstalar reinstalar descomissionar desprovisionar
			descadastrar encerrar`,
		includes: []*Sense{Erases},
	}
	// Erases is a verb that destroys wherever it stands in a sentence.
	Erases = &Sense{
		english: `delete destroy purge prune revoke wipe erase truncate expunge shred`,
		portuguese: `excluir exclui deletar deleta apagar apaga destruir destroi expurgar revogar revoga eliminar
			descartar`,
	}
	// Ends is a verb whose participle, as a status, ends a resource: cancelled. A cleared alert is still there.
	Ends = &Sense{
		english:    `remove kill terminate discard abort cancel revert decommission`,
		portuguese: `remover abortar cancelar reverter`,
		includes:   []*Sense{Erases},
	}
	// Destruction is the noun of a verb that destroys.
	Destruction = &Sense{
		english: `deletion destruction removal cancellation cancelation revocation restoration eviction gc`,
		portuguese: `exclusao remocao limpeza cancelamento reversao restauracao redefinicao revogacao transferencia
			destruicao expurgo eliminacao`,
	}
	// SaysDestruction is a verb that destroys, or its noun.
	SaysDestruction = AnyOf(Destroys, Destruction)
	// DestroyingPhrase destroys, though neither of its words does.
	DestroyingPhrase = &Sense{
		english: `garbagecollection garbagecollect closeaccount accountclose invalidatetoken invalidatekey
			invalidatesession`,
		portuguese: `coletalixo invalidartoken invalidarchave invalidarsessao`,
	}
	// Housekeeping is destruction that runs by itself, so that to update it is to change its settings.
	Housekeeping = &Sense{english: `cleanup gc`, portuguese: `limpeza`}
	// Configures is a verb that changes a setting.
	Configures = &Sense{
		english:    `update set edit modify configure toggle enable disable`,
		portuguese: `atualizar alterar definir editar configurar habilitar desabilitar ativar desativar`,
	}
	// Automatic makes a setting of the verb beside it: auto-delete.
	Automatic = &Sense{english: `auto automatic automated`, portuguese: `automatico automatica`}
	// Forces names a flag that overrides a safeguard. Only its description says which.
	Forces = &Sense{english: `force hard permanent permanently`, portuguese: `forcar forcado definitivo permanente`}
	// Disposable is made again when it is needed, so that an option to clear it loses nothing.
	Disposable = &Sense{english: `cache build temp tmp`}
	// Empties is a verb that destroys only what is [Stateful]: an app is rebuilt from its source, a disk from nothing.
	Empties = &Sense{
		english:    `rebuild recreate recycle reinitialize reprovision drop empty overwrite`,
		portuguese: `reconstruir recriar reciclar esvaziar formatar sobrescrever`,
	}
	// Stateful holds data of its own.
	Stateful = &Sense{
		english: `server instance droplet vm machine node cluster disk volume bucket trash database db table
			collection schema postgres postgresql mysql mariadb mongo mongodb redis sqlite libsql`,
		portuguese: `servidor servidore instancia maquina disco lixeira banco tabela colecao`,
	}
	// Collective is a number of the things named before it: a node pool.
	Collective = &Sense{english: `pool group fleet`, portuguese: `grupo`}
	// Overwrites is a verb that destroys if its object is [Everything].
	Overwrites = &Sense{
		english:    `overwrite replace`,
		portuguese: `sobrescrever substituir`,
	}
	// Everything is all that a resource holds.
	Everything = &Sense{
		english:    `all every everything entire data disk`,
		portuguese: `todo toda tudo dado disco`,
	}
	// Irreversible warns of a loss.
	Irreversible = &Sense{
		english:    `irreversible irreversibly beundone belost islost arelost dataloss`,
		portuguese: `irreversivel seraoperdido seraperdido perdadado`,
	}
	// Reversible takes that warning back: "can be undone".
	Reversible = &Sense{english: `canbe`}

	// AboutAction is a noun that makes a thing of any verb before it: delete protection.
	AboutAction = &Sense{
		english: `policy status history time date count preview plan script command url info protection reason
			option result usage available on detail summary progress`,
		portuguese: `politica historico protecao motivo`,
	}
	// ServesAction is a noun that makes a thing of a verb that is [AlsoNoun], though another verb would act on it.
	ServesAction = &Sense{
		english: `key state log hook token config configuration setting schedule point target queue window strategy
			bundle limit quota lock`,
	}
	// WorkItem is the record of an action that was asked for: delete jobs.
	WorkItem = &Sense{
		english:    `job task request operation run event record`,
		portuguese: `tarefa pedido solicitacao operacao evento`,
	}

	// ActionKey names an input whose value says what to do.
	ActionKey = &Sense{
		english:    `action operation op verb transition`,
		portuguese: `acao operacao`,
	}
	// Options names an object that says how to do an action.
	Options = &Sense{english: `option opt flag`, portuguese: `opcao`}
	// StoredOption makes a flag a setting, and no order: prune_enabled, delete_on_termination.
	StoredOption = &Sense{
		english:    `enabled active allowed protected protection`,
		portuguese: `habilitado ativo permitido protegido protecao ao`,
		includes:   []*Sense{Deferred, Automatic},
	}
	// Batch names a list of things to do now.
	Batch = &Sense{
		english:    `operations ops requests batch changes items`,
		portuguese: `operacoes requisicoes lote alteracoes itens`,
	}
	// TargetState names an input whose value says what a resource is to become.
	TargetState = &Sense{
		english:    `status state desiredstate desiredstatus targetstate newstatus newstate`,
		portuguese: `estado situacao`,
	}
	// KindKey names an input whose value is one of a few kinds.
	KindKey = &Sense{
		english:    `mode scheme scope`,
		portuguese: `modo escopo`,
		includes:   []*Sense{Kind},
	}
	// SettingKey names one of a resource's own settings.
	SettingKey = &Sense{
		english:    `setting field property attribute option feature section subresource spec`,
		portuguese: `configuracao campo propriedade atributo opcao`,
	}
	// SettingsPath is a path whose items are a resource's own settings.
	SettingsPath = &Sense{english: `config configuration`, includes: []*Sense{SettingKey}}
	// Deferred makes the actions that an input lists a matter for later, or for someone else: on_failure, permission.
	Deferred = &Sense{
		english:    `on when after failure policy strategy behavior event trigger permission role scope method`,
		portuguese: `quando apos falha politica estrategia evento permissao papel metodo`,
	}
)

// The small words of a sentence.
var (
	// Emphasis can come before a verb.
	Emphasis = &Sense{
		english: `force forcibly forcefully permanently immediately irreversibly bulk batch hard soft also will
			this it endpoint operation method call`,
		portuguese: `forcar permanentemente definitivamente imediatamente tambem este esta`,
	}
	// Sequel starts a clause that says what else happens.
	Sequel = &Sense{
		english:    `and then thereby which`,
		portuguese: `e depois`,
	}
	// Proviso starts a clause about what does not happen, or happens only at times.
	Proviso = &Sense{
		english: `not no never without instead unless if when whether before after until except optionally that
			including such avoid prevent prevents protect protects doesn don won`,
		portuguese: `nao nunca sem se quando antes apos ate exceto opcionalmente que incluindo impede`,
	}
	// Circumstance starts a phrase about where or with what something is done.
	Circumstance = &Sense{
		english:    `in with within inside using via behind on for from`,
		portuguese: `em na numa com usando para`,
	}
	// Conjunction joins the items of a list.
	Conjunction = &Sense{english: `and or etc`, portuguese: `e ou`}
	// Places is a verb whose circumstance is what it changes: "Put an environment in a network".
	Places = &Sense{
		english:    `put place move add remove connect disconnect join link unlink include`,
		portuguese: `colocar mover adicionar remover retirar conectar desconectar incluir`,
		includes:   []*Sense{Attaches},
	}
	// Determiner comes before a noun, which makes a verb of the word before it: "Restart the app".
	Determiner = &Sense{
		english:    `a an the this all`,
		portuguese: `o os as um uma`,
	}
)
