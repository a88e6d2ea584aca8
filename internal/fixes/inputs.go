package fixes

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/google/shlex"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/podmend/podmend/internal/finding"
)

// InputError says that an input is missing or wrong, so that a form can ask for it again.
type InputError struct {
	Name    string
	Problem string
}

func (e *InputError) Error() string { return "input " + e.Name + ": " + e.Problem }

func badInput(name, format string, args ...any) error {
	return &InputError{Name: name, Problem: fmt.Sprintf(format, args...)}
}

// inputs are a fix's inputs by name, each with its Default replaced by what was typed.
type inputs map[string]finding.Input

func fillInputs(declared []finding.Input, given map[string]string) (inputs, error) {
	filled := inputs{}
	for _, input := range declared {
		filled[input.Name] = input
	}
	for _, name := range slices.Sorted(maps.Keys(given)) {
		input, ok := filled[name]
		if !ok && len(declared) == 0 {
			return nil, badInput(name, "this fix takes no inputs")
		}
		if !ok {
			return nil, badInput(name, "this fix takes only %s", strings.Join(slices.Sorted(maps.Keys(filled)), ", "))
		}
		input.Default = strings.TrimSpace(given[name])
		filled[name] = input
	}
	return filled, nil
}

// optional gives an input that may be left empty.
func (in inputs) optional(name string) string { return in[name].Default }

func (in inputs) text(name string) (string, error) {
	switch input := in[name]; {
	case input.Default != "":
		return input.Default, nil
	case input.Help != "":
		return "", badInput(name, "it needs a value (%s)", input.Help)
	}
	return "", badInput(name, "it needs a value")
}

func (in inputs) integer(name string) (int64, error) {
	text, err := in.text(name)
	if err != nil {
		return 0, err
	}
	number, err := strconv.ParseUint(text, 10, 31)
	if err != nil {
		return 0, badInput(name, "%q is not a whole number from 0 to 2147483647", text)
	}
	return int64(number), nil
}

func (in inputs) quantity(name string) (resource.Quantity, error) {
	text, err := in.text(name)
	if err != nil {
		return resource.Quantity{}, err
	}
	amount, err := resource.ParseQuantity(text)
	if err != nil || amount.Sign() < 0 {
		return amount, badInput(name, "%q is not an amount such as 250m, 2 or 512Mi", text)
	}
	return amount, nil
}

// value gives an input as the JSON value that its type calls for. key names the field that gets it.
func (in inputs) value(name, key string) (any, error) {
	text, err := in.text(name)
	if err != nil {
		return nil, err
	}
	switch in[name].Type {
	case finding.Integer:
		return in.integer(name)
	case finding.Quantity:
		amount, err := in.quantity(name)
		inBytes := strings.HasSuffix(key, "memory") || strings.HasSuffix(key, "storage")
		if err == nil && inBytes && strings.HasSuffix(text, "m") {
			return nil, badInput(name, "%s means thousandths of a byte; for megabytes write %sMi", text, strings.TrimSuffix(text, "m"))
		}
		return amount.String(), err
	case finding.Port:
		if number, err := strconv.ParseUint(text, 10, 16); err == nil && number > 0 {
			return int64(number), nil
		}
		if len(validation.IsValidPortName(text)) > 0 {
			return nil, badInput(name, "%q is neither a port from 1 to 65535 nor a port's name", text)
		}
	case finding.Command:
		words, err := shlex.Split(text)
		if err != nil || len(words) == 0 {
			return nil, badInput(name, "%q is not a command; check its quotes", text)
		}
		return loose(words), nil
	case finding.Text:
	}
	return text, nil
}
