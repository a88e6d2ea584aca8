package tui

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/podmend/podmend/guides"
	"github.com/podmend/podmend/internal/redact"
	"github.com/podmend/podmend/internal/state/walks"
	"github.com/podmend/podmend/probes"
)

// reply records an answer or an override; the zero Reply withdraws one.
func (s *guideScreen) reply(step guides.Step, reply guides.Reply) {
	replies := map[string]guides.Reply{}
	maps.Copy(replies, s.record.Start.Replies)
	replies[step.Key] = reply
	told := fmt.Sprintf("Answered %q: %s", step.Ask, cmp.Or(redact.For(s.cluster.view()).Text(reply.Text), string(reply.Answer)))
	if reply == (guides.Reply{}) {
		delete(replies, step.Key)
		told = fmt.Sprintf("Withdrew the answer to %q", step.Ask)
	} else if step.Question == nil {
		told = fmt.Sprintf("Overrode %q from %s to %s", step.Ask, step.Found, reply.Answer)
	}
	s.record.Start.Replies = replies
	s.replies++
	s.settled, s.held = false, step.Question == nil
	s.walks.note(s.record, walks.Event{Text: told})
	s.refresh()
}

func (s *guideScreen) override(step guides.Step) {
	switch s.focus = stepsPane; {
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
		replyWith := func(text string) { s.reply(step, guides.Reply{Text: strings.TrimSpace(text)}) }
		s.nav.push(&promptScreen{name: "Answer", question: intro, then: replyWith})
		return
	}
	choice := func(name string, reply guides.Reply) *item {
		return newItem("", name, "", func() { s.reply(step, reply) })
	}
	yes, no := "yes", "no"
	if question.Manual {
		yes, no = "done", "not done"
	}
	var items []*item
	for _, name := range question.Choices {
		items = append(items, choice(name, guides.Reply{Text: name}))
	}
	if len(items) == 0 {
		items = []*item{choice(yes, guides.Reply{Answer: probes.Yes}), choice(no, guides.Reply{Answer: probes.No})}
	}
	s.nav.push(&menuScreen{name: "Answer", intro: intro, items: items})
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
	s.nav.push(&promptScreen{name: "Note", question: "The note is kept with this walk, and goes into its report.", then: func(text string) {
		if text = strings.TrimSpace(text); text != "" {
			s.walks.note(s.record, walks.Event{Text: redact.For(s.cluster.view()).Known(text), Note: true})
			s.notices.say("Noted: " + text)
		}
	}})
}

// quickAnswers spare a walk by hand a menu at every step.
func (s *guideScreen) quickAnswers(step guides.Step) []binding {
	if question := step.Question; !s.record.ByHand || question == nil || question.Typed || len(question.Choices) > 0 {
		return nil
	}
	return []binding{
		bind("1", "yes", "In a walk by hand, answer yes", func() { s.reply(step, guides.Reply{Answer: probes.Yes}) }),
		bind("2", "no", "In a walk by hand, answer no", func() { s.reply(step, guides.Reply{Answer: probes.No}) }),
	}
}
