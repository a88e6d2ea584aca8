package rows

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/podmend/podmend/internal/changes"
	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/redact"
)

// Moment is one row of the timeline: a change, an event or a container's death.
type Moment struct {
	// Time is when it first happened, which puts what goes on and on beside the change that started it. Last is when it last did.
	Time, Last      time.Time
	About           finding.Ref
	Reason, Message string
	Count           int
	Warning         bool
	// Change is set if the row is one.
	Change *finding.ChangeEntry
	// source is the event, container or change that the row comes from.
	source finding.Ref
	text   Text
}

// Ref tells one moment from another.
func (m *Moment) Ref() finding.Ref { return m.source }

// Diff lists the fields of a change whose values are known.
func (m *Moment) Diff() []finding.Difference {
	if m.Change == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(m.Change.Fields), func(field finding.Difference) bool { return field.Old+field.New == "" })
}

// Text is what a filter reads.
func (m *Moment) Text() *Text { return &m.text }

// MostMoments is how many events and restarts the timeline holds, and mostChanges how many changes beside them.
const MostMoments, mostChanges = 5000, 500

// Focus says what a timeline shows.
type Focus struct {
	// Object, if set, keeps what concerns it, its pods and what it uses.
	Object finding.Ref
	// Routine unfolds normal events and routine writes.
	Routine bool
}

// Timeline lists what changed and what happened, newest first, and counts the routine moments that it left out.
// Own are podmend's own fixes.
func Timeline(view *cluster.View, focus Focus, own []finding.ChangeEntry) (moments []*Moment, folded int) {
	var objects []finding.Ref
	concerns := func(finding.Ref) bool { return true }
	if !focus.Object.IsZero() {
		objects, concerns = []finding.Ref{focus.Object}, concernsOf(view, focus.Object)
	}
	shown := func(routine bool) bool {
		if routine && !focus.Routine {
			folded++
		}
		return !routine || focus.Routine
	}
	events := slices.DeleteFunc(slices.Clone(within(cluster.Events, view, view.Namespace)), func(event *corev1.Event) bool {
		return !concerns(cluster.Involved(event)) || !shown(event.Type != corev1.EventTypeWarning || restartsOnly(event))
	})
	restarts := slices.DeleteFunc(restartMoments(view, view.Namespace), func(m *Moment) bool { return !concerns(m.About) })
	newestFirst := func(a, b *Moment) int { return b.Time.Compare(a.Time) }
	moments = slices.SortedStableFunc(slices.Values(slices.Concat(eventMoments(view, events), restarts)), newestFirst)
	moments = slices.Clone(moments[:min(len(moments), MostMoments)])
	for _, entry := range changes.Timeline(view, objects, changes.Window{Most: mostChanges}, own) {
		if shown(entry.Routine) {
			moments = append(moments, changeMoment(entry))
		}
	}
	slices.SortStableFunc(moments, newestFirst)
	for _, m := range moments {
		m.text = NewText(m.About.Namespace, m.About.Short(), nil, m.Reason, m.Message)
	}
	return moments, folded
}

// concernsOf tells the objects whose events belong to one object's timeline. Pods that are gone are known by their names.
func concernsOf(view *cluster.View, object finding.Ref) func(finding.Ref) bool {
	related := changes.Related(view, []finding.Ref{object})
	return func(ref finding.Ref) bool {
		if slices.Contains(related, ref) {
			return true
		}
		if ref.Namespace != object.Namespace || !cluster.Pods.Is(ref) && !cluster.ReplicaSets.Is(ref) {
			return false
		}
		if found := view.Get(ref); found != nil {
			return view.BuiltinOwner(found) == object
		}
		return changes.MadeBy(view, object, ref.Name)
	}
}

func changeMoment(entry finding.ChangeEntry) *Moment {
	return &Moment{
		Time: entry.Time, About: entry.Object, Reason: string(entry.Type), Message: entry.SummaryWithAuthor(), Change: &entry,
		source: finding.Ref{Kind: string(entry.Type), Name: fmt.Sprint(entry.Object, entry.Time)},
	}
}

func within[T cluster.Object](kind cluster.Typed[T], view *cluster.View, namespace string) []T {
	if namespace == "" {
		return kind.All(view)
	}
	return kind.In(view, namespace)
}

func eventMoments(view *cluster.View, events []*corev1.Event) []*Moment {
	if len(events) > MostMoments {
		events = slices.SortedFunc(slices.Values(events), func(a, b *corev1.Event) int {
			return cluster.LastSeen(b).Compare(cluster.LastSeen(a))
		})[:MostMoments]
	}
	moments, secrets := make([]*Moment, len(events)), redact.For(view)
	for i, event := range events {
		moments[i] = &Moment{
			Time: cluster.FirstSeen(event), Last: cluster.LastSeen(event), About: cluster.Involved(event),
			Reason: event.Reason, Message: secrets.Text(event.Message),
			Count: cluster.Occurrences(event), Warning: event.Type == corev1.EventTypeWarning, source: cluster.RefOf(event),
		}
	}
	return moments
}

func restartMoments(view *cluster.View, namespace string) []*Moment {
	var moments []*Moment
	for _, pod := range within(cluster.Pods, view, namespace) {
		for _, statuses := range [][]corev1.ContainerStatus{pod.Status.InitContainerStatuses, pod.Status.ContainerStatuses} {
			for i := range statuses {
				status := &statuses[i]
				run := cluster.LastRun(status)
				if run == nil || status.RestartCount == 0 {
					continue
				}
				moments = append(moments, &Moment{
					Time: loopStart(view, pod, status.Name, run.FinishedAt.Time), Last: run.FinishedAt.Time,
					About: cluster.RefOf(pod), Reason: "Restart", Count: int(status.RestartCount), Warning: true,
					Message: fmt.Sprintf("%s ended with exit code %d (%s)",
						status.Name, run.ExitCode, cmp.Or(run.Reason, "no reason given")),
					source: finding.Ref{Kind: "Container", Namespace: pod.Namespace, Name: pod.Name + "/" + status.Name},
				})
			}
		}
	}
	return moments
}

// restartsOnly reports whether an event says no more than its container's row of restarts.
func restartsOnly(event *corev1.Event) bool {
	return event.Reason == "BackOff" && strings.HasPrefix(event.Message, "Back-off restarting")
}

// loopStart gives when a container's present crash loop began, or else its last crash.
func loopStart(view *cluster.View, pod *corev1.Pod, container string, crash time.Time) time.Time {
	for _, event := range view.EventsOf(pod) {
		going := restartsOnly(event) && cluster.LastSeen(event).After(crash.Add(-10*time.Minute))
		if going && cluster.EventContainer(event) == container && cluster.FirstSeen(event).Before(crash) {
			return cluster.FirstSeen(event)
		}
	}
	return crash
}
