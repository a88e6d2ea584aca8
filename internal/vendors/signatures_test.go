package vendors

import (
	"cmp"
	"regexp"
	"slices"
	"testing"
)

func TestEverySignatureReadsItsOwnExamples(t *testing.T) {
	for _, name := range Topics() {
		topic := Topic(name)
		for _, s := range topic.Signatures {
			reason := cmp.Or(s.Reasons...)
			for _, message := range s.Matches {
				if first := topic.Match(reason, message); !s.matches(reason, message) || first == nil || first.Means != s.Means {
					t.Errorf("%s: %q should mean %s, and is read as %+v", name, message, s.Means, first)
				}
			}
			for _, message := range s.Rejects {
				if first := topic.Match(reason, message); first != nil && first.Means == s.Means {
					t.Errorf("%s: %q must not mean %s, as %s has it", name, message, s.Means, first.Pattern)
				}
			}
		}
	}
}

func TestEverySignatureSaysWhoseWordingItIs(t *testing.T) {
	for _, name := range Topics() {
		topic := Topic(name)
		for _, s := range topic.Signatures {
			if s.Program == "" || s.Source == "" || len(s.Matches) == 0 || s.Pattern == nil && len(s.Reasons) == 0 {
				t.Errorf("%s: %s (%v) lacks its program, source, pattern or an example", name, s.Means, s.Pattern)
			}
			if !slices.ContainsFunc(topic.Meanings, func(m Meaning) bool { return m.Name == s.Means }) {
				t.Errorf("%s: the meaning %q is not declared", name, s.Means)
			}
		}
		for _, m := range topic.Meanings {
			own := slices.DeleteFunc(slices.Clone(topic.Signatures), func(s Signature) bool { return s.Means != m.Name })
			tested := slices.ContainsFunc(own, func(s Signature) bool { return len(s.Rejects) > 0 || s.Pattern == nil })
			// A team's own signatures may use a meaning of the library for which it has no entry.
			if m.Meaning == "" || !tested && name != ProgramTopic {
				t.Errorf("%s: %s needs a meaning, and a signature with a look-alike to reject", name, m.Name)
			}
		}
	}
}

func TestEveryEntryOfTheLibraryHasARemedyAndALookAlike(t *testing.T) {
	for _, s := range Topic(ProgramTopic).Signatures {
		if s.Remedy == "" || len(s.Rejects) == 0 {
			t.Errorf("%s (%v) lacks a remedy, or a line to reject", s.Program, s.Pattern)
		}
	}
}

func TestAScreenHoldsWhatEveryMatchMustContain(t *testing.T) {
	for pattern, want := range map[string]screen{
		`(?i)No Space left on (\S+)`:        {"no space left on "},
		`^x: (?:disk is full|out of room)$`: {"disk is full", "out of room"},
		`(?:a long optional part)? short`:   {" short"},
		`known words|\d+`:                   nil,
	} {
		if got := screenOf(regexp.MustCompile(pattern)); !slices.Equal(got, want) {
			t.Errorf("%s is screened by %q, want %q", pattern, got, want)
		}
	}
}

func BenchmarkALineThatTheLibraryDoesNotKnow(b *testing.B) {
	const line = `2026-03-01T10:00:00.123Z ERROR [http-nio-8080-exec-4] c.e.shop.Checkout : payment for order 81723 failed: card declined`
	library := Topic(ProgramTopic)
	for b.Loop() {
		library.Match("", line)
	}
}
