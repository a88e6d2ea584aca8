// Package spelling finds the name that someone probably meant.
package spelling

import (
	"strings"

	"github.com/agnivade/levenshtein"
)

// Nearest gives the one candidate that is close to a name that does not exist, or "" if there is
// none or a tie. Close is a few typing slips away, or the same but for a prefix or suffix.
func Nearest(name string, candidates []string) string {
	best, bestDistance, tied := "", 0, false
	for _, candidate := range candidates {
		distance, near := measure(strings.ToLower(name), strings.ToLower(candidate))
		switch {
		case !near || candidate == name || candidate == best:
		case best == "" || distance < bestDistance:
			best, bestDistance, tied = candidate, distance, false
		case distance == bestDistance:
			tied = true
		}
	}
	if tied {
		return ""
	}
	return best
}

func measure(a, b string) (distance int, near bool) {
	if len(a) > len(b) {
		a, b = b, a
	}
	distance = levenshtein.ComputeDistance(a, b)
	slips := min(len(b)/3, 3)
	affixed := len(a) >= 3 && len(a)*3 >= len(b) && (strings.HasPrefix(b, a) || strings.HasSuffix(b, a))
	return distance, distance <= slips || affixed
}
