package report

import (
	"bytes"
	"cmp"
	"fmt"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/finding"
)

// Connection is the walk to the API server.
type Connection struct {
	Hops []finding.Hop `json:"hops"`
	// Finding says why it fails, where that is not among the report's own findings.
	Finding *finding.Finding `json:"finding,omitempty"`
}

// Host is the node that a report is of.
type Host struct {
	Name         string `json:"name"`
	Distribution string `json:"distribution"`
	// Root is the folder that was read, unless it was the running machine.
	Root  string        `json:"root,omitempty"`
	Parts []finding.Hop `json:"parts"`
}

// OfHost adds what was checked on a node.
func (r Report) OfHost(view *cluster.View, parts []finding.Hop) Report {
	h := view.Host()
	if h == nil {
		return r
	}
	if h.IsNode() {
		r.Host = &Host{Name: h.Name, Distribution: h.Distribution.Name, Root: h.Root, Parts: parts}
	}
	if h.Connection != nil {
		r.Connection = &Connection{Hops: h.Connection.Hops}
	}
	return r
}

// Unconnected gives the walk of a report that holds nothing else, with its finding.
func (r Report) Unconnected() *Connection {
	if r.Connection == nil || len(r.Findings) == 0 {
		return r.Connection
	}
	return &Connection{Hops: r.Connection.Hops, Finding: &r.Findings[0]}
}

// String gives the walk, a hop a line, and what to do about it.
func (c *Connection) String() string {
	var out bytes.Buffer
	textHops(&out, "The way to the API server", c.Hops)
	if c.Finding != nil {
		fmt.Fprintf(&out, "\n%s\n", Line(c.Finding.Explanation))
		for _, step := range c.Finding.Next {
			fmt.Fprintf(&out, "  %s\n", Line(step))
		}
	}
	return out.String()
}

func label(hop finding.Hop) string { return cmp.Or(hop.Name, hop.Kind) }

func textHops(out *bytes.Buffer, title string, hops []finding.Hop) {
	width := 0
	for _, hop := range hops {
		width = max(width, len(label(hop)))
	}
	fmt.Fprintf(out, "\n%s\n", title)
	for _, hop := range hops {
		fmt.Fprintln(out, Line(fmt.Sprintf("  %-5s %-*s  %s", hop.State.Mark(), width, label(hop), hop.Summary)))
	}
}

// hostLists gives the lists of hops that a report of a host begins with. The walk is left out while it succeeds.
func (r Report) hostLists(list func(title string, hops []finding.Hop)) {
	if r.Connection != nil && r.Connection.Finding == nil && (r.Host == nil || r.Host.Parts[0].State != finding.HopOK) {
		list("The way to the API server", r.Connection.Hops)
	}
	if r.Host != nil {
		list("The node", r.Host.Parts)
	}
}

func (r Report) markdownHost(out *bytes.Buffer) {
	r.hostLists(func(title string, hops []finding.Hop) {
		fmt.Fprintf(out, "\n## %s\n\n", title)
		for _, hop := range hops {
			fmt.Fprintf(out, "- **%s** %s: %s\n", hop.State, Code(label(hop)), Prose(hop.Summary))
		}
	})
}
