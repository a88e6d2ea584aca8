package cluster

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/podmend/podmend/internal/finding"
)

// Need is something too large to watch that a probe asked for: a log, or a ConfigMap's data.
type Need struct {
	Ref finding.Ref
	UID types.UID
	// ResourceVersion tells one state of a ConfigMap from the next.
	ResourceVersion string
	// Container, Previous, Restarts and Running tell one run's log from another's.
	Container string
	Previous  bool
	Restarts  int32
	Running   bool
}

// Fetched is the answer to a Need. Its Coverage is Loading until it arrives.
type Fetched struct {
	Coverage
	// Lines is the tail of a log.
	Lines []string
	// Data is a ConfigMap's data; binary keys are there with no value.
	Data map[string]string
}

// Log gives the tail of a container's log, asking for it if need be.
func (v *View) Log(pod *corev1.Pod, container string, previous bool) Fetched {
	need := Need{Ref: RefOf(pod), UID: pod.UID, Container: container, Previous: previous}
	if status := ContainerStatus(pod, container); status != nil {
		need.Restarts = status.RestartCount
		need.Running = !previous && status.State.Running != nil
	}
	return v.Answer(need)
}

// ConfigMapData gives a ConfigMap's data, asking for it if need be.
func (v *View) ConfigMapData(configMap *corev1.ConfigMap) Fetched {
	return v.Answer(Need{Ref: RefOf(configMap), UID: configMap.UID, ResourceVersion: configMap.ResourceVersion})
}

// Supplied reports whether a Need has its answer.
func (v *View) Supplied(need Need) bool { return v.fetched[need] != nil }

// Answer gives what was fetched for a Need, asking for it if need be.
func (v *View) Answer(need Need) Fetched {
	fetched := v.fetched[need]
	v.reads.need(need, fetched)
	if fetched == nil {
		return Fetched{Coverage: Coverage{State: Loading}}
	}
	return *fetched
}
