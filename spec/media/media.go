// Package media says what a media type holds.
package media

import (
	"strings"

	"zero-mcp/spec/prose"
)

// Base returns a media type in lower case, without its parameters.
func Base(mediaType string) string {
	base, _, _ := strings.Cut(mediaType, ";")
	return strings.ToLower(strings.TrimSpace(base))
}

// IsJSON reports whether a media type names one JSON value.
func IsJSON(mediaType string) bool {
	base := Base(mediaType)
	return strings.HasSuffix(base, "/json") || strings.HasSuffix(base, "+json") && !IsStream(base)
}

// IsStream reports whether a media type names a sequence that may never end.
func IsStream(mediaType string) bool {
	base := Base(mediaType)
	return prose.HasAnySuffix(base,
		"event-stream", "ndjson", "jsonl", "jsonlines", "json-seq", "stream+json", "json-stream")
}

// The media types of patches.
const (
	// JSONPatch is a list of operations (RFC 6902).
	JSONPatch = "application/json-patch+json"
	// MergePatch merges objects and replaces lists (RFC 7396).
	MergePatch = "application/merge-patch+json"
	// StrategicMergePatch is Kubernetes' merge patch, which also merges lists by their items' keys.
	StrategicMergePatch = "application/strategic-merge-patch+json"
)

// IsMergePatch reports whether a media type is a merge patch, strategic or not.
func IsMergePatch(mediaType string) bool {
	base := Base(mediaType)
	return base == MergePatch || base == StrategicMergePatch
}
