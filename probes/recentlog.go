package probes

import (
	"cmp"
	"fmt"
	"slices"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/text/logstats"
	"github.com/podmend/podmend/internal/text/logtext"
	"github.com/podmend/podmend/internal/text/phrase"
	"github.com/podmend/podmend/internal/vendors"
)

const (
	// recentSpan is how far back a running container's log counts.
	recentSpan = 10 * time.Minute
	// recentCount is how many of the last requests or entries a share is taken of.
	recentCount = 50
	// leastFailures is the fewest that make a share.
	leastFailures = 5
)

// recentLog is what a running container has logged of late. Its entries still hold their secrets.
type recentLog struct {
	containerLog
	entries []logstats.Entry
}

// parsedLogs keeps each log's entries for as long as it is the same log: many passes see one that has not been read again.
type parsedLogs struct {
	sync.Mutex
	byNeed map[cluster.LogNeed]parsedLog
}

type parsedLog struct {
	first   *string
	entries []logstats.Entry
}

func (q Query) entriesOf(need cluster.LogNeed, log cluster.Fetched) []logstats.Entry {
	if len(log.Lines) == 0 {
		return nil
	}
	const most = 256
	parsed := cluster.Lasting(q.View, func() *parsedLogs { return &parsedLogs{} })
	parsed.Lock()
	defer parsed.Unlock()
	if parsed.byNeed[need].first != &log.Lines[0] {
		if len(parsed.byNeed)%most == 0 {
			parsed.byNeed = map[cluster.LogNeed]parsedLog{}
		}
		parsed.byNeed[need] = parsedLog{&log.Lines[0], regrade(logstats.Entries(log.Lines, log.Times, q.View.Now()))}
	}
	return parsed.byNeed[need].entries
}

// regrade corrects the levels of entries by what is known of their wording. A client that went away is no error, and
// a call that failed is a complaint, even if its line has no level and no word of failure.
func regrade(entries []logstats.Entry) []logstats.Entry {
	const head = 2 // the message, and the exception below it
	hungUp := func(line string) bool { return vendors.Topic("log-hangup").Match("", line) != nil }
	callFailed := func(line string) bool {
		failure := networkFailure(line)
		return failure.tellsHow() || failure == notConnected || vendors.Topic("log-refusal").Match("", line) != nil
	}
	for i, entry := range entries {
		switch first := entry.Lines[0]; {
		case entry.Level != logstats.Routine && slices.ContainsFunc(entry.Lines[:min(len(entry.Lines), head)], hungUp):
			entries[i].Level = logstats.Routine
		case entry.Level == logstats.Routine && entry.Request == nil && callFailed(first) && logtext.GradeOf(first) == logtext.Ungraded:
			entries[i].Level = logstats.Warning
		}
	}
	return entries
}

// recentLogOf reads a running container's log through read, which is the view's Answer or its Peek.
func (q Query) recentLogOf(pod *corev1.Pod, container string, read func(cluster.Need) cluster.Fetched) recentLog {
	need := cluster.LogOf(pod, container, false)
	log := recentLog{containerLog: containerLog{Fetched: read(need), look: q.kubectl(pod.Namespace, "logs", pod.Name, "-c", container)}}
	log.entries = q.entriesOf(need, log.Fetched)
	// The clock is not asked of each entry, or a busy log would be judged anew at every pass.
	oldest := q.View.Now().Add(-recentSpan)
	ready := cluster.PodCondition(pod, corev1.PodReady)
	if len(log.Times) > 0 && cluster.Ready(pod) && ready.LastTransitionTime.After(oldest) {
		oldest = ready.LastTransitionTime.Time // what went wrong while it started is over
	}
	for i, entry := range slices.Backward(log.entries) {
		if !entry.Time.IsZero() && entry.Time.Before(oldest) {
			log.entries = log.entries[i+1:]
			break
		}
	}
	return log
}

// requests are entries of an access log, oldest first.
type requests []logstats.Entry

// requestsWhere gives the last of the users' requests that pass a test.
func (l recentLog) requestsWhere(test func(logstats.Entry) bool) requests {
	return lastOf(filter(l.entries, func(e logstats.Entry) bool { return e.Request != nil && !e.Request.Probe && test(e) }), recentCount)
}

func anyEntry(logstats.Entry) bool { return true }

func lastOf[T any](items []T, count int) []T { return items[max(len(items)-count, 0):] }

func (r requests) failed() requests {
	return filter(r, func(e logstats.Entry) bool { return e.Request.Failed() })
}

// failing gives the latest run of requests of which at least half failed, or nothing if the last few went well.
func (r requests) failing() (run requests) {
	const enoughToRecover = 8
	if len(requests(lastOf(r, enoughToRecover)).failed()) == 0 {
		return nil
	}
	for i, entry := range r {
		// The shorter the run, the more of it must have failed: a few failures in a row happen to any server.
		if failed := len(r[i:].failed()); entry.Request.Failed() && failed >= leastFailures && 2*failed >= len(r[i:]) {
			if i == 0 || failed >= 2*leastFailures || failed == len(r[i:]) {
				return r[i:]
			}
		}
	}
	return nil
}

// tally words how the requests went, as in "41 of the last 50 requests got 503".
func (r requests) tally() string {
	if failed := r.failed(); len(failed) > 0 {
		return fmt.Sprintf("%d of the last %s got %d", len(failed), phrase.Count(len(r), "request"), r.status())
	}
	return "none of the last " + phrase.Count(len(r), "request") + " failed"
}

// status is the commonest among the failures.
func (r requests) status() (commonest int) {
	counts := map[int]int{}
	for _, entry := range r.failed() {
		if counts[entry.Request.Status]++; counts[entry.Request.Status] >= counts[commonest] {
			commonest = entry.Request.Status
		}
	}
	return commonest
}

// grievance is one complaint that a container repeats.
type grievance struct {
	logstats.Group
	// line is the one that says most of its newest entry, and known says that a signature reads it.
	line  string
	known bool
}

// grievances lists the complaints that go on, the commonest first. An error counts double, and so does one that a signature reads.
func (q Query) grievances(log recentLog) (found []grievance) {
	const repeated, most = 3, 8
	for _, group := range logstats.Complaints(log.entries) {
		if len(group) < repeated || len(found) == most || !q.goesOn(log, group) {
			continue
		}
		lines := group.Last().Lines
		g := grievance{Group: group, line: lastWhere(lines, q.signatureReads)}
		if g.known = g.line != ""; !g.known {
			root, _ := logtext.Deciding(lines)
			g.line = cmp.Or(root.Text, lines[0])
		}
		found = append(found, g)
	}
	weight := func(g grievance) int { return len(g.Group) * int(g.Last().Level) * (1 + points(g.known, 1)) }
	slices.SortStableFunc(found, func(a, b grievance) int { return weight(b) - weight(a) })
	return found
}

func lastWhere(lines []string, test func(string) bool) string {
	for _, line := range slices.Backward(lines) {
		if test(line) {
			return line
		}
	}
	return ""
}

var topicsOfTrouble = []string{"log-refusal", "log-api", "log-certificate", "log-errno", "log-resolver"}

func (q Query) signatureReads(line string) bool {
	if failure := networkFailure(line); failure != "" {
		return failure != stillWaiting && (failure != someTimeout || targetIn(line).host != "")
	}
	own, _ := q.recognise(vendors.ProgramTopic, line)
	return own != nil || slices.ContainsFunc(topicsOfTrouble, func(topic string) bool {
		return vendors.Topic(topic).Match("", line) != nil
	})
}

// goesOn reports whether the next of a series of entries is not yet overdue.
func (q Query) goesOn(log recentLog, series []logstats.Entry) bool {
	first, last := series[0].Time, series[len(series)-1].Time
	if len(log.Times) == 0 { // a dump takes minutes to make, so only the log's own end tells
		const enoughToRecover = 20
		newest := &series[len(series)-1].Lines[0]
		return slices.ContainsFunc(lastOf(log.entries, enoughToRecover), func(e logstats.Entry) bool { return &e.Lines[0] == newest })
	}
	gap := last.Sub(first) / time.Duration(max(len(series)-1, 1))
	return !q.View.Elapsed(last, min(max(4*gap, 45*time.Second), recentSpan/2))
}

// mostlyErrors gives the errors among the last entries, if they are most of them and have gone on for a while.
// A program that logs nothing but its users' mistakes looks the same, so unknown wording takes more.
func (l recentLog) mostlyErrors(grievances []grievance) (errors, of []logstats.Entry) {
	lead := first(grievances, func(g grievance) bool { return g.Last().Level == logstats.Error })
	if lead.Group == nil {
		return nil, nil
	}
	isError := func(e logstats.Entry) bool { return e.Level == logstats.Error }
	of = lastOf(l.entries, recentCount)
	of = of[max(slices.IndexFunc(of, isError), 0):]
	errors = filter(of, isError)
	least, percent, slowest := 2*leastFailures, 80, 6*time.Second
	if lead.known || len(lead.Last().Lines) > 3 {
		least, percent, slowest = leastFailures, 50, 30*time.Second
	}
	if len(errors) < least || 100*len(errors) < percent*len(of) {
		return nil, nil
	}
	every := filter(l.entries, isError)
	began, last := every[0].Time, every[len(every)-1].Time
	// A flood fills the part of the log that is read in no time.
	flooded := len(every) >= recentCount || len(l.Lines) >= cluster.LongTail && 2*len(every) >= len(l.entries)
	sustained := last.Sub(began) >= 15*time.Second || flooded
	if !began.IsZero() && (!sustained || last.Sub(errors[0].Time) > slowest*time.Duration(len(errors))) {
		return nil, nil
	}
	return errors, of
}

// beginningOf follows a run of failed requests back, past those that its share was taken of, as far as the log goes.
func (l recentLog) beginningOf(run requests) time.Time {
	const enoughToEnd = 5
	began, well := run[0].Time, 0
	for _, entry := range slices.Backward(l.entries) {
		switch {
		case entry.Request == nil, entry.Request.Probe, !entry.Time.Before(began), well == enoughToEnd:
		case entry.Request.Failed():
			began, well = entry.Time, 0
		default:
			well++
		}
	}
	return began
}
