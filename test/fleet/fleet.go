// Package fleet makes a large, mostly healthy cluster for benchmarks: 30 pods a node, 10 a Deployment,
// 300 a namespace, and one Deployment in 100 killed for memory.
package fleet

import (
	"fmt"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/intstr"
)

const replicas, podsPerNode, appsPerNamespace, appsPerFault = 10, 30, 30, 100

// Sizes are those that the Go benchmarks cover; the last is Kubernetes' own limit.
var Sizes = []int{3_000, 30_000, 150_000}

// Fleet is a cluster of a given size.
type Fleet struct {
	Pods int
	// Plain leaves out the custom kinds.
	Plain bool
	// Now is the moment of the latest crash.
	Now time.Time
}

// Nodes counts the nodes.
func (f Fleet) Nodes() int { return f.Pods / podsPerNode }

// Apps counts the Deployments.
func (f Fleet) Apps() int { return f.Pods / replicas }

// Faults counts the broken Deployments.
func (f Fleet) Faults() int { return f.Apps() / appsPerFault }

func broken(app int) bool { return app%appsPerFault == appsPerFault-1 }

func namespaceOf(app int) string { return fmt.Sprint("team-", app/appsPerNamespace) }

func (f Fleet) started() metav1.Time { return metav1.NewTime(f.Now.Add(-2 * time.Hour)) }

func (f Fleet) meta(namespace, name string, labels map[string]string) metav1.ObjectMeta {
	return metav1.ObjectMeta{
		Namespace: namespace, Name: name, Labels: labels, UID: types.UID("uid-" + name), CreationTimestamp: f.started(),
	}
}

// Node makes a healthy node.
func (f Fleet) Node(n int) *corev1.Node {
	name := fmt.Sprint("node-", n)
	room := corev1.ResourceList{"cpu": resource.MustParse("32"), "memory": resource.MustParse("128Gi"), "pods": resource.MustParse("110")}
	node := &corev1.Node{
		ObjectMeta: f.meta("", name, map[string]string{corev1.LabelHostname: name, corev1.LabelOSStable: "linux"}),
		Status: corev1.NodeStatus{
			Capacity: room, Allocatable: room,
			Addresses: []corev1.NodeAddress{{Type: corev1.NodeInternalIP, Address: fmt.Sprintf("10.1.%d.%d", n/250, n%250+1)}},
			NodeInfo: corev1.NodeSystemInfo{
				KubeletVersion: "v1.34.3", ContainerRuntimeVersion: "containerd://2.1.4", Architecture: "amd64", OperatingSystem: "linux",
			},
		},
	}
	conditions := []corev1.NodeConditionType{corev1.NodeMemoryPressure, corev1.NodeDiskPressure, corev1.NodePIDPressure, corev1.NodeReady}
	for _, kind := range conditions {
		node.Status.Conditions = append(node.Status.Conditions, corev1.NodeCondition{
			Type: kind, Status: truth(kind == corev1.NodeReady), LastHeartbeatTime: metav1.NewTime(f.Now), LastTransitionTime: f.started(),
		})
	}
	return node
}

func truth(holds bool) corev1.ConditionStatus {
	if holds {
		return corev1.ConditionTrue
	}
	return corev1.ConditionFalse
}

// Deployment makes an app's Deployment.
func (f Fleet) Deployment(app int) *appsv1.Deployment {
	name := fmt.Sprint("app-", app)
	labels := map[string]string{
		"app": name, "app.kubernetes.io/version": "4.2.0", "app.kubernetes.io/part-of": "shop", "pod-template-hash": "7c9d5b",
	}
	probe := func(path string) *corev1.Probe {
		return &corev1.Probe{ProbeHandler: corev1.ProbeHandler{HTTPGet: &corev1.HTTPGetAction{Path: path, Port: intstr.FromInt32(8080)}}}
	}
	main := corev1.Container{
		Name: "main", Image: "registry.example.com/shop/" + name + ":4.2.0", Ports: []corev1.ContainerPort{{ContainerPort: 8080}},
		ReadinessProbe: probe("/ready"), LivenessProbe: probe("/live"),
		Resources: corev1.ResourceRequirements{
			Requests: corev1.ResourceList{"cpu": resource.MustParse("100m"), "memory": resource.MustParse("128Mi")},
			Limits:   corev1.ResourceList{"memory": resource.MustParse("256Mi")},
		},
	}
	for n := range 15 {
		setting := corev1.EnvVar{Name: fmt.Sprint("SETTING_NUMBER_", n), Value: fmt.Sprint("a-value-of-ordinary-length-", n)}
		main.Env = append(main.Env, setting)
	}
	ready := int32(replicas)
	if broken(app) {
		ready = 0
	}
	return &appsv1.Deployment{
		ObjectMeta: f.meta(namespaceOf(app), name, labels),
		Spec: appsv1.DeploymentSpec{
			Replicas: new(int32(replicas)), Selector: &metav1.LabelSelector{MatchLabels: map[string]string{"app": name}},
			Template: corev1.PodTemplateSpec{
				ObjectMeta: metav1.ObjectMeta{Labels: labels}, Spec: corev1.PodSpec{Containers: []corev1.Container{main}},
			},
		},
		Status: appsv1.DeploymentStatus{
			ObservedGeneration: 1, Replicas: replicas, UpdatedReplicas: replicas, ReadyReplicas: ready, AvailableReplicas: ready,
		},
	}
}

func ownedBy(kind string, owner metav1.Object) []metav1.OwnerReference {
	return []metav1.OwnerReference{{APIVersion: "apps/v1", Kind: kind, Name: owner.GetName(), UID: owner.GetUID(), Controller: new(true)}}
}

// ReplicaSet makes a Deployment's one ReplicaSet.
func (f Fleet) ReplicaSet(of *appsv1.Deployment) *appsv1.ReplicaSet {
	set := &appsv1.ReplicaSet{
		ObjectMeta: f.meta(of.Namespace, of.Name+"-7c9d5b", of.Labels),
		Spec:       appsv1.ReplicaSetSpec{Replicas: of.Spec.Replicas, Selector: of.Spec.Selector, Template: of.Spec.Template},
		Status: appsv1.ReplicaSetStatus{
			ObservedGeneration: 1, Replicas: replicas, ReadyReplicas: of.Status.ReadyReplicas, AvailableReplicas: of.Status.ReadyReplicas,
		},
	}
	set.OwnerReferences = ownedBy("Deployment", of)
	return set
}

// PodName gives the namespace and name of the nth pod.
func PodName(n int) (namespace, name string) {
	return namespaceOf(n / replicas), fmt.Sprintf("app-%d-7c9d5b-%d", n/replicas, n%replicas)
}

// Pod makes the nth pod of the fleet, which belongs to this ReplicaSet.
func (f Fleet) Pod(of *appsv1.ReplicaSet, n int) *corev1.Pod {
	namespace, name := PodName(n)
	pod := &corev1.Pod{ObjectMeta: f.meta(namespace, name, of.Labels), Spec: of.Spec.Template.Spec, Status: f.PodStatus(n)}
	pod.OwnerReferences, pod.Spec.NodeName = ownedBy("ReplicaSet", of), fmt.Sprint("node-", n%f.Nodes())
	return pod
}

// PodStatus makes the nth pod's status. It differs for each Now.
func (f Fleet) PodStatus(n int) corev1.PodStatus {
	app, now, started := n/replicas, metav1.NewTime(f.Now), f.started()
	up := !broken(app)
	main := corev1.ContainerStatus{
		Name: "main", Image: fmt.Sprintf("registry.example.com/shop/app-%d:4.2.0", app), Ready: up, Started: &up,
		ImageID: fmt.Sprintf("sha256:%064x", app), ContainerID: fmt.Sprintf("containerd://%064x", n),
	}
	if up {
		main.State.Running = &corev1.ContainerStateRunning{StartedAt: started}
	} else {
		main.RestartCount, main.State.Waiting = 9, &corev1.ContainerStateWaiting{Reason: "CrashLoopBackOff"}
		main.LastTerminationState.Terminated = &corev1.ContainerStateTerminated{
			Reason: "OOMKilled", ExitCode: 137, StartedAt: now, FinishedAt: now,
		}
	}
	return corev1.PodStatus{
		Phase: corev1.PodRunning, StartTime: &started, PodIP: fmt.Sprintf("10.%d.%d.%d", 128+n/62500, n/250%250, n%250+1),
		QOSClass: corev1.PodQOSBurstable, ContainerStatuses: []corev1.ContainerStatus{main},
		Conditions: []corev1.PodCondition{
			{Type: corev1.PodScheduled, Status: corev1.ConditionTrue, LastTransitionTime: started},
			{Type: corev1.PodInitialized, Status: corev1.ConditionTrue, LastTransitionTime: started},
			{Type: corev1.ContainersReady, Status: truth(up), LastTransitionTime: started},
			{Type: corev1.PodReady, Status: truth(up), LastTransitionTime: started, LastProbeTime: now},
		},
	}
}

// Scattered gives the pod that the ith update of a churn touches, so that updates spread over all namespaces.
func (f Fleet) Scattered(i int) int {
	const prime = 7919
	return i * prime % f.Pods
}
