package postmortem

import (
	"fmt"
	"strings"
	"time"

	"github.com/podmend/podmend/internal/cli/report"
)

// markdown gathers a report. Text from a cluster enters it only through prose, code or block.
type markdown struct{ strings.Builder }

var prose, code = report.Prose, report.Code

func (m *markdown) line(format string, args ...any) { fmt.Fprintf(m, format+"\n", args...) }

// heading starts a section. The title must be Markdown already.
func (m *markdown) heading(level int, title string) {
	m.line("\n%s %s\n", strings.Repeat("#", level), title)
}

// block fences text with more backticks than it holds in a row.
func (m *markdown) block(language, text string) {
	fence := "```"
	for strings.Contains(text, fence) {
		fence += "`"
	}
	m.line("\n%s%s\n%s\n%s", fence, language, report.Message(strings.TrimRight(text, "\n")), fence)
}

func stamp(at time.Time) string { return at.UTC().Format("2006-01-02 15:04:05Z") }

// sentence ends text with a full stop, unless it has an ending of its own.
func sentence(text string) string {
	if strings.HasSuffix(text, ".") || strings.HasSuffix(text, "?") {
		return text
	}
	return text + "."
}
