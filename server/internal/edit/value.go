package edit

import (
	"encoding/json"
	"fmt"
	"math/big"
	"strconv"
)

func scalarText(value any) string {
	switch value.(type) {
	case string, json.Number, bool:
		return fmt.Sprint(value)
	}
	return ""
}

func isObject(value any) bool {
	_, ok := value.(map[string]any)
	return ok
}

func isBlank(value any) bool { return value == nil || value == "" }

func valueAt(value any, path Path) any {
	for _, key := range path {
		switch parent := value.(type) {
		case map[string]any:
			value = parent[key]
		case []any:
			i, _ := strconv.Atoi(key) // the walk wrote it
			value = parent[i]
		default:
			return nil
		}
	}
	return value
}

// sameNumber takes 1.0 for 1, since clients respell numbers.
func sameNumber(a, b json.Number) bool {
	const precision = 256
	if a == b {
		return true
	}
	x, _, errA := big.ParseFloat(string(a), 10, precision, big.ToNearestEven)
	y, _, errB := big.ParseFloat(string(b), 10, precision, big.ToNearestEven)
	return errA == nil && errB == nil && x.Cmp(y) == 0
}
