package tui

import (
	"cmp"
	"slices"

	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/podmend/podmend/internal/cluster"
)

// switcher takes the UI to another context or namespace.
type switcher struct {
	cluster *clusterState
	tasks   *tasks
	nav     *navigator
	notices *notices
	runs    *runs

	// open is nil where the UI must stay on its cluster.
	open     func(Target) (Cluster, error)
	show     func(Cluster) *clusterState
	browse   func(kind cluster.APIResource, namespace string)
	contexts []string
}

const stillApplying = "A fix is still being applied here; leaving would cut it short."

func (s *switcher) switchTo(target Target) { s.switchThen(target, func() {}) }

func (s *switcher) switchThen(target Target, then func()) {
	if s.runs.applying() {
		s.notices.warn(stillApplying)
		return
	}
	s.tasks.task(s.cluster.session, func() event {
		next, err := s.open(target)
		if err != nil {
			return s.notices.outcome("", err)
		}
		return func() {
			s.show(next)
			then()
		}
	})
}

// here is the cluster on show, or the one that a node's diagnosis was opened from.
func (s *switcher) here() Target {
	return *cmp.Or(s.cluster.cameFrom, &Target{s.cluster.view().Context, s.cluster.view().Namespace})
}

// switchToHost leaves the cluster for the diagnosis of the node that podmend runs on.
func (s *switcher) switchToHost() {
	if s.runs.applying() {
		s.notices.warn(stillApplying)
		return
	}
	from := s.here()
	s.tasks.task(s.cluster.session, func() event {
		next, err := s.cluster.Outage.Host(s.tasks.lifetime)
		if err != nil {
			return s.notices.outcome("", err)
		}
		return func() { s.show(next).cameFrom = &from }
	})
}

func (s *switcher) switchNamespace(namespace string) {
	s.switchTo(Target{s.cluster.view().Context, namespace})
}

// browseIn lists a kind. Health and fixes need the namespace to be watched, so one that is not is switched to first.
func (s *switcher) browseIn(kind cluster.APIResource, namespace string) {
	browse := func() { s.browse(kind, because(kind.Namespaced, namespace)) }
	if s.leavesFor(kind, namespace) {
		s.switchThen(Target{s.cluster.view().Context, namespace}, browse)
	} else {
		browse()
	}
}

func (s *switcher) leavesFor(kind cluster.APIResource, namespace string) bool {
	watched := s.cluster.view().Namespace
	return kind.Namespaced && watched != "" && watched != namespace
}

func (s *switcher) pinned() string {
	return because(s.open == nil, "a saved cluster or a staged lab cannot change namespace; -n chooses one at the start")
}

func (s *switcher) askNamespace(why string) {
	s.nav.push(&promptScreen{
		name: "Namespace", question: why + "Which namespace should podmend watch?", then: s.switchNamespace,
		accept: func(name string) bool {
			if !validNamespace(name) {
				s.notices.warn("A namespace's name is lower-case letters, digits and dashes.")
			}
			return validNamespace(name)
		},
	})
}

func validNamespace(name string) bool { return len(validation.IsDNS1123Label(name)) == 0 }

func (s *switcher) contextItems() []*item {
	var items []*item
	for _, name := range s.contexts {
		note := because(name == s.cluster.view().Context, "current")
		items = append(items, newItem("context", name, note, func() { s.switchTo(Target{Context: name}) }).alias("ctx"))
	}
	return items
}

func (s *switcher) namespaceItem(name, namespace string) *item {
	note := because(namespace == s.cluster.view().Namespace, "current")
	return newItem("namespace", name, note, func() { s.switchNamespace(namespace) }).alias("ns").unless(s.pinned())
}

// namespaces lists, sorted, those that are known to exist.
func (s *switcher) namespaces() []string {
	names := slices.Clone(s.cluster.view().NamespacesOf(cluster.Pods.Kind))
	for _, namespace := range cluster.Namespaces.All(s.cluster.view()) {
		names = append(names, namespace.Name)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func (s *switcher) namespaceItems() []*item {
	items := []*item{s.namespaceItem("all", "")}
	for _, name := range s.namespaces() {
		items = append(items, s.namespaceItem(name, name))
	}
	return items
}
