package tui

import (
	corev1 "k8s.io/api/core/v1"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/fixes"
	"github.com/podmend/podmend/internal/fixes/planners"
	"github.com/podmend/podmend/internal/ui/styled"
	"github.com/podmend/podmend/views"
)

func (o *objectActions) debug(pod *corev1.Pod) {
	o.shells.withContainer(pod, func(*corev1.ContainerStatus) string { return "" }, func(name string) {
		fix, err := fixes.Offer(o.cluster.view(), planners.Debug(cluster.RefOf(pod), name))
		if err != nil {
			o.notices.warn("Unavailable: " + err.Error())
			return
		}
		o.repairs.preview(repair{fix: fix})
	})
}

// debugScreen waits for a confirmed debug container to start, and then attaches to it.
type debugScreen struct {
	scope
	cluster *clusterState
	shells  *shells

	run       *run
	wanted    fixes.Session
	attaching bool
}

func (s *debugScreen) title() string       { return "Debug" }
func (s *debugScreen) bindings() []binding { return nil }

func (s *debugScreen) state() corev1.ContainerState {
	return cluster.DebugState(s.cluster.view(), s.wanted.Pod, s.wanted.Container)
}

func (s *debugScreen) refresh() {
	if s.state().Running != nil && !s.attaching {
		if s.attaching = true; s.run.request.forChecks {
			s.nav.back()
			s.shells.notices.say(s.wanted.Container + " runs. Press x to test from it.")
			return
		}
		s.shells.enter(&s.scope, s.wanted, "")
	}
}

func (s *debugScreen) draw(size views.Size) []styled.Line {
	tone, text := styled.Plain, "Waiting for "+s.wanted.Container+" to start in "+s.wanted.Pod.Name+"…"
	switch state := s.state(); {
	case s.run.Err != nil:
		tone, text = styled.Warn, s.run.Err.Error()
	case state.Terminated != nil:
		tone, text = styled.Warn, s.wanted.Container+" has ended: "+state.Terminated.Reason+" "+state.Terminated.Message
	case state.Waiting != nil:
		text += "\n" + state.Waiting.Reason + " " + state.Waiting.Message
	}
	return views.Stack(size.Width, views.Pane{Title: "Debug", Focused: true, Lines: views.Paragraph(tone, text, views.Inside(size.Width))})
}
