package guides

import (
	"maps"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/probes"
)

// kindScreen remembers which objects of one kind show a symptom.
type kindScreen struct {
	version    uint64
	trees      []*tree
	namespaces map[string]*screen
	// restless are the namespaces with a symptom, or where something else can cause one. While
	// no object of the kind changes, the others need no look, and most of a large cluster's are such.
	restless []string
}

// screen lists the walks that start from the objects of one kind in one namespace.
type screen struct {
	version uint64
	objects []cluster.Object
	starts  []finding.Origin
	// reads are what the symptoms depend on besides the objects themselves.
	reads *cluster.Reads
}

// starts finds every object that shows a guide's symptom.
func (s *Scanner) starts(view *cluster.View, report *Report) []finding.Origin {
	starts := make([]finding.Origin, 0, len(s.started))
	kinds := kindsIn(view)
	if len(s.screens) > len(kinds) {
		maps.DeleteFunc(s.screens, func(kind finding.Ref, _ kindScreen) bool { return !slices.Contains(kinds, kind) })
	}
	for _, kind := range kinds {
		shelf := view.Shelf(kind)
		old, known := s.screens[kind]
		if !known {
			old.trees = s.library.screening(view, kind)
		}
		next, namespaces := kindScreen{version: shelf.Version, trees: old.trees, namespaces: old.namespaces}, old.restless
		if old.namespaces == nil || old.version != shelf.Version {
			next.namespaces, namespaces = map[string]*screen{}, shelf.Namespaces()
		}
		for _, namespace := range namespaces {
			var screened *screen
			if cluster.Events.Is(kind) {
				screened = s.rescreenWarned(view, shelf, namespace, old.namespaces[namespace])
			} else {
				screened = rescreen(view, next.trees, shelf, namespace, old.namespaces[namespace])
			}
			if next.namespaces[namespace] = screened; len(screened.starts) > 0 || !screened.reads.Empty() {
				next.restless, starts = append(next.restless, namespace), append(starts, screened.starts...)
				report.note(screened.reads)
			}
		}
		s.screens[kind] = next
	}
	return starts
}

// rescreen brings a namespace's screen up to date. If it can, it looks only at the objects that changed.
func rescreen(view *cluster.View, trees []*tree, shelf cluster.Shelf, namespace string, old *screen) *screen {
	next := &screen{}
	next.objects, next.version = shelf.In(namespace)
	holds := old != nil && old.reads.Holds(view)
	if holds && old.version == next.version {
		return old
	}
	// A record that goes on would keep asking for the logs of objects that are gone.
	if !holds || len(old.reads.Needs()) > 0 {
		view, next.reads = view.Track()
		next.starts = symptomsAmong(view, trees, next.objects)
		return next
	}
	view, next.reads = view.Resume(old.reads), old.reads
	objects, starts := old.objects, old.starts // all sorted by name
	for i, object := range next.objects {
		for len(objects) > 0 && objects[0] != object && objects[0].GetName() <= object.GetName() {
			objects = objects[1:]
		}
		if len(objects) == 0 || objects[0] != object {
			next.starts = append(next.starts, symptomsAmong(view, trees, next.objects[i:i+1])...)
			continue
		}
		for objects = objects[1:]; len(starts) > 0 && starts[0].Subject.Name <= object.GetName(); starts = starts[1:] {
			if starts[0].Subject.Name == object.GetName() {
				next.starts = append(next.starts, starts[0])
			}
		}
	}
	return next
}

// rescreenWarned looks at what a namespace's Warning events are about. Pods and nodes, which most are about, have guides of their own.
func (s *Scanner) rescreenWarned(view *cluster.View, events cluster.Shelf, namespace string, old *screen) *screen {
	all, version := events.In(namespace)
	if old != nil && old.version == version && old.reads.Holds(view) {
		return old
	}
	next := &screen{version: version}
	view, next.reads = view.Track()
	var warned []cluster.Object
	for _, item := range all {
		event, _ := item.(*corev1.Event)
		if event.Type != corev1.EventTypeWarning {
			continue
		}
		if about := cluster.Involved(event); !cluster.Pods.Is(about) && !cluster.Nodes.Is(about) {
			if object := view.Get(about); object != nil && !slices.Contains(warned, object) {
				warned = append(warned, object)
			}
		}
	}
	next.starts = symptomsAmong(view, s.library.byKind[warnedKind], warned)
	return next
}

// startsExamined looks at the pods whose logs are at hand. It asks for none: which are read is for the caller to decide.
func (s *Scanner) startsExamined(view *cluster.View) (starts []finding.Origin) {
	// One pod's log can tell of another, as a proxy's does of its backends.
	if pods := view.Examined(); !slices.Equal(pods, s.examinedPods) {
		s.examinedPods, s.examined = pods, make([]*screen, len(pods))
		for start, walk := range s.walks {
			if slices.Contains(s.library.byID[start.Guide].Kinds, examinedKind) {
				walk.at = time.Time{} // so that it is walked again
			}
		}
	}
	for i, ref := range s.examinedPods {
		if s.examined[i] == nil || !s.examined[i].reads.Holds(view) {
			tracked, reads := view.Track()
			s.examined[i] = &screen{reads: reads}
			query := probes.Query{View: tracked, Object: tracked.Get(ref), Programs: s.library.programs}
			for _, t := range s.library.byKind[examinedKind] {
				if query.Object != nil && t.When != nil && t.When.ask(query).Answer == probes.Yes {
					s.examined[i].starts = append(s.examined[i].starts, finding.Origin{Guide: t.ID, Subject: ref})
				}
			}
		}
		starts = append(starts, s.examined[i].starts...)
	}
	return starts
}

func symptomsAmong(view *cluster.View, trees []*tree, objects []cluster.Object) (starts []finding.Origin) {
	for _, object := range objects {
		for _, t := range trees {
			if t.appliesTo(view, object) {
				starts = append(starts, finding.Origin{Guide: t.ID, Subject: cluster.RefOf(object)})
			}
		}
	}
	return starts
}
