package spec_test

import (
	"errors"
	"strings"
	"testing"

	"zero-mcp/spec"
	"zero-mcp/spec/internal/spectest"
)

const wholeEdition = spectest.Head + `paths:
  /open:
    get:
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Account'
  /jobs:
    post:
      x-zero-permission: read_write
    put:
      x-zero-permission: mutate
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Account'
  /dump:
    get:
      summary: Dump
      x-zero-permission: never
components:
  schemas:
    Account:
      properties:
        pin:
          type: string
          writeOnly: true
        exposure:
          type: string
          x-zero-permission: never
`

func TestNoCutLoosensAnything(t *testing.T) {
	whole := compileWith(t, wholeEdition)
	for _, news := range []string{"", "  /n: {get: {}}\n"} {
		text := strings.Replace(wholeEdition, "paths:\n", "paths:\n"+news, 1)
		for end := range len(text) - len("\n") {
			cut, err := spec.Compile([]byte(text[:end]))
			if err != nil || errors.Is(cut.Succeed(whole, false), spec.ErrCutShort) {
				continue
			}
			for _, op := range cut.Operations {
				if op.Unusable == "" && isLooser(op) {
					t.Fatalf("%s is loosened by a cut after:\n%s", op, text[:end])
				}
			}
		}
	}
}

func isLooser(op *spec.Operation) bool {
	switch op.String() {
	case "GET /open":
		return op.Reply.Secrets == nil
	case "GET /dump":
		return op.Label == nil || op.Label.Text != "never"
	case "POST /jobs":
		return op.Label != nil && op.Label.Text != "read_write"
	case "PUT /jobs":
		if op.Body == nil {
			return false
		}
		exposure := op.Body.Schema.Flat().Property("exposure")
		return exposure != nil && exposure.Flat().Permissions == nil
	}
	return false
}

func TestACutThatBringsNothingIsRefused(t *testing.T) {
	before, _, _ := strings.Cut(wholeEdition, "components:")
	err := compileWith(t, before).Succeed(compileWith(t, wholeEdition), false)
	if !errors.Is(err, spec.ErrCutShort) {
		t.Errorf("got %v", err)
	}
	spectest.Contains(t, err, "1 reference broke (#/components/schemas/Account)")
}

func TestALostLabelIsKeptUntilAnotherIsGiven(t *testing.T) {
	unlabelled := strings.Replace(wholeEdition, "Dump\n      x-zero-permission: never", "Dump", 1)
	last := compileWith(t, wholeEdition)
	for _, step := range []struct {
		text, label string
		sameText    bool
	}{
		{unlabelled, "never", false},
		{unlabelled, "never", true},
		{unlabelled + "x-more: 1\n", "never", false},
		{strings.Replace(unlabelled, "Dump", "Dump\n      x-zero-permission: read", 1), "read", false},
	} {
		next := compileWith(t, step.text)
		if err := next.Succeed(last, step.sameText); err != nil {
			t.Fatal(err)
		}
		spectest.Contains(t, labelled(next), "/dump "+step.label)
		if held := strings.Contains(next.Losses, "lost a label (GET /dump)"); held != (step.label == "never") {
			t.Errorf("with the label %s, the losses are %q", step.label, next.Losses)
		}
		last = next
	}
}

func TestOrdinaryEditionsAreTakenAsTheyAre(t *testing.T) {
	for name, edit := range map[string]*strings.Replacer{
		"a withdrawn operation":                      strings.NewReplacer("    post:\n      x-zero-permission: read_write\n", ""),
		"a label moved to a path":                    strings.NewReplacer("Dump\n      x-zero", "Dump\n    x-zero"),
		"a lifted label":                             strings.NewReplacer("Dump\n      x-zero-permission: never", "Dump\n      x-zero-permission: read"),
		"a field no longer secret, in a longer text": strings.NewReplacer("writeOnly: true", "description: It is public now"),
	} {
		next := compileWith(t, edit.Replace(wholeEdition))
		want := spectest.Tools(next)
		if err := next.Succeed(compileWith(t, wholeEdition), false); err != nil || next.Losses != "" {
			t.Errorf("%s: %v %s", name, err, next.Losses)
		}
		if got := spectest.Tools(next); got != want {
			t.Errorf("%s: got:\n%swant:\n%s", name, got, want)
		}
	}
}

func TestAPersonMayTakeALabelOutOfAnOverlay(t *testing.T) {
	forbid := overlayOf(t, `{target: "$.paths['/open'].get", update: {x-zero-permission: never}}`)
	next := compileWith(t, wholeEdition)
	if err := next.Succeed(compileWith(t, wholeEdition, forbid), true); err != nil || strings.Contains(labelled(next), "/open") {
		t.Errorf("got %v, %s", err, labelled(next))
	}
}
