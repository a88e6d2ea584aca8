// Package probes asks read-only questions of a cluster. Each probe is a pure function of one view,
// and answers yes, no or unknown with the evidence.
package probes

import (
	"maps"
	"reflect"
	"regexp"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/redact"
	"github.com/podmend/podmend/internal/vendors"
)

// Answer is what a probe says.
type Answer string

// The answers. Unknown means that what would decide it was forbidden, not captured or not yet read.
const (
	Yes     Answer = "yes"
	No      Answer = "no"
	Unknown Answer = "unknown"
)

// Facts are the named values that probes establish, and that later steps and a cause's text use.
type Facts map[string]string

// Query is one question about one object.
type Query struct {
	View   *cluster.View
	Object cluster.Object
	// Facts are what earlier steps found out about Object. A probe never changes them.
	Facts Facts
	// Grounds holds, for each fact, the evidence that came with it.
	Grounds map[string]finding.Evidence
	Params  Params
	// Secrets hides secrets in what the answer quotes from the cluster. Without it nothing is hidden.
	Secrets *redact.Redactor
	// Programs, if set, stands in for the library of programs' signatures. It holds a team's own too.
	Programs *vendors.Signatures
}

// Params are a step's settings for its probe. Each probe names those that it takes.
type Params struct {
	// Is lists the accepted values.
	Is []string `yaml:"is"`
	// Pattern must match; its named groups become facts. Unless must not match the same text.
	Pattern *regexp.Regexp `yaml:"pattern"`
	Unless  *regexp.Regexp `yaml:"unless"`
	// Name is the fact or condition to look at.
	Name string `yaml:"name"`
	// Topic is the set of signatures to look for.
	Topic string `yaml:"topic"`
}

// Result is a probe's answer with all that it learned.
type Result struct {
	Answer Answer
	// Case says in which of the probe's declared ways the answer is yes.
	Case     string
	Evidence []finding.Evidence
	// Asides are shown with the step, but left out of a finding.
	Asides []finding.Evidence
	Facts  Facts
	// Suspects are other objects at which the answer points, likeliest first.
	Suspects []finding.Ref
	// Victims are other objects that the fault reaches, though they show no symptom of their own.
	Victims []finding.Affected
	// Pods are the pods on which a pod-level fix would act.
	Pods  []finding.Ref
	Since time.Time
	// State is the object's symptom in a word or two.
	State string
	// Containers are all those that show a symptom. Asked with one as the fact container, the probe tells of that one.
	Containers []string
	// Provisional says that the symptom may yet pass, as in a first start: only a confirmed cause is more than info.
	Provisional bool
	// Confidence, when set, is the most that a cause or link resting on this answer can have.
	Confidence finding.Confidence
	// Severity, when set, replaces the cause's own.
	Severity  finding.Severity
	Placement []finding.Refusal
	Cycle     []string
}

// Term is a name that a probe declares, with its meaning.
type Term struct{ Name, Meaning string }

// Probe is a named question.
type Probe struct {
	Name string
	// Doc says when the answer is yes.
	Doc string
	// Of is the kind of object that it is about, or "any".
	Of string
	// Params names the settings that it takes; a trailing "!" marks one that it needs.
	Params []string
	// Facts are those that it may set, besides the named groups of a pattern or signature.
	Facts []Term
	cases []Term
	ask   func(Query) Result
}

// Ask puts the question.
func (p Probe) Ask(query Query) Result { return p.ask(query) }

// Cases lists the ways in which the answer can be yes, for a guide to branch on.
func (p Probe) Cases(params Params) []Term {
	if !slices.Contains(p.Params, topicParam) {
		return p.cases
	}
	var cases []Term
	for _, meaning := range vendors.Topic(params.Topic).Meanings {
		cases = append(cases, Term(meaning))
	}
	return cases
}

var registry = map[string]*Probe{}

// register adds a probe for objects of type T. Asked about anything else, it answers no.
func register[T cluster.Object](name, doc string, ask func(Query, T) Result, params ...string) *Probe {
	of := "any"
	if kind := reflect.TypeFor[T](); kind.Kind() == reflect.Pointer && kind != reflect.TypeFor[*unstructured.Unstructured]() {
		of = kind.Elem().Name()
	}
	if of == reflect.TypeFor[cluster.Resource]().Name() {
		of = "custom resource"
	}
	registry[name] = &Probe{Name: name, Of: of, Doc: doc, Params: params, ask: func(query Query) Result {
		object, ok := query.Object.(T)
		if !ok {
			return Result{Answer: No}
		}
		return ask(query, object)
	}}
	return registry[name]
}

// sets declares a fact.
func (p *Probe) sets(name, meaning string) *Probe { return p.setsAll([]Term{{name, meaning}}) }

// setsAll declares facts that several probes share.
func (p *Probe) setsAll(facts []Term) *Probe {
	p.Facts = append(p.Facts, facts...)
	return p
}

// tells declares a case.
func (p *Probe) tells(name, meaning string) *Probe {
	p.cases = append(p.cases, Term{name, meaning})
	return p
}

// Named finds a probe.
func Named(name string) (Probe, bool) {
	if probe, ok := registry[name]; ok {
		return *probe, true
	}
	return Probe{}, false
}

// Names lists every probe's name, sorted.
func Names() []string { return slices.Sorted(maps.Keys(registry)) }
