package routing

import (
	"cmp"
	"fmt"
	"net/netip"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/text/phrase"
	"github.com/podmend/podmend/internal/vendors"
	"github.com/podmend/podmend/internal/vendors/gateway"
)

// Start is what serves a Target: some rules, or else a Service, or else another object.
type Start struct {
	Rules   []Rule
	Backend Backend
	Object  cluster.Object
}

// Serving finds what serves a target, or says why nothing does.
func Serving(view *cluster.View, target Target) (Start, error) {
	if !target.Object.IsZero() {
		return startAt(view, target.Object)
	}
	rules := Rules(view)
	named := best(rules, func(r Rule) int { return r.hostFit(target.Host) })
	if len(named) == 0 || named[0].Host == "" {
		// A name or address of the cluster's own comes before a rule for any host, unless it is the controller's.
		service, port, err := serviceAt(view, target)
		isEntrance := service != nil && len(named) > 0 && vendors.Entrances().IsProxy(service.Spec.Selector)
		if err != nil || service != nil && !isEntrance {
			return Start{Backend: Backend{refOf(service), port}}, err
		}
		if pod := PodAt(view, target.Host); pod != nil {
			return Start{Object: pod}, nil
		}
	}
	if len(named) == 0 {
		return Start{}, unserved(view, target, rules)
	}
	if target.Path == "" {
		return Start{Rules: named}, nil
	}
	if fitting := best(named, func(r Rule) int { return r.pathFit(target.Path) }); len(fitting) > 0 {
		return Start{Rules: fitting}, nil
	}
	var paths []string
	for _, rule := range named {
		paths = append(paths, rule.Path)
	}
	return Start{}, fmt.Errorf("nothing serves %s: %s has only the paths %s",
		target.Text, cluster.RefOf(named[0].Object), phrase.Few(paths))
}

func refOf(service *corev1.Service) finding.Ref {
	if service == nil {
		return finding.Ref{}
	}
	return cluster.RefOf(service)
}

func startAt(view *cluster.View, ref finding.Ref) (Start, error) {
	object := view.Get(ref)
	switch rules := RulesOf(view, object); {
	case object == nil:
		return Start{}, fmt.Errorf("%s is gone", ref.Short())
	case len(rules) > 0:
		return Start{Rules: rules}, nil
	case cluster.Services.Is(ref):
		return Start{Backend: Backend{Service: ref}}, nil
	case !Traceable(view, object):
		return Start{}, fmt.Errorf("%s serves no traffic; a trace starts from an Ingress, a route, a Service, a workload or a pod",
			ref.Short())
	}
	return Start{Object: object}, nil
}

// Traceable reports whether a trace can start from an object.
func Traceable(view *cluster.View, object cluster.Object) bool {
	switch object.(type) {
	case nil:
		return false
	case *corev1.Service, *corev1.Pod, *networkingv1.Ingress:
		return true
	}
	_, isRoute := gateway.RouteOf(object)
	return isRoute || len(RulesOf(view, object)) > 0 || cluster.Template(object) != nil || len(view.PodsOf(cluster.RefOf(object))) > 0
}

// serviceAt finds the Service that has a target's name, address or node port.
func serviceAt(view *cluster.View, target Target) (found *corev1.Service, port string, err error) {
	name, rest, _ := strings.Cut(target.Host, ".")
	namespace, domain, _ := strings.Cut(rest, ".")
	if namespace = cmp.Or(namespace, target.Namespace); domain != "" && domain != "svc" && !strings.HasPrefix(domain, "svc.") {
		name = ""
	}
	var namespaces []string
	for _, service := range cluster.Services.All(view) {
		at := slices.IndexFunc(service.Spec.Ports, func(p corev1.ServicePort) bool { return p.NodePort != 0 && p.NodePort == target.Port })
		switch {
		case slices.Contains(addressesOf(service), target.Host):
			return service, portText(target.Port), nil
		case at >= 0 && isNode(view, target.Host):
			return service, portText(service.Spec.Ports[at].Port), nil
		case service.Name == name && (namespace == "" || service.Namespace == namespace):
			found, namespaces = service, append(namespaces, service.Namespace)
		}
	}
	if len(namespaces) > 1 {
		return nil, "", fmt.Errorf("there is a Service %s in %s; choose one with -n", name, phrase.Few(namespaces))
	}
	return found, portText(target.Port), nil
}

func portText(port int32) string {
	if port == 0 {
		return ""
	}
	return strconv.Itoa(int(port))
}

func addressesOf(service *corev1.Service) []string {
	addresses := slices.Concat([]string{service.Spec.ClusterIP}, service.Spec.ClusterIPs, service.Spec.ExternalIPs)
	for _, balancer := range service.Status.LoadBalancer.Ingress {
		addresses = append(addresses, balancer.IP, balancer.Hostname)
	}
	return addresses
}

func isNode(view *cluster.View, host string) bool {
	return host == "localhost" || slices.ContainsFunc(cluster.Nodes.All(view), func(node *corev1.Node) bool {
		return slices.ContainsFunc(node.Status.Addresses, func(a corev1.NodeAddress) bool { return a.Address == host })
	})
}

// PodAt finds the pod that has an address to itself, or gives nil.
func PodAt(view *cluster.View, host string) *corev1.Pod {
	if _, err := netip.ParseAddr(host); err == nil {
		for _, pod := range cluster.Pods.All(view) {
			if pod.Status.PodIP == host && !pod.Spec.HostNetwork && !cluster.Finished(pod) {
				return pod
			}
		}
	}
	return nil
}

func unserved(view *cluster.View, target Target, rules []Rule) error {
	var hosts []string
	for _, rule := range rules {
		hosts = append(hosts, rule.Host)
	}
	for _, gap := range view.Unseen() {
		if gap.What == cluster.Ingresses.Resource.Resource {
			return fmt.Errorf("nothing that could be read serves %s: ingresses are %s", target.Text, gap.Why)
		}
	}
	return fmt.Errorf("nothing serves %s: no Ingress, route or Service%s has that host%s",
		target.Text, within(view.Namespace), didYouMean(target.Host, hosts))
}

// Proxies gives the class of an Ingress, or the Gateway of a route, with the pods that carry its traffic if they can be told.
func Proxies(view *cluster.View, object cluster.Object) (through string, pods []*corev1.Pod) {
	entrances := vendors.Entrances()
	var own, anyOfIts func(pod *corev1.Pod) bool
	if ingress, ok := object.(*networkingv1.Ingress); ok {
		class := classOf(view, ingress)
		if class.Name == "" {
			return "no class", nil
		}
		through = "class " + class.Name
		anyOfIts = func(pod *corev1.Pod) bool {
			return class.Spec.Controller != "" && entrances.Runs(class.Spec.Controller, pod.Labels)
		}
		// Of two installations of one controller, each is told its own class.
		own = func(pod *corev1.Pod) bool {
			return anyOfIts(pod) && slices.ContainsFunc(pod.Spec.Containers, func(c corev1.Container) bool {
				return slices.ContainsFunc(c.Args, func(arg string) bool { return strings.HasSuffix(arg, "class="+class.Name) })
			})
		}
	} else if route, _ := vendorRouteOf(object); route != nil {
		through = "through " + route.proxy
		own = func(pod *corev1.Pod) bool { return entrances.Runs(route.controller, pod.Labels) }
		anyOfIts = own
	} else if route, _ := gateway.RouteOf(object); len(route.Parents) > 0 {
		parent := route.Parents[0]
		spec, _ := gateway.GatewayOf(view.Get(parent.Ref()))
		through = parent.Kind + " " + parent.Name
		own = func(pod *corev1.Pod) bool { return entrances.GatewayOf(pod.Labels) == parent.Name }
		anyOfIts = func(pod *corev1.Pod) bool {
			return spec.Class != "" && entrances.Runs("", pod.Labels) && strings.Contains(pod.Name, spec.Class)
		}
	} else {
		return "no parent", nil
	}
	for _, test := range []func(*corev1.Pod) bool{own, anyOfIts} {
		for _, pod := range cluster.Pods.All(view) {
			if !cluster.Finished(pod) && test(pod) {
				pods = append(pods, pod)
			}
		}
		if len(pods) > 0 {
			break
		}
	}
	return through, pods
}

// classOf gives an Ingress's class. One that does not exist has only its name.
func classOf(view *cluster.View, ingress *networkingv1.Ingress) *networkingv1.IngressClass {
	named := &networkingv1.IngressClass{}
	named.Name = *cmp.Or(ingress.Spec.IngressClassName, new(ingress.Annotations["kubernetes.io/ingress.class"]))
	for _, class := range cluster.IngressClasses.All(view) {
		if class.Name == named.Name || named.Name == "" && class.Annotations[networkingv1.AnnotationIsDefaultIngressClass] == "true" {
			return class
		}
	}
	return named
}
