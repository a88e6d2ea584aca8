package changes_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/podmend/podmend/internal/changes"
	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/test/faults/written"
)

func viewOf(objects ...string) *cluster.View {
	return written.Case{Objects: objects}.Source().Store().View()
}

// object writes an object of namespace shop that was made a span ago.
func object(kind, name, age, metadata, rest string) string {
	known, _ := cluster.KindNamed(kind)
	return fmt.Sprintf(`{apiVersion: %s, kind: %s, metadata: {name: %s, namespace: shop, creationTimestamp: {{ago %q}}, %s}, %s}`,
		known.APIVersion(), kind, name, age, metadata, rest)
}

func write(manager, operation, age, fields string) string {
	return fmt.Sprintf(`managedFields: [{manager: %s, operation: %s, time: {{ago %q}}, fieldsV1: { %s }}]`, manager, operation, age, fields)
}

func event(kind, name, reason, first, last, message string) string {
	namespace := "shop"
	if kind == "Node" {
		namespace = "default"
	}
	return fmt.Sprintf(`{apiVersion: v1, kind: Event, metadata: {name: %q, namespace: %s}, involvedObject: {kind: %s, namespace: shop, name: %s},
	  reason: %s, message: %q, firstTimestamp: {{ago %q}}, lastTimestamp: {{ago %q}}}`, name+first+message, namespace, kind, name, reason, message, first, last)
}

func template(image, annotations string) string {
	return fmt.Sprintf(`template: {metadata: {annotations: { %s }}, spec: {containers: [{name: main, image: %q,
	  envFrom: [{configMapRef: {name: settings}}]}]}}`, annotations, image)
}

const ownedBy = `ownerReferences: [{apiVersion: apps/v1, kind: %s, name: web, controller: true}]`

func replicaSet(name, age, number, former, template string) string {
	return object("ReplicaSet", name, age, fmt.Sprintf(ownedBy+`, annotations: {deployment.kubernetes.io/revision: %q,
	  deployment.kubernetes.io/revision-history: %q}`, "Deployment", number, former), "spec: {"+template+"}")
}

func scaled(age, message string) string {
	return event("Deployment", "web", "ScalingReplicaSet", age, age, message)
}

// want compares entries with lines of "age Kind/name: summary by manager".
func want(t *testing.T, entries []finding.ChangeEntry, lines ...string) {
	t.Helper()
	var got []string
	for _, entry := range entries {
		line := fmt.Sprintf("%.0fm %s: %s", written.Now.Sub(entry.Time).Minutes(), entry.Object.Short(), entry.Summary)
		if entry.By != "" {
			line += " by " + entry.By
		}
		if entry.Routine {
			line += " (routine)"
		}
		got = append(got, line)
	}
	if !slices.Equal(got, lines) {
		t.Errorf("got:\n%s\nwant:\n%s", strings.Join(got, "\n"), strings.Join(lines, "\n"))
	}
}

func lastHour(view *cluster.View) []finding.ChangeEntry {
	return changes.All(view, changes.Window{From: written.Now.Add(-time.Hour)})
}

var web = cluster.Deployments.Ref("shop", "web")

func TestAKeyIsClaimedOnlyWhereItCanHaveBeenNoOther(t *testing.T) {
	const one = `"f:data": {"f:MODE": {}}`
	for _, c := range []struct{ name, operation, fields, says string }{
		{"a", "Update", one, "data.MODE was written by tool"},
		{"a", "Apply", one, "was written, perhaps data.MODE by tool"},
		{"a", "Update", one + `, "f:metadata": {"f:labels": {"f:chart": {}}}`, "was written, perhaps data.MODE by tool"},
		{"a", "Update", `"f:data": {".": {}, "f:A": {}, "f:B": {}}`, "was written, perhaps data.A or data.B by tool"},
		{"a", "Update", `"f:data": {"f:A": {}, "f:B": {}, "f:C": {}, "f:D": {}}`, "was written, in any of 4 fields by tool"},
		{"a", "Update", `"f:data": {"f:` + strings.Repeat("k", 600) + `": {}, "f:` + strings.Repeat("l", 600) + `": {}}`, "was written by tool"},
		{"a", "Update", `"f:metadata": {"f:labels": {"f:team": {}}}`, "its metadata was written by tool (routine)"},
		{"kube-root-ca.crt", "Update", one, "data.MODE was written by tool (routine)"},
		{"ingress-controller-leader", "Update", one, "data.MODE was written by tool (routine)"},
		{"leaderboard", "Update", one, "data.MODE was written by tool"},
	} {
		entries := lastHour(viewOf(object("ConfigMap", c.name, "9h", write("tool", c.operation, "5m", c.fields), "")))
		want(t, entries, "5m ConfigMap/"+c.name+": "+c.says)
		if claims := strings.HasPrefix(c.says, "data.MODE"); claims != (len(entries[0].Fields) == 1) {
			t.Errorf("%s has the fields %v", c.says, entries[0].Fields)
		}
	}
}

func TestRolloutsRestartsRollbacksAndScaling(t *testing.T) {
	view := viewOf(
		object("Deployment", "web", "9h", `managedFields: [{manager: kubectl, subresource: scale, fieldsV1: {"f:spec": {"f:replicas": {}}}},
		  {manager: argocd, time: {{ago "20m"}}, fieldsV1: {"f:spec": {"f:template": {}}}}]`, "spec: {replicas: 5}"),
		replicaSet("web-a", "9h", "1", "", template("shop/web:1", "")),
		replicaSet("web-b", "50m", "4", "2", template("shop/web:1", `kubectl.kubernetes.io/restartedAt: "now"`)),
		replicaSet("web-c", "30m", "3", "", template("shop/web:2", `kubectl.kubernetes.io/restartedAt: "now"`)),
		scaled("50m", "Scaled up replica set web-b from 0 to 1"), scaled("49m", "Scaled down replica set web-a from 1 to 0"),
		scaled("40m", "Scaled up replica set web-b to 2 from 1"),
		scaled("30m", "Scaled up replica set web-c from 0 to 1"), scaled("20m", "Scaled down replica set web-c from 1 to 0"),
		object("HorizontalPodAutoscaler", "web", "9h", "", "spec: {scaleTargetRef: {kind: Deployment, name: web}}"),
		event("HorizontalPodAutoscaler", "web", "SuccessfulRescale", "10m", "10m", "New size: 3; reason: cpu above target"),
		scaled("10m", "Scaled up replica set web-b from 2 to 3"),
		scaled("5m", "(combined from similar events): Scaled up replica set web-b from 3 to 5"),
	)
	want(t, lastHour(view),
		"5m Deployment/web: scaled from 3 to 5 by kubectl",
		"10m Deployment/web: autoscaled to 3: cpu above target by HorizontalPodAutoscaler/web",
		"20m Deployment/web: rolled back, revision 3 → 4: image 2 → 1 by argocd",
		"30m Deployment/web: revision 2 → 3: image 1 → 2",
		"40m Deployment/web: scaled from 1 to 2",
		"50m Deployment/web: restarted, revision 1 → 2")
	if newest := changes.All(view, changes.Window{Most: 2}); len(newest) != 2 {
		t.Errorf("the newest two are %d", len(newest))
	}
}

func TestAStatefulSetsRollbackIsToldFromItsRenumberedRevision(t *testing.T) {
	revision := func(name, age, number, image string) string {
		return object("ControllerRevision", name, age, fmt.Sprintf(ownedBy, "StatefulSet"), "revision: "+number+", data: {spec: {"+template(image, "")+"}}")
	}
	want(t, lastHour(viewOf(
		object("StatefulSet", "web", "50m", "generation: 4, "+write("helm", "Apply", "10m", `"f:spec": {"f:template": {}}`), "spec: {replicas: 2}"),
		revision("web-a", "50m", "3", "db:1"), revision("web-b", "30m", "2", "db:2"),
		event("StatefulSet", "web", "SuccessfulCreate", "5m", "5m", "create Pod web-1 in StatefulSet web successful"),
	)),
		"5m StatefulSet/web: scaled to 2",
		"10m StatefulSet/web: rolled back, revision 2 → 3: image 2 → 1 by helm",
		"30m StatefulSet/web: revision 1 → 2: image 1 → 2",
		"50m StatefulSet/web: was created")
}

func TestADiffHidesSecrets(t *testing.T) {
	with := func(password string) string {
		return `template: {spec: {containers: [{name: main, env: [{name: DB_PASSWORD, value: ` + password + `}]}]}}`
	}
	entries := lastHour(viewOf(object("Deployment", "web", "9h", "", ""),
		replicaSet("web-a", "9h", "1", "", with("hunter2-Xk29")), replicaSet("web-b", "5m", "2", "", with("hunter3-Yq41"))))
	if text := fmt.Sprint(entries); len(entries) != 1 || len(entries[0].Fields) != 1 || strings.Contains(text, "hunter") {
		t.Error(text)
	}
}

func TestNodes(t *testing.T) {
	want(t, lastHour(viewOf(
		object("Node", "old", "9h", `managedFields: [{manager: kubectl, time: {{ago "5m"}}, fieldsV1: {"f:spec": {"f:unschedulable": {}}}},
		  {manager: kube-controller-manager, time: {{ago "5m"}}, fieldsV1: {"f:spec": {"f:taints": {}}}}]`,
			`spec: {unschedulable: true, taints: [{key: gpu, effect: NoSchedule}, {key: node.kubernetes.io/unschedulable, timeAdded: {{ago "5m"}}}]},
			 status: {conditions: [{type: Ready, status: "True", lastTransitionTime: {{ago "19m"}}}]}`),
		event("Node", "old", "NodeNotSchedulable", "4m50s", "4m50s", "Node old status is now: NodeNotSchedulable"),
		event("Node", "old", "NodeNotReady", "22m", "22m", "Node old status is now: NodeNotReady"),
		event("Node", "old", "Starting", "20m", "20m", "Starting kubelet."),
		event("Node", "old", "Rebooted", "20m", "20m", "Node old has been rebooted, boot id: 1f"),
		event("Node", "old", "NodeReady", "19m", "19m", "Node old status is now: NodeReady"),
		object("Node", "new", "30m", write("kubectl-taint", "Update", "8m", `"f:spec": {"f:taints": {}}`),
			`spec: {taints: [{key: team, value: a, effect: NoSchedule}]}, status: {conditions: [{type: Ready, status: Unknown, lastTransitionTime: {{ago "2m"}}}]}`),
		event("Node", "new", "Starting", "30m", "30m", "Starting kubelet."),
		event("Node", "new", "NodeReady", "29m", "29m", "Node new status is now: NodeReady"),
	)),
		"2m Node/new: went NotReady",
		"5m Node/old: was cordoned by kubectl",
		"8m Node/new: its taints were written, and include team=a:NoSchedule by kubectl-taint",
		"19m Node/old: became Ready again",
		"20m Node/old: rebooted",
		"22m Node/old: went NotReady",
		"30m Node/new: joined the cluster")
}

func TestWhatConcernsAWorkload(t *testing.T) {
	edit := func(age string) string { return write("kubectl-edit", "Update", age, `"f:data": {"f:MODE": {}}`) }
	view := viewOf(
		object("Deployment", "web", "9h", "annotations: {meta.helm.sh/release-name: shop}", "spec: {"+template("web:1", "")+"}"),
		object("ConfigMap", "settings", "9h", edit("7m"), ""), object("ConfigMap", "other", "9h", edit("3m"), ""),
		object("Secret", "sh.helm.release.v1.shop.v8", "30m", `labels: {owner: helm, name: shop, version: "8", status: deployed}`, ""),
		object("Secret", "sh.helm.release.v1.shop.v9", "2m", `labels: {owner: helm, name: shop, version: "9", status: failed}`, ""),
	)
	want(t, changes.Concerning(view, []finding.Ref{web}, written.Now.Add(-time.Hour), time.Time{}),
		"2m Release/shop: Helm revision 9 is failed", "7m ConfigMap/settings: data.MODE was written by kubectl-edit",
		"30m Release/shop: Helm revision 7 → 8")
	want(t, changes.Concerning(view, []finding.Ref{web}, written.Now.Add(-10*time.Minute), written.Now.Add(-5*time.Minute)),
		"7m ConfigMap/settings: data.MODE was written by kubectl-edit")
	if last := changes.LastChanged(view, web); written.Now.Sub(last) != 7*time.Minute {
		t.Errorf("it last changed at %s", last)
	}
}

func TestAReadyPodThatServesErrors(t *testing.T) {
	const variables, files = `envFrom: [{configMapRef: {name: settings}}]`, `volumeMounts: [{name: conf, mountPath: /conf}]`
	for _, c := range []struct {
		name, reads, started string
		began                time.Duration
		blamed               bool
	}{
		{"started after the edit", variables, "5m", 0, true},
		{"holds the old variables", variables, "3h", 9 * time.Minute, false},
		{"failed as its file was renewed", files, "3h", 9 * time.Minute, true},
		{"fails soon after its file was renewed", files, "3h", 0, true},
		{"failed long after its file was renewed", files, "3h", time.Minute, false},
		{"failed before the edit", variables, "5m", time.Hour, false},
	} {
		view := viewOf(
			object("ConfigMap", "settings", "9h", write("kubectl-edit", "Update", "10m", `"f:data": {"f:MODE": {}}`), ""),
			object("Deployment", "web", "9h", "", ""), replicaSet("web-a", "9h", "1", "", template("web:1", "")),
			object("Pod", "web-a-x", c.started, `ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web-a, controller: true}]`,
				`spec: {containers: [{name: main, `+c.reads+`}], volumes: [{name: conf, configMap: {name: settings}}]}, status: {phase: Running,
				 conditions: [{type: Ready, status: "True"}], containerStatuses: [{name: main, ready: true, state: {running: {startedAt: {{ago "`+c.started+`"}}}}}]}`))
		trouble := changes.Trouble{Pod: cluster.Pods.All(view)[0], Container: "main", Serving: true}
		if c.began > 0 {
			trouble.Began = written.Now.Add(-c.began)
		}
		if suspects := changes.Suspects(view, trouble); (len(suspects) == 1) != c.blamed {
			t.Errorf("a pod that %s has the suspects %+v", c.name, suspects)
		}
	}
}
