package views

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/redact"
	"github.com/podmend/podmend/internal/ui/rows"
	"github.com/podmend/podmend/internal/ui/styled"
)

// mostLinks bounds one list on a page.
const mostLinks = 12

// connections adds what is particular to the object's kind.
func (o Object) connections(p *page) {
	switch object := o.Object.(type) {
	case *corev1.Service:
		o.service(p, object)
	case *networkingv1.Ingress:
		o.ingress(p, object)
	case *corev1.ConfigMap:
		o.readers(p)
		p.field("Keys", o.keys())
	case *corev1.Secret:
		o.readers(p)
	case *corev1.PersistentVolumeClaim:
		o.claim(p, object)
	case *corev1.PersistentVolume:
		p.field("Status", styled.Join(dot, plain.Of(string(object.Status.Phase)), plain.Of(object.Spec.Capacity.Storage().String())))
		if claim := object.Spec.ClaimRef; claim != nil {
			p.field("Claim", o.link(cluster.Claims.Ref(claim.Namespace, claim.Name)))
		}
	case *cluster.Resource:
		o.resource(p, object)
	case *corev1.Event:
		p.field("About", o.link(cluster.Involved(object)))
		p.field("Message", dim.Of(object.Reason+": ").Add(plain, redact.For(o.View).Text(object.Message)))
	}
}

// link names another object, with its health, or that it is missing where a complete list proves so.
func (o Object) link(ref finding.Ref) line {
	name := plain.Of(ref.Short())
	if ref.Namespace != "" && ref.Namespace != o.Object.GetNamespace() {
		name = dim.Of(ref.Namespace + "/").Then(name)
	}
	return styled.Join(gap, name, o.state(ref))
}

func (o Object) state(ref finding.Ref) line {
	other := o.View.Get(ref)
	if service, ok := other.(*corev1.Service); ok {
		return o.endpointTally(service)
	}
	if o.FindingsOn != nil && other != nil {
		if found := o.FindingsOn(cluster.RefOf(other)); len(found) > 0 && found[0].Severity != finding.Info {
			return severityLabel(found[0].Severity)
		}
	}
	if other != nil {
		standing := rows.StandingOf(o.View, other)
		return toneOf(standing.Health).Of(standing.Word)
	}
	if o.View.Absent(ref) {
		return bad.Of("does not exist")
	}
	return nil
}

func (o Object) links(refs []finding.Ref) []line { return some(refs, o.link) }

// some draws the first of a list, and counts the rest.
func some[T any](all []T, draw func(T) line) []line {
	var lines []line
	for _, item := range all[:min(len(all), mostLinks)] {
		lines = append(lines, draw(item))
	}
	if more := len(all) - len(lines); more > 0 {
		lines = append(lines, dim.Fmt("and %d more", more))
	}
	return lines
}

func (o Object) readers(p *page) {
	readers := o.links(rows.Readers(o.View, cluster.RefOf(o.Object)))
	if coverage := o.View.Coverage(cluster.Pods.Kind, o.Object.GetNamespace()); !coverage.Complete() {
		readers = append(readers, Absence("pods", coverage))
	} else if len(readers) == 0 {
		readers = append(readers, dim.Of("no workload names it"))
	}
	p.fields("Used by", readers)
}

func (o Object) keys() line {
	if o.Whole == nil {
		return nil
	}
	var keys []string
	for _, field := range []string{"data", "binaryData"} {
		values, _ := o.Whole.Object[field].(map[string]any)
		keys = append(keys, slices.Sorted(maps.Keys(values))...)
	}
	return styled.Join(dim.Of(", "), some(keys, plain.Of)...)
}

func (o Object) claim(p *page, claim *corev1.PersistentVolumeClaim) {
	size := claim.Spec.Resources.Requests.Storage().String() + " asked for"
	if capacity, bound := claim.Status.Capacity[corev1.ResourceStorage]; bound {
		size = capacity.String()
	}
	var modes []string
	for _, mode := range claim.Spec.AccessModes {
		modes = append(modes, string(mode))
	}
	phase := toneOf(rows.StandingOf(o.View, claim).Health).Of(string(claim.Status.Phase))
	p.field("Status", styled.Join(dot, phase, plain.Of(size), plain.Of(strings.Join(modes, ", "))))
	if claim.Spec.VolumeName != "" {
		p.field("Volume", o.link(cluster.Volumes.Ref("", claim.Spec.VolumeName)))
	}
	if class := *cmp.Or(claim.Spec.StorageClassName, new("")); class != "" {
		p.field("Class", o.link(cluster.StorageClasses.Ref("", class)))
	}
	o.readers(p)
}
