package tui

import (
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/redact"
)

// wholeGap is the least time between two reads of the object on a page.
const wholeGap = 5 * time.Second

// wholeObject is an object as the source gives it, for what a view trims or does not hold at all.
type wholeObject struct {
	fields *unstructured.Unstructured
	// object is the same in the type that a view would give.
	object  cluster.Object
	err     error
	missing bool
}

func (w wholeObject) absence(ref finding.Ref) string {
	if w.err != nil {
		return ref.Short() + " could not be read: " + redact.Credentials(w.err.Error())
	}
	return "Reading " + ref.Short() + "…"
}

// readWhole reads the object for as long as the screen is open, whenever the page may be out of date.
func (s *objectScreen) readWhole() {
	again := func() { s.tasks.after(s.ctx, wholeGap, s.readWhole) }
	if !s.lacksWhole() {
		again()
		return
	}
	source, ref := s.cluster.Session.Source(), s.ref
	s.tasks.task(s.ctx, func() event {
		fields, err := source.Whole(s.ctx, ref)
		var object cluster.Object
		if err == nil {
			object, err = typed(fields)
		}
		return func() {
			if s.whole.err, s.whole.missing = err, apierrors.IsNotFound(err); err == nil {
				s.whole.fields, s.whole.object = fields, object
			}
			s.refresh()
			again()
		}
	})
}

func (s *objectScreen) lacksWhole() bool {
	held := s.cluster.view().Get(s.ref)
	switch {
	case s.nav.top() != screen(s), s.gone && s.held:
		return false
	case held == nil:
		return true
	case cluster.Pods.Is(s.ref), cluster.Nodes.Is(s.ref), apierrors.IsForbidden(s.whole.err):
		return false
	}
	return s.whole.fields == nil || s.whole.fields.GetResourceVersion() != held.GetResourceVersion()
}

func typed(fields *unstructured.Unstructured) (cluster.Object, error) {
	kind, watched := cluster.KindFor(fields.GroupVersionKind().GroupKind())
	if !watched {
		return cluster.Pack(fields.DeepCopy(), cluster.Entire), nil
	}
	object := kind.New()
	return object, runtime.DefaultUnstructuredConverter.FromUnstructured(fields.Object, object)
}
