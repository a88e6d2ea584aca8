package probes

import (
	"cmp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/version"

	"github.com/podmend/podmend/internal/cluster/host"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/text/shell"
	"github.com/podmend/podmend/internal/text/spelling"
)

var runtimeFacts = []Term{{"runtime", "the container runtime"}, {"runtimeService", "its systemd unit"}}

func init() {
	registerHost("runtime-unusable", "The kubelet cannot use the container runtime.", ofRuntime(runtimeUnusable)).
		tells("syntax", "Its configuration does not parse").tells("no-cri", "Its CRI plugin is off").
		tells("socket", "The kubelet calls another socket than it listens on").tells("down", "It does not answer").
		setsAll(runtimeFacts).setsAll(lastWordsFacts)
	registerHost("cgroup-drivers-differ", "The kubelet and the runtime are set to different cgroup drivers.",
		ofRuntime(cgroupDriversDiffer)).
		setsAll(runtimeFacts).sets("kubeletDriver", "the kubelet's driver").sets("runtimeDriver", "the runtime's")
	registerHost("conmon-version", "CRI-O runs here, and the version of its conmon matches the pattern.", ofRuntime(conmonVersion),
		"pattern!").
		setsAll(runtimeFacts)
}

func ofRuntime(ask func(Query, *host.Host) Result) func(Query, *host.Host) Result {
	return func(q Query, h *host.Host) Result {
		return ask(q, h).with("runtime", h.Runtime.Name).with("runtimeService", h.Runtime.Service.Name)
	}
}

func runtimeUnusable(q Query, h *host.Host) Result {
	rt, socket := &h.Runtime, h.Kubelet.Socket
	called, answers := host.SocketPath(socket.Value), rt.Answer.State == host.Answering
	asked := q.seenBy("crictl -r "+shell.Quote("unix://"+called)+" version", "%s: %s", called, cmp.Or(rt.Answer.Version, rt.Answer.Why))
	refusal, silence := q.kubeletSaid(h, "no-cri"), q.kubeletSaid(h, "no-runtime")
	if answers {
		refusal, silence = nil, nil
	}
	switch rt.Answer.State {
	case host.WithoutCRI:
		refusal = append(refusal, asked)
	case host.Silent:
		silence = append(silence, asked)
	}
	// Docker brings a containerd of its own, with CRI off, so a file counts only if nothing says that the kubelet calls another.
	meant := socket.File != "" || h.Running() || h.Distribution.Generates()
	switch disabled := rt.CRIDisabled; {
	case rt.Fault != nil:
		return q.broken(h, rt.Fault).as("syntax").latent(answers)
	case disabled.Name != "":
		result := yes(q.written(h, disabled)).as("no-cri").and(refusal...).with("trouble", "disabled_plugins names it").latent(answers)
		if !meant && refusal == nil {
			result = result.only(finding.Likely)
		}
		return q.correcting(h, result, disabled, `["`+disabled.Value+`"]`, "[]")
	case refusal != nil:
		return yes(refusal...).as("no-cri").blaming(h, rt.Config, 0).only(finding.Likely)
	case rt.Elsewhere != "" || rt.Answer.State == "" && called != rt.Socket && socket.File != "" && !h.Has(called):
		return q.wrongSocket(h, silence)
	case silence != nil && (!h.Distribution.Generates() || kubeletWorks(h)): // K3s and RKE2 start their runtime themselves
		return q.runtimeDown(h, yes(silence...).as("down").with("nodeFile", called))
	case answers:
		return no(asked)
	}
	return no(q.noted("nothing here says that %s fails", rt.Name))
}

func (q Query) wrongSocket(h *host.Host, silence []finding.Evidence) Result {
	rt, socket := &h.Runtime, h.Kubelet.Socket
	called, right := host.SocketPath(socket.Value), cmp.Or(rt.Elsewhere, rt.Socket)
	result := yes(q.written(h, socket), q.noted("the runtime's socket is %s", right)).and(silence...).as("socket").with("culprit", called)
	switch result = q.correcting(h, result, socket, strings.TrimPrefix(socket.Value, "unix://"), right); {
	case h.Running():
		return result
	case rt.Configured || rt.Elsewhere != "" || silence != nil || spelling.Slip(called, right):
		return result.only(finding.Likely)
	}
	return result.only(finding.Possible).rated(finding.Warning) // the runtime's configuration may say so too
}

func (q Query) runtimeDown(h *host.Host, result Result) Result {
	service := h.Runtime.Service
	if service.State != "" {
		result = result.and(q.seenBy("systemctl status "+service.Name, "%s.service is %s (%s)", service.Name, service.State,
			service.Detail))
	}
	if runs := h.Runtime.Log.Runs(); len(runs) > 0 {
		if _, fatal := runs[0].Fatal(); fatal {
			words := q.lastWordsIn(runs[0])
			result = result.and(words.Evidence...).with("line", words.Facts["line"]).with("remedy", words.Facts["remedy"])
		}
	}
	if h.Runtime.Answer.State == "" {
		return result.only(finding.Likely)
	}
	return result
}

// releaseOf gives the version in the tag of a static pod's image, or nil.
func releaseOf(pod *host.StaticPod) *version.Version {
	if pod == nil || len(pod.Manifest.Spec.Containers) == 0 {
		return nil
	}
	release, _ := version.ParseGeneric(tagOf(pod.Manifest.Spec.Containers[0].Image))
	return release
}

func cgroupDriversDiffer(q Query, h *host.Host) Result {
	own, other := h.Kubelet.CgroupDriver, h.Runtime.CgroupDriver
	if said := q.kubeletSaid(h, "cgroup-driver"); said != nil {
		return q.correcting(h, yes(said...), own, "", "")
	}
	drivers := []string{"systemd", "cgroupfs"}
	if !h.Runtime.Configured || !slices.Contains(drivers, own.Value) || !slices.Contains(drivers, other.Value) || own.Value == other.Value {
		return no(q.noted("the kubelet's driver is %s, the runtime's %s", cmp.Or(own.Value, "not known"), cmp.Or(other.Value, "not known")))
	}
	result := yes(q.written(h, own), q.written(h, other)).with("kubeletDriver", own.Value).with("runtimeDriver", other.Value)
	if other.Line == 0 {
		result.Evidence[1] = q.inFile(h, other.File, 0, "%s does not set %s, so the driver is %s", other.File, other.Name, other.Value)
	}
	switch { // kubeadm wants systemd, so the other side is the one to change
	case own.Value != "systemd":
		own.File = cmp.Or(own.File, h.Kubelet.Flags.Named("config").Value, h.Distribution.KubeletConfig)
		result = q.correcting(h, result, own, "cgroupfs", "systemd")
	case other.Name == "SystemdCgroup":
		result = q.correcting(h, result, other, "false", "true")
	default:
		result = q.correcting(h, result, other, "cgroupfs", "systemd")
	}
	// Since 1.31 a kubelet takes the driver of a runtime that tells it: containerd 2 and CRI-O 1.28 do.
	release := releaseOf(h.Pod("kube-apiserver"))
	if old := release != nil && release.LessThan(version.MajorMinor(1, 31)); h.Runtime.TellsCgroupDriver && !old {
		return result.rated(finding.Info).only(finding.Likely).
			and(q.noted("a kubelet since 1.31 takes this runtime's driver, whatever its own file says"))
	} else if !old && h.Runtime.Answer.State != host.Answering {
		return result.only(finding.Likely)
	}
	return result
}

func conmonVersion(q Query, h *host.Host) Result {
	conmon := h.Runtime.Conmon
	if conmon.Value == "" {
		return no(q.noted("no conmon is seen to be in use"))
	}
	evidence := q.seenBy("conmon --version", "conmon is %s, by %s", conmon.Value, conmon.File)
	if !q.Params.matches(conmon.Value) {
		return no(evidence)
	}
	return yes(evidence).with("culprit", conmon.Value).with("nodeFile", conmon.File)
}
