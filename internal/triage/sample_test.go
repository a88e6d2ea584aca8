package triage

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/podmend/podmend/guides"
	"github.com/podmend/podmend/internal/cluster"
)

// readyFleet is a live cluster of ready pods, two to a workload, that notes whose logs are asked for.
type readyFleet struct {
	cluster.Source
	store   *cluster.Store
	refusal error

	mu   sync.Mutex
	read []string
}

func newReadyFleet(workloads int) *readyFleet {
	f := &readyFleet{store: cluster.NewStore(cluster.Identity{Mode: cluster.Live})}
	for n := range 2 * workloads {
		f.add("shop", fmt.Sprintf("app%04d-", n/2), n, 9*time.Hour)
	}
	return f
}

func (f *readyFleet) add(namespace, prefix string, number int, age time.Duration) {
	app := strings.TrimSuffix(prefix, "-")
	pod := &corev1.Pod{ObjectMeta: metav1.ObjectMeta{
		Namespace: namespace, Name: fmt.Sprint(prefix, number), GenerateName: prefix, Labels: map[string]string{"k8s-app": app},
	}}
	pod.Spec = corev1.PodSpec{NodeName: "n1", Containers: []corev1.Container{{Name: "main"}}}
	since := metav1.NewTime(time.Now().Add(-age))
	pod.Status = corev1.PodStatus{
		Phase: corev1.PodRunning, Conditions: []corev1.PodCondition{{Type: corev1.PodReady, Status: corev1.ConditionTrue, LastTransitionTime: since}},
		ContainerStatuses: []corev1.ContainerStatus{{Name: "main", Ready: true, State: corev1.ContainerState{Running: &corev1.ContainerStateRunning{}}}},
	}
	f.store.Put(pod)
}

func (f *readyFleet) Store() *cluster.Store { return f.store }
func (f *readyFleet) Run(context.Context)   {}

func (f *readyFleet) Log(_ context.Context, request cluster.LogRequest) (io.ReadCloser, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.read = append(f.read, request.Pod)
	return io.NopCloser(strings.NewReader("all is well\n")), f.refusal
}

// runFor gives the logs that a session reads in a span.
func (f *readyFleet) runFor(t *testing.T, span time.Duration) []string {
	ctx, cancel := context.WithTimeout(t.Context(), span)
	defer cancel()
	New(f, guides.Builtin()).Run(ctx)
	return f.read
}

func TestTheSampleHasWhatMattersMostFirst(t *testing.T) {
	f := newReadyFleet(500)
	f.add("zoo", "released-", 0, time.Minute)
	f.add("zoo", "traefik-", 0, 9*time.Hour)
	f.add("kube-system", "kube-dns-", 0, 9*time.Hour)
	f.store.Put(&corev1.Service{
		ObjectMeta: metav1.ObjectMeta{Namespace: "shop", Name: "open"},
		Spec:       corev1.ServiceSpec{Type: corev1.ServiceTypeLoadBalancer, Selector: map[string]string{"k8s-app": "app0400"}},
	})
	var names []string
	for _, need := range sampleOf(f.store.View(), f, 0) {
		names = append(names, strings.TrimRight(need.About().Name, "0123456789"))
	}
	if want := []string{"kube-dns-", "traefik-", "released-", "app0400-", "app0000-", "app0001-"}; len(names) != sampleSize ||
		!slices.Equal(names[:len(want)], want) {
		t.Errorf("the sample is %v", names)
	}
}

func TestTheSampleKeepsToItsRateInAClusterOfAnySize(t *testing.T) {
	for _, workloads := range []int{40, 15_000} {
		synctest.Test(t, func(t *testing.T) {
			const seconds = 150
			read := newReadyFleet(workloads).runFor(t, seconds*time.Second)
			if distinct := len(slices.Compact(slices.Sorted(slices.Values(read)))); len(read) > sampleSize+seconds || distinct <= sampleSize {
				t.Errorf("%d workloads: %d requests for %d logs in %d s", workloads, len(read), distinct, seconds)
			}
		})
	}
}

func TestLogsThatCannotBeReadAreHardlyAskedFor(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f := newReadyFleet(100)
		f.refusal = errors.New("no route to the kubelet")
		if read := f.runFor(t, sampleRest-time.Minute); len(read) != scouts {
			t.Errorf("%d requests", len(read))
		}
	})
}

func TestSamplingResumesOnceLogsCanBeRead(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f := newReadyFleet(100)
		f.refusal = errors.New("no route to the kubelet")
		time.AfterFunc(time.Minute, func() {
			f.mu.Lock()
			defer f.mu.Unlock()
			f.refusal = nil
		})
		if read := f.runFor(t, sampleRest+time.Minute); len(read) < sampleSize {
			t.Errorf("%d requests", len(read))
		}
	})
}

func TestTheLogPolicy(t *testing.T) {
	for policy, want := range map[cluster.LogPolicy]int{cluster.FailingLogs: 0, cluster.SampledLogs: sampleSize, cluster.AllLogs: 400} {
		f := newReadyFleet(200)
		f.store.ReadLogs(policy)
		if state, err := Once(t.Context(), f, guides.Builtin()); err != nil || len(f.read) != want || len(state.Needs) != want {
			t.Errorf("%s: %d logs were read and %d kept (%v), want %d", policy, len(f.read), len(state.Needs), err, want)
		}
	}
}
