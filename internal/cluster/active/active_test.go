package active

import (
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"os/exec"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"

	"k8s.io/client-go/rest"

	"github.com/podmend/podmend/internal/cluster"
)

func runOne(t *testing.T, check cluster.Check, serve http.HandlerFunc) cluster.Checked {
	t.Helper()
	server := httptest.NewServer(serve)
	defer server.Close()
	results, err := Run(t.Context(), &rest.Config{Host: server.URL}, []cluster.Check{check})
	if err != nil {
		t.Fatal(err)
	}
	return results[0]
}

var web = cluster.Pods.Ref("shop", "web")

func TestTheProxysOwnAnswerIsNotTheTargets(t *testing.T) {
	own := func(message string) string {
		return fmt.Sprintf(`{"kind": "Status", "apiVersion": "v1", "message": %q}`, message)
	}
	for _, c := range []struct {
		status  int
		body    string
		outcome cluster.CheckOutcome
		fails   bool
	}{
		{200, "ok", cluster.Answered, false},
		{404, "not found", cluster.Answered, false},
		{503, `{"kind": "Problem", "message": "dial tcp 10.0.0.9:5432: connect: connection refused"}`, cluster.Answered, true},
		{503, own("error trying to reach service: dial tcp 10.244.2.9:8000: connect: connection refused"), cluster.Refused, true},
		{503, own("error trying to reach service: dial tcp 10.244.2.9:8000: i/o timeout"), cluster.NoAnswer, false},
		{503, own("error trying to reach service: malformed HTTP response"), cluster.NotRun, false},
		{403, own(`pods "web" is forbidden`), cluster.NotRun, false},
	} {
		got := runOne(t, cluster.Check{Kind: cluster.Get, To: web, Port: 8080, Path: "/a%20b/"}, func(w http.ResponseWriter, r *http.Request) {
			if want := "GET /api/v1/namespaces/shop/pods/http:web:8080/proxy/a%20b/"; r.Method+" "+r.RequestURI != want {
				t.Errorf("%s %s, want %s", r.Method, r.RequestURI, want)
			}
			http.Error(w, c.body, c.status)
		})
		if got.Outcome != c.outcome || got.Fails() != c.fails {
			t.Errorf("%d %s: %+v", c.status, c.body, got)
		}
	}
}

func TestAGetGoesNowhereElse(t *testing.T) {
	var requests atomic.Int32
	redirect := func(w http.ResponseWriter, r *http.Request) {
		if requests.Add(1); !strings.Contains(r.URL.Path, "/proxy/") {
			t.Errorf("it asked for %s", r.URL)
		}
		http.Redirect(w, r, "/api/v1/secrets", http.StatusFound)
	}
	got := runOne(t, cluster.Check{Kind: cluster.Get, To: web, Port: 80, Path: "/"}, redirect)
	if got.Status != http.StatusFound || requests.Swap(0) != cluster.CheckTries {
		t.Errorf("a redirect gave %+v", got)
	}
	for _, path := range []string{"/../../secrets", "/a/%2e%2e/%2E%2E/exec", "@elsewhere"} {
		if got := runOne(t, cluster.Check{Kind: cluster.Get, To: web, Port: 80, Path: path}, redirect); got.Ran() || requests.Load() > 0 {
			t.Errorf("%s gave %+v", path, got)
		}
	}
}

// The kubelet's wording is that of 1.34, cut to a few fields.
func TestFiguresOfAContainerThatWasNeverThrottled(t *testing.T) {
	got := runOne(t, cluster.Check{Kind: cluster.Measure, To: web, Node: "n1"}, func(w http.ResponseWriter, r *http.Request) {
		if strings.HasSuffix(r.URL.Path, "/nodes/n1/proxy/metrics/cadvisor") {
			fmt.Fprintln(w, `container_cpu_cfs_periods_total{container="main",namespace="shop",pod="web"} 900 1798617600000`)
			return
		}
		fmt.Fprint(w, `{"pods": [{"podRef": {"name": "web", "namespace": "shop"},
			"containers": [{"name": "main", "cpu": {"usageNanoCores": 28100000}, "memory": {"workingSetBytes": 4096}}],
			"volume": [{"name": "data", "usedBytes": 9, "availableBytes": 1, "inodes": 5, "inodesFree": 0, "pvcRef": {"name": "db"}}]}]}`)
	})
	if got.Usage[0] != (cluster.Usage{Container: "main", MilliCPU: 28, MemoryBytes: 4096}) ||
		got.Volumes[0] != (cluster.VolumeUsage{Volume: "data", Claim: "db", UsedBytes: 9, AvailableBytes: 1, NoInodes: true}) {
		t.Errorf("%+v", got)
	}
}

func TestTheScriptWithThisMachinesTools(t *testing.T) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	port := strconv.Itoa(listener.Addr().(*net.TCPAddr).Port)
	connect := func(environment ...string) (string, int) {
		command := exec.Command("sh", "-c", script, "podmend", "connect", "127.0.0.1", port, "2")
		command.Env = append(command.Environ(), environment...)
		output, _ := command.Output()
		return string(output), command.ProcessState.ExitCode()
	}
	if output, _ := connect(); output != "try\nok\ntry\nok\n" {
		t.Errorf("an open port gave %q", output)
	}
	_ = listener.Close()
	if output, _ := connect(); strings.Count(output, "failed ") != 2 || !strings.Contains(output, "refused") {
		t.Errorf("a closed port gave %q", output)
	}
	if output, exit := connect("PATH=" + t.TempDir()); exit != 127 {
		t.Errorf("with no tools it gave %q, and exit %d", output, exit)
	}
}
