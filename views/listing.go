package views

import (
	"slices"
	"strings"
	"time"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/redact"
	"github.com/podmend/podmend/internal/text/phrase"
	"github.com/podmend/podmend/internal/ui/rows"
	"github.com/podmend/podmend/internal/ui/styled"
)

// Listing is the list of one kind, with how it is to be shown.
type Listing struct {
	View    *cluster.View
	Kind    cluster.APIResource
	Objects rows.Objects
	// Namespace is the one that is listed, or "" for all.
	Namespace string
	Order     rows.Order
	// Wide adds the columns of kubectl get -o wide. Shift is how many after the first are scrolled off to the left.
	Wide  bool
	Shift int
}

// A listColumn is a column, and how to draw a row's cell in it.
type listColumn struct {
	styled.Column
	cell func(*rows.Object) line
}

// Rows draws a title row and a row for each object, and counts the columns to the right that found no room.
func (l Listing) Rows(list List[*rows.Object]) (lines []styled.Line, beyond int) {
	var columns []listColumn
	if l.Objects.HealthWidth > 0 { // Roles and events have no health, and can use the room
		columns = append(columns, listColumn{
			styled.Column{Title: l.title("Health", l.Order.Is(rows.ByHealth)), Width: l.Objects.HealthWidth},
			func(row *rows.Object) line { return standing(row.Standing) },
		})
	}
	if l.Kind.Namespaced && l.Namespace == "" {
		columns = append(columns, listColumn{
			styled.Column{Title: l.title(rows.ByNamespace, l.Order.Is(rows.ByNamespace)), Width: l.Objects.NamespaceWidth, Min: 11},
			func(row *rows.Object) line {
				namespace, _ := list.path(row.Namespace, row.Name, plain)
				return namespace
			},
		})
	}
	own := l.ownColumns(list)
	if len(own) > 1 {
		own = slices.Delete(own, 1, 1+min(l.Shift, len(own)-2))
	}
	all, always := append(columns, own...), len(columns)+min(len(own), 2)
	for i, column := range all {
		for _, row := range list.Rows { // a mark or a spelled-out escape is wider than what it stands for
			all[i].Width = max(all[i].Width, column.cell(row).Width())
		}
	}
	columns = all[:max(fitting(all, list.Width-2), always)]

	layout := make([]styled.Column, len(columns))
	for i, column := range columns {
		layout[i] = column.Column
	}
	return list.table(layout, func(row *rows.Object) []line {
		cells := make([]line, len(columns))
		for i, column := range columns {
			cells[i] = column.cell(row)
		}
		return cells
	}), len(all) - len(columns)
}

// ownColumns are those of the kind.
func (l Listing) ownColumns(list List[*rows.Object]) []listColumn {
	const squeezedCell, squeezedName, ageWidth = 18, 22, 4
	var columns []listColumn
	secrets := redact.For(l.View)
	for at, column := range l.Objects.Columns {
		if column.Priority > 0 && !l.Wide {
			continue
		}
		drawn := listColumn{
			styled.Column{Title: l.title(column.Name, l.Order.Is(column.Name)), Width: min(column.Width, list.Width), Min: squeezedCell},
			func(row *rows.Object) line {
				text := cellText(row, at, column, secrets, l.View.Now())
				if column.IsAge() || text == "<none>" {
					return dim.Of(text)
				}
				return list.fact(plain, text).Clip(list.Width)
			},
		}
		if column.IsAge() {
			drawn.Width = ageWidth
		} else if column.IsName() {
			drawn.Min, drawn.Name, drawn.cell = squeezedName, true, func(row *rows.Object) line {
				_, name := list.path(row.Namespace, row.Name, plain)
				return name
			}
		}
		columns = append(columns, drawn)
	}
	return columns
}

// fitting counts the leading columns that fit in a width once they are squeezed.
func fitting(columns []listColumn, width int) int {
	for i, column := range columns {
		least := max(column.Width, styled.Width(column.Title))
		if column.Min > 0 {
			least = min(least, column.Min)
		}
		if width -= least; width < 0 {
			return i
		}
		width -= gap.Width()
	}
	return len(columns)
}

func (l Listing) title(name string, sorted bool) string {
	switch name = strings.ToUpper(name); {
	case sorted && l.Order.Reversed:
		return name + "↓"
	case sorted:
		return name + "↑"
	}
	return name
}

func standing(of rows.Standing) line {
	if of.Word == "" {
		return dim.Of("-")
	}
	return toneOf(of.Health).Of(of.Word)
}

// cellText hides a cell if its column's title, or the field that it is printed from, says that it is a secret.
func cellText(row *rows.Object, at int, column rows.Column, secrets *redact.Redactor, now time.Time) string {
	if column.IsAge() && !row.Created.IsZero() {
		return since(row.Created, now)
	}
	// This is how the server describes a custom column whose author has not.
	_, path, told := strings.Cut(column.Description, "(in JSONPath format): ")
	if !told {
		return secrets.Value(column.Name, row.Cells[at])
	}
	field := path[strings.LastIndexByte(path, '.')+1:]
	if field == "name" || strings.HasSuffix(field, "Name") { // such as a Certificate's SECRET
		return secrets.Text(row.Cells[at])
	}
	return secrets.Value(column.Name, secrets.Value(field, row.Cells[at]))
}

// Note tells what is listed, and how much of it.
func (l Listing) Note(shown int) styled.Line {
	var scope, tally, state line
	if l.Kind.Namespaced && l.Namespace != "" {
		scope = dim.Of("in ").Add(plain, l.Namespace)
	}
	switch total := len(l.Objects.Rows); {
	case total == 0:
		return scope
	case l.Objects.Unwell > 0:
		tally = bad.Fmt("%d unhealthy", l.Objects.Unwell).Then(dim.Fmt(" of %d", total))
	default:
		tally = dim.Fmt("%d", total)
	}
	if shown < len(l.Objects.Rows) {
		tally = tally.Then(dot).Add(plain, Matches(shown))
	}
	if state = progress(l.Objects.Coverage); state == nil && l.Objects.Truncated {
		state = warn.Of("there are more")
	}
	return styled.Join(dot, scope, tally, state)
}

// Empty says why no row is shown.
func (l Listing) Empty(width int) []styled.Line {
	coverage, p := l.Objects.Coverage, page{width: width}
	coverage.Why = redact.For(l.View).Text(coverage.Why)
	if len(l.Objects.Rows) > 0 {
		p.wrap(dim.Fmt("No %s match the filter.", l.Kind.Plural))
	} else {
		p.wrap(Absence(l.Kind.Plural, coverage))
	}
	if coverage.State == cluster.Forbidden && l.Kind.Namespaced && l.Namespace == "" {
		p.wrap(prose(dim, "To try one namespace, type `:"+l.Kind.Plural+" NAMESPACE`."))
	}
	return p.lines
}

// Selected tells what is wrong with a row or its list, or else spells out the cells that may have been cut.
func (l Listing) Selected(row *rows.Object, width int) []styled.Line {
	secrets := redact.For(l.View)
	switch {
	case l.Objects.Coverage.State == cluster.Failed:
		return bad.Of("Not updating: ").Add(plain, secrets.Text(l.Objects.Coverage.String())).Wrap(width)
	case row.Finding != nil:
		return Verdict(row.Finding, l.View.Now(), width)
	case row.Why != "":
		return styled.Hang(standing(row.Standing).Then(gap), plain.Of(secrets.Text(row.Why)), width)
	}
	var cells []line
	for at, column := range l.Objects.Columns {
		if text := cellText(row, at, column, secrets, l.View.Now()); text != "" && text != "<none>" && !column.IsName() && !column.IsAge() {
			cells = append(cells, dim.Of(column.Name+" ").Add(plain, text))
		}
	}
	return styled.Join(dot, cells...).Clip(4 * width).Wrap(width)
}

// OutOfSight tells of the columns that the arrow keys would bring into sight.
func (l Listing) OutOfSight(beyond int) styled.Line {
	var left, right line
	if l.Shift > 0 {
		left = accent.Of("← ").Add(dim, phrase.Count(l.Shift, "column"))
	}
	if beyond > 0 {
		right = dim.Of(phrase.Count(beyond, "column")).Add(accent, " →")
	}
	return styled.Join(gap, left, right)
}
