package probes

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	"k8s.io/utils/ptr"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/vendors"
)

var pathFacts = []Term{
	{"path", "the file or folder"},
	{"volume", "the volume that holds it"},
	{"hostPath", "that volume's path on the node"},
	{"fsGroupHelps", "the volume, if an fsGroup would apply to it"},
	{"rootfs", "read-only, if the path is on a read-only root file system"},
}

func init() {
	register("command-forbidden", "The container's command exists but may not be executed.", commandForbidden).setsAll(pathFacts[:2])
	register("path-written", "Always: it finds the volume that holds the path in the log line `$line`.", pathWritten).setsAll(pathFacts)
	register("file-refused", "The container's last words are a failed call on a file, and its spec agrees.", fileRefused).
		tells("read-only-root", "It writes to its read-only root file system").
		tells("read-only-volume", "It writes to a read-only volume").
		tells("capability", "It has dropped the capability that the call needs").
		tells("not-executable", "A program that it runs is not executable").
		tells("denied", "Its user may not use the file").
		tells("missing", "A file of settings is not there").
		setsAll(lineFact).setsAll(pathFacts).setsAll(capabilityFact)
}

func fileRefused(q Query, pod *corev1.Pod) Result {
	return q.says(pod, "log-errno", "it complains of no file", func(said Result, line string) Result {
		file := said.Facts["path"]
		failsWith := func(errno string) bool { return said.Case == "call" && sameWords(said.Facts["errno"], errno) }
		switch {
		case failsWith(errReadOnly), said.Case == "no-temp", said.Case == "read-only":
			return q.readOnlyAt(pod, file)
		case failsWith(errNotPermitted), said.Case == "not-owner":
			return q.knowing("line", line).notPermittedAt(pod, file)
		case failsWith(errDenied) && q.Facts["exit"] == "126" && file != "": // a shell's code for it
			return q.locate(pod, file).as("not-executable")
		case failsWith(errDenied), said.Case == "denied":
			return q.deniedAt(pod, file)
		case failsWith(errMissing) && !creating.MatchString(line), said.Case == "missing", said.Case == "absent":
			return q.missingAt(pod, file, said.Case == "missing" && !strings.Contains(line, "Exception"))
		}
		return no()
	})
}

// What cannot be made for want of its folder is no missing file.
var creating = regexp.MustCompile(`(?i)\bmkdir\b|\bcreate (?:directory|file|['"]?/)`)

// The texts of strerror(3) on Linux, whatever podmend itself runs on.
const (
	errDenied       = "permission denied"
	errNotPermitted = "operation not permitted"
	errReadOnly     = "read-only file system"
	errMissing      = "no such file or directory"
)

func sameWords(a, b string) bool {
	return strings.EqualFold(strings.ReplaceAll(a, " ", ""), strings.ReplaceAll(b, " ", ""))
}

// The runtime mounts these itself, so neither the root file system nor the image has a say in them.
var kernelPath = regexp.MustCompile(`^/(?:sys|proc|dev)(?:/|$)|^/etc/(?:hosts|hostname|resolv\.conf)$`)

// locate tells on which file system a path is. A relative one is under a working directory that only the image may know.
func (q Query) locate(pod *corev1.Pod, file string) Result {
	container, _ := q.container(pod)
	if !path.IsAbs(file) && file != "" {
		file = path.Join(container.WorkingDir, file)
	}
	result, security := yes(), cmp.Or(container.SecurityContext, &corev1.SecurityContext{})
	if file != "" {
		result = result.with("path", path.Clean(file))
	}
	if !path.IsAbs(file) {
		result = result.only(finding.Likely)
	}
	switch mount := mountHolding(container, path.Clean(file)); {
	case mount != nil:
		return q.onVolume(result, pod, mount)
	case kernelPath.MatchString(file):
		return result.and(q.spec(pod, "the runtime mounts %s, whatever the spec says of the root file system", file))
	case security.ReadOnlyRootFilesystem != nil && *security.ReadOnlyRootFilesystem:
		return result.and(q.spec(pod, "%s has readOnlyRootFilesystem, and no volume there", container.Name)).with("rootfs", "read-only")
	case path.IsAbs(file):
		return result.and(q.spec(pod, "no volume is mounted there"))
	}
	return result
}

func (q Query) onVolume(result Result, pod *corev1.Pod, mount *corev1.VolumeMount) Result {
	if volume := volumeNamed(pod, mount.Name); volume.HostPath != nil {
		result = result.with("hostPath", volume.HostPath.Path)
	} else if q.takesFSGroup(pod, volume) {
		result = result.with("fsGroupHelps", mount.Name)
	}
	return result.with("volume", mount.Name).and(q.spec(pod, "volume %s is mounted at %s", mount.Name, mount.MountPath))
}

// takesFSGroup reports whether the kubelet would hand a volume to the pod's fsGroup, so far as can be seen.
func (q Query) takesFSGroup(pod *corev1.Pod, volume corev1.Volume) bool {
	source := volume.PersistentVolumeClaim
	if source == nil {
		return volume.NFS == nil
	}
	var bound *corev1.PersistentVolume
	if claim, ok := cluster.Claims.Get(q.View, pod.Namespace, source.ClaimName); ok {
		bound, _ = cluster.Volumes.Get(q.View, "", claim.Spec.VolumeName)
	}
	switch {
	case source.ReadOnly, bound != nil && (bound.Spec.HostPath != nil || bound.Spec.NFS != nil):
		return false
	case bound == nil || bound.Spec.CSI == nil:
		return true
	}
	driver, seen := cluster.CSIDrivers.Get(q.View, "", bound.Spec.CSI.Driver)
	if !seen { // it may be one that applies the group itself
		return true
	}
	switch ptr.Deref(driver.Spec.FSGroupPolicy, storagev1.ReadWriteOnceWithFSTypeFSGroupPolicy) {
	case storagev1.NoneFSGroupPolicy:
		return false
	case storagev1.FileFSGroupPolicy:
		return true
	default:
		return !slices.Contains(bound.Spec.AccessModes, corev1.ReadWriteMany)
	}
}

func (q Query) readOnlyAt(pod *corev1.Pod, file string) Result {
	container, _ := q.container(pod)
	place := q.locate(pod, file)
	mount := mountHolding(container, place.Facts["path"])
	switch {
	case place.Facts["rootfs"] != "":
		return place.as("read-only-root")
	case mount == nil:
		return no(place.Evidence...).and(q.spec(pod, "the spec makes nothing read-only there"))
	}
	volume := volumeNamed(pod, mount.Name)
	claimedSo := volume.PersistentVolumeClaim != nil && volume.PersistentVolumeClaim.ReadOnly
	if mount.ReadOnly || claimedSo || holdsSettings(volume) {
		return place.as("read-only-volume")
	}
	if volume.EmptyDir != nil {
		return no(place.Evidence...)
	}
	return place.as("read-only-volume").only(finding.Likely) // the kernel remounts a failing disk so
}

func holdsSettings(volume corev1.Volume) bool {
	return volume.ConfigMap != nil || volume.Secret != nil || volume.Projected != nil || volume.DownwardAPI != nil
}

func (q Query) deniedAt(pod *corev1.Pod, file string) Result {
	container, _ := q.container(pod)
	place := q.locate(pod, file)
	// A program whose one volume is for its data most often works in it.
	if mount := onlyDataMount(pod, container); mount != nil && !path.IsAbs(place.Facts["path"]) {
		place = q.onVolume(yes().with("path", file), pod, mount).only(finding.Likely)
	}
	if !runsAsNonRoot(pod, container) { // the image chooses the user, so the spec neither agrees nor objects
		return place.as("denied").only(finding.Likely)
	}
	return place.as("denied").and(q.spec(pod, "%s does not run as root", container.Name))
}

// notPermittedAt is for what only a file's owner or a capability allows, which no group gives.
func (q Query) notPermittedAt(pod *corev1.Pod, file string) Result {
	dropped := capabilityDropped(q, pod)
	if dropped.Answer == Yes {
		result := dropped.as("capability")
		if path.IsAbs(file) {
			place := q.locate(pod, file)
			result = result.and(place.Evidence...).with("path", file).with("volume", place.Facts["volume"])
		}
		return result
	}
	if kernelPath.MatchString(file) || file == "" && neededCapability(q.Facts["line"]) == "" {
		return no()
	}
	if file == "" {
		return yes().as("denied").only(finding.Likely)
	}
	result := q.deniedAt(pod, file)
	delete(result.Facts, "fsGroupHelps")
	return result
}

// missingAt answers yes only for a file that whoever deploys the program would supply.
func (q Query) missingAt(pod *corev1.Pod, file string, calledSettings bool) Result {
	container, _ := q.container(pod)
	conventions, mount := vendors.Conventions(), mountHolding(container, file)
	supplied := calledSettings || mount != nil && holdsSettings(volumeNamed(pod, mount.Name))
	namedSo := conventions.SettingsFile.MatchString(file) && !conventions.ProgramFile.MatchString(file) && !kernelPath.MatchString(file)
	if !supplied && !namedSo {
		return no()
	}
	return yes().as("missing").with("path", file)
}

var absolutePath = regexp.MustCompile(`(?:^|[\s'"‘(=\[])(/[\w.@+-][\w./@+-]*)`)

func pathWritten(q Query, pod *corev1.Pod) Result {
	// A shell puts the script's path first, and the one that it could not write last.
	if paths := absolutePath.FindAllStringSubmatch(q.Facts["line"], -1); len(paths) > 0 {
		return q.locate(pod, paths[len(paths)-1][1])
	}
	container, _ := q.container(pod)
	if mount := onlyDataMount(pod, container); mount != nil && mountHolding(container, container.WorkingDir) == nil {
		return q.onVolume(yes(), pod, mount).only(finding.Likely)
	}
	return q.locate(pod, container.WorkingDir)
}

func mountHolding(container *corev1.Container, file string) *corev1.VolumeMount {
	var deepest *corev1.VolumeMount
	for i := range container.VolumeMounts {
		mount := &container.VolumeMounts[i]
		holds := strings.HasPrefix(file+"/", strings.TrimSuffix(mount.MountPath, "/")+"/")
		if holds && (deepest == nil || len(mount.MountPath) > len(deepest.MountPath)) {
			deepest = mount
		}
	}
	return deepest
}

func volumeNamed(pod *corev1.Pod, name string) corev1.Volume {
	return first(pod.Spec.Volumes, func(volume corev1.Volume) bool { return volume.Name == name })
}

func onlyDataMount(pod *corev1.Pod, container *corev1.Container) *corev1.VolumeMount {
	mounts := filter(container.VolumeMounts, func(mount corev1.VolumeMount) bool {
		volume := volumeNamed(pod, mount.Name)
		return volume.PersistentVolumeClaim != nil || volume.HostPath != nil || volume.EmptyDir != nil || volume.NFS != nil
	})
	if len(mounts) != 1 {
		return nil
	}
	return &mounts[0]
}

var notExecutable = regexp.MustCompile(`exec: \\?"([^"\\]+)\\?": permission denied`)

func commandForbidden(q Query, pod *corev1.Pod) Result {
	container, _ := q.container(pod)
	groups := notExecutable.FindStringSubmatch(q.Facts["message"])
	if groups == nil {
		return no()
	}
	result := yes(q.status(pod, "%s", q.Facts["message"])).with("path", groups[1])
	if mount := mountHolding(container, groups[1]); mount != nil {
		return result.with("volume", mount.Name)
	}
	return result
}
