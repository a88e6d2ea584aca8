// Package tutor takes a student through a lab line by line, for podmend lab.
package tutor

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/charmbracelet/x/ansi"

	"github.com/podmend/podmend/internal/cli/report"
	"github.com/podmend/podmend/internal/labs"
)

// width is where prose is wrapped.
const width = 78

// Tutor prints labs and keeps the student's progress. Progress that cannot be kept is only a warning.
type Tutor struct {
	Out, Err io.Writer
	Progress labs.Progress
	// StateFolder holds the practice hosts.
	StateFolder string
	// Flags are those that a later command needs to find the same lab on the same cluster, each after a space.
	Flags string
}

func (t Tutor) say(format string, args ...any) {
	fmt.Fprintln(t.Out, report.Line(fmt.Sprintf(format, args...)))
}

func (t Tutor) tell(prose string) {
	fmt.Fprintf(t.Out, "%s\n\n", ansi.Wordwrap(report.Message(prose), width, ""))
}

func (t Tutor) warn(err error) {
	if err != nil {
		fmt.Fprintln(t.Err, "podmend:", report.Line(err.Error()))
	}
}

func (t Tutor) records() map[string]labs.Record {
	records, err := t.Progress.Read()
	t.warn(err)
	return records
}

// List prints a table of labs.
func (t Tutor) List(all []*labs.Lab) error {
	records := t.records()
	table := tabwriter.NewWriter(t.Out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "LAB\tLEVEL\tRUNS ON\tPROGRESS\tTITLE")
	for _, lab := range all {
		where := "practice"
		if lab.Real() {
			where = "any"
		} else if lab.OnHost() {
			where = "folder"
		}
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\t%s\n", lab.ID, lab.Level, where, standing(records[lab.ID]), report.Line(lab.Title))
	}
	if err := table.Flush(); err != nil {
		return err
	}
	t.say("")
	t.say("`podmend demo LAB` runs a lab on the built-in practice cluster.")
	t.say("`podmend lab start LAB` stages one that runs on any cluster on yours.")
	t.say("For one that runs on a folder, it writes a node's files, which you mend with your editor.")
	t.say("`podmend lab exam` sets several at once, against a clock.")
	return nil
}

func standing(record labs.Record) string {
	switch {
	case !record.Solved.IsZero() && record.Score.Of > 0:
		return fmt.Sprintf("solved, %d/%d", record.Score.Points, record.Score.Of)
	case !record.Solved.IsZero():
		return "solved"
	case !record.Started.IsZero():
		return "started"
	}
	return "-"
}

// Encode prints labs as JSON.
func (t Tutor) Encode(all []*labs.Lab) error {
	type entry struct {
		ID    string `json:"id"`
		Title string `json:"title"`
		Real  bool   `json:"real"`
		Host  bool   `json:"host,omitempty"`
	}
	entries := make([]entry, len(all))
	for i, lab := range all {
		entries[i] = entry{lab.ID, lab.Title, lab.Real(), lab.OnHost()}
	}
	encoder := json.NewEncoder(t.Out)
	encoder.SetIndent("", "  ")
	return encoder.Encode(entries)
}

// Brief prints a lab's briefing and goals.
func (t Tutor) Brief(lab *labs.Lab) {
	t.say("%s (%s, %s)", lab.Title, lab.ID, lab.Level)
	t.say("")
	t.tell(lab.Briefing)
	t.say("Done when:")
	for _, goal := range lab.Goals {
		t.say("  %s", goal.Text)
	}
	if lab.PracticeOnly != "" {
		t.say("")
		t.tell(practiceOnly(lab).Error())
	}
}

// tellCommands says how to go on with a lab that has just been staged.
func (t Tutor) tellCommands(lab *labs.Lab, look string) {
	t.Brief(lab)
	t.say("")
	t.say("Look:   %s", look)
	t.say("Guided: podmend --lab %s%s", lab.ID, t.Flags)
	t.say("Stuck:  podmend lab hint %s%s", lab.ID, t.Flags)
	t.say("Check:  podmend lab check %s%s", lab.ID, t.Flags)
	t.say("Finish: podmend lab stop %s%s", lab.ID, t.Flags)
}

func practiceOnly(lab *labs.Lab) error {
	return fmt.Errorf("lab %s runs on the practice cluster only, since %s: run `podmend demo %[1]s`",
		lab.ID, strings.TrimSuffix(lab.PracticeOnly, "."))
}

// Hint prints the hints that the student has had, and one more.
func (t Tutor) Hint(lab *labs.Lab) {
	shown := 1
	t.warn(t.Progress.Update(lab.ID, func(record *labs.Record) {
		shown = min(max(0, record.Hints)+1, len(lab.Hints))
		record.Hints = shown
	}))
	for i, hint := range lab.Hints[:shown] {
		t.tell(fmt.Sprintf("Hint %d of %d: %s", i+1, len(lab.Hints), hint))
	}
}

func (t Tutor) debrief(lab *labs.Lab) {
	t.warn(t.Progress.Update(lab.ID, func(record *labs.Record) {
		if record.Solved.IsZero() {
			record.Solved = time.Now().UTC()
		}
	}))
	t.tell(lab.Debrief)
	if len(lab.Commands) > 0 {
		t.say("These would have found it:")
	}
	for _, command := range lab.Commands {
		t.say("  %s", command)
	}
}
