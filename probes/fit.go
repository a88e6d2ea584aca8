package probes

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/labels"
	scheduling "k8s.io/component-helpers/scheduling/corev1"
	"k8s.io/component-helpers/scheduling/corev1/nodeaffinity"
	volumehelper "k8s.io/component-helpers/storage/volume"
	"k8s.io/klog/v2"

	"github.com/podmend/podmend/internal/cluster"
)

// A hindrance is a kind of reason for which a node refuses a pod.
type hindrance string

const (
	nodeTrouble  hindrance = "node"
	cordoned     hindrance = "cordon"
	wrongZone    hindrance = "zone"
	tainted      hindrance = "taint"
	antiAffinity hindrance = "anti-affinity"
	affinity     hindrance = "affinity"
	spread       hindrance = "spread"
	portTaken    hindrance = "host-port"
	shortOfRoom  hindrance = "resources"
	nodeSelector hindrance = "node-selector"
	nodeAffinity hindrance = "node-affinity"
)

// blame orders the hindrances by how likely each is to be what changed.
var blame = []hindrance{nodeTrouble, cordoned, wrongZone, tainted, antiAffinity, affinity, spread, portTaken, shortOfRoom, nodeSelector, nodeAffinity}

// refusal is one reason for which one node refuses a pod.
type refusal struct {
	hindrance hindrance
	// text leaves out what differs from node to node, so that nodes can be counted by it.
	text     string
	taint    *corev1.Taint
	resource corev1.ResourceName
	free     resource.Quantity
	// name and index say which claim, port, term or constraint it is.
	name  string
	index int
}

// fitter repeats the scheduler's filters for one pod, but gives every reason where that gives the first.
type fitter struct {
	view *cluster.View
	pod  *corev1.Pod
	// without is a pod to think away.
	without   *corev1.Pod
	requests  corev1.ResourceList
	resources []corev1.ResourceName
	affinity  *nodeaffinity.LazyErrorNodeSelector
	volumes   []*corev1.PersistentVolume
	ports     []corev1.ContainerPort
	company   []rule
}

func newFitter(view *cluster.View, pod, without *corev1.Pod) *fitter {
	f := &fitter{view: view, pod: pod, without: without, requests: cluster.Requests(pod), ports: hostPorts(pod)}
	f.resources = slices.Sorted(maps.Keys(f.requests))
	if terms := requiredTerms(pod); len(terms) > 0 {
		f.affinity = nodeaffinity.NewLazyErrorNodeSelector(&corev1.NodeSelector{NodeSelectorTerms: terms})
	}
	for _, name := range claimsOf(pod) {
		if claim, ok := cluster.Claims.Get(view, pod.Namespace, name); ok {
			if volume, ok := cluster.Volumes.Get(view, "", claim.Spec.VolumeName); ok {
				f.volumes = append(f.volumes, volume)
			}
		}
	}
	f.company = f.companyRules()
	return f
}

func requiredTerms(pod *corev1.Pod) []corev1.NodeSelectorTerm {
	if a := pod.Spec.Affinity; a != nil && a.NodeAffinity != nil && a.NodeAffinity.RequiredDuringSchedulingIgnoredDuringExecution != nil {
		return a.NodeAffinity.RequiredDuringSchedulingIgnoredDuringExecution.NodeSelectorTerms
	}
	return nil
}

func (f *fitter) refusals(node *corev1.Node) []refusal {
	all := slices.Concat(f.unwanted(node), f.taints(node), f.room(node))
	for _, volume := range f.volumes {
		if volumehelper.CheckNodeAffinity(volume, node.Labels) != nil {
			all = append(all, refusal{hindrance: wrongZone, text: "cannot reach volume " + volume.Name, name: volume.Name})
		}
	}
	for _, port := range f.ports {
		if slices.ContainsFunc(f.view.PodsOn(node.Name), func(other *corev1.Pod) bool { return f.counts(other) && holdsPort(other, port) }) {
			all = append(all, refusal{hindrance: portTaken, text: fmt.Sprintf("host port %d is taken", port.HostPort), name: portText(port.HostPort)})
		}
	}
	for _, rule := range f.company {
		if rule.refuses(node) {
			all = append(all, rule.refusal)
		}
	}
	return all
}

func (f *fitter) counts(other *corev1.Pod) bool {
	return other.Spec.NodeName != "" && !cluster.Finished(other) && (f.without == nil || other.Name != f.without.Name || other.Namespace != f.without.Namespace)
}

func (f *fitter) unwanted(node *corev1.Node) []refusal {
	var all []refusal
	for key, value := range f.pod.Spec.NodeSelector {
		if own, ok := node.Labels[key]; !ok || own != value {
			all = append(all, refusal{hindrance: nodeSelector, text: "lacks label " + labels.Set{key: value}.String(), name: key})
		}
	}
	slices.SortFunc(all, func(a, b refusal) int { return cmp.Compare(a.name, b.name) })
	if f.affinity != nil {
		if matches, _ := f.affinity.Match(node); !matches {
			all = append(all, refusal{hindrance: nodeAffinity, text: "fails the node affinity"})
		}
	}
	return all
}

var cordonTaint = corev1.Taint{Key: corev1.TaintNodeUnschedulable, Effect: corev1.TaintEffectNoSchedule}

func (f *fitter) tolerates(taint *corev1.Taint) bool {
	return taint.Effect == corev1.TaintEffectPreferNoSchedule || scheduling.TolerationsTolerateTaint(klog.Logger{}, f.pod.Spec.Tolerations, taint, true)
}

func (f *fitter) taints(node *corev1.Node) []refusal {
	var all []refusal
	if node.Spec.Unschedulable && !f.tolerates(&cordonTaint) {
		all = append(all, refusal{hindrance: cordoned, text: "cordoned"})
	}
	for i := range node.Spec.Taints {
		taint := &node.Spec.Taints[i]
		if taint.Key == corev1.TaintNodeUnschedulable || f.tolerates(taint) {
			continue
		}
		kind := tainted
		bringsUp := (taint.Key == corev1.TaintNodeNotReady || taint.Key == corev1.TaintNodeNetworkUnavailable) && bringsNodesUp(f.pod)
		if strings.HasPrefix(taint.Key, "node.kubernetes.io/") && !bringsUp || taint.Key == "node.cilium.io/agent-not-ready" && !bringsNodesUp(f.pod) {
			kind = nodeTrouble
		}
		all = append(all, refusal{hindrance: kind, text: "taint " + taint.ToString(), taint: taint})
	}
	return all
}

func (f *fitter) room(node *corev1.Node) []refusal {
	if len(node.Status.Allocatable) == 0 {
		return nil
	}
	var all []refusal
	used := f.view.Requested(node.Name)
	for _, name := range f.resources {
		wanted, free := f.requests[name], node.Status.Allocatable[name].DeepCopy()
		free.Sub(used[name])
		if f.without != nil && f.without.Spec.NodeName == node.Name {
			free.Add(cluster.Requests(f.without)[name])
		}
		if _, listed := node.Status.Allocatable[name]; !wanted.IsZero() && wanted.Cmp(free) > 0 && (listed || name != corev1.ResourcePods) {
			all = append(all, refusal{hindrance: shortOfRoom, text: "too little " + string(name), resource: name, free: free})
		}
	}
	return all
}

func hostPorts(pod *corev1.Pod) []corev1.ContainerPort {
	var ports []corev1.ContainerPort
	for i := range pod.Spec.Containers {
		for _, port := range pod.Spec.Containers[i].Ports {
			if pod.Spec.HostNetwork {
				port.HostPort = port.ContainerPort
			}
			if port.HostPort != 0 {
				ports = append(ports, port)
			}
		}
	}
	return ports
}

func holdsPort(pod *corev1.Pod, wanted corev1.ContainerPort) bool {
	everywhere := func(ip string) bool { return ip == "" || ip == "0.0.0.0" }
	return slices.ContainsFunc(hostPorts(pod), func(held corev1.ContainerPort) bool {
		return held.HostPort == wanted.HostPort && protocolOf(held.Protocol) == protocolOf(wanted.Protocol) &&
			(held.HostIP == wanted.HostIP || everywhere(held.HostIP) || everywhere(wanted.HostIP))
	})
}

func protocolOf(protocol corev1.Protocol) corev1.Protocol {
	return cmp.Or(protocol, corev1.ProtocolTCP)
}
