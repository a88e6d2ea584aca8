package fleet

import (
	"context"
	"encoding/json"
	"time"

	"golang.org/x/sync/errgroup"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/kubernetes"
)

var create, update, list = metav1.CreateOptions{}, metav1.UpdateOptions{}, metav1.ListOptions{}

// Load fills an API server that has no controllers, as `rig up 0` gives.
func (f Fleet) Load(ctx context.Context, client kubernetes.Interface) error {
	for app := 0; app < f.Apps(); app += appsPerNamespace {
		namespace := namespaceOf(app)
		named := metav1.ObjectMeta{Name: namespace}
		if _, err := client.CoreV1().Namespaces().Create(ctx, &corev1.Namespace{ObjectMeta: named}, create); err != nil {
			return err
		}
		account := &corev1.ServiceAccount{ObjectMeta: metav1.ObjectMeta{Name: "default"}}
		if _, err := client.CoreV1().ServiceAccounts(namespace).Create(ctx, account, create); err != nil {
			return err
		}
	}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(8)
	for n := range f.Nodes() {
		group.Go(func() error {
			_, err := client.CoreV1().Nodes().Create(ctx, f.Node(n), create)
			return err
		})
	}
	for app := range f.Apps() {
		group.Go(func() error { return f.loadApp(ctx, client, app) })
	}
	return group.Wait()
}

// A server drops the status of what it creates, so each object takes a second write.
func (f Fleet) loadApp(ctx context.Context, client kubernetes.Interface, app int) error {
	wanted := f.Deployment(app)
	deployments, sets := client.AppsV1().Deployments(wanted.Namespace), client.AppsV1().ReplicaSets(wanted.Namespace)
	pods := client.CoreV1().Pods(wanted.Namespace)
	deployment, err := deployments.Create(ctx, wanted, create)
	if err != nil {
		return err
	}
	deployment.Status = wanted.Status
	if _, err = deployments.UpdateStatus(ctx, deployment, update); err != nil {
		return err
	}
	set, err := sets.Create(ctx, f.ReplicaSet(deployment), create)
	if err != nil {
		return err
	}
	set.Status = f.ReplicaSet(deployment).Status
	if _, err = sets.UpdateStatus(ctx, set, update); err != nil {
		return err
	}
	for n := app * replicas; n < (app+1)*replicas; n++ {
		pod, err := pods.Create(ctx, f.Pod(set, n), create)
		if err != nil {
			return err
		}
		pod.Status = f.PodStatus(n)
		if _, err = pods.UpdateStatus(ctx, pod, update); err != nil {
			return err
		}
	}
	return nil
}

// SetStatus writes the nth pod's status.
func SetStatus(ctx context.Context, client kubernetes.Interface, n int, status corev1.PodStatus) error {
	patch, err := json.Marshal([]map[string]any{{"op": "replace", "path": "/status", "value": status}})
	if err == nil {
		namespace, name := PodName(n)
		_, err = client.CoreV1().Pods(namespace).Patch(ctx, name, types.JSONPatchType, patch, metav1.PatchOptions{}, "status")
	}
	return err
}

// Churn updates this many pods a second until ctx ends, and gives how many it did.
func (f Fleet) Churn(ctx context.Context, client kubernetes.Interface, perSecond int) (int, error) {
	tick := time.NewTicker(time.Second / time.Duration(perSecond))
	defer tick.Stop()
	group, failed := errgroup.WithContext(ctx)
	group.SetLimit(8)
	for count := 0; ; count++ {
		select {
		case <-failed.Done():
			return count, group.Wait()
		case now := <-tick.C:
			n := f.Scattered(count)
			group.Go(func() error {
				return SetStatus(context.WithoutCancel(ctx), client, n, Fleet{Pods: f.Pods, Now: now}.PodStatus(n))
			})
		}
	}
}
