package lexicon

import "strings"

// The keys under which a string names fields, or is sure not to.
var (
	// MaskPaths holds the entries of an update mask.
	MaskPaths = &Sense{english: `paths`}
	// FileContent holds a file.
	FileContent = &Sense{english: `content`, portuguese: `conteudo`}
)

// IsFieldMask reports whether a key is that of an update mask, in any case style.
func IsFieldMask(key string) bool {
	const mask = "mask"
	return strings.EqualFold(key[max(0, len(key)-len(mask)):], mask)
}
