package labs

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/fieldpath"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/text/phrase"
)

// Goal is one thing that holds in a repaired cluster. It sets exactly one of Running, Serving, Gone, Cleared, Sound and File.
type Goal struct {
	// Text words the goal for the student; it has a default.
	Text string `yaml:"text"`

	// Running names a workload that must be rolled out, with at least Replicas pods that stay up.
	Running  string `yaml:"running"`
	Replicas int32  `yaml:"replicas"`
	// Keeps are fields that a container of that workload must still set.
	Keeps []string `yaml:"keeps"`

	// Serving names a Service whose Port must lead to ready pods of the workload From, and to no others.
	Serving string `yaml:"serving"`
	Port    int32  `yaml:"port"`
	From    string `yaml:"from"`
	// External demands that a load balancer has given the Service an address, and not that of a node.
	External bool `yaml:"external"`

	// Gone names an object that must not exist.
	Gone string `yaml:"gone"`

	// Cleared is a cause that the diagnosis must no longer find, for a fault that no workload shows.
	Cleared string `yaml:"cleared"`
	// Sound asks of a practice host that the diagnosis finds nothing above info, and that none of its files is gone.
	Sound bool `yaml:"sound"`
	// File names one that a diagnosis of a practice host reads. It must be there, and match Matches if that is set.
	File    string         `yaml:"file"`
	Matches *regexp.Regexp `yaml:"matches"`

	subject, from finding.Ref
	keeps         []fieldpath.Path
	// unknowable says why no diagnosis could find Cleared.
	unknowable error
}

var workloadKinds = []string{cluster.Deployments.Name, cluster.DaemonSets.Name, cluster.StatefulSets.Name}

// prepare checks a goal as it was written, and fills in the rest.
func (g *Goal) prepare(namespace string) (err error) {
	set := []bool{g.Running != "", g.Serving != "", g.Gone != "", g.Cleared != "", g.Sound, g.File != ""}
	if len(slices.DeleteFunc(set, func(is bool) bool { return !is })) != 1 {
		return errors.New("set exactly one of running, serving, gone and cleared; on a host, of sound, file and cleared")
	}
	if g.Running == "" && (g.Replicas != 0 || g.Keeps != nil) || g.Serving == "" && (g.Port != 0 || g.From != "" || g.External) {
		return errors.New("replicas and keeps go with running; port, from and external go with serving")
	}
	var text string
	switch {
	case g.Running != "":
		g.Replicas = max(1, g.Replicas)
		g.subject, err = parseRef(g.Running, namespace, workloadKinds...)
		text = fmt.Sprintf("%s is rolled out, with %s ready", g.subject.Short(), phrase.Count(g.Replicas, "pod"))
		if g.subject.Kind == cluster.DaemonSets.Name {
			text = g.subject.Short() + " is rolled out and ready on every node"
		}
		for _, kept := range g.Keeps {
			path, pathErr := fieldpath.Parse(kept)
			g.keeps, err = append(g.keeps, path), cmp.Or(err, pathErr, containerHas(path))
			text += ", and keeps its " + path.Last()
		}
	case g.Serving != "":
		if g.Port <= 0 || g.From == "" {
			return errors.New("serving needs port and from")
		}
		if g.subject, err = parseRef(g.Serving, namespace, cluster.Services.Name); err == nil {
			g.from, err = parseRef(g.From, g.subject.Namespace, workloadKinds...)
		}
		text = fmt.Sprintf("Port %d of %s leads to %s", g.Port, g.subject.Short(), g.from.Short())
		if g.External {
			text += ", from a load balancer"
		}
	case g.Gone != "":
		g.subject, err = parseRef(g.Gone, namespace)
		text = g.subject.Short() + " is gone"
	case g.Sound:
		text = "Nothing is wrong with the node's files, and none is gone"
	case g.File != "":
		text = g.File + " is as it should be"
	default:
		text = "The fault itself is gone"
	}
	g.Text = cmp.Or(g.Text, text)
	return err
}

// parseRef reads Kind/name or namespace/Kind/name. The kind must be one of those given, if any are.
func parseRef(text, namespace string, kinds ...string) (finding.Ref, error) {
	parts := strings.Split(text, "/")
	if len(parts) == 3 {
		namespace, parts = parts[0], parts[1:]
	}
	if len(parts) != 2 || parts[1] == "" {
		return finding.Ref{}, fmt.Errorf("%q is not of the form Kind/name", text)
	}
	kind, known := cluster.KindNamed(parts[0])
	switch {
	case len(kinds) > 0 && !slices.Contains(kinds, parts[0]):
		return finding.Ref{}, fmt.Errorf("%q must name a %s", text, strings.Join(kinds, " or "))
	case !known:
		return finding.Ref{}, fmt.Errorf("%q: podmend does not watch the kind %s", text, parts[0])
	}
	return kind.Ref(namespace, parts[1]), nil
}

// containerHas says why no container could set a field.
func containerHas(path fieldpath.Path) error {
	fields := map[string]any{}
	if len(path) > 0 {
		_ = path.Set(fields, map[string]any{}) // an index into an empty list leaves nothing to check
	}
	text, _ := json.Marshal(fields)
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&corev1.Container{}); err != nil && strings.Contains(err.Error(), "unknown field") {
		return fmt.Errorf("a container has no field %s", path)
	}
	return nil
}
