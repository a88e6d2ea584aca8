package changes

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/finding"
)

// writes adds an object's creation, and the last write of each manager since.
func (t *timeline) writes(object cluster.Object, sort finding.ChangeType) {
	if !cluster.WrittenSince(object, t.window.From) {
		return
	}
	ref, created := cluster.RefOf(object), object.GetCreationTimestamp().Time
	routine := sort == finding.ConfigWritten && selfWritten(object)
	made := finding.ChangeEntry{Time: created, Object: ref, Type: sort, Summary: "was created", Routine: routine}
	var later []finding.ChangeEntry
	for _, write := range slices.Backward(cluster.WritesOf(object)) {
		entry := finding.ChangeEntry{Time: write.Time, Object: ref, Type: sort, Summary: Describe(write), By: write.Manager}
		switch entry.Routine = routine || len(write.Fields) == 0; {
		case !write.Time.After(created):
			made.By = cmp.Or(made.By, write.Manager)
			continue
		case write.Exact:
			entry.Fields = []finding.Difference{{Path: write.Fields[0]}}
		}
		later = append(later, entry)
	}
	t.add(made)
	for _, entry := range later {
		t.add(entry)
	}
}

// selfWritten reports whether a ConfigMap or Secret is one that software keeps rewriting for its own ends.
func selfWritten(object cluster.Object) bool {
	return habits().SelfWritten.match(object.GetName()) || object.GetAnnotations()[habits().LeaderAnnotation] != ""
}

// Edits lists, newest first, the writes since its creation that may have changed the data of a ConfigMap or Secret.
func Edits(settings cluster.Object) []cluster.Write {
	if selfWritten(settings) {
		return nil
	}
	return slices.DeleteFunc(cluster.WritesOf(settings), func(write cluster.Write) bool { return len(write.Fields) == 0 })
}

// Describe says what a write did, and claims a field only if it can have been no other.
func Describe(write cluster.Write) string {
	const mostNamed = 3
	switch fields := write.Fields; {
	case write.Exact:
		return fields[0] + " was written"
	case len(fields) == 0:
		return "its metadata was written"
	case len(fields) > mostNamed:
		return fmt.Sprintf("was written, in any of %d fields", len(fields))
	case !strings.Contains(fields[0], "."):
		return "was written"
	}
	return "was written, perhaps " + strings.Join(write.Fields, " or ")
}
