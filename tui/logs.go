package tui

import (
	"context"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/redact"
	"github.com/podmend/podmend/internal/ui/logtail"
	"github.com/podmend/podmend/internal/ui/styled"
	"github.com/podmend/podmend/views"
)

// frameGap coalesces a busy log's lines into a few frames a second.
const frameGap = 100 * time.Millisecond

// mostReplicas bounds the streams that merging replicas opens.
const mostReplicas = 20

// logScreen shows a container's log. Scrolling up holds the text still; the stream goes on behind it.
type logScreen struct {
	scope
	cluster *clusterState
	notices *notices
	export  *exporter
	lesson  *lesson

	pod       *corev1.Pod
	container string
	// service, if set, is the Service whose pods count as the replicas.
	service finding.Ref
	// ended shows the last run that ended instead of following; merged shows every replica.
	ended, merged bool
	pager         pager

	// reading is the life of the streams that fill buffer.
	reading     context.Context
	stopReading context.CancelFunc
	buffer      *logtail.Buffer
	tailed      map[string]*tailing
	latest      logtail.Batch
	// shownTotal is latest.Total when the text was last brought up to date.
	shownTotal int
}

// tailing is the stream of one pod. A StatefulSet's next pod has the same name, and needs a new one.
type tailing struct {
	uid  types.UID
	over bool
}

func (s *logScreen) title() string  { return "Logs" }
func (s *logScreen) typing() *field { return s.pager.typing() }
func (s *logScreen) redraw()        { s.read() }

func (s *logScreen) open() {
	s.pager.style.Gist = true
	s.read()
}

// jsonHint names the key for JSON lines, where the log has any.
func (s *logScreen) jsonHint() string {
	const sampled = 50
	isJSON := func(line *logtail.Line) bool { return strings.HasPrefix(line.Text, "{\"") }
	switch lines := s.pager.lines; {
	case !slices.ContainsFunc(lines[max(len(lines)-sampled, 0):], isJSON):
		return ""
	case s.pager.style.Gist:
		return "raw JSON"
	}
	return "messages"
}

func (s *logScreen) crashed() bool {
	status := cluster.ContainerStatus(s.pod, s.container)
	if status == nil || status.Ready {
		return false
	}
	run := cluster.LastRun(status)
	return run != nil && (run.ExitCode != 0 || status.RestartCount > 0)
}

// read starts afresh with what is now chosen.
func (s *logScreen) read() {
	if s.stopReading != nil {
		s.stopReading()
	}
	s.reading, s.stopReading = context.WithCancel(s.ctx)
	s.buffer, s.tailed, s.latest = logtail.NewBuffer(), map[string]*tailing{}, logtail.Batch{}
	s.pager.lines, s.pager.top, s.pager.atEnd, s.pager.style.Deciding = nil, place{}, true, nil
	ctx, buffer, decide := s.reading, s.buffer, s.ended && !s.merged && !s.lesson.hiding()
	secrets := s.secrets(s.sight(s.cluster.view()))
	s.tasks.stream(ctx, func(post func(event)) {
		hider := logtail.Hider{Secrets: secrets(ctx)}
		buffer.Watch(ctx, frameGap, func(batch logtail.Batch) {
			batch.Lines = hider.Hide(batch.Lines)
			var deciding *logtail.Line
			if decide {
				deciding = logtail.Deciding(batch.Lines)
			}
			post(func() { s.receive(batch, deciding) })
		})
	})
	s.refresh()
}

func (s *logScreen) receive(batch logtail.Batch, deciding *logtail.Line) {
	s.latest = batch
	if !s.pager.atEnd && !s.ended {
		return
	}
	s.pager.lines, s.shownTotal, s.pager.style.Deciding = batch.Lines, batch.Total, deciding
	if at := slices.Index(batch.Lines, deciding); at >= 0 && len(batch.Lines)-at > s.pager.height/2 {
		s.pager.show(at)
	}
}

// refresh opens a stream for each pod that lacks one, so that new replicas join in.
func (s *logScreen) refresh() {
	if pod, ok := cluster.Pods.Get(s.cluster.view(), s.pod.Namespace, s.pod.Name); ok {
		s.pod = pod
	}
	pods := []*corev1.Pod{s.pod}
	if s.merged {
		pods = s.replicas()
	}
	for _, pod := range pods[:min(len(pods), mostReplicas)] {
		container := s.containerIn(pod)
		if old := s.tailed[pod.Name]; old != nil && (!old.over || old.uid == pod.UID) || container == "" {
			continue
		}
		stream := &tailing{uid: pod.UID}
		s.tailed[pod.Name] = stream
		tail := logtail.For(s.cluster.Session.Source(), pod, container, s.ended)
		if s.merged {
			tail.Source = pod.Name
		}
		ctx, buffer := s.reading, s.buffer
		s.tasks.stream(ctx, func(post func(event)) {
			tail.Run(ctx, buffer)
			post(func() { stream.over = true })
		})
	}
}

// containerIn names the container to read in a pod, if any. A Service may select pods of several workloads.
func (s *logScreen) containerIn(pod *corev1.Pod) string {
	switch {
	case cluster.Container(&pod.Spec, s.container) != nil:
		return s.container
	case !s.service.IsZero() && len(pod.Spec.Containers) > 0:
		return pod.Spec.Containers[0].Name
	}
	return ""
}

func (s *logScreen) replicas() []*corev1.Pod {
	if !s.service.IsZero() {
		return s.cluster.podsOf(s.service)
	}
	return s.cluster.view().Siblings(s.pod)
}

// secrets gives what learns the secrets of each program on show, and then hides them. Call that in a task.
func (s *logScreen) secrets(view *cluster.View) func(context.Context) *redact.Redactor {
	source, pod, others := s.cluster.Session.Source(), s.pod, s.cluster.podsOf(s.service)
	return func(ctx context.Context) *redact.Redactor {
		learned := map[finding.Ref]bool{view.BuiltinOwner(pod): true}
		for _, other := range others[:min(len(others), mostReplicas)] {
			if owner := view.BuiltinOwner(other); !learned[owner] {
				learned[owner] = true
				redact.Fetch(ctx, source, view, other)
			}
		}
		return redact.Fetch(ctx, source, view, pod)
	}
}

func (s *logScreen) nextContainer() {
	containers := slices.Concat(s.pod.Spec.Containers, s.pod.Spec.InitContainers)
	at := slices.IndexFunc(containers, func(c corev1.Container) bool { return c.Name == s.container })
	s.container = containers[(at+1)%len(containers)].Name
	s.ended = s.crashed()
	s.read()
}

func (s *logScreen) bindings() []binding {
	if s.pager.searching {
		return s.pager.bindings(s.notices)
	}
	toggle := func(setting *bool) func() {
		return func() {
			*setting = !*setting
			s.read()
		}
	}
	run := "previous"
	if s.ended {
		run = "current"
	}
	return slices.Concat([]binding{
		bind("p", run, "Switch between the current run and the last one that ended", toggle(&s.ended)),
		bind("tab", "container", "Go to the next container", s.nextContainer).
			unless(because(len(s.pod.Spec.Containers)+len(s.pod.Spec.InitContainers) == 1, "the pod has one container")),
		bind("r", s.jsonHint(), "Show JSON lines whole, or only their level, message and error", func() {
			s.pager.style.Gist, s.pager.top.row = !s.pager.style.Gist, 0
		}),
		bind("a", "replicas", "Merge the logs of all replicas, or stop", toggle(&s.merged)).
			unless(because(!s.merged && len(s.replicas()) < 2, "the pod has no other replica")),
	}, s.pager.bindings(s.notices), []binding{
		bind("s", "", "Pause, or follow again", func() { s.pager.atEnd = !s.pager.atEnd }),
		bind("t", "time", "Show timestamps, or hide them", func() { s.pager.style.Timestamps = !s.pager.style.Timestamps }),
		bind("c", "", "Copy the last 200 lines", func() {
			texts := s.pager.texts()
			s.export.copyText("the end of the log", texts[max(len(texts)-200, 0):]...)
		}),
		bind("ctrl+s", "save", "Save the log to a file, redacted", s.save),
	})
}

func (s *logScreen) save() {
	lines, secrets := s.pager.lines, s.secrets(s.cluster.view())
	s.export.saveFile("logs", s.pod.Name+"-"+s.container, ".log", func() string {
		var text strings.Builder
		hider := logtail.Hider{Secrets: secrets(s.tasks.lifetime)} // the screen may reveal them
		for _, line := range hider.Hide(lines) {
			text.WriteString(styled.Visible(line.String()) + "\n")
		}
		return text.String()
	})
}

func (s *logScreen) draw(size views.Size) []styled.Line {
	if s.pager.atEnd && s.shownTotal != s.latest.Total {
		s.pager.lines, s.shownTotal = s.latest.Lines, s.latest.Total
	}
	status := views.LogStatus{
		Pod: s.pod.Name, Container: s.container, Ended: s.ended, Crashed: s.crashed(), Saved: s.cluster.view().Mode == cluster.Saved,
		Paused: !s.pager.atEnd, Unseen: s.latest.Total - s.shownTotal, Dropped: s.latest.Dropped, Lag: s.latest.Lag.Round(time.Second),
	}
	if lines := s.latest.Lines; len(lines) > 0 && !s.merged {
		status.Interrupted = lines[len(lines)-1].Note
	}
	if s.merged {
		status.Merged, status.Replicas = min(len(s.replicas()), mostReplicas), len(s.replicas())
	}
	size.Height--
	return append(s.pager.draw("Logs", status.Source(), size), status.State(size.Width))
}
