package edits

import (
	"fmt"
	"maps"
	"slices"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/text/spelling"
	"github.com/podmend/podmend/internal/vendors/gateway"
)

func init() {
	provide("route-broken", "paths", "each name or port that leads nowhere", brokenTargets)
	provide("route-broken", "meant", "the near name, if the missing one is a slip for it", func(f Fault, _ *cluster.Resource) string {
		missing, similar := f.Facts["missing"], f.Facts["similar"]
		if f.Facts["fault"] == "listener" || similar != "" && spelling.Slip(missing, similar) && !counterparts(missing, similar) {
			return similar
		}
		return ""
	})
	provide("resource-overdue", "retryAnnotation", "the annotation that makes its controller try again, if one does", retryAnnotation)
}

func brokenTargets(f Fault, resource *cluster.Resource) string {
	route, _ := gateway.RouteOf(resource)
	fault, missing := f.Facts["fault"], f.Facts["missing"]
	var paths []string
	for _, parent := range route.Parents {
		switch meant := parent.Name == f.Facts["gateway"] && parent.Namespace == f.Facts["gatewayNamespace"]; {
		case meant && fault == "parent":
			paths = append(paths, parent.Field+".name")
		case meant && fault == "listener" && parent.Section == missing:
			paths = append(paths, parent.Field+".sectionName")
		}
	}
	for _, backend := range route.Backends() {
		switch meant := backend.Name == f.Facts["service"] && backend.Namespace == f.Facts["serviceNamespace"]; {
		case meant && fault == "service":
			paths = append(paths, backend.Field+".name")
		case meant && fault == "port" && fmt.Sprint(backend.Port) == missing:
			paths = append(paths, backend.Field+".port")
		}
	}
	return lines(paths)
}

// retryAnnotation is for a command, which has room for one.
func retryAnnotation(f Fault, resource *cluster.Resource) string {
	retry := resource.Vendor().RetryFor(resource.Health.Reason)
	if len(retry) != 1 {
		return ""
	}
	key := slices.Collect(maps.Keys(retry))[0]
	return key + "=" + resource.Vendor().RetryValue(key, f.View.Now())
}
