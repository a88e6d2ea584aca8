package cluster

import (
	"slices"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/podmend/podmend/internal/finding"
)

// parseRef reads "apiVersion Kind name".
func parseRef(text string) finding.Ref {
	words := strings.Fields(text)
	return refTo(words[0], words[1], "shop", words[2])
}

// chainOf makes objects, each controlled by the next.
func chainOf(links ...string) []Object {
	var objects []Object
	for i, link := range links {
		ref := parseRef(link)
		var object Object = &unstructured.Unstructured{Object: map[string]any{"apiVersion": ref.APIVersion, "kind": ref.Kind}}
		if !Custom(ref) {
			object = kindsByName[ref.Kind].New()
		}
		object.SetNamespace(ref.Namespace)
		object.SetName(ref.Name)
		if i+1 < len(links) {
			owner := strings.Fields(links[i+1])
			object.SetOwnerReferences([]metav1.OwnerReference{{APIVersion: owner[0], Kind: owner[1], Name: owner[2], Controller: new(true)}})
		}
		objects = append(objects, object)
	}
	return objects
}

func viewOf(objects ...Object) *View {
	store := NewStore(Identity{Mode: Saved})
	store.Put(objects...)
	return store.View()
}

func TestOwnerChains(t *testing.T) {
	const (
		pod, set, deployment = "v1 Pod p", "apps/v1 ReplicaSet web-1", "apps/v1 Deployment web"
		podSet, kafka        = "core.strimzi.io/v1beta2 StrimziPodSet brokers", "kafka.strimzi.io/v1beta2 Kafka events"
		rollout              = "argoproj.io/v1alpha1 Rollout web"
	)
	for name, c := range map[string]struct {
		chain []string
		// read is how many of the chain's objects are in the view; workload and builtin are places in the chain.
		read, workload, builtin int
	}{
		"a bare pod":                       {[]string{pod}, 1, 0, 0},
		"a Deployment":                     {[]string{pod, set, deployment}, 3, 2, 2},
		"an operator's Deployment":         {[]string{pod, set, deployment, kafka}, 4, 2, 2},
		"an operator's Job":                {[]string{pod, "batch/v1 Job init", kafka}, 3, 1, 1},
		"an owner that was not read":       {[]string{pod, podSet}, 1, 1, 0},
		"two custom resources":             {[]string{pod, podSet, kafka}, 2, 2, 0},
		"through a ReplicaSet":             {[]string{pod, set, rollout}, 2, 2, 1},
		"through another pod":              {[]string{pod, "v1 Pod driver", "sparkoperator.k8s.io/v1beta2 SparkApplication pi"}, 2, 2, 1},
		"a resource that a built-in owns":  {[]string{pod, podSet, "apps/v1 Deployment operator"}, 3, 1, 0},
		"a namesake of StatefulSet":        {[]string{pod, "apps.kruise.io/v1beta1 StatefulSet db"}, 2, 1, 0},
		"a namesake of Node is controller": {[]string{pod, "longhorn.io/v1beta2 Node n1"}, 1, 1, 0},
	} {
		t.Run(name, func(t *testing.T) {
			objects := chainOf(c.chain...)
			view := viewOf(objects[:c.read]...)
			var refs []finding.Ref
			for _, link := range c.chain {
				refs = append(refs, parseRef(link))
			}
			if got := view.Owners(objects[0]); !slices.Equal(got, refs[1:]) {
				t.Errorf("the owners are %v", got)
			}
			if got := view.Workload(objects[0]); got != refs[c.workload] {
				t.Errorf("the workload is %v", got)
			}
			if got := view.BuiltinOwner(objects[0]); got != refs[c.builtin] {
				t.Errorf("the built-in owner is %v", got)
			}
			if !slices.ContainsFunc(view.PodsOf(refs[c.workload]), func(pod *corev1.Pod) bool { return pod == objects[0] }) {
				t.Error("the workload lacks the pod")
			}
		})
	}
}

func TestANamesakeIsNotTheBuiltIn(t *testing.T) {
	volcano, builtin := chainOf("v1 Pod a", "batch.volcano.sh/v1alpha1 Job train"), chainOf("v1 Pod b", "batch/v1 Job train")
	view := viewOf(slices.Concat(volcano, builtin)...)
	if Jobs.Is(RefOf(volcano[1])) || !Jobs.Is(RefOf(builtin[1])) {
		t.Error("Is goes by the name alone")
	}
	for _, chain := range [][]Object{volcano, builtin} {
		ref := RefOf(chain[1])
		if pods := view.PodsOf(ref); RefOf(view.Get(ref)) != ref || len(pods) != 1 || pods[0] != chain[0] {
			t.Errorf("%+v has the pods %v", ref, pods)
		}
	}
}

func TestAReferenceAtAnyVersionFindsItsOwner(t *testing.T) {
	old, current := chainOf("v1 Pod a", "db.example.com/v1beta1 Cluster pg"), chainOf("v1 Pod b", "db.example.com/v1 Cluster pg")
	view := viewOf(old[0], current[0], current[1])
	if got := view.Workload(old[0]); got != parseRef("db.example.com/v1 Cluster pg") || len(view.PodsOf(got)) != 2 {
		t.Errorf("the workload is %+v, with %d pods", got, len(view.PodsOf(got)))
	}
}

func TestAnOwnerLoopEnds(t *testing.T) {
	objects := chainOf("v1 Pod p", "example.com/v1 A a", "example.com/v1 B b", "example.com/v1 A a")
	if got := viewOf(objects[:3]...).Owners(objects[0]); len(got) != 2 {
		t.Errorf("got %v", got)
	}
}

func TestSiblingsRunTheSameProgram(t *testing.T) {
	var objects []Object
	for name, image := range map[string]string{"a": "postgres", "b": "postgres", "c": "pgbouncer"} {
		pod, _ := chainOf("v1 Pod "+name, "db.example.com/v1 Cluster pg")[0].(*corev1.Pod)
		pod.Spec.Containers = []corev1.Container{{Name: "main", Image: image}}
		objects = append(objects, pod)
	}
	view := viewOf(objects...)
	pods := Pods.In(view, "shop")
	if got := view.Siblings(pods[0]); !slices.Equal(got, pods[:2]) {
		t.Errorf("got %v", got)
	}
}

func TestAnOwnerIsAskedForAndKeptWhileItsAnswerIs(t *testing.T) {
	const podSet, kafka = "core.strimzi.io/v1beta2 StrimziPodSet brokers", "kafka.strimzi.io/v1beta2 Kafka events"
	objects, need := chainOf("v1 Pod p", podSet, kafka), OwnerNeed{parseRef(podSet)}
	store := NewStore(Identity{Mode: Live})
	store.Put(objects[0])
	want := func(when, workload string) {
		t.Helper()
		if got := store.View().Workload(objects[0]); got != parseRef(workload) {
			t.Errorf("%s: the workload is %v", when, got)
		}
	}
	view, reads := store.View().Track()
	if view.PodsOf(parseRef(podSet)); len(reads.Needs()) > 0 {
		t.Errorf("listing pods asks for %v", reads.Needs())
	}
	if view.Workload(objects[0]); !reads.Partial() || !slices.Equal(reads.Needs(), []Need{need}) {
		t.Errorf("it asks for %v", reads.Needs())
	}
	complete := Coverage{State: Complete}
	store.Supply(need, Fetched{Coverage: complete, Object: objects[1]})
	want("supplied", kafka)
	if held := store.View().Judged(); len(held) > 0 {
		t.Errorf("what is not kept current is up for judgement: %v", held)
	}
	store.Supply(need, Fetched{Coverage: Coverage{State: Failed}})
	want("after a failed refresh", kafka)
	store.Supply(need, Fetched{Coverage: complete})
	want("gone", podSet)
	store.Supply(need, Fetched{Coverage: complete, Object: objects[1]})
	store.Forget(func(Need) bool { return true })
	want("forgotten", podSet)
}
