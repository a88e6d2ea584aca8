package guides_test

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"text/template"
	"time"

	"go.yaml.in/yaml/v3"

	"github.com/podmend/podmend/guides"
	"github.com/podmend/podmend/internal/cluster/saved"
	"github.com/podmend/podmend/internal/triage"
	"github.com/podmend/podmend/test/faults"
)

// A written case is a fault that the test cluster cannot produce, in the words of the program that
// reports it. Each of its twins differs by one replacement.
type written struct {
	Name    string
	Finds   []string
	Objects []string
	Logs    map[string]string
	Twins   []struct {
		Old, New string
		Finds    []string
	}
}

var writtenAt = time.Date(2026, 3, 1, 12, 0, 0, 0, time.UTC)

func writtenCases() (cases []written) {
	if err := yaml.Unmarshal(must(os.ReadFile(filepath.Join("testdata", "written", "cases.yaml"))), &cases); err != nil {
		panic(err)
	}
	return cases
}

var shorthand = template.Must(template.New("").Funcs(template.FuncMap{
	"ago": func(span string) string { return writtenAt.Add(-must(time.ParseDuration(span))).Format(time.RFC3339) },
}).Option("missingkey=zero").ParseFiles(filepath.Join("testdata", "written", "shorthand.tmpl")))

// spellOut turns `pod name=a node=n1 | text` into YAML. A value has _ for a space.
func spellOut(line string) string {
	if strings.HasPrefix(line, "{") || strings.Contains(line, "\n") {
		return line
	}
	words, text, _ := strings.Cut(line, " | ")
	fields := map[string]string{"text": text, "ns": "shop", "node": "n1"}
	for _, word := range strings.Fields(words)[1:] {
		key, value, _ := strings.Cut(word, "=")
		fields[key] = strings.ReplaceAll(value, "_", " ")
	}
	var out strings.Builder
	if err := shorthand.ExecuteTemplate(&out, strings.Fields(words)[0], fields); err != nil {
		panic(err)
	}
	return out.String()
}

func (w written) scan(t *testing.T, library *guides.Library, old, replacement string) triage.State {
	t.Helper()
	change := strings.NewReplacer(cmp.Or(old, "\x00"), replacement).Replace
	documents := []string{"{apiVersion: v1, kind: PodList, items: []}", "{apiVersion: v1, kind: EventList, items: []}", "{apiVersion: v1, kind: NodeList, items: []}"}
	for _, line := range w.Objects {
		documents = append(documents, spellOut(change(line)))
	}
	files := fstest.MapFS{"objects.yaml": {Data: []byte("---\n" + strings.Join(documents, "\n---\n"))}}
	for path, text := range w.Logs {
		files["logs/"+path+".log"] = &fstest.MapFile{Data: []byte(change(text))}
	}
	return must(triage.Once(t.Context(), must(saved.OpenFS(files, saved.Options{Now: writtenAt})), library))
}

func TestWrittenFaultsAndTheirTwins(t *testing.T) {
	for _, w := range writtenCases() {
		t.Run(w.Name, func(t *testing.T) {
			state := w.scan(t, guides.Builtin(), "", "")
			if err := faults.Expect(state.Findings, w.Finds); err != nil || len(w.Twins) == 0 {
				t.Errorf("%d twins; %v", len(w.Twins), err)
			}
			checkWellFormed(t, state)
			for _, twin := range w.Twins {
				state := w.scan(t, guides.Builtin(), twin.Old, twin.New)
				if err := faults.Expect(state.Findings, twin.Finds); err != nil {
					t.Errorf("with %q for %q: %v", twin.New, twin.Old, err)
				}
				checkWellFormed(t, state)
			}
		})
	}
}

func TestEveryCauseIsFoundBySomeTest(t *testing.T) {
	var finds []string
	for _, w := range writtenCases() {
		finds = append(finds, w.Finds...)
		for _, twin := range w.Twins {
			finds = append(finds, twin.Finds...)
		}
	}
	for _, scene := range must(faults.Scenes()) {
		for _, fault := range scene.Faults {
			finds = append(finds, fault.Finds...)
		}
	}
	for _, documented := range faults.Documented {
		finds = append(finds, documented...)
	}
	for _, id := range guides.CauseIDs() {
		if !slices.ContainsFunc(finds, func(description string) bool { return strings.HasPrefix(description, id+" ") }) {
			t.Errorf("no test finds %s", id)
		}
	}
}
