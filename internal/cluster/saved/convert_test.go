package saved

import (
	"testing"

	"github.com/podmend/podmend/internal/cluster"
)

func TestOlderVersionsReadAsTodays(t *testing.T) {
	const named = "metadata: {name: web, namespace: shop}, "
	const target = "scaleTargetRef: {kind: Deployment, name: web}, maxReplicas: 3, "
	const autoscaler = "{apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, " + named +
		"spec: {" + target + "metrics: [{type: Resource, resource: {name: cpu, target: {type: Utilization, averageUtilization: 70}}}]}}"
	for name, c := range map[string]struct{ older, today string }{
		"Ingress": {
			"{apiVersion: extensions/v1beta1, kind: Ingress, " + named +
				"spec: {backend: {serviceName: a, servicePort: http}, rules: [{http: {paths: [{backend: {serviceName: b, servicePort: 80}}]}}]}}",
			"{apiVersion: networking.k8s.io/v1, kind: Ingress, " + named + "spec: {defaultBackend: {service: {name: a, port: {name: http}}}, " +
				"rules: [{http: {paths: [{pathType: ImplementationSpecific, backend: {service: {name: b, port: {number: 80}}}}]}}]}}",
		},
		"CronJob": {
			"{apiVersion: batch/v1beta1, kind: CronJob, " + named + "spec: {suspend: true}}",
			"{apiVersion: batch/v1, kind: CronJob, " + named + "spec: {suspend: true}}",
		},
		"a budget that selected nothing": {
			"{apiVersion: policy/v1beta1, kind: PodDisruptionBudget, " + named + "spec: {minAvailable: 1, selector: {}}}",
			"{apiVersion: policy/v1, kind: PodDisruptionBudget, " + named + "spec: {minAvailable: 1}}",
		},
		"autoscaling/v1": {
			"{apiVersion: autoscaling/v1, kind: HorizontalPodAutoscaler, " + named + "spec: {" + target + "targetCPUUtilizationPercentage: 70}}",
			autoscaler,
		},
		"autoscaling/v2beta1": {
			"{apiVersion: autoscaling/v2beta1, kind: HorizontalPodAutoscaler, " + named +
				"spec: {" + target + "metrics: [{type: Resource, resource: {name: cpu, targetAverageUtilization: 70}}]}}",
			autoscaler,
		},
	} {
		if got, want := objectsIn(t, mustRead(t, c.older)), objectsIn(t, mustRead(t, c.today)); got != want {
			t.Errorf("%s: read as\n%s\nwant\n%s", name, got, want)
		}
	}
}

func TestEndpointsStandInForSlices(t *testing.T) {
	const text = "{apiVersion: v1, kind: Endpoints, metadata: {name: web, namespace: shop}, subsets: [{notReadyAddresses: [{ip: 10.0.0.7}]}]}"
	slice, ok := cluster.EndpointSlices.Get(mustRead(t, text).Store().View(), "shop", "web")
	if !ok || len(slice.Endpoints) != 1 || *slice.Endpoints[0].Conditions.Ready {
		t.Errorf("read as %v", slice)
	}
}
