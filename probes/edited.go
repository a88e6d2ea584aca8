package probes

import (
	"regexp"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/podmend/podmend/internal/changes"
	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/text/phrase"
	"github.com/podmend/podmend/internal/text/shell"
	"github.com/podmend/podmend/internal/vendors"
)

func init() {
	register("config-changed", "The container fails since it read an edit of a ConfigMap or Secret, and its template was well before. "+
		"If `$serving` is set, a ready container counts as failing too, since the time in `$failingSince`.",
		configChanged).
		sets("editedAt", "when the edit was made").sets("editor", "the field manager that made it").
		sets("editedKey", "the key that was written, if that can be told").
		sets("editableKey", "the same, if it holds one line of a ConfigMap").
		sets("restartable", "its workload, if that has rollouts")
	register("follows-edit", "The probe config-changed would say yes. This one sets no facts, so the walk can still find another cause.",
		followsEdit)
}

func (q Query) editSuspects(pod *corev1.Pod) []changes.Suspect {
	container, _ := q.container(pod)
	began, _ := time.Parse(time.RFC3339, q.Facts["failingSince"])
	return changes.Suspects(q.View, changes.Trouble{Pod: pod, Container: container.Name, Serving: q.Facts["serving"] != "", Began: began})
}

// beyondSettings are the meanings of a program's last words that no edit explains.
var beyondSettings = []string{"disk-full", "data-locked", "data-corrupt"}

const noEdit = "no edit of its ConfigMaps or Secrets is seen to come just before the trouble"

func followsEdit(q Query, pod *corev1.Pod) Result {
	suspects := q.editSuspects(pod)
	if len(suspects) > 0 {
		q.Params.Topic = vendors.ProgramTopic
		if said := programSays(q, pod); said.Answer == Yes && slices.Contains(beyondSettings, said.Case) {
			return no(said.Evidence...)
		}
	}
	released := all(suspects, func(suspect changes.Suspect) bool { return suspect.Released })
	if len(suspects) == 0 || released && configChanged(q.knowing("line", logExplains(q, pod).Facts["line"]), pod).Answer != Yes {
		return no(q.spec(pod, noEdit))
	}
	return yes().aside(q.editEvidence(suspects[0]))
}

func configChanged(q Query, pod *corev1.Pod) Result {
	suspects := q.editSuspects(pod)
	named := ""
	for _, suspect := range suspects {
		if named = q.keyInLine(suspect); named != "" {
			suspects = []changes.Suspect{suspect}
			break
		}
	}
	// Where a release came after the edit, only the log can tell which of the two is to blame.
	if suspects = filter(suspects, func(s changes.Suspect) bool { return !s.Released || named != "" }); len(suspects) == 0 {
		return no(q.spec(pod, noEdit))
	}
	edit := suspects[0]
	ref, key := cluster.RefOf(edit.Settings), named
	if edit.Exact {
		key = edit.Keys[0]
	}
	result := yes(q.editEvidence(edit)).suspecting(ref).only(editConfidence(edit, named != "", len(suspects) > 1)).
		with("editedAt", phrase.Clock(edit.Time, q.View.Now())+" UTC").with("editor", edit.Manager)
	if workload := q.View.BuiltinOwner(pod); len(q.View.History(workload)) > 0 {
		result = result.with("restartable", shell.Argument(workload))
	}
	// A key that the log names is the one to mend, though it is not known to be the one that was written.
	if edit.Exact {
		result = result.with("editedKey", key)
	}
	if value, known := q.settingsData(edit)[key]; known && !strings.Contains(strings.TrimSpace(value), "\n") && len(value) <= 200 {
		result = result.with("editableKey", key).and(q.spec(edit.Settings, "%s is now %q", key, q.Secrets.Value(key, value)))
	}
	if witness, told := q.witnessEvidence(pod, edit.Witness); told {
		result = result.and(witness)
	}
	for _, other := range suspects[1:] {
		result = result.and(q.editEvidence(other))
	}
	return result
}

func editConfidence(edit changes.Suspect, named, rivalled bool) finding.Confidence {
	proof := edit.Witness.Proof
	switch {
	case named && edit.Exact && proof == changes.IsWell && !edit.Released:
		return finding.Confirmed
	case named:
		return finding.Likely
	case rivalled, proof == changes.Presumed, edit.Remote && proof != changes.IsWell:
		return finding.Possible
	}
	return finding.Likely
}

func (q Query) settingsData(edit changes.Suspect) map[string]string {
	if configMap, ok := edit.Settings.(*corev1.ConfigMap); ok {
		return q.View.ConfigMapData(configMap).Data
	}
	return nil
}

// keyInLine finds the key of an edit whose name or value the deciding line of the log holds as a word of its own.
func (q Query) keyInLine(edit changes.Suspect) string {
	line := q.Facts["line"]
	holds := func(word string) bool {
		const shortest = 4
		return len(word) >= shortest && strings.Contains(line, word) &&
			regexp.MustCompile(`(^|\W)`+regexp.QuoteMeta(strings.ToValidUTF8(word, ""))+`(\W|$)`).MatchString(line)
	}
	// A plain word such as "error" or "host" may stand in any line.
	telling := func(word string) bool { return strings.Trim(word, "abcdefghijklmnopqrstuvwxyz") != "" && holds(word) }
	data := q.settingsData(edit)
	for _, key := range edit.Keys {
		value := strings.TrimSpace(data[key])
		if telling(key) || telling(value) || holds(value) && (holds(`"`+value+`"`) || holds("'"+value+"'")) {
			return key
		}
	}
	return ""
}

func (q Query) editEvidence(edit changes.Suspect) finding.Evidence {
	ref, what := cluster.RefOf(edit.Settings), changes.Describe(edit.Write)
	if edit.Remade {
		what = "was deleted and made again"
	}
	evidence := q.spec(edit.Settings, "%s: %s, by %s", ref.Short(), what, edit.Manager)
	// A Secret's YAML would print its values.
	evidence.Look = q.kubectl(ref.Namespace, "get", shell.Resource(ref), ref.Name,
		"--show-managed-fields", "-o", "jsonpath={.metadata.managedFields}")
	evidence.Time = edit.Time
	return evidence
}

func (q Query) witnessEvidence(pod *corev1.Pod, witness changes.Witness) (finding.Evidence, bool) {
	switch {
	case witness.Proof == changes.IsWell:
		return q.listing(cluster.Pods.Kind, pod.Namespace, "%s started before the edit, and is still ready", witness.Pod), true
	case witness.Proof == changes.WasWell && witness.Pod != "":
		return q.listing(cluster.Events.Kind, pod.Namespace, "%s ran without failing until after the edit", witness.Pod), true
	case witness.Proof == changes.WasWell:
		return q.listing(cluster.Deployments.Kind, pod.Namespace, "the same template had rolled out in full before the edit"), true
	}
	return finding.Evidence{}, false
}
