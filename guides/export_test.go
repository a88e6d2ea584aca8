package guides

import (
	"maps"
	"slices"
)

// CauseIDs lists the built-in causes.
func CauseIDs() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(Builtin().causes)), func(key string) bool { return causeID(key) != key })
}
