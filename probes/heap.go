package probes

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/podmend/podmend/internal/text/logtext"
	"github.com/podmend/podmend/internal/vendors"
)

var heapFacts = []Term{
	{"heapFlag", "the flag that sets the heap's ceiling"},
	{"heapToFit", "that flag, set to what the memory limit has room for"},
}

func init() {
	register("heap-ceiling", "The container fails on its last words. This probe looks up its heap's ceiling and its memory limit.",
		heapCeiling).setsAll(heapFacts).sets("limit", "the memory limit in force").
		sets("heapOptions", "the variable that would take the flag, if nothing sets either").
		sets("heapDefault", "what the ceiling is without a flag").sets("heapTight", "the limit, if it has no room for a larger heap")
}

// heapSetting is where a container's spec sets its heap's ceiling.
type heapSetting struct {
	heap        vendors.Heap
	flag, place string
	size        int64
}

// heapSettingOf looks through the variables and then the command line, since the last that a runtime reads counts.
func (q Query) heapSettingOf(pod *corev1.Pod, container *corev1.Container, heaps []vendors.Heap, limit int64) (found heapSetting) {
	look := func(text, place string) {
		for _, heap := range heaps {
			if flag, size := heap.Ceiling(text, limit); flag != "" {
				found = heapSetting{heap, flag, place, size}
			}
		}
	}
	for _, from := range container.EnvFrom {
		if from.ConfigMapRef != nil {
			data := q.settingsIn(pod.Namespace, from.ConfigMapRef.Name).Data
			for _, key := range slices.Sorted(maps.Keys(data)) {
				look(from.Prefix+key+"="+data[key], key+" of ConfigMap "+from.ConfigMapRef.Name)
			}
		}
	}
	for _, variable := range container.Env {
		look(variable.Name+"="+variable.Value, variable.Name)
		if from := variable.ValueFrom; from != nil && from.ConfigMapKeyRef != nil {
			ref := from.ConfigMapKeyRef
			look(variable.Name+"="+q.settingsIn(pod.Namespace, ref.Name).Data[ref.Key], ref.Key+" of ConfigMap "+ref.Name)
		}
	}
	look(scriptOf(container), "its command line")
	return found
}

const mebibyte = 1 << 20

// heapRoom is how much of a memory limit a heap can have: threads, code and buffers need the rest.
func heapRoom(limit int64) int64 { return limit / 4 * 3 }

func flagFor(heap vendors.Heap, size int64) string {
	if heap.Write == "" {
		return ""
	}
	return fmt.Sprintf(heap.Write, size/mebibyte)
}

func heapCeiling(q Query, pod *corev1.Pod) Result {
	return q.weighed(pod, func(block logtext.Block) Result {
		container, _ := q.container(pod)
		limit, _ := limitInForce(pod, container)
		result, beside := yes(), container.Name+" has no memory limit"
		if !limit.IsZero() {
			result, beside = result.with("limit", limit.String()), container.Name+" may use "+limit.String()
		}
		heaps := filter(vendors.Conventions().Heaps, func(heap vendors.Heap) bool {
			return slices.ContainsFunc(block.Lines, heap.Exhausted.MatchString)
		})
		if len(heaps) == 0 { // it is another ceiling, which the heap's flag does not lift
			return result.and(q.spec(pod, "%s", beside)).agreedIf(false)
		}
		heap, room := heaps[0], heapRoom(limit.Value())
		set := q.heapSettingOf(pod, container, heaps, limit.Value())
		if set.flag == "" {
			const worthSetting = 512 * mebibyte // below it, the defaults are a larger share
			result = result.and(q.spec(pod, "the spec sets no heap size for %s, and %s", heap.Runtime, beside)).
				with("heapDefault", heap.Default)
			if limit.Value() >= worthSetting && heap.Options != "" && q.isGiven(pod.Namespace, container, heap.Options) == No {
				result = result.with("heapToFit", flagFor(heap, room)).with("heapOptions", heap.Options)
			}
			return result.agreedIf(false)
		}
		result = result.and(q.spec(pod, "%s in %s caps the heap, and %s", set.flag, set.place, beside)).with("heapFlag", set.flag)
		if set.size+set.size/10 < room {
			return result.with("heapToFit", flagFor(heap, room))
		}
		return result.with("heapTight", result.Facts["limit"])
	})
}

// heapAboveLimit finds a heap that may grow to all of a memory limit, so that the kernel steps in before the collector does.
// It also gives the limit that such a heap needs.
func (q Query) heapAboveLimit(result Result, pod *corev1.Pod, container *corev1.Container, limit resource.Quantity) (Result, int64) {
	set := q.heapSettingOf(pod, container, vendors.Conventions().Heaps, limit.Value())
	if set.size < limit.Value()/10*9 {
		return result, 0
	}
	result = result.and(q.spec(pod, "%s in %s lets the heap alone fill that", set.flag, set.place)).
		with("heapFlag", set.flag).with("heapToFit", flagFor(set.heap, heapRoom(limit.Value())))
	if strings.Contains(set.flag, "Percentage") { // it grows with the limit
		return result, 0
	}
	const step = 64 * mebibyte
	return result, (set.size/3*4 + step - 1) / step * step
}
