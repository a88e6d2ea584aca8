package changes

import (
	"cmp"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/cluster/health"
	"github.com/podmend/podmend/internal/cluster/podspec"
	"github.com/podmend/podmend/internal/finding"
)

// Trouble is a container that fails.
type Trouble struct {
	Pod       *corev1.Pod
	Container string
	// Serving says that it fails its requests though it is ready, and Began since when, if that is known.
	Serving bool
	Began   time.Time
}

// A Suspect is an edit of a ConfigMap or Secret that a container's trouble followed.
type Suspect struct {
	Settings cluster.Object
	cluster.Write
	// Keys are those that the write may have set, and that the container reads. There are none if they are not recorded.
	Keys []string
	// Witness says what was well before it.
	Witness Witness
	// Released says that the template has changed since as well, so that the edit is only one of two suspects.
	Released bool
	// Remote says that more than an hour passed before the trouble began.
	Remote bool
	// Remade says that the object was deleted and made again.
	Remade bool
}

const (
	// reloadLag is how long an edit may take to reach a mounted file, and a program that watches it.
	reloadLag = 3 * time.Minute
	// together is how far apart the writes of one release may be.
	together = time.Minute
	recently = time.Hour
)

// Suspects lists, newest first, the edits that a container fails with and was not seen to fail without: one for each object.
func Suspects(view *cluster.View, trouble Trouble) (suspects []Suspect) {
	status := cluster.ContainerStatus(trouble.Pod, trouble.Container)
	if status == nil {
		return nil
	}
	for _, read := range readingsOf(trouble.Pod, trouble.Container) {
		settings := view.Get(read.ref)
		if settings == nil {
			continue
		}
		for _, suspect := range read.edits(settings) {
			if (inquiry{view, trouble, status, read}).fits(&suspect) {
				suspects = append(suspects, suspect)
				break
			}
		}
	}
	slices.SortStableFunc(suspects, func(a, b Suspect) int { return b.Time.Compare(a.Time) })
	return suspects
}

// A reading is how a container takes in one ConfigMap or Secret.
type reading struct {
	ref finding.Ref
	// keys are those that it takes, unless it takes all.
	keys []string
	all  bool
	// live is set for a mounted volume, whose files change under a running program.
	live     bool
	required bool
}

// readingsOf counts in what the init containers read, since they often prepare a file for the others.
func readingsOf(pod *corev1.Pod, container string) (readings []*reading) {
	note := func(use podspec.Reference, key string, live bool) {
		ref := use.Kind.Ref(pod.Namespace, use.Name)
		at := slices.IndexFunc(readings, func(r *reading) bool { return r.ref == ref })
		if at < 0 {
			at, readings = len(readings), append(readings, &reading{ref: ref})
		}
		r := readings[at]
		r.keys, r.all, r.live, r.required = append(r.keys, key), r.all || key == "", r.live || live, r.required || !use.Optional
	}
	uses := podspec.Uses(&pod.Spec)
	for _, reader := range slices.Concat(pod.Spec.InitContainers, pod.Spec.Containers) {
		prepares := slices.ContainsFunc(pod.Spec.InitContainers, func(c corev1.Container) bool { return c.Name == reader.Name }) &&
			!cluster.IsSidecar(&reader)
		if reader.Name != container && !prepares {
			continue
		}
		for _, use := range uses {
			if use.Container == reader.Name {
				note(use, use.Key, false)
			}
			// A volume with items has a reference of its own for each.
			itemized := use.Key == "" && slices.ContainsFunc(uses, func(item podspec.Reference) bool {
				return item.NameField == use.NameField && item.Key != ""
			})
			for _, mount := range reader.VolumeMounts {
				if strings.HasPrefix(use.NameField, "volumes[name="+mount.Name+"]") && !itemized {
					note(use, cmp.Or(use.Key, mount.SubPath), mount.SubPath == "" && reader.Name == container)
				}
			}
		}
	}
	return readings
}

// edits lists, newest first, the writes that may have reached the container.
func (r *reading) edits(settings cluster.Object) (edits []Suspect) {
	for _, write := range Edits(settings) {
		suspect, unrecorded := Suspect{Settings: settings, Write: write}, false
		for _, field := range write.Fields {
			if _, key, named := strings.Cut(field, "."); !named {
				unrecorded = true
			} else if r.all || slices.Contains(r.keys, key) {
				suspect.Keys = append(suspect.Keys, key)
			}
		}
		if unrecorded || len(suspect.Keys) > 0 {
			edits = append(edits, suspect)
		}
	}
	if writes := cluster.WritesOf(settings); r.required && len(writes) > 0 && !selfWritten(settings) {
		made := cluster.Write{Time: settings.GetCreationTimestamp().Time, Manager: writes[len(writes)-1].Manager}
		edits = append(edits, Suspect{Settings: settings, Write: made, Remade: true})
	}
	return edits
}

// An inquiry asks whether the edits of one object explain one container's trouble.
type inquiry struct {
	view *cluster.View
	Trouble
	status *corev1.ContainerStatus
	read   *reading
}

// fits reports whether the trouble follows an edit, and completes the suspect.
func (q inquiry) fits(suspect *Suspect) bool {
	if suspect.Remade && !q.ranBefore(suspect.Time) {
		return false // it is the object's first creation, for all that can be told
	}
	life := courseOf(q.view, q.Pod, q.status)
	began, read := q.failsWith(life, suspect.Time)
	if !read || !q.Serving && q.thrivesWith(suspect.Time) {
		return false
	}
	suspect.Remote = began.Sub(suspect.Time) > recently
	if life.first.Before(suspect.Time) {
		// An old edit may have been read, and borne, at an earlier restart.
		suspect.Witness = q.ownWitness(life, suspect.Time)
		return suspect.Witness.Proof != Refuted && (!suspect.Remote || life.oneLoop(q.view.Now()))
	}
	if !q.Serving && life.ranWell() {
		return false
	}
	suspect.Witness, suspect.Released = q.otherWitness(suspect.Time)
	return suspect.Witness.Proof != Refuted
}

// ranBefore reports whether a replica that cannot start without the object was running before a moment.
func (q inquiry) ranBefore(moment time.Time) bool {
	return slices.ContainsFunc(q.view.Siblings(q.Pod), func(pod *corev1.Pod) bool {
		status := cluster.ContainerStatus(pod, q.Container)
		if status == nil || !pod.CreationTimestamp.Time.Before(moment) {
			return false
		}
		life := courseOf(q.view, pod, status)
		return life.firstSeen && life.first.Before(moment) &&
			slices.ContainsFunc(readingsOf(pod, q.Container), func(r *reading) bool { return r.ref == q.read.ref && r.required })
	})
}

// failsWith reports whether the run that fails has read an edit, and gives when the trouble began.
func (q inquiry) failsWith(life course, edit time.Time) (began time.Time, read bool) {
	if began = life.trouble; q.Serving {
		began = cmp.Or(q.Began, q.view.Now())
		if !life.run.Before(edit) {
			return began, !began.Before(edit) && began.Sub(life.run) < recently
		}
		lag := reloadLag
		if q.Began.IsZero() { // it began at some time before now
			lag = recently / 2
		}
		return began, q.read.live && (Window{From: edit, To: edit.Add(lag)}).Holds(began)
	}
	return began, !life.run.Before(edit) || q.read.live && (Window{From: edit, To: edit.Add(reloadLag)}).Holds(began)
}

// thrivesWith reports whether a replica of the same revision has started since an edit, and is well.
func (q inquiry) thrivesWith(edit time.Time) bool {
	probation := health.Life(cluster.LastRun(q.status)) + 10*time.Second
	return slices.ContainsFunc(q.view.Siblings(q.Pod), func(pod *corev1.Pod) bool {
		started := runningSince(pod, q.Container)
		return started.After(edit) && health.SameRevision(pod, q.Pod) && health.Sound(q.view, pod) && q.view.Elapsed(started, probation)
	})
}

func runningSince(pod *corev1.Pod, container string) time.Time {
	if status := cluster.ContainerStatus(pod, container); status != nil && status.State.Running != nil {
		return status.State.Running.StartedAt.Time
	}
	return time.Time{}
}
