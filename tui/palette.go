package tui

import (
	"slices"
	"strings"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/finding"
)

// openPalette lists everything that can be gone to or done from here.
func (a *app) openPalette() {
	commands := a.commandItems()
	items := slices.Clone(commands)
	if on, ok := a.top().(selector); ok {
		items = append(items, a.actionItems(on.selection())...)
	}
	items = slices.Concat(items, a.contextItems(), a.namespaceItems(), a.guideItems(""))
	view := a.view()
	a.push(&menuScreen{
		name: "Go to", items: items,
		first: func(query string) []*item { return a.spelledOut(query, commands) },
		more:  func() []*item { return a.objectItems(view) },
	})
}

func (a *app) commandItems() []*item {
	return []*item{
		newItem("go", "dashboard", "problems, nodes and pods", a.home).alias("pods"),
		newItem("go", "timeline", "events, restarts and rollouts", func() { a.visit(&timelineScreen{}) }).alias("events"),
		newItem("go", "history", "fixes made, with undo", func() { a.visit(&historyScreen{}) }).alias("undo").unless(a.saved()),
		newItem("go", "guides", "search, or paste an error", a.openLibrary).alias("library"),
		newItem("go", "walks", "resume one, or report it", a.openWalks),
		newItem("go", "unseen", "what could not be read", a.openUnseen),
		newItem("go", "help", "the keys", a.openHelp),
		newItem("go", "quit", "", a.quit).alias("q"),
	}
}

// spelledOut gives what a query names exactly, as in k9s: ":q", ":ns shop" or ":ctx prod". A
// namespace can be typed even by someone who may not list them.
func (a *app) spelledOut(query string, commands []*item) []*item {
	word, name, _ := strings.Cut(query, " ")
	named := func(items []*item) []*item {
		return slices.DeleteFunc(items, func(i *item) bool { return name != "" && i.name != name })
	}
	switch {
	case (word == "ns" || word == "namespace") && validNamespace(name) && name != "all":
		begun := slices.DeleteFunc(a.namespaceItems(), func(i *item) bool { return !strings.HasPrefix(i.name, name) })
		if !slices.ContainsFunc(begun, func(i *item) bool { return i.name == name }) {
			begun = append(begun, a.namespaceItem(name, name))
		}
		return begun
	case word == "ns" || word == "namespace":
		return named(a.namespaceItems())
	case word == "ctx" || word == "context":
		return named(a.contextItems())
	}
	return slices.DeleteFunc(slices.Clone(commands), func(i *item) bool { return query == "" || i.name != query && i.text.Facts[1] != query })
}

func (a *app) contextItems() []*item {
	var items []*item
	for _, name := range a.options.Contexts {
		note := because(name == a.view().Context, "current")
		items = append(items, newItem("context", name, note, func() { a.switchTo(Target{Context: name}) }).alias("ctx"))
	}
	return items
}

func (a *app) namespaceItem(name, namespace string) *item {
	note := because(namespace == a.view().Namespace, "current")
	return newItem("namespace", name, note, func() { a.switchNamespace(namespace) }).alias("ns").unless(a.pinned())
}

func (a *app) namespaceItems() []*item {
	names := slices.Clone(a.view().NamespacesOf(cluster.Pods.Kind))
	for _, namespace := range cluster.Namespaces.All(a.view()) {
		names = append(names, namespace.Name)
	}
	slices.Sort(names)
	items := []*item{a.namespaceItem("all", "")}
	for _, name := range slices.Compact(names) {
		items = append(items, a.namespaceItem(name, name))
	}
	return items
}

// unlisted are the kinds that are reached in other ways, or that only controllers care for.
var unlisted = []*cluster.Kind{
	cluster.Events.Kind, cluster.Namespaces.Kind, cluster.ReplicaSets.Kind, cluster.Revisions.Kind, cluster.EndpointSlices.Kind, cluster.Leases.Kind,
}

func (a *app) objectItems(view *cluster.View) []*item {
	var items []*item
	for _, kind := range cluster.Kinds() {
		if !slices.Contains(unlisted, kind) {
			items = append(items, itemsOf(view, kind, a.openObject)...)
		}
	}
	return items
}

func itemsOf(view *cluster.View, kind *cluster.Kind, choose func(finding.Ref)) []*item {
	var items []*item
	label := strings.ToLower(kind.Name)
	for _, namespace := range view.NamespacesOf(kind) {
		for _, object := range view.Objects(kind, namespace) {
			name := object.GetName()
			listed := newItem(label, name, namespace, func() { choose(kind.Ref(namespace, name)) })
			listed.text.Namespace, listed.text.Labels = namespace, object.GetLabels()
			items = append(items, listed)
		}
	}
	return items
}
