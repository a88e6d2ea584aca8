package tui

import (
	"context"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/state/mutes"
)

// show leaves the cluster on show, if there is one, for another.
func (a *app) show(next Cluster) *clusterState {
	if a.cluster != nil {
		a.nav.popTo(0)
		a.cluster.leave()
	}
	c := &clusterState{Cluster: next, state: next.Session.State()}
	c.session, c.leave = context.WithCancel(a.tasks.lifetime)
	a.wire(c)
	lendToLogin(c, a.tasks)
	muted := a.muting.store
	a.tasks.stream(c.session, func(func(event)) { c.Session.Run(c.session) })
	a.tasks.stream(c.session, func(post func(event)) { a.follow(c, muted, post) })
	switch {
	case c.offline():
		a.nav.push(a.library.screen())
	case c.view().OfHost():
		a.nav.push(&nodeScreen{
			cluster: c, inspector: a.objects.inspector, walker: a.walker, connection: a.connection, lesson: a.lesson, muting: a.muting,
		})
	default:
		a.nav.push(a.dashboard())
	}
	return c
}

// wire makes afresh the parts that belong to one cluster, so that nothing of the last one outlives a switch.
func (a *app) wire(c *clusterState) {
	a.cluster, a.walks.cluster, a.nav.session = c, c, c.session
	nav, notices, export := a.nav, a.notices, a.export

	runs := &runs{cluster: c, tasks: a.tasks, nav: nav, notices: notices, walks: a.walks}
	shells := &shells{cluster: c, nav: nav, notices: notices}
	hosts := &hosts{cluster: c, tasks: a.tasks, nav: nav, notices: notices}
	inspector := &inspector{cluster: c, nav: nav, notices: notices, export: export, lesson: a.lesson}
	a.muting = &muting{cluster: c, tasks: a.tasks, notices: notices, lesson: a.lesson, store: mutes.In(a.options.StateDir)}
	if c.view().Mode == cluster.Simulated {
		a.muting.store = &a.practiceMutes
	}
	a.permissions = &permissions{cluster: c, tasks: a.tasks, known: map[permitKey]permit{}}
	a.repairs = &repairs{
		cluster: c, nav: nav, notices: notices, export: export, runs: runs, walks: a.walks, shells: shells, hosts: hosts, lesson: a.lesson,
	}
	a.objects = &objectActions{
		cluster: c, nav: nav, notices: notices, export: export,
		permissions: a.permissions, inspector: inspector, repairs: a.repairs, shells: shells, lesson: a.lesson,
	}
	a.walker = &walker{
		cluster: c, nav: nav, notices: notices, export: export, walks: a.walks,
		permissions: a.permissions, inspector: inspector, objects: a.objects, repairs: a.repairs, hosts: hosts, lesson: a.lesson,
	}
	a.objects.walker = a.walker // an object leads to its guide, and a guide's step to its object
	a.library = &library{cluster: c, nav: nav, walks: a.walks, walker: a.walker, mistakes: a.options.GuideMistakes}
	a.switcher = &switcher{
		cluster: c, tasks: a.tasks, nav: nav, notices: notices, runs: runs,
		open: a.options.Open, contexts: a.options.Contexts, show: a.show, browse: a.browse,
	}
	a.connection = &connection{cluster: c, nav: nav, switcher: a.switcher}
	a.palette = &palette{cluster: c, nav: nav, switcher: a.switcher, objects: a.objects, library: a.library, commands: a.commandItems()}
}

func (a *app) dashboard() *dashboard {
	return &dashboard{
		cluster: a.cluster, permissions: a.permissions, objects: a.objects, walker: a.walker,
		repairs: a.repairs, switcher: a.switcher, palette: a.palette, connection: a.connection, muting: a.muting, walks: a.walks,
	}
}

// browse replaces a list that is on top, so that going from kind to kind leaves no watches behind.
func (a *app) browse(kind cluster.APIResource, namespace string) {
	if _, listing := a.nav.top().(*browseScreen); listing {
		a.nav.pop()
	}
	a.nav.push(&browseScreen{
		cluster: a.cluster, objects: a.objects, walker: a.walker, switcher: a.switcher, kind: kind, namespace: namespace,
	})
}

func (a *app) openTimeline() { a.nav.visit(&timelineScreen{cluster: a.cluster, objects: a.objects}) }

func (a *app) openLab() {
	a.nav.visit(&labScreen{lesson: a.lesson, diagnose: func() { a.walker.investigate(nil) }})
}
