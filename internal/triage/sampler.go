package triage

import (
	"slices"
	"time"

	"github.com/podmend/podmend/internal/cluster"
)

const (
	// sampleGap is the time between two requests for sampled logs, once the first round is read.
	sampleGap = time.Second
	// scouts is how many logs are tried first. If none can be read, the others are not asked for until sampleRest has passed.
	scouts     = 4
	sampleRest = 5 * time.Minute
	// samplePatience is how long a verdict waits while no sampled log arrives.
	samplePatience = 3 * time.Second
)

// sampler reads the logs of ready pods: all of the sample at the start, and from then on one each sampleGap. It serves one goroutine.
type sampler struct {
	fetcher *fetcher
	needs   []cluster.Need
	round   int
	// askedAt holds when each was last asked for.
	askedAt map[cluster.Need]time.Time
	// arrived counts the answers of the first round, and heardAt is when the last came.
	arrived           int
	heardAt           time.Time
	begun             bool
	chooseAt, readsAt time.Time
}

// firstRound asks for the sample, and reports whether there is no more to wait for.
func (s *sampler) firstRound(view *cluster.View, now time.Time) bool {
	if s.begun || view.Loading() {
		return s.begun
	}
	if s.askedAt == nil {
		s.choose(view, now)
		s.heardAt = now
	}
	wanted := s.needs
	if !s.readable(view) && view.Mode != cluster.Saved {
		wanted = wanted[:min(len(wanted), scouts)]
	}
	s.ask(view, now, wanted...)
	arrived := len(slices.DeleteFunc(slices.Clone(wanted), func(need cluster.Need) bool { return !view.Supplied(need) }))
	if arrived > s.arrived {
		s.arrived, s.heardAt = arrived, now
	}
	if s.begun = arrived == len(wanted) || now.Sub(s.heardAt) > samplePatience && view.Mode != cluster.Saved; s.begun {
		s.readsAt = now.Add(sampleGap)
	}
	return s.begun
}

// readable reports whether any log of the sample could be read.
func (s *sampler) readable(view *cluster.View) bool {
	return slices.ContainsFunc(s.needs, func(need cluster.Need) bool { return view.Peek(need).Complete() })
}

func (s *sampler) choose(view *cluster.View, now time.Time) {
	// Choosing looks at every pod, so a large cluster does it less often.
	const small = 2000
	every := 5 * time.Second
	if view.Count(cluster.Pods.Kind) > small {
		every = time.Minute
	}
	s.needs, s.chooseAt = sampleOf(view, s.fetcher.source, s.round), now.Add(every)
	asked := map[cluster.Need]time.Time{}
	for _, need := range s.needs {
		asked[need] = s.askedAt[need]
	}
	s.askedAt = asked
}

func (s *sampler) ask(view *cluster.View, now time.Time, needs ...cluster.Need) {
	for _, need := range needs {
		s.askedAt[need] = now
	}
	s.fetcher.want(view, needs)
}

// renew asks for the log that has waited longest, if it is time for one.
func (s *sampler) renew(view *cluster.View, now time.Time) {
	if !s.begun || now.Before(s.readsAt) || view.Connection.Problem != "" {
		return
	}
	if s.readsAt = now.Add(sampleGap - tick/10); view.Mode == cluster.Saved { // a pass comes about once a tick
		s.fetcher.want(view, s.needs) // so that they are kept
		return
	}
	failed := slices.DeleteFunc(slices.Clone(s.needs), func(need cluster.Need) bool { return !view.Supplied(need) })
	if len(failed) >= scouts && !s.readable(view) {
		s.readsAt = now.Add(sampleRest)
		return
	}
	if now.After(s.chooseAt) {
		s.round = int(now.Unix() / 60)
		s.choose(view, now)
	}
	if len(s.needs) > 0 {
		s.ask(view, now, slices.MinFunc(s.needs, func(a, b cluster.Need) int { return s.askedAt[a].Compare(s.askedAt[b]) }))
	}
}

// used lists the logs that were read. If none could be, it lists those that were tried, so that a report can say why.
func (s *sampler) used(view *cluster.View) []cluster.Need {
	readable := s.readable(view)
	return slices.DeleteFunc(slices.Clone(s.needs), func(need cluster.Need) bool {
		return !view.Peek(need).Complete() && (readable || s.askedAt[need].IsZero())
	})
}
