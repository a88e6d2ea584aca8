package changes

import (
	"math"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/cluster/health"
)

// A course is what a container's status and events tell of its life. The status holds only its last two runs.
type course struct {
	status *corev1.ContainerStatus
	// first is when it first started. Unless firstSeen, that is only when its pod did.
	first     time.Time
	firstSeen bool
	// run is when the run that fails started: the last crashed one, or else the present one.
	run     time.Time
	crashes bool
	// trouble is the first sign of the present trouble.
	trouble time.Time
	// backOff is the kubelet's report of a crash loop, if there is one.
	backOff *corev1.Event
}

func courseOf(view *cluster.View, pod *corev1.Pod, status *corev1.ContainerStatus) course {
	c := course{status: status, first: pod.CreationTimestamp.Time}
	var starts []time.Time
	for _, event := range view.EventsOf(pod) {
		switch {
		case cluster.EventContainer(event) != status.Name:
		case event.Reason == "Started":
			starts = append(starts, cluster.FirstSeen(event))
			// A kubelet that has run for days may have forgotten the first start.
			c.firstSeen = c.firstSeen || cluster.Occurrences(event) > int(status.RestartCount) ||
				cluster.FirstSeen(event).Sub(c.first) < recently
		case event.Reason == "BackOff" && !strings.Contains(event.Message, "pulling") &&
			(c.backOff == nil || cluster.FirstSeen(event).Before(cluster.FirstSeen(c.backOff))):
			c.backOff = event
		}
	}
	runs := 0
	for _, state := range []corev1.ContainerState{status.LastTerminationState, status.State} {
		if state.Running != nil {
			starts, runs = append(starts, state.Running.StartedAt.Time), runs+1
		} else if state.Terminated != nil && state.Terminated.StartedAt.Unix() > 0 {
			starts, runs = append(starts, state.Terminated.StartedAt.Time), runs+1
		}
	}
	if c.firstSeen = len(starts) > 0 && (c.firstSeen || runs > int(status.RestartCount)); c.firstSeen {
		c.first = slices.MinFunc(starts, time.Time.Compare)
	}

	if ready := cluster.PodCondition(pod, corev1.ContainersReady); ready != nil && ready.Status != corev1.ConditionTrue {
		c.trouble = ready.LastTransitionTime.Time
	}
	last := cluster.LastRun(status)
	if c.crashes = last != nil && slices.Contains(health.Crashing(view, pod), status); c.crashes {
		c.run, c.trouble = last.StartedAt.Time, earlier(c.trouble, last.FinishedAt.Time)
		if c.backOff != nil {
			c.trouble = earlier(c.trouble, cluster.FirstSeen(c.backOff))
		}
	} else if status.State.Running != nil {
		c.run = status.State.Running.StartedAt.Time
	}
	return c
}

func earlier(a, b time.Time) time.Time {
	if a.IsZero() || b.Before(a) {
		return b
	}
	return a
}

// ranWell reports whether the container had a good spell before its trouble.
func (c course) ranWell() bool {
	if !c.crashes {
		return c.trouble.After(c.first.Add(controllerLag))
	}
	// A back-off is reported at the second crash.
	allowance := 2*health.Life(cluster.LastRun(c.status)) + 30*time.Second
	if !c.firstSeen {
		allowance += health.StartAllowance
	}
	if health.Life(cluster.LastRun(c.status)) > longestBackOff*2 {
		return true
	}
	if c.backOff == nil && c.status.RestartCount > 1 {
		// Without events the last crash is the only one that is dated, so go by how many there were.
		return int(c.status.RestartCount) < restartsIn(c.trouble.Sub(c.first)-allowance)/2
	}
	return c.trouble.After(c.first.Add(allowance))
}

// oneLoop reports whether all of the container's restarts can be those of its present trouble.
func (c course) oneLoop(now time.Time) bool {
	if !c.crashes {
		return c.status.RestartCount <= 1
	}
	return int(c.status.RestartCount) <= restartsIn(now.Sub(c.trouble))+2
}

const longestBackOff = 5 * time.Minute

// restartsIn is about how often the kubelet restarts, within a span, a container that crashes at once.
func restartsIn(span time.Duration) int {
	const firstBackOff = 10 * time.Second
	span = max(span, 0)
	return 1 + int(math.Log2(float64(min(span, longestBackOff)/firstBackOff)+1)) + int(span/longestBackOff)
}
