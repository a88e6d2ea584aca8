package labs

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/fixes"
)

// Crew stages labs on one cluster, real or not.
type Crew struct {
	Stage *fixes.Stage
	// Source is only asked for single objects; it need not run.
	Source cluster.Source
	Image  string
	// Wait lets a moment pass while something is not yet ready, or gives up with an error.
	Wait func(ctx context.Context, lacking error) error
}

// SetUp makes the lab's namespace and its healthy objects, and waits until they work.
func (c Crew) SetUp(ctx context.Context, lab *Lab) error {
	if slices.ContainsFunc(lab.objects(), func(object *unstructured.Unstructured) bool { return object.GetNamespace() == lab.Namespace() }) {
		namespace := &unstructured.Unstructured{}
		namespace.SetGroupVersionKind(corev1.SchemeGroupVersion.WithKind(cluster.Namespaces.Name))
		namespace.SetName(lab.Namespace())
		namespace.SetLabels(map[string]string{fixes.LabLabel: lab.ID, "app.kubernetes.io/managed-by": "podmend"})
		if err := c.Stage.Create(ctx, namespace); err != nil {
			return err
		}
		// No pod is admitted before this account exists.
		if err := c.await(ctx, cluster.ServiceAccounts.Kind, lab.Namespace(), "default"); err != nil {
			return err
		}
	}
	return c.bringUp(ctx, lab.healthy)
}

// Break brings on the lab's fault.
func (c Crew) Break(ctx context.Context, lab *Lab) error {
	return c.Stage.Put(ctx, lab.fault.with(c.Image)...)
}

func (c Crew) bringUp(ctx context.Context, objects manifest) error {
	if err := c.Stage.Put(ctx, objects.with(c.Image)...); err != nil {
		return err
	}
	for _, object := range objects {
		if kind, known := cluster.KindFor(object.GroupVersionKind().GroupKind()); known && (kind == cluster.Pods.Kind || slices.Contains(workloadKinds, kind.Name)) {
			if err := c.await(ctx, kind, object.GetNamespace(), object.GetName()); err != nil {
				return err
			}
		}
	}
	return nil
}

func (c Crew) await(ctx context.Context, kind *cluster.Kind, namespace, name string) error {
	for {
		lacking := c.lacks(ctx, kind, namespace, name)
		if lacking == nil {
			return nil
		}
		if err := c.Wait(ctx, lacking); err != nil {
			return err
		}
	}
}

// lacks says what an object lacks to be ready.
func (c Crew) lacks(ctx context.Context, kind *cluster.Kind, namespace, name string) error {
	loose, err := c.Source.Whole(ctx, kind.Ref(namespace, name))
	if err != nil {
		return err
	}
	object := kind.New()
	if err := runtime.DefaultUnstructuredConverter.FromUnstructured(loose.Object, object); err != nil {
		return err
	}
	pod, isPod := object.(*corev1.Pod)
	if replicas, isWorkload := cluster.ReplicasOf(object); isWorkload && !replicas.RolledOut() || isPod && !cluster.Ready(pod) && !cluster.Finished(pod) {
		return fmt.Errorf("%s is not ready", cluster.RefOf(object).Short())
	}
	return nil
}

// Strike deletes what SetUp and Break made.
func (c Crew) Strike(ctx context.Context, lab *Lab) error {
	return c.Stage.Strike(ctx, lab.objects()...)
}

// AwaitGone waits for the end of what Strike began.
func (c Crew) AwaitGone(ctx context.Context, lab *Lab) error {
	for {
		_, err := c.Source.Whole(ctx, cluster.Namespaces.Ref("", lab.Namespace()))
		if apierrors.IsNotFound(err) {
			return nil
		}
		if err := c.Wait(ctx, cmp.Or(err, fmt.Errorf("namespace %s is still terminating", lab.Namespace()))); err != nil {
			return err
		}
	}
}

// Contents names the objects that the lab consists of, without telling which of them breaks.
func (l *Lab) Contents() (names []string) {
	for _, object := range l.objects() {
		names = append(names, cluster.RefOf(object).Short())
	}
	slices.Sort(names)
	return slices.Compact(names)
}
