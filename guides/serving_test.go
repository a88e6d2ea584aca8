package guides_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/types"

	"github.com/podmend/podmend/guides"
	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/triage"
	"github.com/podmend/podmend/test/faults"
	"github.com/podmend/podmend/test/faults/written"
)

// logged gives a log as the kubelet stamps it: some rounds of lines, a round every two seconds, of which the last was some time ago.
func logged(ago time.Duration, rounds int, lines ...string) string {
	var log strings.Builder
	for round := range rounds {
		at := written.Now.Add(-ago - time.Duration(rounds-round-1)*2*time.Second)
		for _, line := range lines {
			fmt.Fprintln(&log, at.Format(time.RFC3339Nano), strings.ReplaceAll(line, "#", fmt.Sprint(100+round)))
		}
	}
	return log.String()
}

func served(path string, status int) string {
	return fmt.Sprintf(`10.244.1.2 - - [01/Mar/2026:11:59:00 +0000] "GET %s HTTP/1.1" %d 12 "-" "curl/8"`, path, status)
}

// proxied is a line of Traefik's access log.
func proxied(upstream string, status int) string {
	return served("/", status) + ` # "shop-web-shop-test@kubernetes" "http://` + upstream + `" 0ms`
}

func readyPod(name, app, node, ip, container string) string {
	return fmt.Sprintf(`{apiVersion: v1, kind: Pod, metadata: {name: %[1]s, namespace: shop, uid: %[1]s, labels: {app: %[2]s},
		creationTimestamp: {{ago "30m"}}, ownerReferences: [{apiVersion: apps/v1, kind: StatefulSet, name: %[2]s, uid: %[2]s, controller: true}]},
		spec: {nodeName: %[3]s, containers: [{name: main, image: app, %[5]s}]},
		status: {phase: Running, podIP: %[4]s, conditions: [{type: Ready, status: "True", lastTransitionTime: {{ago "29m"}} }],
		containerStatuses: [{name: main, ready: true, state: {running: {startedAt: {{ago "29m"}} } } }]} }`, name, app, node, ip, container)
}

func serviceOf(app string, port, target int) string {
	return fmt.Sprintf(`{apiVersion: v1, kind: Service, metadata: {name: %[1]s, namespace: shop},
		spec: {clusterIP: 10.96.1.%[4]d, selector: {app: %[1]s}, ports: [{port: %[2]d, targetPort: %[3]d}]} }`, app, port, target, len(app))
}

// tested is the result of a check from one pod, if from is set, at a port of another.
func tested(kind cluster.CheckKind, from, to string, port int32, outcome cluster.CheckOutcome) cluster.Checked {
	result := cluster.Checked{Time: written.Now.Add(-time.Minute), Outcome: outcome}
	result.Check = cluster.Check{Kind: kind, To: cluster.Pods.Ref("shop", to), UID: types.UID(to), Host: "10.244.2.5", Port: port}
	if result.Node = "n2"; to == "web-1" {
		result.Node = "n1"
	}
	if from != "" {
		result.From = cluster.Pods.Ref("shop", from)
	}
	if kind == cluster.Connect || kind == cluster.Get {
		if result.Tries = cluster.CheckTries; outcome != cluster.Answered {
			result.Lost = result.Tries
		}
	}
	return result
}

func with(result cluster.Checked, change func(*cluster.Checked)) cluster.Checked {
	change(&result)
	return result
}

type servingCase struct {
	name    string
	objects []string
	// logs are by pod.
	logs   map[string]string
	checks []cluster.Checked
	finds  []string
}

func (c servingCase) findings(t *testing.T) []finding.Finding {
	whole := written.Case{Logs: map[string]string{}}
	whole.Objects = append([]string{"node name=n1", "node name=n2", "{apiVersion: v1, kind: ServiceList, items: []}"}, c.objects...)
	for pod, log := range c.logs {
		if !strings.Contains(pod, "/") {
			pod = "shop/" + pod
		}
		whole.Logs[pod+"/main"] = log
	}
	source := whole.Source()
	source.Store().Supply(cluster.ChecksNeed{}, cluster.Fetched{Checks: c.checks})
	state := must(triage.Once(t.Context(), source, guides.Builtin()))
	checkWellFormed(t, state)
	return state.Findings
}

func TestReadyPods(t *testing.T) {
	for _, c := range slices.Concat(logsOfReadyPods(), checksOfReadyPods()) {
		t.Run(c.name, func(t *testing.T) {
			if err := faults.Expect(c.findings(t), c.finds); err != nil {
				t.Error(err)
			}
		})
	}
}

func TestAServersTroubleIsAsOldAsItsCallers(t *testing.T) {
	c := servingCase{
		objects: webWith("env: [{name: DB_ADDR, value: 'db:5432'}]", readyPod("db-0", "db", "n1", "10.244.1.9", ""), serviceOf("db", 5432, 5432)),
		logs:    map[string]string{"web-0": logged(0, 61, served("/", 502)), "db-0": logged(0, 7, longTrace("KeyError: 'sku'")...)},
	}
	if found := c.findings(t); len(found) != 1 || found[0].Subject.Name != "db" || written.Now.Sub(found[0].Since) != 2*time.Minute {
		t.Errorf("got %+v", found)
	}
}

const probed = "readinessProbe: {tcpSocket: {port: 8080} }"

func webWith(container string, others ...string) []string {
	return append([]string{readyPod("web-0", "web", "n2", "10.244.2.5", container), serviceOf("web", 80, 8080)}, others...)
}

func ofWeb(log string) map[string]string { return map[string]string{"web-0": log} }

func longTrace(exception string) []string {
	frames := slices.Repeat([]string{`  File "/app/a.py", line 2, in f`, "    return g()"}, 150)
	return slices.Concat([]string{"Traceback (most recent call last):"}, frames, []string{exception})
}

func logsOfReadyPods() []servingCase {
	const (
		rejected  = "ERROR order #: payment provider rejected request: unknown mode sandbox"
		refused   = "ERROR dial tcp 10.96.1.2:5433: connect: connection refused"
		noLogin   = `ERROR pq: password authentication failed for user "shop"`
		readOnly  = "ERROR The MySQL server is running with the --read-only option so it cannot execute this statement"
		noRoom    = "ERROR pq: sorry, too many clients already"
		callsDB   = "env: [{name: DB_ADDR, value: 'db:5432'}]"
		secretDB  = "envFrom: [{secretRef: {name: db} }]"
		loopback  = "INFO Uvicorn running on http://127.0.0.1:8080 (Press CTRL+C to quit)"
		silentDNS = "[ERROR] plugin/errors: 2 pay.example.org. A: read udp 10.244.1.3:4#->192.168.0.1:53: i/o timeout"
	)
	ok, failed := served("/", 200), served("/", 503)
	db := []string{readyPod("db-0", "db", "n1", "10.244.1.9", ""), serviceOf("db", 5432, 5432)}
	mysql := func(name, database string) []string {
		return []string{readyPod(name+"-0", name, "n1", "10.244.1.9", "env: [{name: MYSQL_DATABASE, value: "+database+"}]"), serviceOf(name, 3306, 3306)}
	}
	traefik := readyPod("traefik-0", "traefik", "n1", "10.244.1.2", "")
	failing := []string{"serving-errors StatefulSet/web critical likely status=503 ~sandbox"}
	return []servingCase{
		{name: "every request fails", objects: webWith(""), logs: ofWeb(logged(0, 30, rejected, failed)), finds: failing},
		{name: "requests have just begun to fail", objects: webWith(""), logs: ofWeb(logged(time.Minute, 60, ok) + logged(0, 6, rejected, failed)), finds: failing},
		{name: "the last requests failed, and none has come since", objects: webWith(""), logs: ofWeb(logged(4*time.Minute, 9, failed)),
			finds: []string{"serving-errors StatefulSet/web critical likely"}},
		{name: "requests failed long ago", objects: webWith(""), logs: ofWeb(logged(20*time.Minute, 30, rejected, failed))},
		{name: "requests go well again", objects: webWith(""), logs: ofWeb(logged(time.Minute, 40, rejected, failed) + logged(0, 8, ok))},
		{name: "a few requests failed in a row", objects: webWith(""), logs: ofWeb(logged(time.Minute, 40, ok) + logged(0, 4, failed))},
		{name: "one request in four fails", objects: webWith(""), logs: ofWeb(logged(0, 30, ok, rejected, failed, ok, ok))},
		{name: "clients ask for what is not there", objects: webWith(""), logs: ofWeb(logged(0, 30, "ERROR open() failed", served("/wp-admin", 404)))},
		{name: "only a health check fails", objects: webWith(""), logs: ofWeb(logged(0, 30, served("/actuator/health", 503)))},
		{name: "one path fails", objects: webWith(""), logs: ofWeb(logged(0, 30, ok, ok, served("/orders/#/pay", 500), ok)),
			finds: []string{"serving-errors StatefulSet/web info likely route=/orders/*/pay"}},
		{name: "a stray warning is not taken for the reason", objects: webWith(""), finds: failing,
			logs: ofWeb(logged(time.Minute/2, 9, "WARN cannot connect to the recommender") + logged(0, 15, rejected, failed))},

		{name: "a worker logs only errors", objects: webWith(""), logs: ofWeb(logged(0, 30, rejected)),
			finds: []string{"serving-errors StatefulSet/web warning likely ~sandbox"}},
		{name: "a few long traces fill all that is read", objects: webWith("env: [{name: REDIS_HOST, value: dbs}]", db...),
			logs:  ofWeb(logged(0, 7, longTrace("socket.gaierror: [Errno -2] Name or service not known")...)),
			finds: []string{"dependency-address-wrong StatefulSet/web warning ~calls"}},
		{name: "and tell of a bug", objects: webWith(""), logs: ofWeb(logged(0, 7, longTrace("KeyError: 'sku'")...)),
			finds: []string{"serving-errors StatefulSet/web warning ~sku"}},
		{name: "a worker's errors have stopped", objects: webWith(""), logs: ofWeb(logged(3*time.Minute, 30, rejected))},
		{name: "a worker has a burst of errors", objects: webWith(""), logs: ofWeb(logged(0, 4, rejected, rejected, rejected))},
		{name: "a database logs its clients' mistakes", objects: db, logs: map[string]string{"db-0": logged(0, 40,
			`2026-03-01 11:59:00.000 UTC [#] ERROR:  duplicate key value violates unique constraint "orders_pkey"`,
			`2026-03-01 11:59:00.000 UTC [#] STATEMENT:  INSERT INTO orders VALUES (#)`)}},

		{name: "a rare error that the objects bear out", objects: webWith("", db...), logs: ofWeb(logged(0, 10, ok, ok, refused, ok)),
			finds: []string{"dependency-address-wrong StatefulSet/web warning likely reason=port"}},
		{name: "a rare error that they do not", objects: webWith("", db...), logs: ofWeb(logged(0, 10, ok, strings.Replace(refused, "5433", "5432", 1), ok))},
		{name: "what it calls fails first", objects: webWith(callsDB, db...), finds: []string{"serving-errors StatefulSet/db critical likely >StatefulSet/web"},
			logs: map[string]string{"web-0": logged(0, 20, served("/", 502)), "db-0": logged(0, 20, rejected, failed)}},
		{name: "what it calls is given a wrong address", finds: []string{"dependency-address-wrong StatefulSet/db critical >StatefulSet/web"},
			objects: webWith(callsDB, readyPod("db-0", "db", "n1", "10.244.1.9", "env: [{name: REDIS_ADDR, value: 'cache:6379'}]"), db[1]),
			logs: map[string]string{"web-0": logged(0, 20, failed), "db-0": logged(0, 20,
				"info: Grpc.AspNetCore.Server.ServerCallHandler[7]",
				"Error status code 'FailedPrecondition' with detail 'No storage.",
				"---> StackExchange.Redis.RedisConnectionException: UnableToConnect on cache:6379/Interactive",
				"--- End of inner exception stack trace ---",
				"at Shop.Store.GetAsync(String key, CancellationToken token)")}},
		{name: "what it calls only misses an optional part", objects: webWith(callsDB, db...), finds: failing,
			logs: map[string]string{"web-0": logged(0, 20, rejected, failed), "db-0": logged(0, 20,
				"INFO query # took 3 ms", "INFO query # took 4 ms", "WARN export failed: dial tcp 192.0.2.7:4317: connect: connection refused")}},
		{name: "one caller's login is refused", objects: webWith(callsDB, db...), logs: ofWeb(logged(0, 20, noLogin, failed)),
			finds: []string{"dependency-refuses StatefulSet/web critical likely reason=credentials"}},
		{name: "a login is refused now and then", objects: webWith(callsDB, db...), logs: ofWeb(logged(0, 12, ok, ok, ok, noLogin, ok, ok)),
			finds: []string{"dependency-refuses StatefulSet/web info likely"}},
		{name: "several callers' logins are refused", objects: webWith(callsDB, append(db, readyPod("api-0", "api", "n1", "10.244.1.7", callsDB))...),
			logs:  map[string]string{"web-0": logged(0, 20, noLogin, failed), "api-0": logged(0, 20, noLogin, failed)},
			finds: []string{"dependency-refuses StatefulSet/db critical likely reason=credentials >StatefulSet/web >StatefulSet/api"}},
		{name: "a Secret hides which server is read-only", objects: webWith(secretDB, slices.Concat(mysql("one", "web"), mysql("other", "wiki"))...),
			logs: ofWeb(logged(0, 20, readOnly)), finds: []string{"dependency-refuses StatefulSet/one critical likely reason=read-only"}},
		{name: "nothing tells two servers apart", objects: webWith(secretDB, slices.Concat(mysql("one", "blog"), mysql("other", "wiki"))...),
			logs: ofWeb(logged(0, 20, readOnly)), finds: []string{"dependency-refuses StatefulSet/web critical likely reason=read-only"}},
		{name: "callers of a server that cannot be told", objects: webWith("", readyPod("api-0", "api", "n1", "10.244.1.7", "")),
			logs:  map[string]string{"web-0": logged(0, 20, noRoom), "api-0": logged(0, 20, noRoom)},
			finds: []string{"dependency-refuses StatefulSet/api critical likely reason=connections >StatefulSet/web"}},
		{name: "the cluster's DNS has no upstream", objects: []string{"pod name=dns ns=kube-system is=ready labels=k8s-app:_kube-dns"},
			logs: map[string]string{"kube-system/dns": logged(0, 20, silentDNS)}, finds: []string{"dns-down Pod/dns warning likely upstream=192.168.0.1:53"}},

		{name: "it says that it binds loopback", objects: webWith(""), logs: ofWeb(logged(28*time.Minute, 1, loopback)),
			finds: []string{"listens-on-loopback StatefulSet/web critical likely port=8080"}},
		{name: "a probe gets through all the same", objects: webWith(probed), logs: ofWeb(logged(28*time.Minute, 1, loopback))},
		{name: "others' requests get through all the same", objects: webWith(""), logs: ofWeb(logged(28*time.Minute, 1, loopback) + logged(0, 3, ok))},
		{name: "Flask lists each address", objects: webWith(""),
			logs: ofWeb(logged(28*time.Minute, 1, " * Running on all addresses (0.0.0.0)", " * Running on http://127.0.0.1:8080"))},
		{name: "a link to localhost", objects: webWith(""), logs: ofWeb(logged(28*time.Minute, 1, "Example app listening at http://localhost:8080"))},
		{name: "only its admin port is on loopback", objects: webWith(""), logs: ofWeb(logged(28*time.Minute, 1, "admin listening on 127.0.0.1:9901"))},
		{name: "a link to localhost, and the proxy is refused", objects: webWith("", traefik), finds: []string{"listens-on-loopback StatefulSet/web critical likely"},
			logs: map[string]string{"web-0": logged(28*time.Minute, 1, "listening at http://localhost:8080"), "traefik-0": logged(0, 9, proxied("10.244.2.5:8080", 502))}},
		{name: "the proxy is refused at a port that nothing declares", objects: webWith("", traefik),
			logs:  map[string]string{"web-0": logged(28*time.Minute, 1, "listening on :3000"), "traefik-0": logged(0, 9, proxied("10.244.2.5:8080", 502))},
			finds: []string{"service-port-mismatch Service/web critical likely :3000"}},
		{name: "the proxy was refused at a port that the Service has left", objects: webWith("", traefik),
			logs: map[string]string{"web-0": "", "traefik-0": logged(0, 9, proxied("10.244.2.5:80", 502))}},
		{name: "only the proxy logs the failures", objects: webWith("", traefik), finds: []string{"serving-errors StatefulSet/web critical likely ~traefik"},
			logs: map[string]string{"web-0": "", "traefik-0": logged(0, 9, proxied("10.244.2.5:8080", 500), proxied("10.244.9.9:80", 200))}},
		{name: "the proxy fails on a pod that has gone", objects: webWith("", traefik),
			logs: map[string]string{"web-0": "", "traefik-0": logged(0, 30, proxied("10.244.2.4:8080", 502))}},
	}
}

func checksOfReadyPods() []servingCase {
	const limited = "resources: {limits: {cpu: 50m} }"
	proxy, twin := readyPod("traefik-0", "traefik", "n1", "10.244.1.2", ""), readyPod("web-1", "web", "n1", "10.244.1.5", probed)
	lost, reached := tested(cluster.Connect, "traefik-0", "web-0", 8080, cluster.NoAnswer), tested(cluster.Connect, "traefik-0", "web-1", 8080, cluster.Answered)
	refused, inside := tested(cluster.Get, "", "web-0", 8080, cluster.Refused), tested(cluster.Loopback, "", "web-0", 8080, cluster.Answered)
	answered := tested(cluster.Get, "", "web-0", 8080, cluster.Answered)
	slow := with(answered, func(c *cluster.Checked) { c.Latency = 2 * time.Second })
	throttled := func(percent int64) cluster.Checked {
		return with(tested(cluster.Measure, "", "web-0", 0, cluster.Answered), func(c *cluster.Checked) {
			c.Usage = []cluster.Usage{{Container: "main", MilliCPU: 50, Periods: 100, Throttled: percent}}
		})
	}
	filled := func(available int64) cluster.Checked {
		return with(throttled(0), func(c *cluster.Checked) {
			c.Volumes = []cluster.VolumeUsage{{Volume: "data", Claim: "data", UsedBytes: 10 << 30, AvailableBytes: available}}
		})
	}
	outward := func(to finding.Ref, host string) cluster.Checked {
		return with(tested(cluster.Connect, "web-0", "", 5432, cluster.NoAnswer), func(c *cluster.Checked) { c.To, c.Host, c.Node = to, host, "" })
	}
	const policy = `{apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, metadata: {name: deny, namespace: shop}, spec: {podSelector: {} } }`
	db := []string{readyPod("db-0", "db", "n1", "10.244.1.9", ""), serviceOf("db", 5432, 5432)}
	type checks = []cluster.Checked
	return []servingCase{
		{name: "localhost answers and its address does not", objects: webWith(""), checks: checks{refused, inside},
			finds: []string{"listens-on-loopback StatefulSet/web critical confirmed"}},
		{name: "neither answers", objects: webWith("ports: [{containerPort: 3000, name: metrics}], args: [--port=9000]"),
			checks: checks{refused, tested(cluster.Loopback, "", "web-0", 8080, cluster.Refused)}, logs: ofWeb(""),
			finds: []string{"service-port-mismatch Service/web critical confirmed :9000"}},
		{name: "it answers 503", objects: webWith(""), finds: []string{"serving-errors StatefulSet/web critical likely status=503"}, logs: ofWeb(""),
			checks: checks{with(answered, func(c *cluster.Checked) { c.Status, c.Failed = 503, 5 })}},
		{name: "it answers 503 once", objects: webWith(""), checks: checks{with(answered, func(c *cluster.Checked) { c.Status, c.Failed = 503, 1 })}},
		{name: "the API server cannot reach pods", objects: webWith(""), checks: checks{tested(cluster.Get, "", "web-0", 8080, cluster.NoAnswer)}},
		{name: "the result is old", objects: webWith(""), checks: checks{with(refused, func(c *cluster.Checked) { c.Time = c.Time.Add(-time.Hour) }), inside}},
		{name: "the result is of an earlier pod", objects: webWith(""), checks: checks{with(refused, func(c *cluster.Checked) { c.UID = "earlier" }), inside}},

		{name: "one node's replica is out of reach", objects: webWith(probed, proxy, twin), checks: checks{lost, reached},
			finds: []string{"node-network-broken Node/n2 critical confirmed from=n1"}},
		{name: "the only replica is out of reach", objects: webWith("", proxy), checks: checks{lost, inside},
			finds: []string{"node-network-broken Node/n2 critical likely"}},
		{name: "another pod on that node is reached", objects: webWith(probed, proxy, twin), logs: ofWeb(""),
			checks: checks{lost, with(reached, func(c *cluster.Checked) { c.Node = "n2" })}, finds: []string{"serving-errors StatefulSet/web critical likely"}},
		{name: "a policy explains the loss", objects: webWith(probed, proxy, policy), checks: checks{lost},
			finds: []string{"network-policy-blocks NetworkPolicy/deny critical confirmed"}},
		{name: "a Service's pods answer and it does not", objects: webWith("", db...), logs: ofWeb(""),
			checks: checks{outward(cluster.Services.Ref("shop", "db"), "10.96.1.2"), tested(cluster.Connect, "web-0", "db-0", 5432, cluster.Answered)},
			finds:  []string{"kube-proxy-down Node/n2 warning likely"}},
		{name: "an outside address is silent", objects: webWith(""), logs: ofWeb(""),
			checks: checks{outward(finding.Ref{Kind: "Address", Name: "db.example.org:5432"}, "db.example.org")},
			finds:  []string{"serving-errors StatefulSet/web warning likely address=db.example.org:5432"}},

		{name: "throttled and slow", objects: webWith(limited), checks: checks{throttled(40), slow},
			finds: []string{"cpu-throttled StatefulSet/web warning confirmed limit=50m"}},
		{name: "throttled nearly always", objects: webWith(limited), checks: checks{throttled(90), answered},
			finds: []string{"cpu-throttled StatefulSet/web warning likely"}},
		{name: "throttled, and quick all the same", objects: webWith(limited), checks: checks{throttled(40), answered}},
		{name: "slow, and hardly throttled", objects: webWith(limited), checks: checks{throttled(5), slow}},
		{name: "a full volume", objects: webWith(""), checks: checks{filled(1 << 20)}, finds: []string{"volume-full PersistentVolumeClaim/data critical confirmed"}},
		{name: "a volume with room", objects: webWith(""), checks: checks{filled(1 << 30)}},
	}
}
