package rows

import (
	"regexp"
	"slices"
	"strings"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/finding"
)

var (
	pastedURL  = regexp.MustCompile(`https?://[^\s"'<>()\[\]{}|,]*[\w/]`)
	pastedWord = regexp.MustCompile(`[A-Za-z0-9](?:[\w.-]*[A-Za-z0-9])?`)
)

// URLsIn finds those in a pasted alert or error.
func URLsIn(text string) []string { return pastedURL.FindAllString(text, -1) }

// namedKinds are those that an alert names, the ones that tell most first.
var namedKinds = []*cluster.Kind{
	cluster.Pods.Kind, cluster.Ingresses.Kind, cluster.Services.Kind, cluster.Deployments.Kind, cluster.StatefulSets.Kind,
	cluster.DaemonSets.Kind, cluster.CronJobs.Kind, cluster.Jobs.Kind, cluster.Claims.Kind, cluster.Nodes.Kind,
}

// ObjectsIn finds the objects that a pasted alert or error names, likeliest first: a name that follows its kind, as in
// pod="web-0" or Deployment shop/web, comes before a bare word, and one in a namespace that the text names before any other.
func ObjectsIn(view *cluster.View, text string) []finding.Ref {
	const mostWords, mostObjects = 300, 6
	words := pastedWord.FindAllString(strings.ToLower(text), mostWords)
	for _, word := range words {
		if name, rest, _ := strings.Cut(word, "."); strings.Contains(rest+".", ".svc.") { // a Service's full name
			namespace, _, _ := strings.Cut(rest, ".")
			words = append(words, "service", name, namespace)
		}
	}
	score := map[finding.Ref]int{}
	var found []finding.Ref
	for _, kind := range namedKinds {
		for _, namespace := range view.NamespacesOf(kind) {
			for i, word := range words {
				ref := kind.Ref(namespace, word)
				for _, ref := range objectOrSuccessor(view, ref) {
					if score[ref] == 0 {
						found = append(found, ref)
					}
					score[ref] = max(score[ref], weightOf(kind, ref, words, i))
				}
			}
		}
	}
	slices.SortStableFunc(found, func(a, b finding.Ref) int { return score[b] - score[a] })
	return found[:min(len(found), mostObjects)]
}

var replicaSuffix = regexp.MustCompile(`-[a-z0-9]{6,10}-[a-z0-9]{5}$`)

// objectOrSuccessor gives the object, or the Deployment of a pod that has gone since the alert.
func objectOrSuccessor(view *cluster.View, ref finding.Ref) []finding.Ref {
	if view.Get(ref) == nil && cluster.Pods.Is(ref) && strings.Count(ref.Name, "-") >= 2 && replicaSuffix.MatchString(ref.Name) {
		ref = cluster.Deployments.Ref(ref.Namespace, replicaSuffix.ReplaceAllString(ref.Name, ""))
	}
	if view.Get(ref) == nil {
		return nil
	}
	return []finding.Ref{ref}
}

func weightOf(kind *cluster.Kind, ref finding.Ref, words []string, at int) int {
	weight, before := 1, at-1
	if before > 0 && words[before] == ref.Namespace {
		before--
	}
	if before >= 0 && strings.HasPrefix(words[before], strings.ToLower(kind.Name)) {
		weight += 2
	}
	if ref.Namespace == "" || slices.Contains(words, ref.Namespace) {
		weight += 3
	}
	return weight
}
