package tutor

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/podmend/podmend/guides"
	"github.com/podmend/podmend/internal/cli"
	"github.com/podmend/podmend/internal/cluster/host/local"
	"github.com/podmend/podmend/internal/labs"
	"github.com/podmend/podmend/internal/state/walks"
	"github.com/podmend/podmend/internal/text/shell"
	"github.com/podmend/podmend/internal/triage"
)

// HostStaged reports whether a lab's practice host is there.
func (t Tutor) HostStaged(lab *labs.Lab) bool {
	_, err := os.Stat(lab.HostFolder(t.StateFolder))
	return lab.OnHost() && t.StateFolder != "" && err == nil
}

// StageHost writes a lab's practice host, and says nothing.
func (t Tutor) StageHost(lab *labs.Lab) error {
	if t.StateFolder == "" {
		return errors.New("a practice host needs a folder, but neither XDG_STATE_HOME nor HOME is set")
	}
	if err := lab.StageHost(lab.HostFolder(t.StateFolder), time.Now()); err != nil {
		return err
	}
	t.warn(t.Progress.Update(lab.ID, func(record *labs.Record) { record.Started = time.Now().UTC() }))
	return nil
}

// StartHost stages a lab on a practice host. It needs no consent, since it writes only in podmend's own folder.
func (t Tutor) StartHost(lab *labs.Lab, request Request) error {
	folder := shell.Quote(lab.HostFolder(t.StateFolder))
	if request.DryRun {
		t.say("This would write a practice host to %s.", folder)
		return nil
	}
	if err := t.StageHost(lab); err != nil {
		return err
	}
	t.tellCommands(lab, "cd "+folder)
	return nil
}

// CheckHost judges a lab's practice host.
func (t Tutor) CheckHost(ctx context.Context, lab *labs.Lab, library *guides.Library) error {
	if !t.HostStaged(lab) {
		t.say("Lab %s is not staged; `podmend lab start %[1]s` stages it.", lab.ID)
		return ErrNotRepaired
	}
	source, err := local.Folder(ctx, lab.HostFolder(t.StateFolder), time.Time{})
	if err != nil {
		return err
	}
	state, err := triage.Once(ctx, source, library)
	if err != nil {
		return err
	}
	return t.judge(lab, lab.Check(state))
}

// StopHost removes a lab's practice host.
func (t Tutor) StopHost(ctx context.Context, console *cli.Console, lab *labs.Lab, request Request) error {
	folder := lab.HostFolder(t.StateFolder)
	switch {
	case !t.HostStaged(lab):
		t.say("Lab %s is not staged.", lab.ID)
		return nil
	case request.DryRun:
		t.say("This would delete %s, with anything that you have put in it.", shell.Quote(folder))
		return nil
	}
	if err := console.MayDelete(ctx, folder, request.Consent); err != nil {
		return err
	}
	if err := os.RemoveAll(folder); err != nil {
		return fmt.Errorf("lab %s was not removed: %w", lab.ID, err)
	}
	t.warn(walks.In(t.StateFolder).Close(func(r *walks.Record) bool { return r.Context == "" && r.Server == folder }))
	t.say("%s is gone.", shell.Quote(folder))
	return nil
}
