package probes

import (
	"cmp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/finding"
)

// verdict is all that one node has against a pod.
type verdict struct {
	node     *corev1.Node
	refusals []refusal
}

func (v verdict) has(kinds ...hindrance) bool {
	return slices.ContainsFunc(v.refusals, func(r refusal) bool { return slices.Contains(kinds, r.hindrance) })
}

// kinds lists the hindrances, most to blame first.
func (v verdict) kinds() []hindrance {
	return filter(blame, func(kind hindrance) bool { return v.has(kind) })
}

func (v verdict) of(kind hindrance) []refusal {
	return filter(v.refusals, func(r refusal) bool { return r.hindrance == kind })
}

// placementKey is equal for pods that every node treats alike.
type placementKey struct {
	owner              finding.Ref
	node, claims, hash string
}

func obstacleIs(q Query, pod *corev1.Pod) Result {
	result := obstacleOf(q, pod)
	if result.Answer == Yes && len(q.Params.Is) > 0 && !slices.Contains(q.Params.Is, result.Facts["obstacle"]) {
		return no(q.listing(cluster.Nodes.Kind, "", "the chief obstacle is another: %s", cmp.Or(result.Facts["why"], result.Facts["obstacle"])))
	}
	return result
}

func obstacleOf(q Query, pod *corev1.Pod) Result {
	owner, owned := cluster.Controller(pod)
	if !owned {
		owner = cluster.RefOf(pod)
	}
	key := placementKey{owner, nodeMeantFor(pod), strings.Join(claimsOf(pod), " "), pod.Labels["controller-revision-hash"]}
	shared := cluster.Shared(q.View, key, func(view *cluster.View) Result {
		q := q
		q.View = view
		return q.place(pod)
	})
	// Where the objects show room that the scheduler did not find, or it names another obstacle
	// among nodes that were not all seen, it knows better.
	if told := q.obstacleByMessage(pod); shared.Answer != Yes || !q.View.Coverage(cluster.Nodes.Kind, "").Complete() && told.Answer == Yes &&
		!q.sawEveryNode() && told.Facts["obstacle"] != shared.Facts["obstacle"] {
		told.Placement = shared.Placement
		if node := shared.Facts["candidate"]; shared.Answer == No && node != "" && q.View.Mode != cluster.Saved && q.View.Coverage(cluster.Pods.Kind, "").Complete() {
			return told.and(q.listing(cluster.Nodes.Kind, "", "%s seems to fit it now; the scheduler may not have tried again yet", node)).only(finding.Possible)
		}
		return told
	}
	return shared
}

// sawEveryNode compares the nodes at hand with the scheduler's count of them.
func (q Query) sawEveryNode() bool {
	return strings.Contains(q.Facts["message"], "/"+portText(int32(len(cluster.Nodes.All(q.View))))+" nodes")
}

func (q Query) place(pod *corev1.Pod) Result {
	fitter, only := newFitter(q.View, pod, nil), nodeMeantFor(pod)
	var verdicts []verdict
	for _, node := range cluster.Nodes.All(q.View) {
		if owner, _ := cluster.Controller(pod); owner.Kind != cluster.DaemonSets.Name || only == "" || node.Name == only {
			verdicts = append(verdicts, verdict{node, fitter.refusals(node)})
		}
	}
	if len(verdicts) == 0 {
		return no()
	}
	if fits := first(verdicts, func(v verdict) bool { return len(v.refusals) == 0 }); fits.node != nil {
		return no().with("candidate", fits.node.Name)
	}
	nearest := q.nearest(pod, verdicts)
	kind := nearest[0].kinds()[0]
	if nearest[0].has(nodeSelector, nodeAffinity) {
		kind = nodeAffinity
		if all(verdicts, func(v verdict) bool { return v.has(nodeSelector) }) {
			kind = nodeSelector
		}
	}
	why := nearest[0].of(kind)[0].text
	result := yes(q.listing(cluster.Nodes.Kind, "", "the nearest fit is %s: %s", nearest[0].node.Name, strings.Join(reasonsOf(nearest[0]), "; "))).
		with("obstacle", string(kind)).with("why", why).with("candidate", nearest[0].node.Name)
	result.Placement = tabulate(verdicts)
	return q.remedy(result, pod, kind, nearest)
}

// nearest gives the nodes that come closest to taking a pod, among those that were meant to.
func (q Query) nearest(pod *corev1.Pod, verdicts []verdict) []verdict {
	prefer := func(keep func(verdict) bool) {
		if kept := filter(verdicts, keep); len(kept) > 0 {
			verdicts = kept
		}
	}
	prefer(func(v verdict) bool { return !v.has(nodeSelector) })
	prefer(func(v verdict) bool { return !v.has(nodeAffinity) })
	// A volume ties a pod to its nodes. Only if they are gone, or unwanted, is the volume to blame.
	prefer(func(v verdict) bool { return !v.has(wrongZone) })
	if !bringsNodesUp(pod) {
		prefer(func(v verdict) bool { return !isControlPlane(v.node) || !v.has(tainted, cordoned) })
	}
	if slices.ContainsFunc(q.replicasOf(pod), func(twin *corev1.Pod) bool { return twin.Spec.NodeName != "" && sameRevision(twin, pod) }) {
		prefer(func(v verdict) bool { return !v.has(tainted) }) // its twins do without those nodes
	}
	compare := func(a, b verdict) int {
		return cmp.Or(cmp.Compare(len(a.kinds()), len(b.kinds())), cmp.Compare(slices.Index(blame, a.kinds()[0]), slices.Index(blame, b.kinds()[0])))
	}
	best := slices.MinFunc(verdicts, compare)
	verdicts = filter(verdicts, func(v verdict) bool { return compare(v, best) == 0 })
	slices.SortStableFunc(verdicts, func(a, b verdict) int { return cmp.Compare(len(a.refusals), len(b.refusals)) })
	return verdicts
}

func isControlPlane(node *corev1.Node) bool {
	return slices.ContainsFunc([]string{"control-plane", "master", "etcd"}, func(role string) bool {
		_, labelled := node.Labels["node-role.kubernetes.io/"+role]
		return labelled || node.Labels["kubernetes.io/role"] == role || slices.ContainsFunc(node.Spec.Taints, func(taint corev1.Taint) bool { return taint.Key == "node-role.kubernetes.io/"+role })
	})
}

func reasonsOf(v verdict) []string {
	var reasons []string
	for _, r := range v.refusals {
		if !slices.Contains(reasons, r.text) {
			reasons = append(reasons, r.text)
		}
	}
	return reasons
}

// tabulate groups the nodes that refuse alike, those with the least against the pod first.
func tabulate(verdicts []verdict) []finding.Refusal {
	const named = 5
	var rows []finding.Refusal
	for _, v := range verdicts {
		reasons := reasonsOf(v)
		at := slices.IndexFunc(rows, func(row finding.Refusal) bool { return slices.Equal(row.Reasons, reasons) })
		if at < 0 {
			at, rows = len(rows), append(rows, finding.Refusal{Reasons: reasons})
		}
		if rows[at].Count++; len(rows[at].Nodes) < named {
			rows[at].Nodes = append(rows[at].Nodes, v.node.Name)
		}
	}
	slices.SortStableFunc(rows, func(a, b finding.Refusal) int { return cmp.Compare(len(a.Reasons), len(b.Reasons)) })
	return rows
}
