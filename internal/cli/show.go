package cli

import (
	"fmt"
	"strings"
	"time"

	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/fixes"
	"github.com/podmend/podmend/internal/text/shell"
	"github.com/podmend/podmend/internal/triage"
)

func (c *Console) showPreview(preview *fixes.Preview) {
	undo := "cannot be undone"
	if preview.Undo {
		undo = "can be undone"
	}
	c.row("Fix", fmt.Sprintf("%s (%s)", preview.Title, preview.Fix))
	c.row("Context", preview.Context)
	risk := string(preview.Risk)
	if preview.Effect != "" {
		risk += fmt.Sprintf(" (it %s)", preview.Effect)
	}
	c.row("Risk", risk+"; "+undo)
	c.row("Steps", few(preview.Steps)...)
	for _, diff := range preview.Diffs {
		c.row("Diff", diff.Target.String(), strings.Join(diff.Lines, "\n"))
	}
	c.row("Restarts", few(names(preview.Restarts))...)
	c.row("Warning", preview.Warnings...)
	for _, lasting := range preview.Lasting {
		c.row("To last", lasting.Text, lasting.Snippet)
	}
	c.row("Same as", few(preview.Commands)...)
	c.row("", preview.Hides)
	c.say("")
}

func names(refs []finding.Ref) []string {
	texts := make([]string, len(refs))
	for i, ref := range refs {
		texts[i] = ref.String()
	}
	return texts
}

// few keeps a long list from pushing the rest off the screen.
func few(texts []string) []string {
	const most = 20
	if len(texts) <= most {
		return texts
	}
	return append(texts[:most:most], fmt.Sprintf("and %d more", len(texts)-most))
}

func (c *Console) showVerdict(verdict triage.Verdict, took time.Duration) {
	took = took.Round(time.Second)
	c.say("")
	switch {
	case verdict.Outcome == triage.Recovered:
		c.say("Recovered: the finding is gone, and all has been well for %s.", verdict.Held.Round(time.Second))
	case verdict.Outcome == triage.Unverified:
		c.say("Applied, not verified: nothing shows whether the change works.")
	case verdict.Outcome == triage.NotRecovered:
		c.say("Not recovered: something has failed since, and after %s the repair is not yet proven.", took)
	case len(verdict.Remains) == 0:
		needed := verdict.Needed.Round(time.Second)
		held := verdict.Held.Round(time.Second)
		c.say("Recovery is not yet proven: all has been well for %s, and must be for %s.", held, needed)
	default:
		c.say("Recovery is not yet proven after %s.", took)
	}
	c.row("Proof", verdict.Proof)
	c.row("Remains", few(verdict.Remains)...)
	c.row("Learned", verdict.Lessons...)
	c.row("Also", few(verdict.Aside)...)
}

func (c *Console) showSteps(entry fixes.Entry) {
	for _, step := range entry.Steps {
		c.row(string(step.State), step.String(), step.Remark())
	}
}

func (c *Console) offerUndo(entry fixes.Entry) {
	if entry.Undoable() {
		c.row("To undo", undoCommand(entry))
	}
}

func undoCommand(entry fixes.Entry) string {
	if entry.Context == "" {
		return "podmend undo " + entry.ID
	}
	return "podmend undo " + entry.ID + " --context " + shell.Quote(entry.Context)
}
