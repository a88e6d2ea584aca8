package saved

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"

	"github.com/podmend/podmend/internal/cluster"
)

func TestUntidyFilesReadAsTheCleanOne(t *testing.T) {
	utf16 := func(order unicode.Endianness, mark unicode.BOMPolicy) func(string) string {
		return func(text string) string {
			encoded, _ := unicode.UTF16(order, mark).NewEncoder().String(strings.ReplaceAll(text, "\n", "\r\n"))
			return encoded
		}
	}
	around := func(above, below string) func(string) string {
		return func(text string) string { return above + text + below }
	}
	changes := map[string]func(string) string{
		"PowerShell":        utf16(unicode.LittleEndian, unicode.UseBOM),
		"UTF-16 big-endian": utf16(unicode.BigEndian, unicode.UseBOM),
		"CRLF":              func(text string) string { return strings.ReplaceAll(text, "\n", "\r\n") },
		"Python's times":    func(text string) string { return strings.ReplaceAll(text, "-25T", "-25 ") },
		"byte order mark":   around("\ufeff", ""),
		"empty documents":   around("---\n---\n# nothing\n---\n", "---\n---\n"),
		"bash prompts":      around("dana@bastion:~$ kubectl get all -o yaml\n", "dana@bastion:~$ "),
		"RHEL prompts":      around("[root@node1 ~]# kubectl get all -o yaml\n", "[root@node1 ~]# "),
		"PowerShell prompt": around(`PS C:\Users\dana> kubectl get all -o yaml`+"\n", ""),
		"warnings":          around("Warning: v1 Endpoints is deprecated in v1.33+\nE0102 10:11:12.000 1 memcache.go:287] no list\n", ""),
		"a code fence":      around("Here it is:\n```yaml\n", "```\n"),
		"other documents":   around("replicas: 3\n---\n- a\n- b\n---\n", ""),
		"twice":             func(text string) string { return text + text },
		"an archive":        func(text string) string { return archive(t, map[string]string{"a/b.yaml": text}) },
	}
	for _, file := range []string{"get.yaml", "pods.json"} {
		clean := recorded(t, file)
		want := content(t, mustRead(t, clean))
		if !strings.Contains(want, "café is closed") {
			t.Fatalf("%s lost its pod: %s", file, want)
		}
		for name, change := range changes {
			t.Run(file+"/"+name, func(t *testing.T) {
				if got := content(t, mustRead(t, change(clean))); got != want {
					t.Errorf("read as\n%s\nwant\n%s", got, want)
				}
			})
		}
	}
}

func TestClusterInfoDumpGivesObjectsAndLogs(t *testing.T) {
	for _, file := range []string{"dump.txt", "dump-yaml.txt"} {
		source := mustRead(t, recorded(t, file))
		view := source.Store().View()
		if view.Count(cluster.Nodes.Kind) != 2 || len(view.PodsOf(cluster.Deployments.Ref("shop", "orders"))) != 1 {
			t.Errorf("%s: read %s", file, content(t, source))
		}
		if !view.Missing(cluster.Services.Kind, "shop", "db") || view.Missing(cluster.ConfigMaps.Kind, "shop", "db") {
			t.Errorf("%s: a dump lists Services and does not list ConfigMaps", file)
		}
		if log, err := logOf(t, source, recordedPod, false); log != "starting\n{\"level\":\"info\"}\n---\nfatal: café is closed" {
			t.Errorf("%s: log %q, %v", file, log, err)
		}
	}
}

func TestSupportBundle(t *testing.T) {
	files := map[string]string{
		"bundle/version.yaml":                                           "apiVersion: troubleshoot.sh/v1beta2\nkind: SupportBundle\nspec: {versionNumber: v0.121.3}\n",
		"bundle/analysis.json":                                          `[{"name":"node.count","severity":"debug"}]`,
		"bundle/collected/output.json":                                  "{ whatever a collector printed",
		"bundle/cluster-resources/pods-errors.json":                     `{"other":"forbidden"}`,
		"bundle/cluster-resources/pods/shop.json":                       `[{"metadata":{"name":"web","namespace":"shop"}}]`,
		"bundle/cluster-resources/pods/blog.json":                       `{"kind":"PodList","apiVersion":"v1","items":[{"metadata":{"name":"web","namespace":"blog"}}]}`,
		"bundle/cluster-resources/pvcs/shop.json":                       `{"kind":"PersistentVolumeClaimList","apiVersion":"v1","items":null}`,
		"bundle/cluster-resources/pods/logs/shop/web/main-previous.log": "boom\n",
	}
	unpacked, err := OpenFS(folder(files), Options{})
	if err != nil {
		t.Fatal(err)
	}
	for _, source := range []*Source{unpacked, mustRead(t, archive(t, files))} {
		view := source.Store().View()
		if view.Count(cluster.Pods.Kind) != 2 {
			t.Errorf("read %s", content(t, source))
		}
		if !view.Missing(cluster.Claims.Kind, "shop", "data") || view.Missing(cluster.Claims.Kind, "blog", "data") {
			t.Error("a bundle's list covers its own namespace only")
		}
		if log, err := logOf(t, source, "web", true); log != "boom\n" {
			t.Errorf("previous log %q, %v", log, err)
		}
		if _, err := logOf(t, source, "web", false); !errors.Is(err, cluster.ErrNotCaptured) {
			t.Errorf("an absent log gave %v", err)
		}
	}
}

func TestOnlyAWholeTypedListProvesSomethingMissing(t *testing.T) {
	const other = "{apiVersion: v1, kind: ConfigMap, metadata: {name: other, namespace: shop}}"
	for document, proves := range map[string]bool{
		"apiVersion: v1\nkind: ConfigMapList\nitems: []":                          true,
		"apiVersion: v1\nkind: ConfigMapList\nmetadata: {continue: x}\nitems: []": false,
		"apiVersion: v1\nkind: List\nitems: [" + other + "]":                      false,
		"apiVersion: example.com/v1\nkind: ConfigMapList\nitems: []":              false,
		other: false,
	} {
		view := mustRead(t, podYAML+"---\n"+document).Store().View()
		if view.Missing(cluster.ConfigMaps.Kind, "shop", "wanted") != proves || view.Missing(cluster.ConfigMaps.Kind, "no-pods", "wanted") {
			t.Errorf("%q: want proof in shop %v, and none elsewhere", document, proves)
		}
	}
}

func TestTheClockIsTheNewestObservation(t *testing.T) {
	text := podYAML + "  creationTimestamp: 2026-01-01T10:00:00Z\n  deletionTimestamp: 2026-01-01T15:00:00Z\nstatus:\n  startTime: 2026-01-01T11:00:00Z\n"
	if now := mustRead(t, text).Store().View().Now(); now.Hour() != 11 {
		t.Errorf("the clock is %s; a deadline must not move it", now)
	}
	set := time.Date(2026, 2, 2, 0, 0, 0, 0, time.UTC)
	source, _ := Open("-", Options{Stdin: strings.NewReader(text), Now: set})
	if now := source.Store().View().Now(); !now.Equal(set) {
		t.Errorf("--now gave %s", now)
	}
}

func TestSecretValuesAreNeverKept(t *testing.T) {
	source := mustRead(t, "apiVersion: v1\nkind: Secret\nmetadata: {name: db, annotations: {copy: hunter2}}\nstringData: {password: hunter2}")
	text, err := source.Describe(t.Context(), cluster.Secrets.Ref("default", "db"), nil)
	if text += content(t, source); err != nil || strings.Contains(text, "hunter2") || !strings.Contains(text, "password") {
		t.Errorf("want the key without its value, got %v: %s", err, text)
	}
}

func TestAnArchivesPathsNeverReachTheDisk(t *testing.T) {
	outside := t.TempDir()
	inside := filepath.Join(outside, "inside")
	if err := os.Mkdir(inside, 0o700); err != nil {
		t.Fatal(err)
	}
	t.Chdir(inside)
	source := mustRead(t, archive(t, map[string]string{"../up.yaml": podYAML, filepath.Join(outside, "absolute.yaml"): podYAML}))
	entries, _ := os.ReadDir(outside)
	if source.Store().View().Count(cluster.Pods.Kind) != 1 || len(entries) != 1 {
		t.Errorf("read %s, and left %v", content(t, source), entries)
	}
}

func TestBadInputIsRefusedWithItsCause(t *testing.T) {
	whole := archive(t, map[string]string{"a.yaml": recorded(t, "get.yaml")})
	aliases := "kind: Bomb\na0: &a0 [x, x, x, x, x, x, x, x, x]\n"
	for i := '1'; i <= '9'; i++ {
		aliases += "a" + string(i) + ": &a" + string(i) + " [" + strings.Repeat("*a"+string(i-1)+", ", 9) + "]\n"
	}
	for name, c := range map[string]struct{ input, want string }{
		"empty":           {"", "holds no Kubernetes objects"},
		"a table":         {"NAME   READY   STATUS\nweb    0/1     Pending\n", "-o yaml"},
		"describe":        {"Name:         web\nNamespace:    shop\nPriority:     0\n", "kubectl describe"},
		"broken YAML":     {podYAML + "---\n" + podYAML + "spec:\n\tx: 1\n", "standard input: line 13"},
		"broken JSON":     {"{\n \"kind\": \"Pod\",\n oops\n}", "line 3"},
		"cut JSON":        {recorded(t, "pods.json")[:500], "cut short"},
		"a wrong type":    {podYAML + "spec: {containers: 3}\n", "line 4: Pod web"},
		"a cut archive":   {whole[:len(whole)/2], "cut short"},
		"a miscased kind": {strings.Replace(podYAML, "Pod", "pod", 1), "spelt Pod"},
		"a zip":           {"PK\x03\x04rest", "cut short"},
		"deep JSON":       {`{"a":` + strings.Repeat("[", 100_000), "depth"},
		"deep YAML":       {"a: " + strings.Repeat("[", 100_000), "depth"},
		"deep lists":      {strings.Repeat(`{"items":[`, 20) + strings.Repeat("]}", 20), "limit of 8"},
		"an alias bomb":   {aliases, "aliasing"},
		"a long alias":    {podYAML + "a: &a " + strings.Repeat("x", 400_000) + "\nb: [" + strings.Repeat("*a, ", 20_000) + "]\n", "aliasing"},
		"only a bad file": {archive(t, map[string]string{"x/bad.json": "{\"a\":\n]"}), "x/bad.json: line 2"},
		"too old":         {"apiVersion: v1beta3\nkind: Pod\nmetadata: {name: web}\n", "its version, v1beta3"},
		"packed over":     {packedOver(t, podYAML, deepestArchive+1), "6 times over"},
		"a gzip bomb":     {archive(t, map[string]string{"a.bin": strings.Repeat("\x00", expansionAllowance+1<<20)}), "500 times"},
		"a later format":  {archive(t, map[string]string{manifestName: `{"version":2}`}), "upgrade podmend"},
	} {
		if _, err := read(c.input); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %q", name, err, c.want)
		}
	}
}

func TestAHugeFileIsRefusedUnread(t *testing.T) {
	name := filepath.Join(t.TempDir(), "huge.json")
	if err := errors.Join(os.WriteFile(name, nil, 0o600), os.Truncate(name, maxFileBytes+1)); err != nil {
		t.Fatal(err)
	}
	if _, err := Open(name, Options{}); !errors.Is(err, errFileTooLarge) {
		t.Errorf("got %v", err)
	}
}

func FuzzRead(f *testing.F) {
	for _, seed := range []string{
		podYAML, "$ kubectl get\n" + podYAML + "---\n", `{"kind":"PodList","apiVersion":"v1","items":[{"metadata":{"name":"a"}}]}`,
		"\xff\xfea\x00:\x00", dumpLogStart + "main of pod a/b ====\nx\n" + dumpLogEnd + "main of pod a/b ====\n",
		"apiVersion: v1\nitems:\n- &a\n  metadata: {name: a}\n- *a\n- kind: Pod\nkind: PodList\n", `[{"items":[{"kind":"Pod"}]},1]`,
		archive(f, map[string]string{manifestName: `{"version":1}`, "logs/a/b/c.log": "x"}),
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if source, err := read(text); (source == nil) == (err == nil) {
			t.Errorf("got %v and %v; want one of them", source, err)
		}
	})
}
