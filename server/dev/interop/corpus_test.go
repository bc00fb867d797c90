//go:build interop

package interop

import (
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestCorpus(t *testing.T) {
	t.Parallel()
	folder := corpusFile(t, ".")
	entries, err := os.ReadDir(folder)
	must(t, err)
	var contracts []string
	for _, entry := range entries {
		if slices.Contains([]string{".json", ".yaml", ".yml"}, filepath.Ext(entry.Name())) {
			contracts = append(contracts, filepath.Join(folder, entry.Name()))
		}
	}
	if len(contracts) == 0 {
		t.Fatalf("%s has no contract", folder)
	}
	for _, contract := range append(contracts, githubContract(t)) {
		t.Run(filepath.Base(contract), func(t *testing.T) {
			checkContract(t, contract, readDocument(t, contract))
		})
	}
}

func checkContract(t *testing.T, contract string, document object) {
	box := newSandbox(t)
	flags := []string{"--spec", contract, "--overlay", box.label(contract), mutate, destroy}
	operations := box.operations(flags...)

	var routes, offered []string
	validName := regexp.MustCompile(`^zero_[a-z0-9_]{1,48}$`)
	named := map[string]bool{}
	unusable := 0
	for _, op := range operations {
		routes = append(routes, strings.ToLower(op.Method)+" "+op.Path)
		if !validName.MatchString(op.Name) || named[op.Name] {
			t.Errorf("the name %q is invalid or used twice", op.Name)
		}
		named[op.Name] = true
		if op.Offered != (op.Reason == "") {
			t.Errorf("want an operation that is offered or has a reason, got %+v", op)
		}
		// With every operation labelled and every mode on, only a floor is a good reason.
		if op.Offered {
			offered = append(offered, op.Name)
		} else if op.Permission != "never" {
			unusable++
			t.Logf("%s is unusable: %s", op.Name, op.Reason)
		}
	}
	if diff := cmp.Diff(slices.Sorted(maps.Keys(operationsOf(document))), sorted(routes)); diff != "" {
		t.Errorf("operations (-in the document +reported):\n%s", diff)
	}
	if unusable*100 > len(operations) {
		t.Errorf("%d of %d operations are unusable, which is over 1%%", unusable, len(operations))
	}

	box.useAPI(silentAPI(t), anyToken)
	metaschema := compileMetaschema(t)
	var listed []string
	for _, tool := range box.connect(append(flags, "--org", anyOrg)...).tools() {
		listed = append(listed, tool.Name)
		if err := metaschema.Validate(tool.InputSchema); err != nil {
			t.Errorf("%s: %v", tool.Name, err)
		}
		for _, fault := range portabilityFaults(tool) {
			t.Errorf("%s: %s", tool.Name, fault)
		}
	}
	if diff := cmp.Diff(sorted(offered), sorted(listed)); diff != "" {
		t.Errorf("tools (-by the tools command +by tools/list):\n%s", diff)
	}
	t.Logf("%d operations: %d offered, %d never, %d unusable", len(operations), len(offered), len(operations)-len(offered)-unusable, unusable)
}

func sorted(texts []string) []string { return slices.Sorted(slices.Values(texts)) }
