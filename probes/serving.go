package probes

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/cluster/health"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/text/logstats"
	"github.com/podmend/podmend/internal/text/logtext"
	"github.com/podmend/podmend/internal/vendors"
)

// The ways in which a ready pod can show trouble, which the fact serving holds. The last two prove no harm by themselves.
const (
	failsRequests = "requests"
	failsCallers  = "callers"
	logsErrors    = "lines"
	failsRoute    = "route"
	givesGrounds  = "suspicion"
)

func init() {
	symptom("pod-serves-badly", "The pod is ready, but its log, its ingress controller's or an active check tells of trouble.",
		health.Well, podServesBadly).setsAll(containerFacts).setsAll(lineFact).
		sets("serving", "the case of serving-fails that holds").
		sets("tally", "how much fails, in words").
		sets("complaint", "the whole line that it repeats").
		sets("status", "the status of the requests that fail").
		sets("route", "the one path that fails, with * for its ids").
		sets("failingSince", "when the trouble began, if its log goes back further").
		sets("port", "the port at which its callers fail")
	register("serving-fails", "Always: its case tells how the ready pod shows trouble.", func(q Query, _ *corev1.Pod) Result {
		return yes().as(cmp.Or(q.Facts["serving"], givesGrounds))
	}).
		tells(failsRequests, "Most of its recent requests get 500 or above").
		tells(failsCallers, "Its ingress controller, or an active check, gets no good answer from it").
		tells(logsErrors, "Most of its recent lines are errors").
		tells(failsRoute, "The requests for one path fail, and the others do not").
		tells(givesGrounds, "It repeats a complaint, or something else is worth a look, but no harm shows")
	register("call-fails", "The ready container keeps complaining of a call, or an active check from it has failed.", callFails)
	register("dns-upstream-silent", "The pod is the cluster's DNS, and complains that the resolver behind it does not answer.",
		dnsUpstreamSilent).sets("upstream", "that resolver's address")
	register("dependency-erring", "A Service that the container calls has a ready pod that fails too. Suspects that pod.", dependencyErring)
}

func podServesBadly(q Query, pod *corev1.Pod) Result {
	if !cluster.Ready(pod) {
		return no()
	}
	running := statusesWhere(pod, func(status *corev1.ContainerStatus) bool { return status.State.Running != nil })
	result := no(q.status(pod, "no container runs"))
	rank := func(r Result) int {
		return slices.Index([]string{givesGrounds, failsRoute, logsErrors, failsCallers, failsRequests}, r.Facts["serving"])
	}
	// A sidecar often repeats the trouble of the container beside it, so only the worst is walked.
	for i, status := range running {
		if own := q.containerServesBadly(pod, status.Name); i == 0 || rank(own) > rank(result) {
			result = own
		}
	}
	return result
}

func (q Query) containerServesBadly(pod *corev1.Pod, container string) Result {
	log := q.recentLogOf(pod, container, q.View.Answer)
	grievances := q.grievances(log)
	result := q.servingTrouble(pod, container, log, grievances)
	if result.Answer != Yes {
		return log.lacks(log.summary())
	}
	// Its complaints explain its own errors. They have no bearing on calls that never reach it.
	way, lead := result.Facts["serving"], first(grievances, func(g grievance) bool { return g.known || g.Last().Level == logstats.Error })
	if way == givesGrounds {
		lead = first(grievances, func(g grievance) bool { return g.known })
	}
	if unreached := way == failsCallers && slices.Contains([]string{"", "502"}, result.Facts["status"]); lead.Group != nil && !unreached {
		line, rare := q.Secrets.Text(lead.line), len(lead.Group) < 2*leastFailures || 5*len(lead.Group) < len(log.entries)
		if result = result.with("complaint", line).with("line", logtext.Gist(line, 200)); way != givesGrounds {
			result = result.and(q.quoteRepeated(log, lead))
		} else if rare && reading("log-refusal", "", line).Answer == Yes {
			result = result.rated(finding.Info) // no object can bear out a refusal, so a rare one is only a stray
		}
	}
	if way == failsRequests && result.Facts["line"] == "" {
		failed := log.requestsWhere(anyEntry).failed()
		if line := q.Secrets.Text(failed[len(failed)-1].Request.Reason); line != "" { // its access log is all that it has
			result = result.with("complaint", line).with("line", logtext.Gist(line, 200)).and(log.evidence(logtext.Gist(line, 400)))
		}
	}
	// A log that begins in the midst of the trouble does not tell when that began.
	const margin = 5 * time.Second
	if len(log.Times) > 0 && log.Times[0].Add(margin).Before(result.Since) && way != failsCallers {
		result = result.with("failingSince", result.Since.UTC().Format(time.RFC3339))
	}
	const warmingUp = 15 * time.Second
	ready := cluster.PodCondition(pod, corev1.PodReady).LastTransitionTime.Time
	return result.with("container", container).provisionally(!q.View.Elapsed(ready, warmingUp))
}

func (q Query) servingTrouble(pod *corev1.Pod, container string, log recentLog, grievances []grievance) Result {
	trouble := func(way, tally string) Result {
		return yes().with("serving", way).with("tally", tally).showing("failing")
	}
	own := log.requestsWhere(anyEntry)
	// What a proxy answers is its backends' doing, and each of them is judged by it.
	isProxy := vendors.Entrances().IsProxy(pod.Labels)
	if run := own.failing(); run != nil && !isProxy {
		return trouble(failsRequests, run.tally()).and(log.evidence(run.tally())).with("status", strconv.Itoa(run.status())).
			since(log.beginningOf(run)).rated(finding.Critical)
	}
	if seen := q.callersFail(pod, container); seen.Answer == Yes {
		return seen.with("serving", failsCallers).showing("failing")
	}
	if errors, of := log.mostlyErrors(grievances); errors != nil && !isProxy && len(own) <= len(errors)/2 && !chatty(pod) {
		tally := fmt.Sprintf("%d of its last %d messages are errors", len(errors), len(of))
		return trouble(logsErrors, tally).and(log.evidence(tally)).since(errors[0].Time)
	}
	if route, run := log.failingRoute(); run != nil && !isProxy {
		route = q.Secrets.Text(route)
		tally := strings.Replace(run.tally(), " got ", " for "+route+" got ", 1)
		return trouble(failsRoute, tally).and(log.evidence(tally)).with("route", route).with("status", strconv.Itoa(run.status())).
			since(run[0].Time)
	}
	q = q.knowing("container", container)
	suspicious := slices.ContainsFunc(grievances, func(g grievance) bool { return g.known }) ||
		len(q.failedCalls(pod)) > 0 || q.loopbackOnly(pod).Answer == Yes || q.measuredTrouble(pod)
	return answer(suspicious).with("serving", givesGrounds).showing("ready")
}

// quoteRepeated quotes a complaint with its count.
func (q Query) quoteRepeated(log recentLog, g grievance) finding.Evidence {
	quoted := log.evidence(fmt.Sprintf("%s (%d times)", logtext.Gist(q.Secrets.Text(g.line), 400), len(g.Group)))
	quoted.Time = g.Last().Time
	return quoted
}

// chatty reports whether a pod is a part of Kubernetes that logs others' faults as errors of its own.
func chatty(pod *corev1.Pod) bool {
	return slices.Contains([]string{"control-plane", "scheduler"}, componentOf(pod))
}

// failingRoute finds a path of which every recent request failed.
func (l recentLog) failingRoute() (string, requests) {
	tried := map[string]bool{}
	for _, entry := range slices.Backward(l.requestsWhere(anyEntry).failed()) {
		route := logstats.Route(entry.Request.Path)
		if tried[route] || route == "" {
			continue
		}
		tried[route] = true
		run := l.requestsWhere(func(e logstats.Entry) bool { return logstats.Route(e.Request.Path) == route }).failing()
		if run != nil && 10*len(run.failed()) >= 9*len(run) {
			return route, run
		}
	}
	return "", nil
}

// summary says what a log holds that shows no trouble.
func (l recentLog) summary() string {
	if served := l.requestsWhere(anyEntry); len(served) > 0 {
		return served.tally()
	}
	errors := filter(l.entries, func(e logstats.Entry) bool { return e.Level == logstats.Error })
	if len(errors) == 0 {
		return "no error in its recent log"
	}
	return fmt.Sprintf("%d of its last %d messages are errors", len(errors), len(l.entries))
}

func callFails(q Query, pod *corev1.Pod) Result {
	complaints, _ := q.complaintsOf(pod)
	return answer(len(complaints) > 0)
}

func dnsUpstreamSilent(q Query, pod *corev1.Pod) Result {
	if said := reading("log-resolver", "", q.Facts["complaint"]); said.Answer == Yes && componentOf(pod) == "dns" {
		return yes().with("upstream", said.Facts["upstream"]).rated(finding.Warning)
	}
	return no()
}

func dependencyErring(q Query, pod *corev1.Pod) Result {
	container, _ := q.container(pod)
	const mostRead = 3
	read, examined := 0, q.View.Examined()
	for _, a := range q.calledBy(pod, container) {
		service, ok := q.View.Get(a.service).(*corev1.Service)
		if !ok || hasLabelsOf(pod, service) {
			continue
		}
		for _, callee := range filter(q.selected(service), health.Serving) {
			if !slices.Contains(examined, cluster.RefOf(callee)) {
				if read++; read > mostRead {
					continue
				}
			}
			if way := podServesBadly(q, callee).Facts["serving"]; way != "" && way != givesGrounds {
				return yes(q.spec(pod, "it calls %s, whose pod %s fails too", a, callee.Name)).suspecting(cluster.RefOf(callee)).
					only(finding.Likely)
			}
		}
	}
	return no(q.spec(pod, "nothing that it is known to call is failing"))
}

// calledBy lists the addresses in the cluster that a container is given, or names in what it complains of.
func (q Query) calledBy(pod *corev1.Pod, container *corev1.Container) []address {
	return q.withinCluster(pod.Namespace, &pod.Spec, container.Name, q.addressesUsedBy(pod, container))
}

func (q Query) addressesUsedBy(pod *corev1.Pod, container *corev1.Container) []address {
	used := q.givenAddresses(pod, container)
	for _, g := range q.grievances(q.recentLogOf(pod, container.Name, q.View.Peek)) {
		a := targetIn(g.line)
		given := slices.ContainsFunc(used, func(other address) bool { return other.host == a.host })
		if a.source = fromLog; a.host != "" && networkFailure(g.line) != "" && !given {
			used = append(used, a)
		}
	}
	return used
}
