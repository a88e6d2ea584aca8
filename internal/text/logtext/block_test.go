package logtext

import (
	"os"
	"slices"
	"strings"
	"testing"
)

func TestTheHeadlineSaysWhyAProgramFailed(t *testing.T) {
	for _, file := range []string{"testdata/real.txt", "testdata/written.txt"} {
		text, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		for _, c := range strings.Split(string(text), "\n=== ")[1:] {
			lines := strings.Split(c, "\n")
			name, want, _ := strings.Cut(lines[0], " | ")
			block := Explain(lines[1:], nil)
			if got := block.Headline(200); !strings.Contains(got, want) || len(got) > 200 || !slices.Contains(block.Lines, block.Key) {
				t.Errorf("%s: got %q from %q, want %q in it", name, got, block.Lines, want)
			}
		}
	}
}

func TestABlockHoldsAWholeMessageAndNoMore(t *testing.T) {
	const at = "2026-03-01 11:58:00 UTC [1] "
	lines := []string{
		at + "LOG:  starting",
		at + "FATAL:  database files are incompatible with server",
		at + "DETAIL:  The data directory was initialized by version 14.",
		at + "HINT:  Run pg_upgrade.",
		at + "LOG:  database system is shut down",
	}
	block := Explain(lines, nil)
	const headline = "database files are incompatible with server: The data directory was initialized by version 14."
	if !slices.Equal(block.Lines, lines[1:4]) || block.Headline(200) != headline || block.Outlived {
		t.Errorf("got %q from %+v", block.Headline(200), block)
	}
}

func TestAKnownLineCountsOnlyIfNothingLaterGivesAReason(t *testing.T) {
	known := func(text string) string {
		if strings.Contains(text, "odd words") {
			return "odd words"
		}
		return ""
	}
	for log, wins := range map[string]bool{
		"odd words\nsee the manual":                           true,
		"ERROR no disk\nERROR odd words\nERROR Aborting":      true,
		"odd words\nINFO one\nINFO two\nFATAL startup failed": true,
		"ERROR odd words\npanic: shard count is 0":            false,
		"ERROR odd words\nlistening on :80\nFATAL exiting":    false,
		"WARN odd words, continuing\nINFO serving":            false,
	} {
		if block := Explain(strings.Split(log, "\n"), known); (block.Words != "") != wins {
			t.Errorf("%q: got %+v", log, block)
		}
	}
}

func FuzzExplain(f *testing.F) {
	f.Add("ERROR a:\n  b\nCaused by: c.D: e\n ---> F.GException: h\nUsage: i\n  -j\nERROR Aborting")
	f.Fuzz(func(t *testing.T, log string) {
		lines := strings.Split(log, "\n")
		if headline := Explain(lines, nil).Headline(120); len(headline) > 120 {
			t.Errorf("%q is too long", headline)
		}
		Reasons(lines)
	})
}

func BenchmarkExplain(b *testing.B) {
	lines := slices.Repeat([]string{"2026-03-01 11:58:00.432  INFO 1 --- [main] c.e.shop.Checkout : order 81723 was paid by card"}, 200)
	for b.Loop() {
		Explain(lines, nil)
	}
}
