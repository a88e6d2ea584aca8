package live

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/rest"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/test/harness"
)

// podServer is an API server that has only pods, in namespace shop. test/cluster repeats these tests on a real one.
type podServer struct {
	mu     sync.Mutex
	pods   map[string]*corev1.Pod
	events []podEvent // an event's resourceVersion is its position, from 1
}

type podEvent struct {
	Type   string      `json:"type"`
	Object *corev1.Pod `json:"object"`
}

func (s *podServer) change(kind string, names ...string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, name := range names {
		pod := &corev1.Pod{
			TypeMeta:   metav1.TypeMeta{APIVersion: "v1", Kind: "Pod"},
			ObjectMeta: metav1.ObjectMeta{Namespace: "shop", Name: name, ResourceVersion: strconv.Itoa(len(s.events) + 1)},
		}
		s.events = append(s.events, podEvent{kind, pod})
		if s.pods[name] = pod; kind == "DELETED" {
			delete(s.pods, name)
		}
	}
}

func (s *podServer) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	number := func(name string) int {
		n, _ := strconv.Atoi(r.URL.Query().Get(name))
		return n
	}
	w.Header().Set("Content-Type", "application/json")
	switch {
	case r.URL.Path == "/version":
		fmt.Fprint(w, "{}")
	case !strings.HasSuffix(r.URL.Path, "/pods"):
		harness.Status(http.StatusNotFound)(w, r, nil)
	case harness.Watches(r):
		s.stream(r.Context(), w, number("resourceVersion"))
	default:
		_ = json.NewEncoder(w).Encode(s.page(number("continue"), number("limit")))
	}
}

func (s *podServer) page(from, limit int) corev1.PodList {
	s.mu.Lock()
	defer s.mu.Unlock()
	list := corev1.PodList{TypeMeta: metav1.TypeMeta{APIVersion: "v1", Kind: "PodList"}}
	list.ResourceVersion = strconv.Itoa(len(s.events))
	names := slices.Sorted(maps.Keys(s.pods))[from:]
	if limit > 0 && len(names) > limit {
		names, list.Continue = names[:limit], strconv.Itoa(from+limit)
	}
	for _, name := range names {
		list.Items = append(list.Items, *s.pods[name])
	}
	return list
}

func (s *podServer) stream(ctx context.Context, w http.ResponseWriter, sent int) {
	for ctx.Err() == nil {
		s.mu.Lock()
		events := s.events[sent:]
		s.mu.Unlock()
		for _, event := range events {
			_ = json.NewEncoder(w).Encode(event)
		}
		sent += len(events)
		_ = http.NewResponseController(w).Flush()
		time.Sleep(10 * time.Millisecond)
	}
}

type fixture struct {
	*podServer
	*harness.Proxy
	t      *testing.T
	source *Source
	asked  []string
}

func newFixture(t *testing.T, pods ...string) *fixture {
	t.Parallel()
	f := &fixture{podServer: &podServer{pods: map[string]*corev1.Pod{}}, t: t}
	f.change("ADDED", pods...)
	server := httptest.NewServer(f.podServer)
	t.Cleanup(server.Close)
	f.Proxy = harness.NewProxy(t, "test", &rest.Config{Host: server.URL})
	return f
}

func (f *fixture) run() {
	var err error
	if f.source, err = New(f.Config, Options{FallbackNamespace: "shop", Timeout: time.Second}); err != nil {
		f.t.Fatal(err)
	}
	f.source.Store().Ask(f.asked...)
	var running sync.WaitGroup
	running.Go(func() { f.source.Run(f.t.Context()) })
	f.t.Cleanup(running.Wait)
}

func (f *fixture) await(what string, holds func(*cluster.View) bool) *cluster.View {
	f.t.Helper()
	var view *cluster.View
	harness.Eventually(f.t, time.Minute, func() error {
		if view = f.source.Store().View(); !holds(view) {
			return errors.New(fmt.Sprint("not ", what, "; connection: ", view.Connection, ", pods: ", podNames(view), ", unseen: ", view.Unseen()))
		}
		return nil
	})
	return view
}

func (f *fixture) awaitPods(names ...string) *cluster.View {
	f.t.Helper()
	return f.await("current", func(view *cluster.View) bool {
		return !view.Loading() && view.Connection.Problem == "" && slices.Equal(podNames(view), names)
	})
}

func podNames(view *cluster.View) []string {
	var names []string
	for _, pod := range cluster.Pods.All(view) {
		names = append(names, pod.Name)
	}
	return names
}
