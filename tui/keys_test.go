package tui

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	faults "github.com/podmend/podmend/test/faults/hosts"
)

var update = flag.Bool("update", false, "rewrite docs/keys.md from the bindings")

// keysPage gathers a table for each screen, leaving out the keys that an earlier table explains.
type keysPage struct {
	strings.Builder
	t      *testing.T
	shared []string
}

func (p *keysPage) table(title string, bindings []binding) (rows []string) {
	fmt.Fprintf(p, "\n## %s\n\n| Key | Does |\n|---|---|\n", title)
	for _, b := range bindings {
		keys := "`" + strings.Join(strings.Fields(b.keys), "` `") + "`"
		row := fmt.Sprintf("| %s | %s |\n", strings.Replace(keys, "`1` `2` `3` `4` `5` `6` `7` `8` `9`", "`1` to `9`,", 1), b.help)
		if b.help == "" {
			p.t.Errorf("%s: %s has no help", title, keys)
		}
		if !slices.Contains(p.shared, b.help) {
			p.WriteString(row)
			rows = append(rows, b.help)
		}
	}
	return rows
}

func (p *keysPage) share(title string, bindings []binding) {
	p.shared = append(p.shared, p.table(title, bindings)...)
}

func TestKeysPage(t *testing.T) {
	const path, marker = "../docs/keys.md", "-update -->\n"
	page := &keysPage{t: t}
	session(t, setup{}, func(d *driver) {
		screen := func(title string) { page.table(title, d.ui.nav.top().bindings()) }
		page.share("Everywhere", d.ui.globalBindings())
		page.share("Moving", append(moving(1, nil), cycling(nil, 2, "")))
		page.share("On a selected object", append(d.ui.objects.bindings(d.ui.nav.top().(selector).selection()), d.ui.objects.fixBinding(nil)))
		screen("Dashboard")
		d.press("tab", "tab", "enter")
		screen("Pod, node or other object")
		d.press("l")
		screen("Logs")
		d.press("esc", "y")
		screen("Describe and YAML")
		d.goTo("deploy").see("UP-TO-DATE")
		screen("The list of a kind")
		d.press("T")
		screen("Timeline")
		d.goTo("dashboard").press("t").see("Path")
		screen("Trace")
		d.goTo("dashboard").press("tab").problem("Linkerd").press("enter").see("Re-inject")
		screen("Guide")
		d.press("1").see("Type yes")
		screen("Preview")
		d.press("tab")
		screen("Inputs")
		d.press("enter").agree("yes").see("✓ applied")
		screen("Recovery")
		d.press("H")
		screen("History")
		d.press("L", "restarting", "enter")
		outline := d.ui.nav.top().bindings()
		byHand := d.press("enter").see("by hand").ui.nav.top().(*guideScreen)
		page.table("A guide from the library", append(outline, byHand.quickAnswers(byHand.walk.Steps[0])...))
	})
	session(t, setup{lab: "thumbnailer"}, func(d *driver) {
		page.table("A lab", append(d.ui.nav.top().bindings(), d.ui.globalBindings()...))
		choosing := d.press("enter").see("Where would you look?").ui.nav.top().bindings()
		page.table("Its diagnosis", append(choosing, d.press("enter").see("READY").ui.nav.top().bindings()[0]))
	})
	session(t, setup{exam: examOf("chat")}, func(d *driver) { page.table("An exam", d.ui.nav.top().bindings()[1:]) })

	onNode(t, faults.Case{}, nil, func(d *driver, _ string) {
		page.table("A node, with no API server", d.ui.nav.top().bindings())
		page.table("The way to the API server", d.ui.connection.bindings())
	})
	written := string(must(os.ReadFile(path)))
	prose, _, _ := strings.Cut(written, marker)
	if want := prose + marker + page.String(); *update {
		if err := os.WriteFile(path, []byte(want), 0o644); err != nil {
			t.Fatal(err)
		}
	} else if written != want {
		t.Error("docs/keys.md has drifted from the bindings; run go test ./tui -run TestKeysPage -update")
	}
}
