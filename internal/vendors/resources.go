package vendors

import (
	"embed"
	"io/fs"
	"os"
	"regexp"
	"slices"
	"sync"
	"time"
)

// A Role is the part that a kind plays, which decides what its failure is called.
type Role string

// The roles. Most kinds have none.
const (
	IssuesCertificates Role = "certificate"
	SyncsSecrets       Role = "secret"
	SyncsFromSource    Role = "gitops"
	InstallsCharts     Role = "helm"
	Routes             Role = "route"
	Listens            Role = "gateway"
	ProvisionsNodes    Role = "node"
	SetsUpNetwork      Role = "network"
)

// A Resource holds what convention cannot tell about some kinds of custom resource. Paths are dotted, and go through lists.
type Resource struct {
	// Group and Kinds say what it is about; no kinds means all of the group's. The first entry that fits counts.
	Group string   `yaml:"group"`
	Kinds []string `yaml:"kinds"`
	// Source is where this was read.
	Source string `yaml:"source"`
	Role   Role   `yaml:"role"`
	// Controller matches the name of the workload that reconciles it.
	Controller *regexp.Regexp `yaml:"controller"`
	// Reports says that a working controller gives each one a status. Mute says that a status is never to be expected.
	Reports bool `yaml:"reports"`
	Mute    bool `yaml:"mute"`
	// Unread keeps a kind of bookkeeping out of the diagnosis.
	Unread bool `yaml:"unread"`
	// Step marks a kind that its owner makes for one attempt, so that the owner is what to change, and old ones mean nothing.
	Step bool `yaml:"step"`
	// Patience is how long its work may take.
	Patience time.Duration `yaml:"patience"`
	// Rules come before convention, and the first that holds decides.
	Rules []Rule `yaml:"rules"`
	// Needs are what it cannot work without, and Lists the objects that it deploys, unless Elsewhere puts them in another cluster.
	Needs     []Link `yaml:"needs"`
	Lists     string `yaml:"lists"`
	Elsewhere []Test `yaml:"elsewhere"`
	// Makes are paths to the name of the Secret that it makes; the first that is set counts.
	Makes []string `yaml:"makes"`
	// Provisions matches the provisioners of the StorageClasses that depend on it.
	Provisions *regexp.Regexp `yaml:"provisions"`
	// Required says that the controller does nothing until one of these exists.
	Required bool `yaml:"required"`
	// Keep are paths that a diagnosis or a page reads, beside the status and the references.
	Keep []string `yaml:"keep"`
	// Retry holds the annotations that make the controller try again. The value "now" stands for the time.
	Retry map[string]string `yaml:"retry"`
	// RetryNot lists the reasons of failures that they do not help with.
	RetryNot []string `yaml:"retryNot"`
	// Examples are the entry's tests.
	Examples []Example `yaml:"examples"`
}

// RetryFor gives the annotations that make the controller try again after a failure with this reason.
func (r *Resource) RetryFor(reason string) map[string]string {
	if slices.Contains(r.RetryNot, reason) {
		return nil
	}
	return r.Retry
}

// RetryValue gives the value for one of the annotations in Retry.
func (r *Resource) RetryValue(key string, now time.Time) string {
	if r.Retry[key] == "now" {
		return now.UTC().Format(time.RFC3339)
	}
	return r.Retry[key]
}

// A Test holds if a field, an annotation or a condition's status is there, matches Is and does not match Not.
type Test struct {
	Field      string         `yaml:"field"`
	Annotation string         `yaml:"annotation"`
	Condition  string         `yaml:"condition"`
	Is         *regexp.Regexp `yaml:"is"`
	Not        *regexp.Regexp `yaml:"not"`
}

// A Rule gives a resource its state.
type Rule struct {
	Test `yaml:",inline"`
	// Reason must match a condition's reason, and And must hold too.
	Reason *regexp.Regexp `yaml:"reason"`
	And    *Test          `yaml:"and"`
	State  string         `yaml:"state"`
	// Message and Since are paths, for a rule on a field. Means puts a code into words.
	Message string `yaml:"message"`
	Since   string `yaml:"since"`
	Means   string `yaml:"means"`
}

// A Link is a field that names another object. Kind and Group apply where the field does not state them.
type Link struct {
	Path  string `yaml:"path"`
	Kind  string `yaml:"kind"`
	Group string `yaml:"group"`
	// Lenient says that the resource goes on with what it last had from the object, so that both can fail for reasons of their own.
	Lenient bool `yaml:"lenient"`
}

// An Example is part of an object, in YAML, with the state that it must be given.
type Example struct {
	Object string `yaml:"object"`
	State  string `yaml:"state"`
}

//go:embed resources/*.yaml
var resourceFiles embed.FS

// conventionsOnly switches the entries off, to measure what convention alone achieves.
const conventionsOnly = "PODMEND_CONVENTIONS_ONLY"

// Resources lists every entry.
var Resources = sync.OnceValue(func() (all []Resource) {
	if os.Getenv(conventionsOnly) != "" {
		return nil
	}
	files, _ := fs.Glob(resourceFiles, "resources/*.yaml")
	for _, file := range files {
		data, _ := resourceFiles.ReadFile(file)
		all = append(all, parse[[]Resource](file, data)...)
	}
	return all
})

var unknownResource = &Resource{}

// ResourceOf gives the entry for a kind, or an empty one.
func ResourceOf(group, kind string) *Resource {
	all := Resources()
	for i := range all {
		if all[i].Group == group && (len(all[i].Kinds) == 0 || slices.Contains(all[i].Kinds, kind)) {
			return &all[i]
		}
	}
	return unknownResource
}

// Playing lists the entries that have a role.
func Playing(role Role) []Resource {
	return slices.DeleteFunc(slices.Clone(Resources()), func(entry Resource) bool { return entry.Role != role })
}
