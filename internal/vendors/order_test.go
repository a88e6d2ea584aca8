package vendors

import (
	"cmp"
	"testing"
)

// Entries that share a meaning differ in their advice, so a general one must not stand before a particular one.
func TestEveryRemedyIsReachedByItsOwnExamples(t *testing.T) {
	for _, name := range Topics() {
		topic := Topic(name)
		for _, s := range topic.Signatures {
			for _, message := range s.Matches {
				if first := topic.Match(cmp.Or(s.Reasons...), message); s.Remedy != "" && first != nil && first.Remedy != s.Remedy {
					t.Errorf("%s: %q gets the advice of %s (%v), not that of %s", name, message, first.Program, first.Pattern, s.Program)
				}
			}
		}
	}
}
