package probes

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	corev1 "k8s.io/api/core/v1"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/cluster/custom"
	"github.com/podmend/podmend/internal/cluster/health"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/text/logtext"
	"github.com/podmend/podmend/internal/vendors"
)

var controllerFacts = []Term{
	{"controller", "the name of the controller's workload"},
	{"controllerResource", "the same as kubectl takes it"},
	{"controllerNamespace", "its namespace"},
}

func init() {
	register("controller-state", "It is known how the resource's controller is. Suspects its workload, and its pods if they fail.",
		controllerState, "is").
		tells("failing", "It has no ready pod").
		tells("stopped", "It is scaled to zero").
		tells("refused", "Its log says that RBAC refuses it").
		tells("absent", "No workload in the cluster looks like it").
		tells("running", "It runs").
		setsAll(controllerFacts).
		sets("account", "the service account that is refused").
		sets("verb", "what it may not do").
		sets("refusedResource", "to which resource")
	register("controller-says", "The log of the resource's controller tells of a failure with it.", controllerSays).
		setsAll(controllerFacts).setsAll(lineFact)
}

// productWords are those by which a kind's controller is likely to be named: "kafka" and "strimzi" for kafka.strimzi.io.
func productWords(resource *cluster.Resource) []string {
	const shortest = 3
	words := filter(strings.Split(resource.Group(), "."), func(word string) bool {
		return len(word) >= shortest && !slices.Contains(vendors.Status().CommonGroupWords, word)
	})
	for i := range words {
		words[i] = strings.TrimSuffix(words[i], "s")
	}
	return words
}

// A candidate is a workload that may be a controller.
type candidate struct {
	ref finding.Ref
	// names are its own, its containers' and its images'. Text also has its namespace and its images' paths.
	names []string
	text  string
	// named says that it is called an operator, a controller or the like.
	named bool
}

func candidateOf(workload cluster.Object) candidate {
	name := workload.GetName()
	c := candidate{ref: cluster.RefOf(workload), names: []string{name}, text: workload.GetNamespace() + " " + name}
	for _, container := range cluster.Template(workload).Spec.Containers {
		image, _, _ := strings.Cut(path.Base(container.Image), ":")
		c.names, c.text = append(c.names, container.Name, image), c.text+" "+container.Image
	}
	c.named = slices.ContainsFunc(c.names, vendors.Status().ControllerName.MatchString)
	return c
}

type candidatesKey struct{}

type controllerKey struct{ group, kind, reporter string }

// candidates is no input of a walk, which would else run again whenever any workload changed. The walk is renewed with time.
func (q Query) candidates() []*candidate {
	kinds := []*cluster.Kind{cluster.Deployments.Kind, cluster.StatefulSets.Kind, cluster.DaemonSets.Kind}
	for _, kind := range kinds {
		q.View.Coverage(kind, q.View.Namespace)
	}
	return cluster.Shared(q.View.Untracked(), candidatesKey{}, func(view *cluster.View) (all []*candidate) {
		kept := cluster.Lasting(view, func() *keptCandidates { return &keptCandidates{} })
		kept.mu.Lock()
		defer kept.mu.Unlock()
		next := make(map[cluster.Object]*candidate, len(kept.of))
		for _, kind := range kinds {
			for _, namespace := range view.NamespacesOf(kind) {
				for _, workload := range view.Objects(kind, namespace) {
					if next[workload] = kept.of[workload]; next[workload] == nil {
						next[workload] = new(candidateOf(workload))
					}
					all = append(all, next[workload])
				}
			}
		}
		kept.of = next
		return all
	})
}

// keptCandidates spares each view the reading of thousands of workloads that have not changed.
type keptCandidates struct {
	mu sync.Mutex
	of map[cluster.Object]*candidate
}

// helperName matches the workloads that come with a controller, and are named after it.
var helperName = regexp.MustCompile(`webhook|injector|admission|metrics|cert-controller|dashboard|exporter`)

// controllerOf finds the workload that reconciles a resource: by its known name, by the field manager that
// wrote the status, or by the words of its group. Nothing in a cluster states it, so this is never more than likely.
func (q Query) controllerOf(resource *cluster.Resource) finding.Ref {
	candidates, reporter := q.candidates(), custom.WritesOf(resource.Unpack()).Reporter
	// Half of all operators are built as a program named manager.
	if vendors.Status().ControllerName.FindString(reporter) == reporter || strings.HasPrefix(reporter, "kube") {
		reporter = ""
	}
	key := controllerKey{resource.Group(), resource.Kind, reporter}
	return cluster.Shared(q.View.Untracked(), key, func(*cluster.View) (best finding.Ref) {
		most, known, words := 0, resource.Vendor().Controller, productWords(resource)
		for _, c := range candidates {
			if score := c.likeness(resource.Kind, known, reporter, words); score > most && !helperName.MatchString(c.ref.Name) {
				best, most = c.ref, score
			}
		}
		return best
	})
}

// likeness rates how much a workload looks like a resource's controller. Zero means not at all.
func (c candidate) likeness(kind string, known *regexp.Regexp, reporter string, words []string) (score int) {
	switch {
	case known != nil && known.MatchString(c.ref.Name):
		score = 100
	case slices.Contains(c.names, reporter) && reporter != "":
		score = 50
	case !c.named || cluster.DaemonSets.Is(c.ref) || known != nil:
		return 0
	}
	score += len(filter(words, func(word string) bool { return strings.Contains(c.text, word) }))
	// Many vendors have a kind named Cluster, so the kind counts by itself only where the group has no telling word.
	if (score > 0 || len(words) == 0) && strings.HasPrefix(strings.ReplaceAll(c.ref.Name, "-", ""), strings.ToLower(kind)) {
		score++
	}
	return score
}

// controllerAbsent reports whether every workload has been seen, and none has a word in common with the kind.
func (q Query) controllerAbsent(resource *cluster.Resource) bool {
	words := productWords(resource)
	seen := q.View.Namespace == "" && q.View.Coverage(cluster.Deployments.Kind, systemNamespace).Complete()
	if resource.Vendor().Controller != nil {
		return seen && !slices.ContainsFunc(q.candidates(), func(c *candidate) bool {
			return slices.ContainsFunc(c.names, resource.Vendor().Controller.MatchString) && !helperName.MatchString(c.ref.Name)
		})
	}
	if len(words) == 0 {
		words = []string{strings.ToLower(resource.Kind)}
	}
	// A Gateway's controller is named in its class, and may be the cloud's.
	return seen && resource.Vendor().Role == "" &&
		!slices.ContainsFunc(q.candidates(), func(c *candidate) bool { return containsAny(strings.Join(c.names, " "), words) })
}

func (r Result) withController(controller finding.Ref) Result {
	return r.with("controller", controller.Name).with("controllerResource", resourceName(controller)).
		with("controllerNamespace", controller.Namespace)
}

var refusal = regexp.MustCompile(`User \\?"(system:serviceaccount:[\w.:-]+)\\?" ` +
	`cannot (\w+) resource \\?"([\w./-]+)\\?" in API group \\?"([\w.-]*)\\?"`)

func controllerState(q Query, resource *cluster.Resource) Result {
	result := q.controllerState(resource)
	if result.Answer == Yes && len(q.Params.Is) > 0 && !slices.Contains(q.Params.Is, result.Case) {
		return Result{Answer: No, Evidence: result.Evidence, Facts: result.Facts}
	}
	return result
}

func (q Query) controllerState(resource *cluster.Resource) Result {
	controller := q.controllerOf(resource)
	workload := q.View.Get(controller)
	if workload == nil {
		if q.controllerAbsent(resource) {
			return yes(q.listing(cluster.Deployments.Kind, "", "no workload looks like a controller for %s", resource.Group())).as("absent")
		}
		return no(q.listing(cluster.Deployments.Kind, "", "podmend cannot tell which workload is its controller"))
	}
	replicas, _ := cluster.ReplicasOf(workload)
	pods := q.View.PodsOf(controller)
	result := yes(q.status(workload, "its controller seems to be %s, with %s ready", controller.String(),
		countOf(int(replicas.Ready), int(replicas.Wanted)))).withController(controller).only(finding.Likely)
	crashing := func(pod *corev1.Pod) bool { return !cluster.Ready(pod) || len(health.Crashing(q.View, pod)) > 0 }
	if replicas.Wanted == 0 {
		return result.as("stopped").suspecting(controller)
	}
	// One that is refused often ends for that, so its log comes first.
	if log, line := q.controllerLine(pods, func(line string) bool { return stillRefused(line, resource) }); line != "" {
		groups := refusal.FindStringSubmatch(line)
		return result.as("refused").and(log.evidence(line)).suspecting(controller).with("account", groups[1]).with("verb", groups[2]).
			with("refusedResource", strings.TrimSuffix(groups[3]+"."+groups[4], "."))
	}
	if (len(pods) > 0 || replicas.Ready == 0) && all(pods, crashing) {
		return result.as("failing").suspecting(controller).suspecting(refsOf(pods)...)
	}
	return result.as("running").suspecting(controller)
}

// stillRefused matches a refusal that keeps a controller from this resource: one for its group, or for filling a cache, which it waits for.
func stillRefused(line string, resource *cluster.Resource) bool {
	groups := refusal.FindStringSubmatch(line)
	return groups != nil && (groups[4] == resource.Group() || groups[2] == "list" || strings.HasPrefix(groups[3], "leases"))
}

// controllerLine finds the last line that passes a test, near the end of a log of a controller's first pods. Only one of them leads.
func (q Query) controllerLine(pods []*corev1.Pod, test func(string) bool) (containerLog, string) {
	const mostPods, recentLines = 2, 60
	for _, pod := range pods[:min(len(pods), mostPods)] {
		named := first(pod.Spec.Containers, func(c corev1.Container) bool { return vendors.Status().ControllerName.MatchString(c.Name) })
		if len(pod.Spec.Containers) == 0 || pod.Status.Phase == corev1.PodPending {
			continue
		}
		log := q.runLog(pod, cmp.Or(named.Name, pod.Spec.Containers[0].Name))
		for _, line := range slices.Backward(log.Lines[max(len(log.Lines)-recentLines, 0):]) {
			if test(line) {
				if message := logtext.Message(line); test(message) {
					return log, message
				}
				return log, line
			}
		}
	}
	return containerLog{}, ""
}

func controllerSays(q Query, resource *cluster.Resource) Result {
	controller := q.controllerOf(resource)
	if controller.IsZero() {
		return no(q.listing(cluster.Deployments.Kind, "", "podmend cannot tell which workload is its controller"))
	}
	log, line := q.controllerLine(q.View.PodsOf(controller), func(line string) bool {
		return strings.Contains(line, resource.Name) && namesIt(line, resource.Name) && strings.Contains(line, resource.Namespace) &&
			logtext.Failure(logtext.Message(line))
	})
	if line == "" {
		return no(q.listing(cluster.Deployments.Kind, controller.Namespace, "%s has logged no failure with it lately", controller.Name)).
			withController(controller)
	}
	return yes(log.evidence(line)).withController(controller).with("line", shorten(line, 200))
}
