package host

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation"
	strictjson "sigs.k8s.io/json"
	"sigs.k8s.io/yaml"

	"github.com/podmend/podmend/internal/vendors"
)

// StaticPod is one file in the kubelet's folder of manifests.
type StaticPod struct {
	// Name is the pod's, with the node's after it. A file that gives no pod of its own goes by the file's name.
	Name string
	File string
	// Manifest is empty as far as the file does not parse.
	Manifest corev1.Pod
	// Fault says why the kubelet takes no pod from it. Ignored is a field that the kubelet passes over.
	Fault, Ignored *Fault
	// CopyOf is the other file that holds the same pod.
	CopyOf string

	// Program is the part of the control plane that it runs, if it is one. The fields below are of its first container.
	Program string
	Command Setting
	Flags   Settings
	Inputs  []Input
	// Volumes are the host's paths that must exist before it starts.
	Volumes Settings
	// Probes are the ports at which the kubelet tests it over HTTPS.
	Probes Settings
	// Runs are its last runs, newest first.
	Runs []Run
}

// Input is a file that a flag names, by its path in the container.
type Input struct {
	Setting
	// OnHost is where that is on the node. It is empty if no hostPath volume holds it.
	OnHost string
	// Mounted is true for any kind of volume.
	Mounted bool
	// Volume is the path of that hostPath volume.
	Volume Setting
}

// Input finds the file that a flag names, on the node.
func (p *StaticPod) Input(flag string) Input {
	for _, input := range slices.Backward(p.Inputs) {
		if input.Name == flag {
			return input
		}
	}
	return Input{}
}

// Namespace is where its pod belongs.
func (p *StaticPod) Namespace() string {
	if p.Manifest.Name == "" {
		return "kube-system"
	}
	return cmp.Or(p.Manifest.Namespace, "default")
}

// staticPods reads every file that the kubelet does, which is each one that is not hidden, whatever its ending.
func (r *reader) staticPods(folder string, runtime RuntimeAnswer) (pods []*StaticPod) {
	const most = 50
	if folder == "" || !r.expect(folder) {
		return nil
	}
	files := r.list(folder, "[^.]*")
	if !r.stat(folder).Folder {
		files = []string{folder}
	}
	if len(files) > most {
		r.miss(folder, fmt.Sprintf("only the first %d files are read", most))
	}
	for _, name := range files[:min(len(files), most)] {
		if file := r.read(name); file.Presence == Present && !file.Folder && !file.Special {
			pods = append(pods, r.staticPod(name))
		}
	}
	for _, pod := range pods {
		if original := originalOf(pod, pods); original != pod {
			pod.CopyOf = original.File
		} else {
			pod.Runs = r.runsOf(pod, runtime)
		}
	}
	return pods
}

func stem(file string) string {
	name, _, _ := strings.Cut(path.Base(file), ".")
	return name
}

// originalOf picks, among the files that hold one pod, the one that is not a backup.
func originalOf(pod *StaticPod, all []*StaticPod) *StaticPod {
	name := func(p *StaticPod) string { return p.Namespace() + "/" + cmp.Or(p.Manifest.Name, stem(p.File)) }
	same := slices.DeleteFunc(slices.Clone(all), func(other *StaticPod) bool { return name(other) != name(pod) })
	odd := func(p *StaticPod) int {
		base := path.Base(p.File)
		return slices.Index([]bool{base == path.Base(name(p))+".yaml", path.Ext(base) == ".yaml", true}, true)
	}
	return slices.MinFunc(same, func(a, b *StaticPod) int { return cmp.Or(odd(a)-odd(b), len(a.File)-len(b.File)) })
}

func (h *Host) namePods() {
	for _, pod := range h.Pods {
		if pod.Name = cmp.Or(pod.Manifest.Name, stem(pod.File)) + "-" + h.Name; pod.CopyOf != "" {
			pod.Name = path.Base(pod.File)
		}
	}
}

func (r *reader) staticPod(file string) *StaticPod {
	pod := &StaticPod{File: file}
	parsed, fault := r.document(file)
	if pod.Fault = fault; fault == nil {
		pod.Fault, pod.Ignored = decodePod(parsed, r.read(file).Text, &pod.Manifest)
	}
	var command []string
	if containers := pod.Manifest.Spec.Containers; len(containers) > 0 {
		command = slices.Concat(containers[0].Command, containers[0].Args)
		pod.Command = parsed.setting("spec.containers[0].command[0]")
	}
	for _, name := range []string{path.Base(pod.Command.Value), pod.Manifest.Labels["component"], pod.Manifest.Name, stem(file)} {
		if pod.Program == "" && name != "kubelet" && vendors.Flags(name) != nil {
			pod.Program = name
		}
	}
	if pod.Fault == nil {
		pod.Flags = r.flagsOf(command, file)
		r.readPaths(pod, parsed)
	}
	return pod
}

// decodePod reads a manifest as the kubelet does: names are exact in case, and unknown fields are passed over.
func decodePod(parsed document, text string, pod *corev1.Pod) (fault, ignored *Fault) {
	converted, err := yaml.YAMLToJSON([]byte(text))
	if err != nil {
		return &Fault{File: parsed.file, Line: breakingLine(text, err), Text: yamlLine.ReplaceAllString(err.Error(), "")}, nil
	}
	unknown, err := strictjson.UnmarshalStrict(converted, pod, strictjson.DisallowUnknownFields)
	for _, complaint := range unknown {
		if field, ok := errors.AsType[strictjson.FieldError](complaint); ok && ignored == nil {
			ignored = parsed.fault(field.FieldPath(), "a Pod has no field "+field.FieldPath())
		}
	}
	if err != nil {
		// Only the standard library's error tells the field, and it leaves out the indexes.
		if mistyped, ok := errors.AsType[*json.UnmarshalTypeError](json.Unmarshal(converted, &corev1.Pod{})); ok && mistyped.Field != "" {
			field := strings.NewReplacer("containers.", "containers[0].", "volumes.", "volumes[0].").Replace(mistyped.Field)
			return parsed.fault(field, fmt.Sprintf("%s cannot hold a value of type %s", mistyped.Field, mistyped.Value)), ignored
		}
		return parsed.fault("", "it is no Pod: "+strings.TrimPrefix(err.Error(), "json: ")), ignored
	}
	if field, complaint := invalid(pod); complaint != "" {
		if fault = parsed.fault(field, complaint); ignored != nil { // a misspelt field is why the right one is missing
			fault.Line, fault.Text = ignored.Line, complaint+", and "+ignored.Text
		}
	}
	return fault, ignored
}

// invalid repeats those checks of the API server's that an edit by hand most often fails.
func invalid(pod *corev1.Pod) (field, complaint string) {
	switch {
	case pod.Kind != "Pod":
		return "kind", fmt.Sprintf("its kind is %q, not Pod", pod.Kind)
	case pod.APIVersion != "v1":
		return "apiVersion", fmt.Sprintf("its apiVersion is %q, not v1", pod.APIVersion)
	case validation.IsDNS1123Subdomain(pod.Name) != nil:
		return "metadata.name", fmt.Sprintf("%q is no valid name for a pod", pod.Name)
	case len(pod.Spec.Containers) == 0:
		return "spec.containers", "it has no container"
	}
	for i, container := range pod.Spec.Containers {
		at := fmt.Sprintf("spec.containers[%d]", i)
		if container.Image == "" || container.Name == "" {
			return at, "a container needs a name and an image"
		}
		for n, mount := range container.VolumeMounts {
			if !slices.ContainsFunc(pod.Spec.Volumes, func(volume corev1.Volume) bool { return volume.Name == mount.Name }) {
				return fmt.Sprintf("%s.volumeMounts[%d].name", at, n), fmt.Sprintf("it mounts %q, which is not among its volumes",
					mount.Name)
			}
		}
		for name, limit := range container.Resources.Limits {
			if request := container.Resources.Requests[name]; request.Cmp(limit) > 0 {
				return at + ".resources.limits", "a request is above its limit"
			}
		}
	}
	return "", ""
}

func (r *reader) readPaths(pod *StaticPod, parsed document) {
	container, layout := pod.Manifest.Spec.Containers[0], vendors.Nodes()
	for i, volume := range pod.Manifest.Spec.Volumes {
		if source := volume.HostPath; source != nil && source.Type != nil && *source.Type != "" &&
			!strings.HasSuffix(string(*source.Type), "OrCreate") {
			pod.Volumes = append(pod.Volumes, parsed.setting(fmt.Sprintf("spec.volumes[%d].hostPath.path", i)))
			r.seek(source.Path)
		}
	}
	for _, flag := range pod.Flags {
		if pod.Program != "" && path.IsAbs(flag.Value) && layout.InputFlags.MatchString(flag.Name) &&
			!slices.Contains(layout.OutputFlags, flag.Name) {
			input := mountOf(flag, &pod.Manifest, parsed)
			pod.Inputs = append(pod.Inputs, input)
			r.seek(cmp.Or(input.OnHost, flag.Value))
			r.stat(flag.Value)
		}
	}
	for _, probe := range []struct {
		field string
		*corev1.Probe
	}{{"startupProbe", container.StartupProbe}, {"livenessProbe", container.LivenessProbe}} {
		if probe.Probe == nil || probe.HTTPGet == nil || probe.HTTPGet.Scheme != corev1.URISchemeHTTPS {
			continue
		}
		port := parsed.setting("spec.containers[0]." + probe.field + ".httpGet.port")
		if at := slices.IndexFunc(container.Ports, func(named corev1.ContainerPort) bool { return named.Name == port.Value }); at >= 0 {
			port = parsed.setting(fmt.Sprintf("spec.containers[0].ports[%d].containerPort", at))
		}
		port.Name = probe.field
		pod.Probes = append(pod.Probes, port)
	}
}

// mountOf follows a path of the first container through the deepest mount that holds it.
func mountOf(flag Setting, pod *corev1.Pod, parsed document) Input {
	input, depth := Input{Setting: flag}, -1
	for _, mount := range pod.Spec.Containers[0].VolumeMounts {
		folder, name := path.Clean(mount.MountPath), path.Clean(flag.Value)
		if !below(name, folder) || len(folder) <= depth {
			continue
		}
		input.Mounted, input.OnHost, depth = true, "", len(folder)
		for i, volume := range pod.Spec.Volumes {
			if volume.Name == mount.Name && volume.HostPath != nil {
				input.Volume = parsed.setting(fmt.Sprintf("spec.volumes[%d].hostPath.path", i))
				input.OnHost = path.Join(volume.HostPath.Path, mount.SubPath, strings.TrimPrefix(name, folder))
			}
		}
	}
	return input
}
