package custom

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

// Condition is one entry of a status's conditions.
type Condition struct {
	Type, Status, Reason, Message string
	Since                         time.Time
	// Generation is that of the spec which it is about, or zero.
	Generation int64
	// severity is Info or Error for controllers that rate a condition which does not hold.
	severity string
}

// Conditions lists a resource's own conditions.
func Conditions(object *unstructured.Unstructured) []Condition {
	return conditionsOf(fieldsOf(object.Object["status"]))
}

func conditionsOf(status fields) []Condition {
	var conditions []Condition
	for _, item := range each(status["conditions"]) {
		f := fieldsOf(item)
		c := Condition{
			Type: textOf(f["type"]), Status: statusOf(f["status"]), Reason: textOf(f["reason"]), Message: textOf(f["message"]),
			Since: cmp.Or(timeOf(f["lastTransitionTime"]), timeOf(f["lastUpdateTime"])), severity: textOf(f["severity"]),
		}
		c.Generation, _ = f.number("observedGeneration")
		// Some controllers append, and so keep a history in which the last of each type holds.
		at := slices.IndexFunc(conditions, func(earlier Condition) bool { return earlier.Type == c.Type })
		switch {
		case c.Type == "":
		case at < 0:
			conditions = append(conditions, c)
		case !c.Since.Before(conditions[at].Since):
			conditions[at] = c
		}
	}
	return conditions
}

const isTrue, isFalse, isUnknown = "True", "False", "Unknown"

// statusOf takes a condition that has no status for True, since it is there.
func statusOf(value any) string {
	switch text := textOf(value); {
	case value == nil, strings.EqualFold(text, isTrue):
		return isTrue
	case strings.EqualFold(text, isFalse):
		return isFalse
	case read(text).is(failure): // such as Available: Degraded
		return text
	}
	return isUnknown
}

func (c Condition) health(state State) Health {
	return Health{State: state, Says: c.Type + " is " + c.Status, Reason: c.Reason, Message: c.Message, Since: c.Since}
}

// name is the sense of its type, without a vendor's prefix such as "example.com/".
func (c Condition) name() sense { return read(c.Type[strings.LastIndexAny(c.Type, "/.")+1:]) }

func conditionSignals(status fields, generation int64) (signals []signal) {
	conditions := conditionsOf(status)
	var ready *Condition
	for i, c := range conditions {
		if c.Status == isTrue && (strings.EqualFold(c.Type, "Ready") || c.name().is(summary) && ready == nil) {
			ready = &conditions[i]
		}
	}
	for _, c := range conditions {
		state, name := c.state(), c.name()
		superseded := ready != nil && strings.EqualFold(ready.Type, "Ready") && !c.Since.IsZero() && ready.Since.After(c.Since)
		switch {
		case state == Unclear:
			continue
		case !state.Ailing():
		case ready != nil && (state != Failing && !name.is(summary) || superseded):
			continue // a side matter, or what was left behind on the way
		case c.Generation != 0 && c.Generation < generation:
			signals = append(signals, signal{Health: Health{State: Working, Says: c.Type + " is about an earlier spec"}, stale: true})
			continue
		}
		sums := name.is(summary|busy) || name.is(finished) && state == Well
		signals = append(signals, signal{Health: c.health(state), sums: sums, over: state == Well && isOnly(c.Type, finished)})
	}
	return signals
}

// isOnly reports whether a name is one word, of a sense.
func isOnly(name string, wanted sense) bool {
	return read(name).is(wanted) && !strings.Contains(words(name), " ")
}

// state is what one condition says when taken alone.
func (c Condition) state() State {
	name := c.name()
	switch bad := name.is(failure | badWhenTrue); {
	case c.Status == isTrue && bad && name.is(failure):
		if c.advisory() {
			return Unclear
		}
		return Failing
	case c.Status == isTrue && bad:
		return c.shortfall(Unready)
	case bad:
		return Unclear
	case read(c.Status).is(failure), c.Status == isFalse && c.severity == "Error":
		return Failing
	case c.Status == isTrue:
		return c.achievement()
	case name.is(decision) && c.Status == isFalse:
		return c.shortfall(Failing)
	case name.is(summary | goal | decision):
		if c.Status == isUnknown || !name.is(summary) && c.Reason+c.Message == "" {
			return c.shortfall(Working)
		}
		return c.shortfall(Unready)
	case c.Status == isFalse && !c.advisory() && !name.is(rest) && read(c.Reason).is(failure):
		return Failing
	}
	return Unclear
}

// achievement reads a condition that is True, and names nothing bad.
func (c Condition) achievement() State {
	switch name := c.name(); {
	case name.is(halt) && !name.is(lack|goal):
		return Paused
	// A Deployment's Progressing stays True when it is done.
	case name.is(busy) && (read(c.Reason).is(lack) || !read(c.Reason).is(well|finished)):
		return Working
	case name.is(summary|goal|decision) || isOnly(c.Type, finished|well):
		return Well
	}
	return Unclear
}

// shortfall tells why something that should hold does not. The reason counts before the message, which may quote anything.
func (c Condition) shortfall(otherwise State) State {
	reason := read(c.Reason)
	switch {
	case reason.is(rest) && c.name().is(summary|badWhenTrue):
		return Paused
	case c.advisory():
		return Working
	case reason.is(failure):
		return Failing
	case reason.is(rest):
		return Unclear
	case otherwise == Failing && !c.waits():
		return Failing
	case reason.is(progress) && !opensWithFailure(c.Message):
		return Working
	}
	switch message := read(c.Message); {
	case message.is(failure) && c.Status != isUnknown:
		return Failing
	case message.is(progress):
		return Working
	}
	return otherwise
}

// waits reports whether a decision has only been put off.
func (c Condition) waits() bool {
	return read(c.Reason).is(progress) && (c.Message == "" || read(c.Message).is(progress))
}

func opensWithFailure(message string) bool {
	opening := strings.Fields(message)
	return read(strings.Join(opening[:min(len(opening), 3)], " ")).is(failure)
}

func (c Condition) advisory() bool { return c.severity == "Info" }
