package redact

import (
	"encoding/json"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/podmend/podmend/internal/finding"
)

// The secret of each case stands between « and ». Vendors' prefixes are split so that scanners leave this file alone.
var withSecrets = []string{
	"dial postgres://app:«s3cr3t»@db:5432/shop: connection refused",
	"redis://:«p@ss:w0rd»@cache:6379",
	"amqp://app:«ab/cd+ef»@queue/",
	"app:«hunter2»@tcp(db:3306)/shop",
	"GET https://api.example.com/v1?page=2&access_token=«abc123»&x=1",
	"https://store.example.com/blob?sv=2020&sig=«Zm9vYmFyYmF6»",
	"Server=db;User Id=app;Password=«hunter2»;Database=shop",
	"PGPASSWORD=«letmein» psql -h db",
	"AWS_SECRET_ACCESS_KEY=«/wJalrXUtnFEMI/K7MDENG»",
	"error: login failed, password=«letmein» user=app",
	`{"level":"error","apiKey":"«a b c»","msg":"denied"}`,
	`msg="{\"client_secret\":\"«abc»\"}"`,
	"connecting with password: «letmein» to db",
	"using token: «9f8e7d6c5b» for sync",
	"  password: «correct horse»",
	"+  adminPassword: '«x y»'",
	"server --db-password «letmein» --port 80",
	`["server","--token","«abc123»"]`,
	"--api-key=«abc123»",
	"Authorization: Bearer «abcdef»",
	"Authorization: Basic «dXNlcjpwYXNz»",
	"sent «eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxMjM0In0.c2lnbmF0dXJl» upstream",
	"key «AKIA" + "IOSFODNN7EXAMPLE» rejected",
	"cloning with «ghp" + "_abcdefghijklmnopqrstuvwxyz0123456789»",
	"curl -s -u admin:«letmein» http://db",
	"mysql -h db -u root -p«letmein» shop",
	"-----BEGIN RSA PRIVATE KEY-----\n«MIIEow\nIBAAKC»\n-----END RSA PRIVATE KEY-----\nnext",
	"   - name: DB_PASSWORD\n-    value: «old»\n+    value: «new»\n   - name: PORT\n     value: \"8080\"",
	`{"env":[{"name":"STRIPE_KEY","value":"«abc»"},{"name":"MODE","value":"fast"}]}`,
}

var withoutSecrets = []string{
	`MountVolume.SetUp failed for volume "certs" : secret "tls-certs" not found`,
	`Error: couldn't find key password in Secret shop/db-creds`,
	`FATAL: password authentication failed for user "app"`,
	`failed to authorize: failed to fetch anonymous token: unexpected status: 401 Unauthorized`,
	`failed to fetch oauth token: Post "https://auth.example.com/token": dial tcp: i/o timeout`,
	`failed to fetch token: serviceaccounts "web" not found`,
	`error getting credentials: exec plugin failed`,
	`open /var/run/secrets/kubernetes.io/serviceaccount/token: no such file or directory`,
	`Access denied for user 'app'@'10.0.0.4' (using password: YES)`,
	`1 node(s) had untolerated taint {key: dedicated}, topologyKey=zone`,
	`Liveness probe failed: Get "http://10.0.0.4:8080/healthz?user=a@b": context deadline exceeded`,
	`dial tcp auth-service:8080: connection refused; lookup auth:9000`,
	`AUTH_API=http://auth:8080 SECRET_NAME=db-creds TOKEN_FILE=/run/token DB_PASSWORD=$(FROM_SECRET)`,
	"      secretKeyRef:\n        key: password\n      secret:\n        secretName: tls\n      automountServiceAccountToken: false",
	"image: registry.example.com:5000/shop/web@sha256:0123456789abcdef",
	"kubectl -n shop create secret generic db --from-literal=KEY=VALUE",
	"the bearer token is missing",
	"KeyError: 'DB_PASSWORD'",
	"missing required env var DB_PASSWORD: not set",
	"oom-killed:shop/Deployment/auth",
}

func split(marked string) (text, want string) {
	for i, part := range strings.Split(strings.ReplaceAll(marked, "»", "«"), "«") {
		if text += part; i%2 == 1 {
			part = Mark
		}
		want += part
	}
	return text, want
}

func TestTextHidesSecretsAndNothingElse(t *testing.T) {
	for _, marked := range append(withSecrets, withoutSecrets...) {
		text, want := split(marked)
		if got := Text(text); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
		// A scan of a snapshot must print what a scan of the cluster does.
		if got := Text((&Redactor{Numbered: true}).Text(text)); got != want {
			t.Errorf("through a snapshot, got %s\nwant %s", got, want)
		}
	}
}

func TestLearnedSecretsAreHiddenWithoutALabel(t *testing.T) {
	var r Redactor
	r.Learn(&corev1.PodSpec{Containers: []corev1.Container{{Env: []corev1.EnvVar{
		{Name: "API_TOKEN", Value: "Zx81qq"}, {Name: "DB", Value: "mysql://app:pw4u2c@db/"},
		{Name: "POSTGRES_PASSWORD", Value: "postgres"}, {Name: "TLS_SECRET", Value: "web-tls-v1"},
	}}}})
	text, want := split("tried «Zx81qq» and «pw4u2c» on postgres with web-tls-v1")
	if got := r.Text(text); got != want {
		t.Errorf("got %s", got)
	}
}

func TestObjectKeepsReferencesAndDifferences(t *testing.T) {
	var object unstructured.Unstructured
	if err := object.UnmarshalJSON([]byte(`{"kind":"ControllerRevision","data":{"spec":{"template":{"spec":{
		"volumes":[{"secret":{"secretName":"tls"}}],"tolerations":[{"key":"token","value":"gpu"}],
		"containers":[{"readinessProbe":{"httpGet":{"httpHeaders":[{"name":"X-Api-Key","value":"first"}]}},"env":[
		{"name":"A_PASSWORD","value":"second"},{"name":"B_PASSWORD","value":"third"},{"name":"C_PASSWORD","value":"second"},
		{"name":"D_PASSWORD","valueFrom":{"secretKeyRef":{"name":"db","key":"password"}}}]}]}}}}}`)); err != nil {
		t.Fatal(err)
	}
	(&Redactor{Numbered: true}).Object(&object)
	text, _ := json.Marshal(object.Object)
	for _, want := range []string{
		`"A_PASSWORD","value":"[redacted-1]"`, `"B_PASSWORD","value":"[redacted-2]"`, `"C_PASSWORD","value":"[redacted-1]"`,
		`"X-Api-Key","value":"[redacted-3]"`, `{"key":"password","name":"db"}`, `"secretName":"tls"`, `"value":"gpu"`,
	} {
		if !strings.Contains(string(text), want) {
			t.Errorf("no %s in %s", want, text)
		}
	}
}

func TestFindingIsRedactedInACopy(t *testing.T) {
	const leak = "token=Leak1"
	original := finding.Finding{
		Summary: leak, Details: finding.Details{"line": leak}, Next: []string{leak}, Evidence: []finding.Evidence{{Text: leak, Look: leak}},
		Fixes: []finding.Fix{{Title: leak, Inputs: []finding.Input{{Default: leak}}}},
		Change: &finding.Change{Fields: []finding.Difference{
			{Path: "containers[main].env[DB_PASSWORD].value", Old: "Leak2", New: "Leak3"},
			{Path: "containers[main].env[API_KEY]", New: "Leak4"},
			{Path: "annotations.example.com/api-token", New: "Leak5"},
			{Path: "containers[main].env[DB_PASSWORD].valueFrom.secretKeyRef.key", New: "kept"},
		}},
	}
	before, _ := json.Marshal(original)
	hidden, _ := json.Marshal(new(Redactor).Finding(original))
	after, _ := json.Marshal(original)
	if strings.Contains(string(hidden), "Leak") || !strings.Contains(string(hidden), "kept") || string(before) != string(after) {
		t.Errorf("got %s\nand the original became %s", hidden, after)
	}
}

func FuzzText(f *testing.F) {
	for _, marked := range withSecrets {
		text, _ := split(marked)
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if got := Text(text); got != text && !strings.Contains(got, Mark) {
			t.Errorf("%q became %q, with no mark to say so", text, got)
		}
	})
}
