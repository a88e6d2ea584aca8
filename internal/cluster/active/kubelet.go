package active

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/prometheus/common/expfmt"
	"github.com/prometheus/common/model"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/finding"
)

// summary is the part of the kubelet's /stats/summary that probes use.
type summary struct {
	Pods []struct {
		PodRef     struct{ Namespace, Name string }
		Containers []struct {
			Name   string
			CPU    struct{ UsageNanoCores int64 }
			Memory struct{ WorkingSetBytes int64 }
		}
		Volume []struct {
			Name                              string
			UsedBytes, AvailableBytes, Inodes int64
			InodesFree                        int64
			PVCRef                            struct{ Name string }
		}
	}
}

func (r runner) kubelet(ctx context.Context, node, path string) (io.ReadCloser, error) {
	return r.core.Get().Resource("nodes").Name(node).SubResource("proxy").Suffix(path).Stream(ctx)
}

// measure reads the figures of some pods on one node.
func (r runner) measure(ctx context.Context, node string, pods []*cluster.Checked) {
	var figures summary
	limited, cancel := context.WithTimeout(ctx, checkTimeout)
	defer cancel()
	body, err := r.kubelet(limited, node, "stats/summary")
	if err == nil {
		err = errors.Join(json.NewDecoder(body).Decode(&figures), body.Close())
	}
	var throttling map[containerKey]cluster.Usage
	if err == nil {
		throttling = r.throttling(ctx, node, pods)
	}
	for _, result := range pods {
		result.Outcome, result.Said = cluster.NotRun, "the kubelet has no figures of it yet"
		for _, pod := range figures.Pods {
			if cluster.Pods.Ref(pod.PodRef.Namespace, pod.PodRef.Name) != result.To {
				continue
			}
			result.Outcome, result.Said = cluster.Answered, "read"
			for _, c := range pod.Containers {
				use := throttling[containerKey{result.To, c.Name}]
				use.Container, use.MilliCPU, use.MemoryBytes = c.Name, c.CPU.UsageNanoCores/1e6, c.Memory.WorkingSetBytes
				result.Usage = append(result.Usage, use)
			}
			for _, v := range pod.Volume {
				result.Volumes = append(result.Volumes, cluster.VolumeUsage{
					Volume: v.Name, Claim: v.PVCRef.Name, UsedBytes: v.UsedBytes, AvailableBytes: v.AvailableBytes,
					NoInodes: v.Inodes > 0 && v.InodesFree == 0,
				})
			}
		}
		conclude(result, err)
	}
}

type containerKey struct {
	pod  finding.Ref
	name string
}

// throttling gives how the counters move now. Their totals would blame a container for a busy start long ago.
// The kubelet renews them every 10 to 20 s, so it waits only for a container that has been throttled much at all.
func (r runner) throttling(ctx context.Context, node string, pods []*cluster.Checked) map[containerKey]cluster.Usage {
	const gap, readings = 4 * time.Second, 6
	first, moved := r.counters(ctx, node, pods), map[containerKey]cluster.Usage{}
	awaited := func() bool {
		for key, total := range first {
			if 20*total.Throttled > total.Periods && moved[key].Periods == 0 {
				return true
			}
		}
		return false
	}
	for i := 0; i < readings && awaited(); i++ {
		select {
		case <-ctx.Done():
			return moved
		case <-time.After(gap):
		}
		for key, total := range r.counters(ctx, node, pods) {
			if before, ok := first[key]; ok && total.Periods > before.Periods {
				moved[key] = cluster.Usage{Periods: total.Periods - before.Periods, Throttled: total.Throttled - before.Throttled}
			}
		}
	}
	return moved
}

const periodsMetric, throttledMetric = "container_cpu_cfs_periods_total", "container_cpu_cfs_throttled_periods_total"

// counters gives nothing where they cannot be read: the other figures still stand.
func (r runner) counters(ctx context.Context, node string, pods []*cluster.Checked) map[containerKey]cluster.Usage {
	body, err := r.kubelet(ctx, node, "metrics/cadvisor")
	if err != nil {
		return nil
	}
	defer body.Close()
	var wanted bytes.Buffer // of the megabytes that a full node gives
	for lines := bufio.NewScanner(body); lines.Scan(); {
		if line := lines.Text(); strings.HasPrefix(line, periodsMetric) || strings.HasPrefix(line, throttledMetric) {
			wanted.WriteString(line + "\n")
		}
	}
	parser := expfmt.NewTextParser(model.UTF8Validation)
	families, _ := parser.TextToMetricFamilies(&wanted)
	totals := map[containerKey]cluster.Usage{}
	for name, family := range families {
		for _, metric := range family.GetMetric() {
			labels := map[string]string{}
			for _, label := range metric.GetLabel() {
				labels[label.GetName()] = label.GetValue()
			}
			key := containerKey{cluster.Pods.Ref(labels["namespace"], labels["pod"]), labels["container"]}
			if key.name == "" || !slices.ContainsFunc(pods, func(result *cluster.Checked) bool { return result.To == key.pod }) {
				continue
			}
			total := totals[key]
			if count := int64(metric.GetUntyped().GetValue()); name == periodsMetric {
				total.Periods += count
			} else {
				total.Throttled += count
			}
			totals[key] = total
		}
	}
	return totals
}
