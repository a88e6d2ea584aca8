package logtail

import (
	"context"
	"errors"
	"io"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/text/logtext"
)

// backlog is how many lines a log opens with.
const backlog = 2000

// For makes the Tail that follows a container or, with ended, reads the last of its runs that ended.
func For(source cluster.Source, pod *corev1.Pod, container string, ended bool) *Tail {
	live := !slices.Contains([]cluster.Mode{cluster.Saved, cluster.OnHost}, source.Store().View().Mode)
	request := func(pod *corev1.Pod) cluster.LogRequest {
		status := cluster.ContainerStatus(pod, container)
		// Until it is started again, a dead container's log is still the current one.
		dead := status != nil && status.State.Terminated != nil
		return cluster.LogRequest{
			Namespace: pod.Namespace, Pod: pod.Name, Container: container, TailLines: backlog,
			Previous: ended && !dead, Follow: live && !ended, Timestamps: live,
		}
	}
	tail := &Tail{Open: source.Log, Pause: 500 * time.Millisecond, Request: request(pod)}
	switch status := cluster.ContainerStatus(pod, container); {
	case live && ended:
		// The kubelet drops a run's log as soon as the next run ends, which the pod in hand may not show yet.
		tail.Renew = func() cluster.LogRequest {
			if newer, ok := cluster.Pods.Get(source.Store().View(), pod.Namespace, pod.Name); ok {
				return request(newer)
			}
			return request(pod)
		}
	case ended && status != nil && status.State.Running == nil:
		tail.Open = eitherRun(source)
	}
	return tail
}

// eitherRun serves a saved container that is down, whose last run may be filed under either name.
func eitherRun(source cluster.Source) func(context.Context, cluster.LogRequest) (io.ReadCloser, error) {
	return func(ctx context.Context, request cluster.LogRequest) (io.ReadCloser, error) {
		stream, err := source.Log(ctx, request)
		if !errors.Is(err, cluster.ErrNotCaptured) {
			return stream, err
		}
		request.Previous = !request.Previous
		return source.Log(ctx, request)
	}
}

// Deciding picks the line that best explains why a run ended, or nil.
func Deciding(lines []*Line) *Line {
	texts := make([]string, len(lines))
	for i, line := range lines {
		if !line.Note {
			texts[i] = line.Text
		}
	}
	if found, ok := logtext.Deciding(texts); ok {
		return lines[found.Index]
	}
	return nil
}
