package vendors

import (
	"math"
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"
)

// A screen is a few phrases in lower case, one of which is in every text that a pattern matches. Looking for them
// costs far less than the pattern does. An empty screen lets everything through.
type screen []string

func screenOf(pattern *regexp.Regexp) screen {
	if pattern == nil {
		return nil
	}
	tree, err := syntax.Parse(pattern.String(), syntax.Perl)
	if err != nil {
		return nil
	}
	return required(tree)
}

func required(tree *syntax.Regexp) (phrases screen) {
	switch tree.Op { //nolint:exhaustive // the others require no phrase
	case syntax.OpLiteral:
		return screen{strings.ToLower(string(tree.Rune))}
	case syntax.OpCapture, syntax.OpPlus:
		return required(tree.Sub[0])
	case syntax.OpConcat:
		for _, part := range tree.Sub {
			if other := required(part); other.shortest() > phrases.shortest() {
				phrases = other
			}
		}
	case syntax.OpAlternate:
		for _, choice := range tree.Sub {
			other := required(choice)
			if len(other) == 0 {
				return nil
			}
			phrases = append(phrases, other...)
		}
	}
	return phrases
}

// shortest is the length of the phrase that lets most through.
func (s screen) shortest() int {
	if len(s) == 0 {
		return 0
	}
	least := math.MaxInt
	for _, phrase := range s {
		least = min(least, len(phrase))
	}
	return least
}

func (s screen) passes(lower string) bool {
	return len(s) == 0 || slices.ContainsFunc(s, func(phrase string) bool { return strings.Contains(lower, phrase) })
}
