package lexicon

import (
	"slices"
	"sync"
)

// The senses by which a tool or a field is known to hold a log.
var (
	// Log names one wherever it stands.
	Log = &Sense{english: `log logs stdout stderr`}
	// LogOutput names one only as a name's last word.
	LogOutput = &Sense{
		english:    `output console`,
		portuguese: `saida`,
	}
	// LogParts may follow a log's name without naming something else.
	LogParts = &Sense{
		english:    `lines entries events text content tail`,
		portuguese: `linhas entradas eventos texto conteudo`,
	}
	// AuditTrail is a log that has its newest entries first.
	AuditTrail = &Sense{
		english:    `audit`,
		portuguese: `auditoria`,
	}
)

// The senses by which a log's line is known to tell of an error.
var (
	// LogFatal says that a program has ended.
	LogFatal = &Sense{
		english: `fatal panic critical crit emerg oom oomkilled outofmemory segfault segmentationfault sigsegv sigkill
			killed coredumped crashed nospaceleft`,
		portuguese: `critico critica panico semmemoria semespaco`,
	}
	// LogError says that something has failed.
	LogError = &Sense{
		english:    `error errors err exception traceback causedby fail failed failure failures severe aborted`,
		portuguese: `erro erros excecao falha falhas falhou abortado`,
	}
	// LogTrouble is how failures are often told, and harmless events too.
	LogTrouble = &Sense{
		english: `cannot couldnot unableto denied refused rejected forbidden unauthorized timedout notfound nosuch
			exceeded unreachable unhealthy undefined invalid nonzero exitcode exitstatus exitedwith`,
		portuguese: `naofoipossivel impossivel negado negada recusado recusada esgotado naoencontrado naoencontrada
			excedido invalido invalida`,
	}
	// LogRoutine is a level at which a line tells of no error, whatever its words.
	LogRoutine = &Sense{
		english:    `info debug trace notice warn warning`,
		portuguese: `aviso`,
	}
	// LogNothing, as the value of a field named for errors, says that there was none.
	LogNothing = &Sense{
		english:    `0 nil null none false`,
		portuguese: `nenhum falso`,
	}
)

// NamesLog reports whether a log is the last thing that a name's words speak of. A list of log drains is no log.
func NamesLog(words []string) bool {
	for i, word := range slices.Backward(words) {
		switch {
		case Log.Has(word):
			return !AuditTrail.Among(words)
		case LogOutput.Has(word):
			return i == len(words)-1
		case Singular(word) != word && !LogParts.Has(word):
			return false
		}
	}
	return false
}

// NamesLogField is [NamesLog] for a field, whose name must end in it: log_level is no log.
func NamesLogField(name string) bool {
	if !logEndings().mayEnd(name) {
		return false
	}
	words := Words(name)
	return NamesLog(words) && (Log.Ends(words) || LogOutput.Ends(words) || LogParts.Has(words[len(words)-1]))
}

var logEndings = sync.OnceValue(func() endings { return endingsOf(Log, LogOutput, LogParts) })
