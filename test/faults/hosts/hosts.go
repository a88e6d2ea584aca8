// Package hosts holds faults of a node, each as a few edits to a sound one, with what podmend host must make of them.
package hosts

import (
	"bytes"
	"embed"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"testing"
	"time"

	"go.yaml.in/yaml/v3"

	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/labs/practicehost"
)

// Case is one state of a node.
type Case struct {
	Name  string              `yaml:"name"`
	Edits []practicehost.Edit `yaml:"edits"`
	// Running, if set, has it read as a running machine that answers so.
	Running *Running `yaml:"running"`
	// Finds are all its findings, in order, each as "cause/variant severity confidence". A look-alike has none.
	Finds []string `yaml:"finds"`
	// File and Says are of the first: its details.file, and texts among its summary, evidence and steps.
	File string   `yaml:"file"`
	Says []string `yaml:"says"`
	// Mended says that the steps which edit files leave nothing above info.
	Mended bool `yaml:"mended"`
}

//go:embed *.yaml
var files embed.FS

// Cases lists them all.
func Cases() (all []Case) {
	names, _ := fs.Glob(files, "*.yaml")
	for _, name := range names {
		text, _ := files.ReadFile(name)
		var cases []Case
		decoder := yaml.NewDecoder(bytes.NewReader(text))
		decoder.KnownFields(true)
		if err := decoder.Decode(&cases); err != nil {
			panic(fmt.Sprintf("%s: %v", name, err))
		}
		all = append(all, cases...)
	}
	return all
}

// Named finds the case whose name starts so.
func Named(prefix string) Case {
	all := Cases()
	return all[slices.IndexFunc(all, func(c Case) bool { return strings.HasPrefix(c.Name, prefix) })]
}

// Stage completes the node in a folder, which may be empty or hold what kubeadm wrote, and then makes the edits.
func (c Case) Stage(t testing.TB, folder string) string {
	t.Helper()
	node, err := practicehost.Open(folder, time.Now())
	if err == nil {
		defer node.Close()
		err = node.Fill()
	}
	if err == nil {
		err = node.Apply(c.Edits...)
	}
	if err != nil {
		t.Fatalf("%s: %v", c.Name, err)
	}
	return folder
}

// Check compares findings with those of the case. Findings that were read from JSON have no variant.
func (c Case) Check(t testing.TB, findings []finding.Finding) {
	t.Helper()
	var got, want, summaries []string
	for _, f := range findings {
		got = append(got, fmt.Sprintf("%s %s %s", max(f.Variant, f.Cause), f.Severity, f.Confidence))
		summaries = append(summaries, f.Summary)
	}
	for _, expected := range c.Finds {
		if key, rest, _ := strings.Cut(expected, " "); len(findings) > 0 && findings[0].Variant == "" {
			expected = strings.Split(key, "/")[0] + " " + rest
		}
		want = append(want, expected)
	}
	if !slices.Equal(got, want) {
		t.Errorf("%s:\n got %q\nwant %q\n%q", c.Name, got, want, summaries)
		return
	}
	if len(findings) == 0 {
		return
	}
	f := findings[0]
	said := strings.Join(append([]string{f.Summary}, f.Next...), "\n")
	for _, evidence := range f.Evidence {
		said += "\n" + evidence.Text
	}
	for _, text := range c.Says {
		if !strings.Contains(said, text) {
			t.Errorf("%s: %q is not in:\n%s", c.Name, text, said)
		}
	}
	if f.Subject.Kind != "Node" || len(f.Fixes) > 0 || c.File != "" && f.Details["file"] != c.File ||
		strings.Contains(said, "kubectl describe") {
		t.Errorf("%s: want a Node, the file %s, steps of its own and no fix; got %+v", c.Name, c.File, f)
	}
}

// Commands gives the commands among a finding's steps.
func Commands(f finding.Finding) (commands []string) {
	for _, step := range f.Next {
		for i, part := range strings.Split(step, "`") {
			if i%2 == 1 {
				commands = append(commands, part)
			}
		}
	}
	return commands
}
