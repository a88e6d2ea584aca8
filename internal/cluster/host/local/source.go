package local

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/cluster/connection"
	"github.com/podmend/podmend/internal/cluster/host"
	"github.com/podmend/podmend/internal/cluster/kubeconfig"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/redact"
	"github.com/podmend/podmend/internal/vendors"
)

// pause is the time between two readings.
const pause = 2 * time.Second

// Source is a cluster.Source on one node. It has read it once by the time that it exists, and reads it again and again while it runs.
type Source struct {
	store *cluster.Store
	read  func(context.Context) *host.Host
}

func newSource(ctx context.Context, name string, read func(context.Context) *host.Host) *Source {
	first := read(ctx)
	s := &Source{store: cluster.NewStore(cluster.Identity{Server: cmp.Or(name, first.Name), Mode: cluster.OnHost}), read: read}
	s.store.SetHost(first)
	return s
}

// Folder reads a node's mounted or copied files. It runs nothing, opens no socket, and follows no link out of the folder.
// A time that is not zero stands for the present.
func Folder(ctx context.Context, folder string, now time.Time) (*Source, error) {
	root, err := openFiles(folder)
	if err != nil {
		return nil, err
	}
	if !host.IsNode(root) {
		return nil, fmt.Errorf("%s holds no node's files: it has neither etc/kubernetes, var/lib/kubelet nor var/lib/rancher", folder)
	}
	clock := func() time.Time { return cmp.Or(now, time.Now()) }
	source := newSource(ctx, folder, func(context.Context) *host.Host { return host.Read(root, host.Capture{Time: clock(), Root: folder}) })
	source.store.SetClock(clock)
	return source, nil
}

// Machine reads the running machine whose files are below root, and walks to the API server that the flags name.
func Machine(ctx context.Context, root string, flags kubeconfig.Flags) (*Source, error) {
	opened, err := openFiles(root)
	if err != nil {
		return nil, err
	}
	return newSource(ctx, "", func(ctx context.Context) *host.Host {
		capture := host.Capture{Addresses: addresses(), Connection: walk(ctx, orNodesOwn(flags, opened))}
		capture.Hostname, _ = os.Hostname()
		capture.Time = time.Now()
		return host.Read(machine{opened, ctx}, capture)
	}), nil
}

func walk(ctx context.Context, flags kubeconfig.Flags) *connection.Walk {
	walked := connection.To(ctx, flags)
	for i := range walked.Hops {
		walked.Hops[i].Summary = redact.Credentials(walked.Hops[i].Summary) // an error may quote a kubeconfig
	}
	return walked
}

// orNodesOwn falls back on the node's own kubeconfigs: sudo leaves the operator's behind, and on a worker there may be none.
func orNodesOwn(flags kubeconfig.Flags, root files) kubeconfig.Flags {
	if flags.Path != "" || flags.File() != "" || flags.Overrides.ClusterInfo.Server != "" {
		return flags
	}
	for _, distribution := range vendors.Nodes().Distributions {
		for _, file := range slices.Concat(distribution.Admin, []string{distribution.KubeletKubeconfig}) {
			if root.Open(file, false).Presence == host.Present {
				flags.Path = filepath.Join(root.root.Name(), file)
				return flags
			}
		}
	}
	return flags
}

// Connection only walks to the API server, and reads nothing of the machine.
func Connection(ctx context.Context, flags kubeconfig.Flags) *Source {
	return newSource(ctx, "", func(ctx context.Context) *host.Host {
		walked := walk(ctx, flags)
		return host.Replay(host.Capture{Time: time.Now(), Hostname: walked.Host, Connection: walked})
	})
}

// IsNode reports whether the machine whose files are below root has the folders of a node.
func IsNode(root string) bool {
	opened, err := openFiles(root)
	if err != nil {
		return false
	}
	defer opened.root.Close()
	return host.IsNode(opened)
}

// Store holds the latest reading.
func (s *Source) Store() *cluster.Store { return s.store }

// Run reads the node until ctx ends.
func (s *Source) Run(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(pause):
		}
		if read := s.read(ctx); ctx.Err() == nil {
			s.store.SetHost(read)
		}
	}
}

// Whole gives a static pod as its manifest has it.
func (s *Source) Whole(_ context.Context, ref finding.Ref) (*unstructured.Unstructured, error) {
	object := s.store.View().Get(ref)
	if object == nil {
		return nil, cluster.ErrNotCaptured
	}
	return cluster.Unstructured(object)
}

// Describe has nothing to tell without an API server.
func (*Source) Describe(context.Context, finding.Ref, cluster.Hide) (string, error) {
	return "", cluster.ErrNotCaptured
}

// Log opens a static pod's log.
func (s *Source) Log(_ context.Context, request cluster.LogRequest) (io.ReadCloser, error) {
	return s.store.View().StaticPodLog(request)
}
