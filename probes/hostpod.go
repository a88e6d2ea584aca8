package probes

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/cluster/connection"
	"github.com/podmend/podmend/internal/cluster/host"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/text/logtext"
	"github.com/podmend/podmend/internal/text/shell"
)

// settling is how long the kubelet may take to act on a manifest: it reads them every 20 seconds, and first stops the old pod.
const settling = time.Minute

func init() {
	registerStaticPod("static-pod-down", "The static pod's container does not stay up.", staticPodDown).
		tells("crashing", "It ends soon after each start").tells("unstarted", "The kubelet does not start it").
		setsAll(lastWordsFacts).sets("exit", "its exit code").sets("manifestFile", "where the operator finds its manifest").
		sets("podLog", "the file that holds its log")
	registerStaticPod("static-pod-bereft", "It ended for want of etcd or the API server. Suspects that one's pod.", staticPodBereft).
		tells("no-etcd", "It could not reach etcd").tells("no-server", "It lost the API server").
		tells("back", "What it lost is back").tells("disk", "It found a disk full")
	registerStaticPod("static-pod-watched", "The runtime tells of the static pod's containers, so more is known than their logs.",
		func(_ Query, h *host.Host, _ *host.StaticPod) Result {
			return answer(h.Runtime.Answer.State == host.Answering)
		})
}

func podRef(pod *host.StaticPod) finding.Ref { return cluster.Pods.Ref(pod.Namespace(), pod.Name) }

// runsSteadily reports whether the runtime has run the manifest as it stands for longer than a failing start takes.
func runsSteadily(h *host.Host, pod *host.StaticPod) bool {
	if len(pod.Runs) == 0 || !pod.Runs[0].Running {
		return false
	}
	return pod.Runs[0].Life(h.Time) > settling && (pod.Runs[0].Created.After(h.Files[pod.File].Modified) || !justEdited(h, pod))
}

func justEdited(h *host.Host, pod *host.StaticPod) bool {
	return h.Time.Sub(h.Files[pod.File].Modified) < settling
}

// justStarting reports whether the kubelet has had too little time to start a manifest's pod.
func justStarting(h *host.Host, pod *host.StaticPod) bool {
	return justEdited(h, pod) || h.Time.Sub(h.Files[path.Dir(pod.File)].Modified) < settling || startedSince(h, h.Time.Add(-settling))
}

// crashedRun finds the run that shows the manifest, as it stands, to fail.
func crashedRun(h *host.Host, pod *host.StaticPod) (host.Run, bool) {
	const margin, shortLived = 10 * time.Second, 5 * time.Minute
	if len(pod.Runs) == 0 {
		return host.Run{}, false
	}
	run := pod.Runs[0]
	if run.Ended.IsZero() { // it may be between two crashes
		serves := pod.Program == "kube-apiserver" && h.Connection != nil && h.Connection.Fault == "" && h.Owns(h.Connection.Host)
		if len(pod.Runs) == 1 || serves || pod.Runs[1].Life(h.Time) > shortLived || run.Life(h.Time) > pod.Runs[1].Life(h.Time)+margin {
			return host.Run{}, false
		}
		run = pod.Runs[1]
	}
	_, gaveUp := run.Log.Fatal()
	// Its exit code does not tell: the controller manager gives 2 when it is told to stop.
	stopped := !gaveUp && run.Reason != "OOMKilled" && run.Message == ""
	switch {
	case run.Ended.IsZero():
	case !run.Told && (outdated(h, run.Log, pod.File) || ofAnotherManifest(run, pod)):
	case run.Told && run.Created.Before(h.Files[pod.File].Modified) && justEdited(h, pod):
	case run.Told && stopped && (pod.Runs[0].Running || justStarting(h, pod)):
	default:
		return run, true
	}
	return host.Run{}, false
}

var (
	missedPath  = regexp.MustCompile(`(?:open|stat) (/[^\s:"\\]+): no such file`)
	dialledEtcd = regexp.MustCompile(`createTransport failed to connect to \{Addr: "([^"]+)"`)
)

// ofAnotherManifest reports whether a run failed on a flag, a path or an address of etcd that the manifest no longer has.
func ofAnotherManifest(run host.Run, pod *host.StaticPod) bool {
	line, _ := run.Log.Fatal()
	lacks := func(groups []string) bool {
		return groups != nil && !slices.ContainsFunc(pod.Flags,
			func(flag host.Setting) bool { return strings.Contains(flag.Value, groups[1]) })
	}
	switch said := ending(line); said.Case {
	case "flag":
		return pod.Flags != nil && pod.Flags.Named(said.Facts["flag"]).Name == ""
	case "no-etcd":
		return lacks(dialledEtcd.FindStringSubmatch(strings.Join(run.Log.Texts(), "\n")))
	}
	// The path may also stand in a configuration that a flag names.
	configured := slices.ContainsFunc(pod.Inputs, func(input host.Input) bool { return strings.Contains(input.Name, "config") })
	return pod.Program != "" && !configured && lacks(missedPath.FindStringSubmatch(line.Text))
}

func staticPodDown(q Query, h *host.Host, pod *host.StaticPod) Result {
	if run, crashed := crashedRun(h, pod); crashed && !restartedAfterOutage(h, pod, run) {
		return q.crashOf(h, run).as("crashing").showing("crashing").with("nodeFile", pod.File).with("manifestFile", h.OnDisk(pod.File))
	}
	if len(pod.Runs) > 0 && pod.Runs[0].Running {
		return no(q.seenBy("crictl ps --name "+shell.Quote(pod.Runs[0].Name), "it has run for %s", span(pod.Runs[0].Life(h.Time))))
	}
	result := yes().as("unstarted").showing("not started").with("nodeFile", pod.File).with("manifestFile", h.OnDisk(pod.File))
	complaint, complains := kubeletOn(h, pod)
	if complains {
		result = result.and(q.logged(h.Kubelet.Log, complaint)).
			with("line", logtext.Gist(q.Secrets.Text(strings.ReplaceAll(complaint.Text, `\`, "")), headlineLength))
	}
	switch {
	case h.Runtime.Answer.State == host.Answering && (complains || !justStarting(h, pod)):
		return result.and(q.seenBy("crictl ps -a", "the runtime has no container of it that runs"))
	case h.Runtime.Answer.State != host.Answering && complains:
		return result.only(finding.Likely)
	}
	return no(q.noted("no run of this manifest is seen to have failed"))
}

func (q Query) crashOf(h *host.Host, run host.Run) Result {
	result := q.lastWordsIn(run.Log)
	if run.Message != "" && (result.Answer != Yes || run.Reason == "StartError") {
		result = yes(q.noted("%s", run.Message)).with("line", logtext.Gist(q.Secrets.Text(run.Message), headlineLength))
	}
	result.Answer = Yes
	if result = result.since(run.Ended); run.Log.Look != "" {
		result = result.with("podLog", h.OnDisk(run.LogFile))
	}
	if !run.Told {
		return result.only(finding.Likely)
	}
	if _, gaveUp := run.Log.Fatal(); !gaveUp && run.Message == "" { // its last line is then no cause
		delete(result.Facts, "line")
	}
	ended := q.seenBy("crictl ps -a --name "+shell.Quote(run.Name), "run %d ended after %s with exit code %d (%s)",
		run.Attempt+1, span(run.Life(h.Time)), run.Exit, cmp.Or(run.Reason, "no reason given"))
	return result.and(ended).with("exit", strconv.Itoa(run.Exit))
}

// kubeletOn finds the kubelet's latest complaint of a pod since its manifest was written, other than that it keeps crashing.
func kubeletOn(h *host.Host, pod *host.StaticPod) (host.LogLine, bool) {
	const longestBackOff = 6 * time.Minute
	log, written := h.Kubelet.Log, h.Files[pod.File].Modified
	if !h.Running() && outdated(h, log, pod.File) {
		return host.LogLine{}, false
	}
	for _, line := range slices.Backward(log.Lines) {
		if log.Last().Time.Sub(line.Time) > longestBackOff || h.Running() && line.Time.Before(written) ||
			len(pod.Runs) > 0 && line.Time.Before(pod.Runs[0].Log.Last().Time) {
			break
		}
		says := func(text string) bool { return strings.Contains(line.Text, text) }
		ofPod := says("Error syncing pod") && says(`pod="`+pod.Namespace()+"/"+pod.Name+`"`)
		if ofFile := says("process manifest file") && says(pod.File); ofFile || ofPod && !says("CrashLoopBackOff") {
			return line, true
		}
	}
	return host.LogLine{}, false
}

func staticPodBereft(q Query, h *host.Host, pod *host.StaticPod) Result {
	run, _ := crashedRun(h, pod)
	line, _ := run.Log.Fatal()
	meaning := ending(line).Case
	if meaning == "disk" {
		return yes().as(meaning)
	}
	needed := map[string]string{"no-etcd": "etcd", "no-server": "kube-apiserver"}[meaning]
	if needed == "" {
		return no()
	}
	other := h.Pod(needed)
	if other == nil {
		return yes().as(meaning)
	}
	if isBack(h, other, run) {
		return yes(q.noted("%s was not up yet, and now serves", needed)).as("back")
	}
	return yes().as(meaning).suspecting(podRef(other))
}

// isBack reports whether a pod that was not up yet when another's run ended now serves.
func isBack(h *host.Host, pod *host.StaticPod, ended host.Run) bool {
	_, crashes := crashedRun(h, pod)
	serves := h.Connection != nil && h.Connection.Fault == ""
	return serves && !crashes && len(pod.Runs) > 0 && pod.Runs[0].Running && ended.Ended.Sub(pod.Runs[0].Created) < settling
}

// restartedAfterOutage reports whether a pod runs again after a run that only the API server's absence ended.
func restartedAfterOutage(h *host.Host, pod *host.StaticPod, ended host.Run) bool {
	if line, _ := ended.Log.Fatal(); !pod.Runs[0].Running || ending(line).Case != "no-server" {
		return false
	}
	server := h.Pod("kube-apiserver")
	// The other faults are of the operator's own kubeconfig or way there, and say nothing of the server.
	outages := []connection.Fault{connection.Refused, connection.Unreachable, connection.Silent, connection.NotReady}
	return h.Connection != nil && slices.Contains(outages, h.Connection.Fault) || server != nil && isBack(h, server, ended)
}
