package host

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"
)

const podLogs = "/var/log/pods"

// Run is one run of a static pod's container. Without the runtime, all that is known of it comes from its log.
type Run struct {
	Container
	Log Log
	// Told says that the runtime told of it.
	Told bool
}

// Life is how long the run lasted, or has lasted by now.
func (r Run) Life(now time.Time) time.Duration {
	if !r.Told {
		now = r.Log.Last().Time
	}
	return max(cmp.Or(r.Ended, now).Sub(r.Created), 0)
}

// runsOf gives the last two runs of the newest pod that was made from a manifest.
func (r *reader) runsOf(pod *StaticPod, runtime RuntimeAnswer) []Run {
	const kept = 2
	if pod.Fault != nil {
		return nil
	}
	runs := r.loggedRuns(pod)
	if runtime.State == Answering {
		runs = r.toldRuns(pod, runtime.Containers)
	}
	runs = runs[:min(len(runs), kept)]
	for i := range runs {
		run := &runs[i]
		if run.Log = r.containerLog(run.LogFile); run.Told || len(run.Log.Lines) == 0 {
			continue
		}
		run.Created = run.Log.Lines[0].Time
		if line, fatal := run.Log.Fatal(); fatal {
			run.Ended = cmp.Or(line.Time, run.Log.Written)
		}
	}
	return runs
}

func (r *reader) toldRuns(pod *StaticPod, containers []Container) (runs []Run) {
	for _, container := range containers {
		if container.Namespace == pod.Namespace() && strings.HasPrefix(container.Pod, pod.Manifest.Name+"-") &&
			container.Name == pod.Manifest.Spec.Containers[0].Name {
			runs = append(runs, Run{Container: container, Told: true})
		}
	}
	// One that runs comes first: after an edit was taken back, the runtime may still hold newer ones of the edited pod.
	slices.SortFunc(runs, func(a, b Run) int {
		return cmp.Or(slices.Index([]bool{true, false}, a.Running)-slices.Index([]bool{true, false}, b.Running),
			b.Created.Compare(a.Created))
	})
	if len(runs) == 0 {
		return nil
	}
	newest := runs[0].PodUID
	return slices.DeleteFunc(runs, func(run Run) bool { return run.PodUID != newest })
}

func (r *reader) loggedRuns(pod *StaticPod) (newest []Run) {
	if !r.expect(podLogs) {
		return nil
	}
	for _, folder := range r.list(podLogs, pod.Namespace()+"_*") {
		if !strings.HasPrefix(path.Base(folder), pod.Namespace()+"_"+pod.Manifest.Name+"-") {
			continue
		}
		var runs []Run
		for _, file := range r.list(path.Join(folder, pod.Manifest.Spec.Containers[0].Name), "*.log") {
			attempt, _ := strconv.Atoi(stem(file))
			runs = append(runs, Run{Container: Container{Attempt: attempt, LogFile: file}})
		}
		slices.SortFunc(runs, func(a, b Run) int { return b.Attempt - a.Attempt })
		if len(runs) > 0 && (newest == nil || r.lastWritten(runs[0].LogFile).After(r.lastWritten(newest[0].LogFile))) {
			newest = runs
		}
	}
	return newest
}

// lastWritten goes by a log's own times, which a copy keeps.
func (r *reader) lastWritten(file string) time.Time {
	log := r.containerLog(file)
	return cmp.Or(log.Last().Time, log.Written)
}

// PodsRunHere reports whether there is a log of a pod whose name has one of these prefixes.
func (h *Host) PodsRunHere(prefixes []string) bool {
	return slices.ContainsFunc(h.Files[podLogs].Names, func(folder string) bool {
		_, pod, _ := strings.Cut(folder, "_")
		return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(pod, prefix+"-") })
	})
}
