package cluster

import (
	"context"
	"time"

	"github.com/podmend/podmend/internal/finding"
)

// Need is something that is not watched, but read when a walk asks for it. Each type of Need is
// comparable, and two are equal when one answer serves both.
type Need interface {
	// About names the object that the Need concerns.
	About() finding.Ref
	// Fetch reads the answer. The caller derives its Coverage from the error.
	Fetch(ctx context.Context, source Source) (Fetched, error)
	// Lifetime says how long the fetch may take, and how long its answer lasts.
	Lifetime() Lifetime
}

// Lifetime is the timing of a Need.
type Lifetime struct {
	// Timeout bounds a fetch, and so how long a verdict waits for it.
	Timeout time.Duration
	// Refresh is the age at which an answer that is still wanted is fetched again; zero means never.
	Refresh time.Duration
	// Retain is how long an answer is kept once nothing asks for it.
	Retain time.Duration
}

// Fetched is the answer to a Need. Its Coverage is Loading until it arrives.
type Fetched struct {
	Coverage
	// Lines answers a LogNeed or an ImagesNeed.
	Lines []string
	// Times says when each line of a running container's log was written, where that is known.
	Times []time.Time
	// Checks are the results of active checks, oldest first.
	Checks []Checked
	// Usage answers a UsageNeed.
	Usage []Usage
	// Data answers a DataNeed; binary keys are there with no value.
	Data map[string]string
	// Object answers an OwnerNeed. It is nil for an owner that is gone.
	Object Object
}

// Supplied reports whether a Need has its answer.
func (v *View) Supplied(need Need) bool { return v.fetched[need] != nil }

// Peek gives what was fetched for a Need, and does not ask for it.
func (v *View) Peek(need Need) Fetched {
	fetched := v.fetched[need]
	v.reads.peek(need, fetched)
	if fetched == nil {
		return Fetched{}
	}
	return *fetched
}

// Answer gives what was fetched for a Need, asking for it if need be.
func (v *View) Answer(need Need) Fetched {
	fetched := v.fetched[need]
	v.reads.need(need, fetched)
	if fetched == nil {
		return Fetched{Coverage: Coverage{State: Loading}}
	}
	return *fetched
}
