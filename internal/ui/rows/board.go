package rows

import (
	"slices"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/finding"
)

// Problem is one row of the problem list.
type Problem struct {
	*finding.Finding
	// New says that it was not there, or was less severe, when the list was first whole.
	New bool
	// Namesake says that another problem's subject has the same name, and is of another kind.
	Namesake bool
	text     Text
}

// Ref tells one problem from another.
func (p *Problem) Ref() finding.Ref { return finding.Ref{Name: p.ID} }

// Text is what a filter reads.
func (p *Problem) Text() *Text { return &p.text }

// Board holds the dashboard's three lists. It never changes once built.
type Board struct {
	Problems []*Problem
	Nodes    Nodes
	Pods     Pods
}

// Builder makes one Board after another for the same cluster. It serves one goroutine.
type Builder struct {
	last        Board
	nodeVersion uint64
	groups      map[string]*podGroup
	// known holds the severities of the findings that were there at first, by id. It is nil until then.
	known map[string]finding.Severity
}

// Know takes the first whole diagnosis, from which problems count as new. Later calls change nothing.
func (b *Builder) Know(findings []finding.Finding) {
	if b.known == nil {
		b.known = map[string]finding.Severity{}
		for i := range findings {
			b.known[findings[i].ID] = findings[i].Severity
		}
	}
}

// Build gives the Board of a view and its findings.
func (b *Builder) Build(view *cluster.View, findings []finding.Finding) Board {
	if len(findings) != len(b.last.Problems) || len(findings) > 0 && &findings[0] != b.last.Problems[0].Finding {
		b.last.Problems = b.problemRows(findings)
	}
	if version := view.Version(cluster.Nodes.Kind); version != b.nodeVersion {
		b.nodeVersion, b.last.Nodes = version, nodesOf(cluster.Nodes.All(view), b.last.Nodes.Rows)
	}
	b.buildPods(view)
	return b.last
}

func (b *Builder) problemRows(findings []finding.Finding) []*Problem {
	problems, byName := make([]*Problem, len(findings)), map[finding.Ref][]*Problem{}
	for i := range findings {
		found := &findings[i]
		subject := found.Subject
		was, known := b.known[found.ID]
		problems[i] = &Problem{
			Finding: found, New: b.known != nil && (!known || found.Severity.Worse(was)),
			text: NewText(subject.Namespace, subject.Name, nil, found.Headline, found.Summary, found.Cause),
		}
		name := finding.Ref{Namespace: subject.Namespace, Name: subject.Name}
		for _, other := range byName[name] {
			if other.Subject.Kind != subject.Kind {
				other.Namesake, problems[i].Namesake = true, true
			}
		}
		byName[name] = append(byName[name], problems[i])
	}
	return problems
}

func (b *Builder) buildPods(view *cluster.View) {
	namespaces := view.NamespacesOf(cluster.Pods.Kind)
	ordered := make([]*podGroup, len(namespaces))
	changed := len(namespaces) != len(b.groups)
	if b.groups == nil {
		b.groups = map[string]*podGroup{}
	}
	for i, namespace := range namespaces {
		group, version := b.groups[namespace], view.VersionIn(cluster.Pods.Kind, namespace)
		if group == nil || !group.holds(version, view.Now()) {
			var old []*Pod
			if group != nil {
				old = group.rows
			}
			group = newPodGroup(cluster.Pods.In(view, namespace), old, view.Now())
			group.version, b.groups[namespace], changed = version, group, true
		}
		ordered[i] = group
	}
	if !changed {
		return
	}
	for namespace := range b.groups {
		if _, found := slices.BinarySearch(namespaces, namespace); !found {
			delete(b.groups, namespace)
		}
	}
	b.last.Pods = merge(ordered)
}
