package tutor

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/podmend/podmend/internal/cli"
	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/fixes"
	"github.com/podmend/podmend/internal/labs"
	"github.com/podmend/podmend/internal/state/walks"
	"github.com/podmend/podmend/internal/text/shell"
	"github.com/podmend/podmend/internal/triage"
)

// Request is how the command line wants a lab staged or removed.
type Request struct {
	cli.Consent
	Image string
	// Wait is how long the cluster may take.
	Wait time.Duration
}

// Start stages a lab. The mender's session must watch the lab's namespace.
func (t Tutor) Start(ctx context.Context, mender *cli.Mender, lab *labs.Lab, request Request) error {
	source, namespace := mender.Session.Source(), lab.Namespace()
	switch there, err := namespaceStateOf(ctx, source, lab); {
	case err != nil:
		return err
	case there == staged:
		return fmt.Errorf("lab %s is already staged; `podmend lab stop %[1]s` removes it", lab.ID)
	case there == terminating:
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
	t.say("Setting up; this can take a minute.")
	t.say("")
	go mender.Session.Run(ctx)
	stager := labs.Stager{Stage: stage, Source: source, Image: request.Image, Wait: watchSetUp(mender.Session, request.Wait)}
	if err = stager.SetUp(ctx, lab); err == nil {
		err = stager.Break(ctx, lab)
	}
	if err != nil {
		return abandon(context.WithoutCancel(ctx), stager, lab, err)
	}

	t.warn(t.Progress.Update(lab.ID, func(record *labs.Record) { record.Started = time.Now().UTC() }))
	t.tellCommands(lab, shell.Kubectl(mender.Identity.Context, namespace, "get", "pods"))
	return nil
}

// abandon removes a lab that was only half staged, which could otherwise pass for a repaired one.
func abandon(ctx context.Context, stager labs.Stager, lab *labs.Lab, why error) error {
	if there, err := namespaceStateOf(ctx, stager.Source, lab); err == nil && (there != staged || errors.Is(why, fixes.ErrStale)) {
		return fmt.Errorf("lab %s was not started: %w", lab.ID, why)
	}
	if err := stager.TearDown(ctx, lab); err != nil {
		return fmt.Errorf("lab %s was not started: %w\n`podmend lab stop %[1]s` removes what was made of it", lab.ID, why)
	}
	return fmt.Errorf("lab %s was not started, and its namespace is being deleted: %w", lab.ID, why)
}

// watchSetUp waits for up to timeout, but not for an image that cannot be had.
func watchSetUp(session *triage.Session, timeout time.Duration) func(context.Context, error) error {
	wait := waitUpTo(timeout)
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

func waitUpTo(timeout time.Duration) func(context.Context, error) error {
	const pause = 500 * time.Millisecond
	deadline := time.Now().Add(timeout)
	return func(ctx context.Context, lacking error) error {
		if time.Now().After(deadline) {
			return fmt.Errorf("after %s, %w; --wait allows longer", timeout, lacking)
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
func (t Tutor) Stop(ctx context.Context, mender *cli.Mender, lab *labs.Lab, request Request) error {
	source, namespace := mender.Session.Source(), lab.Namespace()
	switch there, err := namespaceStateOf(ctx, source, lab); {
	case err != nil:
		return err
	case there == absent:
		t.closeWalks(mender.Identity, lab)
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
	stager := labs.Stager{Stage: stage, Source: source, Wait: waitUpTo(request.Wait)}
	if err := stager.TearDown(ctx, lab); err != nil {
		return err
	}
	t.closeWalks(mender.Identity, lab)
	if err := stager.AwaitGone(ctx, lab); err != nil {
		t.warn(err)
		return cli.ErrUnproven
	}
	t.say("Namespace %s is gone.", namespace)
	return nil
}

// closeWalks closes the walks that were left open in a lab's namespace, since there is nothing to resume them on.
func (t Tutor) closeWalks(on cluster.Identity, lab *labs.Lab) {
	if t.StateFolder != "" {
		ofLab := func(r *walks.Record) bool { return r.On(on) && r.Start.Subject.Namespace == lab.Namespace() }
		t.warn(walks.In(t.StateFolder).Close(ofLab))
	}
}
