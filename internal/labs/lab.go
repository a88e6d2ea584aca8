// Package labs holds training exercises: a fault to stage, the words that go with it, and a check of the repair.
//
// A lab is a folder. lab.yaml describes it, healthy.yaml holds the objects that work at first, and
// fault.yaml the change that breaks them.
package labs

import (
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/podmend/podmend/internal/labs/casework"
	"github.com/podmend/podmend/internal/labs/practicehost"
)

// formatVersion is the version of lab.yaml that this podmend reads.
const formatVersion = 1

// Level says how hard a lab is.
type Level string

// The levels.
const (
	Easy   Level = "easy"
	Medium Level = "medium"
	Hard   Level = "hard"
)

var levels = []Level{Easy, Medium, Hard}

// Lab is one exercise. An instructor's text is data: escape it before drawing.
type Lab struct {
	Version int `yaml:"version"`
	// ID is the name of the lab's folder.
	ID    string `yaml:"-"`
	Title string `yaml:"title"`
	Level Level  `yaml:"level"`
	// PracticeOnly says why the lab cannot be staged on a real cluster, or is empty.
	PracticeOnly string `yaml:"practiceOnly"`
	Briefing     string `yaml:"briefing"`
	// Hints go from a nudge to the answer.
	Hints []string `yaml:"hints"`
	// Causes are the ids of the causes that a diagnosis finds.
	Causes []string `yaml:"causes"`
	// Diagnosis is what the student has to find, for each fault. Without it, the question is made from the diagnosis itself.
	Diagnosis []casework.Fault `yaml:"diagnosis"`
	Goals     []Goal           `yaml:"check"`
	Debrief   string           `yaml:"debrief"`
	// Commands are the kubectl commands that would have found the fault.
	Commands []string `yaml:"commands"`
	// Host, in place of healthy.yaml and fault.yaml, is what breaks a practice host.
	Host []practicehost.Edit `yaml:"host"`

	healthy, fault manifest
}

// Real reports whether the lab can be staged on a real cluster.
func (l *Lab) Real() bool { return l.PracticeOnly == "" && !l.OnHost() }

// Namespace is where the lab's objects go, unless they name a namespace of their own.
func (l *Lab) Namespace() string { return "lab-" + l.ID }

func (l *Lab) objects() []*unstructured.Unstructured { return slices.Concat(l.healthy, l.fault) }
