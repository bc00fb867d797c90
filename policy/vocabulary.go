package policy

import (
	"slices"
	"strings"
	"sync"
	"unicode"

	"zero-mcp/spec"
	"zero-mcp/spec/lexicon"
)

// A sense is a set of things that a word says.
type sense uint16

const (
	writes   sense = 1 << iota // a verb that changes something
	acts                       // a verb that may do so even as the last segment of a GET
	destroys                   // takes something away
	network                    // traffic between projects
	exposes                    // traffic between projects as a verb, though not inside a field's name: exposed_ports
	password
	searches // a verb that only looks
	modifies // a verb that may also describe the noun after it: change requests, restore points
	harmless // a phrase whose words do not mean what they would alone
)

// vocabulary is the one table of words behind the floors, the protected fields
// and drafted labels. Words are singular, without accents; a phrase is written as one word.
var vocabulary = sync.OnceValue(func() map[string]sense {
	return wordTable(map[sense]string{
		writes: `create add new insert update upsert edit modify set put replace save write rename move
			resize publish apply execute exec invoke send submit assign unassign attach detach approve reject
			generate renew register unregister deregister uninstall provision unlock
			retry rerun unarchive duplicate configure connect disconnect unlink bind unbind mount unmount
			migrate clear flush invalidate unset unpublish downgrade toggle accept decline subscribe unsubscribe unblock
			criar cria adicionar incluir inserir atualizar alterar editar modificar definir salvar gravar renomear mover
			escalar aplicar executar enviar importar conceder convidar atribuir aprovar gerar renovar
			cadastrar registrar arquivar clonar duplicar copiar configurar conectar desconectar vincular desvincular associar
			migrar trocar mudar substituir redimensionar sincronizar instalar bloquear desbloquear
			rejeitar aceitar disparar agendar atualiza altera adiciona cadastra`,
		writes | modifies: `change patch scale run trigger upload import sync grant invite merge install upgrade lock
			archive clone copy fork launch link`,
		writes | acts | modifies: `start restart reboot shutdown deploy pause resume suspend rebuild rotate promote`,
		writes | acts: `stop redeploy enable disable activate deactivate unpause unsuspend regenerate
			iniciar parar reiniciar implantar ativar desativar habilitar desabilitar pausar retomar suspender publicar promover`,
		acts:                                `validate validar`,
		writes | acts | destroys | modifies: `cleanup rollback restore transfer`,
		writes | acts | destroys: `delete destroy remove purge prune clean kill cancel revert undo reset revoke wipe erase terminate truncate
			excluir deletar apagar destruir remover expurgar limpar matar cancelar reverter desfazer restaurar
			redefinir resetar revogar transferir eliminar
			exclui deleta apaga destroi cancela reverte desfaz restaura revoga transfere`,
		destroys: `deletion destruction removal cancellation cancelation revocation restoration teardown
			exclusao remocao limpeza cancelamento reversao restauracao redefinicao revogacao transferencia destruicao expurgo eliminacao`,
		network: `network networking subnet vpc vnet peering exposure internalname internalhostname internaldns internaldomain
			internaladdress internalalias privateentry privatedns privateendpoint privateroute
			rede subrede pareamento emparelhamento exposicao nomeinterno hostnameinterno dnsinterno dominiointerno
			enderecointerno aliasinterno entradaprivada rotaprivada`,
		exposes:  `expose exposed unexpose expor exposto exposta`,
		harmless: `exposedid socialnetwork redesocial redessociais`,
		password: `password passwd passphrase pwd senha`,
		searches: `search query list find get lookup buscar pesquisar consultar listar`,
	})
})

// say returns the first word or two-word phrase, singular or plural, that has one of the senses, or "".
func say(words []string, senses sense) string {
	table := vocabulary()
	var behind sense // of the phrase that the word ends
	for i, word := range words {
		var ahead sense
		if i+1 < len(words) {
			// As written too, since "dns" and "alias" only look plural.
			ahead = table[word+words[i+1]] | table[singular(word)+singular(words[i+1])]
		}
		if table[singular(word)]&senses != 0 && (behind|ahead)&harmless == 0 {
			return word
		}
		if ahead&senses != 0 {
			return word + " " + words[i+1]
		}
		behind = ahead
	}
	return ""
}

func singular(word string) string {
	return lexicon.Singular(strings.TrimRightFunc(word, unicode.IsDigit))
}

// hasNoun reports whether the singular of a word is one of the nouns.
func hasNoun(words []string, nouns ...string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return slices.Contains(nouns, lexicon.Singular(word)) })
}

// verb returns the first word that has one of the senses as it stands, or "": "deploys" is a noun.
func verb(words []string, senses sense) string {
	for _, word := range words {
		if vocabulary()[word]&senses != 0 {
			return word
		}
	}
	return ""
}

// writingVerb returns the word by which a name says that it writes, or "".
// In "searchDeployHistory" there is none: what follows the search is its object.
func writingVerb(name []string) string {
	if len(name) > 2 && verb(name[:1], searches) != "" && verb(name[1:2], modifies) != "" {
		name = name[2:]
	}
	return verb(name, writes)
}

// lastWords returns the words of a path's last segment, after any colon or dot.
func lastWords(t spec.Template) []string {
	if len(t) == 0 {
		return nil
	}
	literal := strings.TrimSuffix(t[len(t)-1].Literal(), ".json")
	return lexicon.Words(literal[strings.LastIndexAny(literal, ":.")+1:])
}

// action returns the action that a path's last segment names, or "".
func action(t spec.Template) string {
	words := lastWords(t)
	if len(words) > 1 && words[0] == "force" {
		words = words[1:]
	}
	if len(words) == 0 {
		return ""
	}
	if whole := strings.Join(words, ""); vocabulary()[whole]&acts != 0 {
		return whole
	}
	// "stop-all" and "revoke-token" act, while "delete-protection" and "deploy-keys" are things.
	last := words[len(words)-1]
	noun := lexicon.Singular(last)
	if isAboutAction(noun) || verb(words[:1], modifies) != "" && (noun != last || servesAction(noun)) {
		return ""
	}
	return verb(words[:1], acts)
}

// isAboutAction reports whether a noun makes a thing of any verb before it.
func isAboutAction(noun string) bool {
	return slices.Contains([]string{"policy", "status", "history", "time", "date", "count", "preview", "plan", "script",
		"command", "url", "info", "protection", "reason", "option", "result", "usage"}, noun)
}

// servesAction reports whether a noun makes a thing of a verb that modifies, though another verb would act on it.
func servesAction(noun string) bool {
	return slices.Contains([]string{"key", "state", "log", "hook", "token", "config", "schedule", "point", "target", "queue"}, noun)
}

func wordTable(lists map[sense]string) map[string]sense {
	table := map[string]sense{}
	for set, words := range lists {
		for word := range strings.FieldsSeq(words) {
			table[word] |= set
		}
	}
	return table
}
