//go:build interop

package interop

import (
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// binary is the zero-mcp under test. TestMain sets it once.
var binary string

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "zero-mcp-interop")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(dir)
	binary = filepath.Join(dir, "zero-mcp")
	if out, err := exec.Command("go", "build", "-o", binary, "zero-mcp").CombinedOutput(); err != nil {
		panic(fmt.Sprintf("building zero-mcp: %v\n%s", err, out))
	}
	m.Run()
}

// under returns the absolute path of a file that must exist in the folder that a variable names.
func under(t *testing.T, variable, name string) string {
	t.Helper()
	if os.Getenv(variable) == "" {
		t.Fatalf("%s is not set. See go doc ./server/dev/interop", variable)
	}
	path, err := filepath.Abs(filepath.Join(os.Getenv(variable), name))
	must(t, err)
	if _, err := os.Stat(path); err != nil {
		t.Fatalf("%s lacks %s: %v. See go doc ./server/dev/interop", variable, name, err)
	}
	return path
}

func corpusFile(t *testing.T, name string) string {
	t.Helper()
	return under(t, "ZERO_MCP_CORPUS", name)
}

func condaProgram(t *testing.T, name string) string {
	t.Helper()
	return under(t, "ZERO_MCP_TOOLS", "conda/bin/"+name)
}

func npmFile(t *testing.T, name string) string {
	t.Helper()
	return under(t, "ZERO_MCP_TOOLS", "npm/node_modules/"+name)
}

func githubContract(t *testing.T) string {
	t.Helper()
	return npmFile(t, "@octokit/openapi/generated/api.github.com.json")
}
