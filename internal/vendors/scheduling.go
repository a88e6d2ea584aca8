package vendors

import (
	_ "embed"
	"regexp"
	"strings"
	"sync"
)

// SchedulingMarks are the marks by which other people's software takes part in scheduling. scheduling.yaml explains each.
type SchedulingMarks struct {
	PassingTaints []PassingTaint `yaml:"passingTaints"`
	Autoscalers   struct {
		NodeLabels       []string `yaml:"nodeLabels"`
		StatusConfigMaps []string `yaml:"statusConfigMaps"`
		OrderedEvents    []string `yaml:"orderedEvents"`
		DeclinedEvents   []string `yaml:"declinedEvents"`
		FailedEvents     []string `yaml:"failedEvents"`
	} `yaml:"autoscalers"`
	ControlPlaneRoles []string        `yaml:"controlPlaneRoles"`
	DevicePlugin      *regexp.Regexp  `yaml:"devicePlugin"`
	PullSecret        *regexp.Regexp  `yaml:"pullSecret"`
	TolerationBugs    []TolerationBug `yaml:"tolerationBugs"`
}

// PassingTaint is a taint that its owner lifts, or that goes with the node.
type PassingTaint struct {
	Key   *regexp.Regexp `yaml:"key"`
	Owner string         `yaml:"owner"`
	// Leaving says that the node is being removed. Otherwise it is being set up.
	Leaving bool `yaml:"leaving"`
	// Network says that the node is as good as not ready until the taint is gone.
	Network bool `yaml:"network"`
}

// TolerationBug is a distribution's chart that was released without a toleration that it needs.
type TolerationBug struct {
	Chart          string `yaml:"chart"`
	Workload       string `yaml:"workload"`
	Taint          string `yaml:"taint"`
	KubeletVersion string `yaml:"kubeletVersion"`
	// ArchiveAnnotation is on the HelmChart, and ends in the chart's version.
	ArchiveAnnotation string `yaml:"archiveAnnotation"`
}

//go:embed scheduling.yaml
var schedulingFile []byte

// Scheduling gives the known marks.
var Scheduling = sync.OnceValue(func() *SchedulingMarks { return new(parse[SchedulingMarks]("scheduling.yaml", schedulingFile)) })

// Passing finds what is known of a taint that passes by itself, or gives nil.
func (m *SchedulingMarks) Passing(key string) *PassingTaint {
	if strings.HasPrefix(key, "node.kubernetes.io/") { // these tell of the node's own state
		return nil
	}
	for i := range m.PassingTaints {
		if m.PassingTaints[i].Key.MatchString(key) {
			return &m.PassingTaints[i]
		}
	}
	return nil
}
