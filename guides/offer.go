package guides

import (
	"cmp"
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/probes"
)

func (d *fixDraft) planner() string {
	if !d.Patch.IsZero() {
		return "patch"
	}
	if len(d.Edits) > 0 {
		return cmp.Or(d.Planner, "set-fields")
	}
	return cmp.Or(d.Planner, d.ID)
}

// fixTarget is what a fix aims at by default. A fix for a pod was not written for the shape of the
// custom resource that runs it, so it aims at what that resource made.
func fixTarget(view *cluster.View, subject finding.Ref, walked cluster.Object) finding.Ref {
	if cluster.Custom(subject) && subject == view.Workload(walked) {
		return view.BuiltinOwner(walked)
	}
	return subject
}

// filled turns a draft into a fix, and reports whether every fact that it uses is known.
// Its words are made from the facts as they are shown, and what it writes from the true ones.
func (d *fixDraft) filled(view *cluster.View, facts, shown probes.Facts, subject finding.Ref, pods []finding.Ref) (finding.Fix, bool) {
	complete := !slices.ContainsFunc(d.Needs, func(name string) bool { return facts[name] == "" })
	need := func(text string, ok bool) string {
		complete = complete && ok
		return text
	}
	revision, _ := strconv.ParseInt(facts["revision"], 10, 64)
	fix := finding.Fix{ID: d.ID, Title: need(expand(d.Title, shown)), Risk: d.Risk, Action: finding.Action{
		Planner: d.planner(), Target: subject, Container: facts["container"], Pods: pods, Revision: revision,
		Finalizer: need(expandValue(d.Finalizer, facts)),
	}}
	if d.Target != "" {
		fix.Action.Target = parseTarget(view, need(expandValue(d.Target, facts)), facts["namespace"])
	}
	if d.Restart != "" {
		fix.Action.Restart = parseTarget(view, need(expandValue(d.Restart, facts)), facts["namespace"])
	}
	if d.Tolerations != "" {
		fix.Action.Tolerations = json.RawMessage(need(expandValue(d.Tolerations, facts)))
	}
	if d.Object.Kind == yaml.ScalarNode {
		fix.Action.Object = json.RawMessage(need(expandValue(d.Object.Value, facts)))
	} else if !d.Object.IsZero() {
		object, ok := expandJSON(&d.Object, facts)
		fix.Action.Object, complete = object, complete && ok
	}
	if !d.Patch.IsZero() {
		patch, ok := expandJSON(&d.Patch, facts)
		fix.Action.Object, complete = patch, complete && ok
	}
	for _, draft := range d.Inputs {
		input := finding.Input{Name: need(expandValue(draft.Name, facts)), Type: draft.Type}
		input.Help, _ = expand(draft.Help, shown)
		if value, ok := expandValue(draft.Default, facts); ok {
			input.Default = value
		}
		fix.Inputs = append(fix.Inputs, input)
	}
	for i := range d.Edits {
		if edits, ok := d.Edits[i].filled(facts); ok {
			fix.Action.Edits = append(fix.Action.Edits, edits...)
		} else if !d.Edits[i].Optional {
			complete = false
		}
	}
	// An input for an edit that was left out would ask for nothing.
	fix.Inputs = slices.DeleteFunc(fix.Inputs, func(input finding.Input) bool {
		return len(d.Edits) > 0 && !slices.ContainsFunc(fix.Action.Edits, func(edit finding.Edit) bool { return edit.Input == input.Name })
	})
	return fix, complete && (len(d.Edits) == 0 || len(fix.Action.Edits) > 0)
}

func (d *editDraft) filled(facts probes.Facts) ([]finding.Edit, bool) {
	edit := finding.Edit{Remove: d.Remove, Direction: d.Direction}
	edit.Input, _ = expandValue(d.Input, facts)
	known := true
	switch {
	case d.JSON != "":
		var text string
		text, known = expandValue(d.JSON, facts)
		edit.Value = json.RawMessage(text)
	case !d.Value.IsZero():
		edit.Value, known = expandJSON(&d.Value, facts)
	}
	// A fact may hold several paths, a line each; what follows it in the draft follows each of them.
	paths, complete := expandValue(d.Path, facts)
	lines := strings.Split(paths, "\n")
	_, suffix, _ := strings.Cut(d.Path, "}")
	var edits []finding.Edit
	for i, line := range lines {
		if edit.Path = line; i < len(lines)-1 {
			edit.Path += suffix
		}
		edits = append(edits, edit)
	}
	return edits, complete && known
}

func parseTarget(view *cluster.View, text, namespace string) finding.Ref {
	parts := strings.Split(text, "/")
	if len(parts) == 3 {
		namespace, parts = parts[0], parts[1:]
	}
	name := parts[len(parts)-1]
	if kind, ok := cluster.KindNamed(parts[0]); ok {
		return kind.Ref(namespace, name)
	}
	if kinds := view.Registry.Named(parts[0]); len(kinds) == 1 {
		return kinds[0].Ref(namespace, name)
	}
	return finding.Ref{Kind: parts[0], Namespace: namespace, Name: name}
}
