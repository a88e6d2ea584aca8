package mutes

import (
	"os"
	"strings"
	"testing"
	"time"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/finding"
)

func TestAMuteHoldsForOneFindingOfOneClusterUntilItEndsOrGetsWorse(t *testing.T) {
	now, prod := time.Now(), cluster.Identity{Context: "admin", Server: "https://prod"}
	known, folder := finding.Finding{ID: "a", Severity: finding.Warning}, t.TempDir()
	if err := In(folder).Add(Of(prod, known, now.Add(time.Hour)), now); err != nil {
		t.Fatal(err)
	}
	for name, c := range map[string]struct {
		on    cluster.Identity
		found finding.Finding
		after time.Duration
		want  bool
	}{
		"the same":        {prod, known, 59 * time.Minute, true},
		"milder":          {prod, finding.Finding{ID: "a", Severity: finding.Info}, 0, true},
		"worse":           {prod, finding.Finding{ID: "a", Severity: finding.Critical}, 0, false},
		"run out":         {prod, known, time.Hour, false},
		"another finding": {prod, finding.Finding{ID: "b", Severity: finding.Warning}, 0, false},
		"another server":  {cluster.Identity{Context: "admin", Server: "https://test"}, known, 0, false},
	} {
		if list, err := In(folder).Read(now.Add(c.after)); err != nil || list.Covers(c.on, &c.found) != c.want {
			t.Errorf("%s: want muted to be %t: %v, %v", name, c.want, list, err)
		}
	}
}

func TestAFileThatCannotBeReadIsLeftAsItIs(t *testing.T) {
	for text, want := range map[string]string{`{"version": 2}`: "newer podmend", `{"version": 1, "mut`: "damaged"} {
		store := In(t.TempDir())
		_ = os.WriteFile(store.path, []byte(text), 0o600)
		err := store.Add(Mute{Finding: "a", Until: time.Now().Add(time.Hour)}, time.Now())
		if left, _ := os.ReadFile(store.path); err == nil || !strings.Contains(err.Error(), want) || string(left) != text {
			t.Errorf("%s: got %v, and left %s", text, err, left)
		}
	}
}
