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

// A haystack is a text in lower case, with a bit for each run of three bytes in it. Most phrases fail on two bits.
type haystack struct {
	text string
	runs [64]uint64
}

func haystackOf(text string) *haystack {
	h := &haystack{text: strings.ToLower(text)}
	for at := 0; at+3 <= len(h.text); at++ {
		run := runAt(h.text, at)
		h.runs[run/64] |= 1 << (run % 64)
	}
	return h
}

func runAt(text string, at int) uint {
	return (uint(text[at])*961 + uint(text[at+1])*31 + uint(text[at+2])) % (64 * 64)
}

func (h *haystack) holds(phrase string) bool {
	has := func(run uint) bool { return h.runs[run/64]&(1<<(run%64)) != 0 }
	return (len(phrase) < 3 || has(runAt(phrase, 0)) && has(runAt(phrase, len(phrase)-3))) && strings.Contains(h.text, phrase)
}

func (s screen) passes(h *haystack) bool { return len(s) == 0 || slices.ContainsFunc(s, h.holds) }
