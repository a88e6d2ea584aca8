package guides

import (
	"cmp"
	"embed"
	"fmt"
	"io/fs"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/vendors"
	"github.com/podmend/podmend/probes"
)

//go:embed builtin/*.yaml
var builtinFiles embed.FS

// Library is a set of guides that may jump to each other and share their causes.
type Library struct {
	trees  []*tree
	byID   map[string]*tree
	byKind map[string][]*tree
	causes map[string]cause
	// programs are the signatures of log-program, if a guide adds to them.
	programs *vendors.Signatures
}

// Builtin gives the guides that ship with podmend.
func Builtin() *Library { return builtin() }

var builtin = sync.OnceValue(func() *Library {
	names, _ := fs.Glob(builtinFiles, "builtin/*.yaml")
	var trees []*tree
	for _, name := range names {
		data, _ := builtinFiles.ReadFile(name)
		parsed := &tree{file: name, builtin: true}
		if err := yaml.Unmarshal(data, parsed); err != nil {
			panic(fmt.Sprintf("%s: %v", name, err)) // a test lints every embedded file
		}
		trees = append(trees, parsed)
	}
	return newLibrary(trees)
})

func newLibrary(trees []*tree) *Library {
	library := &Library{trees: trees, byID: map[string]*tree{}, byKind: map[string][]*tree{}, causes: map[string]cause{}}
	library.programs = programsOf(trees)
	for _, t := range trees {
		library.byID[t.ID] = cmp.Or(library.byID[t.ID], t)
		for _, kind := range t.Kinds {
			library.byKind[kind] = append(library.byKind[kind], t)
		}
		for key, c := range t.Causes {
			library.causes[key] = c
		}
	}
	for key, variant := range library.causes {
		if id := causeID(key); id != key {
			library.causes[key] = variant.inheriting(library.causes[id])
		}
	}
	return library
}

func causeID(key string) string {
	id, _, _ := strings.Cut(key, "/")
	return id
}

func (c cause) inheriting(base cause) cause {
	c.Title, c.Summary, c.Explain = cmp.Or(c.Title, base.Title), cmp.Or(c.Summary, base.Summary), cmp.Or(c.Explain, base.Explain)
	c.Subject, c.Severity = cmp.Or(c.Subject, base.Subject), cmp.Or(c.Severity, base.Severity)
	c.Confidence, c.Fold = cmp.Or(c.Confidence, base.Confidence), cmp.Or(c.Fold, base.Fold)
	c.Alike, c.LastResort = cmp.Or(c.Alike, base.Alike), c.LastResort || base.LastResort
	c.Absorbs = append(c.Absorbs, base.Absorbs...)
	c.Fallback, c.Stage, c.Per = c.Fallback || base.Fallback, c.Stage || base.Stage, cmp.Or(c.Per, base.Per)
	if c.Details == nil {
		c.Details = base.Details
	}
	if c.Next == nil {
		c.Next = base.Next
	}
	if c.Fixes == nil {
		c.Fixes = base.Fixes
	}
	return c
}

// Entry is a guide that can start from an object.
type Entry struct {
	Guide, Title string
	// Applies says that the object shows this guide's symptom now.
	Applies bool
	// Ask puts that symptom as a question. A guide without one starts only by hand, or from another guide.
	Ask string
	// Part marks a built-in guide that makes sense only as a part of another's walk.
	Part bool
}

// Entries lists the guides for an object's kind, those whose symptom it shows first.
func (l *Library) Entries(view *cluster.View, ref finding.Ref) []Entry {
	object := view.Get(ref)
	var applying, others []Entry
	for _, t := range l.treesFor(view, ref) {
		entry := Entry{Guide: t.ID, Title: t.Title, Ask: t.question(), Part: t.builtin && t.When == nil}
		if entry.Applies = object != nil && t.appliesTo(view, object); entry.Applies {
			applying = append(applying, entry)
		} else {
			others = append(others, entry)
		}
	}
	return append(applying, others...)
}

// question words a guide's symptom as a step, or gives "" if it has none.
func (t *tree) question() string {
	if t.When == nil {
		return ""
	}
	return cmp.Or(t.Ask, "Is this so: "+cmp.Or(t.Title, t.ID)+"?")
}

func (t *tree) appliesTo(view *cluster.View, object cluster.Object) bool {
	return t.When != nil && t.When.ask(probes.Query{View: view, Object: object}).Answer == probes.Yes
}

func (c *check) ask(query probes.Query) probes.Result {
	probe, ok := probes.Named(c.Probe)
	if c.condition != nil {
		probe, ok = *c.condition, true
	}
	if !ok {
		return probes.Result{Answer: probes.Unknown}
	}
	query.Params = c.Params
	return probe.Ask(query)
}
