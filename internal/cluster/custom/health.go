// Package custom reads a custom resource of any kind: how it is, what it refers to, and which part of it is worth keeping.
// It goes by the conventions in vendors.Status, after the exceptions in vendors.Resources.
package custom

import (
	"cmp"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/podmend/podmend/internal/vendors"
)

// State is how a resource is, by its own account.
type State uint8

// The states, worst last.
const (
	// Silent is for a resource with no status. Unclear is for one whose status says nothing that can be judged.
	Silent State = iota
	Unclear
	Well
	// Paused is for one that is suspended, or being deleted.
	Paused
	Working
	// Unready is for one that is not ready, and tells of neither a failure nor work in progress.
	Unready
	Failing
)

var stateNames = []string{"silent", "unclear", "well", "paused", "working", "unready", "failing"}

func (s State) String() string { return stateNames[s] }

// Ailing reports whether the resource has yet to become what its spec asks for.
func (s State) Ailing() bool { return s >= Working }

// Health is the judgement of one resource.
type Health struct {
	State State
	// Behind says that the controller has not seen the latest spec.
	Behind bool
	// Ended says that it is a run that is over, such as a backup.
	Ended bool
	// Says is the deciding part of the status, such as "Ready is False", and Part where that is nested, such as "listener https".
	Says, Part string
	// Reason and Message are the controller's own.
	Reason, Message string
	// Since is when the state began, or a later time if that cannot be told. It is zero where nothing dates it.
	Since time.Time
}

// Judge reads a resource's status.
func Judge(object *unstructured.Unstructured) Health {
	entry, status := entryOf(object), fieldsOf(object.Object["status"])
	if object.GetDeletionTimestamp() != nil {
		return Health{State: Paused, Says: "it is being deleted"}
	}
	if says := pausedBy(object); says != "" {
		return Health{State: Paused, Says: says}
	}
	health, ruled := byRules(object, entry.Rules)
	if !ruled {
		health = byConvention(status, object.GetGeneration())
	}
	if health.State == Paused || health.State == Silent {
		return health
	}
	health.Behind = behind(object, entry)
	if !health.State.Ailing() {
		return Health{State: health.State, Behind: health.Behind, Says: health.Says}
	}
	if ended := status.endTime(); !ended.IsZero() && health.State != Working {
		health.Ended, health.Since = true, ended
	}
	if health.Since.IsZero() {
		health.Since = lastSign(object)
	}
	return health
}

func entryOf(object *unstructured.Unstructured) *vendors.Resource {
	kind := object.GroupVersionKind()
	return vendors.ResourceOf(kind.Group, kind.Kind)
}

func pausedBy(object *unstructured.Unstructured) string {
	for _, field := range fieldsOf(object.Object["spec"]).sorted() {
		if field.value == true && read(field.name).is(pauseField) {
			return "spec." + field.name + " is true"
		}
	}
	for _, annotation := range fieldsOf(fieldsOf(object.Object["metadata"])["annotations"]).sorted() {
		if annotation.value == "true" && vendors.Status().PauseAnnotation.MatchString(annotation.name) {
			return "it has the annotation " + annotation.name
		}
	}
	return ""
}

// A signal is one thing that a status says.
type signal struct {
	Health
	// sums says that it speaks for the whole resource, and over that the resource has finished its work.
	sums, over bool
	// stale says that it is about an earlier spec, as the entry for a parent that a route has left is.
	stale bool
}

func byConvention(status fields, generation int64) Health {
	if len(status) == 0 {
		return Health{State: Silent}
	}
	own := slices.Concat(conditionSignals(status, generation), fieldSignals(status))
	summed := slices.ContainsFunc(own, func(s signal) bool { return s.sums })
	health := weigh(own).Health
	if health.State != Failing && health.State != Paused {
		// A part's word counts only where the whole is not said to be well, but its failed condition always does.
		part := weigh(partSignals(status, generation, !summed || health.State != Well, 1))
		if part.State == Failing || !summed && part.State > health.State {
			health = part.Health
		}
	}
	if health.State == Unclear {
		health = weigh(lastResort(status)).Health
	}
	if health.State.Ailing() && health.Message == "" {
		if health.Message = status.message(); health.State == Unready && read(health.Message).is(failure) {
			health.State = Failing
		}
	}
	return health
}

// weigh picks the signal that decides.
func weigh(signals []signal) signal {
	has := func(test func(signal) bool) bool { return slices.ContainsFunc(signals, test) }
	resting := has(func(s signal) bool { return s.State == Paused })
	over := has(func(s signal) bool { return s.over })
	busy := has(func(s signal) bool { return s.State == Working && s.sums })
	best := signal{Health: Health{State: Unclear}}
	for _, s := range signals {
		switch {
		case s.stale && has(func(other signal) bool { return !other.stale }):
			continue
		case s.State == Failing && !resting, !s.State.Ailing():
		case resting || over:
			continue
		case busy, !s.sums && has(func(other signal) bool { return other.State == Well }):
			s.State = Working
		}
		if cmp.Or(cmp.Compare(s.State, best.State), cmp.Compare(s.telling(), best.telling())) > 0 {
			best = s
		}
	}
	return best
}

// telling rates how much a signal would tell a person: the summary often only says that something else has failed.
func (s signal) telling() (score int) {
	if !s.State.Ailing() {
		return 0
	}
	for _, holds := range []bool{s.Message != "", read(s.Message).is(failure), read(s.Reason).is(failure), !s.Since.IsZero()} {
		if score *= 2; holds {
			score++
		}
	}
	return score
}
