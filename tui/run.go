package tui

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/fixes"
	"github.com/podmend/podmend/internal/state/walks"
	"github.com/podmend/podmend/internal/triage"
	"github.com/podmend/podmend/views"
)

const (
	// watchFor outlasts the longest back-off, with the run that follows it.
	watchFor = 8 * time.Minute
	// watchByHandFor leaves time to log in to a node and restart it.
	watchByHandFor = 30 * time.Minute
)

var errStopped = errors.New("you stopped it")

// A run is a repair under way. It belongs to the cluster, and goes on when its screen is closed.
type run struct {
	views.Recovery
	request repair
	attempt triage.Repair
	// logged is its place among the repairs of request.record.
	logged int
	// stop ends the applying, or the watching.
	stop func()
}

// runs takes repairs through triage.Workflow in the background, and keeps their news.
type runs struct {
	cluster *clusterState
	tasks   *tasks
	nav     *navigator
	notices *notices
	walks   *savedWalks

	all []*run
}

func (rs *runs) applying() bool {
	return slices.ContainsFunc(rs.all, func(r *run) bool { return r.Applying })
}

// of finds the run that made a journal entry, or nil.
func (rs *runs) of(entry fixes.Entry) *run {
	for _, r := range rs.all {
		if entry.ID != "" && r.Entry.ID == entry.ID {
			return r
		}
	}
	return nil
}

func (rs *runs) add(request repair, logged walks.Repair) *run {
	r := &run{request: request, attempt: rs.cluster.Session.Begin(request.finding)}
	r.Title, r.request.finding = logged.Title, r.attempt.Finding
	if record := request.record; record != nil {
		logged.Time, logged.Who = now(), rs.walks.operator
		r.logged, record.Repairs = len(record.Repairs), append(record.Repairs, logged)
	}
	rs.all = append(rs.all, r)
	return r
}

func (rs *runs) apply(request repair, preview *fixes.Preview, confirmation fixes.Confirmation) *run {
	if request.undo != nil {
		if earlier := rs.of(*request.undo); earlier != nil {
			earlier.stop() // what follows an undo says nothing of the fix
		}
	}
	r := rs.add(request, walks.RepairOf(preview))
	r.Applying = true
	rs.start(r, watchFor, func(workflow triage.Workflow, ctx context.Context, attempt triage.Repair) triage.Result {
		return workflow.Apply(ctx, attempt, preview, confirmation)
	})
	return r
}

// watchByHand verifies what the operator does outside podmend, such as on a node.
func (rs *runs) watchByHand(found finding.Finding, record *walks.Record) *run {
	r := rs.add(repair{finding: found, record: record}, walks.Repair{Title: "A repair by hand"})
	r.Title, r.ByHand = "By hand: "+found.Summary, found.Next
	rs.watch(r)
	return r
}

func (rs *runs) watch(r *run) {
	timeout := watchFor
	if r.Entry.ID == "" {
		timeout = watchByHandFor
	}
	r.Watching = true
	rs.start(r, timeout, triage.Workflow.Watch)
}

// start does work in a task, with a Workflow that posts its news to r.
func (rs *runs) start(r *run, timeout time.Duration, work func(triage.Workflow, context.Context, triage.Repair) triage.Result) {
	ctx, cancel := context.WithCancelCause(rs.cluster.session)
	r.stop = func() { cancel(errStopped) }
	attempt := r.attempt
	rs.tasks.lasting(rs.cluster.session, func(post func(event)) {
		defer cancel(nil)
		result := work(triage.Workflow{
			Session: rs.cluster.Session, Runner: rs.cluster.Runner, Timeout: timeout,
			OnProgress: func(news fixes.Progress) { post(func() { r.Progress = append(r.Progress, news) }) },
			OnApplied:  func(result triage.Result) { post(func() { rs.applied(r, result) }) },
			OnVerdict:  func(verdict triage.Verdict) { post(func() { rs.judged(r, verdict) }) },
		}, ctx, attempt)
		stopped := ctx.Err() != nil
		post(func() { rs.ended(r, result, stopped) })
	})
}

// applied counts the run as watched until it has ended, so that no frame between the two says that time ran out.
func (rs *runs) applied(r *run, result triage.Result) {
	r.Applying, r.Watching, r.Entry, r.Err, r.attempt = false, true, result.Entry, result.Err, result.Repair
	rs.log(r, func(logged *walks.Repair) { logged.Wrote(result.Entry) })
}

// judged keeps the walk's report in step with the screen while the watching goes on.
func (rs *runs) judged(r *run, verdict triage.Verdict) {
	if verdict.Outcome != r.Verdict.Outcome {
		rs.log(r, func(logged *walks.Repair) { logged.Judge(triage.Result{Repair: r.attempt, Verdict: verdict}, now()) })
	}
	r.Verdict = verdict
}

func (rs *runs) ended(r *run, result triage.Result, stopped bool) {
	r.Watching, r.Verdict = false, result.Verdict
	if result.Outcome() != "" {
		rs.log(r, func(logged *walks.Repair) { logged.Judge(result, now()) })
	}
	switch {
	case result.Err != nil:
		rs.tell(r, rs.notices.warn, result.Err.Error())
	case result.Verdict.Outcome == triage.Recovered:
		r.attempt = triage.Repair{} // lets go of a whole cluster
		rs.tell(r, rs.notices.say, result.Outcome())
	case result.Verified() && !stopped:
		rs.tell(r, rs.notices.warn, result.Outcome())
	}
	if result.JournalErr != nil {
		rs.notices.warn(result.JournalErr.Error())
	}
}

// log brings the walk that a run is part of up to date.
func (rs *runs) log(r *run, change func(*walks.Repair)) {
	if record := r.request.record; record != nil {
		change(&record.Repairs[r.logged])
		rs.walks.keep(record)
	}
}

// tell gives news of a run whose screen is not on show.
func (rs *runs) tell(r *run, how func(string), news string) {
	if s, ok := rs.nav.top().(*recoveryScreen); !ok || s.run != r {
		how(r.Title + ": " + news)
	}
}
