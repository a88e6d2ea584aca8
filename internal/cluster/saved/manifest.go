package saved

import (
	"encoding/json"
	"errors"
	"fmt"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/redact"
)

const (
	manifestName    = "podmend-snapshot.json"
	manifestVersion = 1
)

// A manifest is a snapshot's record of what its objects cannot tell.
type manifest struct {
	Version      int              `json:"version"`
	Time         time.Time        `json:"time"`
	Context      string           `json:"context,omitempty"`
	Namespace    string           `json:"namespace,omitempty"`
	NamespaceWhy string           `json:"namespaceWhy,omitempty"`
	Coverage     []coverageRecord `json:"coverage"`
	// ConfigMapData names, as NAMESPACE/NAME, the ConfigMaps that were saved with their data.
	ConfigMapData []string `json:"configMapData"`
	// CustomCoverage says how much was read of each custom kind, and Sweep whether those kinds were all known.
	CustomCoverage []customCoverageRecord `json:"customCoverage,omitempty"`
	Sweep          *coverageState         `json:"sweep,omitempty"`
	// Kinds are the custom kinds that were asked for, and those of the objects' owners.
	Kinds []cluster.APIResource `json:"kinds,omitempty"`
	// Gaps say why a log, by its path, or a ConfigMap's data could not be read.
	Gaps map[string]coverageState `json:"gaps,omitempty"`
}

type coverageRecord struct {
	Kind      string `json:"kind"`
	Namespace string `json:"namespace,omitempty"`
	coverageState
}

type customCoverageRecord struct {
	Group string `json:"group"`
	coverageRecord
}

// coverageState is a cluster.Coverage as a manifest spells it.
type coverageState struct {
	State string `json:"state"`
	Why   string `json:"why,omitempty"`
}

func recordOf(coverage cluster.Coverage) coverageState {
	return coverageState{coverage.State.String(), redact.Credentials(coverage.Why)}
}

func configMapGap(namespacedName string) string { return "configmaps/" + namespacedName }

// err gives the error that the live cluster gave.
func (r coverageState) err() error {
	switch coverage := r.coverage(); coverage.State {
	case cluster.Forbidden:
		status := metav1.Status{Reason: metav1.StatusReasonForbidden, Message: "forbidden when the snapshot was taken"}
		return &apierrors.StatusError{ErrStatus: status}
	case cluster.Failed:
		return errors.New(coverage.String())
	}
	return cluster.ErrNotCaptured
}

func (r coverageState) coverage() cluster.Coverage {
	for _, state := range []cluster.CoverageState{cluster.Complete, cluster.Forbidden, cluster.Failed} {
		if r.State == state.String() {
			return cluster.Coverage{State: state, Why: r.Why}
		}
	}
	return cluster.Coverage{State: cluster.NotCaptured}
}

func (in *input) readManifest(f file, text []byte) error {
	if in.manifest != nil {
		return fmt.Errorf("%s: is a second snapshot; give one at a time", f.name)
	}
	in.manifest = &manifest{}
	err := json.Unmarshal(text, in.manifest)
	switch version := in.manifest.Version; {
	case version > manifestVersion:
		return fmt.Errorf("%s: is a snapshot of version %d, and this podmend reads up to %d; upgrade podmend",
			f.name, version, manifestVersion)
	case err != nil:
		return fmt.Errorf("%s: %w", f.name, err)
	}
	in.later(func() { in.found++ })
	return nil
}
