package changes

import (
	"slices"
	"strings"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/cluster/health"
	"github.com/podmend/podmend/internal/fieldpath/specdiff"
	"github.com/podmend/podmend/internal/finding"
)

// A Witness tells how a workload did before an edit.
type Witness struct {
	Proof Proof
	// Pod is the replica that shows it, if one does.
	Pod string
}

// Proof says how it is known that a workload was well before an edit.
type Proof int

// The proofs, weakest first.
const (
	// Refuted means that it was failing already, or did not run.
	Refuted Proof = iota
	// Presumed means only that nothing says otherwise.
	Presumed
	// WasWell means that a replica ran without failing until after the edit.
	WasWell
	// IsWell means that a replica that started before the edit is still well.
	IsWell
)

// ownWitness judges a container that first started before an edit.
func (q inquiry) ownWitness(life course, edit time.Time) Witness {
	if q.Serving && q.Began.IsZero() && life.run.Before(edit) {
		return Witness{Proof: Presumed}
	}
	if q.Serving {
		return Witness{WasWell, q.Pod.Name}
	}
	proof := life.wellUntil(edit)
	if other, _ := q.otherWitness(edit); proof != Refuted && other.Proof == IsWell {
		return other
	}
	return Witness{proof, q.Pod.Name}
}

// wellUntil judges the time before an edit, of a container that had started by then and fails now.
func (c course) wellUntil(edit time.Time) Proof {
	previous := c.status.LastTerminationState.Terminated
	switch {
	case c.trouble.Before(edit):
		return Refuted
	case !c.crashes, c.backOff != nil && c.firstSeen:
		return WasWell
	case c.status.RestartCount <= 1 && previous != nil && previous.StartedAt.Time.Before(edit):
		return WasWell
	case c.backOff != nil && edit.Sub(c.first) > recently:
		return WasWell // the events of its start have expired, and those of a loop would not have
	case int(c.status.RestartCount) <= restartsIn(c.trouble.Sub(edit))+1 && edit.Sub(c.first) > 2*longestBackOff:
		return Presumed
	}
	return Refuted
}

// otherWitness looks for what the other replicas of the same template did before an edit. If that template is
// newer than the edit, it looks at the one before, and reports so.
func (q inquiry) otherWitness(edit time.Time) (witness Witness, released bool) {
	var rollouts []Rollout
	workload := q.view.Get(q.view.BuiltinOwner(q.Pod))
	if workload != nil {
		rollouts = Rollouts(q.view, workload)
	}
	own := len(rollouts) - 1
	for own >= 0 && !rollouts[own].Revision.Made(q.Pod) {
		own--
	}
	if own < 0 {
		return q.livingWitness(edit, func(pod *corev1.Pod) bool { return health.SameRevision(pod, q.Pod) }), false
	}
	first := own
	for first > 0 && sameButForRestarts(rollouts[first-1].Revision, rollouts[own].Revision) {
		first--
	}
	alike := rollouts[first : own+1]
	if released = first > 0 && alike[0].Time.After(edit.Add(together)); released {
		if alike = rollouts[first-1 : first]; !alike[0].Time.Before(edit.Add(-together)) {
			return Witness{}, true
		}
	}
	witness = q.livingWitness(edit, func(pod *corev1.Pod) bool {
		return slices.ContainsFunc(alike, func(r Rollout) bool { return r.Revision.Made(pod) })
	})
	if since := alike[0].Time; witness == (Witness{}) && !since.IsZero() && since.Before(edit) {
		key := goneKey{alike[0].Revision.Ref, len(alike), edit.Unix(), q.Serving}
		witness = cluster.Shared(q.view, key, func(view *cluster.View) Witness {
			shared := q
			shared.view = view
			return shared.goneWitness(workload, alike, edit)
		})
		// So close to its rollout, only a replica that had started by then shows that the edit was no part of it.
		if !since.Before(edit.Add(-controllerLag)) && !q.startedIn(witness.Pod, Window{From: since, To: edit}) {
			return Witness{}, released
		}
	}
	return witness, released
}

func sameButForRestarts(a, b cluster.Revision) bool {
	fields := specdiff.Templates(a.Template, b.Template, func(map[string]any) {})
	return len(fields) == 0 || OnlyRestarts(fields)
}

// livingWitness asks the replicas that are older than an edit. It gives the zero Witness if there are none.
func (q inquiry) livingWitness(edit time.Time, alike func(*corev1.Pod) bool) (best Witness) {
	for _, pod := range q.view.Siblings(q.Pod) {
		status := cluster.ContainerStatus(pod, q.Container)
		if status == nil || !pod.CreationTimestamp.Time.Before(edit) || !alike(pod) {
			continue
		}
		if pod.DeletionTimestamp != nil || cluster.Finished(pod) || pod.Name == q.Pod.Name && q.Serving {
			continue
		}
		if started := runningSince(pod, q.Container); health.Sound(q.view, pod) && !started.IsZero() && !started.After(edit) {
			return Witness{IsWell, pod.Name}
		}
		witness := Witness{Refuted, pod.Name}
		if life := courseOf(q.view, pod, status); life.first.Before(edit) && q.Serving {
			witness.Proof = Presumed
		} else if life.first.Before(edit) {
			witness.Proof = life.wellUntil(edit)
		}
		if best.Pod == "" || witness.Proof > best.Proof {
			best = witness
		}
	}
	return best
}

// goneKey lets all the replicas that fail share one pass over their namespace's events.
type goneKey struct {
	first    finding.Ref
	rollouts int
	edit     int64
	serving  bool
}

// goneWitness goes by what replicas that have been replaced left behind: their events, and their Deployment's conditions.
func (q inquiry) goneWitness(workload cluster.Object, alike []Rollout, edit time.Time) Witness {
	witness := Witness{Proof: Presumed}
	if deployment, ok := workload.(*appsv1.Deployment); ok {
		for _, condition := range deployment.Status.Conditions {
			before := condition.LastUpdateTime.Time.Before(edit)
			if before && condition.Status == corev1.ConditionFalse && condition.Type != appsv1.DeploymentReplicaFailure {
				return Witness{}
			}
			if before && condition.Reason == "NewReplicaSetAvailable" && q.view.Coverage(cluster.Events.Kind, q.Pod.Namespace).Complete() {
				witness.Proof = WasWell
			}
		}
	}
	for _, event := range cluster.Events.In(q.view, q.Pod.Namespace) {
		about, first, last := &event.InvolvedObject, cluster.FirstSeen(event), cluster.LastSeen(event)
		if about.Kind != cluster.Pods.Name || !slices.ContainsFunc(alike, func(r Rollout) bool { return named(about.Name, workload, r) }) {
			continue
		}
		switch earlier := first.Before(edit); event.Reason {
		case "BackOff", "Failed", "FailedMount", "FailedScheduling":
			if earlier && last.After(edit.Add(-longestBackOff)) && !q.startedIn(about.Name, Window{From: last.Add(time.Second), To: edit}) {
				return Witness{}
			}
		case "Unhealthy":
			// Probes fail now and then while a program starts, and as it stops.
			if earlier && cluster.Occurrences(event) > 3 && last.After(edit.Add(-longestBackOff)) && last.Sub(first) > edit.Sub(last) {
				return Witness{}
			}
		case "Killing":
			switch {
			case last.Before(edit) || !strings.HasPrefix(event.Message, "Stopping container"):
			case q.predates(about, edit):
				witness = Witness{WasWell, about.Name}
			case !q.Serving && q.lasted(about, last):
				return Witness{} // it had read the edit, and was well
			}
		}
	}
	return witness
}

// predates reports whether a pod was there before an edit: no event says that it was placed on a node since.
func (q inquiry) predates(pod *corev1.ObjectReference, edit time.Time) bool {
	return !slices.ContainsFunc(q.view.EventsAbout(cluster.Pods.Ref(pod.Namespace, pod.Name)), func(event *corev1.Event) bool {
		return event.Reason == "Scheduled" && event.InvolvedObject.UID == pod.UID && cluster.FirstSeen(event).After(edit)
	})
}

// lasted reports whether a pod ran for a while, and was stopped with no warning to its name.
func (q inquiry) lasted(pod *corev1.ObjectReference, stopped time.Time) bool {
	return q.startedIn(pod.Name, Window{To: stopped.Add(-health.StartAllowance)}) &&
		!slices.ContainsFunc(q.view.EventsAbout(cluster.Pods.Ref(pod.Namespace, pod.Name)), func(event *corev1.Event) bool {
			return event.Type == corev1.EventTypeWarning && event.InvolvedObject.UID == pod.UID
		})
}

// startedIn reports whether a pod of this name last started a container within a window.
func (q inquiry) startedIn(pod string, window Window) bool {
	return slices.ContainsFunc(q.view.EventsAbout(cluster.Pods.Ref(q.Pod.Namespace, pod)), func(event *corev1.Event) bool {
		return event.Reason == "Started" && window.Holds(cluster.LastSeen(event))
	})
}

// MadeBy reports whether a pod's name is one that a workload gives.
func MadeBy(view *cluster.View, workload finding.Ref, pod string) bool {
	if cluster.Deployments.Is(workload) {
		return slices.ContainsFunc(cluster.ReplicaSets.OwnedBy(view, workload), func(set *appsv1.ReplicaSet) bool {
			return namedAfter(pod, set.Name)
		})
	}
	return cluster.Template(view.Get(workload)) != nil && namedAfter(pod, workload.Name)
}

// named reports whether a pod's name is one that a rollout gives. Only a ReplicaSet puts its own name on its pods.
func named(pod string, workload cluster.Object, r Rollout) bool {
	if cluster.ReplicaSets.Is(r.Revision.Ref) {
		return namedAfter(pod, r.Revision.Ref.Name)
	}
	return namedAfter(pod, workload.GetName())
}

func namedAfter(pod, owner string) bool {
	const longestPrefix = 58 // a generated name is cut to leave room for its five random letters
	prefix := (owner + "-")[:min(len(owner)+1, longestPrefix)]
	suffix, own := strings.CutPrefix(pod, prefix)
	return own && !strings.Contains(suffix, "-")
}
