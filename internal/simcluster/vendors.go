package simcluster

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/simcluster/api"
	"github.com/podmend/podmend/internal/vendors/metallb"
)

// vendorState is what the vendors' controllers keep in memory. A controller that runs as a pod
// forgets it with that pod.
type vendorState struct {
	balancer types.UID
	pools    []metallb.Pool

	autoscaler   types.UID
	agentRequest int64

	chartValues string
}

// runVendors runs the controllers of the products in the labs, where they are installed.
func (c *Cluster) runVendors() {
	c.runMetalLB()
	c.runCalicoAutoscaler()
	c.runCiliumChart()
	c.runCertManager()
}

// running lists the pods with a label whose first container runs.
func (c *Cluster) running(key, value string) []*corev1.Pod {
	return only(api.List(c.store, cluster.Pods, ""), func(pod *corev1.Pod) bool {
		statuses := pod.Status.ContainerStatuses
		return pod.Labels[key] == value && len(statuses) > 0 && statuses[0].State.Running != nil
	})
}
