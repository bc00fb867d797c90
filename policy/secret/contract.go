package secret

import (
	"encoding/json"
	"slices"
	"strings"

	"zero-mcp/spec"
	"zero-mcp/spec/jsonval"
	"zero-mcp/spec/lexicon"
	"zero-mcp/spec/schema"
)

// CleanContract takes the secrets out of a contract's own text, so that neither the tool list nor the
// cache has them. A description keeps a marker in their place. A default that holds one is dropped,
// since an agent would send it. The contract must not be in use yet.
func CleanContract(contract *spec.Contract) {
	for _, op := range contract.Operations {
		op.Description = cleanProse(op.Description)
		op.Summary = cleanProse(op.Summary)
		op.Lead = cleanProse(op.Lead)
	}

	changed := false
	cleanedAs := map[int]bool{} // the shared schemas that a secret's name refers to
	var clean func(name string, s *schema.Schema)
	clean = func(name string, s *schema.Schema) {
		changed = cleanSchema(name, &s.Own) || changed
		if s.Ref > 0 && !cleanedAs[s.Ref] && Classify(name) != Public {
			cleanedAs[s.Ref] = true
			contract.Shared[s.Ref-1].Written(name, clean)
		}
	}
	eachSchema(contract, clean)
	if changed {
		eachSchema(contract, func(_ string, s *schema.Schema) { s.Changed() })
	}
}

func eachSchema(contract *spec.Contract, visit func(name string, s *schema.Schema)) {
	for _, shared := range contract.Shared {
		shared.Written("", visit)
	}
	for _, op := range contract.Operations {
		for _, param := range op.Params {
			param.Schema.Written(param.Name, visit)
		}
		if op.Body != nil {
			op.Body.Schema.Written("", visit)
		}
		op.Reply.Secrets.Written("", visit)
	}
}

// cleanSchema reports whether it changed the schema. It writes nothing to one that is clean:
// the empty schema is shared with the contract in force, which calls are reading.
func cleanSchema(name string, own *schema.Flat) bool {
	description := cleanProse(own.Description)
	if description != "" && (own.IsPassword() || Classify(name) != Public) {
		description = hide(description, examplesIn(description))
	}
	changed := description != own.Description
	if changed {
		own.Description = description
	}
	if own.Default != "" && isSecretDefault(name, own) {
		own.Default = ""
		changed = true
	}
	return changed
}

func isSecretDefault(name string, own *schema.Flat) bool {
	var text string
	if json.Unmarshal([]byte(own.Default), &text) != nil {
		// The JSON of any other value is scanned as a member of an object.
		member := jsonval.Quote(name) + ":" + own.Default
		return findSecrets(member, Secret) != nil || own.IsPassword()
	}
	named := own.IsPassword() || len(own.Enum) == 0 && Classify(name) != Public
	return named && IsValue(text) || findSecrets(text, Secret) != nil
}

// cleanProse hides the secrets of a description, but not what a manual writes in a secret's place.
func cleanProse(text string) string {
	secrets := slices.DeleteFunc(findSecrets(text, Secret), func(s span) bool { return isPlaceholder(text, s) })
	return hide(text, secrets)
}

// isPlaceholder reports whether what was found in a description is <token>, YOUR_KEY, password or a sentence.
func isPlaceholder(text string, found span) bool {
	value := text[found.start:found.end]
	value = strings.TrimRight(value[schemeLength(value):], ".,;)`")
	words := lexicon.Words(value)
	switch {
	case len(words) == 0, strings.IndexByte("<{[$*", value[0]) >= 0 && hashLength(value) == 0:
		return true
	case strings.HasPrefix(value, pemBegin):
		return false
	case strings.Contains(value, " "):
		return !slices.ContainsFunc(strings.Fields(value), isChosenValue)
	}
	isNoun := lexicon.SecretLike.Ends(words) && (len(words) == 1 || inCapitals(value))
	return (isNoun || lexicon.SecretPlaceholder.Has(words[0])) && !digitBytes.hasAny(value)
}

// examplesIn returns the words of a secret's own description that could be its value: "such as hunter2".
func examplesIn(description string) (examples []span) {
	wordEnds := setOf(" \t\r\n`\"'(),;")
	s := scanner{text: description}
	for start := 0; start < len(description); {
		end := s.until(start, wordEnds)
		word := strings.TrimRight(description[start:end], ".:")
		if isChosenValue(word) && !strings.ContainsAny(word, "-.") {
			examples = append(examples, span{start, start + len(word)})
		}
		start = end + 1
	}
	return examples
}
