// Package planners holds each kind of fix: whether it applies, what permissions it takes, and the
// operations that it is made of. A planner only reads; package fixes makes the writes.
package planners

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/fixes/plan"
)

// A planner is one kind of fix.
type planner struct {
	// offer fills in what the draft leaves open, or says why the fix cannot apply.
	offer func(view *cluster.View, fix *finding.Fix) error
	// needs lists the permissions that the fix takes. Nil means to patch the target.
	needs func(view *cluster.View, action finding.Action) []Permission
	// plan adds the fix's operations to p.
	plan func(ctx context.Context, p *plan.Plan) error
}

// Names lists the names that finding.Action.Planner may take.
func Names() []string { return slices.Sorted(maps.Keys(planners)) }

var planners = map[string]planner{
	"set-fields":          {offer: offerSetFields, plan: planSetFields},
	"set-probe-timing":    {offer: offerProbeTiming, plan: planSetFields},
	"relax-anti-affinity": {offer: offerSetFields, plan: planRelaxAntiAffinity},
	"edit":                {offer: offerEdit, plan: planEdit},
	"patch":               {offer: offerPatch, plan: planPatch},
	"create":              {offer: offerCreate, plan: planCreate, needs: needsCreate},
	"delete":              {offer: offerDelete, plan: planDelete, needs: needsDelete},
	"remove-finalizer":    {offer: offerRemoveFinalizer, plan: planRemoveFinalizer},
	"reconcile":           {offer: offerReconcile, plan: planReconcile},

	"force-delete": {offer: offerForceDelete, plan: planForceDelete, needs: needsPodDeletion},
	"recreate-pod": {offer: offerRecreatePod, plan: planRecreatePod, needs: needsPodDeletion},
	"debug":        {offer: offerDebug, plan: planDebug, needs: needsDebug},

	"cordon":   {offer: offerCordon, plan: planCordon},
	"uncordon": {offer: offerUncordon, plan: planUncordon},
	"drain":    {offer: offerDrain, plan: planDrain, needs: needsDrain},

	"roll-back": {offer: offerRollBack, plan: planRollBack},
	"restart":   {offer: offerRestart, plan: planRestart},
	"scale":     {offer: offerScale, plan: planScale},
	"rerun-job": {offer: offerRerun, plan: planRerun, needs: needsRerun},

	"add-toleration":         {offer: offerToleration, plan: planToleration, needs: needsToleration},
	"add-toleration-stopgap": {offer: offerTolerationStopgap, plan: planWorkloadToleration},
	"linkerd-reinject":       {offer: offerReinject, plan: planReinject},
	"linkerd-uninject":       {offer: offerUninject, plan: planUninject},
	"lower-cni-request":      {offer: offerLowerRequest, plan: planLowerRequest, needs: needsLowerRequest},
	"move-lb-pool":           {offer: offerMovePool, plan: planMovePool, needs: needsMovePool},
}

// Plan adds to p the operations of its action, which Offer has completed.
func Plan(ctx context.Context, p *plan.Plan) error {
	planner, err := named(p.Planner)
	if err != nil {
		return err
	}
	if err := planner.plan(ctx, p); err != nil {
		return err
	}
	return restartReaders(ctx, p)
}

func named(name string) (planner, error) {
	found, ok := planners[name]
	if !ok {
		return found, fmt.Errorf("there is no planner named %q", name)
	}
	return found, nil
}
