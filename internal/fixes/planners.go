package fixes

var planners = map[string]planner{
	"set-fields":          {offer: offerSetFields, plan: planSetFields},
	"set-probe-timing":    {offer: offerProbeTiming, plan: planSetFields},
	"relax-anti-affinity": {offer: offerSetFields, plan: planRelaxAntiAffinity},
	"edit":                {offer: offerEdit, plan: planEdit},
	"patch":               {offer: offerPatch, plan: planPatch},
	"create":              {offer: offerCreate, plan: planCreate, needs: needsCreate},
	"delete":              {offer: offerDelete, plan: planDelete, needs: needsDelete},
	"remove-finalizer":    {offer: offerRemoveFinalizer, plan: planRemoveFinalizer},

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
