package tutor

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/fixes"
	"github.com/podmend/podmend/internal/labs"
	"github.com/podmend/podmend/internal/mend"
	"github.com/podmend/podmend/internal/shell"
	"github.com/podmend/podmend/internal/triage"
)

// ErrNotRepaired ends a check that has said what is lacking.
var ErrNotRepaired = errors.New("not repaired")

// Request is how the command line wants a lab staged or removed.
type Request struct {
	mend.Consent
	Image string
	// Wait is how long the cluster may take.
	Wait time.Duration
}

// A presence is what a cluster has under the name of a lab's namespace.
type presence int

const (
	absent presence = iota
	staged
	leaving
	// foreign is a namespace that podmend did not make for the lab.
	foreign
)

func presenceOf(ctx context.Context, source cluster.Source, lab *labs.Lab) (presence, error) {
	namespace, err := source.Whole(ctx, cluster.Namespaces.Ref("", lab.Namespace()))
	switch {
	case apierrors.IsNotFound(err):
		return absent, nil
	case err != nil:
		return absent, fmt.Errorf("cannot look for namespace %s: %w", lab.Namespace(), err)
	case namespace.GetLabels()[fixes.LabLabel] != lab.ID:
		return foreign, nil
	case namespace.GetDeletionTimestamp() != nil:
		return leaving, nil
	}
	return staged, nil
}

// Staged finds the one lab that is on a cluster.
func Staged(ctx context.Context, source cluster.Source, all []*labs.Lab) (*labs.Lab, error) {
	var found *labs.Lab
	var ids []string
	for _, lab := range all {
		if there, err := presenceOf(ctx, source, lab); err != nil {
			return nil, err
		} else if there == staged {
			found, ids = lab, append(ids, lab.ID)
		}
	}
	switch len(ids) {
	case 0:
		return nil, errors.New("no lab is staged on this cluster; `podmend lab list` names those that can be")
	case 1:
		return found, nil
	}
	return nil, fmt.Errorf("several labs are staged, so name one: %s", strings.Join(ids, ", "))
}

// RequireReal refuses a lab that a real cluster cannot hold.
func RequireReal(lab *labs.Lab) error {
	if lab.Real() {
		return nil
	}
	return practiceOnly(lab)
}

// Start stages a lab. The mender's session must watch the lab's namespace.
func (t Tutor) Start(ctx context.Context, mender *mend.Mender, lab *labs.Lab, request Request) error {
	source, namespace := mender.Session.Source(), lab.Namespace()
	switch there, err := presenceOf(ctx, source, lab); {
	case err != nil:
		return err
	case there == staged:
		return fmt.Errorf("lab %s is already staged; `podmend lab stop %[1]s` removes it", lab.ID)
	case there == leaving:
		return fmt.Errorf("namespace %s is still being deleted; try again in a moment", namespace)
	case there == foreign:
		return fmt.Errorf("namespace %s exists and was not made for this lab, so podmend leaves it alone", namespace)
	}
	stage, err := mender.Stage(ctx, "Start lab "+lab.ID, namespace, []string{
		fmt.Sprintf("create namespace %s, labelled %s=%s", namespace, fixes.LabLabel, lab.ID),
		fmt.Sprintf("create in it, from image %s: %s", request.Image, strings.Join(lab.Contents(), ", ")),
		"wait until they work, then break them",
	}, request.Consent)
	if err != nil {
		return err
	}
	go mender.Session.Run(ctx)
	crew := labs.Crew{Stage: stage, Source: source, Image: request.Image, Wait: watchSetUp(mender.Session, request.Wait)}
	if err = crew.SetUp(ctx, lab); err == nil {
		err = crew.Break(ctx, lab)
	}
	if err != nil {
		return abandon(context.WithoutCancel(ctx), crew, lab, err)
	}

	t.warn(t.Progress.Update(lab.ID, func(record *labs.Record) { record.Started = time.Now().UTC() }))
	t.Brief(lab)
	t.say("")
	t.say("Look:   %s", shell.Kubectl(mender.Identity.Context, namespace, "get", "pods"))
	t.say("Guided: podmend --lab %s", lab.ID)
	t.say("Stuck:  podmend lab hint %s", lab.ID)
	t.say("Check:  podmend lab check %s", lab.ID)
	t.say("Finish: podmend lab stop %s", lab.ID)
	return nil
}

// abandon removes a lab that was only half staged, which could otherwise pass for a repaired one.
func abandon(ctx context.Context, crew labs.Crew, lab *labs.Lab, why error) error {
	if there, err := presenceOf(ctx, crew.Source, lab); err == nil && (there != staged || errors.Is(why, fixes.ErrStale)) {
		return fmt.Errorf("lab %s was not started: %w", lab.ID, why)
	}
	if err := crew.Strike(ctx, lab); err != nil {
		return fmt.Errorf("lab %s was not started: %w\n`podmend lab stop %[1]s` removes what was made of it", lab.ID, why)
	}
	return fmt.Errorf("lab %s was not started, and its namespace is being deleted: %w", lab.ID, why)
}

// watchSetUp waits with patience, but not for an image that cannot be had.
func watchSetUp(session *triage.Session, patience time.Duration) func(context.Context, error) error {
	wait := waitUpTo(patience)
	return func(ctx context.Context, lacking error) error {
		findings := session.State().Findings
		for _, found := range findings {
			if strings.HasPrefix(found.Cause, "image-") {
				return fmt.Errorf("%s\n--image names another BusyBox image", found.Summary)
			}
		}
		if len(findings) > 0 {
			lacking = fmt.Errorf("%w (%s)", lacking, findings[0].Summary)
		}
		return wait(ctx, lacking)
	}
}

func waitUpTo(patience time.Duration) func(context.Context, error) error {
	const pause = 500 * time.Millisecond
	deadline := time.Now().Add(patience)
	return func(ctx context.Context, lacking error) error {
		if time.Now().After(deadline) {
			return fmt.Errorf("after %s, %w; --wait allows longer", patience, lacking)
		}
		select {
		case <-ctx.Done():
			return context.Cause(ctx)
		case <-time.After(pause):
			return nil
		}
	}
}

// Stop removes a staged lab.
func (t Tutor) Stop(ctx context.Context, mender *mend.Mender, lab *labs.Lab, request Request) error {
	source, namespace := mender.Session.Source(), lab.Namespace()
	switch there, err := presenceOf(ctx, source, lab); {
	case err != nil:
		return err
	case there == absent:
		t.say("Lab %s is not staged on context %s.", lab.ID, mender.Identity.Context)
		return nil
	case there == foreign:
		return fmt.Errorf("namespace %s was not made for this lab, so podmend leaves it alone", namespace)
	}
	stage, err := mender.Stage(ctx, "Stop lab "+lab.ID, namespace,
		[]string{fmt.Sprintf("delete namespace %s, with anything that you have put in it", namespace)}, request.Consent)
	if err != nil {
		return err
	}
	crew := labs.Crew{Stage: stage, Source: source, Wait: waitUpTo(request.Wait)}
	if err := crew.Strike(ctx, lab); err != nil {
		return err
	}
	if err := crew.AwaitGone(ctx, lab); err != nil {
		t.warn(err)
		return mend.ErrUnproven
	}
	t.say("Namespace %s is gone.", namespace)
	return nil
}

// Check judges a staged lab. It waits for a repair that only has to prove steady, and for up to
// patience for any other. The session must watch the lab's namespace.
func (t Tutor) Check(ctx context.Context, session *triage.Session, lab *labs.Lab, patience time.Duration) error {
	if there, err := presenceOf(ctx, session.Source(), lab); err != nil {
		return err
	} else if there != staged {
		t.say("Lab %s is not staged on this cluster; `podmend lab start %[1]s` stages it.", lab.ID)
		return ErrNotRepaired
	}
	verdict, err := await(ctx, session, lab, patience)
	if err != nil {
		return err
	}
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

func await(ctx context.Context, session *triage.Session, lab *labs.Lab, patience time.Duration) (labs.Verdict, error) {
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
		if err := state.Blind(); err != nil || verdict.Repaired || waited > patience && (!verdict.Settling || waited > longestSettling) {
			return verdict, err
		}
	}
}
