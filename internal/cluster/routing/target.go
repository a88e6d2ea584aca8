// Package routing works out which objects serve a URL, as an ingress controller or a Gateway would.
package routing

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/cluster/podspec"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/text/phrase"
	"github.com/podmend/podmend/internal/text/spelling"
)

// Target is where a trace begins: an object, or else a host.
type Target struct {
	// Text is how it is shown. A URL has lost its user, password and query.
	Text   string
	Object finding.Ref
	Host   string
	Port   int32
	// Path is empty for a bare host name, which stands for all of its paths.
	Path string
	// Namespace is where a short name is looked up.
	Namespace string
}

// Of gives the target that is an object.
func Of(ref finding.Ref) Target {
	return Target{Text: ref.Short(), Object: ref, Namespace: ref.Namespace}
}

const forms = "a URL, a host name, or Kind/name"

// Parse reads a URL, a host name, or Kind/name. Without a namespace, an object's name must be the only one of its kind.
func Parse(view *cluster.View, text, namespace string) (Target, error) {
	text = strings.TrimSpace(text)
	if text == "" {
		return Target{}, errors.New("a trace starts from " + forms)
	}
	if word, name, two := strings.Cut(text, "/"); two && !strings.Contains(word, ":") && name != "" && !strings.Contains(name, "/") {
		if kind, err := view.KindCalled(word); err == nil {
			return objectCalled(view, kind, name, namespace)
		}
	}
	whole := text
	if !strings.Contains(text, "://") {
		whole = "http://" + text
	}
	address, err := url.Parse(whole)
	if err != nil || address.Hostname() == "" {
		return Target{}, errors.New("the target is not " + forms) // it may hold a password, so it is not repeated
	}
	target := Target{
		Host: strings.TrimSuffix(strings.ToLower(address.Hostname()), "."), Port: podspec.PortNumber(address.Port()),
		Path: address.EscapedPath(), Namespace: namespace,
	}
	if target.Text = address.Host + target.Path; whole == text {
		target.Text = address.Scheme + "://" + target.Text
		target.Path = cmp.Or(target.Path, "/")
	}
	return target, nil
}

func objectCalled(view *cluster.View, kind cluster.APIResource, name, namespace string) (Target, error) {
	objects, coverage := view.Held(kind, namespace)
	var names, namespaces []string
	var found finding.Ref
	for _, object := range objects {
		if names = append(names, object.GetName()); object.GetName() == name {
			found, namespaces = cluster.RefOf(object), append(namespaces, object.GetNamespace())
		}
	}
	switch {
	case len(namespaces) == 1:
		return Of(found), nil
	case len(namespaces) > 1:
		slices.Sort(namespaces)
		return Target{}, fmt.Errorf("there is a %s %s in %s; choose one with -n", kind.Kind, name, phrase.Few(namespaces))
	case !coverage.Complete():
		return Target{}, fmt.Errorf("%s %s was not seen: objects of that kind are %s", kind.Kind, name, coverage)
	}
	return Target{}, fmt.Errorf("there is no %s %s%s%s", kind.Kind, name, within(namespace), didYouMean(name, names))
}

func within(namespace string) string {
	if namespace == "" {
		return ""
	}
	return " in " + namespace
}

func didYouMean(name string, names []string) string {
	if near := spelling.Nearest(name, names); near != "" {
		return "; did you mean " + near + "?"
	}
	return ""
}
