package probes

import (
	"cmp"
	"path"
	"regexp"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/podmend/podmend/internal/finding"
)

func init() {
	register("command-forbidden", "The container's command exists but may not be executed. Sets path, volume, modePath.", commandForbidden)
	register("path-written", "The fact line names a path. Sets path, folder; volume if it is on a mount, else rootfs if that is read-only; group.", pathWritten)
}

var absolutePath = regexp.MustCompile(`(?:^|[\s'"‘(=\[])(/[\w.@+-][\w./@+-]*)`)

// A volume mounted on one of these would hide files that the image needs.
var imageFolder = regexp.MustCompile(`^/(etc(/.*)?|s?bin|lib(64)?|usr(/local)?|var(/lib)?|opt|app)$`)

func pathWritten(q Query, pod *corev1.Pod) Result {
	container, _ := q.container(pod)
	// A shell puts the script's path first, and the one that it could not write last.
	file := container.WorkingDir
	all := absolutePath.FindAllStringSubmatch(q.Facts["line"], -1)
	if len(all) > 0 {
		file = path.Clean(all[len(all)-1][1])
	}
	mount := mountHolding(container, file)
	if len(all) == 0 && mount == nil {
		mount = onlyDataMount(pod, container) // a relative path, under a working directory that only the image knows
	}
	result := yes().with("path", file).with("group", groupFor(pod, container))
	if folder := path.Dir(file); file != "" {
		if folder == "/" || strings.Contains(q.Facts["line"], "mkdir") && strings.Count(folder, "/") < 2 && folder != "/tmp" {
			folder = file
		}
		if !imageFolder.MatchString(folder) {
			result = result.with("folder", folder)
		}
	}
	switch security := container.SecurityContext; {
	case mount != nil:
		if len(all) == 0 {
			result = result.only(finding.Likely)
		}
		if volumeNamed(pod, mount.Name).HostPath == nil {
			result = result.with("fsGroupHelps", mount.Name)
		}
		return result.and(q.spec(pod, "volume %s is mounted at %s", mount.Name, mount.MountPath)).
			with("volume", mount.Name).with("hostPath", hostPathOf(pod, mount.Name))
	case security != nil && security.ReadOnlyRootFilesystem != nil && *security.ReadOnlyRootFilesystem:
		return result.and(q.spec(pod, "%s has readOnlyRootFilesystem, and no volume there", container.Name)).
			with("rootfs", "read-only").with("scratch", "scratch-"+strconv.Itoa(len(container.VolumeMounts)))
	}
	return result.and(q.spec(pod, "no volume is mounted there"))
}

func mountHolding(container *corev1.Container, file string) *corev1.VolumeMount {
	var deepest *corev1.VolumeMount
	for i := range container.VolumeMounts {
		mount := &container.VolumeMounts[i]
		if strings.HasPrefix(file+"/", strings.TrimSuffix(mount.MountPath, "/")+"/") && (deepest == nil || len(mount.MountPath) > len(deepest.MountPath)) {
			deepest = mount
		}
	}
	return deepest
}

func volumeNamed(pod *corev1.Pod, name string) corev1.Volume {
	return first(pod.Spec.Volumes, func(volume corev1.Volume) bool { return volume.Name == name })
}

func hostPathOf(pod *corev1.Pod, volume string) string {
	if host := volumeNamed(pod, volume).HostPath; host != nil {
		return host.Path
	}
	return ""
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

// groupFor suggests an fsGroup. Any would do, since the kubelet adds it to the container's groups.
func groupFor(pod *corev1.Pod, container *corev1.Container) string {
	own, shared := securityOf(pod, container)
	if shared.FSGroup != nil {
		return ""
	}
	if id := cmp.Or(own.RunAsGroup, shared.RunAsGroup, own.RunAsUser, shared.RunAsUser); id != nil {
		return strconv.FormatInt(*id, 10)
	}
	return "1000"
}

var notExecutable = regexp.MustCompile(`exec: \\?"([^"\\]+)\\?": permission denied`)

func commandForbidden(q Query, pod *corev1.Pod) Result {
	container, _ := q.container(pod)
	groups := notExecutable.FindStringSubmatch(q.Facts["message"])
	if groups == nil {
		return no()
	}
	result := yes(q.status(pod, "%s", q.Facts["message"])).with("path", groups[1])
	mount := mountHolding(container, groups[1])
	if mount == nil {
		return result
	}
	result = result.with("volume", mount.Name)
	switch volume, at := volumeNamed(pod, mount.Name), "pod.volumes[name="+mount.Name+"]."; {
	case volume.ConfigMap != nil:
		return result.with("modePath", at+"configMap.defaultMode")
	case volume.Secret != nil:
		return result.with("modePath", at+"secret.defaultMode")
	}
	return result
}
