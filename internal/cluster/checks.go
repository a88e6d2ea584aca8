package cluster

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"slices"
	"strconv"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/podmend/podmend/internal/finding"
)

// CheckKind says what an active check does.
type CheckKind string

// The kinds of active check.
const (
	// Resolve looks a name up, from inside the caller's pod.
	Resolve CheckKind = "resolve"
	// Connect opens TCP connections from inside the caller's pod, and sends nothing.
	Connect CheckKind = "connect"
	// Get asks for a path through the API server's proxy to a Service or a pod.
	Get CheckKind = "get"
	// Loopback opens a connection to a pod's own localhost through a port-forward, and sends nothing.
	Loopback CheckKind = "loopback"
	// Measure reads a pod's figures from its kubelet, through the API server's proxy to the node.
	Measure CheckKind = "measure"
)

// CheckTries is how many connections or requests one check makes at most.
const CheckTries = 5

// Check is one active check. It sends traffic or runs something, so it is made only once the operator has confirmed it.
type Check struct {
	Kind CheckKind
	// From is the caller's pod, for Resolve and Connect, and Container the one to run in.
	From      finding.Ref
	Container string
	// To is a Service, a pod, or an address that the caller's own settings name. UID tells a pod from a later one of its name.
	To  finding.Ref
	UID types.UID
	// Node is that of the pod To.
	Node string
	Host string
	Port int32
	Path string
	TLS  bool
}

// Address gives the host and the port.
func (c Check) Address() string { return net.JoinHostPort(c.Host, strconv.Itoa(int(c.Port))) }

// Pods lists the pods at either end.
func (c Check) Pods() []finding.Ref {
	return slices.DeleteFunc([]finding.Ref{c.From, c.To}, func(ref finding.Ref) bool { return !Pods.Is(ref) })
}

// String says what the check does.
func (c Check) String() string {
	switch c.Kind {
	case Resolve:
		return fmt.Sprintf("look up %s from %s", c.Host, c.From.Name)
	case Connect:
		if c.Node != "" {
			return fmt.Sprintf("connect to %s on %s from %s", c.Address(), c.Node, c.From.Name)
		}
		return fmt.Sprintf("connect to %s from %s", c.Address(), c.From.Name)
	case Get:
		return fmt.Sprintf("GET %s at port %d of %s %s", c.Path, c.Port, c.To.Kind, c.To.Name)
	case Loopback:
		return fmt.Sprintf("connect to localhost:%d inside %s", c.Port, c.To.Name)
	case Measure:
	}
	return fmt.Sprintf("read the figures of %s from the kubelet of %s", c.To.Name, c.Node)
}

// Subresource names the object and the subresource through which the check goes.
func (c Check) Subresource() (finding.Ref, string) {
	switch c.Kind {
	case Resolve, Connect:
		return c.From, "exec"
	case Loopback:
		return c.To, "portforward"
	case Measure:
		return Nodes.Ref("", c.Node), "proxy"
	case Get:
	}
	return c.To, "proxy"
}

// CheckOutcome is how a check ended.
type CheckOutcome string

// The outcomes.
const (
	// Answered means that at least one try got through.
	Answered   CheckOutcome = "answered"
	Refused    CheckOutcome = "refused"
	NoAnswer   CheckOutcome = "no answer"
	Unresolved CheckOutcome = "does not resolve"
	// NoTools and NotRun say nothing of the target.
	NoTools CheckOutcome = "the container has no shell, or no tool for it"
	NotRun  CheckOutcome = "not run"
)

// Checked is the result of a Check.
type Checked struct {
	Check
	Time    time.Time
	Outcome CheckOutcome
	// Said is the error, or the address that a name resolved to.
	Said string
	// Lost counts the tries that did not get through, and Failed those that were answered with Status 500 or above.
	Tries, Lost, Failed int
	Status              int
	// Latency is the median of the tries that got through.
	Latency time.Duration
	Usage   []Usage
	Volumes []VolumeUsage
}

// Ran reports whether the result says anything of the target.
func (c Checked) Ran() bool { return c.Outcome != NotRun && c.Outcome != NoTools }

// Well reports whether most tries got a good answer.
func (c Checked) Well() bool { return c.Outcome == Answered && 2*(c.Lost+c.Failed) <= c.Tries }

// Fails reports whether the result speaks against its target.
// A GET that is lost does not: many an API server is kept from the pods' network.
func (c Checked) Fails() bool {
	return c.Ran() && !c.Well() && (c.Kind != Get || c.Outcome == Refused || 2*c.Failed > c.Tries)
}

// Result says what came of the check.
func (c Checked) Result() string {
	switch {
	case c.Outcome == NotRun, c.Outcome == NoAnswer && c.Tries == 0:
		return string(c.Outcome) + ": " + c.Said
	case c.Outcome == NoAnswer:
		return fmt.Sprintf("no answer, %d of %d lost", c.Lost, c.Tries)
	case c.Outcome != Answered:
		return string(c.Outcome)
	case c.Tries == 0:
		return cmp.Or(c.Said, "answers")
	}
	result := "answers"
	if c.Status != 0 {
		result += " " + strconv.Itoa(c.Status)
	}
	if c.Failed > 0 {
		result += fmt.Sprintf(" to %d of %d", c.Failed, c.Tries)
	}
	return result + fmt.Sprintf(" in %s, %d of %d lost", max(c.Latency.Round(time.Millisecond), time.Millisecond), c.Lost, c.Tries)
}

// CheckLife is how long the result of a check counts as evidence.
const CheckLife = 10 * time.Minute

// ChecksNeed is the key under which a Store holds the results of active checks. No walk can ask for them.
type ChecksNeed struct{}

// About names nothing.
func (ChecksNeed) About() finding.Ref { return finding.Ref{} }

// Lifetime is empty: whoever runs the checks replaces the results.
func (ChecksNeed) Lifetime() Lifetime { return Lifetime{} }

// Fetch refuses.
func (ChecksNeed) Fetch(context.Context, Source) (Fetched, error) {
	return Fetched{}, errors.New("an active check runs only once it is confirmed")
}

// Checks lists the results that still count: they are recent, and the pod that they tested has not been replaced or restarted.
func (v *View) Checks(wanted func(*Checked) bool) (results []Checked) {
	for _, result := range v.Peek(ChecksNeed{}).Checks {
		if wanted(&result) && !v.Elapsed(result.Time, CheckLife) && !v.outlived(&result) {
			results = append(results, result)
		}
	}
	return results
}

func (v *View) outlived(result *Checked) bool {
	if !Pods.Is(result.To) {
		return false
	}
	pod, ok := Pods.Get(v, result.To.Namespace, result.To.Name)
	return !ok || pod.UID != result.UID || slices.ContainsFunc(pod.Status.ContainerStatuses, func(status corev1.ContainerStatus) bool {
		return status.State.Running != nil && status.State.Running.StartedAt.After(result.Time)
	})
}
