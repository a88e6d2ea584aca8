package logtext

import (
	"slices"
	"strings"
	"testing"
)

func TestReasons(t *testing.T) {
	const denied = "open /a: permission denied"
	for log, want := range map[string][]Reason{
		denied + "\nshutting down":                       {{denied, Decisive}},
		denied + "\nfatal: giving up":                    {{"fatal: giving up", Decisive}, {denied, LeadUp}},
		denied + "\nfatal: no table orders":              {{"fatal: no table orders", Decisive}},
		denied + "\nserving from the cache":              {{denied, Outlived}},
		"WARN " + denied:                                 {{"WARN " + denied, Remark}},
		"a.ApiException: (403)\nReason: Forbidden\n\nok": {{"a.ApiException: (403)", Decisive}, {"Reason: Forbidden", Decisive}},
		"": nil,
	} {
		if got := Reasons(strings.Split(log, "\n")); !slices.Equal(got, want) {
			t.Errorf("%q: got %v, want %v", log, got, want)
		}
	}
}
