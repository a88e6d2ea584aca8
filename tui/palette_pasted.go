package tui

import (
	"slices"
	"strings"

	"github.com/podmend/podmend/internal/cluster/routing"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/redact"
	"github.com/podmend/podmend/internal/ui/rows"
)

// traced gives the trace that a query asks for: by the word trace, or by being a URL, a host name or Kind/name.
func (p *palette) traced(query string) []*item {
	text, asked := strings.CutPrefix(query, "trace ")
	if !asked && (strings.Contains(text, " ") || !strings.ContainsAny(text, "./")) {
		return nil
	}
	view := p.cluster.view()
	target, err := routing.Parse(view, text, view.Namespace)
	if err == nil {
		_, err = routing.Serving(view, target)
	}
	secrets := redact.For(view)
	switch {
	case err == nil:
		open := func() { p.objects.trace(target) }
		return []*item{newItem("trace", secrets.Text(target.Text), "down to its pods and what they call", open)}
	case asked || strings.Contains(text, "://"):
		return []*item{newItem("trace", secrets.Text(target.Text), "", nil).unless(secrets.Text(err.Error()))}
	}
	return nil
}

// pasted gives what an alert or an error names: the URLs that the cluster serves, its objects, and the guides that know its wording.
func (p *palette) pasted(query string) (items []*item) {
	const fewestWords, mostURLs, mostGuides = 3, 4, 3
	if len(strings.Fields(query)) < fewestWords && !strings.ContainsAny(query, "={") {
		return nil
	}
	urls := rows.URLsIn(query)
	for _, url := range urls[:min(len(urls), mostURLs)] {
		items = append(items, slices.DeleteFunc(p.traced(url), func(i *item) bool { return i.unavailable != nil })...)
	}
	for _, ref := range rows.ObjectsIn(p.cluster.view(), query) {
		items = append(items, p.startFrom(ref))
	}
	guides := p.library.items(query)
	return append(items, guides[:min(len(guides), mostGuides)]...)
}

// startFrom leads to an object's finding if it has one, else to its trace, else to its page.
func (p *palette) startFrom(ref finding.Ref) *item {
	view, kind := p.cluster.view(), strings.ToLower(ref.Kind)
	if found := p.cluster.findingsOn(ref); len(found) > 0 {
		return newItem(kind, ref.Name, found[0].Summary, func() { p.objects.walker.explain(found[0]) })
	}
	if routing.Traceable(view, view.Get(ref)) {
		return newItem(kind, ref.Name, "trace it, in "+ref.Namespace, func() { p.objects.trace(routing.Of(ref)) })
	}
	return newItem(kind, ref.Name, ref.Namespace, func() { p.objects.open(ref) })
}

// askTrace lists every host that the cluster serves, and takes any other target that is typed.
func (p *palette) askTrace() {
	view := p.cluster.view()
	p.nav.push(&menuScreen{
		name: "Trace", intro: "Type a URL, a host name or Kind/name.",
		last: func(query string) []*item {
			if query == "" {
				return nil
			}
			return p.traced("trace " + query)
		},
		more: func() (items []*item) {
			listed := map[string]bool{}
			for _, rule := range routing.Rules(view) {
				if rule.Host != "" && !strings.ContainsAny(rule.Host, "*~") && !listed[rule.Host] {
					listed[rule.Host] = true
					target := routing.Target{Text: rule.Host, Host: rule.Host}
					items = append(items, newItem("trace", rule.Host, rule.Object.GetNamespace(), func() { p.objects.trace(target) }))
				}
			}
			return items
		},
	})
}
