package tui

import (
	"cmp"
	"context"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/fixes"
	"github.com/podmend/podmend/internal/triage"
	"github.com/podmend/podmend/internal/ui/rows"
)

// clusterState is one cluster as the UI last saw it. Switching context drops it whole.
type clusterState struct {
	Cluster
	// session ends when the UI leaves this cluster.
	session context.Context
	leave   context.CancelFunc

	state triage.State
	// findings are those on show: in a lab, only symptoms.
	findings []finding.Finding
	board    rows.Board
	// loaded is set from the first state that is settled and connected.
	loaded bool
	// cameFrom is the cluster that a node's diagnosis was opened from, if it was.
	cameFrom *Target
	// interrupted are the fixes that an earlier podmend died in, until they have been shown.
	interrupted []fixes.Entry
}

func (c *clusterState) view() *cluster.View { return c.state.View }

func (c *clusterState) now() time.Time { return c.state.View.Now() }

// findingsOn lists the findings that an object is the subject of, or suffers from.
func (c *clusterState) findingsOn(ref finding.Ref) []*finding.Finding {
	var touching []*finding.Finding
	for i := range c.findings {
		found := &c.findings[i]
		if found.Subject == ref || slices.ContainsFunc(found.Affected, func(hit finding.Affected) bool { return hit.Ref == ref }) {
			touching = append(touching, found)
		}
	}
	return touching
}

func (c *clusterState) podCoverage() cluster.Coverage {
	return c.view().Coverage(cluster.Pods.Kind, c.view().Namespace)
}

func (c *clusterState) scopeName() string {
	if namespace := c.view().Namespace; namespace != "" {
		return "namespace " + namespace
	}
	return "all namespaces"
}

// podsOf lists the pods of a workload, or behind a Service. A pod is its own.
func (c *clusterState) podsOf(ref finding.Ref) []*corev1.Pod {
	if service, ok := c.view().Get(ref).(*corev1.Service); ok {
		return rows.PodsBehind(c.view(), service)
	}
	return c.view().PodsOf(ref)
}

// podOf gives the one of an object's pods that is most worth a look.
func (c *clusterState) podOf(ref finding.Ref) *corev1.Pod {
	pods := c.podsOf(ref)
	if len(pods) == 0 {
		return nil
	}
	unready := func(pod *corev1.Pod) bool { return !cluster.Ready(pod) && !cluster.Finished(pod) }
	return pods[max(slices.IndexFunc(pods, unready), 0)]
}

// ownerOf gives an object's workload, or the object if nothing owns it.
func (c *clusterState) ownerOf(ref finding.Ref) finding.Ref {
	if object := c.view().Get(ref); object != nil {
		return c.view().Workload(object)
	}
	return ref
}

// ownerAmong is ownerOf, but for what belongs to no workload it gives the nearest of its owners, of any kind.
func (c *clusterState) ownerAmong(ref finding.Ref, owners []metav1.OwnerReference) finding.Ref {
	if workload := c.ownerOf(ref); workload != ref || len(owners) == 0 {
		return workload
	}
	return rows.Owners(c.view(), ref.Namespace, owners)[0]
}

func (c *clusterState) offline() bool { return c.view().Mode == "" }

// unconnected reports whether there is nothing to show for want of the API server.
func (c *clusterState) unconnected() bool {
	return c.Outage != nil && c.view().Connection.Problem != "" && len(c.board.Pods.Rows)+len(c.board.Problems) == 0
}

// unwatchable says why no repair by hand can be watched, if so.
func (c *clusterState) unwatchable() string {
	return because(c.view().Mode != cluster.OnHost, c.saved())
}

func (c *clusterState) saved() string {
	if c.view().OfHost() {
		return "on a node, podmend only reads"
	}
	return because(c.Runner == nil, "a saved cluster cannot be changed")
}

// unwritable says why nothing can be written here, if so.
func (c *clusterState) unwritable() string {
	if c.Runner != nil && c.ReadOnly {
		return fixes.ErrReadOnly.Error()
	}
	return c.saved()
}

// uneditable says why an object cannot be edited, if so. The server answers a write with the whole object.
func (c *clusterState) uneditable(ref finding.Ref) string {
	return cmp.Or(c.unwritable(), because(cluster.Secrets.Is(ref), "editing a Secret would fetch its values, which podmend never does"))
}

// unenterable says why no shell or debug container can be opened in a pod, if so.
func (c *clusterState) unenterable(pod *corev1.Pod) string {
	switch {
	case c.unwritable() != "":
		return c.unwritable()
	case c.view().Mode == cluster.Simulated:
		return "the practice cluster's containers are simulated"
	case pod != nil && (pod.Spec.NodeName == "" || cluster.Finished(pod)):
		return "the pod is not running"
	}
	return ""
}
