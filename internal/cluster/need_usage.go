package cluster

import (
	"context"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/podmend/podmend/internal/finding"
)

// Usage is what one container uses, as far as that was measured.
type Usage struct {
	Container             string
	MilliCPU, MemoryBytes int64
	// Periods counts the scheduler's periods in which it wanted to run, and Throttled those in which its CPU limit stopped it.
	// Only the kubelet tells them.
	Periods, Throttled int64
}

// VolumeUsage is how full one of a pod's volumes is.
type VolumeUsage struct {
	Volume, Claim             string
	UsedBytes, AvailableBytes int64
	// NoInodes says that no file can be made, however much room there is.
	NoInodes bool
}

// UsageNeed asks metrics-server what a pod's containers use.
type UsageNeed struct{ Pod finding.Ref }

const metricsAPI, metricsVersion = "metrics.k8s.io", "v1beta1"

// UsageOf gives what metrics-server says of a pod, asking for it if need be. Without that server it gives nothing.
func (v *View) UsageOf(pod *corev1.Pod) []Usage {
	if !v.onServer() || v.Get(APIServices.Ref("", metricsVersion+"."+metricsAPI)) == nil {
		return nil
	}
	return v.Answer(UsageNeed{RefOf(pod)}).Usage
}

// About names the pod.
func (n UsageNeed) About() finding.Ref { return n.Pod }

// Lifetime gives up early, since a verdict can do without the figures.
func (UsageNeed) Lifetime() Lifetime {
	return Lifetime{Timeout: 3 * time.Second, Refresh: 30 * time.Second, Retain: time.Minute}
}

// Fetch reads the pod's metrics.
func (n UsageNeed) Fetch(ctx context.Context, source Source) (Fetched, error) {
	ref := finding.Ref{APIVersion: metricsAPI + "/" + metricsVersion, Kind: "PodMetrics", Namespace: n.Pod.Namespace, Name: n.Pod.Name}
	object, err := source.Whole(ctx, ref)
	if err != nil {
		return Fetched{}, err
	}
	var metrics struct {
		Containers []struct {
			Name  string              `json:"name"`
			Usage corev1.ResourceList `json:"usage"`
		} `json:"containers"`
	}
	err = runtime.DefaultUnstructuredConverter.FromUnstructured(object.Object, &metrics)
	var fetched Fetched
	for _, c := range metrics.Containers {
		use := Usage{Container: c.Name, MilliCPU: c.Usage.Cpu().MilliValue(), MemoryBytes: c.Usage.Memory().Value()}
		fetched.Usage = append(fetched.Usage, use)
	}
	return fetched, err
}
