package tui

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/podmend/podmend/guides"
	"github.com/podmend/podmend/internal/finding"
)

func (s *guideScreen) bindings() []binding {
	step, ok := s.step()
	stepless, ref := because(!ok, "there is no step yet"), s.selection()
	byHand := because(s.record.ByHand, "this walk is by hand, with no cluster")
	open := func() { s.objects.open(ref) }
	enter := bind("enter", "open", "Answer a question that is put to you; on another step, open its object", open).unless(stepless)
	if step.Question != nil {
		enter.hint, enter.run = "answer", func(int) { s.answer(step) }
	}
	panes, moves := cycling(&s.focus, guidePanes, "cause"), moving(s.steps.height/2, s.move)
	if s.focus == causePane {
		panes.hint, moves = "evidence", s.cause.moving()
	}
	reading := s.inspector.bindings(ref)
	for i := range reading {
		reading[i].unavailable = cmp.Or(byHand, reading[i].unavailable)
	}
	return slices.Concat(s.quickAnswers(step), []binding{
		s.fixKeys(), s.watchBinding().unless(byHand), enter, panes,
		bind("o", "override", "Override the step's answer, or take the override back", func() { s.override(step) }).unless(stepless),
		bind("backspace left", "", "Step back: withdraw your last answer, or else go up a step", s.stepBack),
		bind("n", "note", "Add a note to the walk", s.addNote),
		s.walks.reportBinding(s.record),
		bind("c", "", "Copy the step's kubectl command", func() { s.export.copyText("the command", lookOf(step)) }).
			unless(because(lookOf(step) == "", "this step has no command")),
		bind("a", "", "Actions on the step's object", func() { s.objects.openActions(ref) }).unless(byHand),
		bind("w", "", "Choose another guide for the step's object", func() { s.walker.chooseGuide(ref) }).unless(byHand),
	}, reading, s.hosts.bindings(step.Question != nil || len(s.fixes()) == 0), moves)
}

func lookOf(step guides.Step) string {
	if at := slices.IndexFunc(step.Evidence, func(seen finding.Evidence) bool { return seen.Look != "" }); at >= 0 {
		return step.Evidence[at].Look
	}
	return ""
}

func (s *guideScreen) fixKeys() binding {
	offered := s.fixes()
	const help = "Preview the fix with that number; f takes the first"
	b := binding{keys: "1 2 3 4 5 6 7 8 9 f", label: "1-9", hint: "fix", help: help, run: func(which int) {
		const digits = 9
		if which %= digits; which >= len(offered) {
			s.notices.warn("There is no fix " + strconv.Itoa(which+1))
		} else if denial := s.permissions.denial(offered[which]); denial != "" {
			s.notices.warn("Unavailable: " + denial)
		} else {
			s.repairs.preview(repair{finding: *s.found(), fix: offered[which], record: s.record})
		}
	}}
	if len(offered) > 0 {
		b.label = strings.TrimSuffix("1-"+strconv.Itoa(len(offered)), "-1")
	}
	return b.unless(because(len(offered) == 0, "podmend has no fix to offer here"), s.cluster.saved())
}

func (s *guideScreen) watchBinding() binding {
	watch := func() { s.repairs.watchByHand(*s.found(), s.record) }
	b := bind("v", "watch", "Take the next steps by hand while podmend watches for recovery", watch)
	if len(s.fixes()) > 0 {
		b.hint = ""
	}
	return b.unless(because(s.found() == nil, "no cause was found"), s.cluster.unwatchable())
}
