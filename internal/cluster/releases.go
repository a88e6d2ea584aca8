package cluster

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/vendors/ownership"
)

// A Release is what the labels of Helm's records tell of one release. Their data is never read.
type Release struct {
	Namespace, Name string
	// Revisions are those on record, newest first. There are none if the records cannot be seen.
	Revisions []ReleaseRevision
}

// ReleaseRevision is one install, upgrade or rollback.
type ReleaseRevision struct {
	Number int
	// Status is Helm's word, such as deployed, superseded, failed or pending-upgrade.
	Status string
	// Record is the Secret or ConfigMap that holds it.
	Record finding.Ref
	// Began is when the record was made, and Written when Helm last wrote to it.
	Began, Written time.Time
}

// Underway reports whether Helm has yet to finish with the revision.
func (r ReleaseRevision) Underway() bool {
	return strings.HasPrefix(r.Status, "pending-") || r.Status == "uninstalling"
}

// Failed reports whether Helm gave the revision up.
func (r ReleaseRevision) Failed() bool { return r.Status == "failed" }

// Newest gives the revision that decides the release's state.
func (r Release) Newest() ReleaseRevision {
	if len(r.Revisions) == 0 {
		return ReleaseRevision{}
	}
	return r.Revisions[0]
}

// LastGood gives the revision to go back to: the one that is deployed, or else the newest that was.
func (r Release) LastGood() (ReleaseRevision, bool) {
	for _, status := range []string{"deployed", "superseded"} {
		if at := slices.IndexFunc(r.Revisions, func(revision ReleaseRevision) bool { return revision.Status == status }); at >= 0 {
			return r.Revisions[at], true
		}
	}
	return ReleaseRevision{}, false
}

// RevisionIn reads a Secret or ConfigMap that is one of Helm's records, and names its release.
func RevisionIn(record Object) (release string, revision ReleaseRevision, ok bool) {
	if !strings.HasPrefix(record.GetName(), "sh.helm.release.") {
		return "", revision, false
	}
	labels := record.GetLabels()
	number, err := strconv.Atoi(labels["version"])
	revision = ReleaseRevision{Number: number, Status: labels["status"], Record: RefOf(record), Began: record.GetCreationTimestamp().Time}
	revision.Written = revision.Began
	if seconds, err := strconv.ParseInt(cmp.Or(labels["modifiedAt"], labels["createdAt"]), 10, 64); err == nil {
		revision.Written = time.Unix(seconds, 0).UTC()
	}
	// A rollback copies the labels of the revision that it goes back to, times and all.
	if revision.Status == "pending-rollback" && revision.Written.Before(revision.Began) {
		revision.Written = revision.Began
	}
	return labels["name"], revision, err == nil && labels["owner"] == "helm" && labels["name"] != ""
}

type releasesKey string

// Releases gives the revisions of each release in a namespace, newest first. The caller must not change them.
func (v *View) Releases(namespace string) map[string][]ReleaseRevision {
	return Shared(v, releasesKey(namespace), func(v *View) map[string][]ReleaseRevision {
		releases := map[string][]ReleaseRevision{}
		for _, record := range slices.Concat(v.Objects(Secrets.Kind, namespace), v.Objects(ConfigMaps.Kind, namespace)) {
			if release, revision, ok := RevisionIn(record); ok {
				releases[release] = append(releases[release], revision)
			}
		}
		for _, revisions := range releases {
			slices.SortFunc(revisions, func(a, b ReleaseRevision) int { return cmp.Compare(b.Number, a.Number) })
		}
		return releases
	})
}

// Release gives a release by its name.
func (v *View) Release(namespace, name string) Release {
	return Release{namespace, name, v.Releases(namespace)[name]}
}

// ReleaseOf gives the release that an object was installed by, or is a record of.
func (v *View) ReleaseOf(object Object) (Release, bool) {
	if name, _, ok := RevisionIn(object); ok {
		return v.Release(object.GetNamespace(), name), true
	}
	annotations := object.GetAnnotations()
	name := annotations[ownership.HelmRelease]
	if name == "" {
		return Release{}, false
	}
	release := v.Release(cmp.Or(annotations[ownership.HelmNamespace], object.GetNamespace()), name)
	// Flux keeps the records beside its own resource.
	if beside := object.GetLabels()["helm.toolkit.fluxcd.io/namespace"]; len(release.Revisions) == 0 && beside != "" {
		release = v.Release(beside, name)
	}
	return release, true
}
