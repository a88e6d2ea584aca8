package tui

import (
	"slices"
	"strings"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/ui/rows"
)

// palette is the menu behind the colon.
type palette struct {
	cluster  *clusterState
	nav      *navigator
	switcher *switcher
	objects  *objectActions
	library  *library
	commands []*item
}

// open lists everything that can be gone to or done from here.
func (p *palette) open() {
	items := append(slices.Clone(p.commands), newItem("go", "trace", "follow a URL to its pods", p.askTrace))
	if on, ok := p.nav.top().(selector); ok {
		items = append(items, p.objects.actionItems(on.selection())...)
	}
	items = slices.Concat(items, p.switcher.contextItems(), p.switcher.namespaceItems(), p.library.items(""), p.kindItems())
	view := p.cluster.view()
	p.nav.push(&menuScreen{
		name: "Go to", items: items,
		first: func(query string) []*item {
			sure, _ := p.lists(query)
			return slices.Concat(p.spelledOut(query), sure, p.named(query), p.traced(query), p.pasted(query))
		},
		last: func(query string) []*item {
			_, possible := p.lists(query)
			return possible
		},
		more: func() []*item { return p.objectItems(view) },
	})
}

// spelledOut gives what a query names exactly, as in k9s: ":q", ":ns shop" or ":ctx prod". A
// namespace can be typed even by someone who may not list them.
func (p *palette) spelledOut(query string) []*item {
	word, name, _ := strings.Cut(query, " ")
	named := func(items []*item) []*item {
		return slices.DeleteFunc(items, func(i *item) bool { return name != "" && i.name != name })
	}
	switch {
	case (word == "ns" || word == "namespace") && validNamespace(name) && name != "all":
		begun := slices.DeleteFunc(p.switcher.namespaceItems(), func(i *item) bool { return !strings.HasPrefix(i.name, name) })
		if !slices.ContainsFunc(begun, func(i *item) bool { return i.name == name }) {
			begun = append(begun, p.switcher.namespaceItem(name, name))
		}
		return begun
	case word == "ns" || word == "namespace":
		return named(p.switcher.namespaceItems())
	case word == "ctx" || word == "context":
		return named(p.switcher.contextItems())
	}
	isOther := func(i *item) bool { return query == "" || i.name != query && i.otherName != query }
	return slices.DeleteFunc(slices.Clone(p.commands), isOther)
}

// unlisted are the kinds that are reached in other ways, or that only controllers care for.
var unlisted = []*cluster.Kind{
	cluster.Events.Kind, cluster.Namespaces.Kind, cluster.ReplicaSets.Kind,
	cluster.Revisions.Kind, cluster.EndpointSlices.Kind, cluster.Leases.Kind,
}

func (p *palette) objectItems(view *cluster.View) []*item {
	var items []*item
	for _, kind := range cluster.Kinds() {
		if !slices.Contains(unlisted, kind) {
			items = append(items, itemsOf(view, kind, p.objects.open)...)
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
			items = append(items, &item{
				kind: label, name: name, note: namespace, namespace: namespace, choose: func() { choose(kind.Ref(namespace, name)) },
				text: rows.NewText(namespace, name, object.GetLabels(), label),
			})
		}
	}
	return items
}
