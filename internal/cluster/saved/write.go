package saved

import (
	"archive/tar"
	"cmp"
	"compress/gzip"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"path"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/redact"
)

// Written counts what a snapshot holds.
type Written struct{ Objects, Logs, Files int }

// Write records a view, and what it has fetched for needs, as a redacted snapshot in tar.gz form.
func Write(w io.Writer, view *cluster.View, needs []cluster.Need) (Written, error) {
	packed := gzip.NewWriter(w)
	s := snapshot{
		view: view, archive: tar.NewWriter(packed), secrets: redact.For(view, view.CustomObjects()...).Numbered(),
		logs: map[logKey]cluster.Fetched{}, data: map[string]cluster.Fetched{},
	}
	for _, kind := range view.Registry.All() {
		if len(view.CustomCoverages(kind.GroupKind()))+len(view.Resources(kind.GroupKind())) > 0 {
			s.kinds = append(s.kinds, kind)
		}
	}
	for _, need := range needs {
		switch need := need.(type) {
		case cluster.LogNeed:
			s.logs[logKey{need.Pod.Namespace, need.Pod.Name, need.Container, need.Previous}] = view.Answer(need)
		case cluster.DataNeed:
			if !need.ForSecrets {
				s.data[need.ConfigMap.Namespace+"/"+need.ConfigMap.Name] = view.Answer(need)
			}
		case cluster.OwnerNeed:
			s.noteKind(need.Owner) // its scope is part of a finding's id, even if it could not be read
		}
	}
	steps := []func() error{s.writeManifest, s.writeObjects, s.writeLogs}
	if view.OfHost() {
		steps = []func() error{s.writeHost}
	}
	for _, step := range append(steps, s.archive.Close, packed.Close) {
		if err := step(); err != nil {
			return Written{}, err
		}
	}
	return s.written, nil
}

type snapshot struct {
	view    *cluster.View
	archive *tar.Writer
	logs    map[logKey]cluster.Fetched
	data    map[string]cluster.Fetched // by NAMESPACE/NAME of the ConfigMap
	secrets *redact.Redactor
	kinds   []cluster.APIResource
	written Written
}

func (s *snapshot) noteKind(ref finding.Ref) {
	kind, known := s.view.Registry.For(ref)
	if known && !slices.ContainsFunc(s.kinds, func(noted cluster.APIResource) bool { return noted.GroupKind() == kind.GroupKind() }) {
		s.kinds = append(s.kinds, kind)
	}
}

func (s *snapshot) add(name string, content []byte) error {
	header := &tar.Header{Name: "snapshot/" + name, Mode: 0o600, Size: int64(len(content)), ModTime: s.view.Now()}
	if err := s.archive.WriteHeader(header); err != nil {
		return err
	}
	_, err := s.archive.Write(content)
	return err
}

func (s *snapshot) addJSON(name string, value any) error {
	content, err := json.Marshal(value)
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return s.add(name, append(content, '\n'))
}

func (s *snapshot) writeManifest() error {
	m := manifest{
		Version: manifestVersion, Time: s.view.Now().UTC(), Kinds: s.kinds,
		Context: s.view.Context, Namespace: s.view.Namespace, NamespaceWhy: s.view.NamespaceWhy, Gaps: map[string]coverageState{},
	}
	for _, kind := range cluster.Kinds() {
		for namespace, coverage := range s.view.Coverages(kind) {
			m.Coverage = append(m.Coverage, coverageRecord{kind.Name, namespace, recordOf(coverage)})
		}
	}
	for _, kind := range s.kinds {
		coverages := s.view.CustomCoverages(kind.GroupKind())
		for _, namespace := range slices.Sorted(maps.Keys(coverages)) {
			record := coverageRecord{kind.Kind, namespace, recordOf(coverages[namespace])}
			m.CustomCoverage = append(m.CustomCoverage, customCoverageRecord{kind.Group, record})
		}
	}
	if sweep := s.view.Sweep(); sweep.State != cluster.NotCaptured {
		m.Sweep = new(recordOf(sweep))
	}
	for _, name := range slices.Sorted(maps.Keys(s.data)) {
		if s.data[name].Complete() {
			m.ConfigMapData = append(m.ConfigMapData, name)
		} else {
			m.Gaps[configMapGap(name)] = recordOf(s.data[name].Coverage)
		}
	}
	for key, log := range s.logs {
		if !log.Complete() {
			m.Gaps[key.path()] = recordOf(log.Coverage)
		}
	}
	return s.addJSON(manifestName, m)
}

func (s *snapshot) writeObjects() error {
	for _, kind := range cluster.Kinds() {
		for _, namespace := range s.view.NamespacesOf(kind) {
			name := path.Join("objects", kind.Resource.Resource, safeName(namespace))
			if err := s.writeList(name, s.view.Objects(kind, namespace)); err != nil {
				return err
			}
		}
	}
	return s.writeList("objects/others", s.view.CustomObjects())
}

// safeName keeps a name from saved files, which no API server has checked, within its folder.
func safeName(name string) string { return strings.NewReplacer("/", "_", "..", "_").Replace(name) }

func (s *snapshot) writeList(name string, objects []cluster.Object) error {
	if len(objects) == 0 {
		return nil
	}
	items := make([]*unstructured.Unstructured, len(objects))
	for i, object := range objects {
		if configMap, ok := object.(*corev1.ConfigMap); ok {
			object = &corev1.ConfigMap{ObjectMeta: configMap.ObjectMeta, Data: s.data[configMap.Namespace+"/"+configMap.Name].Data}
		}
		var err error
		if items[i], err = cluster.Unstructured(object); err != nil {
			return fmt.Errorf("%s: %w", cluster.RefOf(object), err)
		}
		s.secrets.Object(items[i])
	}
	s.written.Objects += len(items)
	return s.addJSON(name+".json", map[string]any{"apiVersion": "v1", "kind": "List", "items": items})
}

func (s *snapshot) writeLogs() error {
	for _, key := range slices.SortedFunc(maps.Keys(s.logs), func(a, b logKey) int { return cmp.Compare(a.path(), b.path()) }) {
		log := s.logs[key]
		if !log.Complete() {
			continue
		}
		text := strings.Join(append(slices.Clip(log.Stamped()), ""), "\n")
		s.written.Logs++
		if err := s.add(key.path(), []byte(s.secrets.Text(text))); err != nil {
			return err
		}
	}
	return nil
}
