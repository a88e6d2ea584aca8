package probes

import (
	"cmp"
	"path"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/cluster/custom"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/text/shell"
	"github.com/podmend/podmend/internal/text/spelling"
)

func init() {
	register("resource-needs", "An object that the resource refers to, and needs, is unwell or is missing. Suspects it.", resourceNeeds).
		tells("ailing", "It is unwell, or what should make it is").
		tells("missing", "It does not exist").
		sets("lacks", "the kind of what is missing").
		sets("missing", "its name").
		sets("similar", "a near name that exists")
	register("need-at-work", "Something that the resource waits for is still at work, within its time.", needAtWork)
	register("secret-maker", "A custom resource should make the Secret that the pod lacks, or lacks a key of. Suspects it.", secretMaker).
		tells("ailing", "It is unwell").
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
		// "Source artifact not found" speaks of a sourceRef, whatever its kind.
		role, _, _ := strings.Cut(path.Ext(reference.Field)[1:], "Ref")
		return reference.Needed || waits || namesIt(said, reference.Name) || namesIt(said, strings.ToLower(role)) ||
			strings.Contains(said, strings.ToLower(reference.Kind))
	})
}

// namesIt reports whether a text holds a name, and not merely a longer one.
func namesIt(text, name string) bool {
	separates := func(r rune) bool { return strings.ContainsRune(" \t\n\"'`/:,;()[]{}=\\", r) }
	return slices.Contains(strings.FieldsFunc(strings.TrimSuffix(text, "."), separates), name)
}

func resourceNeeds(q Query, resource *cluster.Resource) Result {
	ailing := yes().as("ailing").only(finding.Likely)
	for _, need := range q.needsOf(resource) {
		object := q.View.Get(need.Ref)
		other, _ := object.(*cluster.Resource)
		if cluster.Secrets.Is(need.Ref) && object == nil {
			other = q.makerOf(need.Namespace, need.Name)
		}
		stated := !strings.HasPrefix(need.Field, "status.") && (need.Needed || namesIt(strings.ToLower(q.Facts["message"]), need.Name))
		switch {
		case other == resource:
		case other != nil && (other.Health.State.Ailing() || other.Health.State == custom.Silent && other.Vendor().Reports):
			ailing = ailing.and(q.summary(other)).suspecting(cluster.RefOf(other))
		case stated && q.View.Absent(need.Ref):
			return yes(q.spec(resource, "%s names %s, which does not exist", need.Field, need.String())).as("missing").
				with("lacks", need.Kind).with("missing", need.Name).with("similar", spelling.Nearest(need.Name, q.namesBeside(need.Ref)))
		}
	}
	if len(ailing.Suspects) == 0 {
		return no(q.spec(resource, "nothing that it refers to is known to be unwell or to be missing"))
	}
	return ailing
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
	waits := resource.Health.State == custom.Unready && depth < longestLine
	return waits && slices.ContainsFunc(q.needsOf(resource), func(need cluster.Reference) bool {
		other := ailingResource(q.View.Get(need.Ref))
		return other != nil && q.soonDone(other, depth+1)
	})
}

// makerOf finds the resource that should make a Secret, or gives nil.
func (q Query) makerOf(namespace, secret string) *cluster.Resource {
	makers := filter(q.View.Notable(namespace), func(resource *cluster.Resource) bool { return slices.Contains(resource.Secrets, secret) })
	return cmp.Or(first(makers, func(maker *cluster.Resource) bool { return maker.Health.State.Ailing() }), cmp.Or(makers...))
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
	result := yes(q.spec(maker, "%s %s should make Secret %s", maker.Kind, maker.Name, secret), q.summary(maker)).
		as("quiet").suspecting(ref).with("maker", maker.Kind+" "+maker.Name).with("makerResource", shell.Argument(ref))
	if maker.Health.State.Ailing() || maker.Health.State == custom.Silent || maker.Health.Behind {
		result = result.as("ailing")
	}
	// A first install looks like this.
	return result.provisionally(maker.Health.State != custom.Failing && !lacksKey && q.lately(maker.CreationTimestamp.Time))
}
