package probes

import (
	"fmt"
	"net"
	"slices"
	"strconv"

	corev1 "k8s.io/api/core/v1"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/cluster/podspec"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/text/logstats"
	"github.com/podmend/podmend/internal/vendors"
)

// proxyLog is the log of one of an ingress controller's or a Gateway's pods.
type proxyLog struct {
	recentLog
	pod *corev1.Pod
}

type proxyLogsKey struct{}

// proxyLogs lists those that are at hand.
func (q Query) proxyLogs() []proxyLog {
	return cluster.Shared(q.View, proxyLogsKey{}, func(view *cluster.View) (logs []proxyLog) {
		for _, ref := range view.Examined() {
			// Untracked, or a change to any examined pod would have all of them judged anew.
			if pod, ok := view.Untracked().Get(ref).(*corev1.Pod); ok && vendors.Entrances().IsProxy(pod.Labels) {
				for _, container := range pod.Spec.Containers {
					logs = append(logs, proxyLog{Query{View: view}.recentLogOf(pod, container.Name, view.Peek), pod})
				}
			}
		}
		return logs
	})
}

func upstreamOf(entry logstats.Entry) (ip string, port int32) {
	ip, number, _ := net.SplitHostPort(entry.Request.Upstream)
	return ip, podspec.PortNumber(number)
}

// callersFail answers yes if an active check, or a proxy's access log, shows that calls to one of a container's ports fail.
func (q Query) callersFail(pod *corev1.Pod, container string) Result {
	checked := q.View.Checks(func(c *cluster.Checked) bool {
		return c.To == cluster.RefOf(pod) && c.Ran() && (c.Kind == cluster.Get || c.Kind == cluster.Connect)
	})
	for _, c := range checked {
		if !c.Fails() || servedBy(pod, c.Port) != container {
			continue
		}
		result := yes(q.checked(c)).with("tally", c.String()+": "+c.Result()).with("port", portText(c.Port)).rated(finding.Critical)
		if c.Failed > 0 {
			return result.with("status", strconv.Itoa(c.Status)).
				with("tally", fmt.Sprintf("it answers %d to GET %s", c.Status, q.Secrets.Text(c.Path)))
		}
		return result
	}
	if pod.Spec.HostNetwork { // its address is the node's, and others' too
		return no()
	}
	for _, log := range q.proxyLogs() {
		run := log.requestsWhere(func(entry logstats.Entry) bool {
			ip, _ := upstreamOf(entry)
			return ip != "" && ip == pod.Status.PodIP && (entry.Time.IsZero() || !entry.Time.Before(pod.CreationTimestamp.Time))
		}).failing()
		if run == nil {
			continue
		}
		last := run.failed()[len(run.failed())-1]
		_, port := upstreamOf(last)
		// Once the Service aims elsewhere, or the same caller has got through since, these requests are history.
		mended := slices.ContainsFunc(checked, func(c cluster.Checked) bool {
			return c.Kind == cluster.Get && c.Well() && c.Status < 400 && c.Time.After(last.Time) && run.status() == 502
		})
		if service, _ := q.serviceAiming(pod, port); service == nil || servedBy(pod, port) != container || mended {
			continue
		}
		tally := "at " + q.View.Workload(log.pod).Name + ", " + run.tally()
		quoted := log.evidence(q.Secrets.Text(last.Lines[0]))
		quoted.Time = last.Time
		return yes(log.evidence(tally), quoted).with("tally", tally).with("port", portText(port)).
			with("status", strconv.Itoa(run.status())).since(run[0].Time).rated(finding.Critical)
	}
	return no()
}

// servedBy names the container that a port most likely belongs to.
func servedBy(pod *corev1.Pod, port int32) string {
	for _, container := range pod.Spec.Containers {
		if slices.Contains(declaredPorts(&container), port) || couldServe(&container, port) {
			return container.Name
		}
	}
	return first(pod.Spec.Containers, func(c corev1.Container) bool { return !isMeshProxy(c.Name) }).Name
}

// serviceAiming finds a Service that sends TCP traffic to one of a pod's ports, and the position of its port that does.
func (q Query) serviceAiming(pod *corev1.Pod, port int32) (*corev1.Service, int) {
	for _, service := range cluster.Services.In(q.View, pod.Namespace) {
		at := slices.IndexFunc(service.Spec.Ports, func(own corev1.ServicePort) bool {
			return podspec.Protocol(own.Protocol) == corev1.ProtocolTCP && portOn(pod, targetOf(own)) == port
		})
		if at >= 0 && hasLabelsOf(pod, service) {
			return service, at
		}
	}
	return nil, 0
}
