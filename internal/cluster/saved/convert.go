package saved

import (
	autoscalingv1 "k8s.io/api/autoscaling/v1"
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	eventsv1 "k8s.io/api/events/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	utiljson "k8s.io/apimachinery/pkg/util/json"

	"github.com/podmend/podmend/internal/cluster"
)

// olderVersion reads another API version of a watched kind.
type olderVersion struct {
	kind    *cluster.Kind
	convert func([]byte) (cluster.Object, error)
}

var olderVersions = map[metav1.TypeMeta]olderVersion{
	{APIVersion: "events.k8s.io/v1", Kind: "Event"}:                      {cluster.Events.Kind, from(convertEvent)},
	{APIVersion: "events.k8s.io/v1beta1", Kind: "Event"}:                 {cluster.Events.Kind, from(convertEvent)},
	{APIVersion: "autoscaling/v1", Kind: "HorizontalPodAutoscaler"}:      {cluster.Autoscalers.Kind, from(convertAutoscaler)},
	{APIVersion: "autoscaling/v2beta2", Kind: "HorizontalPodAutoscaler"}: sameShape(cluster.Autoscalers.Kind),
	{APIVersion: "policy/v1beta1", Kind: "PodDisruptionBudget"}:          sameShape(cluster.Budgets.Kind),
	{APIVersion: "batch/v1beta1", Kind: "CronJob"}:                       sameShape(cluster.CronJobs.Kind),
	{APIVersion: "discovery.k8s.io/v1beta1", Kind: "EndpointSlice"}:      sameShape(cluster.EndpointSlices.Kind),
	{APIVersion: "storage.k8s.io/v1beta1", Kind: "StorageClass"}:         sameShape(cluster.StorageClasses.Kind),
	{APIVersion: "scheduling.k8s.io/v1beta1", Kind: "PriorityClass"}:     sameShape(cluster.PriorityClasses.Kind),
}

func sameShape(kind *cluster.Kind) olderVersion {
	return olderVersion{kind, func(value []byte) (cluster.Object, error) {
		object := kind.New()
		return object, utiljson.Unmarshal(value, object)
	}}
}

func from[T any](convert func(*T) cluster.Object) func([]byte) (cluster.Object, error) {
	return func(value []byte) (cluster.Object, error) {
		var older T
		err := utiljson.Unmarshal(value, &older)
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
		scaler.Spec.Metrics = []autoscalingv2.MetricSpec{{
			Type: autoscalingv2.ResourceMetricSourceType,
			Resource: &autoscalingv2.ResourceMetricSource{
				Name:   corev1.ResourceCPU,
				Target: autoscalingv2.MetricTarget{Type: autoscalingv2.UtilizationMetricType, AverageUtilization: target},
			},
		}}
	}
	// Version 1 has no field for the conditions. Without the annotation there are simply none.
	_ = utiljson.Unmarshal([]byte(older.Annotations["autoscaling.alpha.kubernetes.io/conditions"]), &scaler.Status.Conditions)
	return scaler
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
