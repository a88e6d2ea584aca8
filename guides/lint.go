package guides

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/podmend/podmend/internal/text/spelling"
	"github.com/podmend/podmend/internal/vendors"
	"github.com/podmend/podmend/probes"
)

// linter gathers the mistakes of one guide that only show beside the others.
type linter struct {
	library  *Library
	tree     *tree
	mistakes []Mistake
}

// A place is a path of keys and indexes into a guide's file.
type place []string

func (p place) in(keys ...string) place { return slices.Concat(p, keys) }

func stepAt(index int) place { return place{"steps", strconv.Itoa(index)} }

func (l *linter) require(holds bool, at place, format string, args ...any) bool {
	if !holds {
		l.mistakes = append(l.mistakes, Mistake{l.tree.file, l.tree.lineOf(at), fmt.Sprintf(format, args...)})
	}
	return holds
}

func (l *linter) known(what, name string, known []string, at place) bool {
	return slices.Contains(known, name) || l.require(false, at, "%s", unknown(what, name, known))
}

var identifier = regexp.MustCompile(`^[a-z0-9][a-z0-9.-]*$`)

// lint also compiles the guide's CEL.
func (library *Library) lint(t *tree) []Mistake {
	l := &linter{library: library, tree: t}
	l.require(identifier.MatchString(t.ID), place{"id"}, "id should be lower-case letters, digits and dashes")
	l.require(t.Title != "", nil, "title is missing")
	l.require(len(t.Steps) > 0 || len(t.Signatures) > 0 && len(t.Kinds) == 0, nil, "steps is missing")
	if earlier := library.firstWith(func(other *tree) bool { return other.ID == t.ID }); earlier != t {
		l.require(false, place{"id"}, "the id %q is taken by %s", t.ID, earlier.origin())
	}
	for i, kind := range t.Kinds {
		if !slices.Contains([]string{anyKind, customKind, warnedKind, examinedKind, hostKind, staticPodKind}, kind) {
			l.kind(kind, place{"kinds", strconv.Itoa(i)})
		}
	}
	if t.When != nil {
		l.require(len(t.Kinds) > 0, place{"when"}, "when needs kinds, to say which objects it looks at")
		l.require(t.When.Probe != "" || t.When.CEL != "", place{"when"}, "when needs a probe or cel")
		l.check(t.When, place{"when"})
	}
	for i := range t.Steps {
		l.step(i)
	}
	if len(l.mistakes) == 0 && len(t.Steps) > 0 {
		l.flow()
	}
	for i := range t.Signatures {
		l.signature(i)
	}
	for _, key := range slices.Sorted(maps.Keys(t.Causes)) {
		l.cause(key)
	}
	for i, test := range t.Tests {
		at := place{"tests", strconv.Itoa(i)}
		l.require(test.From != "", at, "a test needs from, the path of a saved cluster")
		for _, id := range slices.Concat(test.Finds, test.Never) {
			l.known("cause", id, library.causeIDs(), at)
		}
	}
	return l.mistakes
}

// kind lets any name pass for a custom kind, which only a cluster can check, unless it looks like a slip for a watched one.
func (l *linter) kind(name string, at place) {
	if l.require(kindName.MatchString(name), at, "%q should be a kind, such as Pod or Certificate.cert-manager.io", name) &&
		unwatched(name) && spelling.Guess(name, watchedKinds()) != "" && !strings.Contains(name, ".") {
		l.require(false, at, "%s A custom kind of this name needs its group: %s.example.com", unknown("kind", name, watchedKinds()), name)
	}
}

var kindName = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9]*(\.[a-z0-9.-]+)?$`)

func (l *Library) firstWith(test func(*tree) bool) *tree {
	return l.trees[slices.IndexFunc(l.trees, test)]
}

func (t *tree) origin() string {
	if t.builtin {
		return "the built-in guide " + t.ID
	}
	return t.file
}

func howMany(conditions ...bool) int {
	return len(slices.DeleteFunc(conditions, func(holds bool) bool { return !holds }))
}

func (l *linter) check(c *check, at place) {
	l.require(c.Probe == "" || c.CEL == "", at, "use either probe or cel, not both")
	l.require(len(c.Facts) == 0 || c.CEL != "", at.in("facts"), "facts goes with cel")
	if c.CEL != "" {
		l.compile(c, at)
	}
	if c.Probe != "" && !l.known("probe", c.Probe, probes.Names(), at.in("probe")) {
		return
	}
	probe, _ := probes.Named(c.Probe)
	if kinds := l.tree.Kinds; !unwatched(probe.Of) && len(kinds) > 0 && !slices.ContainsFunc(kinds, unwatched) {
		fits := slices.Contains(kinds, probe.Of)
		l.require(fits, at.in("probe"), "probe %s is about a %s, which is not among kinds", c.Probe, probe.Of)
	}
	given := map[string]bool{
		"is": len(c.Is) > 0, "pattern": c.Pattern != nil, "unless": c.Unless != nil, "name": c.Name != "", "topic": c.Topic != "",
	}
	for _, name := range slices.Sorted(maps.Keys(given)) {
		needed := slices.Contains(probe.Params, name+"!")
		l.require(given[name] || !needed, at, "probe %s needs %s", c.Probe, name)
		taken := needed || slices.Contains(probe.Params, name)
		l.require(!given[name] || taken, at.in(name), "%s takes no %s", cmp.Or(c.Probe, "a step without a probe"), name)
	}
	if c.Topic != "" {
		l.known("topic", c.Topic, vendors.Topics(), at.in("topic"))
	}
}

func (l *linter) compile(c *check, at place) {
	facts := map[string]probes.Expression{}
	for name, text := range c.Facts {
		expression, err := probes.Compile(text)
		facts[name], c.reads = expression, append(c.reads, expression.Kinds()...)
		l.require(err == nil, at.in("facts", name), "bad CEL: %v", err)
	}
	test, err := probes.Compile(c.CEL)
	if c.reads = append(c.reads, test.Kinds()...); err == nil {
		var probe probes.Probe
		probe, err = probes.Condition(test, facts)
		c.condition = &probe
	}
	l.require(err == nil, at.in("cel"), "bad CEL: %v", err)
}

func (l *linter) step(index int) {
	t, at := l.tree, stepAt(index)
	s := &t.Steps[index]
	l.check(&s.check, at)
	l.require(s.ID == "" || t.indexOf(s.ID) == index, at.in("id"), "another step has the id %q", s.ID)
	askers := howMany(s.Probe != "" || s.CEL != "", s.Operator != nil, s.Do != "")
	l.require(askers <= 1, at, "a step has one of probe, cel, operator and do")
	l.require(s.Ask != "" || !s.asks(), at, "ask is missing: it is what the screen shows for this step")
	l.require(s.asks() || s.Ask == "" && s.No == nil, at, "nothing answers this step: give it a probe, cel, operator or do")
	var ids, guides []string
	for i := range t.Steps {
		if t.Steps[i].ID != "" {
			ids = append(ids, t.Steps[i].ID)
		}
	}
	for _, other := range l.library.trees {
		guides = append(guides, other.ID)
	}
	what := "choice"
	if s.Probe != "" {
		what = "case"
	}
	for _, name := range slices.Sorted(maps.Keys(s.Cases)) {
		l.known(what, name, namesOf(s.cases()), at.in("cases", name))
	}
	for _, way := range s.ways() {
		at := at.in(way.key...)
		switch {
		case way.branch == nil:
		case !l.require(way.destinations() == 1, at, "a branch has exactly one of cause, step, guide, follow and stop"):
		case !l.require(!way.Also || way.Cause != "", at.in("also"), "also goes with cause"):
		case !l.require(way.Follow || !way.Known && len(way.Next) == 0, at, "known and next go with follow"):
		case way.Cause != "":
			l.known("cause", way.Cause, slices.Sorted(maps.Keys(l.library.causes)), at.in("cause"))
		case way.Step != "":
			l.known("step", way.Step, ids, at.in("step"))
		case way.Guide != "" && l.known("guide", way.Guide, guides, at.in("guide")):
			returns := l.library.leadsTo(way.Guide, t.ID, map[string]bool{})
			l.require(!returns, at.in("guide"), "a cycle: guide %s leads back to this one", way.Guide)
		}
	}
}

func (l *Library) leadsTo(from, to string, seen map[string]bool) bool {
	t := l.byID[from]
	if from == to || t == nil || seen[from] {
		return from == to
	}
	seen[from] = true
	return slices.ContainsFunc(t.Steps, func(s step) bool {
		return slices.ContainsFunc(s.ways(), func(w way) bool { return w.branch != nil && w.Guide != "" && l.leadsTo(w.Guide, to, seen) })
	})
}

// flow finds the steps that no path reaches, and the paths that never end.
func (l *linter) flow() {
	t := l.tree
	reached, onPath := map[int]bool{}, map[int]bool{}
	var visit func(index int)
	visit = func(index int) {
		reached[index], onPath[index] = true, true
		for _, way := range t.Steps[index].ways() {
			next := index + 1
			if way.branch != nil && way.Step != "" {
				next = t.indexOf(way.Step)
			}
			ends := next == len(t.Steps) || way.branch != nil && (way.Stop || way.Cause != "" && !way.Also)
			at := stepAt(index).in(way.key...)
			if !ends && l.require(!onPath[next], at, "a cycle: this leads back to step %d", next+1) && !reached[next] {
				visit(next)
			}
		}
		onPath[index] = false
	}
	visit(0)
	for index := range t.Steps {
		l.require(reached[index], stepAt(index), "step %d is unreachable: no answer leads to it", index+1)
	}
}
