package fixes

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/finding"
)

const (
	templateAnnotations = "spec.template.metadata.annotations"
	skipOutbound        = templateAnnotations + `["config.linkerd.io/skip-outbound-ports"]`
	injectedByHand      = `containers: [{name: linkerd-proxy, image: proxy, volumeMounts: [{name: linkerd-identity-token, mountPath: /t}]}, {name: app, image: app}],
  initContainers: [{name: linkerd-init, image: init, args: [--inbound-ports-to-ignore, "4190,4191,9000"]}],
  volumes: [{name: linkerd-identity-token, emptyDir: {}}, {name: own, emptyDir: {}}]`
)

func expectBadInput(t *testing.T, err error, want string) {
	t.Helper()
	if wrong := new(*InputError); !errors.As(err, wrong) || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want an input error with %q", err, want)
	}
}

func TestReinjectMergesIntoTheEffectiveList(t *testing.T) {
	const annotatedNamespace = `{kind: Namespace, metadata: {name: shop, annotations: {linkerd.io/inject: ingress, config.linkerd.io/skip-outbound-ports: "25"}}}`
	annotated := workloadYAML(web, `annotations: {linkerd.io/inject: ingress}`, oneContainer)
	installed := podYAML("web-1-a", web, `containers: [{name: linkerd-proxy, image: p}],
  initContainers: [{name: linkerd-init, image: i, args: [--outbound-ports-to-ignore, "3306"]}]`, "")
	for want, objects := range map[string][]string{
		"4567,4568,443": {annotated},
		"3306,443":      {annotated, installed},
		"25,443":        {annotatedNamespace, webYAML},
		"80-90,443":     {annotatedNamespace, workloadYAML(web, `annotations: {config.linkerd.io/skip-outbound-ports: 80-90}`, oneContainer)},
	} {
		f := newFixture(t, objects...)
		before := f.get(web, "spec")
		entry := f.run(f.preview(finding.Action{Planner: "linkerd-reinject", Target: web}))
		f.expect(web, skipOutbound, want)
		f.undo(entry)
		f.expect(web, "spec", before)
	}
}

func TestReinjectByHandEditsLinkerdInit(t *testing.T) {
	f, action := newFixture(t, workloadYAML(web, "", injectedByHand)), finding.Action{Planner: "linkerd-reinject", Target: web}
	_, err := f.try(action, "outbound=https")
	expectBadInput(t, err, "neither a port")
	_, err = f.try(action, "outbound=", "inbound=")
	expectBadInput(t, err, "needs a port")

	f.run(f.preview(action))
	f.expect(web, "spec.template.spec.initContainers[0].args", `["--inbound-ports-to-ignore","4190,4191,9000,443","--outbound-ports-to-ignore","443"]`)
	f.expect(web, templateAnnotations, `{"config.linkerd.io/skip-inbound-ports":"9000,443","config.linkerd.io/skip-outbound-ports":"443"}`)
	if fix, _ := Offer(f.view(), finding.Fix{Action: action}); fix.Inputs[1].Default != "" {
		t.Errorf("443 is proposed again: %+v", fix)
	}
}

func TestUninject(t *testing.T) {
	const marks = `annotations: {linkerd.io/inject: ingress, linkerd.io/proxy-version: v, config.linkerd.io/skip-inbound-ports: "1"}`
	action := finding.Action{Planner: "linkerd-uninject", Target: web}

	f := newFixture(t, workloadYAML(web, marks, injectedByHand))
	before := f.get(web, "spec")
	entry := f.run(f.preview(action))
	f.expect(web, templateAnnotations, `{"config.linkerd.io/skip-inbound-ports":"1"}`)
	if spec := f.get(web, "spec.template.spec"); strings.Contains(spec, "linkerd") || !strings.Contains(spec, `"own"`) {
		t.Errorf("the pod spec is %s", spec)
	}
	_, err := f.try(action)
	expectText(t, err, "not meshed")
	f.undo(entry)
	f.expect(web, "spec", before)

	f = newFixture(t, `{kind: Namespace, metadata: {name: shop, annotations: {linkerd.io/inject: enabled}}}`, webYAML)
	f.run(f.preview(action))
	f.expect(web, templateAnnotations, `{"linkerd.io/inject":"disabled"}`)
}

var metallbController = cluster.Deployments.Ref("metallb-system", "controller")

func metallbFixture(t *testing.T, version string, more ...string) *fixture {
	return newFixture(t, append(more, nodeYAML("n1", "192.168.11.3"),
		workloadYAML(metallbController, "", `containers: [{name: c, image: "metallb/controller:`+version+`"}]`),
		podYAML("controller-1-a", metallbController, oneContainer, readyStatus),
		`{kind: Service, metadata: {namespace: shop, name: door}, spec: {clusterIPs: [10.96.0.7]}, status: {loadBalancer: {ingress: [{ip: 192.168.11.3}]}}}`,
		`{kind: Service, metadata: {namespace: shop, name: fixed}, spec: {loadBalancerIP: 192.168.11.4}}`)...)
}

func TestMovePoolInAConfigMap(t *testing.T) {
	const config = "address-pools:\n- name: other # keep\n  addresses:\n  - 192.168.12.0/28\n- name: loadbalanced\n  protocol: layer2\n  addresses:\n  - %s\n  - 192.168.11.99/32\n"
	ref := cluster.ConfigMaps.Ref("metallb-system", "config")
	f := metallbFixture(t, "v0.9.6", fmt.Sprintf(`{kind: ConfigMap, metadata: {namespace: metallb-system, name: config}, data: {config: %q}}`,
		fmt.Sprintf(config, "192.168.11.3-192.168.11.6")))
	action := finding.Action{Planner: "move-lb-pool", Target: ref}
	for typed, want := range map[string]string{
		"": "needs a value", "192.168.11.200": "/32", "192.168.11.0/29": "node n1", "192.168.12.8/30": "pool other", "192.168.11.96/30": "pool loadbalanced",
		"10.244.0.8/30": "pod addresses", "10.96.0.0/24": "Service shop/door", "127.0.0.8/30": "reserved", "fc00::/120": "IP family",
		"192.168.13.0/28,192.168.13.4/30": "overlaps",
	} {
		_, err := f.try(action, "range="+typed)
		expectBadInput(t, err, want)
	}
	preview := f.preview(action, "range=192.168.11.200-192.168.11.210")
	expectText(t, preview, "must follow: shop/door", "change that: shop/fixed", "metallb_ip_range")
	f.run(preview)
	f.expect(ref, "data.config", fmt.Sprintf(config, "192.168.11.200-192.168.11.210"))
	f.expectWrites("PATCH config", "PATCH config", "DELETE controller-1-a") // the second gives up the field
}

func TestMovePoolRestartsOnlyAnOldController(t *testing.T) {
	ref := cluster.AddressPools.Ref("metallb-system", "lan")
	for version, writes := range map[string][]string{"v0.13.12": {"PATCH lan", "DELETE controller-1-a"}, "v0.14.0": {"PATCH lan"}} {
		f := metallbFixture(t, version, `{apiVersion: metallb.io/v1beta1, kind: IPAddressPool, metadata: {namespace: metallb-system, name: lan},
  spec: {addresses: ["fc00::/120", 192.168.11.0/29]}}`)
		f.run(f.preview(finding.Action{Planner: "move-lb-pool", Target: ref}, "range=192.168.11.4/30, 192.168.11.8/29"))
		f.expect(ref, "spec.addresses", `["fc00::/120","192.168.11.4/30","192.168.11.8/29"]`)
		f.expectWrites(writes...)
	}
}

var (
	calicoNode = cluster.DaemonSets.Ref("kube-system", "calico-node")
	lowerCNI   = finding.Action{Planner: "lower-cni-request", Target: calicoNode}
)

func requesting(cpu string) string {
	return `containers: [{name: calico-node, image: c, resources: {requests: {cpu: ` + cpu + `}}}]`
}

// deadlockFixture has 150m free on the node where the agent, which used to ask for earlier, now asks for 400m.
func deadlockFixture(t *testing.T, earlier string, more ...string) *fixture {
	revision := func(number int, cpu string) string {
		return fmt.Sprintf(`{kind: ControllerRevision, revision: %d, data: {spec: {template: {spec: {%s}}}}, metadata: {namespace: kube-system, name: r%[1]d,
  ownerReferences: [{apiVersion: apps/v1, kind: DaemonSet, name: calico-node, uid: x, controller: true}]}}`, number, requesting(cpu))
	}
	return newFixture(t, append(more, nodeYAML("n1", "10.0.0.1"), workloadYAML(calicoNode, "", requesting("400m")), revision(1, earlier), revision(2, "400m"),
		podYAML("calico-node-a", calicoNode, requesting("400m"), "phase: Pending, nominatedNodeName: n1"),
		podYAML("web-1-a", web, "nodeName: n1, "+requesting("850m"), readyStatus))...)
}

func TestLowerRequestDefaultsToTheLastThatFits(t *testing.T) {
	for earlier, want := range map[string]string{"100m": "100m", "200m": "150m", "0": "150m"} {
		f := deadlockFixture(t, earlier)
		f.run(f.preview(lowerCNI))
		f.expect(calicoNode, "spec.template.spec.containers[0].resources.requests.cpu", want)
	}
	f := deadlockFixture(t, "100m")
	expectText(t, f.preview(lowerCNI, "cpu=300m").Warnings, "Only 150m of CPU is free on n1")
	for _, cpu := range []string{"400m", "100", "0"} {
		_, err := f.try(lowerCNI, "cpu="+cpu)
		expectBadInput(t, err, "below the present 400m")
	}
}

func TestLowerRequestThroughTheAutoscaler(t *testing.T) {
	const name, rule = "calico-node-vertical-autoscaler", `{"calico-node":{"requests":{"cpu":{"base":"%s","step":"20m","nodesPerStep":10,"max":"%s"}}}}`
	autoscaler, settings := cluster.Deployments.Ref("kube-system", name), cluster.ConfigMaps.Ref("kube-system", name)
	for node, writes := range map[string][]string{
		"n2": {"PATCH " + name, "PATCH " + name, "DELETE " + name + "-1-a"},
		"n1": {"PATCH " + name, "PATCH " + name, "DELETE " + name + "-1-a", "PATCH calico-node"}, // its own pod is caught in the deadlock
	} {
		f := deadlockFixture(t, "100m", workloadYAML(autoscaler, "", oneContainer), podYAML(name+"-1-a", autoscaler, "nodeName: "+node+", "+oneContainer, readyStatus),
			fmt.Sprintf(`{kind: ConfigMap, metadata: {namespace: kube-system, name: %s, labels: {addonmanager.kubernetes.io/mode: Reconcile}},
  data: {node-autoscaler: %q}}`, name, fmt.Sprintf(rule, "380m", "500m")))
		preview := f.preview(lowerCNI)
		expectText(t, preview, "deadlock can return", "Manager:the addon manager")
		f.run(preview)
		f.expect(settings, "data.node-autoscaler", fmt.Sprintf(rule, "100m", "100m"))
		f.expectWrites(writes...)
	}
}

var (
	operator       = cluster.Deployments.Ref("kube-system", "cilium-operator")
	ciliumConfig   = cluster.HelmChartConfigs.Ref("kube-system", "rke2-cilium")
	operatorYAML   = workloadYAML(operator, "", oneContainer+`, tolerations: [{key: a, operator: Exists}, {key: node.cilium.io/agent-not-ready, operator: Exists}]`)
	tolerateEtcd   = finding.Action{Planner: "add-toleration", Target: operator, Tolerations: []byte(`[{"key":"node-role.kubernetes.io/etcd","operator":"Exists"}]`)}
	addedToTheList = `{"key":"node-role.kubernetes.io/etcd","operator":"Exists"},{"key":"node.cloudprovider.kubernetes.io/uninitialized","operator":"Exists"}`
)

func chartYAML(kind, metadata, spec string) string {
	return fmt.Sprintf(`{apiVersion: helm.cattle.io/v1, kind: %s, metadata: {namespace: kube-system, name: rke2-cilium, %s}, spec: {%s}}`, kind, metadata, spec)
}

func TestTolerationGoesOnTheWorkloadOutsideRKE2(t *testing.T) {
	f := newFixture(t, operatorYAML)
	f.run(f.preview(tolerateEtcd))
	expectText(t, f.get(operator, "spec.template.spec.tolerations"), `[{"key":"a"`, `{"key":"node-role.kubernetes.io/etcd","operator":"Exists"}]`)
	_, err := f.try(tolerateEtcd)
	expectText(t, err, "nothing to do")
}

func TestTolerationCreatesTheChartConfigWithTheChartsOwnList(t *testing.T) {
	f := newFixture(t, operatorYAML, chartYAML("HelmChart", "", ""))
	preview := f.preview(tolerateEtcd)
	expectText(t, preview, "Risk:destructive", "uninstalls rke2-cilium", "Lasting:[]")
	entry := f.run(preview)
	f.expect(ciliumConfig, "spec.valuesContent", `operator:
  tolerations:
  - key: a
    operator: Exists
  - key: node-role.kubernetes.io/etcd
    operator: Exists
  - key: node.cloudprovider.kubernetes.io/uninitialized
    operator: Exists
`)
	f.undo(entry)
	f.expectWrites("POST helmchartconfigs", "DELETE rke2-cilium")
}

func TestTolerationKeepsRanchersValuesAndGivesItsSteps(t *testing.T) {
	const values = `{"global":{"cattle":{"clusterId":"c-1"}},"operator":{"tolerations":[{"key":"mine"}%s],"replicas":1}}`
	f := newFixture(t, operatorYAML, chartYAML("HelmChartConfig", "annotations: {objectset.rio.cattle.io/owner-name: managed-chart-config}",
		fmt.Sprintf("valuesContent: %q", fmt.Sprintf(values, ""))))
	preview := f.preview(tolerateEtcd)
	expectText(t, preview.Diffs, `+            "key": "node-role.kubernetes.io/etcd",`)
	if expectText(t, preview.Lasting, "Edit Config, Add-on: Cilium", "- key: mine"); len(preview.Lasting) != 1 {
		t.Errorf("said %d times", len(preview.Lasting))
	}
	f.run(preview)
	f.expect(ciliumConfig, "spec.valuesContent", fmt.Sprintf(values, ","+addedToTheList))
}

func TestTolerationGoesWhereTheListOutranks(t *testing.T) {
	f := newFixture(t, operatorYAML, chartYAML("HelmChartConfig", "", `valuesContent: "a: 1", values: {operator: {tolerations: [{key: mine}]}}`))
	f.run(f.preview(tolerateEtcd))
	f.expect(ciliumConfig, "spec", `{"values":{"operator":{"tolerations":[{"key":"mine"},`+addedToTheList+`]}},"valuesContent":"a: 1"}`)
}

func TestAChangedSettingRollsItsReaderAndSoDoesItsUndo(t *testing.T) {
	const mark = templateAnnotations + `["kubectl.kubernetes.io/restartedAt"]`
	settings := cluster.ConfigMaps.Ref("shop", "settings")
	f := newFixture(t, webYAML, `{kind: ConfigMap, metadata: {name: settings, namespace: shop}, data: {host: old}}`)
	before := f.get(web, "spec")
	entry := f.run(f.preview(finding.Action{Planner: "set-fields", Target: settings, Restart: web, Edits: []finding.Edit{{Path: "data.host", Value: []byte(`"new"`)}}}))
	f.expect(settings, "data.host", "new")
	if f.get(web, "spec") == before {
		t.Errorf("%s is not set", mark)
	}
	f.undo(entry)
	f.expect(settings, "data.host", "old")
	f.expect(web, "spec", before)
}
