package rows

import (
	"cmp"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/finding"
)

// Object is one row of the list of a kind.
type Object struct {
	*cluster.ListedObject
	Standing
	// Finding is the worst problem that names the object, if any does.
	Finding *finding.Finding
	ref     finding.Ref
	text    Text
}

// Ref names the object.
func (o *Object) Ref() finding.Ref { return o.ref }

// Text is what a filter reads.
func (o *Object) Text() *Text { return &o.text }

// rank puts what was diagnosed first, and what tells nothing among the healthy.
func (o *Object) rank() int {
	const severities = 2
	switch {
	case o.Finding != nil && o.Finding.Severity == finding.Critical:
		return 0
	case o.Finding != nil:
		return 1
	case o.Word == "":
		return severities + int(Healthy)
	}
	return severities + int(o.Health)
}

// Column is one of a kind's columns.
type Column struct {
	metav1.TableColumnDefinition
	// Width is the length of its longest cell, so that it holds still as the list scrolls.
	Width int
}

// IsName reports whether the column holds the object's name.
func (c Column) IsName() bool { return c.Format == cluster.NameColumn.Format }

// IsAge reports whether the column tells the object's age, which is better counted here than left as the server printed it.
func (c Column) IsAge() bool { return strings.EqualFold(c.Name, cluster.AgeColumn.Name) }

// Objects is the list of a kind. It never changes once built.
type Objects struct {
	Columns []Column
	Rows    []*Object
	// Unwell counts the rows that have a finding, or fail.
	Unwell                      int
	HealthWidth, NamespaceWidth int
	Coverage                    cluster.Coverage
	Truncated                   bool
}

// ObjectsOf gives each row of a listing its health, and sorts them.
func ObjectsOf(kind cluster.APIResource, listing cluster.Listing, view *cluster.View, findings []finding.Finding, order Order) Objects {
	objects := Objects{Rows: make([]*Object, len(listing.Rows)), Coverage: listing.Coverage, Truncated: listing.Truncated}
	for _, column := range listing.Columns {
		objects.Columns = append(objects.Columns, Column{TableColumnDefinition: column})
	}
	problems, blank, all := problemsOf(kind, findings), kind.Ref("", ""), make([]Object, len(listing.Rows))
	for i, listed := range listing.Rows {
		row := &all[i]
		row.ListedObject, row.ref = listed, blank
		row.ref.Namespace, row.ref.Name = listed.Namespace, listed.Name
		row.Finding = problems[types.NamespacedName{Namespace: listed.Namespace, Name: listed.Name}]
		row.Standing = row.judge(view)
		row.text = NewText(listed.Namespace, listed.Name, listed.Labels, row.Word, strings.Join(listed.Cells, " "))
		objects.Rows[i] = row
		objects.measure(row)
	}
	objects.sort(order)
	return objects
}

func (o *Object) judge(view *cluster.View) Standing {
	switch object := view.Get(o.ref); {
	case o.Finding != nil && o.Finding.Severity == finding.Critical:
		return Standing{Health: Failing, Word: "CRIT"}
	case o.Finding != nil:
		return Standing{Health: Changing, Word: "WARN"}
	case object != nil:
		return StandingOf(view, object)
	case o.Deleting:
		return deleting
	}
	return Standing{}
}

func (o *Objects) measure(row *Object) {
	if row.Finding != nil || row.Word != "" && row.Health == Failing {
		o.Unwell++
	}
	o.HealthWidth, o.NamespaceWidth = max(o.HealthWidth, len(row.Word)), max(o.NamespaceWidth, len(row.Namespace))
	for i := range o.Columns {
		o.Columns[i].Width = max(o.Columns[i].Width, len(row.Cells[i]))
	}
}

// problemsOf finds the first finding above info that names each object of a kind. A finding may name it at another version.
func problemsOf(kind cluster.APIResource, findings []finding.Finding) map[types.NamespacedName]*finding.Finding {
	problems, wanted := map[types.NamespacedName]*finding.Finding{}, groupKindOf(kind.Ref("", ""))
	note := func(ref finding.Ref, found *finding.Finding) {
		if found.Severity != finding.Info && groupKindOf(ref) == wanted {
			key := types.NamespacedName{Namespace: ref.Namespace, Name: ref.Name}
			problems[key] = cmp.Or(problems[key], found)
		}
	}
	for i := range findings {
		note(findings[i].Subject, &findings[i])
		for _, hit := range findings[i].Affected {
			note(hit.Ref, &findings[i])
		}
	}
	return problems
}

func groupKindOf(ref finding.Ref) schema.GroupKind {
	return schema.FromAPIVersionAndKind(ref.APIVersion, ref.Kind).GroupKind()
}
