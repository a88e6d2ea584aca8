package planners

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/fieldpath"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/fixes/plan"
)

// offerReconcile rates it as restarting pods: the controller applies whatever its source holds by now.
func offerReconcile(view *cluster.View, fix *finding.Fix) error {
	target := fix.Action.Target
	resource, ok := view.Get(target).(*cluster.Resource)
	if !ok || len(resource.Vendor().RetryFor(resource.Health.Reason)) == 0 {
		return fmt.Errorf("no annotation is known that makes the controller of %s try again", target.Short())
	}
	describe(fix, finding.RestartsPods, final, "Have its controller try "+target.Short()+" again now")
	return nil
}

func planReconcile(ctx context.Context, p *plan.Plan) error {
	resource, ok := p.View.Get(p.Target).(*cluster.Resource)
	if !ok {
		return fmt.Errorf("%s does not exist", p.Target.Short())
	}
	vendor, now := resource.Vendor(), time.Now()
	s, err := p.Change(ctx, p.Target, func(object map[string]any) error {
		for _, key := range slices.Sorted(maps.Keys(vendor.Retry)) {
			if err := fieldpath.Keys("metadata", "annotations", key).Set(object, vendor.RetryValue(key, now)); err != nil {
				return err
			}
		}
		return nil
	})
	if err == nil {
		s.Final = true
		p.Warn("Its controller applies whatever its source holds now, and to remove the annotation does not take that back.")
	}
	return err
}
