package fleet

import (
	"context"
	"fmt"
	"time"

	"golang.org/x/sync/errgroup"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"

	"github.com/podmend/podmend/internal/cluster"
)

// A storm silences every third node, which takes a third of the pods with it.
func (f Fleet) stormBegan() metav1.Time { return metav1.NewTime(f.Now.Add(-3 * time.Minute)) }

func (f Fleet) lostNode(n int) *corev1.Node {
	node, since := f.Node(n), f.stormBegan()
	node.Spec.Taints = []corev1.Taint{{Key: corev1.TaintNodeUnreachable, Effect: corev1.TaintEffectNoExecute, TimeAdded: &since}}
	for i := range node.Status.Conditions {
		c := &node.Status.Conditions[i]
		c.Status, c.Reason, c.Message = corev1.ConditionUnknown, "NodeStatusUnknown", "Kubelet stopped posting node status."
		c.LastHeartbeatTime, c.LastTransitionTime = since, since
	}
	return node
}

func (f Fleet) lostPod(old *corev1.Pod) *corev1.Pod {
	pod := *old
	pod.Status = *old.Status.DeepCopy()
	ready := cluster.PodCondition(&pod, corev1.PodReady)
	ready.Status, ready.LastTransitionTime = corev1.ConditionFalse, f.stormBegan()
	return &pod
}

func (f Fleet) lostEvent(pod *corev1.Pod, n int) *corev1.Event {
	since := f.stormBegan()
	return &corev1.Event{
		ObjectMeta:     f.meta(pod.Namespace, fmt.Sprint(pod.Name, ".", n), nil),
		InvolvedObject: corev1.ObjectReference{APIVersion: "v1", Kind: "Pod", Namespace: pod.Namespace, Name: pod.Name, UID: pod.UID},
		Type:           corev1.EventTypeWarning, Reason: "NodeNotReady", Message: "Node is not ready",
		Count: 1, FirstTimestamp: since, LastTimestamp: metav1.NewTime(since.Add(time.Duration(n) * time.Second)),
	}
}

// Storm loses the nodes, and leaves ten events for each of their pods.
func (m *Memory) Storm() {
	view := m.store.View()
	for n := 0; n < m.Nodes(); n += 3 {
		node := m.lostNode(n)
		m.store.Put(node)
		for _, pod := range view.PodsOn(node.Name) {
			m.store.Put(m.lostPod(pod))
			for i := range 10 {
				m.store.Put(m.lostEvent(pod, i))
			}
		}
	}
	view = m.store.View()
	for _, old := range cluster.Deployments.All(view) {
		deployment := *old
		deployment.Status.ReadyReplicas = 0
		for _, pod := range view.PodsOf(cluster.RefOf(old)) {
			if cluster.Ready(pod) {
				deployment.Status.ReadyReplicas++
			}
		}
		deployment.Status.AvailableReplicas = deployment.Status.ReadyReplicas
		m.store.Put(&deployment, m.ReplicaSet(&deployment))
	}
}

// StormOn loses the nodes on a server that Load has filled, and leaves one event for each of their pods, as the node controller does.
func (f Fleet) StormOn(ctx context.Context, client kubernetes.Interface) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(8)
	for n := 0; n < f.Nodes(); n += 3 {
		group.Go(func() error { return f.lose(ctx, client, n) })
	}
	return group.Wait()
}

func (f Fleet) lose(ctx context.Context, client kubernetes.Interface, n int) error {
	core, node := client.CoreV1(), f.lostNode(n)
	node.UID = "" // the server gave it another
	if _, err := core.Nodes().Update(ctx, node, update); err != nil {
		return err
	}
	if _, err := core.Nodes().UpdateStatus(ctx, node, update); err != nil {
		return err
	}
	for ; n < f.Pods; n += f.Nodes() {
		namespace, name := PodName(n)
		pod, err := core.Pods(namespace).Get(ctx, name, metav1.GetOptions{})
		if err == nil {
			_, err = core.Pods(namespace).UpdateStatus(ctx, f.lostPod(pod), update)
		}
		if err == nil {
			_, err = core.Events(namespace).Create(ctx, f.lostEvent(pod, 0), create)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
