package redact

import (
	"path"
	"slices"
	"strings"
	"sync"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/cluster/podspec"
)

// A learner gathers what is known of one cluster's secrets, for as long as podmend is connected to it.
// It reads an object once, and only when something has to be shown, so a healthy cluster's diagnosis never pays for it.
type learner struct {
	known known

	mu      sync.Mutex
	kinds   map[*cluster.Kind]uint64
	buckets map[bucket]*readBucket
	// settings holds the version of each ConfigMap whose data was read.
	settings map[[2]string]string
}

type bucket struct {
	kind      *cluster.Kind
	namespace string
}

type readBucket struct {
	version uint64
	objects []cluster.Object
	sources map[source]bool
}

// A source is an object, or the revision of a workload that stands for all its pods.
type source struct {
	object               cluster.Object
	controller, revision string
}

func sourceOf(object cluster.Object) source {
	owner := metav1.GetControllerOfNoCopy(object)
	if pod, ok := object.(*corev1.Pod); ok && owner != nil && (owner.APIVersion == "apps/v1" || owner.APIVersion == "batch/v1") {
		return source{controller: owner.Name, revision: pod.Labels[appsv1.ControllerRevisionHashLabelKey]}
	}
	return source{object: object}
}

func learnerOf(view *cluster.View) *learner {
	return cluster.Lasting(view, func() *learner {
		return &learner{kinds: map[*cluster.Kind]uint64{}, buckets: map[bucket]*readBucket{}, settings: map[[2]string]string{}}
	})
}

// taught lists the kinds to learn from: first those that give only their names.
var taught = []*cluster.Kind{
	cluster.Namespaces.Kind, cluster.Secrets.Kind, cluster.ConfigMaps.Kind, cluster.Services.Kind,
	cluster.Deployments.Kind, cluster.StatefulSets.Kind, cluster.DaemonSets.Kind, cluster.CronJobs.Kind, cluster.Jobs.Kind,
	cluster.ReplicaSets.Kind, cluster.Pods.Kind,
}

// catchUp learns from what has changed since the last time.
func (l *learner) catchUp(view *cluster.View) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, kind := range taught {
		if version := view.Version(kind); version > l.kinds[kind] {
			l.kinds[kind] = version
			for _, namespace := range view.NamespacesOf(kind) {
				l.readBucket(view, bucket{kind, namespace})
			}
		}
	}
}

func (l *learner) readBucket(view *cluster.View, at bucket) {
	old, version := l.buckets[at], view.VersionIn(at.kind, at.namespace)
	if old == nil {
		old = &readBucket{}
	} else if old.version == version {
		return
	}
	objects := view.Objects(at.kind, at.namespace)
	if len(old.sources) > 2*len(objects) || old.sources == nil { // many are gone, and to read the rest again only costs time
		old.objects, old.sources = nil, map[source]bool{}
	}
	for i, object := range objects {
		if i < len(old.objects) && old.objects[i] == object {
			continue
		}
		if from := sourceOf(object); !old.sources[from] {
			old.sources[from] = true
			l.known.learn(object)
		}
	}
	l.buckets[at] = &readBucket{version, objects, old.sources}
}

// readSettings learns from the data of each ConfigMap that has been fetched, for whatever reason.
func (l *learner) readSettings(view *cluster.View) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for need, data := range view.FetchedData() {
		key := [2]string{need.ConfigMap.Namespace, need.ConfigMap.Name}
		if version, read := l.settings[key]; !read || version != need.ResourceVersion {
			l.settings[key] = need.ResourceVersion
			l.known.learnValues(data)
		}
	}
}

// student is a Redactor that learns each secret that it hides.
func (k *known) student() *Redactor { return &Redactor{known: k, found: k.add} }

func (k *known) learn(object cluster.Object) {
	if resource, ok := object.(*cluster.Resource); ok {
		k.student().Object(resource.Unpack())
		return
	}
	if whole, ok := object.(*unstructured.Unstructured); ok {
		k.student().Object(whole.DeepCopy())
		return
	}
	if metav1.GetControllerOfNoCopy(object) == nil {
		k.addName(object.GetName())
	}
	k.learnValues(object.GetAnnotations())
	if pod, ok := object.(*corev1.Pod); ok {
		k.learnSpec(&pod.Spec)
	} else if template := cluster.Template(object); template != nil {
		k.learnValues(template.Annotations)
		k.learnSpec(&template.Spec)
	}
}

func (k *known) learnValues(values map[string]string) {
	for key, value := range values {
		k.learnValue(path.Base(key), value)
	}
}

func (k *known) learnValue(name, value string) {
	if k.readBefore(name, value) {
		return
	}
	if namesSomething(name) {
		k.addName(value)
	}
	k.student().Value(name, value)
}

// namesSomething reports whether a variable names a user, a database or a host, whose password is often the same word.
func namesSomething(variable string) bool {
	return names().Subjects.ends(strings.ToLower(variable))
}

func (k *known) learnSpec(spec *corev1.PodSpec) {
	for _, reference := range podspec.Uses(spec) {
		k.addName(reference.Name) // which may be missing, and then is what the diagnosis is about
	}
	student := k.student()
	for _, containers := range [][]corev1.Container{spec.InitContainers, spec.Containers} {
		for i := range containers {
			container := &containers[i]
			image, _, _ := strings.Cut(path.Base(container.Image), ":")
			k.addName(image)
			k.addName(container.Name)
			for _, variable := range container.Env {
				k.learnValue(variable.Name, variable.Value)
			}
			student.Arguments(slices.Concat(container.Command, container.Args))
			for _, handler := range handlersOf(container) {
				if handler.Exec != nil {
					student.Arguments(handler.Exec.Command)
				}
				if handler.HTTPGet != nil {
					student.Text(handler.HTTPGet.Path)
					for _, header := range handler.HTTPGet.HTTPHeaders {
						student.Value(header.Name, header.Value)
					}
				}
			}
		}
	}
}

// handlersOf lists what a container's probes and hooks do.
func handlersOf(container *corev1.Container) (handlers []corev1.ProbeHandler) {
	for _, probe := range []*corev1.Probe{container.StartupProbe, container.LivenessProbe, container.ReadinessProbe} {
		if probe != nil {
			handlers = append(handlers, probe.ProbeHandler)
		}
	}
	if hooks := container.Lifecycle; hooks != nil {
		for _, hook := range []*corev1.LifecycleHandler{hooks.PostStart, hooks.PreStop} {
			if hook != nil {
				handlers = append(handlers, corev1.ProbeHandler{Exec: hook.Exec, HTTPGet: hook.HTTPGet})
			}
		}
	}
	return handlers
}
