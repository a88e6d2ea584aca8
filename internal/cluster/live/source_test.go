package live

import (
	"encoding/base64"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"k8s.io/client-go/rest"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/test/harness"
)

func TestAnOutageKeepsTheLastStateNamesItsCauseAndConverges(t *testing.T) {
	status := func(code int) func(*harness.Proxy) {
		return func(p *harness.Proxy) {
			p.Inject(harness.Any, harness.Status(code))
			p.Cut()
		}
	}
	for cause, begin := range map[string]func(*harness.Proxy){
		"refuses the connection": (*harness.Proxy).Stop,
		"no answer":              (*harness.Proxy).Freeze,
		"certificate expired":    (*harness.Proxy).ExpireCertificate,
		"credentials (401)":      status(http.StatusUnauthorized),
		"overloaded":             status(http.StatusTooManyRequests),
		"fails (503)":            status(http.StatusServiceUnavailable),
	} {
		t.Run(cause, func(t *testing.T) {
			f := newFixture(t, "a", "b")
			f.run()
			f.awaitPods("a", "b")
			begin(f.Proxy)
			stale := f.await(cause, func(view *cluster.View) bool { return strings.Contains(view.Connection.Problem, cause) })
			if len(podNames(stale)) != 2 || stale.Connection.LastHeard.IsZero() {
				t.Errorf("the last state is lost: %v, %+v", podNames(stale), stale.Connection)
			}
			f.change("DELETED", "a")
			f.change("ADDED", "c")
			f.Heal()
			f.awaitPods("b", "c")
		})
	}
}

func TestAWatchThatIsGoneListsAgainAndSweeps(t *testing.T) {
	f := newFixture(t, "a", "b")
	f.run()
	f.awaitPods("a", "b")
	f.Stop()
	f.Inject(func(r *http.Request) bool { return r.URL.Query().Get("resourceVersion") == "2" }, harness.Status(http.StatusGone))
	f.change("DELETED", "a")
	f.Start()
	f.awaitPods("b")
}

func TestPagesShowAsTheyArriveAndProveNothingMissing(t *testing.T) {
	var names []string
	for i := range firstPage + 5 {
		names = append(names, fmt.Sprintf("pod-%04d", i))
	}
	f := newFixture(t, names...)
	f.Inject(harness.Nth(2, harness.PathHas("/pods")), harness.Hang)
	f.run()
	half := f.await("half loaded", func(view *cluster.View) bool { return view.Count(cluster.Pods.Kind) == firstPage })
	if half.Missing(cluster.Pods.Kind, "shop", names[firstPage]) {
		t.Error("half a list proved a pod missing")
	}
	f.awaitPods(names...)
}

func TestForbiddenIsNotEmpty(t *testing.T) {
	f := newFixture(t, "a")
	f.Inject(func(r *http.Request) bool { return !strings.Contains(r.URL.Path, "/shop/pods") }, harness.Status(http.StatusForbidden))
	f.run()
	view := f.awaitPods("a")
	if view.Namespace != "shop" || view.NamespaceWhy == "" || !view.Coverage(cluster.Pods.Kind, "shop").Complete() {
		t.Errorf("no fallback to the namespace: %+v", view.Identity)
	}
	for _, coverage := range []cluster.Coverage{
		view.Coverage(cluster.Pods.Kind, ""), view.Coverage(cluster.Events.Kind, "shop"), view.Coverage(cluster.Nodes.Kind, ""),
	} {
		if coverage.State != cluster.Forbidden {
			t.Errorf("got %s, want forbidden", coverage)
		}
	}
}

func TestAServerThatIsStartingIsNotTakenToForbid(t *testing.T) {
	f := newFixture(t, "a")
	f.Stop()
	f.run()
	f.await("the outage", func(view *cluster.View) bool { return view.Connection.Problem != "" })
	f.Inject(harness.Nth(1, harness.PathHas("/pods")), harness.Status(http.StatusForbidden))
	f.Start()
	if view := f.awaitPods("a"); view.Namespace != "" {
		t.Errorf("it fell back to a namespace: %+v", view.Identity)
	}
}

func TestOneBrokenAPIIsAGapAndNotAnOutage(t *testing.T) {
	f := newFixture(t, "a")
	f.Inject(harness.PathHas("metallb.io"), harness.Status(http.StatusServiceUnavailable))
	f.run()
	if unseen := f.awaitPods("a").Unseen(); len(unseen) != 1 || unseen[0].What != "ipaddresspools" || !strings.Contains(unseen[0].Why, "503") {
		t.Errorf("unseen: %v", unseen)
	}
}

func TestASilentKubeletIsNamed(t *testing.T) {
	f := newFixture(t, "a")
	f.Inject(harness.PathHas("/log"), harness.Hang)
	f.run()
	if _, err := f.source.Log(t.Context(), cluster.LogRequest{Namespace: "shop", Pod: "a"}); err == nil || !strings.Contains(err.Error(), "kubelet") {
		t.Errorf("got %v", err)
	}
}

func TestAnExpiredTokenIsDated(t *testing.T) {
	token := "e30." + base64.RawURLEncoding.EncodeToString([]byte(`{"exp":1767225600}`)) + ".x"
	got := rejectedCredentials(&rest.Config{BearerToken: token}, time.Date(2026, 6, 1, 0, 0, 0, 0, time.UTC))
	if !strings.Contains(got, "token expired at 2026-01-01T00:00:00Z") {
		t.Error(got)
	}
}

func TestReadOnlyLetsOnlyReadsThrough(t *testing.T) {
	server := httptest.NewServer(http.NotFoundHandler())
	defer server.Close()
	const pod = "/api/v1/namespaces/shop/pods/web"
	for _, prefix := range []string{"", "/k8s/clusters/c-1"} {
		client, err := rest.HTTPClientFor(ReadOnly(&rest.Config{Host: server.URL + prefix}))
		if err != nil {
			t.Fatal(err)
		}
		for line, passes := range map[string]bool{
			"GET " + pod + "/log":                                         true,
			"GET /api/v1/namespaces/proxy/pods/exec":                      true,
			"POST /apis/authorization.k8s.io/v1/selfsubjectaccessreviews": true,

			"POST /apis/authorization.k8s.io/v1/subjectaccessreviews": false,
			"POST " + pod + "/eviction":                               false,
			"PUT " + pod:                                              false,
			"PATCH " + pod + "?dryRun=All":                            false,
			"DELETE " + pod:                                           false,
			"GET " + pod + "/exec?command=sh":                         false,
			"GET " + pod + "/attach":                                  false,
			"GET " + pod + "/portforward":                             false,
			"GET " + pod + "/log/../exec":                             false,
			"GET /api/v1/nodes/node1/proxy/run":                       false,
			"GET /api/v1/namespaces/shop/services/web:80/proxy/quit":  false,
		} {
			method, path, _ := strings.Cut(line, " ")
			request, _ := http.NewRequest(method, server.URL+prefix+path, nil)
			response, err := client.Do(request)
			if err == nil {
				response.Body.Close()
			}
			if (err == nil) != passes || err != nil && !errors.Is(err, ErrReadOnly) {
				t.Errorf("%s below %q: got %v", line, prefix, err)
			}
		}
	}
}
