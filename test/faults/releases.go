package faults

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/version"
)

// On gives the scene without what a release of Kubernetes, such as 1.25.3, is too old to stage. The newest release is "".
func (s Scene) On(release string) Scene {
	tooNew := func(since string) bool {
		return release != "" && since != "" && version.MustParseGeneric(release).LessThan(version.MustParseGeneric(since))
	}
	s.Faults = slices.DeleteFunc(slices.Clone(s.Faults), func(fault Fault) bool { return tooNew(fault.Since) })
	for i, fault := range s.Faults {
		for _, app := range fault.Apps {
			if tooNew(app.Since) {
				s.Faults[i] = s.Faults[i].without(app.Name)
			}
		}
	}
	return s
}

func (f Fault) without(name string) Fault {
	f.Apps = slices.DeleteFunc(slices.Clone(f.Apps), func(app App) bool { return app.Name == name })
	f.Finds = slices.DeleteFunc(slices.Clone(f.Finds), func(find string) bool {
		return strings.HasSuffix(strings.Fields(find)[1], "/"+name)
	})
	return f
}
