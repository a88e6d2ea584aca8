package fixes

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	authorizationv1 "k8s.io/api/authorization/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/rest"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/finding"
)

// Errors that callers may want to tell apart.
var (
	ErrReadOnly     = errors.New("podmend is read-only here")
	ErrNotConfirmed = errors.New("the fix was not confirmed")
	ErrNotAllowed   = errors.New("not allowed")
	// ErrStale means that the cluster is no longer as previewed, so the fix needs a new preview.
	ErrStale = errors.New("the preview is out of date")
)

// Options say which cluster a Runner writes to, and how warily.
type Options struct {
	Identity cluster.Identity
	Journal  *Journal
	// ReadOnly lets fixes be previewed, without the server's dry run, but never applied.
	ReadOnly bool
	// Protected makes every confirmation a typed one.
	Protected bool
	// Patience is how long an eviction waits for its disruption budget. The default is two minutes.
	Patience time.Duration
	// Pause is the wait before a request is tried again. The default is half a second.
	Pause time.Duration
}

// Runner previews and applies fixes on one cluster. It is safe for concurrent use.
type Runner struct {
	options Options
	client  *client
	// clusterID is nil until identify has had an answer.
	clusterID atomic.Pointer[types.UID]
}

// NewRunner makes a Runner. It makes no request.
func NewRunner(config *rest.Config, options Options) (*Runner, error) {
	if config == nil {
		return nil, errors.New("a saved cluster cannot be changed")
	}
	if options.Journal == nil {
		return nil, errors.New("fixes need a journal")
	}
	options.Patience = cmp.Or(options.Patience, 2*time.Minute)
	options.Pause = cmp.Or(options.Pause, 500*time.Millisecond)
	client, err := newClient(config)
	if err != nil {
		return nil, err
	}
	return &Runner{options: options, client: client}, nil
}

// access is one permission. The name in ref may be empty, and the namespace too for all of them.
type access struct {
	verb        string
	ref         finding.Ref
	subresource string
}

// Allowed says why this user may not run a fix, or gives nil. It asks the server and writes nothing.
func (r *Runner) Allowed(ctx context.Context, view *cluster.View, fix finding.Fix) error {
	if r.options.ReadOnly {
		return ErrReadOnly
	}
	needed := []access{{verb: "patch", ref: fix.Action.Target}}
	if needs := planners[fix.Action.Planner].needs; needs != nil {
		needed = needs(view, fix.Action)
	}
	if rollsOut(view, fix.Action.Restart) == nil {
		needed = append(needed, access{verb: "patch", ref: fix.Action.Restart})
	}
	for _, need := range needed {
		if err := r.review(ctx, need); err != nil {
			return err
		}
	}
	return nil
}

func (r *Runner) review(ctx context.Context, need access) error {
	resource, err := r.client.resourceOf(ctx, need.ref)
	if err != nil {
		return err
	}
	review := &unstructured.Unstructured{Object: map[string]any{
		"apiVersion": "authorization.k8s.io/v1", "kind": "SelfSubjectAccessReview",
		"spec": loose(authorizationv1.SelfSubjectAccessReviewSpec{ResourceAttributes: &authorizationv1.ResourceAttributes{
			Verb: need.verb, Group: resource.Group, Resource: resource.Resource, Subresource: need.subresource,
			Namespace: need.ref.Namespace, Name: need.ref.Name,
		}}),
	}}
	reviews := r.client.dynamic.Resource(authorizationv1.SchemeGroupVersion.WithResource("selfsubjectaccessreviews"))
	answer, err := reviews.Create(ctx, review, metav1.CreateOptions{})
	if err != nil {
		return fmt.Errorf("checking permissions: %w", err)
	}
	if allowed, _, _ := unstructured.NestedBool(answer.Object, "status", "allowed"); allowed {
		return nil
	}
	what := resource.Resource
	if need.subresource != "" {
		what += "/" + need.subresource
	}
	if need.ref.Namespace != "" {
		what += " in " + need.ref.Namespace
	}
	return fmt.Errorf("%w: you may not %s %s", ErrNotAllowed, need.verb, what)
}

// pause waits before another try.
func (r *Runner) pause(ctx context.Context) error {
	select {
	case <-ctx.Done():
		return context.Cause(ctx)
	case <-time.After(r.options.Pause):
		return nil
	}
}
