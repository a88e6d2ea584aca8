package tui

import (
	"cmp"
	"slices"
	"strings"

	"github.com/podmend/podmend/internal/cluster"
)

// kindName leaves out the group only where everybody knows it.
func kindName(kind cluster.APIResource) string {
	if _, watched := cluster.KindFor(kind.GroupKind()); watched && kind.Builtin() {
		return kind.Plural
	}
	return kind.String()
}

// kindItem lists a kind in a namespace, or in all for "".
func (p *palette) kindItem(kind cluster.APIResource, namespace string) *item {
	name := kindName(kind)
	if kind.Namespaced && namespace != p.cluster.view().Namespace {
		name += " in " + cmp.Or(namespace, "all namespaces")
	}
	note := strings.Join(append([]string{kind.Kind}, kind.ShortNames...), ", ")
	listed := newItem("list", name, note, func() { p.switcher.browseIn(kind, namespace) }).alias(strings.ToLower(note))
	return listed.unless(because(p.switcher.leavesFor(kind, namespace), p.switcher.pinned()))
}

func (p *palette) kindItems() []*item {
	var items []*item
	for _, kind := range p.kindsWhere(func(cluster.APIResource) bool { return true }) {
		items = append(items, p.kindItem(kind, p.cluster.view().Namespace))
	}
	return items
}

func (p *palette) kindsWhere(wanted func(cluster.APIResource) bool) []cluster.APIResource {
	if p.cluster.offline() {
		return nil
	}
	return slices.DeleteFunc(p.cluster.view().Listable(), func(kind cluster.APIResource) bool { return !wanted(kind) })
}

// lists gives the lists that ":deploy" or ":deploy shop" may mean. The second word may also begin an object's name,
// so a list is sure only if the word is a namespace, and no object of the kind has that very name.
func (p *palette) lists(query string) (sure, possible []*item) {
	word, rest, _ := strings.Cut(query, " ")
	view, rest := p.cluster.view(), strings.TrimSpace(rest)
	for _, kind := range p.kindsWhere(func(kind cluster.APIResource) bool { return kind.Answers(word) }) {
		singular := strings.EqualFold(word, kind.Kind)
		switch namespaces := p.switcher.namespaces(); {
		case rest == "":
			sure = append(sure, p.kindItem(kind, view.Namespace))
		case !kind.Namespaced:
		case rest == "all" || rest == "-A":
			sure = append(sure, p.kindItem(kind, ""))
		case slices.Contains(namespaces, rest) && singular && holdsNamed(view, kind, rest):
			possible = append(possible, p.kindItem(kind, rest))
		case slices.Contains(namespaces, rest):
			sure = append(sure, p.kindItem(kind, rest))
		case !singular:
			begun := slices.DeleteFunc(namespaces, func(name string) bool { return !strings.HasPrefix(name, rest) })
			if validNamespace(rest) && !view.Missing(cluster.Namespaces.Kind, "", rest) {
				begun = append(begun, rest) // someone who may not list namespaces can still name one
			}
			for _, namespace := range begun {
				possible = append(possible, p.kindItem(kind, namespace))
			}
		}
	}
	return sure, possible
}

func holdsNamed(view *cluster.View, kind cluster.APIResource, name string) bool {
	objects, _ := view.Held(kind, "")
	return slices.ContainsFunc(objects, func(object cluster.Object) bool { return object.GetName() == name })
}

// named gives the objects that ":configmap api" means: those of that very name, then those whose names begin so.
func (p *palette) named(query string) []*item {
	const most = 100
	word, name, _ := strings.Cut(query, " ")
	if name = strings.TrimSpace(name); name == "" {
		return nil
	}
	var exact, begun []*item
	for _, kind := range p.kindsWhere(func(kind cluster.APIResource) bool { return kind.Answers(word) }) {
		objects, _ := p.cluster.view().Held(kind, "")
		for _, object := range objects {
			whole := object.GetName() == name
			if !whole && (len(begun) == most || !strings.HasPrefix(object.GetName(), name)) {
				continue
			}
			ref := cluster.RefOf(object)
			if found := newItem(strings.ToLower(kind.Kind), ref.Name, ref.Namespace, func() { p.objects.open(ref) }); whole {
				exact = append(exact, found)
			} else {
				begun = append(begun, found)
			}
		}
	}
	return append(exact, begun...)
}
