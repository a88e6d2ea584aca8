package phrase

import "time"

// Clock gives a moment's time of day in UTC, with its date unless that is the date of now.
func Clock(moment, now time.Time) string {
	if moment, now = moment.UTC(), now.UTC(); moment.Format(time.DateOnly) == now.Format(time.DateOnly) {
		return moment.Format(time.TimeOnly)
	} else if moment.Year() != now.Year() {
		return moment.Format("2006-01-02 15:04")
	}
	return moment.Format("Jan 2 15:04")
}
