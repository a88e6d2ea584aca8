package views

import (
	"strings"
	"testing"
)

func TestAMenuRepeatsOnlyWhatItsRowCuts(t *testing.T) {
	const long = "Roll myingress-ingress-nginx-controller back to revision 1"
	for _, c := range []struct {
		entry Entry
		want  string
	}{
		{Entry{Title: "Restart web", Note: "restarts pods, and cannot be undone"}, ""},
		{Entry{Title: "Scale web", Unavailable: "no replicas"}, ""},
		{Entry{Title: long, Note: "restarts pods, and can be undone"}, long + "|restarts pods, and can be undone"},
	} {
		var rest []string
		for _, row := range MenuRest(List[Entry]{Rows: []Entry{c.entry}, Width: 66}) {
			rest = append(rest, row.String())
		}
		if got := strings.Join(rest, "|"); got != c.want {
			t.Errorf("below %q stands %q, want %q", c.entry.Title, got, c.want)
		}
	}
}
