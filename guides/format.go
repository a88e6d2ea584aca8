// Package guides walks decision trees whose questions the cluster answers, and folds what the walks
// find into one finding for each root cause. The built-in trees are the YAML files in builtin.
package guides

import (
	"regexp"

	"go.yaml.in/yaml/v3"

	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/vendors"
	"github.com/podmend/podmend/probes"
)

// formatVersion is the version of the guide format that this release writes and reads.
const formatVersion = 1

// tree is one guide file.
type tree struct {
	Version int    `yaml:"version"`
	ID      string `yaml:"id"`
	Title   string `yaml:"title"`
	// Kinds and When say where the guide starts by itself. Without When it runs only when jumped to.
	Kinds []string `yaml:"kinds"`
	// Symptoms are words and messages by which a search finds the guide.
	Symptoms []string `yaml:"symptoms"`
	// Ask is the question that When answers, and so the first step of a walk.
	Ask    string           `yaml:"ask"`
	When   *check           `yaml:"when"`
	Steps  []step           `yaml:"steps"`
	Causes map[string]cause `yaml:"causes"`
	Tests  []Test           `yaml:"tests"`
	// Signatures are a team's own, for the topic log-program. A file may hold nothing else.
	Signatures []vendors.Signature `yaml:"signatures"`

	file    string
	builtin bool
	root    yaml.Node
}

// Test is a saved cluster, and what a guide's author expects of it.
type Test struct {
	// From is a path as --from takes it, relative to the guide's file.
	From string `yaml:"from"`
	// Finds lists causes that must be found there, and Never those that must not.
	Finds []string `yaml:"finds"`
	Never []string `yaml:"never"`
	// Offers lists fixes, by id, that must be offered: with one of the causes in Finds, if it names any.
	Offers []string `yaml:"offers"`
}

// check is a probe with its settings, or a CEL condition.
type check struct {
	Probe         string `yaml:"probe"`
	probes.Params `yaml:",inline"`
	CEL           string `yaml:"cel"`
	// Facts are set from CEL expressions when the condition holds.
	Facts map[string]string `yaml:"facts"`

	condition *probes.Probe
	// reads are the kinds that its CEL names.
	reads []string
}

// step is one question. An answer without a branch goes on to the next step; unknown, without one
// of its own, takes the branch for no.
type step struct {
	ID string `yaml:"id"`
	// Minor keeps a long tree readable: answered no, the step is told only as something ruled out.
	Minor bool `yaml:"minor"`
	// Hidden keeps off the screen a step that only chooses the words for a cause, and so rules nothing out.
	Hidden bool `yaml:"hidden"`
	// Optional says that what follows does not rest on this answer, so an unknown one costs no confidence.
	Optional bool   `yaml:"optional"`
	Ask      string `yaml:"ask"`
	check    `yaml:",inline"`
	Operator *question `yaml:"operator"`
	// Do is a step to take by hand. Its answer is yes once the operator has.
	Do      string  `yaml:"do"`
	Yes     *branch `yaml:"yes"`
	No      *branch `yaml:"no"`
	Unknown *branch `yaml:"unknown"`
	// Cases are the branches for the cases of a probe, or the choices of a question. One without a branch takes Yes.
	Cases map[string]*branch `yaml:"cases"`
}

// question is put to the operator, for what the API cannot tell.
type question struct {
	// Do says how to find the answer.
	Do string `yaml:"do"`
	// Fact, when set, takes typed text; the answer is then yes if that matches Pattern.
	Fact    string         `yaml:"fact"`
	Pattern *regexp.Regexp `yaml:"pattern"`
	// Accept must match the text for it to count as an answer at all.
	Accept  *regexp.Regexp `yaml:"accept"`
	Choices []string       `yaml:"choices"`
}

// branch says where an answer leads. Exactly one of its first five fields is set.
type branch struct {
	Cause string `yaml:"cause"`
	Step  string `yaml:"step"`
	// Guide runs another guide on the same object, and Follow runs the probe's suspects' own guides.
	// If either finds no cause, the walk comes back to the next step.
	Guide  string `yaml:"guide"`
	Follow bool   `yaml:"follow"`
	// Stop leaves this guide with no cause.
	Stop bool `yaml:"stop"`
	// Also makes the walk go on after Cause, to look for another fault beside it.
	Also bool `yaml:"also"`
	// Known makes Follow pass over a fallback. Next adds steps to take by hand to the finding that Follow leads to.
	Known bool     `yaml:"known"`
	Next  []string `yaml:"next"`

	Confidence finding.Confidence `yaml:"confidence"`
}

// cause says what a fault is and what to do about it. Its key is its id, or "id/variant" for a
// variant, which takes from the plain id whatever it leaves out.
type cause struct {
	// Title is the finding's headline. Up to 36 characters of it fit beside the object's name at 80 columns.
	Title   string `yaml:"title"`
	Summary string `yaml:"summary"`
	Explain string `yaml:"explain"`
	// Subject is the object to change. By default it is the walked object's workload.
	Subject subjectRule `yaml:"subject"`
	// Severity defaults to critical when something is down or crashing, else to warning.
	Severity   finding.Severity   `yaml:"severity"`
	Confidence finding.Confidence `yaml:"confidence"`
	// Fallback marks a cause that only restates the symptom; a better one on its subject replaces it.
	Fallback bool `yaml:"fallback"`
	// Stage marks a fallback that quotes why one stage fails. Only a cause of the same symptom replaces it.
	Stage bool `yaml:"stage"`
	// Per tells apart faults of this cause on one subject. By default it is the detail container.
	Per string `yaml:"per"`
	// Absorbs lists causes that this one already tells of, where both have the same subject.
	Absorbs []string `yaml:"absorbs"`
	// LastResort marks a cause that is dropped if any other finding reaches its subject.
	LastResort bool `yaml:"lastResort"`
	// Fold is the number of subjects from which this cause is reported once for all of them, or for all that Alike gives the same text.
	Fold    int             `yaml:"fold"`
	Alike   string          `yaml:"alike"`
	Details finding.Details `yaml:"details"`
	Next    []string        `yaml:"next"`
	Fixes   []fixDraft      `yaml:"fixes"`
}

type subjectRule string

const (
	subjectWorkload subjectRule = "workload"
	subjectObject   subjectRule = "object"
	subjectNode     subjectRule = "node"
	subjectSuspect  subjectRule = "suspect"
)

// fixDraft is offered only when every fact that it uses is known.
type fixDraft struct {
	ID    string `yaml:"id"`
	Title string `yaml:"title"`
	// Planner defaults to set-fields when there are edits, to patch when there is one, else to the id.
	Planner string `yaml:"planner"`
	// Target is "Kind/name" or "namespace/Kind/name"; it defaults to the subject.
	Target      string       `yaml:"target"`
	Needs       []string     `yaml:"needs"`
	Risk        finding.Risk `yaml:"risk"`
	Inputs      []inputDraft `yaml:"inputs"`
	Edits       []editDraft  `yaml:"edits"`
	Object      yaml.Node    `yaml:"object"`
	Tolerations string       `yaml:"tolerations"`
	Finalizer   string       `yaml:"finalizer"`
	Patch       yaml.Node    `yaml:"patch"`
	// Restart names, as Target does, a workload to roll after the change.
	Restart string `yaml:"restart"`
}

type inputDraft struct {
	Name    string            `yaml:"name"`
	Default string            `yaml:"default"`
	Help    string            `yaml:"help"`
	Type    finding.InputType `yaml:"type"`
}

// editDraft sets Path to a literal Value, to a fact that holds JSON, or to an Input; or removes it.
type editDraft struct {
	Path   string    `yaml:"path"`
	Value  yaml.Node `yaml:"value"`
	JSON   string    `yaml:"json"`
	Input  string    `yaml:"input"`
	Remove bool      `yaml:"remove"`
	// Direction withholds the fix if its input's default would not move the amount that way.
	Direction finding.Direction `yaml:"direction"`
	// Optional leaves out this edit, rather than the whole fix, when a fact that it uses is unknown.
	Optional bool `yaml:"optional"`
}
