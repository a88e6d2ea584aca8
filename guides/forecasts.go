package guides

import (
	"reflect"
	"time"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/fixes"
	"github.com/podmend/podmend/internal/fixes/forecast"
)

// foresight says what a fix would come to.
type foresight func(*cluster.View, finding.Fix) forecast.Forecast

// forecasts remembers the forecast of each fix from one writing of a finding to the next, since it costs more than all the rest.
type forecasts struct {
	current, earlier map[fixKey]*foreseen
}

type fixKey struct {
	id, container string
	target        finding.Ref
}

type foreseen struct {
	forecast.Forecast
	fix   finding.Fix
	reads *cluster.Reads
	at    time.Time
	pods  int
}

// holds lets a whole forecast stand for a while whatever changes, or a busy cluster would have it made at every scan.
// One reads every pod, so the while grows with their number. A fix's preview makes its own.
func (f *foreseen) holds(view *cluster.View) bool {
	const leastGrace, gracePerPod = 3 * time.Second, time.Millisecond
	grace := min(max(leastGrace, time.Duration(f.pods)*gracePerPod), refreshAfter)
	age := view.Now().Sub(f.at)
	return age < grace && !f.reads.Partial() || age < refreshAfter && f.reads.Holds(view)
}

// hold reports whether every forecast is still good.
func (f *forecasts) hold(view *cluster.View) bool {
	for _, one := range f.current {
		if !one.holds(view) {
			return false
		}
	}
	return true
}

func (f *forecasts) foresee(view *cluster.View, fix finding.Fix) forecast.Forecast {
	key := fixKey{fix.ID, fix.Action.Container, fix.Action.Target}
	one := f.earlier[key]
	if one == nil || !one.holds(view) || !reflect.DeepEqual(one.fix, fix) {
		tracked, reads := view.Track()
		one = &foreseen{fixes.Foresee(tracked, fix), fix, reads, view.Now(), view.Untracked().Count(cluster.Pods.Kind)}
	}
	if f.current == nil {
		f.current = map[fixKey]*foreseen{}
	}
	f.current[key] = one
	return one.Forecast
}
