package changes

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	appsv1 "k8s.io/api/apps/v1"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/fieldpath/specdiff"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/redact"
)

// A Rollout is one time that a workload took up a revision. A revision that was returned to has several.
type Rollout struct {
	// Number is the one that the revision had then.
	Number   int64
	Revision cluster.Revision
	// Return says that the workload had had this template before.
	Return bool
	// Time is zero for a return that nothing dates any more.
	Time time.Time
}

// Rollouts lists a workload's rollouts, oldest first, as far as its revisions are kept.
func Rollouts(view *cluster.View, workload cluster.Object) []Rollout {
	var rollouts []Rollout
	history := view.History(cluster.RefOf(workload))
	for _, revision := range history {
		for i, number := range append(earlierNumbers(revision, history), revision.Number) {
			rollouts = append(rollouts, Rollout{Number: number, Revision: revision, Return: i > 0, Time: revision.Created})
		}
	}
	slices.SortStableFunc(rollouts, func(a, b Rollout) int { return cmp.Compare(a.Number, b.Number) })
	var previous time.Time
	for i := range rollouts {
		r := &rollouts[i]
		if r.Return = r.Return || r.Time.Before(previous); r.Return {
			r.Time = returnedAt(view, workload, rollouts, i, previous)
		}
		if !r.Time.IsZero() {
			previous = r.Time
		}
	}
	return rollouts
}

// earlierNumbers gives the numbers that a revision has had. A ControllerRevision keeps none, but one that was returned to
// is older than some that it outranks, and left a gap just below the first of those.
func earlierNumbers(revision cluster.Revision, history []cluster.Revision) []int64 {
	for _, other := range slices.Backward(history) {
		if len(revision.Earlier) == 0 && other.Number < revision.Number && other.Created.After(revision.Created) {
			if gap := other.Number - 1; gap > 0 && !slices.ContainsFunc(history, func(r cluster.Revision) bool { return r.Number == gap }) {
				return []int64{gap}
			}
			break
		}
	}
	return slices.Clip(revision.Earlier)
}

// returnedAt dates a return, which makes no new record, by the first trace of it after the rollout before.
func returnedAt(view *cluster.View, workload cluster.Object, rollouts []Rollout, at int, previous time.Time) (first time.Time) {
	revision, last := rollouts[at].Revision, at == len(rollouts)-1
	window := Window{From: previous.Add(time.Second)}
	if !last && !rollouts[at+1].Return && rollouts[at+1].Time.After(previous) {
		window.To = rollouts[at+1].Time
	}
	see := func(moment time.Time) {
		if window.Holds(moment) && (first.IsZero() || moment.Before(first)) {
			first = moment
		}
	}
	for _, step := range scaleSteps(view, workload) {
		left := at > 0 && step.set == rollouts[at-1].Revision.Ref.Name
		if step.set == revision.Ref.Name && step.up || left && step.to == 0 {
			see(step.time)
		}
	}
	for _, pod := range view.PodsOf(cluster.RefOf(workload)) {
		if revision.Made(pod) {
			see(pod.CreationTimestamp.Time)
		}
	}
	if !last {
		return first
	}
	for _, write := range cluster.WritesOf(workload) {
		if write.Holds(templateField) && write.Time.After(previous.Add(controllerLag)) {
			see(write.Time)
		}
	}
	if deployment, ok := workload.(*appsv1.Deployment); ok {
		for _, condition := range deployment.Status.Conditions {
			if condition.Type == appsv1.DeploymentProgressing && strings.Contains(condition.Message, revision.Ref.Name) {
				see(condition.LastUpdateTime.Time)
			}
		}
	}
	return first
}

const (
	templateField, replicasField = "spec.template", "spec.replicas"
	// controllerLag is how long a controller may take to act on a write.
	controllerLag = 2 * time.Second
)

func (t *timeline) rollouts(workload cluster.Object) []Rollout {
	rollouts := Rollouts(t.view, workload)
	for i, r := range rollouts {
		if !t.window.Holds(r.Time) {
			continue
		}
		d := draft{ChangeEntry: finding.ChangeEntry{
			Time: r.Time, Object: cluster.RefOf(workload), Type: finding.RolledOut, By: writerAt(workload, templateField, r.Time),
			Summary: fmt.Sprintf("revision %d was rolled out", r.Number),
		}}
		if i > 0 {
			d.finish = func(entry *finding.ChangeEntry, secrets *redact.Redactor) {
				describeRollout(entry, rollouts[i-1], r, secrets)
			}
		} else if r.Number == 1 {
			d.Summary = "was created"
		}
		t.addDraft(d)
	}
	if len(rollouts) == 0 {
		created := workload.GetCreationTimestamp().Time
		t.add(finding.ChangeEntry{
			Time: created, Object: cluster.RefOf(workload), Type: finding.RolledOut, Summary: "was created",
			By: writerAt(workload, templateField, created),
		})
	}
	return rollouts
}

// writerAt names the manager of a field whose last write a controller acted on at a moment, if there is one.
func writerAt(object cluster.Object, field string, moment time.Time) string {
	for _, write := range cluster.WritesOf(object) {
		if write.Holds(field) && (Window{From: moment.Add(-controllerLag), To: moment}).Holds(write.Time) {
			return write.Manager
		}
	}
	return ""
}

func describeRollout(entry *finding.ChangeEntry, before, r Rollout, secrets *redact.Redactor) {
	entry.Fields = specdiff.Templates(before.Revision.Template, r.Revision.Template, secrets.Fields)
	entry.Summary = fmt.Sprintf("revision %d → %d", before.Number, r.Number)
	switch {
	case r.Return:
		entry.Type, entry.Summary = finding.RolledBack, "rolled back, "+entry.Summary
	case OnlyRestarts(entry.Fields):
		entry.Type, entry.Summary = finding.Restarted, "restarted, "+entry.Summary
		return
	}
	if len(entry.Fields) > 0 {
		entry.Summary += ": " + gist(entry.Fields)
	}
}

// OnlyRestarts reports whether two templates differ, and only in marks that are set to have the pods replaced.
func OnlyRestarts(fields []finding.Difference) bool {
	return len(fields) > 0 && !slices.ContainsFunc(fields, func(field finding.Difference) bool {
		return !habits().RestartMarks.match(field.Path)
	})
}

// gist names the most telling difference, and counts the others.
func gist(fields []finding.Difference) string {
	const longest = 40
	at := slices.IndexFunc(fields, func(field finding.Difference) bool { return strings.HasSuffix(field.Path, ".image") })
	if at < 0 {
		at = max(slices.IndexFunc(fields, func(field finding.Difference) bool { return strings.HasPrefix(field.Path, "containers") }), 0)
	}
	field := fields[at]
	text, old, next := field.Path, cmp.Or(field.Old, "(absent)"), cmp.Or(field.New, "(absent)")
	if _, within, ok := strings.Cut(text, "]."); ok && strings.HasPrefix(text, "containers[") {
		text = within
	}
	if repository := old[:strings.LastIndexByte(old, ':')+1]; text == "image" && strings.HasPrefix(next, repository) {
		old, next = old[len(repository):], next[len(repository):]
	}
	if len(old) <= longest && len(next) <= longest && !strings.Contains(old+next, "\n") {
		text += " " + old + " → " + next
	}
	if len(fields) > 1 {
		text += fmt.Sprintf(", and %d more", len(fields)-1)
	}
	return text
}
