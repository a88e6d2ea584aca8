// Package report prints a diagnosis as text, JSON or Markdown, with secrets hidden.
package report

import (
	"bytes"
	"encoding/json"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/redact"
)

// schema changes only when a field is renamed, removed or changes its meaning.
const schema = 1

// Report is one diagnosis, ready to leave podmend. Its JSON is described in docs/json.md.
type Report struct {
	Schema  int    `json:"schema"`
	Context string `json:"context"`
	// Namespace is set when only one was looked at.
	Namespace string            `json:"namespace,omitempty"`
	Time      time.Time         `json:"time"`
	Findings  []finding.Finding `json:"findings"`
	Unseen    []finding.Unseen  `json:"unseen"`
	// Target and Hops are those of a trace.
	Target string        `json:"target,omitempty"`
	Hops   []finding.Hop `json:"hops,omitempty"`
	// Host is set in the report of a node. Connection is set there too, and where the API server could not be used.
	Host       *Host       `json:"host,omitempty"`
	Connection *Connection `json:"connection,omitempty"`

	identity    cluster.Identity
	pods, nodes int
}

// New makes the report of a diagnosis that used these needs.
func New(view *cluster.View, findings []finding.Finding, needs []cluster.Need) Report {
	r := Report{
		Schema: schema, Context: view.Context, Namespace: view.Namespace, Time: view.Now().UTC().Truncate(time.Second),
		Findings: []finding.Finding{}, Unseen: unseen(view, needs),
		identity: view.Identity, pods: view.Count(cluster.Pods.Kind), nodes: view.Count(cluster.Nodes.Kind),
	}
	redactor := redact.For(view)
	for _, f := range findings {
		r.Findings = append(r.Findings, normal(redactor.Finding(f)))
	}
	return r
}

// normal gives scripts times in UTC, and empty lists in place of nulls.
func normal(f finding.Finding) finding.Finding {
	f.Since, f.Evidence = f.Since.UTC(), slices.Clone(f.Evidence)
	for i := range f.Evidence {
		f.Evidence[i].Time = f.Evidence[i].Time.UTC()
	}
	if f.Change != nil {
		f.Change = new(*f.Change)
		f.Change.Time = f.Change.Time.UTC()
	}
	for i := range f.Fixes {
		f.Fixes[i].Inputs = append([]finding.Input{}, f.Fixes[i].Inputs...)
	}
	return f
}

func unseen(view *cluster.View, needs []cluster.Need) []finding.Unseen {
	gaps := []finding.Unseen{}
	add := func(what, why string) {
		if !slices.ContainsFunc(gaps, func(gap finding.Unseen) bool { return gap.What == what }) {
			gaps = append(gaps, finding.Unseen{What: what, Why: redact.Credentials(why)})
		}
	}
	if view.NamespaceWhy != "" {
		add("other namespaces", cluster.Forbidden.String())
	}
	for _, gap := range view.Unseen() {
		add(gap.What, gap.Why)
	}
	if view.Connection.Problem != "" && len(gaps) == 0 {
		add("recent changes", view.Connection.Problem)
	}
	byObject := func(a, b cluster.Need) int { return strings.Compare(a.About().String(), b.About().String()) }
	for _, need := range slices.SortedFunc(slices.Values(needs), byObject) {
		answer := view.Answer(need)
		if answer.Complete() {
			continue
		}
		// An owner that cannot be read is no gap: its chain only ends there.
		switch need := need.(type) {
		case cluster.LogNeed:
			add("logs", answer.String())
		case cluster.DataNeed:
			if !need.ForSecrets {
				add("configmap data", answer.String())
			}
		}
	}
	return gaps
}

// Failing reports whether any finding is above info, and not muted.
func (r Report) Failing() bool {
	return slices.ContainsFunc(r.Findings, func(f finding.Finding) bool { return f.Severity != finding.Info && !f.Muted })
}

// Format is a way to print a Report.
type Format string

// The formats.
const (
	Text     Format = "text"
	JSON     Format = "json"
	Markdown Format = "markdown"
)

// Formats lists the names of the formats.
func Formats() []string { return []string{string(Text), string(JSON), string(Markdown)} }

// Write prints the report.
func (r Report) Write(w io.Writer, format Format) error {
	var out bytes.Buffer
	switch format {
	case JSON:
		return writeJSON(w, r)
	case Markdown:
		r.markdown(&out)
	case Text:
		r.text(&out)
	}
	_, err := out.WriteTo(w)
	return err
}

func writeJSON(w io.Writer, document any) error {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(document); err != nil {
		return err
	}
	_, err := io.WriteString(w, escapeUnsafe(out.String(), `\u%04x`))
	return err
}
