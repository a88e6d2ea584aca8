package views

import (
	"strings"
	"testing"
	"testing/fstest"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/cluster/saved"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/ui/rows"
)

const shop = `
apiVersion: v1
kind: List
items:
- {apiVersion: v1, kind: Service, metadata: {name: web, namespace: shop}, spec: {selector: {app: web}, ports: [{name: http, port: 80, targetPort: 8080}]}}
- apiVersion: discovery.k8s.io/v1
  kind: EndpointSlice
  metadata: {name: web-1, namespace: shop, labels: {kubernetes.io/service-name: web}}
  endpoints:
  - {addresses: [10.0.0.1], targetRef: {kind: Pod, name: web-a}}
  - {addresses: [10.0.0.2], targetRef: {kind: Pod, name: web-b}, conditions: {ready: false}}
- apiVersion: networking.k8s.io/v1
  kind: Ingress
  metadata: {name: front, namespace: shop}
  spec:
    rules:
    - host: shop.example.com
      http:
        paths:
        - {path: /, backend: {service: {name: web, port: {name: http}}}}
        - {path: /old, backend: {service: {name: web, port: {number: 81}}}}
        - {path: /cart, backend: {service: {name: cart, port: {number: 80}}}}
- {apiVersion: v1, kind: ConfigMap, metadata: {name: settings, namespace: shop}}
- {apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data, namespace: shop}, spec: {volumeName: pv-1}, status: {phase: Bound, capacity: {storage: 2Gi}}}
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: web, namespace: shop, annotations: {meta.helm.sh/release-name: store}}
  spec:
    replicas: 0
    template:
      spec:
        containers: [{name: main, envFrom: [{configMapRef: {name: settings}}]}]
        volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]
- {apiVersion: v1, kind: Secret, metadata: {name: sh.helm.release.v1.store.v7, namespace: shop, labels: {owner: helm, name: store, version: "7", status: failed}}}
- apiVersion: gateway.networking.k8s.io/v1
  kind: Gateway
  metadata: {name: edge, namespace: shop}
  spec: {gatewayClassName: envoy, listeners: [{name: https, port: 443, protocol: HTTPS, hostname: "*.example.com"}]}
  status: {addresses: [{value: 192.0.2.9}]}
- apiVersion: gateway.networking.k8s.io/v1
  kind: HTTPRoute
  metadata: {name: pay, namespace: shop}
  spec: {parentRefs: [{name: edge}], hostnames: [pay.example.com], rules: [{matches: [{path: {value: /pay}}], backendRefs: [{name: web, port: 80}]}]}
- {apiVersion: example.com/v1, kind: Widget, metadata: {name: fine, namespace: shop}, status: {conditions: [{type: Ready, status: "True"}]}}
- apiVersion: example.com/v1
  kind: Widget
  metadata: {name: lamp, namespace: shop, ownerReferences: [{apiVersion: example.com/v1, kind: Widget, name: fine, controller: true}]}
  spec: {configMapRef: {name: settings}}
  status: {conditions: [{type: Ready, status: "False", reason: DialFailed, message: "cannot reach db://app:Xk29-hunter2@db \e[2J"}]}
`

func shopView(t *testing.T) *cluster.View {
	t.Helper()
	source, err := saved.OpenFS(fstest.MapFS{"shop.yaml": {Data: []byte(shop)}}, saved.Options{Now: time.Unix(1e9, 0)})
	if err != nil {
		t.Fatal(err)
	}
	source.Store().Cover(cluster.Services.Kind, "shop", cluster.Coverage{State: cluster.Complete})
	return source.Store().View()
}

func kindCalled(t *testing.T, view *cluster.View, word string) cluster.APIResource {
	t.Helper()
	for _, kind := range view.Listable() {
		if kind.Answers(word) {
			return kind
		}
	}
	t.Fatalf("no kind answers to %s", word)
	return cluster.APIResource{}
}

func wantWords(t *testing.T, lines []line, wanted ...string) {
	t.Helper()
	got := strings.Join(strings.Fields(text(lines)), " ")
	for _, want := range wanted {
		if !strings.Contains(got, want) {
			t.Errorf("no %q in\n%s", want, text(lines))
		}
	}
}

func TestAPageShowsWhatItsObjectConnects(t *testing.T) {
	view := shopView(t)
	for object, wanted := range map[string][]string{
		"svc web":       {"Routes Ingress/front HTTPRoute/pay", "Endpoints 1 of 2 ready 10.0.0.2 web-b not ready 10.0.0.1 web-a"},
		"ing front":     {"shop.example.com/ → web:http 1 of 2 ready", "/old → web:81 the Service has no such port", "/cart → cart:80 does not exist"},
		"cm settings":   {"Used by Deployment/web idle"},
		"pvc data":      {"Bound · 2Gi", "Volume PersistentVolume/pv-1 Used by Deployment/web"},
		"deploy web":    {"Helm release store · revision 7 · failed"},
		"gateway edge":  {"192.0.2.9", "https HTTPS *.example.com:443", "Routes HTTPRoute/pay"},
		"httproute pay": {"Hosts pay.example.com", "Parents Gateway/edge", "/pay → web:80 1 of 2 ready"},
		"widget lamp":   {"Health failing", "Refers to ConfigMap/settings", "Owner Widget/fine ok", `Conditions Ready False DialFailed: cannot reach db://app:[redacted]@db \x1b[2J`},
	} {
		word, name, _ := strings.Cut(object, " ")
		wantWords(t, Object{View: view, Object: view.Get(kindCalled(t, view, word).Ref("shop", name)), Now: view.Now()}.Lines(160), wanted...)
	}
}

func TestALinkShowsTheProblemOfWhatItLeadsTo(t *testing.T) {
	view := shopView(t)
	page := Object{View: view, Object: view.Get(cluster.ConfigMaps.Ref("shop", "settings")), FindingsOn: func(finding.Ref) []*finding.Finding {
		return []*finding.Finding{{Severity: finding.Critical}}
	}}
	wantWords(t, page.Lines(80), "Used by Deployment/web CRIT")
}

func TestTheLastWriteIsNotOneOfStatus(t *testing.T) {
	view, whole := shopView(t), &unstructured.Unstructured{}
	write := func(manager, subresource string, ago time.Duration) metav1.ManagedFieldsEntry {
		return metav1.ManagedFieldsEntry{Manager: manager, Subresource: subresource, Time: new(metav1.NewTime(view.Now().Add(-ago)))}
	}
	whole.SetManagedFields([]metav1.ManagedFieldsEntry{write("kubectl-edit", "", 5*time.Minute), write("helm", "", time.Hour), write("metallb", "status", 0)})
	page := Object{View: view, Object: view.Get(cluster.Services.Ref("shop", "web")), Whole: whole, Now: view.Now()}
	wantWords(t, page.Lines(80), "Last write 5m ago by kubectl-edit")
}

func TestASavedClusterListsItsKindsPlainly(t *testing.T) {
	view := shopView(t)
	listing := func(word string) Listing {
		kind := kindCalled(t, view, word)
		return Listing{View: view, Kind: kind, Objects: rows.ObjectsOf(kind, rows.PlainListing(view, kind, ""), view, nil, rows.Order{})}
	}
	widgets := listing("widgets")
	lines, _ := widgets.Rows(List[*rows.Object]{Rows: widgets.Objects.Rows, Width: 76})
	wantWords(t, lines, "HEALTH↑ NAMESPACE NAME STATUS AGE > failing shop lamp DialFailed ok shop fine")
	wantWords(t, widgets.Selected(widgets.Objects.Rows[0], 160), "db://app:[redacted]@db")
	wantWords(t, listing("roles").Empty(76), "Not captured: roles")
	wantWords(t, listing("cj").Empty(76), "Not captured: cronjobs")
}
