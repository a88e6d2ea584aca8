package probes

import (
	"cmp"
	"time"

	"github.com/podmend/podmend/internal/cluster/host"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/vendors"
)

func init() {
	registerHost("etcd-ailing", "The log of this node's etcd tells of an alarm that was not cleared, or of no leader.", etcdAiling).
		tells("space", "Its database has reached its quota").tells("corrupt", "Its members' data differ").
		tells("leaderless", "It has no leader").
		sets("etcdAuthority", "etcd's authority").sets("etcdCertificate", "a certificate that it accepts").
		sets("etcdKey", "the path of its key")
}

func etcdAiling(q Query, h *host.Host) Result {
	const election, recent = 5 * time.Second, 2 * time.Minute
	log, pod, result := h.Kubelet.Log, h.Pod("etcd"), yes().with("nodeFile", h.Distribution.Settings) // K3s has etcd inside it
	if pod != nil && len(pod.Runs) > 0 {
		log, result = pod.Runs[0].Log, yes().with("nodeFile", pod.File).with("etcdAuthority", pod.Input("trusted-ca-file").OnHost).
			with("etcdCertificate", pod.Input("cert-file").OnHost).with("etcdKey", pod.Input("key-file").OnHost)
		result.Victims = []finding.Affected{{Ref: podRef(pod), State: "unhealthy"}}
	} else if !h.Distribution.Generates() {
		return no(q.noted("no log of etcd is at hand"))
	}
	var alarm string
	var raised, lost, lastLost host.LogLine
	for _, line := range log.Lines {
		signature := vendors.Topic("host-etcd").Match("", line.Text)
		switch {
		case signature == nil:
		case signature.Means == "disarmed":
			alarm, raised = "", host.LogLine{}
		case signature.Means == "led":
			lost = host.LogLine{}
		case signature.Means == "leaderless":
			lost, lastLost = cmp.Or(lost, line), line
		default:
			alarm, raised = signature.Means, cmp.Or(raised, line)
		}
	}
	now := log.Last().Time
	if h.Running() {
		now = h.Time
	}
	switch {
	case alarm != "":
		return result.as(alarm).and(q.logged(log, raised), q.noted("no later line clears that alarm")).since(raised.Time)
	case lost.Text != "" && now.Sub(lastLost.Time) < recent && (!h.Running() || now.Sub(lost.Time) > election):
		return result.as("leaderless").and(q.logged(log, lastLost), q.noted("no later line names a leader")).since(lost.Time)
	}
	return no(q.seenBy(log.Look, "its log tells of no alarm, and of no lost leader"))
}
