package tui

import (
	"cmp"
	"slices"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/cluster/routing"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/fixes/planners"
	"github.com/podmend/podmend/views"
)

// objectActions is what can be done with a selected object, on whichever screen.
type objectActions struct {
	cluster     *clusterState
	nav         *navigator
	notices     *notices
	export      *exporter
	permissions *permissions
	inspector   *inspector
	walker      *walker
	repairs     *repairs
	shells      *shells
	lesson      *lesson
}

func (o *objectActions) open(ref finding.Ref) { o.openAt(ref, detailsPane) }

func (o *objectActions) openAt(ref finding.Ref, pane int) {
	o.nav.push(&objectScreen{cluster: o.cluster, objects: o, walker: o.walker, ref: ref, focus: pane})
}

// A selector is a screen on which some object is selected.
type selector interface{ selection() finding.Ref }

func unselected(ref finding.Ref) string { return because(ref.IsZero(), "nothing is selected") }

// bindings are the keys that work wherever an object is selected.
func (o *objectActions) bindings(ref finding.Ref) []binding {
	return o.bindingsOf(ref, o.cluster.view().Get(ref))
}

// bindingsOf is for an object that the view may not hold. It may be nil.
func (o *objectActions) bindingsOf(ref finding.Ref, object cluster.Object) []binding {
	owner := ref
	if object != nil {
		owner = o.cluster.ownerAmong(ref, object.GetOwnerReferences())
	}
	return o.bindingsWith(ref, owner, o.editBinding(o.cluster.ownerOf(ref), "Edit its owner in $EDITOR, then preview the change"))
}

func (o *objectActions) editBinding(ref finding.Ref, help string) binding {
	return bind("e", "", help, func() { o.edit(ref) }).unless(unselected(ref), o.cluster.uneditable(ref))
}

func (o *objectActions) bindingsWith(ref, owner finding.Ref, edit binding) []binding {
	pod, none := o.cluster.podOf(ref), unselected(ref)
	podless := because(pod == nil, ref.Short()+" has no pod")
	return slices.Concat(o.inspector.bindings(ref), []binding{
		bind("a", "actions", "Actions: restart, roll back, scale, delete the pod, cordon, drain", func() { o.openActions(ref) }).
			unless(none),
		bind("w", "", "Choose a guide to walk from it", func() { o.walker.chooseGuide(ref) }).unless(none),
		bind("t", "", "Trace it down to its pods and what they call", func() { o.trace(routing.Of(ref)) }).
			unless(none, because(!routing.Traceable(o.cluster.view(), o.cluster.view().Get(ref)), ref.Short()+" serves no traffic")),
		bind("o", "", "Open the pod's node", func() { o.open(cluster.Nodes.Ref("", pod.Spec.NodeName)) }).
			unless(none, podless, because(pod != nil && pod.Spec.NodeName == "", "the pod is on no node yet")),
		bind("J", "", "Open its owner", func() { o.open(owner) }).unless(none, because(owner == ref, "nothing owns "+ref.Short())),
		bind("c", "", "Copy its name", func() { o.export.copyText(ref.Name, ref.Name) }).unless(none),
		edit,
		bind("s", "", "Open a shell in a container, after a confirmation", func() { o.shells.open(pod) }).
			unless(none, podless, o.cluster.unenterable(pod)),
		bind("b", "", "Add a debug container, after a confirmation", func() { o.debug(pod) }).
			unless(none, podless, o.cluster.unenterable(pod)),
	})
}

// fixBinding previews the best fix of the first finding.
func (o *objectActions) fixBinding(findings []*finding.Finding) binding {
	b := bind("f", "fix", "Preview the best fix", func() {
		record := o.walker.explain(findings[0]) // so that the fix is part of a walk, with its report
		o.repairs.preview(repair{finding: *findings[0], fix: findings[0].Fixes[0], record: record})
	})
	switch {
	case len(findings) == 0:
		return b.unless("no problem was found with this")
	case o.lesson.hiding():
		return b.unless("the fixes would give the cause away")
	case len(findings[0].Fixes) == 0:
		return b.unless("podmend has no fix for this; the guide lists the steps to take by hand")
	}
	return b.unless(o.permissions.denial(findings[0].Fixes[0]))
}

func (o *objectActions) openActions(ref finding.Ref) {
	o.nav.push(&menuScreen{name: "Actions", items: o.actionItems(ref)})
}

func (o *objectActions) actionItems(ref finding.Ref) []*item {
	if ref.IsZero() {
		return nil
	}
	var items []*item
	offer := func(fix finding.Fix, name, note, unavailable string, choose func()) {
		o.permissions.check(fix)
		offered := newItem("action", name, note, choose)
		offered.unavailable = func() string { return cmp.Or(unavailable, o.permissions.denial(fix)) }
		items = append(items, offered)
	}
	for _, action := range planners.Actions(o.cluster.view(), ref) {
		preview := func() { o.repairs.preview(repair{fix: action.Fix}) }
		offer(action.Fix, views.ActionTitle(action.Fix), views.Stakes(action.Fix).String(), action.Unavailable, preview)
	}
	owner := o.cluster.ownerOf(ref)
	offer(editAccess(owner), "Edit "+owner.Short(), "in $EDITOR", o.cluster.uneditable(owner), func() { o.edit(owner) })
	if pod := o.cluster.podOf(ref); pod != nil {
		offer(shellAccess(cluster.RefOf(pod)), "Shell in "+pod.Name, "", o.cluster.unenterable(pod), func() { o.shells.open(pod) })
		debug := planners.Debug(cluster.RefOf(pod), "")
		offer(debug, "Debug "+pod.Name, "adds a container", o.cluster.unenterable(pod), func() { o.debug(pod) })
	}
	return items
}
