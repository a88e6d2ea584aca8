package saved

import (
	"slices"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/version"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/finding"
)

var definitionKind = schema.GroupKind{Group: "apiextensions.k8s.io", Kind: "CustomResourceDefinition"}

// kinds lists what the files tell of custom kinds, the surest last: guesses from their objects,
// their definitions, and a snapshot's record of discovery.
func (in *input) kinds() []cluster.APIResource {
	guessed := map[schema.GroupKind]cluster.APIResource{}
	var defined []cluster.APIResource
	for ref, object := range in.all {
		resource, ok := object.(*cluster.Resource)
		if !ok {
			continue
		}
		of := resource.GroupVersionKind()
		plural, _ := meta.UnsafeGuessKindToResource(of)
		earlier := guessed[of.GroupKind()]
		guessed[of.GroupKind()] = cluster.APIResource{
			Group: of.Group, Kind: of.Kind, Plural: plural.Resource,
			Namespaced: earlier.Namespaced || ref.Namespace != "", Versions: byPreference(append(earlier.Versions, of.Version)),
		}
		if of.GroupKind() == definitionKind {
			defined = append(defined, definedBy(resource.Unpack()))
		}
	}
	var kinds []cluster.APIResource
	for _, kind := range guessed {
		kinds = append(kinds, kind)
	}
	if in.manifest != nil {
		defined = append(defined, in.manifest.Kinds...)
	}
	return append(kinds, defined...)
}

// definedBy reads a CustomResourceDefinition. A damaged one has no versions, so no Registry takes it.
func definedBy(object *unstructured.Unstructured) cluster.APIResource {
	var definition struct {
		Spec struct {
			Group string `json:"group"`
			Scope string `json:"scope"`
			Names struct {
				Kind       string   `json:"kind"`
				Plural     string   `json:"plural"`
				ShortNames []string `json:"shortNames"`
			} `json:"names"`
			Versions []struct {
				Name         string `json:"name"`
				Served       bool   `json:"served"`
				Subresources struct {
					Status *struct{} `json:"status"`
				} `json:"subresources"`
			} `json:"versions"`
		} `json:"spec"`
	}
	if runtime.DefaultUnstructuredConverter.FromUnstructured(object.Object, &definition) != nil {
		return cluster.APIResource{}
	}
	spec := definition.Spec
	var served []string
	hasStatus := false
	for _, candidate := range spec.Versions {
		if candidate.Served {
			served = append(served, candidate.Name)
			hasStatus = hasStatus || candidate.Subresources.Status != nil
		}
	}
	return cluster.APIResource{
		Group: spec.Group, Kind: spec.Names.Kind, Plural: spec.Names.Plural, ShortNames: spec.Names.ShortNames,
		Namespaced: spec.Scope != "Cluster", Versions: byPreference(served), HasStatus: hasStatus,
	}
}

// byPreference orders versions as an API server does: v2, v1, v1beta1.
func byPreference(versions []string) []string {
	slices.SortFunc(versions, func(a, b string) int { return version.CompareKubeAwareVersionStrings(b, a) })
	return slices.Compact(versions)
}

// coverCustom records how much of each custom kind the input holds: what a snapshot recorded, or else what the typed lists prove.
func (in *input) coverCustom(store *cluster.Store) {
	if in.manifest != nil {
		for _, record := range in.manifest.CustomCoverage {
			store.CoverCustom(schema.GroupKind{Group: record.Group, Kind: record.Kind}, record.Namespace, record.coverage())
		}
		if in.manifest.Sweep != nil {
			store.CoverSweep(in.manifest.Sweep.coverage())
		}
		return
	}
	registry, inhabited := store.View().Registry, in.inhabited()
	for list := range in.lists {
		ref := finding.Ref{APIVersion: list.of.APIVersion, Kind: list.of.Kind}
		if !cluster.Custom(ref) {
			continue
		}
		namespaces := inhabited
		if kind, known := registry.For(ref); list.namespace != "" || known && !kind.Namespaced {
			namespaces = []string{list.namespace}
		}
		for _, namespace := range namespaces {
			store.CoverCustom(list.of.GroupVersionKind().GroupKind(), namespace, cluster.Coverage{State: cluster.Complete})
		}
	}
}
