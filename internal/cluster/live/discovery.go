package live

import (
	"context"
	"log/slog"
	"reflect"
	"slices"
	"strings"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/restmapper"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/finding"
)

// discover keeps the Registry current, and tells the sweeper. It looks again when an API group is added, and
// every half minute, since nothing announces a new kind in a group that was there.
func (s *Source) discover(ctx context.Context) {
	slow := time.AfterFunc(s.options.Timeout/2, func() { s.undiscovered(idleTimeout(s.options.Timeout / 2)) })
	defer slow.Stop()
	var known []cluster.APIResource
	for ctx.Err() == nil {
		added := s.newAPI.next()
		limited, cancel := context.WithTimeout(ctx, 3*s.options.Timeout)
		groups, err := restmapper.GetAPIGroupResourcesWithContext(limited, s.api.discovery) // passes over a group that fails
		cancel()
		slow.Stop()
		kinds := kindsOf(groups)
		slog.Debug("discovery", "kinds", len(kinds), "error", err)
		switch answered := err == nil || apierrors.IsNotFound(err); {
		case !answered && known == nil:
			s.undiscovered(err)
		case answered && (known == nil || !reflect.DeepEqual(kinds, known)):
			known = append([]cluster.APIResource{}, kinds...)
			s.store.Register(kinds...)
			select {
			case <-ctx.Done():
			case s.sweeper.found <- kinds:
			}
		}
		s.markDiscovered()
		pause(ctx, 2*s.options.Timeout, added)
		pause(ctx, s.options.Timeout/2, nil) // an operator installs its APIs in a burst
	}
}

func (s *Source) undiscovered(err error) {
	s.store.CoverSweep(cluster.Coverage{State: cluster.Failed, Why: "their kinds could not be discovered: " + s.explain(err)})
}

func kindsOf(groups []*restmapper.APIGroupResources) []cluster.APIResource {
	var kinds []cluster.APIResource
	for _, group := range groups {
		first := len(kinds)
		for _, version := range slices.Concat([]metav1.GroupVersionForDiscovery{group.Group.PreferredVersion}, group.Group.Versions) {
			for _, served := range group.VersionedResources[version.Version] {
				if strings.Contains(served.Name, "/") {
					continue // a subresource
				}
				at := slices.IndexFunc(kinds[first:], func(kind cluster.APIResource) bool { return kind.Kind == served.Kind })
				if at < 0 {
					kind := cluster.ServedAt(schema.GroupVersion{Group: group.Group.Name, Version: version.Version}, served)
					kind.HasStatus = slices.ContainsFunc(group.VersionedResources[version.Version], func(other metav1.APIResource) bool {
						return other.Name == served.Name+"/status"
					})
					kinds = append(kinds, kind)
				} else if kind := &kinds[first+at]; !slices.Contains(kind.Versions, version.Version) {
					kind.Versions = append(kind.Versions, version.Version)
				}
			}
		}
	}
	return kinds
}

// locate gives the resource that serves an object, and its namespace: none if its kind has none.
func (s *Source) locate(ctx context.Context, ref finding.Ref) (schema.GroupVersionResource, string, error) {
	kind, err := s.kindOf(ctx, ref)
	if err != nil {
		return schema.GroupVersionResource{}, "", err
	}
	if !kind.Namespaced {
		ref.Namespace = ""
	}
	return kind.At(schema.FromAPIVersionAndKind(ref.APIVersion, ref.Kind).Version), ref.Namespace, nil
}

func (s *Source) kindOf(ctx context.Context, ref finding.Ref) (cluster.APIResource, error) {
	if cluster.Custom(ref) {
		pause(ctx, s.options.Timeout/10, s.discovered)
	}
	if kind, known := s.store.View().Registry.For(ref); known {
		return kind, nil
	}
	// Discovery is slow or has failed, or the kind is new in a group that was there before.
	kind, err := cluster.LookUpKind(ref, func(path string) ([]byte, error) { return s.read(ctx, s.api.dynamic.Get().AbsPath(path)) })
	if err == nil {
		s.store.Register(kind)
	}
	return kind, err
}
