package triage

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/util/duration"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/cluster/host"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/redact"
	"github.com/podmend/podmend/internal/text/phrase"
)

// The kinds of a node's parts, besides its static pods.
const (
	ServerPart  = "API server"
	KubeletPart = "kubelet"
	RuntimePart = "runtime"
)

// Parts lists what was checked on a host, with the findings laid along it. It is no second diagnosis.
func (s State) Parts() []finding.Hop {
	h := s.View.Host()
	if h == nil || !h.IsNode() {
		return nil
	}
	var parts []finding.Hop
	add := func(ref finding.Ref, state finding.HopState, summary string, concerns func(finding.Finding) bool) {
		part := finding.Hop{Ref: ref, State: state, Summary: redact.Credentials(summary), Evidence: []finding.Evidence{}}
		for _, f := range s.Findings {
			if concerns(f) && f.Severity != finding.Info {
				part.State, part.Findings = finding.HopFailing, append(part.Findings, f.ID)
			}
		}
		parts = append(parts, part)
	}
	part := func(kind string, told report, causes ...string) {
		add(finding.Ref{Kind: kind}, told.state, told.summary, func(f finding.Finding) bool { return slices.Contains(causes, f.Cause) })
	}
	if h.Connection != nil {
		last := h.Connection.Hops[len(h.Connection.Hops)-1]
		if h.Connection.Fault != "" {
			last = h.Connection.Failing()
		}
		part(ServerPart, report{last.State, last.Summary}, "api-endpoint-unreachable")
	}
	part(KubeletPart, kubeletReport(h), "kubelet-down", "kubelet-misconfigured", "swap-enabled")
	part(RuntimePart, runtimeReport(h), "runtime-down", "runtime-misconfigured", "cgroup-driver-mismatch", "exec-probe-runtime-error")
	for _, pod := range h.Pods {
		ref, told := cluster.Pods.Ref(pod.Namespace(), pod.Name), podReport(h, pod)
		add(ref, told.state, told.summary, func(f finding.Finding) bool { return slices.Contains(reach(f), ref) })
	}
	part("certificates", certificateReport(h), "certificate-expired", "clock-skew")
	part("kubeconfigs", known(len(h.Kubeconfigs) > 0, phrase.Count(len(h.Kubeconfigs), "file")+" read"), "kubeconfig-wrong")
	part("disks", diskReport(h), "host-disk-full")
	var network string
	if files := h.Network.Files; len(files) > 0 {
		network = "by " + path.Base(files[0].File)
	}
	part("pod network", known(network != "", network), "cni-not-ready", "kernel-prerequisite")
	return parts
}

type report struct {
	state   finding.HopState
	summary string
}

func known(is bool, summary string) report {
	if !is {
		return report{finding.HopUnknown, "not seen"}
	}
	return report{finding.HopOK, summary}
}

func kubeletReport(h *host.Host) report {
	switch unit := h.Kubelet.Unit; {
	case h.Kubelet.Process != nil || unit.State == "active":
		return report{finding.HopOK, "running"}
	case h.Processes != nil || unit.State != "":
		return report{finding.HopFailing, "not running"}
	}
	return report{finding.HopUnknown, "only its files were read"}
}

func runtimeReport(h *host.Host) report {
	switch answer := h.Runtime.Answer; answer.State {
	case host.Answering:
		return report{finding.HopOK, answer.Version + " answers"}
	case host.Silent, host.WithoutCRI:
		return report{finding.HopFailing, h.Runtime.Name + ": " + answer.Why}
	default:
		return report{finding.HopUnknown, h.Runtime.Name + " was not asked"}
	}
}

func podReport(h *host.Host, pod *host.StaticPod) report {
	switch {
	case pod.CopyOf != "":
		return report{finding.HopFailing, "a copy of " + path.Base(pod.CopyOf)}
	case pod.Fault != nil:
		return report{finding.HopFailing, "its manifest cannot be loaded"}
	case len(pod.Runs) == 0 && h.Runtime.Answer.State == host.Answering:
		return report{finding.HopUnknown, "no container yet"}
	case len(pod.Runs) == 0:
		return report{finding.HopUnknown, "only its manifest was read"}
	}
	run := pod.Runs[0]
	again := ""
	if run.Attempt > 0 {
		again = ", after " + phrase.Count(run.Attempt, "restart")
	}
	switch life := duration.HumanDuration(run.Life(h.Time)); {
	case run.Running:
		return report{finding.HopOK, "running for " + life + again}
	case !run.Ended.IsZero():
		return report{finding.HopFailing, "ended" + again}
	}
	return report{finding.HopUnknown, "its log does not end in a failure"}
}

func certificateReport(h *host.Host) report {
	if len(h.Certificates) == 0 {
		return known(false, "")
	}
	first := slices.MinFunc(h.Certificates, func(a, b host.Certificate) int { return a.NotAfter.Compare(b.NotAfter) })
	return known(true, fmt.Sprintf("%d read; the earliest end is %s", len(h.Certificates), first.NotAfter.UTC().Format("2006-01-02")))
}

func diskReport(h *host.Host) report {
	if len(h.System.DataFolders) == 0 {
		return known(false, "")
	}
	free := func(folder string) uint64 { return h.Disks[folder].FreeBytes * 100 / h.Disks[folder].Bytes }
	fullest := slices.MinFunc(h.System.DataFolders, func(a, b string) int { return cmp.Compare(free(a), free(b)) })
	return known(true, fmt.Sprintf("%d%% free under %s", free(fullest), fullest))
}

// failingStart is the longest that a part of the control plane lives when it cannot start.
const failingStart = time.Minute

// assessHost holds against a repair on a node whatever is still wrong there that was not wrong apart from it.
func (v *verifier) assessHost(s *assessment, state State) {
	v.weighFindings(s, state)
	// A server that is only starting stands in the way, but is no new fault.
	s.newFaults = slices.DeleteFunc(s.newFaults, func(f finding.Finding) bool { return f.Details["state"] == "starting" })
	h, before := state.View.Host(), v.Before.View.Host()
	for _, gap := range h.Unseen {
		if strings.HasPrefix(gap.What, "/") && before.Has(gap.What) && h.Files[gap.What].Presence == host.Unreadable {
			s.remain("podmend can no longer read %s", gap.What)
		}
	}
	for _, pod := range before.Pods {
		if ref := cluster.Pods.Ref(pod.Namespace(), pod.Name); pod.Program != "" && pod.CopyOf == "" && !s.excused[ref] {
			switch now := h.Pod(pod.Program); {
			case now == nil:
				s.remain("%s has no manifest any more", pod.Program)
			case h.Runtime.Answer.State == host.Answering && (len(now.Runs) == 0 || !now.Runs[0].Running):
				s.remain("%s does not run yet", pod.Program)
			}
		}
	}
	if !h.Running() {
		s.aside = append(s.aside, "only the files were judged, since nothing runs in a folder")
	}
}

func blindOnHost(h *host.Host) error {
	if h.IsNode() {
		return nil
	}
	return errors.New("this machine is no Kubernetes node: it has neither /etc/kubernetes, /var/lib/kubelet nor /var/lib/rancher")
}
