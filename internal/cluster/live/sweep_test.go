package live

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"k8s.io/apimachinery/pkg/runtime/schema"
	kjson "sigs.k8s.io/json"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/cluster/custom"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/test/harness"
)

// serveKinds makes the server discover these kinds of example.com, each with one object whose phase is given on demand.
func (f *fixture) serveKinds(phase func() string, kinds ...string) {
	var resources []string
	for _, kind := range kinds {
		resources = append(resources, fmt.Sprintf(`{"name": "%ss", "kind": %q, "namespaced": true}`, strings.ToLower(kind), kind))
	}
	f.answer("/apis", `{"kind": "APIGroupList", "apiVersion": "v1", "groups": [{"name": "example.com", "versions": [{"groupVersion": "example.com/v1", "version": "v1"}]}]}`)
	f.answer("/apis/example.com/v1", `{"kind": "APIResourceList", "apiVersion": "v1", "resources": [`+strings.Join(resources, ",")+`]}`)
	f.Inject(harness.PathHas("/apis/example.com/v1/"), func(w http.ResponseWriter, r *http.Request, _ http.Handler) {
		w.Header().Set("Content-Type", "application/json")
		if harness.Watches(r) {
			_ = http.NewResponseController(w).Flush()
			<-r.Context().Done()
			return
		}
		fmt.Fprintf(w, `{"metadata": {"resourceVersion": "1"}, "items": [{"metadata": {"name": "one", "namespace": "shop", "resourceVersion": %[1]q},
			"spec": {"size": 3, "storeRef": {"name": "main"}}, "status": {"phase": %[1]q}}]}`, phase())
	})
}

func kindNamed(name string) schema.GroupKind {
	return schema.GroupKind{Group: "example.com", Kind: name}
}

func ready() string { return "Ready" }

func TestOnlySomeKindsAreWatchedAndTheRestStayCurrent(t *testing.T) {
	f := newFixture(t, "a")
	var kinds []string
	for i := range mostWatches + 5 {
		kinds = append(kinds, fmt.Sprint("Widget", i))
	}
	var phase atomic.Value
	phase.Store("Ready")
	f.serveKinds(func() string { return phase.Load().(string) }, kinds...)
	f.run()
	watches := func() (count int) {
		for _, request := range f.Requests() {
			if strings.Contains(request, "example.com") && strings.Contains(request, "watch=true") {
				count++
			}
		}
		return count
	}
	f.await("watching", func(*cluster.View) bool { return watches() >= mostWatches })
	if got := watches(); got != mostWatches {
		t.Errorf("it holds %d watches", got)
	}
	// The watches tell nothing, so only the kinds that are listed in turn see this.
	phase.Store("Failed")
	f.await("swept", func(view *cluster.View) bool { return len(view.Notable("shop")) == len(kinds)-mostWatches })
}

func TestOnlyWhatWasAskedForIsKeptWhole(t *testing.T) {
	f := newFixture(t, "a")
	f.serveKinds(ready, "Widget", "Gadget", "ScanReport", "AuditReport")
	f.asked = []string{"gadgets", "AuditReport.example.com"}
	f.run()
	view := f.awaitPods("a")
	for kind, want := range map[string][]string{"Widget": nil, "Gadget": {"3"}, "AuditReport": {"3"}} {
		object := view.Resources(kindNamed(kind))[0].Unpack()
		if got := custom.Texts(object, "spec.size"); !slices.Equal(got, want) || len(custom.References(object)) != 1 {
			t.Errorf("of a %s it keeps %v", kind, object)
		}
	}
	if slices.ContainsFunc(f.Requests(), func(request string) bool { return strings.Contains(request, "scanreports") }) {
		t.Error("it lists reports that nobody asked for")
	}
}

func TestKindsThatHangOrAreForbiddenAreFoldedAndHoldUpNoOther(t *testing.T) {
	f := newFixture(t, "a")
	kinds := []string{"Widget", "Locked1", "Locked2"}
	for i := range 2 * firstSweepRequests {
		kinds = append(kinds, fmt.Sprint("Dead", i+10))
	}
	f.Inject(harness.PathHas("/dead"), harness.Hang)
	f.Inject(harness.PathHas("/locked"), harness.Status(http.StatusForbidden))
	f.serveKinds(ready, kinds...)
	f.run()
	view := f.awaitPods("a")
	unseen := view.Unseen()
	if len(unseen) != 2 || unseen[0] != (finding.Unseen{What: "2 kinds of custom resource, such as locked1s.example.com", Why: "forbidden"}) ||
		!strings.HasPrefix(unseen[1].What, "32 kinds") || !strings.Contains(unseen[1].Why, "no answer") {
		t.Errorf("unseen: %v", unseen)
	}
	absent := func(kind string) bool {
		return view.Absent(finding.Ref{APIVersion: "example.com/v1", Kind: kind, Namespace: "shop", Name: "other"})
	}
	if !absent("Widget") || absent("Locked1") || absent("Dead10") {
		t.Error("only a complete list proves that something is missing")
	}
}

func TestAListThatIsCutShortIsNoList(t *testing.T) {
	const whole = `{"apiVersion": "v1", "items": [{"metadata": {"name": "a"}}, {"metadata": {"name": "b"}}], "metadata": {"resourceVersion": "7"}}`
	for length := range len(whole) + 1 {
		count := 0
		page, err := decodeList(strings.NewReader(whole[:length]), func(items kjson.Decoder) error { count++; return items.Decode(new(json.RawMessage)) })
		if complete := length == len(whole); complete != (err == nil) || complete && (count != 2 || page.ResourceVersion != "7") {
			t.Errorf("%s: %d items, %+v, %v", whole[:length], count, page, err)
		}
	}
}
