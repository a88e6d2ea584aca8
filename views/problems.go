package views

import (
	"strconv"
	"time"

	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/ui/rows"
	"github.com/podmend/podmend/internal/ui/styled"
)

// The columns of a problem's row, beside its object and its headline.
const (
	cursorRoom = 2
	labelRoom  = 5
	// leastObjectRoom is where a headline that is too long starts to give way to the object's name.
	leastObjectRoom = 20
)

// Problems draws a row for each problem: its object and its headline. Under the selected one comes its summary; with roomy, under each one.
func Problems(list List[*rows.Problem], roomy bool, now time.Time) []styled.Line {
	return ProblemList{List: list, Roomy: roomy, Now: now}.Lines()
}

// ProblemList is the part of the list of problems that is in sight.
type ProblemList struct {
	List[*rows.Problem]
	Roomy bool
	// Previewed says that another pane has the selected problem's summary, so the list tells what it leads to instead.
	Previewed bool
	Now       time.Time
}

// Lines draws the list. A long name gives way to the headlines, which stay whole.
func (l ProblemList) Lines() []styled.Line {
	objects, marks := make([]line, len(l.Rows)), make([]line, len(l.Rows))
	objectRoom, restRoom := 0, 0
	for i, problem := range l.Rows {
		objects[i], marks[i] = l.object(problem), l.mark(problem)
		objectRoom, restRoom = max(objectRoom, objects[i].Width()), max(restRoom, styled.Width(problem.Heading())+1+marks[i].Width())
	}
	room := l.Width - cursorRoom
	objectRoom = min(objectRoom, max(room-labelRoom-gap.Width()-restRoom, leastObjectRoom))
	var lines []line
	for i, problem := range l.Rows {
		label, tone, selected := severityLabel(problem.Severity), plain, i == l.Cursor
		if problem.Muted {
			label, tone = dim.Of("mute"), dim
		}
		row := label.Fit(labelRoom).Then(objects[i].ClipMiddle(objectRoom).Fit(objectRoom)).Then(gap).Then(l.fact(tone, problem.Heading()))
		lines = append(lines, Choice(styled.Spread(row, marks[i], room), selected, l.Width))
		if !selected && !l.Roomy {
			continue
		}
		for _, below := range l.Detail(problem) {
			if below = styled.Space(cursorRoom + labelRoom).Then(below).Fit(l.Width); selected {
				below = below.Selected()
			}
			lines = append(lines, below)
		}
	}
	return lines
}

// Detail draws what stands under a problem's row, in up to three lines.
func (l ProblemList) Detail(problem *rows.Problem) []styled.Line {
	const most = 3
	room := l.Width - cursorRoom - labelRoom
	if l.Previewed && problem.Cause == "" { // a lab's task, which keeps its reach to itself
		return nil
	}
	if l.Previewed {
		return []line{consequences(problem.Finding).Clip(room)}
	}
	lines := l.fact(plain, problem.Summary).Wrap(room)
	if len(lines) > most {
		lines = append(lines[:most-1], styled.Join(styled.Space(1), lines[most-1:]...).Clip(room))
	}
	return lines
}

// object names a problem's subject, with its kind where the name alone would not tell, and counts the others like it.
func (l ProblemList) object(problem *rows.Problem) line {
	subject, tone := problem.Subject, strong
	if problem.Muted {
		tone = dim
	}
	namespace, name := l.path(subject.Namespace, subject.Name, tone)
	if problem.Namesake || subject.Namespace == "" {
		name = dim.Of(subject.Kind + " ").Then(name)
	}
	if problem.Others > 0 {
		name = name.Then(tone.Fmt(" +%d", problem.Others))
	}
	return styled.Join(dim.Of("/"), namespace, name)
}

func (l ProblemList) mark(problem *rows.Problem) line {
	if problem.New && !problem.Muted {
		return accent.Of("new")
	}
	return dim.Of(since(problem.Since, l.Now))
}

// ProblemTally counts the problems that are new and those that are muted.
func ProblemTally(problems []*rows.Problem) styled.Line {
	var fresh, muted int
	for _, problem := range problems {
		if problem.Muted {
			muted++
		} else if problem.New && problem.Severity != finding.Info {
			fresh++
		}
	}
	count := func(tone styled.Tone, n int, word string) line {
		if n == 0 {
			return nil
		}
		return tone.Of(strconv.Itoa(n) + " " + word)
	}
	return styled.Join(dot, count(accent, fresh, "new"), count(dim, muted, "muted"))
}
