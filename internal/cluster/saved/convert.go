package saved

import (
	"cmp"

	autoscalingv1 "k8s.io/api/autoscaling/v1"
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	eventsv1 "k8s.io/api/events/v1"
	networkingv1 "k8s.io/api/networking/v1"
	networkingv1beta1 "k8s.io/api/networking/v1beta1"
	policyv1 "k8s.io/api/policy/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	utiljson "k8s.io/apimachinery/pkg/util/json"

	"github.com/podmend/podmend/internal/cluster"
)

// olderVersion reads another API version of a watched kind.
type olderVersion struct {
	kind    *cluster.Kind
	convert func([]byte, unmarshaler) (cluster.Object, error)
}

var olderVersions = func() map[metav1.TypeMeta]olderVersion {
	versions := map[metav1.TypeMeta]olderVersion{}
	add := func(older olderVersion, apiVersions ...string) {
		for _, apiVersion := range apiVersions {
			versions[metav1.TypeMeta{APIVersion: apiVersion, Kind: older.kind.Name}] = older
		}
	}
	const extensions = "extensions/v1beta1"
	add(olderVersion{cluster.Events.Kind, from(convertEvent)}, "events.k8s.io/v1", "events.k8s.io/v1beta1")
	add(olderVersion{cluster.Autoscalers.Kind, from(convertAutoscaler)}, "autoscaling/v1")
	add(olderVersion{cluster.Autoscalers.Kind, from(convertBetaAutoscaler)}, "autoscaling/v2beta1")
	add(olderVersion{cluster.Ingresses.Kind, from(convertIngress)}, extensions, "networking.k8s.io/v1beta1")
	add(olderVersion{cluster.Budgets.Kind, from(convertBudget)}, "policy/v1beta1")
	add(sameShape(cluster.Autoscalers.Kind), "autoscaling/v2beta2")
	add(sameShape(cluster.CronJobs.Kind), "batch/v2alpha1")
	add(sameShape(cluster.NetworkPolicies.Kind), extensions)
	for _, kind := range []*cluster.Kind{
		cluster.Deployments.Kind, cluster.ReplicaSets.Kind, cluster.DaemonSets.Kind, cluster.StatefulSets.Kind,
	} {
		add(sameShape(kind), extensions, "apps/v1beta1", "apps/v1beta2")
	}
	for _, kind := range []*cluster.Kind{
		cluster.CronJobs.Kind, cluster.EndpointSlices.Kind, cluster.StorageClasses.Kind, cluster.PriorityClasses.Kind, cluster.Leases.Kind,
		cluster.IngressClasses.Kind, cluster.CSIDrivers.Kind, cluster.MutatingWebhooks.Kind, cluster.ValidatingWebhooks.Kind,
	} {
		add(sameShape(kind), kind.APIVersion()+"beta1")
	}
	return versions
}()

func sameShape(kind *cluster.Kind) olderVersion {
	return olderVersion{kind, func(value []byte, unmarshal unmarshaler) (cluster.Object, error) {
		object := kind.New()
		return object, unmarshal(value, object)
	}}
}

func from[T any](convert func(*T) cluster.Object) func([]byte, unmarshaler) (cluster.Object, error) {
	return func(value []byte, unmarshal unmarshaler) (cluster.Object, error) {
		var older T
		err := unmarshal(value, &older)
		return convert(&older), err
	}
}

func convertEvent(event *eventsv1.Event) cluster.Object {
	core := &corev1.Event{
		ObjectMeta: event.ObjectMeta, InvolvedObject: event.Regarding, Related: event.Related,
		Type: event.Type, Reason: event.Reason, Message: event.Note, Action: event.Action,
		Source: event.DeprecatedSource, ReportingController: event.ReportingController, ReportingInstance: event.ReportingInstance,
		EventTime: event.EventTime, FirstTimestamp: event.DeprecatedFirstTimestamp, LastTimestamp: event.DeprecatedLastTimestamp,
		Count: event.DeprecatedCount,
	}
	if event.Series != nil {
		core.Series = &corev1.EventSeries{Count: event.Series.Count, LastObservedTime: event.Series.LastObservedTime}
	}
	return core
}

func convertAutoscaler(older *autoscalingv1.HorizontalPodAutoscaler) cluster.Object {
	scaler := &autoscalingv2.HorizontalPodAutoscaler{
		ObjectMeta: older.ObjectMeta,
		Spec: autoscalingv2.HorizontalPodAutoscalerSpec{
			ScaleTargetRef: autoscalingv2.CrossVersionObjectReference(older.Spec.ScaleTargetRef),
			MinReplicas:    older.Spec.MinReplicas, MaxReplicas: older.Spec.MaxReplicas,
		},
		Status: autoscalingv2.HorizontalPodAutoscalerStatus{
			ObservedGeneration: older.Status.ObservedGeneration, LastScaleTime: older.Status.LastScaleTime,
			CurrentReplicas: older.Status.CurrentReplicas, DesiredReplicas: older.Status.DesiredReplicas,
		},
	}
	if target := older.Spec.TargetCPUUtilizationPercentage; target != nil {
		scaler.Spec.Metrics = []autoscalingv2.MetricSpec{utilization(corev1.ResourceCPU, target)}
	}
	// Version 1 has no field for the conditions. Without the annotation there are simply none.
	_ = utiljson.Unmarshal([]byte(older.Annotations["autoscaling.alpha.kubernetes.io/conditions"]), &scaler.Status.Conditions)
	return scaler
}

// convertBetaAutoscaler keeps of each metric of a resource its target, which has moved since.
func convertBetaAutoscaler(older *betaAutoscaler) cluster.Object {
	scaler := &autoscalingv2.HorizontalPodAutoscaler{ObjectMeta: older.ObjectMeta, Spec: older.Spec.HorizontalPodAutoscalerSpec}
	scaler.Status = older.Status.HorizontalPodAutoscalerStatus
	for _, metric := range older.Spec.Metrics {
		if source := metric.Resource; source != nil && source.TargetAverageUtilization != nil {
			scaler.Spec.Metrics = append(scaler.Spec.Metrics, utilization(source.Name, source.TargetAverageUtilization))
		}
	}
	return scaler
}

type betaAutoscaler struct {
	metav1.ObjectMeta `json:"metadata"`
	Spec              struct {
		autoscalingv2.HorizontalPodAutoscalerSpec `json:",inline"`
		Metrics                                   []autoscalingv1.MetricSpec `json:"metrics"`
	} `json:"spec"`
	Status struct {
		autoscalingv2.HorizontalPodAutoscalerStatus `json:",inline"`
		CurrentMetrics                              []autoscalingv1.MetricStatus `json:"currentMetrics"`
	} `json:"status"`
}

func utilization(resource corev1.ResourceName, percent *int32) autoscalingv2.MetricSpec {
	target := autoscalingv2.MetricTarget{Type: autoscalingv2.UtilizationMetricType, AverageUtilization: percent}
	source := &autoscalingv2.ResourceMetricSource{Name: resource, Target: target}
	return autoscalingv2.MetricSpec{Type: autoscalingv2.ResourceMetricSourceType, Resource: source}
}

// convertBudget heeds that an empty selector once meant no pod, and now means all.
func convertBudget(budget *policyv1.PodDisruptionBudget) cluster.Object {
	if selector := budget.Spec.Selector; selector != nil && len(selector.MatchLabels)+len(selector.MatchExpressions) == 0 {
		budget.Spec.Selector = nil
	}
	return budget
}

func convertIngress(older *networkingv1beta1.Ingress) cluster.Object {
	ingress := &networkingv1.Ingress{ObjectMeta: older.ObjectMeta}
	ingress.Spec.IngressClassName = older.Spec.IngressClassName
	if older.Spec.Backend != nil {
		ingress.Spec.DefaultBackend = new(convertBackend(*older.Spec.Backend))
	}
	for _, tls := range older.Spec.TLS {
		ingress.Spec.TLS = append(ingress.Spec.TLS, networkingv1.IngressTLS(tls))
	}
	for _, rule := range older.Spec.Rules {
		converted := networkingv1.IngressRule{Host: rule.Host}
		if rule.HTTP != nil {
			converted.HTTP = &networkingv1.HTTPIngressRuleValue{}
			for _, path := range rule.HTTP.Paths {
				converted.HTTP.Paths = append(converted.HTTP.Paths, networkingv1.HTTPIngressPath{
					Path: path.Path, Backend: convertBackend(path.Backend),
					PathType: cmp.Or((*networkingv1.PathType)(path.PathType), new(networkingv1.PathTypeImplementationSpecific)),
				})
			}
		}
		ingress.Spec.Rules = append(ingress.Spec.Rules, converted)
	}
	for _, address := range older.Status.LoadBalancer.Ingress {
		converted := networkingv1.IngressLoadBalancerIngress{IP: address.IP, Hostname: address.Hostname}
		ingress.Status.LoadBalancer.Ingress = append(ingress.Status.LoadBalancer.Ingress, converted)
	}
	return ingress
}

func convertBackend(older networkingv1beta1.IngressBackend) networkingv1.IngressBackend {
	if older.ServiceName == "" {
		return networkingv1.IngressBackend{Resource: older.Resource}
	}
	port := networkingv1.ServiceBackendPort{Name: older.ServicePort.StrVal, Number: older.ServicePort.IntVal}
	return networkingv1.IngressBackend{Service: &networkingv1.IngressServiceBackend{Name: older.ServiceName, Port: port}}
}

var endpointsType = metav1.TypeMeta{APIVersion: "v1", Kind: "Endpoints"}

// endpoints is the part of a core Endpoints object that an EndpointSlice restates.
type endpoints struct {
	metav1.ObjectMeta `json:"metadata"`
	Subsets           []struct {
		Addresses         []corev1.EndpointAddress `json:"addresses"`
		NotReadyAddresses []corev1.EndpointAddress `json:"notReadyAddresses"`
		Ports             []corev1.EndpointPort    `json:"ports"`
	} `json:"subsets"`
}

func (e *endpoints) slice() *discoveryv1.EndpointSlice {
	slice := &discoveryv1.EndpointSlice{ObjectMeta: e.ObjectMeta, AddressType: discoveryv1.AddressTypeIPv4}
	slice.Labels = map[string]string{discoveryv1.LabelServiceName: e.Name}
	add := func(addresses []corev1.EndpointAddress, ready bool) {
		for _, address := range addresses {
			slice.Endpoints = append(slice.Endpoints, discoveryv1.Endpoint{
				Addresses: []string{address.IP}, NodeName: address.NodeName, TargetRef: address.TargetRef,
				Conditions: discoveryv1.EndpointConditions{Ready: &ready, Serving: &ready},
			})
		}
	}
	for _, subset := range e.Subsets {
		add(subset.Addresses, true)
		add(subset.NotReadyAddresses, false)
		for _, port := range subset.Ports {
			slice.Ports = append(slice.Ports, discoveryv1.EndpointPort{Name: &port.Name, Port: &port.Port, Protocol: &port.Protocol})
		}
	}
	return slice
}
