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
	"github.com/podmend/podmend/internal/fixes/plan"
	"github.com/podmend/podmend/internal/fixes/planners"
)

// Errors that callers may want to tell apart.
var (
	ErrReadOnly     = errors.New("podmend is read-only here")
	ErrNotConfirmed = errors.New("the fix was not confirmed")
	ErrNotAllowed   = errors.New("not allowed")
	// ErrStale means that the cluster is no longer as previewed, so the fix needs a new preview.
	ErrStale = plan.ErrStale
)

// Options say which cluster a Runner writes to, and how warily.
type Options struct {
	Identity cluster.Identity
	Journal  *Journal
	// ReadOnly lets fixes be previewed, without the server's dry run, but never applied.
	ReadOnly bool
	// Protected makes every confirmation a typed one.
	Protected bool
	// WaitTimeout bounds the wait for a disruption budget, or for a controller to see a change. The default is two minutes.
	WaitTimeout time.Duration
	// RetryInterval is the wait before a request is tried again. The default is half a second.
	RetryInterval time.Duration
}

// Runner previews and applies fixes on one cluster. It is safe for concurrent use.
type Runner struct {
	options Options
	config  *rest.Config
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
	options.WaitTimeout = cmp.Or(options.WaitTimeout, 2*time.Minute)
	options.RetryInterval = cmp.Or(options.RetryInterval, 500*time.Millisecond)
	client, err := newClient(config)
	if err != nil {
		return nil, err
	}
	return &Runner{options: options, config: config, client: client}, nil
}

// Allowed says why this user may not run a fix, or gives nil. It asks the server and writes nothing.
func (r *Runner) Allowed(ctx context.Context, view *cluster.View, fix finding.Fix) error {
	if r.options.ReadOnly {
		return ErrReadOnly
	}
	for _, need := range planners.Needs(view, fix.Action) {
		if err := r.review(ctx, need); err != nil {
			return err
		}
	}
	return nil
}

func (r *Runner) review(ctx context.Context, need planners.Permission) error {
	resource, err := r.client.resourceOf(ctx, need.Ref)
	if err != nil {
		return err
	}
	review := &unstructured.Unstructured{Object: map[string]any{
		"apiVersion": "authorization.k8s.io/v1", "kind": "SelfSubjectAccessReview",
		"spec": plan.ToUnstructured(authorizationv1.SelfSubjectAccessReviewSpec{ResourceAttributes: &authorizationv1.ResourceAttributes{
			Verb: need.Verb, Group: resource.Group, Resource: resource.Resource, Subresource: need.Subresource,
			Namespace: need.Ref.Namespace, Name: need.Ref.Name,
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
	if need.Subresource != "" {
		what += "/" + need.Subresource
	}
	if need.Ref.Namespace != "" {
		what += " in " + need.Ref.Namespace
	}
	return fmt.Errorf("%w: you may not %s %s", ErrNotAllowed, need.Verb, what)
}

// pause waits before another try.
func (r *Runner) pause(ctx context.Context) error {
	select {
	case <-ctx.Done():
		return context.Cause(ctx)
	case <-time.After(r.options.RetryInterval):
		return nil
	}
}
