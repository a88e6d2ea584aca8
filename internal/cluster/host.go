package cluster

import (
	"io"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/podmend/podmend/internal/cluster/host"
)

// hostKey names an empty table whose version follows the Host, so that reads of it can be tracked.
var hostKey = tableKey{kind: "(host)"}

// OfHost reports whether the View is of one node, read without an API server.
func (v *View) OfHost() bool { return v.host != nil }

// Host gives the node that the View is of, or nil.
func (v *View) Host() *host.Host {
	if v.host != nil {
		v.note(read{scope: tableScope, table: hostKey})
	}
	return v.host
}

// StaticPod finds the manifest that a pod of a host's View stands for, or gives nil.
func (v *View) StaticPod(object Object) *host.StaticPod {
	if _, isPod := object.(*corev1.Pod); !isPod || !v.OfHost() {
		return nil
	}
	return staticPod(v.Host(), object.GetNamespace(), object.GetName())
}

func staticPod(h *host.Host, namespace, name string) *host.StaticPod {
	if at := slices.IndexFunc(h.Pods, func(pod *host.StaticPod) bool { return pod.Name == name && pod.Namespace() == namespace }); at >= 0 {
		return h.Pods[at]
	}
	return nil
}

// StaticPodLog opens the log of a pod in a host's View.
func (v *View) StaticPodLog(request LogRequest) (io.ReadCloser, error) {
	run := 0
	if request.Previous {
		run++
	}
	pod := staticPod(v.host, request.Namespace, request.Pod)
	if pod == nil || run >= len(pod.Runs) {
		return nil, ErrNotCaptured
	}
	return io.NopCloser(strings.NewReader(strings.Join(append(pod.Runs[run].Log.Texts(), ""), "\n"))), nil
}

// SetHost makes the Store's Views those of one node. They hold a Node and its static pods, for findings to be about.
func (s *Store) SetHost(h *host.Host) {
	s.update(func() {
		if earlier := s.current.host; earlier != nil {
			for _, object := range objectsOf(earlier) {
				s.stage(RefOf(object), nil)
			}
		}
		for _, object := range objectsOf(h) {
			s.stage(RefOf(object), object)
		}
		s.current.host, s.pending[hostKey] = h, changes{}
	})
}

func objectsOf(h *host.Host) []Object {
	objects := []Object{&corev1.Node{ObjectMeta: metav1.ObjectMeta{Name: h.Name}}}
	for _, static := range h.Pods {
		pod := &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Name: static.Name, Namespace: static.Namespace()}, Spec: static.Manifest.Spec}
		pod.Labels, pod.Spec.NodeName, pod.Status = static.Manifest.Labels, h.Name, statusOf(static)
		if len(pod.Spec.Containers) == 0 { // as in a manifest that does not parse
			pod.Spec.Containers = []corev1.Container{{Name: static.Name}}
		}
		objects = append(objects, pod)
	}
	return objects
}

// statusOf restates a static pod's runs as the kubelet would report them.
func statusOf(pod *host.StaticPod) corev1.PodStatus {
	if len(pod.Runs) == 0 {
		return corev1.PodStatus{Phase: corev1.PodUnknown}
	}
	state := func(run host.Run) corev1.ContainerState {
		if run.Ended.IsZero() {
			return corev1.ContainerState{Running: &corev1.ContainerStateRunning{StartedAt: metav1.NewTime(run.Created)}}
		}
		return corev1.ContainerState{Terminated: &corev1.ContainerStateTerminated{
			ExitCode: int32(run.Exit), Reason: run.Reason, StartedAt: metav1.NewTime(run.Created), FinishedAt: metav1.NewTime(run.Ended),
		}}
	}
	status := corev1.ContainerStatus{
		Name: pod.Manifest.Spec.Containers[0].Name, RestartCount: int32(pod.Runs[0].Attempt), State: state(pod.Runs[0]),
		Ready: pod.Runs[0].Running,
	}
	if len(pod.Runs) > 1 {
		status.LastTerminationState = state(pod.Runs[1])
	}
	return corev1.PodStatus{Phase: corev1.PodRunning, ContainerStatuses: []corev1.ContainerStatus{status}}
}
