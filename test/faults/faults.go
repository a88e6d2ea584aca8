// Package faults holds everyday faults that a real cluster can stage, each beside a look-alike or
// healthy twin, with what podmend must find. The cluster tests stage and record them; the tests of
// package guides replay the recordings.
package faults

import (
	"cmp"
	"embed"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	"sigs.k8s.io/yaml"

	"github.com/podmend/podmend/internal/finding"
)

//go:embed *.yaml
var files embed.FS

// Scene is a set of faults that one cluster holds at once.
type Scene struct {
	Name  string `json:"-"`
	Nodes int    `json:"nodes"`
	// Addons are what test/rig/addons runs before the faults are staged: dns, ingress or registry.
	Addons []string `json:"addons"`
	Faults []Fault  `json:"faults"`
}

// Fault lives in a namespace of its own name.
type Fault struct {
	Name string `json:"name"`
	// Since is the first release of Kubernetes that can stage it, where that matters.
	Since string `json:"since"`
	// Finds is every finding above info that concerns the namespace, as Match takes them.
	Finds []string `json:"finds"`
	// Meanwhile names the faults that staging it really passes through.
	Meanwhile []string          `json:"meanwhile"`
	Labels    map[string]string `json:"labels"`
	Objects   []json.RawMessage `json:"objects"`
	Apps      []App             `json:"apps"`
	// Then is a shell script that runs once the apps of the first wave are ready. In it, k is
	// kubectl in the namespace, $RIG is the rig's folder, `becomes VALUE JSONPATH OBJECT` waits for a field,
	// and `answers 502` waits until Traefik answers so for the host NAMESPACE.test.
	Then string `json:"then"`
}

// App is shorthand for a workload of one container.
type App struct {
	Name string `json:"name"`
	// Since is as a Fault's.
	Since string `json:"since"`
	// Kind is Deployment unless given.
	Kind     string `json:"kind"`
	Replicas *int32 `json:"replicas"`
	// Image names one that test/rig/addons builds, such as postgres. It is busybox unless given.
	Image string `json:"image"`
	// Files go into a ConfigMap of the app's name, which is mounted at /app.
	Files map[string]string `json:"files"`
	// Port is the one that the container declares, where Run serves on it.
	Port int32 `json:"port"`
	// Run is a shell script; without one the app serves HTTP on port 8080.
	Run       string           `json:"run"`
	Container corev1.Container `json:"container"`
	Pod       corev1.PodSpec   `json:"pod"`
	Job       batchv1.JobSpec  `json:"job"`
	// Service, if set, is the port of a Service of the same name that aims at Port, or else at 8080.
	Service int32 `json:"service"`
}

// Scenes lists the scenes by name.
func Scenes() ([]Scene, error) {
	entries, err := files.ReadDir(".")
	var scenes []Scene
	for _, entry := range entries {
		scene := Scene{Name: strings.TrimSuffix(entry.Name(), ".yaml")}
		data, _ := files.ReadFile(entry.Name())
		if err := yaml.UnmarshalStrict(data, &scene); err != nil {
			return nil, fmt.Errorf("%s: %w", entry.Name(), err)
		}
		scenes = append(scenes, scene)
	}
	return scenes, err
}

// Images names the images beside busybox that the scene's apps run.
func (s Scene) Images() (names []string) {
	for _, fault := range s.Faults {
		for _, app := range fault.Apps {
			if app.Image != "" && !slices.Contains(names, app.Image) {
				names = append(names, app.Image)
			}
		}
	}
	return names
}

// Manifest gives the fault's namespace and objects as YAML documents.
func (f Fault) Manifest() string {
	meta := metav1.ObjectMeta{Name: f.Name, Labels: f.Labels}
	documents := []string{encode(corev1.Namespace{TypeMeta: typed("v1", "Namespace"), ObjectMeta: meta})}
	for _, object := range f.Objects {
		documents = append(documents, string(object))
	}
	for _, app := range f.Apps {
		documents = append(documents, app.documents()...)
	}
	return strings.Join(documents, "\n---\n")
}

func typed(apiVersion, kind string) metav1.TypeMeta {
	return metav1.TypeMeta{APIVersion: apiVersion, Kind: kind}
}

func encode[T any](object T) string {
	data, _ := yaml.Marshal(object) // API types always encode
	return string(data)
}

func (a App) template() corev1.PodTemplateSpec {
	container, pod := a.Container, a.Pod
	container.Name = cmp.Or(container.Name, "main")
	container.Image = cmp.Or(container.Image, "local.test/"+cmp.Or(a.Image, "busybox")+":1")
	if container.Command == nil {
		container.Command = []string{"sh", "-c", cmp.Or(a.Run, "echo listening on :8080; exec httpd -f -p 8080 -h /etc")}
	}
	if a.Port != 0 {
		container.Ports = []corev1.ContainerPort{{ContainerPort: a.Port}}
	} else if a.Run == "" && a.Image == "" && container.Ports == nil {
		container.Ports = []corev1.ContainerPort{{Name: "http", ContainerPort: 8080}}
	}
	if a.Files != nil {
		files := &corev1.ConfigMapVolumeSource{LocalObjectReference: corev1.LocalObjectReference{Name: a.Name}}
		pod.Volumes = append(pod.Volumes, corev1.Volume{Name: "files", VolumeSource: corev1.VolumeSource{ConfigMap: files}})
		container.VolumeMounts = append(container.VolumeMounts, corev1.VolumeMount{Name: "files", MountPath: "/app"})
	}
	pod.Containers = slices.Insert(pod.Containers, 0, container)
	pod.TerminationGracePeriodSeconds = cmp.Or(pod.TerminationGracePeriodSeconds, new(int64(1)))
	if a.Kind == "Job" {
		pod.RestartPolicy = cmp.Or(pod.RestartPolicy, corev1.RestartPolicyNever)
	}
	return corev1.PodTemplateSpec{ObjectMeta: metav1.ObjectMeta{Labels: map[string]string{"app": a.Name}}, Spec: pod}
}

func (a App) documents() []string {
	template := a.template()
	meta, selector := metav1.ObjectMeta{Name: a.Name, Labels: template.Labels}, &metav1.LabelSelector{MatchLabels: template.Labels}
	var workload string
	switch a.Kind {
	case "Pod":
		workload = encode(corev1.Pod{TypeMeta: typed("v1", a.Kind), ObjectMeta: meta, Spec: template.Spec})
	case "Job":
		a.Job.Template = template
		workload = encode(batchv1.Job{TypeMeta: typed("batch/v1", a.Kind), ObjectMeta: meta, Spec: a.Job})
	case "DaemonSet":
		spec := appsv1.DaemonSetSpec{Selector: selector, Template: template}
		workload = encode(appsv1.DaemonSet{TypeMeta: typed("apps/v1", a.Kind), ObjectMeta: meta, Spec: spec})
	case "StatefulSet":
		spec := appsv1.StatefulSetSpec{Replicas: a.Replicas, Selector: selector, Template: template}
		workload = encode(appsv1.StatefulSet{TypeMeta: typed("apps/v1", a.Kind), ObjectMeta: meta, Spec: spec})
	default:
		spec := appsv1.DeploymentSpec{Replicas: a.Replicas, Selector: selector, Template: template}
		workload = encode(appsv1.Deployment{TypeMeta: typed("apps/v1", "Deployment"), ObjectMeta: meta, Spec: spec})
	}
	var documents []string
	if a.Files != nil {
		documents = append(documents, encode(corev1.ConfigMap{TypeMeta: typed("v1", "ConfigMap"), ObjectMeta: meta, Data: a.Files}))
	}
	if a.Service != 0 {
		documents = append(documents, encode(corev1.Service{TypeMeta: typed("v1", "Service"), ObjectMeta: meta, Spec: corev1.ServiceSpec{
			Selector: template.Labels, Ports: []corev1.ServicePort{{Port: a.Service, TargetPort: intstr.FromInt32(cmp.Or(a.Port, 8080))}},
		}}))
	}
	return append(documents, workload)
}

// Check compares a whole cluster's findings with what the fault expects of its namespace.
func (f Fault) Check(findings []finding.Finding) error {
	var own []finding.Finding
	for _, found := range findings {
		reaches := slices.ContainsFunc(found.Affected, func(a finding.Affected) bool { return a.Namespace == f.Name })
		if found.Subject.Namespace == f.Name || found.Subject.Namespace == "" && (reaches || strings.Contains(found.Subject.Name, f.Name)) {
			own = append(own, found)
		}
	}
	return Expect(own, f.Finds)
}
