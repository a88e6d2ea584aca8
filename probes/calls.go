package probes

import (
	"cmp"
	"net/netip"
	"regexp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/cluster/podspec"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/text/logtext"
	"github.com/podmend/podmend/internal/vendors"
)

// netFailure is how a call failed: a meaning of the topic log-network.
type netFailure string

const (
	dnsSilent    netFailure = "dns-silent"
	noSuchName   netFailure = "no-such-name"
	lookupFailed netFailure = "lookup-failed"
	connRefused  netFailure = "refused"
	noAnswer     netFailure = "no-answer"
	notConnected netFailure = "not-connected"
	someTimeout  netFailure = "timed-out"
	stillWaiting netFailure = "waiting"
)

func (f netFailure) inLookup() bool     { return f == dnsSilent || f == noSuchName || f == lookupFailed }
func (f netFailure) inConnecting() bool { return f == connRefused || f == noAnswer }
func (f netFailure) tellsHow() bool     { return f.inLookup() || f.inConnecting() }

func networkFailure(line string) netFailure {
	if signature := vendors.Topic("log-network").Match("", line); signature != nil {
		return netFailure(signature.Means)
	}
	return ""
}

var ipAndPort = regexp.MustCompile(`\b(\d+\.\d+\.\d+\.\d+)(?::(\d+))?`)

// targetIn gives the address that a line of complaint names, or one with no host.
func targetIn(line string) address {
	if signature := vendors.Topic("log-address").Match("", line); signature != nil {
		facts := signed(signature, line).Facts
		host := facts["host"]
		if name, port, _ := strings.Cut(host, ":"); name != "" && podspec.PortNumber(port) != 0 { // Node.js looks up both
			return address{host: name, port: podspec.PortNumber(port)}
		}
		return address{host: strings.TrimSuffix(host, "."), port: podspec.PortNumber(facts["port"])}
	}
	if groups := inURL.FindStringSubmatch(line); groups != nil {
		return address{host: groups[2], port: podspec.PortNumber(groups[3])}
	}
	if groups := ipAndPort.FindStringSubmatch(line); groups != nil && groups[2] != "53" {
		return address{host: groups[1], port: podspec.PortNumber(groups[2])}
	}
	return address{}
}

// failsOn reports whether a line is a network failure on one of the hosts.
func failsOn(line string, hosts ...string) bool {
	host := first(hosts, func(host string) bool { return host != corev1.ClusterIPNone && mentionsWord(line, host) })
	if host == "" || slices.Contains([]netFailure{"", stillWaiting}, networkFailure(line)) {
		return false
	}
	target := targetIn(line).host
	_, notIP := netip.ParseAddr(target)
	return target == "" || notIP == nil || target == host || strings.HasPrefix(target, host+".")
}

// complaint is one of a container's last words that tells of a network failure.
type complaint struct {
	text    string
	failure netFailure
	target  address
	sure    finding.Confidence
}

// isBare reports whether a complaint names neither an address nor a reason.
func (c complaint) isBare() bool {
	return c.target.host == "" && (c.failure == notConnected || c.failure == someTimeout)
}

// complaintsOf gives those complaints. A program that ends by itself has got past its earlier ones; one that runs on may not have.
func (q Query) complaintsOf(pod *corev1.Pod) ([]complaint, containerLog) {
	if q.Facts["serving"] != "" {
		return q.standingComplaints(pod)
	}
	lightest := logtext.Outlived
	if q.endedItself() {
		lightest = logtext.Remark
	}
	reasons, log := q.reasons(pod, lightest)
	var complaints []complaint
	for _, reason := range reasons {
		if failure := networkFailure(reason.Text); failure != "" {
			complaints = append(complaints, complaint{reason.Text, failure, targetIn(reason.Text), q.sureOf(reason)})
		}
	}
	// A driver may give up without saying why, and have the reason in a buffer that is flushed at the exit.
	if len(complaints) > 0 && all(complaints, complaint.isBare) {
		lines, _ := q.lastLines(pod)
		if line := logtext.Message(lines[len(lines)-1]); networkFailure(line).tellsHow() {
			complaints = append(complaints, complaint{line, networkFailure(line), targetIn(line), finding.Likely})
		}
	}
	return complaints, log
}

// standingComplaints gives those that a ready container repeats, after the active checks from it that failed.
func (q Query) standingComplaints(pod *corev1.Pod) ([]complaint, containerLog) {
	container, _ := q.container(pod)
	log, complaints := q.recentLogOf(pod, container.Name, q.View.Answer), q.failedCalls(pod)
	for _, g := range q.grievances(log) {
		text := q.Secrets.Text(g.line)
		if failure := networkFailure(text); failure != "" && failure != stillWaiting {
			complaints = append(complaints, complaint{text, failure, targetIn(text), finding.Likely})
		}
	}
	return complaints, log.containerLog
}

// call is an address in the cluster that a failing container may have failed on.
type call struct {
	address
	// line is the complaint that names it. Without one, only the spec speaks of it.
	line string
	// grounds is the complaint on which the call is suspected, whether it names the address or not.
	grounds complaint
	// sure is the most that a fault of this address can be said to explain.
	sure finding.Confidence
}

// callsOf lists what a failing container calls: what its last words name, else what it is given and may have meant.
func (q Query) callsOf(pod *corev1.Pod) ([]call, containerLog) {
	container, _ := q.container(pod)
	complaints, log := q.complaintsOf(pod)
	words, _ := q.lastWords(pod)
	inLoop := q.Facts["reason"] == initRunning && waitsInLoop(container)
	if len(complaints) == 0 && (len(words) > 0 && !inLoop || q.Facts["serving"] != "") {
		return nil, log
	}
	everywhere := q.givenAddresses(pod, container)
	given := q.withinCluster(pod.Namespace, &pod.Spec, container.Name, everywhere)
	var calls []call
	for _, c := range complaints {
		calls = append(calls, q.callsNamedBy(pod, c, given)...)
	}
	// A Service's name may be in a line by chance, as that of a client's package, so it does not rule out the addresses given.
	if slices.ContainsFunc(calls, func(c call) bool { return c.source != fromLog }) ||
		slices.ContainsFunc(complaints, func(c complaint) bool { return c.target.host != "" }) {
		return calls, log
	}
	// The system's own words for a failure leave out the address. It is one of those given, and perhaps not in the cluster.
	plain := first(complaints, func(c complaint) bool { return c.failure.tellsHow() })
	bare := first(complaints, complaint.isBare)
	mentioned := len(calls) > 0
	for _, a := range given {
		if mentioned && !q.mistyped(pod, a) {
			continue
		}
		awaited := inLoop && (a.source == fromArguments || mentionsWord(scriptOf(container), a.variable))
		switch {
		case awaited, plain.text != "" && len(given) == len(everywhere):
			calls = append(calls, call{address: a, grounds: plain, sure: finding.Likely})
		case plain.text == "" && bare.text != "" && len(given) == len(everywhere):
			calls = append(calls, call{address: a, grounds: bare, sure: q.sureOfBare(pod, a)})
		case plain.text != "", len(words) == 0:
			calls = append(calls, call{address: a, grounds: plain, sure: finding.Possible})
		}
	}
	return calls, log
}

// mistyped reports whether an address leads nowhere, and is much like one that exists.
func (q Query) mistyped(pod *corev1.Pod, a address) bool {
	return q.checkAddress(pod, a).Facts["similar"] != ""
}

// sureOfBare weighs an address against a failure that names neither an address nor a reason. Only one that is plainly mistyped
// is likely to be meant: a Service that is absent or down may be one that the program does without.
func (q Query) sureOfBare(pod *corev1.Pod, a address) finding.Confidence {
	if q.mistyped(pod, a) {
		return finding.Likely
	}
	return finding.Possible
}

func (q Query) callsNamedBy(pod *corev1.Pod, c complaint, given []address) (calls []call) {
	container, _ := q.container(pod)
	named := func(a address, sure finding.Confidence) call { return call{a, c.text, c, sure} }
	if said := q.withinCluster(pod.Namespace, &pod.Spec, container.Name, []address{c.target}); len(said) > 0 {
		a := said[0]
		same := func(g address) bool {
			return g.service == a.service && (a.port == 0 || g.port == 0 || g.port == a.port)
		}
		if at := slices.IndexFunc(given, same); at >= 0 {
			a, port := given[at], a.port
			if a.port == 0 && port != 0 { // the program's own default, which no variable holds
				a.port, a.portVariable = port, ""
			}
			return []call{named(a, finding.Confirmed)}
		}
		a.source = cmp.Or(secretSource(container), fromLog)
		if c.failure.inLookup() || q.View.Get(a.service) != nil {
			return []call{named(a, c.sure)}
		}
		// A sentence alone must be about connecting, and a small number after a colon is as often an index as a port.
		if c.failure == stillWaiting || a.port > 0 && a.port < 80 {
			return nil
		}
		return []call{named(a, finding.Likely)}
	}
	if c.target.host != "" { // elsewhere, unless it is the address of a headless Service's pod
		ip, err := netip.ParseAddr(c.target.host)
		given = filter(given, func(a address) bool { return err == nil && !ip.IsLoopback() && mentionsWord(c.text, a.String()) })
	}
	for _, a := range given {
		if mentionsWord(c.text, a.host) || mentionsWord(c.text, a.variable) {
			calls = append(calls, named(a, finding.Confirmed))
		}
	}
	if len(calls) > 0 || c.target.host != "" {
		return calls
	}
	for _, service := range cluster.Services.In(q.View, pod.Namespace) {
		if mentionsWord(c.text, service.Name) {
			calls = append(calls, named(address{host: service.Name, service: cluster.RefOf(service), source: fromLog}, finding.Likely))
		}
	}
	return calls
}

// secretSource says whether an address that the spec does not show may come from a Secret.
func secretSource(container *corev1.Container) string {
	whole := slices.ContainsFunc(container.EnvFrom, func(from corev1.EnvFromSource) bool { return from.SecretRef != nil })
	byKey := slices.ContainsFunc(container.Env, func(v corev1.EnvVar) bool {
		isHost := vendors.Conventions().HostVariable.MatchString(v.Name)
		isAddress := isHost || strings.HasSuffix(v.Name, "PORT") || strings.HasSuffix(v.Name, "URL")
		return isAddress && v.ValueFrom != nil && v.ValueFrom.SecretKeyRef != nil
	})
	if whole || byKey {
		return fromSecret
	}
	return ""
}
