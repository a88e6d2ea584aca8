package tutor

import (
	"context"
	"errors"
	"fmt"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/fixes"
	"github.com/podmend/podmend/internal/labs"
)

// A namespaceState is what a cluster has under the name of a lab's namespace.
type namespaceState int

const (
	absent namespaceState = iota
	staged
	terminating
	// foreign is a namespace that podmend did not make for the lab.
	foreign
)

func namespaceStateOf(ctx context.Context, source cluster.Source, lab *labs.Lab) (namespaceState, error) {
	namespace, err := source.Whole(ctx, cluster.Namespaces.Ref("", lab.Namespace()))
	switch {
	case apierrors.IsNotFound(err):
		return absent, nil
	case err != nil:
		return absent, fmt.Errorf("cannot look for namespace %s: %w", lab.Namespace(), err)
	case namespace.GetLabels()[fixes.LabLabel] != lab.ID:
		return foreign, nil
	case namespace.GetDeletionTimestamp() != nil:
		return terminating, nil
	}
	return staged, nil
}

// ErrSeveral means that it cannot be told which lab a command is about.
var ErrSeveral = errors.New("several labs are staged, so name one")

// Staged finds the one lab that is on a cluster.
func Staged(ctx context.Context, source cluster.Source, all []*labs.Lab) (*labs.Lab, error) {
	var found *labs.Lab
	var ids []string
	for _, lab := range all {
		if there, err := namespaceStateOf(ctx, source, lab); err != nil {
			return nil, err
		} else if there == staged {
			found, ids = lab, append(ids, lab.ID)
		}
	}
	switch len(ids) {
	case 0:
		return nil, errors.New("no lab is staged on this cluster, of those that `podmend lab list` names; one of your own needs --labs")
	case 1:
		return found, nil
	}
	return nil, fmt.Errorf("%w: %s", ErrSeveral, strings.Join(ids, ", "))
}

// RequireReal refuses a lab that a real cluster cannot hold.
func RequireReal(lab *labs.Lab) error {
	if lab.Real() {
		return nil
	}
	return practiceOnly(lab)
}
