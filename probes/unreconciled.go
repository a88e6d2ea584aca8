package probes

import (
	"slices"
	"strings"
	"time"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/cluster/custom"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/text/phrase"
)

func init() {
	register("resource-unanswered", "No controller has written a status for the resource, or for its latest spec.", resourceUnanswered).
		sets("failing", "the kind and name of the resource").
		sets("group", "its API group").
		sets("said", "what is missing from its status").
		sets("lasted", "for how long, if that is known")
	register("status-expected", "Resources of this kind get a status, and this one has waited long enough for it.", statusExpected).
		tells("surely", "Its controller is known to write one, has before, or its definition shows it in a column").
		tells("declared", "Its definition describes one").
		tells("room", "Its kind merely has room for one")
}

const (
	// slowestController is how long a resource may wait in the queue of one that works.
	slowestController = 5 * time.Minute
	// mostSilent bounds the walks for one kind. Many kinds never get a status, and come by the thousand.
	mostSilent = 10
)

// unansweredSince is when a controller was last given something to do, or zero if that is not known.
func unansweredSince(resource *cluster.Resource) time.Time {
	object := resource.Unpack()
	if observed, _ := custom.Generations(object); observed <= 0 {
		return resource.CreationTimestamp.Time
	}
	return custom.WritesOf(object).Spec
}

// kindStatuses tells of the statuses of one kind's objects.
type kindStatuses struct {
	silent    []*cluster.Resource
	reporting int
}

type statusesKey struct{ group, kind string }

func (q Query) statusesOf(resource *cluster.Resource) kindStatuses {
	return cluster.Shared(q.View, statusesKey{resource.Group(), resource.Kind}, func(view *cluster.View) (kind kindStatuses) {
		for _, sibling := range view.Resources(resource.GroupVersionKind().GroupKind()) {
			if sibling.Health.State == custom.Silent {
				kind.silent = append(kind.silent, sibling)
			} else if sibling.Health.State != custom.Paused {
				kind.reporting++
			}
		}
		slices.SortStableFunc(kind.silent, func(a, b *cluster.Resource) int {
			return a.CreationTimestamp.Compare(b.CreationTimestamp.Time)
		})
		return kind
	})
}

func resourceUnanswered(q Query, resource *cluster.Resource) Result {
	health, vendor := resource.Health, resource.Vendor()
	silent := health.State == custom.Silent
	if !silent && (!health.Behind || health.State.Ailing()) || vendor.Mute || vendor.Group != "" && silent && !vendor.Reports {
		return no()
	}
	result, said := yes(), "it has no status"
	if silent {
		statuses := q.statusesOf(resource)
		kind, _ := q.View.Registry.For(cluster.RefOf(resource))
		sample := statuses.silent[:min(len(statuses.silent), mostSilent)]
		if !slices.Contains(sample, resource) || !vendor.Reports && !kind.HasStatus && statuses.reporting == 0 {
			return no()
		}
		if others := len(statuses.silent) - 1; others > 0 {
			result = result.and(q.status(resource, "nor have %s of its kind", phrase.Count(others, "other")))
		}
	} else {
		observed, _ := custom.Generations(resource.Unpack())
		if said = q.sentence("its status is for generation %d, and its spec is at %d", observed, resource.Generation); observed <= 0 {
			said = "no controller has taken it up"
		}
	}
	since := unansweredSince(resource)
	switch {
	case since.IsZero() && !silent:
		// Saved files often lack the time of the change. It is unlikely to be the very moment of capture, if all else is long still.
		if !q.View.Lasted(custom.LastObserved(resource.Unpack()), slowestController) {
			return no()
		}
	case !q.View.Lasted(since, time.Minute):
		return no()
	default:
		result = result.with("lasted", span(q.View.Now().Sub(since)))
	}
	result.Evidence = append([]finding.Evidence{q.status(resource, "%s", said)}, result.Evidence...)
	return result.with("failing", resource.Kind+" "+resource.Name).with("group", resource.Group()).with("said", said).
		since(since).showing("not reconciled")
}

func statusExpected(q Query, resource *cluster.Resource) Result {
	since := unansweredSince(resource)
	if !since.IsZero() && !q.View.Elapsed(since, slowestController) {
		return no(q.status(resource, "it may still be in its controller's queue"))
	}
	surely := yes().as("surely")
	switch statuses := q.statusesOf(resource); {
	case resource.Health.Behind && since.IsZero():
		return surely.only(finding.Possible).aside(q.status(resource, "nothing tells when its spec was changed"))
	case resource.Health.Behind, resource.Vendor().Reports:
		return surely.aside(q.status(resource, "its controller is known to write a status"))
	case statuses.reporting >= len(statuses.silent):
		return surely.only(finding.Possible).and(q.status(resource, "%d of its kind have a status", statuses.reporting))
	}
	kind, _ := q.View.Registry.For(cluster.RefOf(resource))
	ref := finding.Ref{APIVersion: "apiextensions.k8s.io/v1", Kind: "CustomResourceDefinition", Name: kind.String()}
	if definition, ok := q.View.AskFor(ref).(*cluster.Resource); ok {
		object := definition.Unpack()
		const status = "spec.versions.schema.openAPIV3Schema.properties.status.properties."
		ofStatus := func(path string) bool { return strings.HasPrefix(path, ".status.") }
		switch {
		case slices.ContainsFunc(custom.Texts(object, "spec.versions.additionalPrinterColumns.jsonPath"), ofStatus):
			return surely.only(finding.Possible).and(q.spec(definition, "its definition shows its status in a column"))
		case len(custom.Texts(object, status+"conditions.type"))+len(custom.Texts(object, status+"phase.type")) > 0:
			return yes(q.spec(definition, "its definition describes a status")).as("declared").only(finding.Possible)
		}
	}
	return yes().as("room").only(finding.Possible).aside(q.status(resource, "its kind has a status subresource"))
}
