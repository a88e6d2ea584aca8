package changes

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/redact"
)

// A scaleStep is one time that a Deployment resized one of its ReplicaSets. From is -1 where it is not told.
type scaleStep struct {
	time     time.Time
	set      string
	up       bool
	from, to int
}

var (
	// The order of from and to differs between versions, and before 1.25 there is no from.
	scaledSet = regexp.MustCompile(`Scaled (up|down) replica set (\S+)(?: from (\d+))? to (\d+)(?: from (\d+))?`)
	rescaled  = regexp.MustCompile(`New size: (\d+); reason: (.*)`)
)

// occurrences gives the times of an event that are known: of one that was repeated, the first and the last.
func occurrences(event *corev1.Event) []time.Time {
	first, last := cluster.FirstSeen(event), cluster.LastSeen(event)
	if !first.Before(last) || strings.HasPrefix(event.Message, "(combined from similar events)") {
		return []time.Time{last}
	}
	return []time.Time{first, last}
}

func scaleSteps(view *cluster.View, workload cluster.Object) (steps []scaleStep) {
	for _, event := range view.EventsOf(workload) {
		if event.Reason != "ScalingReplicaSet" {
			continue
		}
		if told := scaledSet.FindStringSubmatch(event.Message); told != nil {
			step := scaleStep{set: told[2], up: told[1] == "up", from: -1}
			if from, err := strconv.Atoi(told[3] + told[5]); err == nil {
				step.from = from
			}
			step.to, _ = strconv.Atoi(told[4])
			for _, step.time = range occurrences(event) {
				steps = append(steps, step)
			}
		}
	}
	slices.SortStableFunc(steps, func(a, b scaleStep) int { return a.time.Compare(b.time) })
	return steps
}

// scaling adds the changes of a workload's size. The server does not date them, so they last as long as their events.
func (t *timeline) scaling(workload cluster.Object, rollouts []Rollout) {
	automatic := t.autoscaling(workload)
	var steps []scaleStep
	switch typed := workload.(type) {
	case *appsv1.Deployment:
		all := scaleSteps(t.view, workload)
		steps = slices.DeleteFunc(slices.Clone(all), func(step scaleStep) bool { return partOfRollout(step, all, rollouts) })
	case *appsv1.StatefulSet:
		steps = t.statefulSteps(typed, len(rollouts))
	}
	for i, step := range steps {
		if slices.ContainsFunc(automatic, func(a scaleStep) bool { return a.to == step.to && a.time.Sub(step.time).Abs() < time.Minute }) {
			continue
		}
		entry := finding.ChangeEntry{Time: step.time, Object: cluster.RefOf(workload), Type: finding.Scaled}
		field := finding.Difference{Path: replicasField, New: strconv.Itoa(step.to)}
		if entry.Summary = "scaled to " + field.New; step.from >= 0 {
			field.Old = strconv.Itoa(step.from)
			entry.Summary = "scaled from " + field.Old + " to " + field.New
		}
		entry.Fields, entry.By = []finding.Difference{field}, writerAt(workload, replicasField, step.time)
		// Whoever holds the field now made only the last change.
		if replicas, _ := cluster.ReplicasOf(workload); i == len(steps)-1 && int(replicas.Wanted) == step.to &&
			!slices.ContainsFunc(automatic, func(a scaleStep) bool { return a.time.After(step.time) }) {
			for _, write := range cluster.WritesOf(workload) {
				if write.Scale {
					entry.By = write.Manager
				}
			}
		}
		t.add(entry)
	}
}

// partOfRollout reports whether a step only moves pods from one revision to the next.
func partOfRollout(step scaleStep, all []scaleStep, rollouts []Rollout) bool {
	next := slices.IndexFunc(rollouts, func(r Rollout) bool { return r.Time.After(step.time) })
	if next < 0 {
		next = len(rollouts)
	}
	if next == 0 {
		return true // its revision is no longer kept, so there is no telling
	}
	current := rollouts[next-1]
	switch {
	case step.set != current.Revision.Ref.Name, current.Time.IsZero():
		return true
	case step.from <= 0 && step.up && step.time.Sub(current.Time) <= controllerLag:
		return true
	}
	// A rollout goes on for as long as other revisions shrink.
	during := Window{From: step.time.Add(-controllerLag)}
	if next < len(rollouts) {
		during.To = rollouts[next].Time.Add(-time.Second)
	}
	return step.up && slices.ContainsFunc(all, func(other scaleStep) bool { return other.set != step.set && during.Holds(other.time) })
}

// autoscaling adds what a workload's autoscalers did, and gives those steps.
func (t *timeline) autoscaling(workload cluster.Object) (steps []scaleStep) {
	ref := cluster.RefOf(workload)
	for _, scaler := range cluster.Autoscalers.In(t.view, ref.Namespace) {
		if target := scaler.Spec.ScaleTargetRef; target.Kind != ref.Kind || target.Name != ref.Name {
			continue
		}
		add := func(moment time.Time, size int, why string) {
			steps = append(steps, scaleStep{time: moment, to: size})
			t.addDraft(draft{
				finding.ChangeEntry{
					Time: moment, Object: ref, Type: finding.Scaled, By: cluster.RefOf(scaler).Short(),
					Summary: fmt.Sprintf("autoscaled to %d", size),
					Fields:  []finding.Difference{{Path: replicasField, New: strconv.Itoa(size)}},
				},
				func(entry *finding.ChangeEntry, secrets *redact.Redactor) { entry.Summary += secrets.Text(why) },
			})
		}
		before := len(steps)
		for _, event := range t.view.EventsOf(scaler) {
			if told := rescaled.FindStringSubmatch(event.Message); told != nil && event.Reason == "SuccessfulRescale" {
				size, _ := strconv.Atoi(told[1])
				for _, moment := range occurrences(event) {
					add(moment, size, ": "+told[2])
				}
			}
		}
		if last := scaler.Status.LastScaleTime; last != nil && len(steps) == before {
			add(last.Time, int(scaler.Status.DesiredReplicas), "")
		}
	}
	return steps
}

var statefulPod = regexp.MustCompile(`(?i)^(create|delete) Pod \S+-(\d+) in StatefulSet`)

// statefulSteps gives a StatefulSet's last change of size. Its controller tells only of single pods, so this is
// the removal of a pod beyond its size, or the first making of its last pod in a set whose spec changed apart from rollouts.
func (t *timeline) statefulSteps(set *appsv1.StatefulSet, rollouts int) []scaleStep {
	replicas, _ := cluster.ReplicasOf(set)
	size, start := int(replicas.Wanted), 0
	if set.Spec.Ordinals != nil {
		start = int(set.Spec.Ordinals.Start)
	}
	for _, event := range t.view.EventsOf(set) {
		told := statefulPod.FindStringSubmatch(event.Message)
		if told == nil || event.Type == corev1.EventTypeWarning {
			continue
		}
		ordinal, _ := strconv.Atoi(told[2])
		step, created := scaleStep{time: cluster.LastSeen(event), from: -1, to: size}, strings.EqualFold(told[1], "create")
		if !created && ordinal == start+size {
			return []scaleStep{step}
		}
		if created && ordinal == start+size-1 && t.grew(set, rollouts, event, set.Name+"-"+told[2]) {
			return []scaleStep{step}
		}
	}
	return nil
}

// grew tells a pod that was added to a StatefulSet from one of its first pods, and from one that replaces another.
func (t *timeline) grew(set *appsv1.StatefulSet, rollouts int, creation *corev1.Event, pod string) bool {
	made := cluster.LastSeen(creation)
	replaces := slices.ContainsFunc(t.view.EventsAbout(cluster.Pods.Ref(set.Namespace, pod)), func(event *corev1.Event) bool {
		return cluster.FirstSeen(event).Before(made)
	})
	return set.Generation > int64(max(rollouts, 1)) && cluster.Occurrences(creation) == 1 && !replaces
}
