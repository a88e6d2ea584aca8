package probes

import (
	"fmt"
	"slices"
	"strconv"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/finding"
)

func init() {
	register("cpu-throttled", "The container's CPU limit holds it back, by the kubelet's counters or by metrics-server.", cpuThrottled).
		sets("container", "that container").sets("cpuLimit", "its limit").sets("cpuHigher", "a limit to try next").
		sets("throttling", "how much it is held back, in words")
	register("volume-measured-full", "The kubelet's figures show that one of the pod's claims has no room left. Suspects the claim.",
		volumeMeasuredFull).setsAll(claimFacts)
	register("usage", "The container's use is known, from the kubelet or from metrics-server.", usageKnown).
		sets("cpuMillicores", "the CPU that it uses").sets("memoryBytes", "the memory that it uses").
		sets("memoryPercent", "that memory, as a share of its limit").
		sets("throttledPercent", "the share of periods in which it was throttled")
}

// measured gives the kubelet's figures for a pod, if an active check has read them.
func (q Query) measured(pod *corev1.Pod) (cluster.Checked, bool) {
	return q.checkAt(pod, cluster.Measure, 0)
}

func (q Query) measuredTrouble(pod *corev1.Pod) bool {
	_, ok := q.measured(pod)
	return ok && (cpuThrottled(q, pod).Answer == Yes || volumeMeasuredFull(q, pod).Answer == Yes)
}

// usageOf prefers the kubelet's figures, which tell more.
func (q Query) usageOf(pod *corev1.Pod) ([]cluster.Usage, func(text string) finding.Evidence) {
	if figures, ok := q.measured(pod); ok {
		return figures.Usage, func(text string) finding.Evidence {
			return finding.Evidence{Source: finding.FromCheck, Text: checkedMark + text, Time: figures.Time}
		}
	}
	return q.View.UsageOf(pod), func(text string) finding.Evidence {
		look := q.kubectl(pod.Namespace, "top", "pod", pod.Name, "--containers")
		return finding.Evidence{Source: finding.FromStatus, Text: text, Look: look}
	}
}

func throttledPercent(use cluster.Usage) int64 {
	const fewest = 20 // two seconds of them
	if use.Periods < fewest {
		return 0
	}
	return 100 * use.Throttled / use.Periods
}

func usageText(use cluster.Usage) string {
	text := fmt.Sprintf("%s uses %dm of CPU and %dMi of memory", use.Container, use.MilliCPU, use.MemoryBytes>>20)
	if percent := throttledPercent(use); percent > 0 {
		text += fmt.Sprintf(", and is throttled in %d%% of periods", percent)
	}
	return text
}

func usageKnown(q Query, pod *corev1.Pod) Result {
	container, _ := q.container(pod)
	usage, evidence := q.usageOf(pod)
	use := first(usage, func(use cluster.Usage) bool { return use.Container == container.Name })
	if use.Container == "" {
		return Result{Answer: Unknown}.and(q.status(pod, "metrics-server gives no figures for it, and its kubelet has not been asked"))
	}
	number := func(n int64) string { return strconv.FormatInt(n, 10) }
	result := yes(evidence(usageText(use))).with("cpuMillicores", number(use.MilliCPU)).with("memoryBytes", number(use.MemoryBytes))
	if limit, _ := limitInForce(pod, container); limit.Value() > 0 {
		result = result.with("memoryPercent", number(100*use.MemoryBytes/limit.Value()))
	}
	if use.Periods > 0 {
		result = result.with("throttledPercent", number(throttledPercent(use)))
	}
	return result
}

func cpuThrottled(q Query, pod *corev1.Pod) Result {
	limited := func(c corev1.Container) bool { return !c.Resources.Limits.Cpu().IsZero() }
	if !slices.ContainsFunc(pod.Spec.Containers, limited) {
		return no(q.spec(pod, "it has no CPU limit"))
	}
	// A batch worker is throttled all its life, and none the worse: it takes a sign of harm too.
	slow := first(q.View.Checks(func(c *cluster.Checked) bool { return c.To == cluster.RefOf(pod) && c.Kind == cluster.Get }), isSlow)
	harmed := slow.Kind != "" || q.Facts["manner"] == string(timedOut) || slices.Contains([]string{"503", "504"}, q.Facts["status"])
	if _, measured := q.measured(pod); !harmed && (!measured || q.Facts["probe"] != "") {
		return no(q.status(pod, "nothing shows that it is slow"))
	}
	usage, evidence := q.usageOf(pod)
	for _, container := range filter(pod.Spec.Containers, limited) {
		use := first(usage, func(use cluster.Usage) bool { return use.Container == container.Name })
		limit := container.Resources.Limits.Cpu()
		var result Result
		switch percent := throttledPercent(use); {
		case percent >= 25 && harmed:
			result = yes().with("throttling", fmt.Sprintf("in %d%% of periods", percent))
		case percent >= 75:
			result = yes().with("throttling", fmt.Sprintf("in %d%% of periods", percent)).only(finding.Likely)
		case use.Periods == 0 && harmed && 10*use.MilliCPU >= 9*limit.MilliValue():
			result = yes().with("throttling", fmt.Sprintf("since it uses %dm", use.MilliCPU)).only(finding.Likely)
		default:
			continue
		}
		result = result.and(evidence(usageText(use)), q.spec(pod, "%s may use %s of CPU", container.Name, limit.String()))
		if slow.Kind != "" {
			result = result.and(q.checked(slow))
		}
		doubled := resource.NewMilliQuantity(max(2*limit.MilliValue(), 500), resource.DecimalSI) // less is throttled by any burst
		higher := q.allowed(pod.Namespace, corev1.ResourceCPU, *doubled)
		if higher.Cmp(*limit) > 0 {
			result = result.with("cpuHigher", higher.String())
		}
		return result.with("container", container.Name).with("cpuLimit", limit.String())
	}
	if len(usage) == 0 {
		return no(q.status(pod, "there are no figures of its use; a live test reads them from the kubelet"))
	}
	return no(evidence(usageText(usage[0])))
}

func isSlow(c cluster.Checked) bool {
	return c.Ran() && c.Outcome != cluster.Refused && (c.Latency > 500*time.Millisecond || c.Lost > 0)
}

func volumeMeasuredFull(q Query, pod *corev1.Pod) Result {
	figures, _ := q.measured(pod)
	container, _ := q.container(pod)
	for _, volume := range figures.Volumes {
		noRoom := volume.UsedBytes > 0 && volume.AvailableBytes < min(volume.UsedBytes/100, 1<<30)
		mount := first(container.VolumeMounts, func(mount corev1.VolumeMount) bool { return mount.Name == volume.Volume })
		if volume.Claim != "" && (noRoom || volume.NoInodes) {
			text := fmt.Sprintf("claim %s has %dMi left, with %dMi used", volume.Claim, volume.AvailableBytes>>20, volume.UsedBytes>>20)
			if volume.NoInodes {
				text += ", and no free inode"
			}
			result := yes(finding.Evidence{Source: finding.FromCheck, Text: checkedMark + text, Time: figures.Time}).
				with("claim", volume.Claim).with("volume", volume.Volume).with("mountPath", mount.MountPath).
				suspecting(cluster.Claims.Ref(pod.Namespace, volume.Claim))
			if claim, seen := cluster.Claims.Get(q.View, pod.Namespace, volume.Claim); seen {
				return q.roomToGrow(result, claim)
			}
			return result
		}
	}
	return no(q.status(pod, "no figures show a full volume"))
}
