package demo

import (
	"bytes"
	"fmt"
	"net/http"
	"time"
)

func (c *call) deploymentLog() reply {
	if c.target["status"] != "failed" {
		return c.taskLog()
	}
	if c.longLog == nil {
		c.longLog = failedMigrationLog()
	}
	return c.logReply(c.longLog)
}

func (c *call) runLog() reply {
	if c.target["status"] != "failed" {
		return c.taskLog()
	}
	return c.logReply(failedRunLog())
}

// A logWriter makes a log whose lines are a few milliseconds apart.
type logWriter struct {
	text []byte
	at   time.Time
}

func newLogWriter(start time.Time) *logWriter {
	return &logWriter{text: make([]byte, 0, 5<<20), at: start}
}

func (w *logWriter) line(level, format string, args ...any) {
	w.at = w.at.Add(13 * time.Millisecond)
	w.text = w.at.AppendFormat(w.text, "2006-01-02T15:04:05.000Z ")
	w.text = fmt.Appendf(w.text, level+" "+format+"\n", args...)
}

// failedMigrationLog returns about 5 MB of routine progress, and then the cause.
func failedMigrationLog() []byte {
	const batches = 50_000
	w := newLogWriter(time.Date(2026, time.September, 15, 17, 31, 0, 0, time.UTC))
	w.line("INFO", "release: image for commit %s is ready", brokenCommit)
	w.line("INFO", "release: running ./pagamentos migrate")
	for i := 1; i <= batches; i++ {
		w.line("INFO", "migrate: 0041_recibos copied batch %d of %d (200 rows in %d ms)", i, batches, 8+i*7%9)
	}
	w.line("INFO", "migrate: 0042_cpf_obrigatorio: ALTER TABLE clientes ALTER COLUMN cpf SET NOT NULL")
	w.line("ERROR", "migrate: 0042_cpf_obrigatorio: %s (SQLSTATE 23502)", FailureCause)
	w.line("ERROR", "release: command exited with status 1; the deployment failed")
	return w.text
}

// failedRunLog returns about 5 MB of routine progress, with the cause in the middle.
func failedRunLog() []byte {
	const payments = 55_000
	w := newLogWriter(time.Date(2026, time.September, 14, 6, 0, 0, 0, time.UTC))
	for i := 1; i <= payments; i++ {
		w.line("INFO", "conciliar: payment %d of %d matches the bank's statement", i, payments)
		if i == payments/2 {
			w.line("ERROR", "conciliar: %s", RunFailureCause)
		}
	}
	w.line("INFO", "conciliar: exit status 1")
	return w.text
}

// taskLog tells how far a deployment, build or job run has come.
func (c *call) taskLog() reply {
	t := c.target
	log := fmt.Appendf(nil, "%s INFO %s: accepted\n", t["created_at"], t.key())
	if commit := t.text("commit"); commit != "" && t["status"] != "queued" {
		log = fmt.Appendf(log, "%s INFO %s: checked out commit %s\n", t["created_at"], t.key(), commit)
	}
	at := t.text("finished_at")
	if at == "" {
		at = timestamp(c.now)
	}
	return c.logReply(fmt.Appendf(log, "%s INFO %s: %s\n", at, t.key(), t["status"]))
}

func (c *call) serviceLog() reply {
	var log []byte
	for age := 20; age > 0 && isUp(c.target); age-- {
		level := "INFO"
		status := http.StatusOK
		if c.target["status"] == "degraded" && age%7 == 0 {
			level = "WARN"
			status = http.StatusServiceUnavailable
		}
		at := timestamp(c.now.Add(-time.Duration(age) * time.Second))
		log = fmt.Appendf(log, "%s %s %s: answered %d in %d ms\n", at, level, c.target["name"], status, 20+age*37%90)
	}
	return c.logReply(log)
}

func (c *call) logReply(log []byte) reply {
	if lines := c.query.number("tail"); lines > 0 {
		start := len(log)
		for ; lines > 0 && start > 0; lines-- {
			start = bytes.LastIndexByte(log[:start-1], '\n') + 1
		}
		log = log[start:]
	}
	return reply{status: c.op.status, contentType: "text/plain; charset=utf-8", body: log}
}
