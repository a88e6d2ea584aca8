package saved

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"
	"github.com/ulikunitz/xz"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/finding"
)

func packed[W io.WriteCloser](t testing.TB, text string, open func(io.Writer) (W, error)) string {
	t.Helper()
	var out bytes.Buffer
	writer, err := open(&out)
	if err != nil {
		t.Fatal(err)
	}
	_, err = io.WriteString(writer, text)
	if err := errors.Join(err, writer.Close()); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func packedOver(t testing.TB, text string, times int) string {
	for range times {
		text = packed(t, text, func(out io.Writer) (*gzip.Writer, error) { return gzip.NewWriter(out), nil })
	}
	return text
}

func zipped(t *testing.T, name, text string) string {
	var out bytes.Buffer
	entries := zip.NewWriter(&out)
	entry, _ := entries.Create(name)
	_, err := io.WriteString(entry, text)
	if err := errors.Join(err, entries.Close()); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func mustOpen(t *testing.T, files map[string]string) *Source {
	t.Helper()
	source, err := OpenFS(folder(files), Options{})
	if err != nil {
		t.Fatal(err)
	}
	return source
}

func TestEveryFormatReadsAloneAndInAFolder(t *testing.T) {
	clean := recorded(t, "get.yaml")
	want := content(t, mustRead(t, clean))
	for name, text := range map[string]string{
		"get.txt":       clean,
		"no-extension":  clean,
		"get.yaml.gz":   packedOver(t, clean, 1),
		"misnamed.yaml": packedOver(t, clean, 1),
		"get.yaml.xz":   packed(t, clean, xz.NewWriter),
		"get.yaml.zst":  packed(t, clean, func(out io.Writer) (*zstd.Encoder, error) { return zstd.NewWriter(out) }),
		"get.yaml.bz2":  recorded(t, "get.yaml.bz2"),
		"get.zip":       zipped(t, `saved\get.yaml`, clean),
		"nested.zip":    zipped(t, "inner.tar.gz", archive(t, map[string]string{"innermost.zip": zipped(t, "get.yaml", clean)})),
	} {
		path := filepath.Join(t.TempDir(), name)
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		for _, from := range []string{path, filepath.Dir(path), "-"} {
			source, err := Open(from, Options{Stdin: strings.NewReader(text)})
			if err != nil {
				t.Errorf("%s from %s: %v", name, from, err)
			} else if got := content(t, source); got != want {
				t.Errorf("%s from %s read as %s", name, from, got)
			}
		}
	}
}

func TestLinkedFoldersAreReadOnce(t *testing.T) {
	elsewhere, given := t.TempDir(), t.TempDir()
	if err := errors.Join(
		os.WriteFile(filepath.Join(elsewhere, "pod.yaml"), []byte(podYAML), 0o600), os.Symlink(elsewhere, filepath.Join(given, "link")),
		os.Symlink(given, filepath.Join(elsewhere, "back")), os.Symlink("absent", filepath.Join(given, "dangling")),
	); err != nil {
		t.Fatal(err)
	}
	source, err := Open(given, Options{})
	if err != nil {
		t.Fatal(err)
	}
	view := source.Store().View()
	want := []finding.Unseen{{What: "dangling", Why: "a link that leads nowhere"}}
	if view.Count(cluster.Pods.Kind) != 1 || !slices.Equal(view.Unread.Files, want) {
		t.Errorf("read %s", content(t, source))
	}
}

func TestABadFileIsNamedAndTheRestIsRead(t *testing.T) {
	list := recorded(t, "get.yaml")
	for name, c := range map[string]struct {
		text, why   string
		mayHoldPods bool
	}{
		"bad.json":      {"{\"a\":\n]", "line 2", true},
		"redacted.yaml": {"apiVersion: v1\nkind: Service\nmetadata: {name: db}\nspec:\n  clusterIP: ***HIDDEN***\n", "line 5", false},
		"mistyped.yaml": {"apiVersion: v1\nkind: Pod\nmetadata: {name: odd}\nspec: {containers: 3}\n", "Pod odd", true},
		"kind.yaml":     {"apiVersion: v1\nkind: Pod.\nmetadata: {name: odd}\n", "no kind can have that name", true},
		"cut.yaml":      {list[:len(list)/4], "cut short", true},
		"cut.tar.gz":    {archive(t, map[string]string{"a.yaml": list})[:300], "cut short", true},
		"notes.txt":     {"Restarted it at 3:10 {", "holds no Kubernetes objects", false},
		"table.txt":     {"NAME   READY   STATUS   RESTARTS\nweb    0/1     Pending  0\n", "table from kubectl get", true},
	} {
		files := map[string]string{"ok.yaml": podYAML, name: c.text}
		for _, source := range []*Source{mustOpen(t, files), mustRead(t, archive(t, files))} {
			view := source.Store().View()
			named := slices.ContainsFunc(view.Unseen(), func(gap finding.Unseen) bool { return gap.What == name && strings.Contains(gap.Why, c.why) })
			if _, read := cluster.Pods.Get(view, "shop", "web"); !read || !named || view.Unread.MayHoldPods != c.mayHoldPods {
				t.Errorf("%s: the other file was read: %v; unread: %+v", name, read, view.Unread)
			}
		}
	}
}

func TestAListThatLostAnItemProvesNothingMissing(t *testing.T) {
	const list = `{"kind":"ServiceList","apiVersion":"v1","items":[{"metadata":{"name":"db","namespace":"shop"},"spec":{"ports":3}}]}`
	if view := mustOpen(t, map[string]string{"pod.yaml": podYAML, "services.json": list}).Store().View(); view.Missing(cluster.Services.Kind, "shop", "db") {
		t.Error("the Service that could not be read is called missing")
	}
}

func TestARedactedNameIsNeverMissing(t *testing.T) {
	view := mustRead(t, podYAML+"---\napiVersion: v1\nkind: ConfigMapList\nitems: []\n").Store().View()
	for name, want := range map[string]bool{"settings": true, "***HIDDEN***": false, "app-[redacted-2]": false, "<redacted>": false} {
		if got := view.Missing(cluster.ConfigMaps.Kind, "shop", name); got != want {
			t.Errorf("%s is missing: %v", name, got)
		}
	}
}

func TestLogsAreFoundInEachCollectorsLayout(t *testing.T) {
	const pod = podYAML + "spec: {containers: [{name: main}]}\n"
	for path, previous := range map[string]bool{
		"must-gather/image/namespaces/shop/pods/web/main/main/logs/current.log":  false,
		"must-gather/image/namespaces/shop/pods/web/main/main/logs/previous.log": true,
		"config/pod/shop/logs/web/main_previous.log":                             true,
		"podlogs/shop/web/logs/main.txt":                                         false,
		"cilium-sysdump/logs-web-main-20260102-101112.log":                       false,
		"cilium-sysdump/logs-web-main-20260102-101112-prev.log":                  true,
	} {
		files := map[string]string{"z.yaml": pod, path: "boom\r\n"}
		for _, source := range []*Source{mustOpen(t, files), mustRead(t, archive(t, files))} {
			if log, err := logOf(t, source, "web", previous); log != "boom\n" {
				t.Errorf("%s: %q, %v", path, log, err)
			}
			if _, err := logOf(t, source, "web", !previous); !errors.Is(err, cluster.ErrNotCaptured) {
				t.Errorf("%s also stands for the other run: %v", path, err)
			}
		}
	}
}

func TestAFolderTellsTheKindOfObjectsThatStateNone(t *testing.T) {
	view := mustOpen(t, map[string]string{
		"config/pod/shop/web.json": `{"metadata":{"name":"web","namespace":"shop"}}`,
		"config/node/worker.json":  `{"metadata":{"name":"worker"}}`,
		"config/node/stated.json":  `{"apiVersion":"v1","kind":"Namespace","metadata":{"name":"shop"}}`,
	}).Store().View()
	if pods, nodes := view.Count(cluster.Pods.Kind), view.Count(cluster.Nodes.Kind); pods != 1 || nodes != 1 {
		t.Errorf("%d pods and %d nodes", pods, nodes)
	}
}

func TestListsReadTheSameHoweverTheirYAMLIsWritten(t *testing.T) {
	const a, b = "{apiVersion: v1, kind: Pod, metadata: {name: a, labels: {app: web}}}", "{apiVersion: v1, kind: Pod, metadata: {name: b, labels: {app: web}}}"
	want := objectsIn(t, mustRead(t, a+"\n---\n"+b))
	for name, items := range map[string]string{
		"at the margin": "\n- " + a + "\n- " + b,
		"indented":      " # two\n\n  - " + a + "\n# between\n  -\n    " + b,
		"in flow style": " [" + a + ",\n  " + b + "]",
		"with anchors":  "\n- " + strings.Replace(a, "labels:", "labels: &id001", 1) + "\n- " + strings.Replace(b, "{app: web}", "*id001", 1),
	} {
		if got := objectsIn(t, mustRead(t, "apiVersion: v1\nitems:"+items+"\nkind: List\n")); got != want {
			t.Errorf("%s: read %s", name, got)
		}
	}
}
