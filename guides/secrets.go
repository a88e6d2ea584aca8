package guides

import (
	"slices"
	"sync"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/fixes/edits"
	"github.com/podmend/podmend/internal/redact"
	"github.com/podmend/podmend/probes"
)

// secretsOf gives what hides the secrets that probes may quote about an object.
func (w *walker) secretsOf(object cluster.Object) *redact.Redactor {
	if slices.Contains(w.met, object) {
		return w.secrets
	}
	w.met, w.secrets = append(w.met, object), redact.For(w.view)
	switch object := object.(type) {
	case *corev1.Pod:
		redact.AskSettings(w.view, object)
	case *unstructured.Unstructured, *cluster.Resource:
		w.secrets = redact.For(w.view, object)
	}
	return w.secrets
}

// quotedFacts are the declared facts that hold free text from the cluster.
var quotedFacts = []string{"message", "path", "goodPath", "mended"}

// ownFacts are those that podmend words itself, or that only name something. Any other was read from a message, a log or the operator.
var ownFacts = sync.OnceValue(func() map[string]bool {
	own := map[string]bool{}
	for _, name := range standardFacts {
		own[name] = true
	}
	for _, name := range probes.Names() {
		probe, _ := probes.Named(name)
		for _, fact := range probe.Facts {
			own[fact.Name] = true
		}
		for _, value := range edits.After(name) {
			own[value.Name] = true
		}
	}
	for _, name := range quotedFacts {
		delete(own, name)
	}
	return own
})

// shown gives facts as they may go into a sentence: each with its secrets hidden.
func shown(view *cluster.View, facts probes.Facts) probes.Facts {
	secrets, hidden := redact.For(view), make(probes.Facts, len(facts))
	for name, value := range facts {
		switch {
		case slices.Contains(standardFacts, name):
			hidden[name] = value
		case ownFacts()[name]:
			hidden[name] = secrets.Known(value)
		default:
			hidden[name] = secrets.Text(value)
		}
	}
	return hidden
}

// shownEvidence also hides the secrets that have become known since the walk, as from a ConfigMap that another pod reads.
func shownEvidence(view *cluster.View, evidence []finding.Evidence) []finding.Evidence {
	secrets, hidden := redact.For(view), append([]finding.Evidence{}, evidence...)
	for i := range hidden {
		hidden[i].Text = secrets.Known(hidden[i].Text)
	}
	return hidden
}

// Revealed takes a walk again with nothing hidden, for the operator's eyes only.
func (l *Library) Revealed(view *cluster.View, walk Walk) Walk {
	bare, _ := l.Walk(view.Revealing(), walk.Start)
	if walk.Finding != nil && bare.Finding != nil {
		bare.Finding.Affected, bare.Finding.Severity = walk.Finding.Affected, walk.Finding.Severity // those of the whole scan
	}
	return bare
}
