package guides

import (
	"slices"
	"time"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/finding"
)

// refreshAfter bounds how old the ages and counts in a finding's text can be.
const refreshAfter = 30 * time.Second

// Scanner walks every guide from every object that shows its symptom. Between calls it remembers
// what each walk read, and repeats only those whose inputs changed. It serves one goroutine.
type Scanner struct {
	library *Library
	screens map[finding.Ref]kindScreen
	// examined are the screens of single pods, in the order of examinedPods.
	examinedPods []finding.Ref
	examined     []*screen
	started      []finding.Origin
	walks        map[finding.Origin]*remembered
	// outcomes are those behind the groups, which are folded anew only when they differ.
	outcomes []*outcome
	groups   [][]*outcome
	written  map[writingKey]*writing
	findings []finding.Finding
	// overdue scans the same files as if all in them had lasted for long.
	overdue *Scanner
}

type remembered struct {
	outcomes []*outcome
	reads    *cluster.Reads
	at       time.Time
}

// Report is the result of a scan.
type Report struct {
	// Findings are ranked, most urgent first. None rests on something that is still loading.
	Findings []finding.Finding
	// Needs are the logs and ConfigMap data that the walks use, fetched or not.
	Needs []cluster.Need
	// Settled says that no walk is waiting for anything.
	Settled bool
}

// NewScanner makes a Scanner that remembers nothing yet.
func NewScanner(library *Library) *Scanner {
	return &Scanner{library: library, screens: map[finding.Ref]kindScreen{}}
}

// Scan diagnoses a view.
func (s *Scanner) Scan(view *cluster.View) Report {
	report := Report{Settled: !view.Loading()}
	starts := append(s.starts(view, &report), s.startsExamined(view)...)
	walks := s.walks
	if !slices.Equal(starts, s.started) { // or else there is none to forget
		walks = make(map[finding.Origin]*remembered, len(starts))
	}
	outcomes := make([]*outcome, 0, len(s.outcomes))
	for _, start := range starts {
		walk := s.walk(view, start)
		walks[start] = walk
		report.note(walk.reads)
		outcomes = append(outcomes, walk.outcomes...)
	}
	s.started, s.walks = starts, walks
	refolded := s.findings == nil || !slices.Equal(outcomes, s.outcomes)
	if refolded {
		s.outcomes, s.groups = outcomes, s.library.fold(outcomes)
	}
	if findings, rewritten := s.write(view, &report); refolded || rewritten {
		s.publish(view, findings)
	}
	report.Findings = s.findings
	if overdue := view.Overdue(); overdue != nil {
		s.addOverdue(overdue, &report)
	}
	return report
}

func (r *Report) note(reads *cluster.Reads) {
	r.Needs = append(r.Needs, reads.Needs()...)
	r.Settled = r.Settled && !reads.Partial()
}

func (s *Scanner) publish(view *cluster.View, findings []finding.Finding) {
	tellApart(findings, s.groups)
	if view.Namespace != "" {
		findings = slices.DeleteFunc(findings, func(f finding.Finding) bool { return !concerns(f, view.Namespace) })
	}
	s.library.rank(findings)
	s.findings = findings
}

// concerns reports whether a finding belongs in the diagnosis of one namespace. The nodes are every namespace's.
func concerns(f finding.Finding, namespace string) bool {
	within := func(ref finding.Ref) bool {
		return ref.Namespace == namespace || ref == cluster.Namespaces.Ref("", namespace)
	}
	return within(f.Subject) || cluster.Nodes.Is(f.Subject) ||
		slices.ContainsFunc(f.Affected, func(affected finding.Affected) bool { return within(affected.Ref) })
}

func (s *Scanner) walk(view *cluster.View, start finding.Origin) *remembered {
	before := s.walks[start]
	if before != nil && before.reads.Holds(view) && !view.Elapsed(before.at, refreshAfter) {
		return before
	}
	tracked, reads := view.Track()
	w := walker{library: s.library, view: tracked}
	walk := &remembered{reads: reads, at: view.Now()}
	walk.outcomes = w.everyContainer(s.library.byID[start.Guide], tracked.Get(start.Subject), start)
	// While a walk waits for a log, its last verdict stands: a guess would flicker or mislead.
	if reads.Partial() {
		walk.outcomes = nil
		if before != nil {
			walk.outcomes = before.outcomes
		}
	}
	return walk
}
