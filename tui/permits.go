package tui

import (
	"context"
	"errors"
	"time"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/fixes"
)

func (l *link) saved() string { return because(l.Runner == nil, "a saved cluster cannot be changed") }

// unwritable says why nothing can be written here, if so.
func (l *link) unwritable() string {
	if l.Runner != nil && l.ReadOnly {
		return fixes.ErrReadOnly.Error()
	}
	return l.saved()
}

type permitKey struct {
	planner string
	target  finding.Ref
}

type permit struct {
	asked  time.Time
	denial string
}

// checkPermission asks the server whether this user may run a fix, at most once a minute.
func (a *app) checkPermission(fix finding.Fix) {
	l, view, key := a.link, a.view(), permitKey{fix.Action.Planner, fix.Action.Target}
	known := l.permits[key]
	if l.unwritable() != "" || time.Since(known.asked) < time.Minute {
		return
	}
	l.permits[key] = permit{time.Now(), known.denial}
	a.task(l.session, func() event {
		answer := permit{asked: time.Now()}
		// Any other error says nothing of permission, and the preview will meet it again.
		if err := allowed(l.session, l.Runner, view, fix); errors.Is(err, fixes.ErrNotAllowed) {
			answer.denial = err.Error()
		}
		return func() { l.permits[key] = answer }
	})
}

// denial says why a fix cannot be previewed from here, as far as checkPermission has found.
func (l *link) denial(fix finding.Fix) string {
	if l.Runner == nil {
		return l.saved()
	}
	return l.permits[permitKey{fix.Action.Planner, fix.Action.Target}].denial
}

// shellAccess and editAccess stand for those writes when permission is checked.
func shellAccess(pod finding.Ref) finding.Fix {
	return finding.Fix{Action: finding.Action{Planner: "shell", Target: pod}}
}

func editAccess(ref finding.Ref) finding.Fix {
	return finding.Fix{Action: finding.Action{Planner: "edit", Target: ref}}
}

func allowed(ctx context.Context, runner *fixes.Runner, view *cluster.View, fix finding.Fix) error {
	if fix.Action.Planner == shellAccess(finding.Ref{}).Action.Planner {
		return runner.ShellAllowed(ctx, fix.Action.Target)
	}
	return runner.Allowed(ctx, view, fix)
}
