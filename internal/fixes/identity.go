package fixes

import (
	"context"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/podmend/podmend/internal/cluster"
)

// identify learns the UID of kube-system, which names a cluster better than its address does: a
// tunnel's port changes, and two clusters can both be at 127.0.0.1:6443. Not everyone may read it.
func (r *Runner) identify(ctx context.Context) {
	if r.clusterID.Load() != nil {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, 5*time.Second)
	defer cancel()
	switch namespace, err := r.client.Get(ctx, cluster.Namespaces.Ref("", metav1.NamespaceSystem)); {
	case err == nil:
		r.clusterID.Store(new(namespace.GetUID()))
	case apierrors.IsForbidden(err) || apierrors.IsNotFound(err):
		r.clusterID.Store(new(types.UID))
	}
}

func (r *Runner) knownID() types.UID {
	if id := r.clusterID.Load(); id != nil {
		return *id
	}
	return ""
}

// owns reports whether an entry was made on this Runner's cluster.
func (r *Runner) owns(entry Entry) bool { return entry.madeOn(r.knownID(), r.options.Identity.Server) }

func (e Entry) madeOn(id types.UID, server string) bool {
	if id != "" && e.Cluster != "" {
		return e.Cluster == id
	}
	return e.Server == server
}
