package probes

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/cluster/custom"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/text/logtext"
	"github.com/podmend/podmend/internal/text/shell"
	"github.com/podmend/podmend/internal/vendors"
	"github.com/podmend/podmend/internal/vendors/ownership"
)

var releaseFacts = []Term{
	{"release", "the Helm release"},
	{"releaseNamespace", "the namespace of its records"},
	{"releaseRevision", "its newest revision"},
	{"releaseStatus", "Helm's word for that revision"},
	{"goodRevision", "the revision that was last deployed"},
	{"neverDeployed", "the release, if no revision of it was"},
}

func init() {
	register("release-unwell", "The object is the newest record of a Helm release, which has failed or has long been pending.",
		releaseUnwell).
		tells("stuck", "It has been pending for over five minutes").
		tells("uninstalling", "It has been uninstalling for over five minutes").
		tells("failed", "It has failed").
		setsAll(releaseFacts).sets("lasted", "for how long")
	register("release-managed", "A custom resource that is unwell installs the release. Suspects it.", releaseManaged)
	register("release-hook", "A hook's Job did not succeed during the release's newest revision. Suspects it.", releaseHook).
		sets("hook", "when the hook runs, such as pre-upgrade").
		sets("job", "the Job").setsAll(lineFact)
	register("release-parts", "A workload of the release is unwell. Suspects it.", func(q Query, record cluster.Object) Result {
		release, _ := q.View.ReleaseOf(record)
		if parts := q.releaseParts(release); len(parts) > 0 {
			return q.suspectingParts(record, parts).only(finding.Likely)
		}
		return no(q.status(record, "no workload of the release is known to be unwell"))
	})
	register("release-locked", "An operation that never ended locks the Helm release that the resource installs. Suspects its record.",
		releaseLocked).setsAll(releaseFacts)
}

// longestOperation is Helm's default --timeout.
const longestOperation = 5 * time.Minute

func (r Result) withRelease(release cluster.Release) Result {
	r = r.with("release", release.Name).with("releaseNamespace", release.Namespace)
	if len(release.Revisions) == 0 {
		return r
	}
	r = r.with("releaseRevision", strconv.Itoa(release.Newest().Number)).with("releaseStatus", release.Newest().Status)
	if good, ok := release.LastGood(); ok {
		return r.with("goodRevision", strconv.Itoa(good.Number))
	}
	if release.Revisions[len(release.Revisions)-1].Number == 1 { // or else the good ones may only not have been captured
		return r.with("neverDeployed", release.Name)
	}
	return r
}

func releaseUnwell(q Query, record cluster.Object) Result {
	name, revision, ok := cluster.RevisionIn(record)
	if !ok || !revision.Failed() && !revision.Underway() {
		return no()
	}
	release := q.View.Release(record.GetNamespace(), name)
	if release.Newest().Record != revision.Record {
		return no(q.status(record, "revision %d came after it", release.Newest().Number))
	}
	seen := finding.Evidence{
		Source: finding.FromStatus, Text: q.sentence("revision %d of release %s is %s", revision.Number, name, revision.Status),
		Time: revision.Written, Look: shell.Helm(q.View.Context, release.Namespace, "history", name),
	}
	result := yes(seen).withRelease(release).since(revision.Written).showing(revision.Status)
	if q.View.Lasted(revision.Written, time.Second) {
		result = result.with("lasted", span(q.View.Now().Sub(revision.Written)))
	}
	switch {
	case revision.Failed() && q.View.Lasted(revision.Written, staleAfter):
		return result.as("failed").rated(finding.Info)
	case revision.Failed():
		return result.as("failed")
	case q.View.Lasted(revision.Written, longestOperation):
	case q.View.ClockInferred: // the files do not tell for how long it has been so
		result = result.only(finding.Possible)
	default:
		return no(seen)
	}
	if revision.Status == "uninstalling" {
		return result.as("uninstalling")
	}
	return result.as("stuck")
}

// releaseFor gives the release that a custom resource installs, by Flux's defaults. It has no name for any other resource.
func (q Query) releaseFor(resource *cluster.Resource) cluster.Release {
	if resource.Vendor().Role != vendors.InstallsCharts {
		return cluster.Release{}
	}
	return q.View.Release(releaseNameFor(resource))
}

func releaseNameFor(resource *cluster.Resource) (namespace, name string) {
	object := resource.Unpack()
	name = strings.TrimPrefix(nested(object, "spec", "targetNamespace")+"-"+resource.Name, "-")
	return cmp.Or(nested(object, "spec", "storageNamespace"), resource.Namespace), cmp.Or(nested(object, "spec", "releaseName"), name)
}

func releaseManaged(q Query, record cluster.Object) Result {
	release, _, _ := cluster.RevisionIn(record)
	q.View.Sweep()
	for _, entry := range vendors.Playing(vendors.InstallsCharts) {
		for _, resource := range q.View.Resources(schema.GroupKind{Group: entry.Group, Kind: entry.Kinds[0]}) {
			if !resource.Health.State.Ailing() || custom.ActsElsewhere(resource.Unpack()) {
				continue
			}
			if namespace, name := releaseNameFor(resource); namespace == record.GetNamespace() && name == release {
				return yes(q.summary(resource)).suspecting(cluster.RefOf(resource))
			}
		}
	}
	return no(q.status(record, "no custom resource that is unwell installs it"))
}

func releaseLocked(q Query, resource *cluster.Resource) Result {
	release := q.releaseFor(resource)
	if release.Name == "" {
		return no(q.spec(resource, "it installs no Helm release"))
	}
	newest, refused := release.Newest(), strings.Contains(q.Facts["message"], "another operation (install/upgrade/rollback) is in progress")
	if custom.ActsElsewhere(resource.Unpack()) {
		release.Revisions, newest = nil, cluster.ReleaseRevision{}
	}
	// While it is at work, the operation may be its own, with a longer timeout.
	if !refused && (!newest.Underway() || resource.Health.State != custom.Failing) {
		return no(q.status(resource, "no earlier operation holds release %s", release.Name)).withRelease(release)
	}
	result := yes().withRelease(release).aside(q.status(resource, "an earlier operation holds release %s", release.Name))
	if newest.Underway() {
		return result.suspecting(newest.Record)
	}
	return result
}

// releaseParts lists what ails among the objects that Helm marked as a release's, and their pods.
func (q Query) releaseParts(release cluster.Release) (parts []cluster.Object) {
	if release.Name == "" {
		return nil
	}
	for _, kind := range partKinds {
		for _, object := range q.View.Objects(kind, release.Namespace) {
			if own, ok := q.View.ReleaseOf(object); ok && own.Name == release.Name && own.Namespace == release.Namespace {
				parts = append(parts, q.ailingIn(object)...)
			}
		}
	}
	return parts
}

const hookAnnotation, instanceLabel = "helm.sh/hook", "app.kubernetes.io/instance"

// ranFor reports whether a Job is a hook of one revision. Helm does not mark it so, and the time and the chart's own labels have to tell.
func ranFor(job *batchv1.Job, release string, revision cluster.ReleaseRevision) bool {
	const slack = 5 * time.Second
	ended := revision.Written.Add(slack)
	if revision.Underway() || !revision.Written.After(revision.Began) {
		ended = revision.Began.Add(longestOperation)
	}
	hook, created := job.Annotations[hookAnnotation], job.CreationTimestamp.Time
	instance := cmp.Or(job.Labels[instanceLabel], job.Labels["release"], job.Annotations[ownership.HelmRelease], release)
	return hook != "" && !strings.HasPrefix(hook, "test") && instance == release &&
		!created.Before(revision.Began.Add(-slack)) && !created.After(ended)
}

// outlivedByRelease reports whether a Job is a hook that Helm left behind, of a revision that a later one has replaced.
func (q Query) outlivedByRelease(job *batchv1.Job) bool {
	if job.Annotations[hookAnnotation] == "" {
		return false
	}
	for name, revisions := range q.View.Releases(job.Namespace) {
		ranIn := func(revision cluster.ReleaseRevision) bool {
			return revision.Status != "superseded" && ranFor(job, name, revision)
		}
		if !revisions[0].Failed() && !revisions[0].Began.Before(job.CreationTimestamp.Time) && slices.ContainsFunc(revisions[1:], ranIn) {
			return true
		}
	}
	return false
}

func releaseHook(q Query, record cluster.Object) Result {
	name, revision, _ := cluster.RevisionIn(record)
	job := first(cluster.Jobs.In(q.View, record.GetNamespace()), func(job *batchv1.Job) bool {
		return ranFor(job, name, revision) && !cluster.JobSucceeded(job)
	})
	if job == nil {
		return no(q.listing(cluster.Jobs.Kind, record.GetNamespace(), "no hook's Job that did not succeed is left from that revision"))
	}
	hook, pods := job.Annotations[hookAnnotation], q.View.PodsOf(cluster.RefOf(job))
	state := "has not finished"
	if failure := cluster.JobFailure(job); failure != nil {
		state = "has failed: " + failure.Message
	}
	result := yes(q.status(job, "Job %s, a %s hook, %s", job.Name, hook, state)).with("hook", q.quote(hook, 60)).with("job", job.Name).
		suspecting(cluster.RefOf(job)).suspecting(refsOf(pods)...).agreedIf(strings.Contains(job.Name+job.Labels[instanceLabel], name))
	for _, pod := range slices.Backward(pods) {
		failed := statusWhere(pod, func(status *corev1.ContainerStatus) bool {
			run := cluster.LastRun(status)
			return run != nil && run.ExitCode != 0
		})
		if failed == nil {
			continue
		}
		log := q.logOf(pod, failed.Name)
		if words := logtext.Ending(log.Lines); len(words) > 0 {
			result = result.and(log.evidence(words[0])).with("line", shorten(words[0], 200))
		}
		break
	}
	return result
}
