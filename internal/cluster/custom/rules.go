package custom

import (
	"cmp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/podmend/podmend/internal/vendors"
)

// byRules applies a vendor's exceptions.
func byRules(object *unstructured.Unstructured, rules []vendors.Rule) (Health, bool) {
	for _, rule := range rules {
		health, holds := passes(object, rule.Test)
		if holds && rule.And != nil {
			_, holds = passes(object, *rule.And)
		}
		if !holds || rule.Reason != nil && !rule.Reason.MatchString(health.Reason) {
			continue
		}
		all := fields(object.Object)
		health.State = State(slices.Index(stateNames, rule.State)) // a test holds each rule to a state's name
		health.Reason = cmp.Or(rule.Means, health.Reason)
		if message := all.text(rule.Message); message != "" && message != health.Message {
			health.Message = strings.TrimPrefix(health.Message+": "+message, ": ")
		}
		if rule.Since != "" {
			health.Since = timeOf(all.text(rule.Since))
		}
		return health, true
	}
	return Health{}, false
}

// passes also gives what the test read.
func passes(object *unstructured.Unstructured, test vendors.Test) (Health, bool) {
	fits := func(text string) bool {
		return text != "" && (test.Is == nil || test.Is.MatchString(text)) && (test.Not == nil || !test.Not.MatchString(text))
	}
	switch {
	case test.Condition != "":
		for _, c := range Conditions(object) {
			if c.Type == test.Condition && fits(c.Status) && (c.Generation == 0 || c.Generation >= object.GetGeneration()) {
				return c.health(Unclear), true
			}
		}
	case test.Annotation != "":
		return Health{Says: "it has the annotation " + test.Annotation}, fits(object.GetAnnotations()[test.Annotation])
	default:
		for _, value := range fields(object.Object).at(test.Field) {
			if text := textOf(value); fits(text) {
				return stated(test.Field, text), true
			}
		}
	}
	return Health{}, false
}
