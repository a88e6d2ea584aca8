package views

import (
	"maps"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/redact"
	"github.com/podmend/podmend/internal/ui/rows"
	"github.com/podmend/podmend/internal/ui/styled"
)

// Object is one object with what is known around it.
type Object struct {
	View   *cluster.View
	Object cluster.Object
	// Findings are those that it is the subject of, or suffers from.
	Findings []*finding.Finding
	// FindingsOn, if set, gives those of the objects that it is connected with.
	FindingsOn func(finding.Ref) []*finding.Finding
	Usage      Usage
	// Whole, once it has been read, is the object with what a view leaves out.
	Whole *unstructured.Unstructured
	Now   time.Time
}

// Lines draws the object's details.
func (o Object) Lines(width int) []styled.Line {
	p := page{width: width}
	for _, found := range o.Findings {
		p.add(Verdict(found, o.Now, width)...)
	}
	p.blank()
	switch object := o.Object.(type) {
	case *corev1.Pod:
		o.pod(&p, object)
	case *corev1.Node:
		o.node(&p, object)
	default:
		o.other(&p)
	}
	return p.lines
}

func (o Object) node(p *page, node *corev1.Node) {
	row, info := rows.NewNode(node), node.Status.NodeInfo
	joined := dim.Of("joined " + ago(node.CreationTimestamp.Time, o.Now))
	p.field("Status", styled.Join(dot, toneOf(row.Health).Of(row.State), plain.Of(row.Roles), joined))
	p.field("Software", styled.Join(dot, plain.Of(info.KubeletVersion), plain.Of(info.ContainerRuntimeVersion), plain.Of(info.OSImage)))
	var addresses, taints, requests []line
	for _, address := range node.Status.Addresses {
		addresses = append(addresses, plain.Of(address.Address).Add(dim, " "+string(address.Type)))
	}
	p.field("Addresses", styled.Join(dot, addresses...))
	for _, taint := range node.Spec.Taints {
		taints = append(taints, warn.Of(taint.ToString()))
	}
	p.fields("Taints", taints)
	for _, name := range []corev1.ResourceName{corev1.ResourceCPU, corev1.ResourceMemory, corev1.ResourcePods} {
		text := plain.Fmt("%-7s", name).Then(requested(o.View, node, name, 10))
		if seesAllPods(o.View) {
			text = text.Add(dim, "  "+amount(name, o.View.Requested(node.Name)[name])+" of "+amount(name, node.Status.Allocatable[name]))
		}
		requests = append(requests, text)
	}
	p.fields("Requested", requests)
	p.fields("In use", o.Usage.lines(node.Status.Allocatable))

	p.heading("Conditions")
	for _, condition := range node.Status.Conditions {
		text := dim.Of(condition.Reason)
		state := plain.Of(string(condition.Type)).Fit(20).Then(plain.Fmt("%-8s", condition.Status))
		if rows.Pressure(condition) || condition.Type == corev1.NodeReady && condition.Status != corev1.ConditionTrue {
			state, text = state.Retone(0, len(state.String()), bad), plain.Of(redact.For(o.View).Text(condition.Message))
		}
		p.hang(state.Then(dim.Fmt("%4s  ", since(condition.LastTransitionTime.Time, o.Now))), text)
	}
}

func (o Object) other(p *page) {
	ref := cluster.RefOf(o.Object)
	o.deletion(p)
	p.field("Pods", replicas(o.Object))
	o.connections(p)
	p.fields("Owner", o.links(rows.Owners(o.View, ref.Namespace, o.Object.GetOwnerReferences())))
	p.field("Helm", o.release(o.Object))
	p.field("Created", plain.Of(ago(o.Object.GetCreationTimestamp().Time, o.Now)))
	p.field("Last write", o.lastWrite())
	p.field("Labels", pairs(o.Object.GetLabels()))
	if resource, ok := o.Object.(*cluster.Resource); ok {
		o.conditions(p, resource)
	}
	if history := o.View.History(ref); len(history) > 0 {
		p.heading("Revisions")
		for _, revision := range history {
			var images []string
			for _, container := range revision.Template.Spec.Containers {
				images = append(images, container.Image)
			}
			age := dim.Fmt("%4s  ", since(revision.Created, o.Now))
			p.hang(plain.Fmt("%3d  ", revision.Number).Then(age), plain.Of(strings.Join(images, ", ")))
		}
	}
}

func (o Object) deletion(p *page) {
	if due := o.Object.GetDeletionTimestamp(); due != nil && due.Time.Before(o.Now) {
		p.field("Deletion", warn.Of("was due "+ago(due.Time, o.Now)))
	} else if due != nil {
		p.field("Deletion", warn.Of("is due "+countdown(due.Sub(o.Now))))
	}
	p.field("Finalizers", plain.Of(strings.Join(o.Object.GetFinalizers(), ", ")))
}

// lastWrite names who last changed the object, other than its status.
func (o Object) lastWrite() line {
	if o.Whole == nil {
		return nil
	}
	var last metav1.ManagedFieldsEntry
	for _, entry := range o.Whole.GetManagedFields() {
		if entry.Subresource != "status" && entry.Time != nil && (last.Time == nil || !entry.Time.Before(last.Time)) {
			last = entry
		}
	}
	if last.Time == nil {
		return nil
	}
	return plain.Of(ago(last.Time.Time, o.Now)).Add(dim, " by ").Add(plain, last.Manager)
}

func replicas(workload cluster.Object) line {
	counted, ok := cluster.ReplicasOf(workload)
	if !ok {
		return nil
	}
	tone := warn
	if counted.RolledOut() {
		tone = good
	}
	return tone.Fmt("%d of %d ready, %d up to date", counted.Ready, counted.Wanted, counted.Updated)
}

func pairs(values map[string]string) line {
	var parts []line
	for _, key := range slices.Sorted(maps.Keys(values)) {
		parts = append(parts, dim.Of(key+"=").Add(plain, values[key]))
	}
	return styled.Join(gap, parts...)
}
