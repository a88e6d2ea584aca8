package changes

import (
	"fmt"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/finding"
)

// ReleaseKind is the kind of a Helm release's entries. A release is no object of the API, and HelmRelease is Flux's.
const ReleaseKind = "Release"

// ReleaseRef names a Helm release.
func ReleaseRef(namespace, name string) finding.Ref {
	return finding.Ref{Kind: ReleaseKind, Namespace: namespace, Name: name}
}

// release adds the revision that a Secret or ConfigMap records, and reports whether it is one of Helm's records.
func (t *timeline) release(record cluster.Object) bool {
	name, revision, ok := cluster.RevisionIn(record)
	if !ok {
		return false
	}
	summary := fmt.Sprintf("Helm revision %d → %d", revision.Number-1, revision.Number)
	if revision.Number == 1 {
		summary = "Helm revision 1 was installed"
	}
	if revision.Failed() || revision.Underway() {
		summary = fmt.Sprintf("Helm revision %d is %s", revision.Number, revision.Status)
	}
	entry := finding.ChangeEntry{
		Time: revision.Began, Object: ReleaseRef(record.GetNamespace(), name), Type: finding.Released, Summary: summary,
	}
	if writes := cluster.WritesOf(record); len(writes) > 0 {
		entry.By = writes[len(writes)-1].Manager
	}
	t.add(entry)
	return true
}
