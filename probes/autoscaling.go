package probes

import (
	"regexp"
	"strings"
	"time"

	autoscalingv2 "k8s.io/api/autoscaling/v2"
	corev1 "k8s.io/api/core/v1"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/finding"
)

func init() {
	register("autoscaler-blind", "The autoscaler cannot compute a scale. Sets reason, message, target.", autoscalerBlind)
	register("target-idle", "No pod of the autoscaler's target is ready. Suspects them.", targetIdle)
	register("request-missing", "The autoscaler's target lacks a request that utilisation is measured against. Sets container, resource.", requestMissing)
	register("metrics-api-down", "A metrics API is registered but unavailable. Suspects it.", metricsAPIDown)
	register("kubelet-certificate-rejected", "metrics-server refuses a kubelet's serving certificate. Suspects that node. Sets line.", kubeletCertificateRejected)
}

func autoscalerBlind(q Query, scaler *autoscalingv2.HorizontalPodAutoscaler) Result {
	broken := first(scaler.Status.Conditions, func(c autoscalingv2.HorizontalPodAutoscalerCondition) bool {
		return c.Status == corev1.ConditionFalse && (strings.HasPrefix(c.Reason, "FailedGet") || strings.HasPrefix(c.Reason, "Invalid"))
	})
	// New pods have no metrics for their first minute or two.
	lasting := strings.Contains(broken.Message, "missing request") || strings.Contains(broken.Message, "could not find the requested resource") || broken.Reason == "FailedGetScale"
	if broken.Reason == "" || !lasting && !q.View.Elapsed(broken.LastTransitionTime.Time, 3*time.Minute) {
		return no()
	}
	target := targetOfScaler(scaler)
	result := yes(q.status(scaler, "%s: %s", broken.Reason, broken.Message)).with("reason", broken.Reason).with("message", broken.Message).
		with("target", target.Short()).since(broken.LastTransitionTime.Time).showing("no metrics")
	return result
}

func targetOfScaler(scaler *autoscalingv2.HorizontalPodAutoscaler) finding.Ref {
	return finding.Ref{Kind: scaler.Spec.ScaleTargetRef.Kind, Namespace: scaler.Namespace, Name: scaler.Spec.ScaleTargetRef.Name}
}

func targetIdle(q Query, scaler *autoscalingv2.HorizontalPodAutoscaler) Result {
	pods := q.View.PodsOf(targetOfScaler(scaler))
	ready := len(filter(pods, cluster.Ready))
	return answer(ready == 0 && q.Facts["unserved"] == "").aside(q.listing(cluster.Pods.Kind, scaler.Namespace, "%s ready", countOf(ready, len(pods)))).suspecting(refsOf(pods)...)
}

var modestRequest = map[string]string{"cpu": "100m", "memory": "128Mi"}

var missingRequest = regexp.MustCompile(`missing request for (\w+)(?: (?:in|on) container (\S+))?`)

func requestMissing(q Query, scaler *autoscalingv2.HorizontalPodAutoscaler) Result {
	target := q.View.Get(targetOfScaler(scaler))
	if groups := missingRequest.FindStringSubmatch(q.Facts["message"]); groups != nil && groups[2] != "" {
		return yes().with("resource", groups[1]).with("container", groups[2]).with("modest", modestRequest[groups[1]])
	}
	template := cluster.Template(target)
	if template == nil {
		return no()
	}
	spec := &template.Spec
	if pods := q.View.PodsOf(cluster.RefOf(target)); len(pods) > 0 {
		spec = &pods[0].Spec // with a LimitRange's defaults
	}
	for _, metric := range scaler.Spec.Metrics {
		if metric.Resource == nil || metric.Resource.Target.AverageUtilization == nil {
			continue
		}
		for _, container := range spec.Containers {
			if _, set := container.Resources.Requests[metric.Resource.Name]; !set {
				return yes(q.spec(target, "container %s requests no %s, so its utilisation is undefined", container.Name, metric.Resource.Name)).
					with("resource", string(metric.Resource.Name)).with("container", container.Name).with("modest", modestRequest[string(metric.Resource.Name)])
			}
		}
	}
	return no(q.spec(target, "its containers have the requests that it needs"))
}

func metricsAPIDown(q Query, scaler *autoscalingv2.HorizontalPodAutoscaler) Result {
	group := "metrics.k8s.io"
	if reason := q.Facts["reason"]; strings.Contains(reason, "External") {
		group = "external." + group
	} else if !strings.Contains(reason, "Resource") {
		group = "custom." + group
	}
	for _, api := range cluster.APIServices.All(q.View) {
		if _, own, _ := strings.Cut(api.GetName(), "."); own == group {
			return answer(apiDown(api), q.status(api, "%s is registered", api.GetName())).suspecting(cluster.RefOf(api))
		}
	}
	if gap, ok := q.uncovered(cluster.APIServices.Kind, ""); ok {
		return gap
	}
	return no(q.listing(cluster.APIServices.Kind, "", "nothing serves %s", group)).with("unserved", group)
}

func kubeletCertificateRejected(q Query, object cluster.Object) Result {
	isServer := func(pod *corev1.Pod) bool {
		return strings.Contains(pod.Name, "metrics-server") && len(pod.Spec.Containers) > 0 && pod.Spec.NodeName != ""
	}
	server, isPod := object.(*corev1.Pod)
	if !isPod {
		server = first(cluster.Pods.All(q.View), isServer)
	}
	if server == nil || !isServer(server) {
		return no(q.status(object, "no metrics-server is involved"))
	}
	log := q.logOf(server, server.Spec.Containers[0].Name)
	line, ok := log.find(func(line string) bool { return strings.Contains(line, "x509:") && strings.Contains(line, ":10250") })
	if !ok {
		if !log.Complete() {
			return log.unread()
		}
		return no(log.evidence("metrics-server's log has no complaint about a certificate"))
	}
	result := yes(log.evidence(line)).with("server", q.View.Workload(server).Name).with("serverNamespace", server.Namespace)
	// It fails on every node alike, so the first keeps the finding's id steady.
	node := first(cluster.Nodes.All(q.View), func(node *corev1.Node) bool {
		_, named := log.find(func(line string) bool {
			return strings.Contains(line, "x509:") && (strings.Contains(line, "//"+internalAddress(node)+":") || strings.Contains(line, "//"+node.Name+":"))
		})
		return named
	})
	if node != nil {
		return result.suspecting(cluster.RefOf(node))
	}
	return result
}
