package probes

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/cluster/health"
	"github.com/podmend/podmend/internal/cluster/podspec"
	"github.com/podmend/podmend/internal/cluster/scheduler"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/vendors"
)

// verdict is all that one node has against a pod.
type verdict struct {
	node     *corev1.Node
	refusals []scheduler.Refusal
}

func (v verdict) has(kinds ...scheduler.Obstacle) bool {
	return slices.ContainsFunc(v.refusals, func(r scheduler.Refusal) bool { return slices.Contains(kinds, r.Obstacle) })
}

// kinds lists the obstacles, most to blame first.
func (v verdict) kinds() []scheduler.Obstacle {
	return filter(blame, func(kind scheduler.Obstacle) bool { return v.has(kind) })
}

func (v verdict) of(kind scheduler.Obstacle) []scheduler.Refusal {
	return filter(v.refusals, func(r scheduler.Refusal) bool { return r.Obstacle == kind })
}

// placementKey is equal for pods that every node treats alike.
type placementKey struct {
	owner              finding.Ref
	node, claims, hash string
}

func obstacleIs(q Query, pod *corev1.Pod) Result {
	result := obstacleOf(q, pod)
	if result.Answer == Yes && len(q.Params.Is) > 0 && !slices.Contains(q.Params.Is, result.Facts["obstacle"]) {
		other := cmp.Or(result.Facts["why"], result.Facts["said"])
		return no(q.listing(cluster.Nodes.Kind, "", "the chief obstacle is another: %s", other))
	}
	return result
}

// ofNodeAlone are the obstacles that a node refutes by itself, whatever pods are seen on it.
var ofNodeAlone = []scheduler.Obstacle{scheduler.Tainted, scheduler.Cordoned, nodeTrouble, scheduler.NodeSelector, scheduler.NodeAffinity}

// obstacleOf weighs what the objects show against what the scheduler says.
func obstacleOf(q Query, pod *corev1.Pod) Result {
	shown, reasons := q.placeAlike(pod), parseSchedulerMessage(q.Facts["message"])
	if shown.Answer == Yes && !q.sawEveryNode() {
		shown = shown.only(finding.Likely)
	}
	if len(reasons) == 0 {
		return shown
	}
	told := q.obstacleByMessage(pod, reasons)
	told.Placement = shown.Placement
	if shown.Answer == Yes {
		kind := scheduler.Obstacle(shown.Facts["obstacle"])
		named := slices.ContainsFunc(reasons, func(r schedulerReason) bool { return r.obstacle == kind })
		// A node got past all that the objects show, or the scheduler has tried nodes that were not seen.
		knowsMore := !chiefReason(reasons).reproducible() && (!named || kind == scheduler.Tainted)
		sawMore := !q.sawEveryNode() && told.Facts["obstacle"] != string(kind)
		if knowsMore || sawMore {
			return told
		}
		return shown
	}
	node := shown.Facts["candidate"]
	if node == "" || !chiefReason(reasons).reproducible() {
		return told
	}
	fits := q.listing(cluster.Nodes.Kind, "", "%s seems to fit it now; the scheduler may not have tried again yet", node)
	switch kind := scheduler.Obstacle(told.Facts["obstacle"]); {
	case slices.Contains(ofNodeAlone, kind):
		return yes(fits).as("outdated").with("said", told.Facts["said"]).only(finding.Possible).provisionally(true)
	case q.View.Mode != cluster.Saved && q.View.Coverage(cluster.Pods.Kind, "").Complete():
		return told.and(fits).only(finding.Possible).provisionally(q.lately(pod.CreationTimestamp.Time))
	}
	return told
}

// placeAlike tries the nodes once for all the pods that they treat alike.
func (q Query) placeAlike(pod *corev1.Pod) Result {
	owner, owned := cluster.Controller(pod)
	if !owned || owner.APIVersion != "" { // a custom resource's pods may differ
		owner = cluster.RefOf(pod)
	}
	key := placementKey{owner, nodeMeantFor(pod), strings.Join(podspec.Claims(pod), " "), pod.Labels["controller-revision-hash"]}
	shared := cluster.Shared(q.View, key, func(view *cluster.View) Result {
		q := q
		q.View = view
		return q.place(pod)
	})
	shared.Facts, shared.Evidence = maps.Clone(shared.Facts), slices.Clip(shared.Evidence)
	return shared
}

// sawEveryNode goes by the scheduler's count of the nodes where their list is not complete.
func (q Query) sawEveryNode() bool {
	nodes := len(cluster.Nodes.All(q.View))
	if nodes > 0 && q.View.Coverage(cluster.Nodes.Kind, "").Complete() {
		return true
	}
	tried := nodesTried.FindStringSubmatch(q.Facts["message"])
	return tried != nil && tried[1] == strconv.Itoa(nodes)
}

func (q Query) place(pod *corev1.Pod) Result {
	fitter, only := scheduler.On(q.View).Fitter(pod), nodeMeantFor(pod)
	var verdicts []verdict
	for _, node := range cluster.Nodes.All(q.View) {
		if owner, _ := cluster.Controller(pod); owner.Kind != cluster.DaemonSets.Name || only == "" || node.Name == only {
			verdicts = append(verdicts, verdict{node, refusalsBy(node, fitter)})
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
	if nearest[0].has(scheduler.NodeSelector, scheduler.NodeAffinity) {
		kind = scheduler.NodeAffinity
		if all(verdicts, func(v verdict) bool { return v.has(scheduler.NodeSelector) }) {
			kind = scheduler.NodeSelector
		}
	}
	best := nearest[0]
	result := yes(q.listing(cluster.Nodes.Kind, "", "the nearest fit is %s: %s", best.node.Name, strings.Join(reasonsOf(best), "; "))).
		obstructedBy(kind).with("why", best.of(kind)[0].Text).with("candidate", best.node.Name)
	result.Placement = tabulate(verdicts)
	return q.describeObstacle(result, pod, kind, nearest)
}

// nearest gives the nodes that come closest to taking a pod, among those that were meant to.
func (q Query) nearest(pod *corev1.Pod, verdicts []verdict) []verdict {
	prefer := func(keep func(verdict) bool) {
		if kept := filter(verdicts, keep); len(kept) > 0 {
			verdicts = kept
		}
	}
	prefer(func(v verdict) bool { return !v.has(scheduler.NodeSelector) })
	prefer(func(v verdict) bool { return !v.has(scheduler.NodeAffinity) })
	// A volume ties a pod to its nodes. Only if they are gone, or unwanted, is the volume to blame.
	prefer(func(v verdict) bool { return !v.has(scheduler.WrongZone) })
	if !bringsNodesUp(pod) {
		prefer(func(v verdict) bool { return !isControlPlane(v.node) || !v.has(scheduler.Tainted, scheduler.Cordoned) })
	}
	prefer(func(v verdict) bool { return !v.has(nodeLeaving) })
	// Where some nodes have the device that it asks for, it is meant for those.
	prefer(func(v verdict) bool {
		return !slices.ContainsFunc(v.refusals, func(r scheduler.Refusal) bool { return r.Unoffered })
	})
	placedTwin := func(twin *corev1.Pod) bool { return twin.Spec.NodeName != "" && health.SameRevision(twin, pod) }
	if slices.ContainsFunc(q.replicasOf(pod), placedTwin) {
		prefer(func(v verdict) bool { return !v.has(scheduler.Tainted) }) // its twins do without those nodes
	}
	compare := func(a, b verdict) int {
		ours, theirs := a.kinds(), b.kinds()
		return cmp.Or(cmp.Compare(len(ours), len(theirs)), cmp.Compare(slices.Index(blame, ours[0]), slices.Index(blame, theirs[0])))
	}
	best := slices.MinFunc(verdicts, compare)
	verdicts = filter(verdicts, func(v verdict) bool { return compare(v, best) == 0 })
	slices.SortStableFunc(verdicts, func(a, b verdict) int { return cmp.Compare(len(a.refusals), len(b.refusals)) })
	return verdicts
}

const rolePrefix = "node-role.kubernetes.io/"

func isControlPlane(node *corev1.Node) bool {
	hasRole := func(role string) bool {
		_, labelled := node.Labels[rolePrefix+role]
		return labelled || node.Labels["kubernetes.io/role"] == role
	}
	return slices.ContainsFunc(vendors.Scheduling().ControlPlaneRoles, hasRole) ||
		slices.ContainsFunc(node.Spec.Taints, func(taint corev1.Taint) bool { return isControlPlaneTaint(taint.Key) })
}

func isControlPlaneTaint(key string) bool {
	role, isRole := strings.CutPrefix(key, rolePrefix)
	return isRole && slices.Contains(vendors.Scheduling().ControlPlaneRoles, role)
}

func reasonsOf(v verdict) []string {
	var reasons []string
	for _, r := range v.refusals {
		if !slices.Contains(reasons, r.Text) {
			reasons = append(reasons, r.Text)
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
