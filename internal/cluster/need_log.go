package cluster

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"io"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/text/logtext"
)

const (
	tailLines = 200
	// LongTail is read where stack traces fill the usual tail: one of Spring's, or a Go panic, can be longer than that by itself.
	LongTail    = 2000
	longestLine = 4096
)

// LogNeed asks for the tail of one run's log.
type LogNeed struct {
	Pod       finding.Ref
	UID       types.UID
	Container string
	Previous  bool
	// Restarts and Running tell one run from the next.
	Restarts int32
	Running  bool
	// Began and Ended, in Unix seconds, are set for a run that has ended and that a new one may follow at any moment.
	Began, Ended int64
}

// Log gives the tail of a container's log, asking for it if need be.
func (v *View) Log(pod *corev1.Pod, container string, previous bool) Fetched {
	need := LogOf(pod, container, previous)
	if status := ContainerStatus(pod, container); status != nil && v.Mode == Live && !previous && !Finished(pod) {
		if run := status.State.Terminated; run != nil && run.StartedAt.Unix() > 0 {
			need.Began, need.Ended = run.StartedAt.Unix(), run.FinishedAt.Unix()
		}
	}
	return v.Answer(need)
}

// LogOf gives the Need for a container's present or previous run.
func LogOf(pod *corev1.Pod, container string, previous bool) LogNeed {
	need := LogNeed{Pod: RefOf(pod), UID: pod.UID, Container: container, Previous: previous}
	if status := ContainerStatus(pod, container); status != nil {
		need.Restarts = status.RestartCount
		need.Running = !previous && status.State.Running != nil
	}
	return need
}

// Examined lists, sorted, the pods of which a running container's log, or the result of an active check, is at hand.
func (v *View) Examined() []finding.Ref {
	var pods []finding.Ref
	for need, fetched := range v.fetched {
		if log, ok := need.(LogNeed); ok && log.Running && fetched.Complete() {
			pods = append(pods, log.Pod)
		}
		for i := range fetched.Checks {
			pods = append(pods, fetched.Checks[i].Pods()...)
		}
	}
	slices.SortFunc(pods, func(a, b finding.Ref) int {
		return cmp.Or(cmp.Compare(a.Namespace, b.Namespace), cmp.Compare(a.Name, b.Name))
	})
	return slices.Compact(pods)
}

// About names the pod.
func (n LogNeed) About() finding.Ref { return n.Pod }

// Lifetime refreshes only the log of a run that goes on.
func (n LogNeed) Lifetime() Lifetime {
	lifetime := Lifetime{Timeout: 8 * time.Second, Retain: time.Minute}
	if n.Running {
		lifetime.Refresh = 20 * time.Second
	}
	return lifetime
}

// Fetch reads the log. If the container was restarted after its status was read, the ended run's log is the previous one by now.
func (n LogNeed) Fetch(ctx context.Context, source Source) (Fetched, error) {
	log, err := n.read(ctx, source, n.Previous)
	if n.Ended == 0 || err != nil {
		return log, err
	}
	if !n.spans(log) {
		if earlier, err := n.read(ctx, source, true); err == nil && n.spans(earlier) {
			log = earlier
		}
	}
	return Fetched{Lines: log.Lines}, nil
}

// spans reports whether a log's last line was written during the run.
func (n LogNeed) spans(log Fetched) bool {
	if len(log.Times) == 0 {
		return false
	}
	last := log.Times[len(log.Times)-1].Unix()
	return n.Began <= last && last <= n.Ended+1 // a runtime may stamp the last lines just after the exit
}

func (n LogNeed) read(ctx context.Context, source Source, previous bool) (Fetched, error) {
	log, err := n.tail(ctx, source, previous, tailLines)
	if err == nil && len(log.Lines) == tailLines && logtext.MostlyTraces(log.Lines) {
		if longer, err := n.tail(ctx, source, previous, LongTail); err == nil && len(longer.Lines) > tailLines {
			return longer, nil
		}
	}
	return log, err
}

func (n LogNeed) tail(ctx context.Context, source Source, previous bool, count int) (Fetched, error) {
	stamped := n.Running || n.Ended != 0
	stream, err := source.Log(ctx, LogRequest{
		Namespace: n.Pod.Namespace, Pod: n.Pod.Name, Container: n.Container, Previous: previous,
		TailLines: int64(count), Timestamps: stamped,
	})
	if err != nil {
		return Fetched{}, err
	}
	defer func() { _ = stream.Close() }()
	lines, err := lastLines(stream, count)
	if len(lines) > 0 && LogDropped(lines[0]) {
		return Fetched{}, ErrLogDropped
	}
	if stamped {
		return unstamped(lines), err
	}
	return Fetched{Lines: lines}, err
}

// unstamped takes the runtime's stamps off a log, if every line has one. A saved log may have none.
func unstamped(stamped []string) Fetched {
	log := Fetched{Lines: make([]string, len(stamped)), Times: make([]time.Time, len(stamped))}
	for i, line := range stamped {
		stamp, text, _ := strings.Cut(line, " ")
		at, err := time.Parse(time.RFC3339Nano, stamp)
		if err != nil {
			return Fetched{Lines: stamped}
		}
		log.Lines[i], log.Times[i] = text, at
	}
	return log
}

// Stamped gives a log as kubectl logs --timestamps does, if its times are known.
func (f Fetched) Stamped() []string {
	if len(f.Times) != len(f.Lines) {
		return f.Lines
	}
	lines := make([]string, len(f.Lines))
	for i, line := range f.Lines {
		lines[i] = f.Times[i].UTC().Format(time.RFC3339Nano) + " " + line
	}
	return lines
}

// lastLines reads a log to its end, where the cause of a crash is, keeping only the start of a long line.
func lastLines(log io.Reader, count int) ([]string, error) {
	var lines []string
	reader := bufio.NewReaderSize(log, longestLine)
	for continued := false; ; {
		part, more, err := reader.ReadLine()
		switch {
		case errors.Is(err, io.EOF):
			return lines, nil
		case err != nil:
			return nil, err
		case !continued:
			lines = append(lines[max(len(lines)+1-count, 0):], string(part))
		}
		continued = more
	}
}
