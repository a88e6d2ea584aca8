package triage

import (
	"slices"

	"github.com/podmend/podmend/internal/cluster"
)

// Record makes the results of active checks evidence, in place of earlier results of the same checks.
func (s *Session) Record(results []cluster.Checked) {
	s.replaceChecks(results, func(old cluster.Checked) bool {
		return slices.ContainsFunc(results, func(result cluster.Checked) bool {
			old.Container = result.Container
			return result.Check == old.Check
		})
	})
}

// forgetChecks drops every result, since a repair outdates them.
func (s *Session) forgetChecks() {
	s.replaceChecks(nil, func(cluster.Checked) bool { return true })
}

func (s *Session) replaceChecks(results []cluster.Checked, outdated func(cluster.Checked) bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.checks)+len(results) == 0 {
		return
	}
	s.checks = append(slices.DeleteFunc(slices.Clone(s.checks), outdated), results...)
	s.source.Store().Supply(cluster.ChecksNeed{}, cluster.Fetched{Coverage: cluster.Coverage{State: cluster.Complete}, Checks: s.checks})
}

// knowsChecks reports whether a state was made with the latest results.
func (s *Session) knowsChecks(state State) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	known := state.View.Peek(cluster.ChecksNeed{}).Checks
	return len(known) == len(s.checks) && (len(known) == 0 || &known[0] == &s.checks[0])
}
