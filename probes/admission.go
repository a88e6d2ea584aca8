package probes

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/text/spelling"
)

func init() {
	register("pods-missing", "The workload has fewer pods than it wants, because none can be created.", podsMissing).
		sets("message", "the refusal").
		sets("tally", "how many pods it has, of how many")
	register("account-missing", "The workload's ServiceAccount does not exist.", accountMissing).
		sets("account", "its name").
		sets("similar", "a near name that exists")
	register("priority-missing", "The workload's PriorityClass does not exist.", priorityMissing).
		sets("class", "its name").
		sets("similar", "a near name that exists")
	register("security-denied", "Pod Security admission refuses the pods.", securityDenied).
		sets("level", "the level that the namespace enforces").
		sets("violations", "the checks that the pods fail").
		sets("curable", "set if they only lack settings, and ask for nothing forbidden")
}

// creator gives the object that makes a workload's pods, and how many it wants and has.
func (q Query) creator(workload cluster.Object) (creator cluster.Object, wanted, current int32) {
	switch w := workload.(type) {
	case *appsv1.Deployment:
		if history := q.View.History(cluster.RefOf(w)); len(history) > 0 {
			workload = q.View.Get(history[0].Ref)
		}
	case *batchv1.Job:
		over := cluster.JobFailure(w) != nil || cluster.JobSucceeded(w)
		elsewhere := ptr.Deref(w.Spec.ManagedBy, batchv1.JobControllerName) != batchv1.JobControllerName
		hasRun := w.Status.Succeeded+w.Status.Failed > 0 || len(q.View.PodsOf(cluster.RefOf(w))) > 0 // ignored failures are not counted
		betweenPods := hasRun && len(q.refusalsOf(w)) == 0
		if over || elsewhere || betweenPods || ptr.Deref(w.Spec.Suspend, false) {
			return w, 0, 0
		}
		return w, 1, w.Status.Active
	}
	replicas, _ := cluster.ReplicasOf(workload)
	return workload, replicas.Wanted, replicas.Current
}

func podsMissing(q Query, workload cluster.Object) Result {
	replicas, counted := cluster.ReplicasOf(workload)
	owner, _ := cluster.Controller(workload)
	if counted && replicas.RolledOut() || workload.GetDeletionTimestamp() != nil || owner.Kind == cluster.Deployments.Name {
		return no()
	}
	creator, wanted, current := q.creator(workload)
	if current >= wanted {
		return no()
	}
	state := countOf(int(current), int(wanted))
	result := yes(q.status(creator, "it has %s", state)).with("tally", state).showing(state)
	refusals := q.refusalsOf(creator)
	for _, refusal := range refusals {
		if !q.refuted(workload, refusal.message) {
			return result.and(refusal.evidence).with("message", refusal.message).since(refusal.since)
		}
	}
	// With no refusal, the controller may just be waiting for a pod that has troubles of its own.
	pods := filter(q.View.PodsOf(cluster.RefOf(workload)), func(pod *corev1.Pod) bool { return !cluster.Finished(pod) })
	podless := len(pods) == 0 && q.View.Coverage(cluster.Pods.Kind, workload.GetNamespace()).Complete()
	if len(refusals) > 0 || !podless || !q.settledFor(workload, creator, time.Minute) {
		return no()
	}
	silence := q.listing(cluster.Events.Kind, workload.GetNamespace(), "nothing says why")
	return result.and(silence).since(creator.GetCreationTimestamp().Time)
}

// settledFor reports whether nothing has happened to a workload for a while. A manifest that no
// server has stored has no age, and says nothing about a cluster.
func (q Query) settledFor(workload, creator cluster.Object, quiet time.Duration) bool {
	latest := creator.GetCreationTimestamp().Time
	if deployment, ok := workload.(*appsv1.Deployment); latest.IsZero() || ok && deployment.Spec.Paused {
		return false
	}
	// It was scaled this moment, and the event that says so has not come yet.
	if set, ok := creator.(*appsv1.ReplicaSet); ok && set.Status.ObservedGeneration > 0 && set.Status.ObservedGeneration < set.Generation {
		return false
	}
	for _, object := range []cluster.Object{workload, creator} {
		if events := q.View.EventsOf(object); len(events) > 0 && cluster.LastSeen(events[0]).After(latest) {
			latest = cluster.LastSeen(events[0])
		}
	}
	return q.View.Elapsed(latest, quiet)
}

type creationRefusal struct {
	message  string
	evidence finding.Evidence
	since    time.Time
}

// refusalsOf lists why pods could not be created, newest first. A condition keeps its first message
// but never expires.
func (q Query) refusalsOf(creator cluster.Object) []creationRefusal {
	var refusals []creationRefusal
	success := q.latestEvent(creator, "SuccessfulCreate")
	for _, event := range q.View.EventsOf(creator) {
		// A StatefulSet's success may be only that of a claim.
		if success != nil && cluster.LastSeen(success).After(cluster.LastSeen(event)) && !strings.Contains(success.Message, "Claim") {
			break
		}
		if event.Reason == "FailedCreate" && !strings.Contains(event.Message, "being terminated") {
			refusals = append(refusals, creationRefusal{event.Message, q.event(event), cluster.FirstSeen(event)})
		}
	}
	failure, ok := conditionOf(creator, "ReplicaFailure")
	if ok && failure.status == "True" && !strings.Contains(failure.message, "being terminated") {
		since, _ := time.Parse(time.RFC3339, failure.changed)
		refusals = append(refusals, creationRefusal{failure.message, q.status(creator, "%s", failure.message), since})
	}
	return refusals
}

// refuted reports whether what a refusal complained of has been put right since.
func (q Query) refuted(workload cluster.Object, message string) bool {
	namespace, spec := workload.GetNamespace(), &cluster.Template(workload).Spec
	switch read := reading("admission", "", message); read.Case {
	case "service-account":
		account := read.Facts["account"]
		return account != accountOf(spec) || q.View.Get(cluster.ServiceAccounts.Ref(namespace, account)) != nil
	case "priority-class":
		class := read.Facts["class"]
		return class != spec.PriorityClassName || q.View.Get(cluster.PriorityClasses.Ref("", class)) != nil
	case "quota":
		return all(parseQuotaRefusals(message), func(refusal quotaRefusal) bool { return q.quotaHasRoom(namespace, refusal) })
	}
	if groups := webhookCall.FindStringSubmatch(message); groups != nil {
		hook := first(q.webhooks(), func(hook webhook) bool { return hook.name == groups[1] })
		return hook.name != "" && !hook.blocks || hook.name == "" && q.webhooksKnown()
	}
	return false
}

func accountOf(spec *corev1.PodSpec) string {
	return cmp.Or(spec.ServiceAccountName, spec.DeprecatedServiceAccount, "default")
}

func accountMissing(q Query, workload cluster.Object) Result {
	template, namespace := cluster.Template(workload), workload.GetNamespace()
	if template == nil {
		return no()
	}
	account, message := accountOf(&template.Spec), q.Facts["message"]
	absent := q.View.Missing(cluster.ServiceAccounts.Kind, namespace, account)
	if reading("admission", "", message).Case != "service-account" && (message != "" || !absent) {
		return no(q.spec(workload, "nothing is said against ServiceAccount %s", account))
	}
	similar := spelling.Nearest(account, namesOf(cluster.ServiceAccounts.In(q.View, namespace)))
	return yes(q.listing(cluster.ServiceAccounts.Kind, namespace, "there is no ServiceAccount %s in %s", account, namespace)).
		agreedIf(absent).with("account", account).with("similar", similar)
}

func priorityMissing(q Query, workload cluster.Object) Result {
	read := reading("admission", "", q.Facts["message"])
	if read.Case != "priority-class" {
		return no(q.spec(workload, "nothing is said against its priority"))
	}
	class := read.Facts["class"]
	names := filter(namesOf(cluster.PriorityClasses.All(q.View)), func(name string) bool { return !strings.HasPrefix(name, "system-") })
	absent := q.View.Missing(cluster.PriorityClasses.Kind, "", class)
	return yes(q.listing(cluster.PriorityClasses.Kind, "", "there is no PriorityClass %s", class)).
		agreedIf(absent).with("class", class).with("similar", spelling.Nearest(class, names))
}

var (
	explanation = regexp.MustCompile(` \([^()]*(?:\([^()]*\)[^()]*)*\)`)
	// A securityContext cures these without taking away anything that the pod asked for.
	curable = []string{"allowPrivilegeEscalation != false", "unrestricted capabilities", "runAsNonRoot != true", "seccompProfile"}
)

func securityDenied(q Query, workload cluster.Object) Result {
	read := reading("admission", "", q.Facts["message"])
	if read.Case != "pod-security" {
		return no(q.spec(workload, "Pod Security does not object"))
	}
	level, violations := read.Facts["level"], explanation.ReplaceAllString(read.Facts["violations"], "")
	enforced := q.View.NamespaceLabels(workload.GetNamespace())["pod-security.kubernetes.io/enforce"]
	result := yes().with("level", level).with("violations", violations).agreedIf(enforced == level)
	onlyLacks := all(strings.Split(violations, ", "), func(violation string) bool { return slices.Contains(curable, violation) })
	if onlyLacks && !strings.Contains(read.Facts["violations"], "must not") {
		return result.with("curable", "yes")
	}
	return result
}
