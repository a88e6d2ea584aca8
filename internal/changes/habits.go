package changes

import (
	_ "embed"
	"regexp"
	"slices"
	"sync"

	"go.yaml.in/yaml/v3"
)

//go:embed habits.yaml
var habitsFile []byte

// knownHabits are the ways in which other people's software writes to a cluster. habits.yaml explains each.
type knownHabits struct {
	SelfWritten      patterns `yaml:"selfWritten"`
	LeaderAnnotation string   `yaml:"leaderAnnotation"`
	RestartMarks     patterns `yaml:"restartMarks"`
	TaintKeepers     []string `yaml:"taintKeepers"`
}

var habits = sync.OnceValue(func() (known *knownHabits) {
	if err := yaml.Unmarshal(habitsFile, &known); err != nil {
		panic("habits.yaml: " + err.Error()) // the tests read it
	}
	return known
})

type patterns []*regexp.Regexp

func (p patterns) match(text string) bool {
	return slices.ContainsFunc(p, func(pattern *regexp.Regexp) bool { return pattern.MatchString(text) })
}
