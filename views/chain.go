package views

import (
	"cmp"
	"slices"
	"strings"

	"k8s.io/utils/lru"

	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/text/phrase"
	"github.com/podmend/podmend/internal/ui/styled"
)

// link is one stop in a cause chain: an object, or several that suffer alike.
type link struct {
	members []finding.Affected
	next    []*link
}

// largeChains remembers the chains that take longer than a frame to arrange, such as a lost zone's.
// A finding never changes, so the address of its first victim stands for them all.
var largeChains = lru.New(8)

func chainOf(found *finding.Finding) *link {
	const large = 200
	if len(found.Affected) < large {
		return arrange(found)
	}
	cached, _ := largeChains.Get(&found.Affected[0])
	root, ok := cached.(*link)
	if !ok {
		root = arrange(found)
		largeChains.Add(&found.Affected[0], root)
	}
	return root
}

// arrange sets out what a finding affects as a tree under its subject. Whatever names no known
// link, or is part of a loop, hangs from the subject.
func arrange(found *finding.Finding) *link {
	root := &link{members: []finding.Affected{{Ref: found.Subject}}}
	byVia := map[string][]finding.Affected{}
	placed := map[finding.Ref]bool{found.Subject: true}
	for _, affected := range found.Affected {
		if affected.Ref == found.Subject {
			root.members[0] = affected
		}
		byVia[affected.Via] = append(byVia[affected.Via], affected)
	}
	var attach func(parent *link, children []finding.Affected)
	attach = func(parent *link, children []finding.Affected) {
		for _, child := range children {
			if !placed[child.Ref] {
				placed[child.Ref] = true
				branch := &link{members: []finding.Affected{child}}
				attach(branch, byVia[child.Short()])
				parent.adopt(branch)
			}
		}
	}
	attach(root, byVia[found.Subject.Short()])
	listed := map[string]bool{}
	for _, affected := range found.Affected {
		listed[affected.Short()] = true
	}
	for _, affected := range found.Affected {
		if !listed[affected.Via] {
			attach(root, []finding.Affected{affected})
		}
	}
	attach(root, found.Affected)
	return root
}

// adopt folds a branch into a sibling of the same kind and state, so that a dead node's hundred
// pods are one row. Only pods and dead ends fold: other links keep their own names.
func (l *link) adopt(branch *link) {
	const mostNamed = 4
	newcomer := branch.members[0]
	for _, sibling := range l.next {
		first := sibling.members[0]
		alike := first.Kind == newcomer.Kind && first.State == newcomer.State
		if alike && (newcomer.Kind == "Pod" || len(l.next) >= mostNamed || len(sibling.next)+len(branch.next) == 0) {
			sibling.members = append(sibling.members, branch.members...)
			for _, next := range branch.next {
				sibling.adopt(next)
			}
			return
		}
	}
	l.next = append(l.next, branch)
}

func (l *link) label() line {
	first := l.members[0]
	if len(l.members) == 1 {
		return styled.Join(gap, dim.Of(first.Kind+" ").Add(plain, first.Name), warn.Of(first.State))
	}
	const shown = 3
	var names []string
	for _, member := range l.members[:min(len(l.members), shown)] {
		names = append(names, member.Name)
	}
	if len(l.members) > shown {
		names = append(names, "…")
	}
	return styled.Join(gap, plain.Of(l.plural()), warn.Of(first.State), dim.Of(strings.Join(names, ", ")))
}

func (l *link) plural() string {
	kind := l.members[0].Kind
	if strings.HasSuffix(kind, "s") {
		kind += "e"
	}
	return phrase.Count(len(l.members), kind)
}

func (l *link) draw(p *page, indent string) {
	for i, next := range l.next {
		branch, below := "├─→ ", "│   "
		if i == len(l.next)-1 {
			branch, below = "└─→ ", "    "
		}
		p.add(dim.Of(indent + branch).Then(next.label()).Clip(p.width))
		next.draw(p, indent+below)
	}
}

func (l *link) depth() int {
	deepest := 0
	for _, next := range l.next {
		deepest = max(deepest, next.depth())
	}
	return deepest + 1
}

func (p *page) chain(found *finding.Finding) {
	root := chainOf(found)
	if len(root.next) == 0 {
		return
	}
	p.heading("What it affects")
	p.add(root.label().Clip(p.width))
	root.draw(p, "")
}

// consequences is the longest branch of a chain, in one line.
func consequences(found *finding.Finding) line {
	var stops []line
	for at := chainOf(found); len(at.next) > 0; {
		at = slices.MaxFunc(at.next, func(a, b *link) int { return cmp.Compare(a.depth(), b.depth()) })
		first := at.members[0]
		name := first.Kind + " " + first.Name
		if len(at.members) > 1 {
			name = at.plural()
		} else if first.Kind == "Pod" {
			name = "1 Pod"
		}
		if first.State != "" {
			name += " (" + first.State + ")"
		}
		stops = append(stops, dim.Of("→ "+name))
	}
	if len(stops) == 0 {
		return dim.Of("It affects no other object.")
	}
	return styled.Join(styled.Space(1), stops...)
}

// cycle draws a deadlock: each state causes the next, and the last the first.
func (p *page) cycle(states []string) {
	if len(states) == 0 {
		return
	}
	p.heading("The deadlock", dim.Of("each step causes the next"))
	for i, state := range states {
		first, later := "│  ↓ ", "│    "
		switch i {
		case 0:
			first = "╭──→ "
		case len(states) - 1:
			first, later = "╰──← ", "     "
		}
		for _, text := range plain.Of(state).Wrap(p.width - 5) {
			p.add(bad.Of(first).Then(text))
			first = later
		}
	}
}
