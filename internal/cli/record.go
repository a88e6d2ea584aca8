package cli

import (
	"time"

	"github.com/podmend/podmend/guides"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/state/walks"
	"github.com/podmend/podmend/internal/triage"
)

// recording notes the diagnosis behind a repair that is about to begin. The function that it gives saves both as a walk,
// from which `podmend report` is written.
func (m *Mender) recording(found finding.Finding, repair walks.Repair) func(triage.Result) triage.Result {
	walk := m.Session.Walk(guides.StartOf(found.Origin))
	walk.Finding, repair.Time, repair.Who = &found, time.Now().UTC(), m.Operator
	record := walks.New(m.Identity, walk.Start, repair.Time)
	record.Title = walk.Title
	record.Learn(walks.Diagnose(m.Session.State().View, walk))
	return func(result triage.Result) triage.Result {
		if m.Walks == "" || result.Err != nil && !result.Entry.Wrote() {
			return result
		}
		record.Updated = time.Now().UTC()
		repair.Wrote(result.Entry)
		repair.Judge(result, record.Updated)
		record.Repairs = []walks.Repair{repair}
		if err := m.Walks.Save(record); err != nil {
			m.row("Warning", "This repair will be missing from `podmend report`: "+err.Error())
		}
		return result
	}
}
