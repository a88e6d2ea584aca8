package views

import (
	"time"

	"github.com/podmend/podmend/internal/fixes"
	"github.com/podmend/podmend/internal/triage"
	"github.com/podmend/podmend/internal/ui/styled"
)

// Recovery is a repair on its way: being applied, being watched, or judged.
type Recovery struct {
	Title string
	// ByHand are the steps that the operator takes, when podmend writes nothing.
	ByHand   []string
	Applying bool
	Progress []fixes.Progress
	Entry    fixes.Entry
	Err      error
	Watching bool
	// Verdict is the zero value until verification begins, and for an undo, which has none.
	Verdict triage.Verdict
}

// Lines draws how the repair stands first, then what was done.
func (r Recovery) Lines(width int) []styled.Line {
	p := page{width: width}
	p.wrap(strong.Of(r.Title))
	p.blank()
	r.standing(&p)
	if r.Verdict.Proof != "" {
		p.hang(good.Of("✓ "), plain.Of(r.Verdict.Proof))
	}
	for _, remains := range r.Verdict.Remains {
		p.hang(dim.Of("• "), plain.Of(remains))
	}
	for _, lesson := range r.Verdict.Lessons {
		p.paragraphs(warn.Of("! "), warn, lesson)
	}
	for _, aside := range r.Verdict.Aside {
		p.hang(dim.Of("Apart from this: "), plain.Of(aside))
	}
	p.blank()
	p.steps(r.Entry, 2*(width-labelWidth))
	if r.Applying {
		const latest = 8
		for _, news := range r.Progress[max(len(r.Progress)-latest, 0):] {
			p.hang(dim.Of("• "), plain.Of(news.Text))
		}
	}
	for i, step := range r.ByHand {
		if i == 0 {
			p.heading("Do this by hand")
		}
		p.paragraphs(dim.Fmt("%d. ", i+1), plain, step)
	}
	return p.lines
}

func (r Recovery) standing(p *page) {
	const barWidth = 20
	state := func(badge styled.Tone, word string, text line) { p.hang(badge.Of(" "+word+" ").Then(gap), text) }
	undo := ""
	if r.Entry.Undoable() {
		undo = " Press u to undo it."
	}
	switch verdict := r.Verdict; {
	case r.Applying && len(r.Progress) > 0:
		news := r.Progress[len(r.Progress)-1]
		done := bar(float64(news.Done)/float64(max(news.Total, 1)), barWidth, accent)
		state(styled.AccentBadge, "APPLYING", done.Then(plain.Fmt(" %d of %d", news.Done, news.Total)))
	case r.Applying:
		state(styled.AccentBadge, "APPLYING", dim.Of("…"))
	case r.Err != nil && !r.Entry.Wrote():
		state(styled.BadBadge, "NOT APPLIED", plain.Of(r.Err.Error()))
	case r.Err != nil:
		state(styled.BadBadge, "STOPPED", plain.Of(r.Entry.Outcome()+": "+r.Err.Error()+"."+undo))
	case r.Entry.Undoes != "":
		state(styled.GoodBadge, "UNDONE", plain.Of("The fields are as they were before the fix."))
	case verdict.Outcome == triage.Recovered:
		state(styled.GoodBadge, "RECOVERED", plain.Fmt("All has been well for %s.", verdict.Held.Round(time.Second)))
	case verdict.Outcome == triage.Unverified:
		state(styled.WarnBadge, "APPLIED, NOT VERIFIED", plain.Of("Nothing shows whether it works."+undo))
	case verdict.Outcome == triage.NotRecovered:
		state(styled.BadBadge, "NOT RECOVERED", plain.Of("Something has failed since."+undo))
	case !r.Watching:
		state(styled.WarnBadge, "NOT YET PROVEN", plain.Of("Time ran out. Press r to watch again."+undo))
	case len(verdict.Remains) > 0 || verdict.Needed == 0:
		state(styled.AccentBadge, "VERIFYING", plain.Of("Waiting for the cluster."))
	default:
		held := min(verdict.Held, verdict.Needed).Truncate(time.Second)
		state(styled.AccentBadge, "VERIFYING", bar(verdict.Held.Seconds()/verdict.Needed.Seconds(), barWidth, good).
			Then(plain.Fmt(" well for %s of the %s it must last", held, verdict.Needed.Round(time.Second))))
	}
}
