package cluster

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/podmend/podmend/internal/cluster/custom"
	"github.com/podmend/podmend/internal/finding"
)

func customKey(kind schema.GroupKind) tableKey {
	return tableKey{kind: kind.Kind, group: kind.Group, custom: true}
}

// CoverCustom records how much of a custom kind is known.
func (s *Store) CoverCustom(kind schema.GroupKind, namespace string, coverage Coverage) {
	s.cover(customKey(kind), namespace, coverage)
}

// CoverSweep records whether the custom kinds have been discovered, and each asked for once.
func (s *Store) CoverSweep(coverage Coverage) { s.cover(notableKey, "", coverage) }

// Sweep tells whether the custom kinds have been discovered, and each asked for once.
func (v *View) Sweep() Coverage {
	v.note(read{scope: coverageScope, table: notableKey})
	return v.rawTable(notableKey).coverageOf("")
}

// CustomCoverage tells how much of a custom kind is known in a namespace.
func (v *View) CustomCoverage(kind schema.GroupKind, namespace string) Coverage {
	v.note(read{scope: coverageScope, table: customKey(kind), object: objectKey{namespace: namespace}})
	if coverage := v.rawTable(customKey(kind)).coverageOf(namespace); coverage.State != NotCaptured || v.Sweep().State != Loading {
		return coverage
	}
	return Coverage{State: Loading}
}

// CustomCoverages gives all that is recorded of a custom kind's coverage, by namespace. The caller must not change it.
func (v *View) CustomCoverages(kind schema.GroupKind) map[string]Coverage {
	return v.table(customKey(kind)).coverage
}

// CoverageOf tells how much is known of the kind that ref is of, where it is.
func (v *View) CoverageOf(ref finding.Ref) Coverage {
	if kind, ok := KindNamed(ref.Kind); ok && !Custom(ref) {
		return v.Coverage(kind, ref.Namespace)
	}
	return v.CustomCoverage(schema.GroupKind{Group: groupOf(ref.APIVersion), Kind: ref.Kind}, ref.Namespace)
}

// Absent reports whether a complete list proves that an object of any kind does not exist.
// A name that a redactor has masked could be any.
func (v *View) Absent(ref finding.Ref) bool {
	return v.Get(ref) == nil && v.CoverageOf(ref).Complete() && !Masked(ref.Name) && !Masked(ref.Namespace)
}

// Masked reports whether a value holds a redactor's mark, such as ***HIDDEN***, [redacted] or <redacted>. No name of an object can.
func Masked(value string) bool {
	return strings.ContainsAny(value, "*[<") || strings.Contains(value, "REDACTED")
}

// CustomKinds lists, sorted, the kinds that are not watched and of which the View holds an object.
func (v *View) CustomKinds() []schema.GroupKind { return v.customKinds }

func customKindsIn(tables map[tableKey]*table) (kinds []schema.GroupKind) {
	for key, t := range tables {
		if key.custom && len(t.buckets) > 0 {
			kinds = append(kinds, schema.GroupKind{Group: key.group, Kind: key.kind})
		}
	}
	slices.SortFunc(kinds, func(a, b schema.GroupKind) int {
		return cmp.Or(cmp.Compare(a.Group, b.Group), cmp.Compare(a.Kind, b.Kind))
	})
	return kinds
}

// Judged names the custom kinds whose objects are up for diagnosis. That leaves out reports, unless they were
// asked for, and on a server the kinds of which only an owner was fetched, since nothing keeps that current.
func (v *View) Judged() []finding.Ref { return v.judged }

func (v *View) kindsToJudge() (judged []finding.Ref) {
	for _, kind := range v.CustomKinds() {
		resource, known := v.Registry.kinds[kind]
		if !known {
			continue
		}
		state := v.rawTable(customKey(kind)).coverageOf(resource.Ref(v.Namespace, "").Namespace).State
		listed := !v.onServer() || state != NotCaptured && state != Forbidden
		if listed && (!custom.Unread(kind.Group, kind.Kind) || v.Asked(resource)) {
			judged = append(judged, resource.Ref("", ""))
		}
	}
	return judged
}

// Resources lists the objects of a custom kind in all namespaces, sorted by namespace and name.
func (v *View) Resources(kind schema.GroupKind) []*Resource {
	return allOf[*Resource](v.table(customKey(kind)))
}

// ResourcesIn lists one namespace's objects of a custom kind, sorted by name.
func (v *View) ResourcesIn(kind schema.GroupKind, namespace string) []*Resource {
	return typedItems[*Resource](v.bucket(customKey(kind), namespace))
}

// CustomObjects lists every object of a kind that is not watched.
func (v *View) CustomObjects() (objects []Object) {
	for _, kind := range v.CustomKinds() {
		for _, resource := range v.Resources(kind) {
			objects = append(objects, resource)
		}
	}
	return objects
}

// unseenCustom gives one line for all the custom kinds that are unread for one reason.
func (v *View) unseenCustom() (unseen []finding.Unseen) {
	const what = "custom resources"
	if sweep := v.rawTable(notableKey).coverageOf(""); sweep.State != Complete && sweep.State != NotCaptured {
		unseen = append(unseen, finding.Unseen{What: what, Why: sweep.String()})
	}
	names, whys := map[CoverageState][]string{}, map[CoverageState]string{}
	for _, kind := range v.Registry.All() {
		coverage := v.rawTable(customKey(kind.GroupKind())).coverageOf(kind.Ref(v.Namespace, "").Namespace)
		if coverage.State == Forbidden || coverage.State == Failed {
			names[coverage.State] = append(names[coverage.State], kind.String())
			whys[coverage.State] = cmp.Or(whys[coverage.State], coverage.String())
		}
	}
	for _, state := range slices.Sorted(maps.Keys(names)) {
		gap := finding.Unseen{What: names[state][0], Why: whys[state]}
		if others := len(names[state]) - 1; others > 0 {
			gap.What = fmt.Sprintf("%d kinds of custom resource, such as %s", others+1, gap.What)
		}
		unseen = append(unseen, gap)
	}
	return unseen
}
