package rows

import (
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/finding"
)

// Node is one row of the node list.
type Node struct {
	*corev1.Node
	State, Roles string
	Health       Health
	// Pressures are the conditions that report trouble, such as DiskPressure.
	Pressures []string
	text      Text
}

// Ref names the node.
func (n *Node) Ref() finding.Ref { return cluster.Nodes.Ref("", n.Name) }

// Text is what a filter reads.
func (n *Node) Text() *Text { return &n.text }

// NewNode makes a node's row.
func NewNode(node *corev1.Node) *Node {
	row := &Node{Node: node, State: cluster.NodeStatus(node), Roles: roles(node), Health: Healthy}
	for _, condition := range node.Status.Conditions {
		if Pressure(condition) {
			row.Pressures = append(row.Pressures, string(condition.Type))
		}
	}
	switch {
	case !cluster.NodeReady(node):
		row.Health = Failing
	case len(row.Pressures) > 0 || node.Spec.Unschedulable:
		row.Health = Changing
	}
	row.text = NewText("", node.Name, node.Labels, row.State, row.Roles)
	return row
}

// Pressure reports whether a condition is one of Kubernetes' own that is bad when true, and is true.
// Vendors add conditions of either polarity, so those are never taken for trouble.
func Pressure(condition corev1.NodeCondition) bool {
	return condition.Status == corev1.ConditionTrue && slices.Contains([]corev1.NodeConditionType{
		corev1.NodeMemoryPressure, corev1.NodeDiskPressure, corev1.NodePIDPressure, corev1.NodeNetworkUnavailable,
	}, condition.Type)
}

func roles(node *corev1.Node) string {
	found := map[string]bool{}
	for key, value := range node.Labels {
		if role, ok := strings.CutPrefix(key, "node-role.kubernetes.io/"); ok && role != "" {
			found[role] = true
		} else if key == "kubernetes.io/role" && value != "" {
			found[value] = true
		}
	}
	return strings.Join(slices.Sorted(maps.Keys(found)), ",")
}

// Nodes is a list of nodes, troubled ones first.
type Nodes struct {
	Rows  []*Node
	Ready int
}

func nodesOf(nodes []*corev1.Node, old []*Node) Nodes {
	known := make(map[*corev1.Node]*Node, len(old))
	for _, row := range old {
		known[row.Node] = row
	}
	list := Nodes{Rows: make([]*Node, len(nodes))}
	for i, node := range nodes {
		if list.Rows[i] = known[node]; list.Rows[i] == nil {
			list.Rows[i] = NewNode(node)
		}
		if list.Rows[i].Health != Failing {
			list.Ready++
		}
	}
	slices.SortStableFunc(list.Rows, func(a, b *Node) int { return int(a.Health) - int(b.Health) })
	return list
}
