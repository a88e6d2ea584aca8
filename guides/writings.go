package guides

import (
	"slices"
	"time"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/redact"
)

// A writing is the finding of one group of outcomes, kept until something that it was written from changes.
type writing struct {
	finding   finding.Finding
	group     []*outcome
	reads     *cluster.Reads
	forecasts *forecasts
	at        time.Time
	// secrets counts those that were known, since one that is learned later may be in its text.
	secrets int
}

// writingKey outlives a new walk of the same fault, so that its forecasts do.
type writingKey struct {
	rootCause
	origin finding.Origin
}

// write gives each group's finding, and reports whether any had to be written anew.
func (s *Scanner) write(view *cluster.View, report *Report) (findings []finding.Finding, rewritten bool) {
	findings = make([]finding.Finding, len(s.groups))
	written, secrets := make(map[writingKey]*writing, len(s.groups)), redact.Learned(view)
	for i, group := range s.groups {
		key := writingKey{rootCause{group[0].key, group[0].subject, group[0].per}, group[0].origin}
		w := s.written[key]
		if w == nil || w.secrets != secrets || !w.holds(view, group) {
			next := &writing{group: group, forecasts: &forecasts{}, at: view.Now(), secrets: secrets}
			if w != nil {
				next.forecasts.earlier = w.forecasts.current
			}
			var tracked *cluster.View
			tracked, next.reads = view.Track()
			next.finding = s.library.render(tracked, group, next.forecasts.foresee)
			w, next.forecasts.earlier, rewritten = next, nil, true
		}
		written[key], findings[i] = w, w.finding
		report.note(w.reads)
		for _, one := range w.forecasts.current {
			report.note(one.reads)
		}
	}
	s.written = written
	return findings, rewritten
}

func (w *writing) holds(view *cluster.View, group []*outcome) bool {
	return slices.Equal(group, w.group) && !view.Elapsed(w.at, refreshAfter) && w.reads.Holds(view) && w.forecasts.hold(view)
}
