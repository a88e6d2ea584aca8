package fixes

import (
	"bytes"
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/podmend/podmend/internal/fieldpath"
	"github.com/podmend/podmend/internal/fixes/plan"
	"github.com/podmend/podmend/internal/redact"
	"github.com/podmend/podmend/internal/text/shell"
)

// show adds a plan's diffs, commands and warnings to the preview.
func (p *Preview) show(planned *plan.Plan) {
	p.revealed = shownOf(planned, nil)
	hidden := shownOf(planned, secretsOf(planned))
	if safe := redact.Commands(hidden.commands...); !slices.Equal(safe, hidden.commands) {
		hidden.commands = safe
		p.Hides = "Each $HIDDEN variable stands for a secret. Set it to that value, escaped as in JSON, or the shell will not run this."
	}
	p.put(hidden)
}

func shownOf(p *plan.Plan, secrets *redact.Redactor) (values shown) {
	numbered := secrets.Numbered() // or a secret that changes would make no diff
	for _, s := range p.Steps {
		if secrets != nil {
			s = hiddenStep(s, numbered)
		}
		if lines := diffLines(s.Before, s.After); len(lines) > 0 {
			if secrets != nil {
				lines = withoutNumbers(lines)
			}
			values.diffs = append(values.diffs, Diff{Target: s.Target, Lines: lines})
		}
		if command := cmp.Or(s.Command, commandFor(p, s)); !slices.Contains(values.commands, command) {
			values.commands = append(values.commands, command)
		}
	}
	if caveat := p.CommandCaveat(); caveat != "" {
		values.commands = append(values.commands, caveat)
	}
	for _, warning := range p.Effects.Warnings {
		values.warnings = append(values.warnings, secrets.Known(warning))
	}
	for _, lasting := range p.Effects.Lasting {
		lasting.Snippet = hiddenSnippet(lasting.Snippet, secrets)
		values.lasting = append(values.lasting, lasting)
	}
	return values
}

// withoutNumbers leaves of a diff's numbered marks only whether the secret stands on added lines alone.
func withoutNumbers(lines []string) []string {
	var held []string
	for _, line := range lines {
		if !strings.HasPrefix(line, "+") {
			held = append(held, redact.Marks(line)...)
		}
	}
	for i, line := range lines {
		lines[i] = redact.Remark(line, func(mark string) string {
			if !slices.Contains(held, mark) {
				return redact.NewMark
			}
			return redact.Mark
		})
	}
	return lines
}

func diffLines(before, after *unstructured.Unstructured) []string {
	text := func(object *unstructured.Unstructured) string {
		if object == nil {
			return ""
		}
		bare := plan.Manifest(object)
		unstructured.RemoveNestedField(bare.Object, "metadata", "annotations", corev1.LastAppliedConfigAnnotation)
		unstructured.RemoveNestedField(bare.Object, "metadata", "annotations", appsv1.DeprecatedTemplateGeneration) // the server counts it
		unfoldJSON(fieldpath.Keys("data").Map(bare.Object))
		unfoldJSON(fieldpath.Keys("spec").Map(bare.Object))
		return plan.ToYAML(bare.Object)
	}
	lines := strings.Split(strings.TrimSuffix(udiff.Unified("a", "b", text(before), text(after)), "\n"), "\n")
	const labels = 2
	return lines[min(labels, len(lines)):]
}

// unfoldJSON spreads embedded one-line documents over many lines, where a change can be found.
func unfoldJSON(fields map[string]any) {
	for key, value := range fields {
		var unfolded bytes.Buffer
		if text, _ := value.(string); strings.HasPrefix(text, "{") && json.Indent(&unfolded, []byte(text), "", "  ") == nil {
			fields[key] = unfolded.String()
		}
	}
}

func commandFor(p *plan.Plan, s *plan.Step) string {
	switch {
	case s.Verb == plan.Create:
		return "printf %s " + shell.Quote(string(s.Object)) + " | " + p.Kubectl(s.Target, "create", "-f", "-")
	case s.Verb == plan.Change:
		kind, patch := patchFor(s.Before, s.Changes)
		return p.Kubectl(s.Target, "patch", shell.Argument(s.Target), "--type", kind, "-p", string(patch))
	case s.Force:
		return p.Kubectl(s.Target, "delete", shell.Argument(s.Target), "--force", "--grace-period=0")
	}
	return p.Kubectl(s.Target, "delete", shell.Argument(s.Target))
}

// patchFor writes changes as kubectl patch takes them: a merge patch, unless they reach into a list.
func patchFor(before *unstructured.Unstructured, changes fieldpath.Changes) (kind string, patch []byte) {
	object := before.DeepCopy().Object
	if !slices.ContainsFunc(changes, inList) {
		_ = changes.Apply(object) // they were found by comparing with this object
		patch, _ = mergePatch(before.Object, object)
		return "merge", patch
	}
	type operation struct {
		Op    string `json:"op"`
		Path  string `json:"path"`
		Value any    `json:"value,omitempty"`
	}
	var operations []operation
	for _, change := range changes {
		pointer, reached := change.Path.Pointer(object)
		_ = fieldpath.Changes{change}.Apply(object)
		op := operation{Op: "replace", Path: pointer, Value: plan.ToUnstructured(reached.Get(object))}
		if change.New == nil {
			op.Op = "remove"
		} else if change.Old == nil {
			op.Op = "add"
		}
		operations = append(operations, op)
	}
	return "json", plan.ToJSON(operations)
}

func inList(change fieldpath.Change) bool {
	return slices.ContainsFunc(change.Path, func(step fieldpath.Step) bool { return step.By != fieldpath.ByKey })
}
