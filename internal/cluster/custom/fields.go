package custom

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
)

// fields is a JSON object whose shape nobody has promised. What is absent or of another type reads as empty.
type fields map[string]any

type field struct {
	name  string
	value any
}

func fieldsOf(value any) fields {
	object, _ := value.(map[string]any)
	return object
}

// each gives a list's items, or a lone value as the only one.
func each(value any) []any {
	if list, ok := value.([]any); ok || value == nil {
		return list
	}
	return []any{value}
}

func (f fields) sorted() []field {
	all := make([]field, 0, len(f))
	for name, value := range f {
		all = append(all, field{name, value})
	}
	slices.SortFunc(all, func(a, b field) int { return cmp.Compare(a.name, b.name) })
	return all
}

// at gives the values at a dotted path, from every item of the lists on the way.
func (f fields) at(path string) (values []any) {
	name, below, deeper := strings.Cut(path, ".")
	if !deeper {
		return each(f[name])
	}
	for _, item := range each(f[name]) {
		values = append(values, fieldsOf(item).at(below)...)
	}
	return values
}

// text gives the first value at a path.
func (f fields) text(path string) string {
	if value, ok := f[path]; ok {
		return textOf(value)
	}
	return textOf(cmp.Or(scalars(f.at(path))...))
}

func scalars(values []any) []any {
	return slices.DeleteFunc(slices.Clone(values), func(value any) bool { return textOf(value) == "" })
}

func textOf(value any) string {
	switch value := value.(type) {
	case string:
		return value
	case bool, int64, float64:
		return fmt.Sprint(value)
	}
	return ""
}

func (f fields) number(name string) (int64, bool) {
	if number, ok := f[name].(int64); ok || f[name] == nil {
		return number, ok
	}
	number, err := strconv.ParseInt(textOf(f[name]), 10, 64)
	return number, err == nil
}

// timeOf reads a timestamp. The 1970 that a default status carries is none.
func timeOf(value any) time.Time {
	text, _ := value.(string)
	if len(text) < len("2006-01-02T15:04:05Z") || text[4] != '-' {
		return time.Time{}
	}
	moment, err := time.Parse(time.RFC3339, text)
	if err != nil || moment.Year() <= 1970 {
		return time.Time{}
	}
	return moment.UTC()
}

func (f fields) endTime() time.Time {
	for _, field := range f.sorted() {
		if read(field.name).is(endField) {
			return timeOf(field.value)
		}
	}
	return time.Time{}
}

// message gives the text of most words that stands beside a state to explain it.
func (f fields) message() (message string) {
	longer := func(text string) bool {
		return cmp.Or(strings.Count(text, " ")-strings.Count(message, " "), len(text)-len(message)) > 0
	}
	for _, field := range f.sorted() {
		if text, ok := field.value.(string); ok && read(field.name).is(messageField|errorField) && longer(text) {
			message = text
		}
	}
	return message
}
