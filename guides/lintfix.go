package guides

import (
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/fieldpath"
	"github.com/podmend/podmend/internal/fixes"
)

func (l *linter) fix(draft *fixDraft, at place) {
	if l.require(draft.ID != "", at, "a fix needs an id") {
		l.known("fix", draft.planner(), fixes.Planners(), at.in("planner"))
	}
	l.target(draft.Target, at.in("target"))
	l.target(draft.Restart, at.in("restart"))
	l.require(draft.planner() != "set-fields" || len(draft.Edits) > 0, at, "set-fields needs edits")
	l.require(draft.planner() != "create" || !draft.Object.IsZero(), at, "create needs an object")
	if draft.planner() == "patch" && draft.Object.IsZero() {
		isMap := draft.Patch.Kind == yaml.MappingNode || draft.Patch.Kind == yaml.AliasNode
		l.require(isMap, at.in("patch"), "a patch is a map of the fields to change, not a list or a string")
		l.require(len(draft.Inputs) == 0, at.in("inputs"), "a patch takes no inputs: use edits")
	}
	for i, edit := range draft.Edits {
		at := at.in("edits", strconv.Itoa(i))
		changes := howMany(!edit.Value.IsZero(), edit.JSON != "", edit.Input != "", edit.Remove)
		l.require(changes == 1, at, "an edit has exactly one of value, json, input and remove")
		l.require(edit.Direction == "" || edit.Input != "", at, "only an edit from an input has a direction")
		if !strings.Contains(edit.Path, "$") {
			_, err := fieldpath.Parse(edit.Path)
			l.require(err == nil, at.in("path"), "bad path: %v", err)
		}
	}
}

// target checks as much of a reference as does not come from facts.
func (l *linter) target(text string, at place) {
	parts := strings.Split(text, "/")
	fromFacts := len(parts) == 1 && strings.Contains(text, "$")
	wellFormed := len(parts) <= 3 && len(parts) > 1 && !slices.Contains(parts, "")
	if text == "" || fromFacts || !l.require(wellFormed, at, "%q should be Kind/name or namespace/Kind/name", text) {
		return
	}
	if kind := parts[len(parts)-2]; !strings.Contains(kind, "$") {
		l.require(kind != cluster.Secrets.Name, at, "podmend never changes a Secret")
		l.kind(kind, at)
	}
}

func watchedKinds() []string {
	var names []string
	for _, kind := range cluster.Kinds() {
		names = append(names, kind.Name)
	}
	return names
}

func unwatched(kind string) bool {
	_, watched := cluster.KindNamed(kind)
	return !watched
}
