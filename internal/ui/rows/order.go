package rows

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/api/resource"
)

// Order is how the list of a kind is sorted. The zero value puts the least healthy first.
type Order struct {
	// By is a column's name, or one of the constants.
	By       string
	Reversed bool
}

// What every kind can be sorted by, whatever its columns.
const (
	ByHealth    = ""
	ByNamespace = "Namespace"
	ByName      = "Name"
	ByAge       = "Age"
)

// Is reports whether the list is sorted by a column.
func (o Order) Is(by string) bool { return strings.EqualFold(o.By, by) }

// Then gives the order after a column is chosen. Choosing it again reverses it.
func (o Order) Then(by string) Order { return Order{by, o.Is(by) && !o.Reversed} }

// A sortKey puts texts that are no number first, and the others in the order of their numbers.
type sortKey struct {
	number float64
	text   string
}

// sort leaves rows that tie in the order of their namespaces and names.
func (o *Objects) sort(order Order) {
	type keyed struct {
		sortKey
		at  int
		row *Object
	}
	key, all := o.keyFor(order), make([]keyed, len(o.Rows))
	for i, row := range o.Rows {
		all[i] = keyed{key(row), i, row}
	}
	slices.SortFunc(all, func(a, b keyed) int {
		by := cmp.Or(cmp.Compare(a.number, b.number), strings.Compare(a.text, b.text))
		if order.Reversed {
			by = -by
		}
		return cmp.Or(by, a.at-b.at)
	})
	for i := range all {
		o.Rows[i] = all[i].row
	}
}

func (o *Objects) keyFor(order Order) func(*Object) sortKey {
	at := slices.IndexFunc(o.Columns, func(column Column) bool { return order.Is(column.Name) })
	switch {
	case order.Is(ByNamespace) && at < 0:
		return func(row *Object) sortKey { return sortKey{text: row.Namespace} }
	case order.Is(ByName):
		return func(row *Object) sortKey { return sortKey{text: row.Name} }
	case order.Is(ByAge):
		return func(row *Object) sortKey { return sortKey{number: -float64(row.Created.Unix())} }
	case order.Is(ByHealth) || at < 0:
		return func(row *Object) sortKey { return sortKey{number: float64(row.rank())} }
	}
	number := amount
	if column := o.Columns[at]; column.Type == "date" || slices.Contains(spanColumns, column.Name) {
		number = seconds
	}
	return func(row *Object) sortKey { return sortKey{number(row.Cells[at]), row.Cells[at]} }
}

// spanColumns are those of built-in kinds in which "5m" is five minutes, though their type is string.
var spanColumns = []string{"Last Seen", "First Seen", "Last Schedule", "Duration"}

// amount reads "12", "10Gi", and the start of "1/2" or "3 (2m ago)".
func amount(cell string) float64 {
	if end := strings.IndexAny(cell, "/ %"); end >= 0 {
		cell = cell[:end]
	}
	// A quantity may have an exponent, and a huge one takes minutes to work out.
	if !hugeExponent.MatchString(cell) {
		if quantity, err := resource.ParseQuantity(cell); err == nil {
			return quantity.AsApproximateFloat64()
		}
	}
	return math.Inf(-1)
}

var (
	hugeExponent = regexp.MustCompile(`[eE][-+]?\d{3}`)
	spanPart     = regexp.MustCompile(`(\d+)([smhdy])`)
	unitSeconds  = map[string]float64{"s": 1, "m": 60, "h": 3600, "d": 24 * 3600, "y": 365 * 24 * 3600}
)

// seconds reads a span of time as kubectl prints it, such as "3d4h".
func seconds(cell string) float64 {
	var total float64
	for _, part := range spanPart.FindAllStringSubmatch(cell, -1) {
		count, _ := strconv.ParseFloat(part[1], 64)
		total += count * unitSeconds[part[2]]
	}
	return total
}
