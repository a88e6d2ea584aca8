package styled

import "slices"

// Column describes one column of a Table.
type Column struct {
	Title string
	// Width is the least room to ask for; it keeps a column still while its rows scroll.
	Width int
	// Min is how far the column may be squeezed; zero means not at all.
	Min int
	// Optional columns are left out, the last first, when squeezing is not enough.
	Optional bool
	// Name columns are clipped in the middle.
	Name bool
}

const columnGap = 2

// Table aligns rows of cells within a width, and gives the titles as a line of their own.
func Table(columns []Column, rows [][]Line, width int) (titles Line, lines []Line) {
	widths := columnWidths(columns, rows, width)
	draw := func(cells []Line) Line {
		var line Line
		for i, cell := range cells {
			if widths[i] == 0 {
				continue
			}
			if len(line) > 0 {
				line = append(line, Space(columnGap)...)
			}
			if columns[i].Name {
				cell = cell.ClipMiddle(widths[i])
			}
			line = append(line, cell.Fit(widths[i])...)
		}
		return line.Clip(width)
	}
	heads := make([]Line, len(columns))
	for i, column := range columns {
		heads[i] = Dim.Of(column.Title)
	}
	for _, row := range rows {
		lines = append(lines, draw(row))
	}
	return draw(heads), lines
}

func columnWidths(columns []Column, rows [][]Line, room int) []int {
	widths, least := make([]int, len(columns)), make([]int, len(columns))
	for i, column := range columns {
		widths[i] = max(column.Width, Width(column.Title))
		for _, row := range rows {
			widths[i] = max(widths[i], row[i].Width())
		}
		least[i] = widths[i]
		if column.Min > 0 {
			least[i] = min(column.Min, widths[i])
		}
	}
	for i, column := range slices.Backward(columns) {
		if column.Optional && span(least) > room {
			widths[i], least[i] = 0, 0
		}
	}
	// Names tell rows apart, so they give way last.
	slack := func(i int) int {
		if columns[i].Name {
			return widths[i] - least[i]
		}
		return 4 * (widths[i] - least[i])
	}
	for excess := span(widths) - room; excess > 0; excess-- {
		loosest := 0
		for i := range widths {
			if slack(i) > slack(loosest) {
				loosest = i
			}
		}
		if widths[loosest] == least[loosest] {
			break
		}
		widths[loosest]--
	}
	// Past that, a shorter name is better than losing the columns after it.
	const shortestName = 12
	for i, column := range columns {
		if column.Name && widths[i] > shortestName {
			widths[i] = max(widths[i]-max(span(widths)-room, 0), shortestName)
		}
	}
	return widths
}

func span(widths []int) int {
	total := -columnGap
	for _, width := range widths {
		if width > 0 {
			total += width + columnGap
		}
	}
	return total
}
