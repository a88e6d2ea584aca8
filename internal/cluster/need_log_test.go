package cluster

import (
	"context"
	"io"
	"strings"
	"testing"
	"time"
)

func TestLongLinesDoNotHideHowALogEnds(t *testing.T) {
	log := strings.Repeat(strings.Repeat("x", 20_000)+"\n", 2*tailLines) + "panic: the end\r\n"
	lines, err := lastLines(strings.NewReader(log), tailLines)
	if err != nil || len(lines) != tailLines || len(lines[0]) != longestLine || lines[tailLines-1] != "panic: the end" {
		t.Errorf("got %d lines, ending in %.20q (%v)", len(lines), lines[len(lines)-1], err)
	}
}

// twoRuns serves a container's current and previous log.
type twoRuns struct {
	Source
	current, previous string
}

func (s twoRuns) Log(_ context.Context, request LogRequest) (io.ReadCloser, error) {
	if request.Previous {
		return io.NopCloser(strings.NewReader(s.previous)), nil
	}
	return io.NopCloser(strings.NewReader(s.current)), nil
}

func TestAnEndedRunsLogIsFoundAfterARestart(t *testing.T) {
	began := time.Date(2026, 1, 1, 0, 1, 0, 0, time.UTC)
	const older, ended, newer = "2026-01-01T00:00:30Z older\n", "2026-01-01T00:01:03.4Z ended\n", "2026-01-01T00:01:14Z starting\n"
	for name, c := range map[string]struct {
		logs twoRuns
		want string
	}{
		"not restarted":                {twoRuns{current: ended, previous: older}, "ended"},
		"restarted, and silent so far": {twoRuns{previous: ended}, "ended"},
		"restarted, and logging":       {twoRuns{current: newer, previous: ended}, "ended"},
		"it ended without a word":      {twoRuns{previous: older}, ""},
	} {
		log, err := LogNeed{Began: began.Unix(), Ended: began.Unix() + 3}.Fetch(t.Context(), c.logs)
		if got := strings.Join(log.Lines, "\n"); err != nil || got != c.want {
			t.Errorf("%s: got %q (%v), want %q", name, got, err, c.want)
		}
	}
}

func TestMoreIsReadOfALogThatTracesFill(t *testing.T) {
	for line, want := range map[string]int{"\tat a.B.c(B.java:1)\n": 601, "main.serve(0x1)\n": 601, "served /\n": tailLines} {
		log, err := LogNeed{}.Fetch(t.Context(), twoRuns{current: "the message\n" + strings.Repeat(line, 600)})
		if err != nil || len(log.Lines) != want {
			t.Errorf("%q: got %d lines (%v), want %d", line, len(log.Lines), err, want)
		}
	}
}
