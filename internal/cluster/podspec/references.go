package podspec

import (
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/podmend/podmend/internal/cluster"
)

// Reference is one use of a ConfigMap or Secret, or of one of its keys.
type Reference struct {
	Kind      *cluster.Kind
	Name, Key string
	// NameField and KeyField say where in the spec they stand.
	NameField, KeyField string
	// Container is the one whose variables it fills. It is empty for a volume.
	Container string
	Optional  bool
}

type references []Reference

func (all *references) add(optional *bool, reference Reference) {
	reference.Optional = optional != nil && *optional
	*all = append(*all, reference)
}

// References lists what must exist before all of a pod's containers can start.
func References(spec *corev1.PodSpec) []Reference {
	return slices.DeleteFunc(Uses(spec), func(reference Reference) bool { return reference.Optional })
}

// Uses is References with the optional ones too.
func Uses(spec *corev1.PodSpec) []Reference {
	var all references
	for i := range spec.InitContainers {
		all.addVariables("initContainers", &spec.InitContainers[i])
	}
	for i := range spec.Containers {
		all.addVariables("containers", &spec.Containers[i])
	}
	for i := range spec.Volumes {
		all.addVolume(&spec.Volumes[i])
	}
	return all
}

func (all *references) addVariables(list string, container *corev1.Container) {
	at := fmt.Sprintf("%s[name=%s].", list, container.Name)
	use := func(optional *bool, kind *cluster.Kind, name, key, field string) {
		all.add(optional, Reference{
			Kind: kind, Name: name, Key: key, NameField: at + field + ".name", KeyField: at + field + ".key", Container: container.Name,
		})
	}
	for _, variable := range container.Env {
		if variable.ValueFrom == nil {
			continue
		}
		switch from, field := variable.ValueFrom, "env[name="+variable.Name+"].valueFrom."; {
		case from.ConfigMapKeyRef != nil:
			ref := from.ConfigMapKeyRef
			use(ref.Optional, cluster.ConfigMaps.Kind, ref.Name, ref.Key, field+"configMapKeyRef")
		case from.SecretKeyRef != nil:
			ref := from.SecretKeyRef
			use(ref.Optional, cluster.Secrets.Kind, ref.Name, ref.Key, field+"secretKeyRef")
		}
	}
	for n, from := range container.EnvFrom {
		if field := fmt.Sprintf("envFrom[%d].", n); from.ConfigMapRef != nil {
			use(from.ConfigMapRef.Optional, cluster.ConfigMaps.Kind, from.ConfigMapRef.Name, "", field+"configMapRef")
		} else if from.SecretRef != nil {
			use(from.SecretRef.Optional, cluster.Secrets.Kind, from.SecretRef.Name, "", field+"secretRef")
		}
	}
}

func (all *references) addVolume(volume *corev1.Volume) {
	configMaps, secrets := cluster.ConfigMaps.Kind, cluster.Secrets.Kind
	mount := func(optional *bool, kind *cluster.Kind, name, at, nameField string, items []corev1.KeyToPath) {
		all.add(optional, Reference{Kind: kind, Name: name, NameField: at + nameField})
		for n, item := range items {
			keyField := fmt.Sprintf("%sitems[%d].key", at, n)
			all.add(optional, Reference{Kind: kind, Name: name, Key: item.Key, NameField: at + nameField, KeyField: keyField})
		}
	}
	switch at := "volumes[name=" + volume.Name + "]."; {
	case volume.ConfigMap != nil:
		mount(volume.ConfigMap.Optional, configMaps, volume.ConfigMap.Name, at+"configMap.", "name", volume.ConfigMap.Items)
	case volume.Secret != nil:
		mount(volume.Secret.Optional, secrets, volume.Secret.SecretName, at+"secret.", "secretName", volume.Secret.Items)
	case volume.Projected != nil && !strings.HasPrefix(volume.Name, "kube-api-access-"):
		for n, source := range volume.Projected.Sources {
			if at := fmt.Sprintf("%sprojected.sources[%d].", at, n); source.ConfigMap != nil {
				mount(source.ConfigMap.Optional, configMaps, source.ConfigMap.Name, at+"configMap.", "name", source.ConfigMap.Items)
			} else if source.Secret != nil {
				mount(source.Secret.Optional, secrets, source.Secret.Name, at+"secret.", "name", source.Secret.Items)
			}
		}
	}
}
