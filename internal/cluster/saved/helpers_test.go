package saved

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"encoding/json"
	"io"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/podmend/podmend/internal/cluster"
)

// The files in testdata are what kubectl 1.34 printed for a real cluster with this one crashing pod.
const recordedPod = "orders-564f4c8547-lz5qq"

const podYAML = "apiVersion: v1\nkind: Pod\nmetadata:\n  name: web\n  namespace: shop\n"

func recorded(t testing.TB, name string) string {
	t.Helper()
	text, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func read(text string) (*Source, error) { return Open("-", Options{Stdin: strings.NewReader(text)}) }

func mustRead(t *testing.T, text string) *Source {
	t.Helper()
	source, err := read(text)
	if err != nil {
		t.Fatal(err)
	}
	return source
}

func folder(files map[string]string) fstest.MapFS {
	all := fstest.MapFS{}
	for name, text := range files {
		all[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return all
}

func archive(t testing.TB, files map[string]string) string {
	t.Helper()
	var out bytes.Buffer
	packed := gzip.NewWriter(&out)
	entries := tar.NewWriter(packed)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if err := entries.WriteHeader(&tar.Header{Name: name, Size: int64(len(files[name]))}); err != nil {
			t.Fatal(err)
		}
		_, _ = io.WriteString(entries, files[name])
	}
	_, _ = entries.Close(), packed.Close()
	return out.String()
}

// content gives every object and the clock, to compare two sources by.
func content(t *testing.T, source *Source) string {
	t.Helper()
	return objectsIn(t, source) + " at " + source.Store().View().Now().UTC().String()
}

func objectsIn(t *testing.T, source *Source) string {
	t.Helper()
	view := source.Store().View()
	var objects []any
	for _, kind := range cluster.Kinds() {
		for _, namespace := range view.NamespacesOf(kind) {
			for _, object := range view.Objects(kind, namespace) {
				untyped, err := cluster.Unstructured(object)
				if err != nil {
					t.Fatal(err)
				}
				objects = append(objects, untyped)
			}
		}
	}
	text, err := json.Marshal([]any{objects, view.Unseen()})
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func logOf(t *testing.T, source *Source, pod string, previous bool) (string, error) {
	stream, err := source.Log(t.Context(), cluster.LogRequest{Namespace: "shop", Pod: pod, Container: "main", Previous: previous})
	if err != nil {
		return "", err
	}
	text, err := io.ReadAll(stream)
	return string(text), err
}
