package guides_test

import (
	"compress/gzip"
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/podmend/podmend/guides"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/test/faults"
	"github.com/podmend/podmend/test/faults/written"
)

// staged is what a real program logged under a staged fault. testdata/programs/README.md tells how.
type staged struct {
	Program, Fault, Log string
	Exit                int
	// Finds stands in for the fault's own finding, where the log does not tell the fault or podmend has Missed it.
	Finds  []string
	Missed bool
	// The program was given Host and the port Called. Its server is the Service Server, at IP and Port.
	Server, IP, Host string
	Port, Called     int
}

func stagedIn(t *testing.T, set string) (all []staged) {
	file := must(os.Open("testdata/programs/" + set + ".jsonl.gz"))
	defer file.Close()
	for lines := json.NewDecoder(must(gzip.NewReader(file))); lines.More(); {
		var s staged
		if err := lines.Decode(&s); err != nil {
			t.Fatal(err)
		}
		all = append(all, s)
	}
	return all
}

func each(t *testing.T, all []staged, test func(*testing.T, staged)) {
	for _, s := range all {
		t.Run(s.Program+"/"+s.Fault, func(t *testing.T) {
			t.Parallel()
			test(t, s)
		})
	}
}

func (s staged) expect(t *testing.T, findings []finding.Finding, finds ...string) {
	if s.Missed || len(s.Finds) > 0 {
		finds = s.Finds
	}
	if err := faults.Expect(findings, finds); err != nil {
		t.Error(err)
	}
}

func (s staged) expectOfCrash(t *testing.T, container, spec string, others []string, finds string) {
	objects := append([]string{fmt.Sprintf(crashingPod, container, spec, s.Exit), "node name=n1"}, others...)
	state := scan(t, written.Case{Objects: objects, Logs: map[string]string{"shop/web/main-previous": s.Log}}, guides.Builtin())
	s.expect(t, state.Findings, finds)
}

// withServer gives the Service that a client meant to call, and the variables that it was given.
func (s staged) withServer() (objects []string, env string) {
	const service = `{apiVersion: v1, kind: ServiceList, items: [{metadata: {name: %s, namespace: shop},
		spec: {clusterIP: %s, selector: {app: server}, ports: [{port: %d}]} }]}`
	objects = []string{"pod name=server is=ready labels=app:_server", fmt.Sprintf(service, s.Server, s.IP, s.Port)}
	if s.Fault == "dns-silent" {
		objects = append(objects, "pod name=dns ns=kube-system is=waiting reason=InvalidImageName labels=k8s-app:_kube-dns",
			`{apiVersion: v1, kind: Service, metadata: {name: kube-dns, namespace: kube-system, labels: {k8s-app: kube-dns} },
			spec: {clusterIP: 10.96.0.10, selector: {k8s-app: kube-dns}, ports: [{port: 53, protocol: UDP}]} }`)
	}
	return objects, fmt.Sprintf("env: [{name: BACKEND_HOST, value: %s}, {name: BACKEND_PORT, value: '%d'}]", s.Host, s.Called)
}

func TestRealClientsThatCannotUseTheirServer(t *testing.T) {
	finds := map[string]string{
		"misspelt":    "dependency-address-wrong DaemonSet/web critical reason=name",
		"refused":     "dependency-address-wrong DaemonSet/web critical reason=port",
		"dropped":     "dependency-address-wrong DaemonSet/web critical reason=port",
		"dns-silent":  "image-name-invalid Pod/dns >Pod/web",
		"password":    "dependency-refuses DaemonSet/web reason=credentials",
		"read-only":   "dependency-refuses Pod/server reason=read-only",
		"connections": "dependency-refuses Pod/server reason=connections",
		"no-database": "app-error DaemonSet/web ~ledger",
		"expired":     "certificate-expired DaemonSet/web",
		"untrusted":   "app-error DaemonSet/web ~ert",
	}
	each(t, stagedIn(t, "calls"), func(t *testing.T, s staged) {
		objects, env := s.withServer()
		s.expectOfCrash(t, env, "", objects, finds[s.Fault])
	})
}

// A server logs the same errors for each request, and stays ready.
func TestRealClientsInAReadyPod(t *testing.T) {
	finds := map[string]string{
		"misspelt":    "dependency-address-wrong StatefulSet/web reason=name",
		"refused":     "dependency-address-wrong StatefulSet/web reason=port",
		"password":    "dependency-refuses StatefulSet/web reason=credentials",
		"connections": "dependency-refuses Pod/server reason=connections",
	}
	isOfServer := func(s staged) bool { // which is no shell command, and does not panic
		return finds[s.Fault] != "" && !s.Missed && !strings.HasPrefix(s.Program, "shell ") && !strings.Contains(s.Log, "panic: ")
	}
	each(t, slices.DeleteFunc(stagedIn(t, "calls"), func(s staged) bool { return !isOfServer(s) }), func(t *testing.T, s staged) {
		objects, env := s.withServer()
		log := spread(strings.Repeat(s.Log+served("/", 500)+"\n", 12), time.Minute)
		s.expect(t, servingCase{objects: webWith(env, objects...), logs: ofWeb(log)}.findings(t), finds[s.Fault])
	})
}

func TestRealServersThatCannotStart(t *testing.T) {
	const claim = `{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data, namespace: shop},
		spec: {resources: {requests: {storage: 1Gi} } }, status: {phase: Bound} }`
	finds := map[string]string{
		"port":      "port-in-use DaemonSet/web",
		"denied":    "permission-denied DaemonSet/web",
		"read-only": "read-only-filesystem DaemonSet/web",
		"full":      "volume-full PersistentVolumeClaim/data",
		"config":    "app-error DaemonSet/web ~conections",
		"flag":      "app-error DaemonSet/web ~conections",
		"no-config": "app-config-missing DaemonSet/web ~/config/app.",
		"locked":    "app-error DaemonSet/web",
	}
	each(t, stagedIn(t, "servers"), func(t *testing.T, s staged) {
		if s.Fault == "read-only" {
			s.expectOfCrash(t, "securityContext: {readOnlyRootFilesystem: true}", "", nil, finds[s.Fault])
			return
		}
		s.expectOfCrash(t, "volumeMounts: [{name: data, mountPath: /data/db}]",
			"volumes: [{name: data, persistentVolumeClaim: {claimName: data} }]", []string{claim}, finds[s.Fault])
	})
}

func TestRealProgramsThatAreReady(t *testing.T) {
	finds := map[string][]string{
		"failing":  {"serving-errors StatefulSet/web ~eu-3"},
		"loopback": {"listens-on-loopback StatefulSet/web port=8080"},
		"healthy":  nil,
		"probed":   nil,
	}
	each(t, stagedIn(t, "serving"), func(t *testing.T, s staged) {
		// A request or a job comes every five seconds, and a probe every two.
		span := 5 * time.Minute
		if s.Fault == "probed" {
			span = time.Minute
		}
		s.expect(t, servingCase{objects: webWith(""), logs: ofWeb(spread(s.Log, span))}.findings(t), finds[s.Fault]...)
	})
}

// spread stamps a log as the kubelet does, evenly over a span that ends now.
func spread(log string, span time.Duration) string {
	var stamped strings.Builder
	lines := strings.Split(strings.TrimSuffix(log, "\n"), "\n")
	for i, line := range lines {
		ago := span * time.Duration(len(lines)-1-i) / time.Duration(len(lines))
		fmt.Fprintln(&stamped, written.Now.Add(-ago).Format(time.RFC3339Nano), line)
	}
	return stamped.String()
}
