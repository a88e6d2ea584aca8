package logstats

import (
	"regexp"
	"strings"
	"time"
)

var (
	isoTime    = regexp.MustCompile(`(\d{4})[-/](\d\d)[-/](\d\d)[T ](\d\d:\d\d:\d\d)(?:[.,]\d+)? ?(Z|UTC|[+-]\d\d:?\d\d)?`)
	accessTime = regexp.MustCompile(`\[(\d\d/\w{3}/\d{4})[: ](\d\d:\d\d:\d\d)(?: ([+-]\d{4}))?\]`)
)

// ownTimes dates each line by the program's own stamp, or else by that of the line above.
func ownTimes(lines []string, now time.Time) []time.Time {
	times := make([]time.Time, len(lines))
	var at, newest time.Time
	for i, line := range lines {
		if own, ok := timeIn(line[:min(len(line), 160)]); ok {
			at = own
		}
		if times[i] = at; at.After(newest) {
			newest = at
		}
	}
	// A log that seems to run ahead of the clock is in the local time of a zone to the east.
	const captureTakes, farthestZone = 2 * time.Minute, 14 * time.Hour
	if ahead := newest.Sub(now) - captureTakes; ahead > 0 && ahead < farthestZone {
		offset := ahead.Truncate(30*time.Minute) + 30*time.Minute
		for i := range times {
			if !times[i].IsZero() {
				times[i] = times[i].Add(-offset)
			}
		}
	}
	return times
}

func timeIn(text string) (time.Time, bool) {
	var layout, stamp, zone string
	if g := isoTime.FindStringSubmatch(text); g != nil {
		layout, stamp, zone = "20060102 15:04:05", g[1]+g[2]+g[3]+" "+g[4], strings.ReplaceAll(g[5], ":", "")
	} else if g := accessTime.FindStringSubmatch(text); g != nil {
		layout, stamp, zone = "02/Jan/2006 15:04:05", g[1]+" "+g[2], g[3]
	} else {
		return time.Time{}, false
	}
	if len(zone) == len("+0000") {
		layout, stamp = layout+"-0700", stamp+zone
	}
	at, err := time.Parse(layout, stamp)
	return at, err == nil
}
