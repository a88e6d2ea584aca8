package triage

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/podmend/podmend/guides"
	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/cluster/health"
	"github.com/podmend/podmend/internal/fieldpath"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/fixes"
)

const (
	shortestHold = 10 * time.Second
	// holdMargin covers timestamps that are cut to the second, and the kubelet's delay in reporting.
	holdMargin = 3 * time.Second
	// lastingFault is how long a new finding must stand to count as a failure. Pods that a right fix
	// tears down or starts can show one for some seconds.
	lastingFault = 15 * time.Second
)

// Repair is an attempt to mend something.
type Repair struct {
	// Before is the state from just before the attempt.
	Before State
	// Finding is what should go away. It is zero for a general action, such as a restart.
	Finding finding.Finding
	// Entry is what podmend wrote. It is zero when the operator does the work, as on a host.
	Entry fixes.Entry
}

// Outcome is what has become of a repair.
type Outcome string

// The outcomes. Recovered and Unverified are final.
const (
	Recovered Outcome = "recovered"
	Unproven  Outcome = "not yet proven"
	// NotRecovered means that something has failed anew since the repair.
	NotRecovered Outcome = "not recovered"
	// Unverified means that nothing has gone wrong, but nothing that runs can show the change to work.
	Unverified Outcome = "not verified"
)

// Final reports whether further watching would tell no more.
func (o Outcome) Final() bool { return o == Recovered || o == Unverified }

// Verdict is how a repair stands. Its text comes partly from the cluster, so escape it before drawing.
type Verdict struct {
	Outcome Outcome
	// Remains lists what stands in the way of recovery. While it is empty, Held runs up to Needed.
	Remains      []string
	Held, Needed time.Duration
	// Lessons say what a repair that did not work tells about the cause, or why one cannot be verified.
	Lessons []string
	// Aside lists findings of their own that do not count against the repair.
	Aside []string
	// Unread lists the workloads that have not started again since a ConfigMap that they read was changed.
	Unread []finding.Ref
	// Untested says that only a request is lacking to verify the repair. Proof is the request that did.
	Untested bool
	Proof    string
}

// Verify watches until the outcome is final or ctx ends. It gives each verdict on the way to
// progress, unless that is nil: at least one every second or two.
func (s *Session) Verify(ctx context.Context, repair Repair, progress func(Verdict)) Verdict {
	v := newVerifier(repair)
	v.walk = s.Walk
	for state := s.State(); ; {
		s.fetcher.want(state.View, v.witnessLogs(state.View))
		verdict := v.observe(state)
		if progress != nil {
			progress(verdict)
		}
		if verdict.Outcome.Final() {
			return verdict
		}
		var err error
		if state, err = s.Next(ctx, state); err != nil {
			return verdict
		}
	}
}

// A verifier judges a repair from one state after another.
type verifier struct {
	Repair
	// scope is what the fault reached and what the repair touched, with workloads for their pods.
	scope []finding.Ref
	// witnesses are the workloads in scope whose pods can show that the repair works.
	witnesses []finding.Ref
	// readers are those that read a ConfigMap that the repair changed.
	readers []finding.Ref
	// mayGo holds the Jobs that have succeeded, or that delete themselves when they end.
	mayGo map[finding.Ref]bool
	// crashes counts the ended runs of each pod, to notice one that came and went between two states.
	crashes      map[types.UID]int32
	crashedAgain bool
	// newSince says, by id, since when each finding that came after the repair has stood without a break.
	newSince  map[string]time.Time
	wellSince time.Time
	needed    time.Duration
	lessons   map[lessonKind]string
	walk      func(guides.Start) guides.Walk
}

func newVerifier(repair Repair) *verifier {
	if repair.Finding.ID == "" {
		repair.Finding = faultAtHand(repair)
	}
	v := &verifier{
		Repair: repair, needed: shortestHold,
		crashes: map[types.UID]int32{}, mayGo: map[finding.Ref]bool{}, lessons: map[lessonKind]string{},
	}
	if ofReadyPods(repair.Finding) {
		v.needed = servingHold
	}
	before := repair.Before.View
	listed := map[finding.Ref]bool{{}: true}
	for _, ref := range slices.Concat(reach(repair.Finding), repair.Entry.Watch) {
		refs := []finding.Ref{ref}
		if pod, ok := before.Get(ref).(*corev1.Pod); ok {
			refs = append(refs, before.Workload(pod))
		}
		for _, ref := range refs {
			if !listed[ref] {
				listed[ref] = true
				v.scope = append(v.scope, ref)
			}
		}
	}
	v.witnesses = slices.DeleteFunc(slices.Clone(v.scope), func(ref finding.Ref) bool { return !v.shouldRun(ref) })
	for _, step := range repair.Entry.Steps {
		v.readers = append(v.readers, step.Readers(before)...)
	}
	for _, pod := range podsIn(before, v.scope) {
		v.crashes[pod.UID] = endedRuns(pod)
	}
	for _, pod := range podsIn(before, reach(repair.Finding)) {
		run := crashedRunLength(before, pod, repair.Finding)
		if before.OfHost() && run > failingStart {
			continue // it ran well until it lost the API server, however long ago it began
		}
		if slices.ContainsFunc(repair.Entry.Steps, setsMemoryLimit) {
			run *= 2 // a steady leak takes twice as long to fill the usual, doubled limit
		}
		v.outlast(run)
	}
	return v
}

func setsMemoryLimit(step fixes.Step) bool {
	return slices.ContainsFunc(step.Changes, func(change fieldpath.Change) bool {
		return strings.HasSuffix(change.Path.String(), "limits.memory")
	})
}

func (v *verifier) outlast(run time.Duration) { v.needed = max(v.needed, run+holdMargin) }

func (v *verifier) observe(state State) Verdict {
	view := state.View
	for _, pod := range podsIn(view, v.scope) {
		v.noteCrashes(view, pod)
	}
	assessed := v.assess(state)
	failedAnew := v.noteNewFaults(view, assessed.newFaults)
	verdict := Verdict{Outcome: Unproven, Remains: assessed.remains, Aside: assessed.aside, Needed: v.needed, Unread: v.unread(view)}
	if len(assessed.remains) > 0 {
		v.wellSince = time.Time{}
		verdict.Lessons = v.learn(state)
		if failedAnew || assessed.oldFault && (v.crashedAgain || len(verdict.Lessons) > 0) {
			verdict.Outcome = NotRecovered
		}
		return verdict
	}
	if v.wellSince.IsZero() {
		v.wellSince = view.Now()
	}
	// A state that is not settled may be about to show a finding.
	if verdict.Held = view.Now().Sub(v.wellSince); verdict.Held >= v.needed && state.Settled {
		v.conclude(&verdict)
		if why := v.untested(view); why != "" && verdict.Outcome == Recovered {
			verdict.Outcome, verdict.Untested, verdict.Lessons = Unverified, true, []string{why}
		}
	}
	return verdict
}

// noteNewFaults reports whether one of the findings is more than a passing state: it has lasted, or a pod made since the repair crashed.
func (v *verifier) noteNewFaults(view *cluster.View, faults []finding.Finding) (failed bool) {
	newAndCrashed := func(ref finding.Ref) bool {
		pod, ok := view.Get(ref).(*corev1.Pod)
		return ok && v.isNew(pod) && pod.DeletionTimestamp == nil && endedRuns(pod) > 0
	}
	since := make(map[string]time.Time, len(faults))
	for _, f := range faults {
		since[f.ID] = cmp.Or(v.newSince[f.ID], view.Now())
		lasting := lastingFault
		if ofReadyPods(f) {
			lasting = servingHold // a caller's log still ends in the errors from before the repair, until it is read again
		}
		failed = failed || view.Now().Sub(since[f.ID]) >= lasting || slices.ContainsFunc(reach(f), newAndCrashed)
	}
	v.newSince = since
	return failed
}

func (v *verifier) noteCrashes(view *cluster.View, pod *corev1.Pod) {
	count := endedRuns(pod)
	if count <= v.crashes[pod.UID] || pod.DeletionTimestamp != nil {
		return
	}
	v.crashes[pod.UID], v.wellSince = count, time.Time{}
	// An old pod's next run may have begun before the change; the one after that has read it.
	reread := slices.Contains(v.readers, view.Workload(pod)) && int(count) > v.restartsBefore(pod)+1
	if v.isNew(pod) || reread {
		v.crashedAgain = true
		v.outlast(crashedRunLength(view, pod, v.Finding))
	}
}

// isNew reports whether an object was made since the repair.
func (v *verifier) isNew(object cluster.Object) bool {
	old := v.Before.View.Get(cluster.RefOf(object))
	return old == nil || old.GetUID() != object.GetUID()
}

// reach lists a finding's subject and all that it affects.
func reach(f finding.Finding) []finding.Ref {
	refs := []finding.Ref{f.Subject}
	for _, affected := range f.Affected {
		refs = append(refs, affected.Ref)
	}
	return refs
}

// podsIn lists the pods among refs and those of the workloads among them. A pod may come twice.
func podsIn(view *cluster.View, refs []finding.Ref) []*corev1.Pod {
	var pods []*corev1.Pod
	for _, ref := range refs {
		pods = append(pods, view.PodsOf(ref)...)
	}
	return pods
}

// endedRuns counts a pod's runs that were restarted, or failed and are about to be.
func endedRuns(pod *corev1.Pod) (count int32) {
	for status := range health.Statuses(pod) {
		count += status.RestartCount
		if run := cluster.LastRun(status); status.State.Running == nil && run != nil && run.ExitCode != 0 {
			count++
		}
	}
	return count
}

// crashedRunLength is how long a pod's runs lived before this fault ended them.
func crashedRunLength(view *cluster.View, pod *corev1.Pod, f finding.Finding) (longest time.Duration) {
	if ready := cluster.PodCondition(pod, corev1.PodReady); pod.Status.Reason == "Evicted" && ready != nil && pod.Status.StartTime != nil {
		if view.Workload(pod) != f.Subject {
			return 0 // the node's trouble says nothing about how long this pod can live
		}
		return ready.LastTransitionTime.Sub(pod.Status.StartTime.Time)
	}
	if pod.DeletionTimestamp != nil || cluster.Finished(pod) {
		return 0
	}
	const longestBackOff = 5 * time.Minute
	for status := range health.Statuses(pod) {
		run := cluster.LastRun(status)
		// A container that never started has a start in 1970, and one that a reboot ended did not crash.
		if run == nil || run.StartedAt.Unix() <= 0 || run.Reason == "Unknown" || status.RestartCount == 0 && run.ExitCode == 0 {
			continue
		}
		recent := view.Now().Sub(run.FinishedAt.Time) < 2*longestBackOff
		if recent || !f.Since.IsZero() && !run.FinishedAt.Time.Before(f.Since) {
			longest = max(longest, run.FinishedAt.Sub(run.StartedAt.Time))
		}
	}
	return longest
}
