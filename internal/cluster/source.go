package cluster

import (
	"context"
	"errors"
	"io"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	"github.com/podmend/podmend/internal/finding"
)

// ErrNotCaptured is a Source's answer for something that a saved cluster does not hold.
var ErrNotCaptured = errors.New("not captured")

// Source is where a cluster's state comes from: an API server or saved files.
type Source interface {
	// Store is what the Source feeds. From the start it marks as Loading whatever is yet to come.
	Store() *Store
	// Run feeds the Store until ctx ends, or until a saved cluster is loaded.
	Run(ctx context.Context)
	// Whole reads one untrimmed object. A Secret comes without its values.
	Whole(ctx context.Context, ref finding.Ref) (*unstructured.Unstructured, error)
	// Describe gives the text of kubectl describe. Each object that it is made from first passes through hide, unless that is nil.
	Describe(ctx context.Context, ref finding.Ref, hide Hide) (string, error)
	// Log opens a container's log.
	Log(ctx context.Context, request LogRequest) (io.ReadCloser, error)
}

// LogCatalogue is a Source that knows which logs it holds.
type LogCatalogue interface {
	// HoldsLog reports whether Log would find the log.
	HoldsLog(request LogRequest) bool
}

// Hide takes the secrets out of an object, in place.
type Hide func(*unstructured.Unstructured)

// YAML gives an object as kubectl get -o yaml prints it.
func YAML(ctx context.Context, source Source, ref finding.Ref, hide Hide) (string, error) {
	object, err := source.Whole(ctx, ref)
	if err != nil {
		return "", err
	}
	object = object.DeepCopy()
	object.SetManagedFields(nil)
	hide(object)
	text, err := yaml.Marshal(object.Object)
	return string(text), err
}

// LogRequest selects part of a container's log. A saved cluster ignores Follow, Timestamps and Since.
type LogRequest struct {
	Namespace, Pod, Container    string
	Previous, Follow, Timestamps bool
	// TailLines is how many of the last lines to give; zero means all.
	TailLines int64
	Since     time.Time
}

// Mode says what stands behind a View.
type Mode string

// The modes.
const (
	Live      Mode = "live"
	Saved     Mode = "saved"
	Simulated Mode = "simulated"
	// OnHost is one node, read without an API server.
	OnHost Mode = "host"
)

// Identity says which cluster a View shows.
type Identity struct {
	// Context is the kubeconfig context; it is empty for a saved cluster that does not record one.
	Context string
	// Server is the API server's address, or the path of a saved cluster.
	Server string
	Mode   Mode
	// Namespace is the one namespace that is watched, or "" for all.
	Namespace string
	// ClockInferred says that the files hold nothing that dates their capture, so that an age may be far greater than it seems.
	ClockInferred bool
	// NamespaceWhy says why podmend fell back to Namespace, when the user did not ask for it.
	NamespaceWhy string
}

// Connection is the health of the link to the API server. The zero value is healthy.
type Connection struct {
	// Problem names what is wrong in plain words. While it is set, the View is stale.
	Problem string
	// LastHeard is when the server last answered; it is zero if it never has.
	LastHeard time.Time
}
