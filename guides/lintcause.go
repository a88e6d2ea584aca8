package guides

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	"go.yaml.in/yaml/v3"

	"github.com/podmend/podmend/internal/fixes/edits"
	"github.com/podmend/podmend/internal/vendors"
	"github.com/podmend/podmend/probes"
)

func (l *linter) cause(key string) {
	t, at := l.tree, place{"causes", key}
	c := t.Causes[key]
	l.require(identifier.MatchString(causeID(key)), at, "a cause's id should be lower-case letters, digits and dashes")
	if earlier := l.library.firstWith(func(other *tree) bool { _, has := other.Causes[key]; return has }); earlier != t {
		l.require(false, at, "the cause %q is defined by %s; branches may use it as it is", key, earlier.origin())
	}
	l.require(cmp.Or(c.Title, l.library.causes[key].Title) != "", at, "cause %s needs a title", key)
	for _, id := range c.Absorbs {
		l.known("cause", id, l.library.causeIDs(), at.in("absorbs"))
	}
	for i := range c.Fixes {
		l.fix(&c.Fixes[i], at.in("fixes", strconv.Itoa(i)))
	}
	if node := child(cmp.Or(child(&t.root, "causes"), &t.root), key); node != nil {
		l.factsKnown(node, l.library.factsOnOffer())
	}
}

// factsKnown catches a misspelt fact, which would silently drop the text or fix that uses it.
func (l *linter) factsKnown(node *yaml.Node, known []string) {
	for _, name := range factsIn(node.Value) {
		if !slices.Contains(known, name) {
			text := unknown("fact", name, known) + " (write $$ for a dollar sign)"
			l.mistakes = append(l.mistakes, Mistake{l.tree.file, node.Line, text})
		}
	}
	for _, inner := range node.Content {
		l.factsKnown(inner, known)
	}
}

// factsOnOffer lists every fact that some step of the library could set.
func (l *Library) factsOnOffer() []string {
	names := slices.Concat(standardFacts, []string{chosen})
	for _, name := range probes.Names() {
		probe, _ := probes.Named(name)
		names = append(names, namesOf(probe.Facts)...)
		for _, value := range edits.After(name) {
			names = append(names, value.Name)
		}
	}
	for _, topic := range vendors.Topics() {
		names = append(names, vendors.Topic(topic).Captures()...)
	}
	for _, t := range l.trees {
		names = append(names, vendors.Signatures{Signatures: t.Signatures}.Captures()...)
		for _, s := range append(slices.Clip(t.Steps), step{check: *cmp.Or(t.When, &check{})}) {
			names = slices.AppendSeq(names, maps.Keys(s.Facts))
			if s.Pattern != nil {
				names = append(names, s.Pattern.SubexpNames()...)
			}
			if s.Operator != nil {
				names = append(names, s.Operator.Fact)
			}
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(names)))
}
