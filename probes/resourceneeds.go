package probes

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/cluster/custom"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/text/spelling"
)

func init() {
	register("resource-needs", "An object that the resource refers to, and needs, ails or is missing. Suspects it.", resourceNeeds).
		tells("ailing", "It ails, or what should make it does").
		tells("missing", "It does not exist").
		sets("lacks", "the kind of what is missing").
		sets("missing", "its name").
		sets("similar", "a near name that exists")
	register("need-at-work", "All that the resource waits for is still at work, within its time.", needAtWork)
	register("secret-maker", "A custom resource should make the Secret that the pod lacks, or lacks a key of. Suspects it.", secretMaker).
		tells("ailing", "It ails").
		tells("quiet", "It tells of no trouble").
		sets("maker", "its kind and name").
		sets("makerResource", "its name as kubectl takes it")
}

// needsOf lists the references on which a resource's present trouble can rest. Of two objects that fail for
// reasons of their own, one may well refer to the other, so a link counts only if it is known to be needed or is spoken of.
func (q Query) needsOf(resource *cluster.Resource) []cluster.Reference {
	said := strings.ToLower(resource.Health.Reason + " " + q.Facts["message"])
	return filter(q.View.References(resource), func(reference cluster.Reference) bool {
		waits := resource.Health.State != custom.Failing && cluster.Custom(reference.Ref)
		return reference.Needed || waits || namesIt(said, reference.Name) || strings.Contains(said, strings.ToLower(reference.Kind))
	})
}

// namesIt reports whether a text holds a name, and not merely a longer one.
func namesIt(text, name string) bool {
	return slices.Contains(strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(" \t\n\"'`/:,;()[]{}=\\", r) }), name) ||
		strings.HasSuffix(text, " "+name+".")
}

func resourceNeeds(q Query, resource *cluster.Resource) Result {
	ailing, missing := yes().as("ailing"), no(q.spec(resource, "nothing that it refers to is known to ail or to be missing"))
	said := strings.ToLower(q.Facts["message"])
	for _, need := range q.needsOf(resource) {
		object := q.View.Get(need.Ref)
		if cluster.Secrets.Is(need.Ref) && object == nil {
			if maker := q.makerOf(need.Namespace, need.Name); maker != resource {
				object = objectOrNil(maker)
			}
		}
		other, _ := object.(*cluster.Resource)
		switch named := namesIt(said, need.Name); {
		case other != nil && (other.Health.State.Ailing() || other.Health.State == custom.Silent && other.Vendor().Reports):
			// One that fails of itself is the cause only of what waits for it, or says so.
			if resource.Health.Secondhand() || named || resource.Health.Since.IsZero() || !other.Health.Since.After(resource.Health.Since.Add(settlingTime)) {
				ailing = ailing.and(q.summary(other)).suspecting(cluster.RefOf(other))
			}
		case missing.Answer != Yes && object == nil && (need.Needed || named) && !strings.HasPrefix(need.Field, "status.") && q.View.Absent(need.Ref):
			missing = yes(q.spec(resource, "%s names %s, which does not exist", need.Field, need.Ref.String())).as("missing").
				with("lacks", need.Kind).with("missing", need.Name).with("similar", spelling.Nearest(need.Name, q.namesBeside(need.Ref)))
		}
	}
	if len(ailing.Suspects) > 0 && missing.Answer != Yes {
		return ailing.only(finding.Likely)
	}
	return missing
}

func objectOrNil(resource *cluster.Resource) cluster.Object {
	if resource == nil {
		return nil
	}
	return resource
}

// namesBeside lists the objects of the same kind and namespace as ref.
func (q Query) namesBeside(ref finding.Ref) []string {
	objects, _ := q.neighbours(ref)
	return namesOf(objects)
}

func needAtWork(q Query, resource *cluster.Resource) Result {
	if resource.Health.State == custom.Failing {
		return no(q.status(resource, "it does not merely wait"))
	}
	for _, need := range q.needsOf(resource) {
		if other := ailingResource(q.View.Get(need.Ref)); other != nil && q.soonDone(other, 0) {
			return yes(q.summary(other))
		}
	}
	return no(q.status(resource, "it waits for nothing that is at work"))
}

// soonDone reports whether a resource is within its time, or waits for one that is.
func (q Query) soonDone(resource *cluster.Resource, depth int) bool {
	const longestLine = 6 // resources can depend on each other in a ring
	q.Facts = Facts{"message": resource.Health.Message}
	if resourceOverdue(q, resource).Answer != Yes {
		return true
	}
	return resource.Health.State == custom.Unready && depth < longestLine && slices.ContainsFunc(q.needsOf(resource), func(need cluster.Reference) bool {
		other := ailingResource(q.View.Get(need.Ref))
		return other != nil && q.soonDone(other, depth+1)
	})
}

// makerOf finds the resource that should make a Secret, or gives nil.
func (q Query) makerOf(namespace, secret string) *cluster.Resource {
	makers := filter(q.View.Notable(namespace), func(resource *cluster.Resource) bool { return slices.Contains(resource.Secrets, secret) })
	if ailing := first(makers, func(maker *cluster.Resource) bool { return maker.Health.State.Ailing() }); ailing != nil || len(makers) == 0 {
		return ailing
	}
	return makers[0]
}

func secretMaker(q Query, pod *corev1.Pod) Result {
	secret, lacksKey := strings.CutPrefix(q.Facts["holder"], cluster.Secrets.Name+"/")
	if q.Facts["lacks"] == cluster.Secrets.Name {
		secret = q.Facts["missing"]
	} else if !lacksKey {
		return no(q.spec(pod, "it lacks no Secret"))
	}
	maker := q.makerOf(pod.Namespace, secret)
	if maker == nil {
		return no(q.spec(pod, "no custom resource is known to make Secret %s", secret))
	}
	ref := cluster.RefOf(maker)
	result := yes(q.spec(maker, "%s %s should make Secret %s", maker.Kind, maker.Name, secret), q.summary(maker)).as("quiet").suspecting(ref).
		with("maker", maker.Kind+" "+maker.Name).with("makerResource", resourceName(ref))
	if maker.Health.State.Ailing() || maker.Health.State == custom.Silent || maker.Health.Behind {
		result = result.as("ailing")
	}
	// A first install looks like this.
	return result.provisionally(maker.Health.State != custom.Failing && !lacksKey && q.lately(maker.CreationTimestamp.Time))
}
