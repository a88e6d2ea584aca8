package logstats

import (
	"slices"
	"strings"
	"testing"
	"time"
)

var now = time.Date(2026, 3, 1, 12, 0, 0, 0, time.UTC)

func TestAccessLogs(t *testing.T) {
	for line, want := range map[string]*Request{
		// Recorded from Traefik 3.7 and Python 3.11.
		`10.244.2.12 - - [30/Dec/2026:07:07:20 +0000] "GET /x HTTP/1.1" 502 11 "-" "-" 2 "a-web@kubernetes" "http://10.244.2.11:80" 0ms`: {"/x", 502, "10.244.2.11:80", "", false},
		`10.244.2.12 - - [30/Dec/2026:07:07:20 +0000] "GET /x HTTP/1.1" 503 20 "-" "-" 3 "a-web@kubernetes" "-" 0ms`:                     {"/x", 503, "", "", false},
		`10.244.1.2 - - [30/Dec/2026 07:32:40] "GET /checkout?cart=7 HTTP/1.1" 500 -`:                                                    {"/checkout", 500, "", "", false},
		// Written in the default formats of ingress-nginx, Envoy, HAProxy, Uvicorn, Gin, morgan and ASP.NET Core.
		`1.2.3.4 - - [01/Mar/2026:11:00:00 +0000] "POST /pay HTTP/2.0" 504 160 "-" "curl/8" 31 60.0 [shop-web-80] [] 10.0.1.4:8080, 10.0.1.5:8080 0, 0 60.0 504 ab`: {"/pay", 504, "10.0.1.5:8080", "", false},
		`[2026-03-01T11:00:00.000Z] "GET /a HTTP/1.1" 503 UF upstream_reset - "-" 0 91 1 - "-" "curl/8" "id" "web" "10.0.1.4:8080" outbound|80||web`:                {"/a", 503, "10.0.1.4:8080", "", false},
		`1.2.3.4:5 [01/Mar/2026:11:00:00.000] http web/SRV_1 0/0/-1/-1/3 503 217 - - SC-- 1/1/0/0/3 0/0 "GET /a HTTP/1.1"`:                                          {"/a", 503, "", "", false},
		`INFO:     10.0.0.1:4321 - "PUT /items/7 HTTP/1.1" 500 Internal Server Error`:                                                                               {"/items/7", 500, "", "", false},
		`[GIN] 2026/03/01 - 11:00:00 | 502 |     1.2ms |   10.0.0.1 | GET      "/a"`:                                                                                {"/a", 502, "", "", false},
		`GET /users 200 3.1 ms - 12`:                                                                   {"/users", 200, "", "", false},
		`      Request finished HTTP/1.1 GET http://web/a - 500 0 - 2.1ms`:                             {"/a", 500, "", "", false},
		`{"level":"info","method":"GET","path":"/a","status":503,"upstream_addr":"10.0.1.4:8080"}`:     {"/a", 503, "10.0.1.4:8080", "", false},
		`{"DownstreamStatus":502,"RequestMethod":"GET","RequestPath":"/a","ServiceAddr":"10.0.1.4:1"}`: {"/a", 502, "10.0.1.4:1", "", false},
		`level=info msg=request method=POST path=/a status=201 took=3ms`:                               {"/a", 201, "", "", false},
		`10.0.0.1 - - [01/Mar/2026:11:00:00 +0000] "GET / HTTP/1.1" 503 0 "-" "kube-probe/1.34"`:       {"/", 503, "", "", true},
		`10.0.0.1 - - [01/Mar/2026:11:00:00 +0000] "GET /readyz HTTP/1.1" 500 0`:                       {"/readyz", 500, "", "", true},
		// Look-alikes: a call to another server, nginx's error log, and sizes or times where a status might be.
		`HTTP Request: GET https://pay.example.org/v1 "HTTP/1.1 503 Service Unavailable"`: nil,
		`[error] 7#7: *1 connect() failed, request: "GET /a HTTP/1.1", host: "shop"`:      nil,
		`GET /a took 503 ms`:       nil,
		`GET /a 503ms`:             nil,
		`job finished, status=500`: nil,
	} {
		if got := requestIn(line); (got == nil) != (want == nil) || got != nil && *got != *want {
			t.Errorf("%s\ngot %+v, want %+v", line, got, want)
		}
	}
}

func TestLevels(t *testing.T) {
	for line, want := range map[string]Level{
		`2026-03-01 11:00:00.000 ERROR 1 --- [main] a.B : no luck`:        Error,
		`E0301 11:00:00.000000       1 reflector.go:1] watch ended`:       Error,
		`{"level":"error","msg":"no luck"}`:                               Error,
		`ts=1 level=warn msg="retrying after an error"`:                   Warning,
		`cannot connect to db`:                                            Error,
		`2026-03-01T11:00:00Z INFO retried 3 failed jobs`:                 Routine,
		`2026-03-01 11:00:00.000 UTC [9] LOG:  could not receive data`:    Routine,
		`2026-03-01T11:00:00Z 7 [Note] Aborted connection (Got an error)`: Routine,
		`synced with 0 errors`:                                            Routine,
	} {
		if got := Entries([]string{line}, nil, now)[0].Level; got != want {
			t.Errorf("%s: level %d, want %d", line, got, want)
		}
	}
}

func TestAStackTraceIsOneEntryOfOneTemplate(t *testing.T) {
	const java = "ERROR request 7f3a failed\njava.lang.IllegalStateException: no pool\n\tat a.B.c(B.java:1)\nCaused by: java.net.ConnectException: no\n"
	const python = "Traceback (most recent call last):\n  File \"a.py\", line 1, in f\n    g()\nKeyError: 'sku'\n"
	log := java + "INFO served\n" + strings.Replace(java, "7f3a", "19bc", 1) + python + python + python + "WARN slow\n"
	var counts []int
	for _, group := range Complaints(Entries(strings.Split(log, "\n"), nil, now)) {
		counts = append(counts, len(group))
	}
	if !slices.Equal(counts, []int{3, 2, 1}) {
		t.Errorf("the groups have %v entries", counts)
	}
}

func TestALogWithoutStampsIsDatedByItsOwn(t *testing.T) {
	for line, ago := range map[string]time.Duration{
		"2026-03-01T11:58:00.5Z ERROR a":                    2 * time.Minute,
		"2026-03-01T13:58:00+02:00 ERROR a":                 2 * time.Minute,
		"2026-03-01 19:57:00.120 ERROR local to the east":   3 * time.Minute,
		"2026/03/01 09:00:00 [error] long ago":              3 * time.Hour,
		`a - - [01/Mar/2026:06:59:00 -0500] "GET / HTTP/1"`: time.Minute,
	} {
		if got := now.Sub(Entries([]string{line}, nil, now)[0].Time); got != ago {
			t.Errorf("%s: %s ago, want %s", line, got, ago)
		}
	}
}

func BenchmarkEntries(b *testing.B) {
	lines := slices.Repeat([]string{"2026-03-01 11:58:00.432  INFO 1 --- [main] c.e.shop.Checkout : order 81723 was paid by card"}, 200)
	for b.Loop() {
		Entries(lines, nil, now)
	}
}

func TestAnErrorThatNamesARequestIsNotAlwaysItsAccessLine(t *testing.T) {
	const failed, served = `level=error method=GET path=/a status=500` + "\n", `level=info method=GET path=/a status=200` + "\n"
	for log, want := range map[string]int{
		failed + served + failed: 3,
		failed + failed:          2,
		failed + strings.Replace(failed, "error", "info", 1): 1,
		failed + strings.Repeat("INFO order booked\n", 9):    0,
	} {
		requests := slices.DeleteFunc(Entries(strings.Split(log, "\n"), nil, now), func(e Entry) bool { return e.Request == nil })
		if len(requests) != want {
			t.Errorf("%s\nhas %d requests, want %d", log, len(requests), want)
		}
	}
}

func FuzzEntries(f *testing.F) {
	f.Add("fail: A.B[1]\n  a\nTraceback (most recent call last):\n  File \"a\"\nKeyError: 1\nGET /a 500\nCompleted 500 E in 1ms\ninfo: A[2]")
	f.Fuzz(func(t *testing.T, log string) {
		for _, group := range Complaints(Entries(strings.Split(log, "\n"), nil, now)) {
			if len(group) == 0 || len(group.Last().Lines) == 0 {
				t.Errorf("%q gives an empty complaint", log)
			}
		}
	})
}
