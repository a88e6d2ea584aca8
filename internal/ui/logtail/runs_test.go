package logtail

import (
	"context"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/podmend/podmend/internal/cluster"
)

const dropped = "unable to retrieve container logs for containerd://1b3cfc04"

// kubelet serves the log of a container's current run, or of the one before.
type kubelet struct {
	cluster.Source
	store             *cluster.Store
	current, previous string
}

func (k kubelet) Store() *cluster.Store { return k.store }

func (k kubelet) Log(_ context.Context, request cluster.LogRequest) (io.ReadCloser, error) {
	if request.Previous {
		return io.NopCloser(strings.NewReader(k.previous)), nil
	}
	return io.NopCloser(strings.NewReader(k.current)), nil
}

func podIn(state corev1.ContainerState) *corev1.Pod {
	return &corev1.Pod{
		ObjectMeta: metav1.ObjectMeta{Namespace: "shop", Name: "web"},
		Status:     corev1.PodStatus{ContainerStatuses: []corev1.ContainerStatus{{Name: "main", State: state}}},
	}
}

func TestTheRunThatEndedIsReadAgainWhenItsLogWasJustDropped(t *testing.T) {
	const gone = "[podmend] the node no longer has this log"
	for name, c := range map[string]struct {
		mode     cluster.Mode
		previous string
		want     []string
	}{
		"another run has ended": {cluster.Live, dropped, []string{gone + "; waiting for the next run's", "2026-01-01T00:00:01Z FATAL"}},
		"nothing more can come": {cluster.Saved, dropped, []string{"[podmend] the log could not be read: the node no longer has this log"}},
		"a program's own words": {cluster.Live, stamped("1Z " + dropped), []string{"2026-01-01T00:00:01Z " + dropped}},
	} {
		synctest.Test(t, func(t *testing.T) {
			source := kubelet{store: cluster.NewStore(cluster.Identity{Mode: c.mode}), current: stamped("1Z FATAL"), previous: c.previous}
			tail := For(source, podIn(corev1.ContainerState{Running: &corev1.ContainerStateRunning{}}), "main", true)
			buffer := NewBuffer()
			go tail.Run(t.Context(), buffer)
			synctest.Wait()
			source.store.Put(podIn(corev1.ContainerState{Terminated: &corev1.ContainerStateTerminated{ExitCode: 3}}))
			<-time.After(2 * longestPause)
			var got []string
			for _, line := range buffer.Snapshot().Lines {
				got = append(got, line.String())
			}
			if !slices.Equal(got, c.want) {
				t.Errorf("%s:\ngot  %q\nwant %q", name, got, c.want)
			}
		})
	}
}
