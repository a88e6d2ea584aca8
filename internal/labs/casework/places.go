package casework

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"text/tabwriter"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/duration"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/redact"
	"github.com/podmend/podmend/internal/text/shell"
)

// Place is somewhere to look: a command, and what it prints.
type Place struct {
	Command string
	// Free marks the overview that anyone starts with, which costs no look.
	Free bool
	read func(context.Context) (string, error)
}

// Lines gives what the command prints now. As in a shell, that includes an error, and ends with the next prompt.
func (p Place) Lines(ctx context.Context) []string {
	text, err := p.read(ctx)
	if err != nil {
		text = "error: " + err.Error()
	}
	return strings.Split(strings.TrimLeft(strings.TrimRight(text, "\n")+"\n$", "\n"), "\n")
}

// Find gives the first place that shows a fault's deciding line, and that line.
func Find(ctx context.Context, places []Place, fault Fault) (command, line string) {
	for _, place := range places {
		if lines := place.Lines(ctx); fault.In(lines) >= 0 {
			return place.Command, strings.TrimSpace(lines[fault.In(lines)])
		}
	}
	return "", ""
}

// InCluster lists the places for some objects, the pods and the resources that they own, and the nodes of those pods.
// The order is that of the objects' kinds, so it tells nothing of the fault.
func InCluster(source cluster.Source, view *cluster.View, objects []finding.Ref) []Place {
	l := placeLister{source: source, view: view}
	var pods, others, nodes []finding.Ref
	for _, ref := range slices.Concat(objects, ailingBeside(view, objects)) {
		if own := view.PodsOf(ref); len(own) > 0 && !cluster.Nodes.Is(ref) {
			ailing := own[max(slices.IndexFunc(own, func(pod *corev1.Pod) bool { return !cluster.Ready(pod) }), 0)]
			pods, nodes = append(pods, cluster.RefOf(ailing)), append(nodes, cluster.Nodes.Ref("", ailing.Spec.NodeName))
			l.add(Place{Command: shell.Kubectl("", ref.Namespace, "get", "pods", "--show-labels"), Free: true, read: l.pods(ref.Namespace)})
		}
		switch {
		case cluster.Nodes.Is(ref):
			nodes = append(nodes, ref)
		case !cluster.Pods.Is(ref) && !cluster.Namespaces.Is(ref):
			others = append(append(others, ref), owned(view, ref)...)
		}
	}
	slices.SortStableFunc(others, func(a, b finding.Ref) int { return strings.Compare(a.Kind, b.Kind) })
	for _, ref := range slices.Concat(pods, others, nodes) {
		if object := view.Get(ref); object != nil {
			l.describe(ref, object)
		}
	}
	return l.places
}

// ailingBeside gives the workloads with a pod that is not ready, in the namespaces of some objects.
func ailingBeside(view *cluster.View, objects []finding.Ref) (workloads []finding.Ref) {
	for _, ref := range objects {
		for _, pod := range cluster.Pods.In(view, ref.Namespace) {
			if workload := view.Workload(pod); !cluster.Ready(pod) && !slices.Contains(workloads, workload) {
				workloads = append(workloads, workload)
			}
		}
	}
	return workloads
}

// owned gives the newest ReplicaSet of a Deployment, and the custom resources that an object has made.
func owned(view *cluster.View, owner finding.Ref) (refs []finding.Ref) {
	if sets := cluster.ReplicaSets.OwnedBy(view, owner); len(sets) > 0 {
		newest := sets[0]
		for _, set := range sets {
			if newest.CreationTimestamp.Before(&set.CreationTimestamp) {
				newest = set
			}
		}
		refs = append(refs, cluster.RefOf(newest))
	}
	for _, kind := range view.Judged() {
		objects, _ := view.Shelf(kind).In(owner.Namespace)
		for _, object := range objects {
			if controller, ok := cluster.Controller(object); ok && controller.Short() == owner.Short() {
				refs = append(refs, cluster.RefOf(object))
			}
		}
	}
	return refs
}

type placeLister struct {
	source cluster.Source
	view   *cluster.View
	places []Place
}

func (l *placeLister) add(place Place) {
	if !slices.ContainsFunc(l.places, func(other Place) bool { return other.Command == place.Command }) {
		l.places = append(l.places, place)
	}
}

func (l *placeLister) describe(ref finding.Ref, object cluster.Object) {
	l.add(Place{
		Command: shell.Kubectl("", ref.Namespace, "describe", strings.ToLower(ref.Kind), ref.Name),
		read: func(ctx context.Context) (string, error) {
			return l.source.Describe(ctx, ref, redact.For(l.view).Object)
		},
	})
	pod, isPod := object.(*corev1.Pod)
	if !isPod {
		return
	}
	asYAML := shell.Kubectl("", pod.Namespace, "get", "pod", pod.Name, "-o", "yaml")
	l.add(Place{Command: asYAML, read: func(ctx context.Context) (string, error) {
		return cluster.YAML(ctx, l.source, ref, redact.For(l.view).Object)
	}})
	for _, container := range pod.Spec.Containers {
		words := []string{"logs", pod.Name}
		if len(pod.Spec.Containers) > 1 {
			words = append(words, "-c", container.Name)
		}
		l.add(Place{Command: shell.Kubectl("", pod.Namespace, words...), read: l.log(pod, container.Name, false)})
		if status := cluster.ContainerStatus(pod, container.Name); status != nil && status.RestartCount > 0 {
			l.add(Place{Command: shell.Kubectl("", pod.Namespace, append(words, "--previous")...), read: l.log(pod, container.Name, true)})
		}
	}
}

func (l *placeLister) log(pod *corev1.Pod, container string, previous bool) func(context.Context) (string, error) {
	return func(ctx context.Context) (string, error) {
		log, err := cluster.LogOf(pod, container, previous).Fetch(ctx, l.source)
		return redact.For(l.view, pod).Text(strings.Join(log.Lines, "\n")), err
	}
}

func (l *placeLister) pods(namespace string) func(context.Context) (string, error) {
	return func(context.Context) (string, error) {
		var text strings.Builder
		view, table := l.source.Store().View(), tabwriter.NewWriter(&text, 0, 0, 3, ' ', 0)
		fmt.Fprintln(table, "NAME\tREADY\tSTATUS\tRESTARTS\tAGE\tLABELS")
		for _, pod := range cluster.Pods.In(view, namespace) {
			columns, age := cluster.ColumnsOf(pod), duration.HumanDuration(view.Now().Sub(pod.CreationTimestamp.Time))
			fmt.Fprintf(table, "%s\t%s\t%s\t%s\t%s\t%s\n",
				pod.Name, columns.ReadyText(), columns.Status, columns.RestartsText(view.Now()), age, labels.FormatLabels(pod.Labels))
		}
		err := table.Flush()
		return text.String(), err
	}
}

// InFolder lists the places of a practice host: its logs and configuration, but not its keys, certificates and programs.
func InFolder(folder string) (places []Place) {
	files := os.DirFS(folder)
	_ = fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		secret := strings.Contains(name, "/pki/") || path.Dir(name) == "etc/kubernetes"
		if err == nil && entry.Type().IsRegular() && !secret && path.Base(path.Dir(name)) != "bin" {
			places = append(places, Place{Command: "cat " + shell.Quote(name), read: func(context.Context) (string, error) {
				text, err := fs.ReadFile(files, name)
				return redact.Text(string(text)), err
			}})
		}
		return nil // a folder that cannot be read only offers no places
	})
	return places
}
