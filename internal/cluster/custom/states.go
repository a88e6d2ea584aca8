package custom

import (
	"cmp"
	"fmt"
	"strings"
)

// deepestPart is how far below the status a part's own state is looked for.
const deepestPart = 3

// fieldSignals reads the fields of a status that hold a phase, a flag or an error.
func fieldSignals(status fields) (signals []signal) {
	for _, field := range status.sorted() {
		name := read(field.name)
		if name.is(pastField) {
			continue
		}
		switch value := field.value.(type) {
		case string:
			if name.is(stateField) {
				signals = append(signals, stateSignal(field.name, value)...)
			}
		case bool:
			if name.is(readyField) {
				signals = append(signals, flagSignal(field.name, value, status.message()))
			}
		case map[string]any:
			if name.is(stateField) && !strings.HasPrefix(field.name, "last") {
				for _, inner := range fieldSignals(value) {
					inner.Says, inner.Message = field.name+"."+inner.Says, cmp.Or(inner.Message, fields(value).message())
					// A part of the state, such as that of one step, can fail the whole, but cannot vouch for it.
					if inner.sums, inner.over = false, false; inner.State == Failing || inner.State == Well {
						signals = append(signals, inner)
					}
				}
			}
		}
	}
	settled := weigh(signals).State == Well
	for _, field := range status.sorted() {
		// An error beside a good state is one that nobody cleared.
		if text := errorIn(field); text != "" && !settled && !strings.HasPrefix(field.name, "last") {
			signals = append(signals, signal{Health: Health{State: Failing, Says: field.name + " is set", Message: text}})
		}
	}
	return signals
}

func stateSignal(name, value string) []signal {
	said := read(value)
	s := signal{Health: stated(name, value), sums: true}
	switch {
	case said.is(failure):
		s.State = Failing
	case said.is(progress):
		s.State = Working
	case said.is(halt), said.is(rest) && !strings.Contains(words(name), " "):
		s.State = Paused
	case said.is(rest):
		return nil // only a feature is switched off
	case said.is(lack):
		s.State = Unready
	case said.is(well | finished):
		s.State, s.over = Well, said.is(finished) && !strings.Contains(words(name), " ")
	default:
		return nil
	}
	if s.State == Unready && strings.Contains(words(name), " ") {
		s.State, s.sums = Unclear, false // such as backupStatus: NotConfigured
	}
	return []signal{s}
}

// stated words a field's value, which may be a sentence.
func stated(name, value string) Health {
	if len(value) > longestName/2 {
		return Health{Says: "in " + name, Message: value}
	}
	return Health{Says: name + " is " + value, Reason: value}
}

func flagSignal(name string, holds bool, message string) signal {
	s := signal{Health: Health{State: Well, Says: fmt.Sprintf("%s is %t", name, holds)}, sums: holds}
	if !holds {
		s.State, s.Message = Condition{Status: isFalse, Message: message}.shortfall(Working), message
	}
	return s
}

// errorIn gives the text of a field that holds an error, or a list of them.
func errorIn(f field) string {
	if !read(f.name).is(errorField) {
		return ""
	}
	for _, item := range each(f.value) {
		if text, _ := item.(string); cmp.Or(text, fieldsOf(item).message()) != "" {
			return cmp.Or(text, fieldsOf(item).message())
		}
	}
	return ""
}

// partSignals reads what is nested in a status: the conditions of each listener or parent and, if wanted, the states of parts.
func partSignals(status fields, generation int64, states bool, depth int) (signals []signal) {
	for _, field := range status.sorted() {
		if field.name == "conditions" || strings.HasPrefix(field.name, "last") || depth > deepestPart {
			continue
		}
		for _, item := range each(field.value) {
			part := fieldsOf(item)
			if part == nil || read(field.name).is(pastField) {
				continue
			}
			found := conditionSignals(part, generation)
			if states {
				found = append(found, fieldSignals(part)...)
			}
			if verdict := weigh(found); verdict.State != Unclear && verdict.State != Paused {
				verdict.Part, verdict.Message = partName(field.name, part), cmp.Or(verdict.Message, part.message())
				signals = append(signals, signal{Health: verdict.Health, stale: verdict.stale})
			} else if states {
				signals = append(signals, partSignals(part, generation, states, depth+1)...)
			}
		}
	}
	return signals
}

// partName gives such as "listener https".
func partName(holder string, part fields) string {
	name := textOf(part["name"])
	for _, field := range part.sorted() {
		if strings.HasSuffix(field.name, "Ref") {
			name = cmp.Or(name, textOf(fieldsOf(field.value)["name"]))
		}
	}
	if name == "" {
		return holder
	}
	return strings.TrimSuffix(holder, "s") + " " + name
}

// lastResort reads a status that has no condition and no state that says anything.
func lastResort(status fields) (signals []signal) {
	for _, field := range status.sorted() {
		text, _ := field.value.(string)
		message := errorIn(field)
		switch items := each(field.value); {
		case read(field.name).is(messageField) && read(text).is(failure):
			message = text
		case strings.HasPrefix(field.name, "failed") && len(items) > 0:
			message = fieldsOf(items[0]).message()
		}
		if message != "" {
			signals = append(signals, signal{Health: Health{State: Failing, Says: field.name + " is set", Message: message}})
		}
	}
	wanted, _ := status.number("replicas")
	if ready, counted := status.number("readyReplicas"); counted && ready < wanted {
		signals = append(signals, signal{Health: Health{State: Working, Says: fmt.Sprintf("%d of %d replicas are ready", ready, wanted)}})
	}
	return signals
}
