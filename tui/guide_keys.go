package tui

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/podmend/podmend/guides"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/walks"
	"github.com/podmend/podmend/probes"
)

func (s *guideScreen) bindings() []binding {
	step, ok := s.step()
	stepless, ref := because(!ok, "there is no step yet"), s.selection()
	byHand := because(s.record.ByHand, "this walk is by hand, with no cluster")
	enter := bind("enter", "open", "Answer a question that is put to you; on another step, open its object", func() { s.openObject(ref) }).unless(stepless)
	if step.Question != nil {
		enter.hint, enter.run = "answer", func(int) { s.answer(step) }
	}
	panes, moves := cycling(&s.focus, guidePanes, "details"), moving(s.steps.height/2, s.move)
	if s.focus == causePane {
		panes.hint, moves = "steps", s.cause.moving()
	}
	reading := s.readingBindings(ref)
	for i := range reading {
		reading[i].unavailable = cmp.Or(byHand, reading[i].unavailable)
	}
	return slices.Concat(s.predictBindings(), []binding{
		s.fixKeys(), s.watchBinding().unless(byHand), enter, panes,
		bind("o", "override", "Override the step's answer, or take the override back", func() { s.override(step) }).unless(stepless),
		bind("backspace left", "", "Step back: withdraw your last answer, or else go up a step", s.stepBack),
		bind("n", "note", "Add a note to the walk", s.addNote),
		s.reportBinding(s.record),
		bind("c", "", "Copy the step's kubectl command", func() { s.copyText("the command", lookOf(step)) }).
			unless(because(lookOf(step) == "", "this step has no command")),
		bind("a", "", "Actions on the step's object", func() { s.openActions(ref) }).unless(byHand),
		bind("w", "", "Choose another guide for the step's object", func() { s.chooseGuide(ref) }).unless(byHand),
	}, reading, s.hostBindings(step.Question != nil), moves)
}

func lookOf(step guides.Step) string {
	if at := slices.IndexFunc(step.Evidence, func(seen finding.Evidence) bool { return seen.Look != "" }); at >= 0 {
		return step.Evidence[at].Look
	}
	return ""
}

func (s *guideScreen) fixKeys() binding {
	offered := s.fixes()
	b := binding{keys: "1 2 3 4 5 6 7 8 9 f", label: "1-9", hint: "fix", help: "Preview the fix with that number; f takes the first", run: func(which int) {
		const digits = 9
		if which %= digits; which >= len(offered) {
			s.warn("There is no fix " + strconv.Itoa(which+1))
		} else if denial := s.denial(offered[which]); denial != "" {
			s.warn("Unavailable: " + denial)
		} else {
			s.repair(repair{finding: *s.found(), fix: offered[which], record: s.record})
		}
	}}
	if len(offered) > 0 {
		b.label = strings.TrimSuffix("1-"+strconv.Itoa(len(offered)), "-1")
	}
	return b.unless(because(len(offered) == 0, "podmend has no fix to offer here"), s.saved())
}

func (s *guideScreen) watchBinding() binding {
	b := bind("v", "watch", "Take the next steps by hand while podmend watches for recovery", func() { s.watchByHand(*s.found(), s.record) })
	if len(s.fixes()) > 0 {
		b.hint = ""
	}
	return b.unless(because(s.found() == nil, "no cause was found"), s.saved())
}

// reply records an answer or an override; the zero Reply withdraws one.
func (s *guideScreen) reply(step guides.Step, reply guides.Reply) {
	replies := map[string]guides.Reply{}
	maps.Copy(replies, s.record.Start.Replies)
	replies[step.Key] = reply
	told := fmt.Sprintf("Answered %q: %s", step.Ask, cmp.Or(reply.Text, string(reply.Answer)))
	if reply == (guides.Reply{}) {
		delete(replies, step.Key)
		told = fmt.Sprintf("Withdrew the answer to %q", step.Ask)
	} else if step.Question == nil {
		told = fmt.Sprintf("Overrode %q from %s to %s", step.Ask, step.Found, reply.Answer)
	}
	s.record.Start.Replies = replies
	s.replies++
	s.settled, s.held = false, step.Question == nil
	s.note(s.record, walks.Event{Text: told})
	s.refresh()
}

func (s *guideScreen) override(step guides.Step) {
	switch {
	case step.Overridden:
		s.reply(step, guides.Reply{})
	case step.Question != nil || step.Answer == probes.Unknown:
		s.answer(step)
	case step.Answer == probes.Yes:
		s.reply(step, guides.Reply{Answer: probes.No})
	default:
		s.reply(step, guides.Reply{Answer: probes.Yes})
	}
}

func (s *guideScreen) answer(step guides.Step) {
	var question guides.Question
	if step.Question != nil {
		question = *step.Question
	}
	intro := step.Ask + "\n" + question.Do
	if question.Typed {
		s.push(&promptScreen{name: "Answer", question: intro, then: func(text string) { s.reply(step, guides.Reply{Text: strings.TrimSpace(text)}) }})
		return
	}
	choice := func(name string, reply guides.Reply) *item {
		return newItem("", name, "", func() { s.reply(step, reply) })
	}
	items := []*item{choice("yes", guides.Reply{Answer: probes.Yes}), choice("no", guides.Reply{Answer: probes.No})}
	s.push(&menuScreen{name: "Answer", intro: intro, items: items})
}

func (s *guideScreen) stepBack() {
	for i, step := range slices.Backward(s.walk.Steps) {
		if _, replied := s.record.Start.Replies[step.Key]; replied {
			s.cursor = i
			s.reply(step, guides.Reply{})
			return
		}
	}
	s.move(-1)
}

func (s *guideScreen) addNote() {
	s.push(&promptScreen{name: "Note", question: "The note is kept with this walk, and goes into its report.", then: func(text string) {
		if text = strings.TrimSpace(text); text != "" {
			s.note(s.record, walks.Event{Text: text, Note: true})
			s.say("Noted: " + text)
		}
	}})
}
