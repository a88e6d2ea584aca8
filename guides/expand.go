package guides

import (
	"cmp"
	"encoding/json"
	"maps"
	"os"
	"regexp"
	"strings"

	"go.yaml.in/yaml/v3"
	corev1 "k8s.io/api/core/v1"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/redact"
	"github.com/podmend/podmend/internal/text/shell"
	"github.com/podmend/podmend/probes"
)

// standardFacts are those that factsOf and render add.
var standardFacts = []string{
	"name", "kind", "subject", "object", "objectResource", "namespace", "workload", "app",
	"kubectl", "kubectlAll", "helmCommand", "subjectResource", "pod", "node", "revision", "changed",
}

// factsOf adds to what the probes learned the facts that every text may use.
func (l *Library) factsOf(view *cluster.View, v *visit, subject finding.Ref) probes.Facts {
	workload := view.Workload(v.object)
	facts := probes.Facts{
		"name":            subject.Name,
		"kind":            subject.Kind,
		"subject":         subject.Short(),
		"subjectResource": shell.Resource(subject),
		"object":          v.ref.Name,
		"objectResource":  shell.Resource(v.ref),
		"namespace":       cmp.Or(subject.Namespace, v.ref.Namespace),
		"workload":        view.BuiltinOwner(v.object).Short(), // commands and fixes take it
		"app":             workload.Name,
	}
	switch object := v.object.(type) {
	case *corev1.Pod:
		facts["pod"], facts["node"] = object.Name, object.Spec.NodeName
	case *corev1.Node:
		facts["node"] = object.Name
	}
	maps.Copy(facts, v.factsWithEdits(view))
	// These go into commands unquoted, so nothing that was learned may replace them.
	facts["kubectl"] = shell.Kubectl(view.Context, cmp.Or(subject.Namespace, v.ref.Namespace))
	facts["kubectlAll"] = shell.Kubectl(view.Context, "")
	facts["helmCommand"] = shell.Helm(view.Context, cmp.Or(v.learned.Facts["releaseNamespace"], v.ref.Namespace))
	return facts
}

// A piece of text is an optional [[clause]], a `command`, or what lies between them.
var piece = regexp.MustCompile("(?s)\\[\\[.*?\\]\\]|`[^`]*`|[^`\\[]+|.")

// expand fills $name and ${name} from facts, and reports whether all were known; $$ is a dollar sign.
// An optional clause with an unknown fact is dropped. Facts in commands are shell-quoted.
func expand(text string, facts probes.Facts) (string, bool) {
	complete := true
	filled := piece.ReplaceAllStringFunc(text, func(part string) string {
		if clause, ok := strings.CutPrefix(part, "[["); ok {
			if filled, ok := expand(strings.TrimSuffix(clause, "]]"), facts); ok {
				return filled
			}
			return ""
		}
		filled, ok := fill(part, facts, func(name, value string) string {
			if name == "kubectl" || name == "kubectlAll" || name == "helmCommand" {
				return value
			}
			// A backtick from the cluster would turn its own text into a command to paste.
			value = strings.ReplaceAll(value, "`", "'")
			if strings.HasPrefix(part, "`") {
				return shell.Quote(value)
			}
			return value
		})
		if complete = complete && ok; strings.HasPrefix(part, "`") {
			return redact.Commands(filled)[0]
		}
		return filled
	})
	return filled, complete
}

// expandValue fills facts into text that is data rather than prose.
func expandValue(text string, facts probes.Facts) (string, bool) {
	return fill(text, facts, func(_, value string) string { return value })
}

func fill(text string, facts probes.Facts, present func(name, value string) string) (string, bool) {
	complete := true
	return os.Expand(text, func(name string) string {
		if name == "$" {
			return "$"
		}
		if facts[name] == "" {
			complete = false
			return "?"
		}
		return present(name, facts[name])
	}), complete
}

// expandJSON fills facts into each string of a YAML value, so that no fact can change its shape.
func expandJSON(node *yaml.Node, facts probes.Facts) (json.RawMessage, bool) {
	complete := true
	var fillNode func(*yaml.Node) *yaml.Node
	fillNode = func(original *yaml.Node) *yaml.Node {
		filled := *original
		if filled.Kind == yaml.ScalarNode && filled.Tag == "!!str" {
			value, ok := expandValue(filled.Value, facts)
			filled.Value, filled.Style, complete = value, yaml.DoubleQuotedStyle, complete && ok
		}
		filled.Content = nil
		for _, child := range original.Content {
			filled.Content = append(filled.Content, fillNode(child))
		}
		return &filled
	}
	var value any
	if fillNode(node).Decode(&value) != nil {
		return nil, false
	}
	encoded, err := json.Marshal(value)
	return encoded, complete && err == nil
}

// withPlaceholders is expand for text that must be shown anyway: an unknown fact reads NAME.
func withPlaceholders(text string, known probes.Facts) string {
	facts := probes.Facts{"kubectl": "kubectl -n NAMESPACE", "kubectlAll": "kubectl", "helmCommand": "helm -n NAMESPACE"}
	maps.Copy(facts, known)
	for _, name := range factsIn(optional.ReplaceAllString(text, "")) {
		facts[name] = cmp.Or(facts[name], strings.ToUpper(name))
	}
	filled, _ := expand(text, facts)
	return filled
}

var optional = regexp.MustCompile(`(?s)\[\[.*?\]\]`)

// factsIn lists the facts that a text uses.
func factsIn(text string) []string {
	var names []string
	os.Expand(text, func(name string) string {
		if name != "$" {
			names = append(names, name)
		}
		return ""
	})
	return names
}
