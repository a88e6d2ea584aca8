package views

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/redact"
	"github.com/podmend/podmend/internal/text/phrase"
	"github.com/podmend/podmend/internal/ui/rows"
	"github.com/podmend/podmend/internal/ui/styled"
)

// List is the part of a list that is in sight.
type List[R any] struct {
	Rows []R
	// Cursor is the index in Rows of the selected one, or -1.
	Cursor int
	Filter rows.Filter
	Width  int
}

func (l List[R]) table(columns []styled.Column, cells func(R) []line) []line {
	body := make([][]line, len(l.Rows))
	for i, row := range l.Rows {
		body[i] = cells(row)
	}
	titles, lines := styled.Table(columns, body, l.Width-2)
	drawn := []line{gap.Then(titles)}
	for i, row := range lines {
		drawn = append(drawn, Choice(row, i == l.Cursor, l.Width))
	}
	return drawn
}

// path draws a namespace and a name as two cells, with the letters that the filter matched.
func (l List[R]) path(namespace, name string, tone styled.Tone) (line, line) {
	prefix := dim.Of(namespace + "/")
	whole := prefix.Add(tone, name)
	whole = marked(whole, l.Filter.Matched(whole.String()))
	return whole.Take(prefix.Width() - 1), whole.Skip(prefix.Width())
}

func (l List[R]) fact(tone styled.Tone, text string) line {
	fact := tone.Of(text)
	return marked(fact, l.Filter.Found(fact.String()))
}

// Pods draws a title row and a row for each pod. Ages are told as of clock, which the caller moves
// only now and then, so that an idle list is not drawn again and again.
func Pods(list List[*rows.Pod], widths rows.PodWidths, clock time.Time) []styled.Line {
	columns := []styled.Column{
		{Title: "NAMESPACE", Width: widths.Namespace, Min: 11},
		{Title: "NAME", Width: widths.Name, Min: 22, Name: true},
		{Title: "READY"},
		{Title: "STATUS", Width: widths.Status},
		{Title: "RESTARTS"},
		{Title: "AGE", Width: 4, Optional: true},
		{Title: "NODE", Width: widths.Node, Min: 14, Optional: true, Name: true},
	}
	return list.table(columns, func(pod *rows.Pod) []line {
		now := clock
		if pod.Seen.After(now) {
			now = pod.Seen
		}
		tone, restarts := plain, dim
		if pod.Health == rows.Finished {
			tone = dim
		}
		if pod.Columns.Restarts > 0 {
			restarts = plain
		}
		ready := tone
		if pod.Health == rows.Failing {
			ready = bad
		}
		namespace, name := list.path(pod.Namespace, pod.Name, tone)
		return []line{
			namespace, name, ready.Of(pod.Columns.ReadyText()), list.fact(toneOf(pod.Health), pod.Columns.Status),
			restarts.Of(restartsText(pod.Columns, now)), dim.Of(since(pod.CreationTimestamp.Time, now)), list.fact(dim, pod.Spec.NodeName),
		}
	})
}

// restartsText is as coarse as the age beside it, so that a restart never seems older than its pod.
func restartsText(columns cluster.PodColumns, now time.Time) string {
	if columns.Restarts == 0 || columns.LastRestart.IsZero() {
		return strconv.Itoa(columns.Restarts)
	}
	return fmt.Sprintf("%d (%s)", columns.Restarts, ago(columns.LastRestart, now))
}

// Nodes draws a title row and a row for each node.
func Nodes(list List[*rows.Node], view *cluster.View) []styled.Line {
	columns := []styled.Column{
		{Title: "NAME", Min: 12, Name: true}, {Title: "STATUS", Min: 16}, {Title: "CPU REQ"}, {Title: "MEM REQ"},
		{Title: "PRESSURE, TAINTS", Min: 16}, {Title: "ROLES", Min: 7, Optional: true}, {Title: "VERSION", Optional: true},
	}
	barWidth := 5
	if list.Width >= 110 {
		barWidth = 10
	}
	return list.table(columns, func(node *rows.Node) []line {
		_, name := list.path("", node.Name, plain)
		return []line{
			name, list.fact(toneOf(node.Health), node.State),
			requested(view, node.Node, corev1.ResourceCPU, barWidth), requested(view, node.Node, corev1.ResourceMemory, barWidth),
			styled.Join(styled.Space(1), bad.Of(strings.Join(node.Pressures, " ")), dim.Of(taintNames(node.Spec.Taints))),
			list.fact(dim, node.Roles), dim.Of(node.Status.NodeInfo.KubeletVersion),
		}
	})
}

func taintNames(taints []corev1.Taint) string {
	var names []string
	for _, taint := range taints {
		// One key often comes twice, as NoSchedule and as NoExecute.
		if name := taint.Key[strings.LastIndexByte(taint.Key, '/')+1:]; !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return strings.Join(names, ",")
}

// requested draws the share of a node that pods have asked for. It takes every namespace's pods to know.
func requested(view *cluster.View, node *corev1.Node, resource corev1.ResourceName, width int) line {
	allocatable, asked := node.Status.Allocatable[resource], view.Requested(node.Name)[resource]
	if allocatable.IsZero() || !seesAllPods(view) {
		return dim.Of("unknown")
	}
	return gauge(asked.AsApproximateFloat64()/allocatable.AsApproximateFloat64(), width)
}

func seesAllPods(view *cluster.View) bool {
	return view.Namespace == "" && view.Coverage(cluster.Pods.Kind, "").Complete()
}

func gauge(share float64, width int) line {
	tone := good
	if share >= 0.9 {
		tone = bad
	} else if share >= 0.75 {
		tone = warn
	}
	return bar(share, width, tone).Then(plain.Fmt(" %3.0f%%", share*100))
}

func bar(share float64, width int, tone styled.Tone) line {
	filled := min(max(int(share*float64(width)+0.5), 0), width)
	return tone.Repeat("━", filled).Then(border.Repeat("─", width-filled))
}

// Timeline draws a title row and a row for each moment.
func Timeline(list List[*rows.Moment], now time.Time) []styled.Line {
	objectWidth := min(list.Width*3/10, 56)
	columns := []styled.Column{
		{Title: "UTC", Width: 8}, {Title: "OBJECT", Width: objectWidth, Min: objectWidth, Name: true},
		{Title: "WHAT HAPPENED", Width: list.Width / 2, Min: 20},
	}
	return list.table(columns, func(moment *rows.Moment) []line {
		namespace, name := list.path(moment.About.Namespace, moment.About.Short(), plain)
		if list.Width < 110 {
			namespace = nil
		}
		what := gap.Then(list.fact(dim, moment.Reason)).Add(dim, ": ").Then(times(moment.Count)).
			Then(list.fact(dim, moment.Message))
		switch {
		case moment.Change != nil && moment.Change.Routine:
			what = gap.Then(list.fact(dim, moment.Message))
		case moment.Change != nil:
			what = accent.Of("» ").Then(list.fact(strong, moment.Message))
		case moment.Warning:
			what = warn.Of("! ").Then(list.fact(warn, moment.Reason)).Add(dim, ": ").
				Then(times(moment.Count)).Then(list.fact(plain, moment.Message))
		}
		return []line{dim.Of(phrase.Clock(moment.Time, now)), styled.Join(dim.Of("/"), namespace, name).ClipMiddle(objectWidth), what}
	})
}

// Moment draws one row of the timeline in full, and a change with its diff.
func Moment(moment *rows.Moment, width int) []styled.Line {
	p := page{width: width}
	when := moment.Time.UTC().Format(time.RFC3339)
	if moment.Last.After(moment.Time) {
		when += " to " + phrase.Clock(moment.Last, moment.Time)
	}
	p.add(styled.Join(gap, strong.Of(moment.About.String()), dim.Of(when)))
	p.wrap(plain.Of(moment.Message))
	p.differences(moment.Diff())
	return p.lines
}

func times(n int) line {
	if n < 2 {
		return nil
	}
	return dim.Of("×" + strconv.Itoa(n) + " ")
}

// Entry is one row of a menu.
type Entry struct {
	// Kind, such as "pod" or "context", stands before the title.
	Kind, Title, Note string
	// Unavailable says why the entry cannot be chosen.
	Unavailable string
}

// Menu draws a row for each entry.
func Menu(list List[Entry]) []styled.Line {
	columns := []styled.Column{{}, {Min: list.Width / 2}, {Min: list.Width / 4}}
	return list.table(columns, func(entry Entry) []line {
		title := plain.Of(entry.Title)
		note := dim.Of(entry.Note)
		if entry.Unavailable != "" {
			title, note = dim.Of(entry.Title), warn.Of("unavailable: "+entry.Unavailable)
		}
		return []line{dim.Of(entry.Kind), marked(title, list.Filter.Matched(title.String())), note}
	})[1:]
}

// MenuRest spells out what the selected row of a Menu has cut, if anything.
func MenuRest(list List[Entry]) (rest []styled.Line) {
	if list.Cursor < 0 || list.Cursor >= len(list.Rows) {
		return nil
	}
	entry, row := list.Rows[list.Cursor], Menu(list)[list.Cursor].String()
	if !strings.Contains(row, cmp.Or(entry.Unavailable, entry.Note)) {
		rest = EntryNote(entry, list.Width)
	}
	if !strings.Contains(row, entry.Title) && len(rest) < 2 {
		rest = append([]styled.Line{plain.Of(entry.Title).Clip(list.Width)}, rest...)
	}
	return rest
}

// EntryNote spells out the selected entry's note, where its row may have cut it.
func EntryNote(entry Entry, width int) []styled.Line {
	if entry.Unavailable != "" {
		return warn.Of("Unavailable: " + entry.Unavailable).Wrap(width)
	}
	if len(entry.Note) > width/4 {
		return dim.Of(entry.Note).Wrap(width)
	}
	return nil
}

// Events draws an object's events, newest first, or why there are none to draw.
func Events(view *cluster.View, object cluster.Object, now time.Time, width int) []styled.Line {
	events, secrets := view.EventsOf(object), redact.For(view)
	p := page{width: width}
	if len(events) == 0 {
		p.wrap(Absence("events", view.Coverage(cluster.Events.Kind, cmp.Or(object.GetNamespace(), "default"))))
	}
	const most = 100
	for _, event := range events[:min(len(events), most)] {
		reason := dim.Of(event.Reason + ": ")
		if event.Type == corev1.EventTypeWarning {
			reason = warn.Of("! " + event.Reason + ": ")
		}
		p.hang(dim.Fmt("%4s  ", since(cluster.LastSeen(event), now)),
			reason.Then(times(cluster.Occurrences(event))).Add(plain, strings.TrimSpace(secrets.Text(event.Message))))
	}
	return p.lines
}
