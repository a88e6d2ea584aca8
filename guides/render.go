package guides

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"

	corev1 "k8s.io/api/core/v1"

	"github.com/podmend/podmend/internal/changes"
	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/fixes"
	"github.com/podmend/podmend/internal/fixes/forecast"
	"github.com/podmend/podmend/internal/text/shell"
	"github.com/podmend/podmend/probes"
)

// render writes the one finding of a group of outcomes. The first speaks for them all.
func (l *Library) render(view *cluster.View, group []*outcome, foresee foresight) finding.Finding {
	lead := group[0]
	c, site := l.causes[lead.key], lead.last()
	f := finding.Finding{
		ID:         causeID(lead.key) + ":" + lead.subject.String(),
		Cause:      causeID(lead.key),
		Variant:    lead.key,
		Confidence: lead.confidence,
		Subject:    lead.subject,
		Affected:   affectedBy(view, lead.subject, group),
		Details:    finding.Details{},
		Evidence:   shownEvidence(view, site.learned.Evidence),
		Fixes:      []finding.Fix{},
		Cycle:      site.learned.Cycle,
		Placement:  site.learned.Placement,
		Origin:     lead.origin,
	}
	// A log that begins in the midst of the trouble may not reach as far back as its callers' do.
	midstream := site.learned.Facts["serving"] != "" && site.learned.Facts["failingSince"] == ""
	for _, o := range group {
		if f.Since = earliest(f.Since, o.last().learned.Since); midstream {
			f.Since = earliest(f.Since, o.trail[0].learned.Since)
		}
	}
	f.Severity = severityOfGroup(view, group)

	facts := l.factsOf(view, site, lead.subject)
	pod, _ := site.object.(*corev1.Pod)
	if f.Change = probes.LatestChange(view, lead.subject, pod, f.Since); f.Change != nil {
		facts["revision"], facts["changed"] = strconv.FormatInt(f.Change.From, 10), f.Change.Fields[0].Path
	}
	f.ChangesBefore = changes.Before(view, &f, changes.Trouble{Pod: pod, Container: facts["container"], Serving: facts["serving"] != ""})
	c.describe(&f, shown(view, facts))
	f.Next = append(f.Next, l.nextOnTheWay(view, group)...)
	if f.Others = otherSubjects(group); f.Others > 0 {
		f.Summary += fmt.Sprintf(" (and %d more like it)", f.Others)
	}
	offer(view, &f, c.drafts(view, facts, fixTarget(view, lead.subject, site.object), podsToFix(group)), foresee)
	return f
}

// nextOnTheWay gives the steps that the walks brought along from the objects where they began.
func (l *Library) nextOnTheWay(view *cluster.View, group []*outcome) (steps []string) {
	const most = 4
	for _, o := range group {
		for _, v := range o.trail {
			for _, text := range v.next {
				if len(steps) == most {
					return steps
				}
				if next, ok := expand(text, shown(view, l.factsOf(view, v, v.ref))); ok && !slices.Contains(steps, next) {
					steps = append(steps, next)
				}
			}
		}
	}
	return steps
}

// drafts fills in those of a cause's fixes whose facts are known.
func (c *cause) drafts(view *cluster.View, facts probes.Facts, target finding.Ref, pods []finding.Ref) (drafts []finding.Fix) {
	told := shown(view, facts)
	for i := range c.Fixes {
		if draft, ok := c.Fixes[i].filled(view, facts, told, target, pods); ok {
			drafts = append(drafts, draft)
		}
	}
	return drafts
}

// offer adds the fixes that can apply. If the best one must be made by hand, it becomes a next step.
func offer(view *cluster.View, f *finding.Finding, drafts []finding.Fix, foresee foresight) {
	best := true
	for _, draft := range drafts {
		fix, err := fixes.Offer(view, draft)
		switch how, manual := errors.AsType[fixes.ByHand](err); {
		case manual && best:
			f.Next, best = append(f.Next, fmt.Sprintf("%s, by hand: %s", cmp.Or(fix.Title, "Mend it"), how)), false
		case err != nil:
			f.Withheld = append(f.Withheld, fix.ID+": "+err.Error())
		case !slices.ContainsFunc(f.Runnable(), func(earlier finding.Fix) bool { return earlier.ID == fix.ID }):
			best = !addForeseen(f, fix, foresee(view, fix)) && best
		}
	}
}

// addForeseen files a fix by its forecast, and reports whether it is offered.
func addForeseen(f *finding.Finding, fix finding.Fix, foreseen forecast.Forecast) bool {
	switch fix.Failure = foreseen.Failure; {
	case foreseen.Invalid:
		f.Withheld = append(f.Withheld, fix.ID+": "+fix.Failure)
	case fix.Failure != "":
		f.Discouraged = append(f.Discouraged, fix)
	default:
		f.Fixes = append(f.Fixes, fix)
	}
	return fix.Failure == ""
}

func (c *cause) describe(f *finding.Finding, facts probes.Facts) {
	summary, ok := expand(c.Summary, facts)
	if !ok || summary == "" {
		summary = f.Subject.Name + ": " + c.Title
	}
	f.Headline, f.Summary, f.Explanation = c.Title, summary, c.Explain
	for name, text := range c.Details {
		if value, ok := expandValue(text, facts); ok {
			f.Details[name] = value
		}
	}
	for _, text := range c.Next {
		if next, ok := expand(text, facts); ok {
			f.Next = append(f.Next, next)
		}
	}
	if len(f.Next) == 0 {
		f.Next = []string{fmt.Sprintf("Read its state and events: `%s describe %s %s`",
			facts["kubectl"], shell.Quote(shell.Resource(f.Subject)), shell.Quote(f.Subject.Name))}
	}
}

func otherSubjects(group []*outcome) int {
	subjects := map[finding.Ref]bool{}
	for _, o := range group {
		subjects[o.subject] = true
	}
	return len(subjects) - 1
}

// podsToFix gathers the pods that the probes named for pod-level fixes, from every walk of the group.
func podsToFix(group []*outcome) []finding.Ref {
	var pods []finding.Ref
	for _, o := range group {
		if o.key == group[0].key {
			pods = append(pods, o.last().learned.Pods...)
		}
	}
	slices.SortFunc(pods, func(a, b finding.Ref) int {
		return cmp.Or(cmp.Compare(a.Namespace, b.Namespace), cmp.Compare(a.Name, b.Name))
	})
	return slices.Compact(pods)
}

// affectedBy lists, from the cause outwards, each object on the group's trails with the link before it.
func affectedBy(view *cluster.View, subject finding.Ref, group []*outcome) []finding.Affected {
	affected := []finding.Affected{}
	listed := map[finding.Ref]bool{subject: true}
	add := func(ref finding.Ref, via, state string) {
		if !listed[ref] {
			listed[ref] = true
			affected = append(affected, finding.Affected{Ref: ref, Via: via, State: state})
		}
	}
	for _, o := range group {
		via := o.subject
		if o.subject != o.last().ref {
			add(o.subject, "", "")
		}
		for _, v := range slices.Backward(o.trail) {
			workload := view.Workload(v.object)
			if workload != v.ref {
				add(workload, via.Short(), readiness(view.Get(workload)))
				via = workload
			}
			if via == v.ref {
				add(v.ref, "", v.learned.State)
			}
			add(v.ref, via.Short(), v.learned.State)
			for _, victim := range v.learned.Victims {
				add(victim.Ref, cmp.Or(victim.Via, workload.Short()), victim.State)
			}
			via = workload
		}
	}
	return affected
}

func readiness(workload cluster.Object) string {
	if replicas, ok := cluster.ReplicasOf(workload); ok {
		return fmt.Sprintf("%d/%d ready", replicas.Ready, replicas.Wanted)
	}
	return ""
}
