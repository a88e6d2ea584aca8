package probes

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/cluster/custom"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/vendors"
)

// productWords are those by which a kind's controller is likely to be named: "kafka" and "strimzi" for kafka.strimzi.io.
func productWords(resource *cluster.Resource) []string {
	const shortest = 3
	words := filter(strings.Split(resource.Group(), "."), func(word string) bool {
		return len(word) >= shortest && !slices.Contains(vendors.Status().CommonGroupWords, word)
	})
	for i := range words {
		words[i] = strings.TrimSuffix(words[i], "s")
	}
	return words
}

// A candidate is a workload that may be a controller.
type candidate struct {
	ref finding.Ref
	// names are its own, its containers' and its images'. Text also has its namespace and its images' paths.
	names []string
	text  string
	// named says that it is called an operator, a controller or the like.
	named bool
}

func candidateOf(workload cluster.Object) candidate {
	name := workload.GetName()
	c := candidate{ref: cluster.RefOf(workload), names: []string{name}, text: workload.GetNamespace() + " " + name}
	for _, container := range cluster.Template(workload).Spec.Containers {
		image, _, _ := strings.Cut(path.Base(container.Image), ":")
		c.names, c.text = append(c.names, container.Name, image), c.text+" "+container.Image
	}
	c.named = slices.ContainsFunc(c.names, vendors.Status().ControllerName.MatchString)
	return c
}

type candidatesKey struct{}

type controllerKey struct{ group, kind, reporter string }

// candidates is no input of a walk, which would else run again whenever any workload changed. The walk is renewed with time.
func (q Query) candidates() []*candidate {
	kinds := []*cluster.Kind{cluster.Deployments.Kind, cluster.StatefulSets.Kind, cluster.DaemonSets.Kind}
	for _, kind := range kinds {
		q.View.Coverage(kind, q.View.Namespace)
	}
	return cluster.Shared(q.View.Untracked(), candidatesKey{}, func(view *cluster.View) (all []*candidate) {
		kept := cluster.Lasting(view, func() *keptCandidates { return &keptCandidates{} })
		kept.mu.Lock()
		defer kept.mu.Unlock()
		next := make(map[cluster.Object]*candidate, len(kept.of))
		for _, kind := range kinds {
			for _, namespace := range view.NamespacesOf(kind) {
				for _, workload := range view.Objects(kind, namespace) {
					if next[workload] = kept.of[workload]; next[workload] == nil {
						next[workload] = new(candidateOf(workload))
					}
					all = append(all, next[workload])
				}
			}
		}
		kept.of = next
		return all
	})
}

// keptCandidates spares each view the reading of thousands of workloads that have not changed.
type keptCandidates struct {
	mu sync.Mutex
	of map[cluster.Object]*candidate
}

// helperName matches the workloads that come with a controller, and are named after it.
var helperName = regexp.MustCompile(`webhook|injector|admission|metrics|cert-controller|dashboard|exporter`)

// controllerOf finds the workload that reconciles a resource: by its known name, by the field manager that
// wrote the status, or by the words of its group. Nothing in a cluster states it, so this is never more than likely.
func (q Query) controllerOf(resource *cluster.Resource) finding.Ref {
	candidates, reporter := q.candidates(), custom.WritesOf(resource.Unpack()).Reporter
	// Half of all operators are built as a program named manager.
	if vendors.Status().ControllerName.FindString(reporter) == reporter || strings.HasPrefix(reporter, "kube") {
		reporter = ""
	}
	key := controllerKey{resource.Group(), resource.Kind, reporter}
	return cluster.Shared(q.View.Untracked(), key, func(*cluster.View) (best finding.Ref) {
		most, known, words := 0, resource.Vendor().Controller, productWords(resource)
		for _, c := range candidates {
			if score := c.likeness(resource.Kind, known, reporter, words); score > most && !helperName.MatchString(c.ref.Name) {
				best, most = c.ref, score
			}
		}
		return best
	})
}

// likeness rates how much a workload looks like a resource's controller. Zero means not at all.
func (c candidate) likeness(kind string, known *regexp.Regexp, reporter string, words []string) (score int) {
	switch {
	case known != nil && known.MatchString(c.ref.Name):
		score = 100
	case slices.Contains(c.names, reporter) && reporter != "":
		score = 50
	case !c.named || cluster.DaemonSets.Is(c.ref) || known != nil:
		return 0
	}
	score += len(filter(words, func(word string) bool { return strings.Contains(c.text, word) }))
	// Many vendors have a kind named Cluster, so the kind counts by itself only where the group has no telling word.
	if (score > 0 || len(words) == 0) && strings.HasPrefix(strings.ReplaceAll(c.ref.Name, "-", ""), strings.ToLower(kind)) {
		score++
	}
	return score
}

// controllerAbsent reports whether every workload has been seen, and none has a word in common with the kind.
func (q Query) controllerAbsent(resource *cluster.Resource) bool {
	words := productWords(resource)
	seen := q.View.Namespace == "" && q.View.Coverage(cluster.Deployments.Kind, systemNamespace).Complete()
	if resource.Vendor().Controller != nil {
		return seen && !slices.ContainsFunc(q.candidates(), func(c *candidate) bool {
			return slices.ContainsFunc(c.names, resource.Vendor().Controller.MatchString) && !helperName.MatchString(c.ref.Name)
		})
	}
	if len(words) == 0 {
		words = []string{strings.ToLower(resource.Kind)}
	}
	// A Gateway's controller is named in its class, and may be the cloud's.
	return seen && resource.Vendor().Role == "" &&
		!slices.ContainsFunc(q.candidates(), func(c *candidate) bool { return containsAny(strings.Join(c.names, " "), words) })
}
