package fleet

import (
	"context"
	"fmt"
	"io"
	"strings"
	"sync/atomic"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/finding"
)

// Memory is a Fleet as a cluster.Source, with no server behind it.
type Memory struct {
	Fleet
	// LogRequests counts the logs that were opened.
	LogRequests atomic.Int64
	store       *cluster.Store
}

// InMemory builds a fleet of this many pods.
func InMemory(pods int) *Memory {
	m := &Memory{Fleet: Fleet{Pods: pods, Now: time.Now()}, store: cluster.NewStore(cluster.Identity{Context: "fleet", Mode: cluster.Live})}
	for n := range m.Nodes() {
		m.store.Put(m.Node(n))
	}
	for app := range m.Apps() {
		deployment := m.Deployment(app)
		set := m.ReplicaSet(deployment)
		m.store.Put(deployment, set, &corev1.Namespace{ObjectMeta: m.meta("", deployment.Namespace, nil)},
			&corev1.ServiceAccount{ObjectMeta: m.meta(deployment.Namespace, "default", nil)})
		for n := app * replicas; n < (app+1)*replicas; n++ {
			m.store.Put(m.Pod(set, n))
		}
	}
	for _, kind := range cluster.Kinds() {
		m.store.Cover(kind, "", cluster.Coverage{State: cluster.Complete})
	}
	return m
}

// Churn makes the updates from first up to, but not including, last.
func (m *Memory) Churn(first, last int) {
	view := m.store.View()
	for i := first; i < last; i++ {
		namespace, name := PodName(m.Scattered(i))
		old, _ := cluster.Pods.Get(view, namespace, name)
		pod := *old
		pod.ResourceVersion = fmt.Sprint(i)
		m.store.Put(&pod)
	}
}

// Store holds the fleet.
func (m *Memory) Store() *cluster.Store { return m.store }

// Run has nothing to do.
func (m *Memory) Run(context.Context) {}

// Whole gives one object.
func (m *Memory) Whole(_ context.Context, ref finding.Ref) (*unstructured.Unstructured, error) {
	if object := m.store.View().Get(ref); object != nil {
		return cluster.Unstructured(object)
	}
	return nil, cluster.ErrNotCaptured
}

// Describe gives only the object's name.
func (m *Memory) Describe(_ context.Context, ref finding.Ref, _ cluster.Hide) (string, error) {
	return ref.String(), nil
}

// Log gives the same short log for every container.
func (m *Memory) Log(context.Context, cluster.LogRequest) (io.ReadCloser, error) {
	m.LogRequests.Add(1)
	return io.NopCloser(strings.NewReader("warming the cache\n")), nil
}
