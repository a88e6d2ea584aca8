package tutor

import (
	"context"
	"errors"
	"time"

	"github.com/podmend/podmend/internal/labs"
	"github.com/podmend/podmend/internal/triage"
)

// ErrNotRepaired ends a check that has said what is lacking.
var ErrNotRepaired = errors.New("not repaired")

// Check judges a staged lab. It waits for a repair that only has to prove steady, and for up to
// timeout for any other. The session must watch the lab's namespace.
func (t Tutor) Check(ctx context.Context, session *triage.Session, lab *labs.Lab, timeout time.Duration) error {
	if there, err := namespaceStateOf(ctx, session.Source(), lab); err != nil {
		return err
	} else if there != staged {
		t.say("Lab %s is not staged on this cluster; `podmend lab start %[1]s` stages it.", lab.ID)
		return ErrNotRepaired
	}
	verdict, err := await(ctx, session, lab, timeout)
	if err != nil {
		return err
	}
	return t.judge(lab, verdict)
}

func (t Tutor) judge(lab *labs.Lab, verdict labs.Verdict) error {
	for _, goal := range verdict.Goals {
		if goal.Met {
			t.say("yes  %s", goal.Text)
		} else {
			t.say("no   %s: %s", goal.Text, goal.Why)
		}
	}
	t.say("")
	if !verdict.Repaired {
		t.say("Not repaired yet. `podmend lab hint %s` gives a hint.", lab.ID)
		return ErrNotRepaired
	}
	t.tell("Repaired.")
	t.debrief(lab)
	return nil
}

func await(ctx context.Context, session *triage.Session, lab *labs.Lab, timeout time.Duration) (labs.Verdict, error) {
	const longestSettling = 30 * time.Second
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	go session.Run(ctx)
	for state, began := session.State(), time.Now(); ; {
		var err error
		if state, err = session.Next(ctx, state); err != nil {
			return labs.Verdict{}, err
		}
		if state.View.Loading() {
			continue
		}
		verdict, waited := lab.Check(state), time.Since(began)
		if err := state.Blind(); err != nil || verdict.Repaired || waited > timeout && (!verdict.Settling || waited > longestSettling) {
			return verdict, err
		}
	}
}
