package probes

import (
	"regexp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/text/logtext"
	"github.com/podmend/podmend/internal/text/spelling"
	"github.com/podmend/podmend/internal/vendors"
)

func init() {
	register("variable-unset", "The container's last words miss a variable that its spec does not set.", variableUnset).
		tells("variable", "It names the variable").tells("setting", "It names a setting in words of its own").
		sets("variable", "the variable's name").sets("similar", "a variable of the spec with a name much like it").setsAll(lineFact)
	register("variable-absent", "The container fails on its last words, and its spec does not set the variable named `$variable`.",
		variableAbsent).
		sets("variable", "the variable's name").sets("similar", "a variable of the spec with a name much like it")
}

var variableName = regexp.MustCompile(`^[A-Z][A-Z0-9_]+$`)

func variableAbsent(q Query, pod *corev1.Pod) Result {
	return q.weighed(pod, func(logtext.Block) Result {
		if !variableName.MatchString(q.Facts["variable"]) {
			return no(q.spec(pod, "its log names no variable"))
		}
		return q.lacksVariable(pod, q.Facts["variable"]).as("").atMost(finding.Likely)
	})
}

func variableUnset(q Query, pod *corev1.Pod) Result {
	words, log := q.lastWords(pod)
	if field := missingSettingsField(words, log); field != "" {
		return q.lacksVariable(pod, strings.ToUpper(field)).and(log.evidence(field + ": field required")).atMost(finding.Likely)
	}
	return q.says(pod, "log-variable", "it misses no variable", func(said Result, _ string) Result {
		name := said.Facts["variable"]
		switch said.Case {
		case "setting":
			return yes().as("setting")
		case "named":
			return q.lacksVariable(pod, name).atMost(finding.Likely)
		case "key": // any table raises KeyError
			if !readsEnvironment(log.Lines) {
				return no()
			}
		}
		return q.lacksVariable(pod, name)
	})
}

// Pydantic's settings come from variables named after their fields, which it lists on lines of their own.
var settingsField = regexp.MustCompile(`validation errors? for \w*Settings\w*\n(\w+)\n\s+[Ff]ield required`)

func missingSettingsField(words []string, log containerLog) string {
	if len(words) == 0 || !strings.Contains(words[0], "ValidationError") {
		return ""
	}
	if groups := settingsField.FindStringSubmatch(strings.Join(log.Lines, "\n")); groups != nil {
		return groups[1]
	}
	return ""
}

// readsEnvironment reports whether the frames next to a log's last error are those of a lookup in the environment.
func readsEnvironment(lines []string) bool {
	const nearest = 4
	deciding, _ := logtext.Deciding(lines)
	frames := lines[max(deciding.Index-nearest, 0):min(deciding.Index+2, len(lines))]
	return slices.ContainsFunc(frames, vendors.Conventions().EnvironmentAccessor.MatchString)
}

// lacksVariable answers yes unless something in the spec gives the variable a value.
func (q Query) lacksVariable(pod *corev1.Pod, name string) Result {
	container, _ := q.container(pod)
	given := q.isGiven(pod.Namespace, container, name)
	if given == Yes || vendors.Conventions().InheritedVariable.MatchString(name) {
		return no(q.spec(pod, "%s is set", name))
	}
	var names []string
	for _, variable := range container.Env {
		names = append(names, variable.Name)
	}
	result := yes().as("variable").with("variable", name).with("similar", spelling.Nearest(name, names))
	if given == Unknown {
		unread := q.spec(pod, "the spec does not name %s, and the keys of its envFrom are not all known", name)
		return result.and(unread).only(finding.Likely)
	}
	return result.and(q.spec(pod, "the spec gives %s no value for %s", container.Name, name))
}

func (q Query) isGiven(namespace string, container *corev1.Container, name string) Answer {
	for _, variable := range slices.Backward(container.Env) { // the last of a name counts
		if variable.Name != name {
			continue
		}
		if variable.Value != "" || variable.ValueFrom != nil && !q.leftOut(namespace, variable.ValueFrom) {
			return Yes
		}
		if variable.ValueFrom == nil {
			return No
		}
	}
	given := No
	for _, from := range container.EnvFrom {
		key, fits := strings.CutPrefix(name, from.Prefix)
		holds := No
		if fits && from.ConfigMapRef != nil {
			holds = q.configMapHolds(namespace, from.ConfigMapRef.Name, key)
		} else if fits && from.SecretRef != nil {
			holds = q.secretHolds(namespace, from.SecretRef.Name, key)
		}
		if holds != No && given != Yes {
			given = holds
		}
	}
	return given
}

// leftOut reports whether a reference gives no value. One that is not optional would have kept the container from starting.
func (q Query) leftOut(namespace string, from *corev1.EnvVarSource) bool {
	if ref := from.ConfigMapKeyRef; ref != nil {
		return q.configMapHolds(namespace, ref.Name, ref.Key) == No
	}
	ref := from.SecretKeyRef
	return ref != nil && ref.Optional != nil && *ref.Optional && q.secretHolds(namespace, ref.Name, ref.Key) == No
}

func (q Query) settingsIn(namespace, configMap string) cluster.Fetched {
	if found, ok := cluster.ConfigMaps.Get(q.View, namespace, configMap); ok {
		return q.View.ConfigMapData(found)
	}
	return cluster.Fetched{Coverage: q.View.Coverage(cluster.ConfigMaps.Kind, namespace)}
}

func (q Query) configMapHolds(namespace, name, key string) Answer {
	settings := q.settingsIn(namespace, name)
	if !settings.Complete() {
		return Unknown
	}
	return answer(settings.Data[key] != "").Answer
}

func (q Query) secretHolds(namespace, name, key string) Answer {
	secret, ok := cluster.Secrets.Get(q.View, namespace, name)
	if !ok || len(secret.Data) == 0 { // a live cluster's Secrets come without their keys
		if q.View.Missing(cluster.Secrets.Kind, namespace, name) {
			return No
		}
		return Unknown
	}
	_, holds := secret.Data[key]
	return answer(holds).Answer
}
