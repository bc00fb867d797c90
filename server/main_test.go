package server_test

import (
	"os"
	"slices"
	"testing"

	"zero-mcp/server/internal/jq"
)

func TestMain(m *testing.M) {
	if slices.Equal(os.Args[1:], []string{jq.WorkerArgument}) {
		os.Exit(jq.Serve(os.Stdin, os.Stdout))
	}
	m.Run()
}
