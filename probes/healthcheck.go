package probes

import (
	"cmp"
	"regexp"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/podmend/podmend/internal/cluster"
)

// A health check is a container's liveness, readiness or startup probe; the name keeps it apart
// from this package's own probes.
type healthCheck struct {
	kind string
	*corev1.Probe
}

const liveness, readiness, startup = "liveness", "readiness", "startup"

func checkOf(container *corev1.Container, kind string) healthCheck {
	switch kind {
	case liveness:
		return healthCheck{kind, container.LivenessProbe}
	case startup:
		return healthCheck{kind, container.StartupProbe}
	}
	return healthCheck{readiness, container.ReadinessProbe}
}

func seconds(n int32) time.Duration { return time.Duration(n) * time.Second }

func (c healthCheck) period() time.Duration { return seconds(cmp.Or(c.PeriodSeconds, 10)) }
func (c healthCheck) threshold() int        { return int(cmp.Or(c.FailureThreshold, 3)) }
func (c healthCheck) timeout() int32        { return cmp.Or(c.TimeoutSeconds, 1) }

// allowance is how long after its start a container may go on failing this check.
func (c healthCheck) allowance() time.Duration {
	if c.Probe == nil {
		return 0
	}
	return seconds(c.InitialDelaySeconds) + time.Duration(c.threshold())*c.period()
}

// handler names the check's field, such as httpGet, and its port if it has one.
func (c healthCheck) handler(container *corev1.Container) (field string, port int32) {
	switch {
	case c.Probe == nil:
		return "", 0
	case c.HTTPGet != nil:
		return "httpGet", resolvePort(container, c.HTTPGet.Port)
	case c.TCPSocket != nil:
		return "tcpSocket", resolvePort(container, c.TCPSocket.Port)
	case c.GRPC != nil:
		return "grpc", c.GRPC.Port
	case c.Exec != nil:
		if groups := localAddress.FindStringSubmatch(strings.Join(c.Exec.Command, " ")); groups != nil {
			return "exec", portNumber(groups[1])
		}
	}
	return "exec", 0
}

var localAddress = regexp.MustCompile(`(?:localhost|127\.0\.0\.1|addr=):(\d{2,5})\b`)

// A manner is the way in which a health check fails.
type manner string

const (
	errored      manner = "errored"
	noCommand    manner = "no-command"
	noSuchPort   manner = "no-such-port"
	wrongTongue  manner = "protocol"
	notFound     manner = "not-found"
	badStatus    manner = "status"
	unreachable  manner = "unreachable"
	timedOut     manner = "timeout"
	cutOff       manner = "reset"
	silentlyFail manner = "silent"
	otherFailure manner = "other"
)

var (
	checkEvent = regexp.MustCompile(`(?s)(Liveness|Readiness|Startup) probe (failed|errored)[^:]*:?\s*(.*)`)
	manners    = []struct {
		manner  manner
		pattern *regexp.Regexp
	}{
		{noCommand, regexp.MustCompile(`executable file not found|exec failed.*no such file|executable file .* not found|(?:sh|bash): (?:line )?(?:\d+: )?\S+: (?:command )?not found`)},
		{noSuchPort, regexp.MustCompile(`strconv\.Atoi: parsing|port "?[\w-]+"? not found|invalid port number`)},
		{wrongTongue, regexp.MustCompile(`malformed HTTP|HTTP response to HTTPS|does not look like a TLS|HTTP request to an HTTPS|tls: oversized|` +
			`server preface|does not implement the grpc health|frame too large|transport connection broken`)},
		{notFound, regexp.MustCompile(`statuscode: 40[45]`)},
		{badStatus, regexp.MustCompile(`statuscode: \d+`)},
		{unreachable, regexp.MustCompile(`^(?:Get |dial tcp|timeout: failed to connect|error: failed to connect|wget: can't connect|curl: \(7\)).*` +
			`(?i:refused|failed to connect|no route to host|dial tcp \S+ i/o timeout)|^timeout: failed to connect|^dial tcp \S+ i/o timeout`)},
		{timedOut, regexp.MustCompile(`^Get .*(?:deadline exceeded|Client\.Timeout|request canceled)|command .*timed out|did not complete within|timeout \S+ exceeded|^(?:rpc error.*)?context deadline exceeded`)},
		{cutOff, regexp.MustCompile(`^Get .*(?:connection reset by peer|EOF)`)},
	}
	// The runtime gives these errors for a probe that meets a container as it stops.
	whileStopping = regexp.MustCompile(`(?i)CONTAINER_EXITED|not running|stopped (?:state|container)|is stopping|task \S+ not found|no running task|not created or running|context canceled|container not found|No such container`)
)

// checkFailure is one way in which one health check has failed.
type checkFailure struct {
	kind   string
	manner manner
	output string
	event  *corev1.Event
}

func parseFailure(event *corev1.Event) (checkFailure, bool) {
	if event.Reason != "Unhealthy" {
		return checkFailure{}, false
	}
	groups := checkEvent.FindStringSubmatch(event.Message)
	if groups == nil {
		return checkFailure{}, false
	}
	failure := checkFailure{strings.ToLower(groups[1]), otherFailure, strings.TrimSpace(groups[3]), event}
	if groups[2] == "errored" && whileStopping.MatchString(failure.output) {
		return failure, false
	}
	for _, known := range manners {
		if known.pattern.MatchString(failure.output) {
			failure.manner = known.manner
			return failure, true
		}
	}
	if groups[2] == "errored" || strings.HasPrefix(failure.output, "OCI runtime exec failed") {
		failure.manner = errored
	} else if failure.output == "" {
		failure.manner = silentlyFail
	}
	return failure, true
}

// eventLag is how old the event of a live fault can look, since the kubelet limits their rate.
const eventLag = 6 * time.Minute

// failureOf finds how a container's check of one kind, or of any for "", mostly fails of late.
// Every start and stop refuses or cuts a few connections, so those count for less.
func (q Query) failureOf(pod *corev1.Pod, container, kind string) (checkFailure, bool) {
	var best checkFailure
	var newest time.Time
	bestWeight := 0
	for _, event := range q.View.EventsOf(pod) {
		failure, ok := parseFailure(event)
		if of := cluster.EventContainer(event); !ok || kind != "" && failure.kind != kind || of != "" && container != "" && of != container {
			continue
		}
		if newest.IsZero() {
			newest = cluster.LastSeen(event)
		}
		weight := cluster.Occurrences(event)
		if failure.manner != unreachable && failure.manner != cutOff {
			weight *= 3
		}
		if weight > bestWeight && newest.Sub(cluster.LastSeen(event)) < 2*time.Minute {
			best, bestWeight = failure, weight
		}
	}
	return best, bestWeight > 0
}
