package cluster

import (
	"context"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/podmend/podmend/internal/finding"
)

// OwnerNeed asks for a custom resource that an owner reference names, where its kind has not been listed. Once supplied, the object
// is in the View like any other.
type OwnerNeed struct{ Owner finding.Ref }

// About names the owner as its reference does.
func (n OwnerNeed) About() finding.Ref { return n.Owner }

// Lifetime gives up early, since a verdict can do without the owner. It keeps the answer for long,
// so that a workload keeps its name while a fix is verified.
func (OwnerNeed) Lifetime() Lifetime {
	return Lifetime{Timeout: 3 * time.Second, Refresh: time.Minute, Retain: 30 * time.Minute}
}

// Fetch reads the owner.
func (n OwnerNeed) Fetch(ctx context.Context, source Source) (Fetched, error) {
	object, err := source.Whole(ctx, n.Owner)
	switch {
	case apierrors.IsNotFound(err):
		return Fetched{}, nil
	case err != nil:
		return Fetched{}, err
	}
	return Fetched{Object: Pack(object, StatusAndReferences)}, nil
}
