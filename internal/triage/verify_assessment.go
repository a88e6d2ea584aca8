package triage

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/podmend/podmend/guides"
	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/cluster/custom"
	"github.com/podmend/podmend/internal/cluster/health"
	"github.com/podmend/podmend/internal/fieldpath"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/fixes/plan"
)

// byDesign lists the causes by which a workload's own rules keep a spare replica off every node.
var byDesign = []string{"pod-anti-affinity", "host-port-conflict", "topology-spread"}

// assessment is what one state holds against a repair.
type assessment struct {
	remains, aside []string
	oldFault       bool
	// newFaults are the findings that have taken the place of the one that was repaired.
	newFaults []finding.Finding
	// crowded holds the workloads that serve, but have a replica that cannot fit by design.
	crowded map[finding.Ref]bool
	// excused holds what an older, unrelated finding already accounts for.
	excused map[finding.Ref]bool
}

func (s *assessment) remain(format string, args ...any) {
	if text := fmt.Sprintf(format, args...); !slices.Contains(s.remains, text) {
		s.remains = append(s.remains, text)
	}
}

func (v *verifier) assess(state State) *assessment {
	s, view := &assessment{crowded: map[finding.Ref]bool{}, excused: map[finding.Ref]bool{}}, state.View
	if view.OfHost() {
		v.assessHost(s, state)
		return s
	}
	if why := v.blindness(view); why != "" {
		s.remain("podmend cannot see the cluster: %s", why)
		return s
	}
	v.weighAbsences(s, view)
	v.weighFindings(s, state)
	v.weighDoubt(s)
	for _, ref := range v.scope {
		if touched := v.touched(ref); touched || !s.excused[ref] {
			s.weighObject(view, ref, touched)
			s.weighRelease(view, v.Before.View.Get(ref))
		}
	}
	for _, step := range v.Entry.Steps {
		changesJobs := cluster.CronJobs.Is(step.Target) && step.Changes.Touch(fieldpath.Keys("spec", "jobTemplate"))
		if changesJobs && !v.ranSince(view, step.Target) {
			s.remain("%s has not run with the change yet", step.Target.Short())
		}
		removal := step.Verb == plan.Delete || step.Verb == plan.Evict
		if object := view.Get(step.Target); removal && object != nil && object.GetUID() == step.UID {
			s.remain("%s is not gone yet", step.Target.Short())
		}
	}
	return s
}

// weighDoubt notices a finding that went away only because its guide can no longer tell.
func (v *verifier) weighDoubt(s *assessment) {
	origin := v.Finding.Origin
	if origin.Guide == "" || s.oldFault {
		return
	}
	switch walk := v.walk(guides.StartOf(origin)); {
	case walk.Finding != nil, walk.Undecided() == "":
	case strings.Contains(walk.Undecided(), "no such key"): // to remove what a condition reads may be the very repair
		s.aside = append(s.aside, "what the guide read is gone, so check the result yourself: "+walk.Undecided())
	default:
		s.remain("podmend cannot tell: %s", walk.Undecided())
	}
}

// ranSince reports whether a Job that a CronJob made after the repair has got going.
func (v *verifier) ranSince(view *cluster.View, cronJob finding.Ref) bool {
	return slices.ContainsFunc(cluster.Jobs.OwnedBy(view, cronJob), func(job *batchv1.Job) bool {
		return v.isNew(job) && (job.Status.CompletionTime != nil || slices.ContainsFunc(view.PodsOf(cluster.RefOf(job)), cluster.Ready))
	})
}

// blindness says why a finding's absence would prove nothing.
func (v *verifier) blindness(view *cluster.View) string {
	if view.Connection.Problem != "" {
		return view.Connection.Problem
	}
	for _, ref := range v.scope {
		if coverage := view.CoverageOf(ref); cluster.Custom(ref) && !coverage.Complete() && v.Before.View.CoverageOf(ref).Complete() {
			return fmt.Sprintf("objects of kind %s: %s", ref.Kind, coverage)
		}
		for _, name := range []string{ref.Kind, cluster.Pods.Name} {
			kind, watched := cluster.KindNamed(name)
			if !watched || !v.Before.View.Coverage(kind, ref.Namespace).Complete() {
				continue
			}
			if coverage := view.Coverage(kind, ref.Namespace); !coverage.Complete() {
				return fmt.Sprintf("%s are %s", kind.Resource.Resource, coverage)
			}
		}
	}
	return ""
}

func (v *verifier) weighFindings(s *assessment, state State) {
	for _, f := range state.Findings {
		if f.Cause != v.Finding.Cause && slices.Contains(byDesign, f.Cause) && servesNewest(state.View, f.Subject) {
			s.crowded[f.Subject] = true
		}
	}
	inScope := make(map[finding.Ref]bool, len(v.scope))
	for _, ref := range v.scope {
		inScope[ref] = true
		for _, pod := range state.View.PodsOf(ref) {
			inScope[cluster.RefOf(pod)] = true
		}
	}
	for _, f := range state.Findings {
		_, older := v.Before.Finding(f.ID)
		switch same := f.ID == v.Finding.ID; {
		case f.Severity == finding.Info && (!same || v.Finding.Severity != finding.Info):
		case !slices.ContainsFunc(reach(f), func(ref finding.Ref) bool { return inScope[ref] }):
		case s.crowded[f.Subject] && slices.Contains(byDesign, f.Cause):
			s.aside = append(s.aside, f.ID+": "+f.Summary)
		case s.crowded[f.Subject] && onlyUnplaced(state.View, f):
			// The rollout keeps a pod of the old revision for as long as the spare replica waits.
		case same:
			s.oldFault = true
			s.remain("%s", f.Summary)
		case !older:
			// While the first finding stands, the same trouble can show in passing under another name.
			if _, stands := state.Finding(v.Finding.ID); !stands {
				s.newFaults = append(s.newFaults, f)
			}
			s.remain("now: %s (%s)", f.Summary, f.ID)
		default:
			s.aside = append(s.aside, f.ID+": "+f.Summary)
			for _, ref := range reach(f) {
				s.excused[ref] = true
			}
		}
	}
}

// servesNewest reports whether a workload has a ready pod of its newest revision.
func servesNewest(view *cluster.View, workload finding.Ref) bool {
	history := view.History(workload)
	return slices.ContainsFunc(view.PodsOf(workload), func(pod *corev1.Pod) bool {
		return cluster.Ready(pod) && (len(history) == 0 || history[0].Made(pod))
	})
}

// onlyUnplaced reports whether a finding is about nothing but superseded pods that have no node.
func onlyUnplaced(view *cluster.View, f finding.Finding) bool {
	history, found := view.History(f.Subject), false
	for _, affected := range f.Affected {
		if pod, ok := view.Get(affected.Ref).(*corev1.Pod); ok {
			if found = true; pod.Spec.NodeName != "" || len(history) == 0 || history[0].Made(pod) {
				return false
			}
		}
	}
	return found
}

// weighObject holds against the repair whatever is unfinished about an object, finding or no finding.
func (s *assessment) weighObject(view *cluster.View, ref finding.Ref, touched bool) {
	object := view.Get(ref)
	if replicas, ok := cluster.ReplicasOf(object); ok && !s.crowded[ref] {
		switch rolling := touched || rollsByItself(object); {
		case !replicas.Observed:
			s.remain("the controller of %s has not taken up the change", ref.Short())
		case rolling && (replicas.Updated < replicas.Wanted || replicas.Current > replicas.Wanted):
			s.remain("%s is rolling out: %d of %d updated, %d ready", ref.Short(), replicas.Updated, replicas.Wanted, replicas.Ready)
		case replicas.Ready < replicas.Wanted:
			s.remain("%s has %d of %d ready", ref.Short(), replicas.Ready, replicas.Wanted)
		default:
			s.weighPods(view, ref)
		}
		return
	}
	// A controller that tries again takes back its word of failure long before it has succeeded.
	if resource, ok := object.(*cluster.Resource); ok && !resource.Vendor().Step {
		switch health := resource.Health; {
		case health.State.Ailing():
			s.remain("%s is not well yet: %s", ref.Short(), health.Says)
		case health.Behind, health.State == custom.Silent && resource.Vendor().Reports:
			s.remain("the controller of %s has not taken it up", ref.Short())
		}
	}
	if job, ok := object.(*batchv1.Job); ok && touched && job.Status.CompletionTime == nil {
		s.remain("%s has not completed", ref.Short())
	} else if pod, ok := object.(*corev1.Pod); !ok || view.Workload(pod) == ref {
		s.weighPods(view, ref)
	}
}

// weighRelease follows a Helm release from one of its records to its newest, since a rollback makes another.
func (s *assessment) weighRelease(view *cluster.View, record cluster.Object) {
	if record == nil {
		return
	}
	if name, _, ok := cluster.RevisionIn(record); ok {
		if newest := view.Release(record.GetNamespace(), name).Newest(); newest.Underway() || newest.Failed() {
			s.remain("revision %d of release %s is %s", newest.Number, name, newest.Status)
		}
	}
}

func (s *assessment) weighPods(view *cluster.View, workload finding.Ref) {
	for _, pod := range view.PodsOf(workload) {
		spare := s.crowded[workload] && pod.Spec.NodeName == ""
		if health.Ailing(pod) && !spare {
			s.remain("Pod/%s is not ready (%s)", pod.Name, cmp.Or(waitingReason(pod), string(pod.Status.Phase)))
		}
	}
}

func waitingReason(pod *corev1.Pod) string {
	for status := range health.Statuses(pod) {
		if status.State.Waiting != nil {
			return status.State.Waiting.Reason
		}
	}
	return ""
}

// rollsByItself is false for a workload that is meant to keep pods of an older revision.
func rollsByItself(workload cluster.Object) bool {
	switch w := workload.(type) {
	case *appsv1.Deployment:
		return !w.Spec.Paused
	case *appsv1.DaemonSet:
		return w.Spec.UpdateStrategy.Type != appsv1.OnDeleteDaemonSetStrategyType
	case *appsv1.StatefulSet:
		update := w.Spec.UpdateStrategy.RollingUpdate
		partitioned := update != nil && update.Partition != nil && *update.Partition > 0
		return !partitioned && w.Spec.UpdateStrategy.Type != appsv1.OnDeleteStatefulSetStrategyType
	}
	return true
}
