package rows

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/cluster/custom"
)

// Standing is the health of an object of any kind. The zero value says that it tells none.
type Standing struct {
	Health Health
	// Word names it in a column.
	Word string
	// Why may hold the cluster's own words, not yet redacted.
	Why string
}

var (
	well     = Standing{Health: Healthy, Word: "ok"}
	done     = Standing{Health: Finished, Word: "done"}
	deleting = Standing{Health: Changing, Word: "deleting", Why: "It is being deleted."}
)

// StandingOf goes by an object's own state, whatever was diagnosed.
func StandingOf(view *cluster.View, object cluster.Object) Standing {
	if pod, ok := object.(*corev1.Pod); ok {
		return podStanding(view, pod)
	}
	if object.GetDeletionTimestamp() != nil {
		return deleting
	}
	if replicas, ok := cluster.ReplicasOf(object); ok {
		return workloadStanding(replicas)
	}
	switch o := object.(type) {
	case *cluster.Resource:
		return resourceStanding(o.Health)
	case *corev1.Node:
		node := NewNode(o)
		return [healths]Standing{
			Failing: {Failing, "failing", node.State}, Changing: {Changing, "limited", node.State}, Healthy: well,
		}[node.Health]
	case *batchv1.Job:
		if failure := cluster.JobFailure(o); failure != nil {
			return Standing{Failing, "failed", cmp.Or(failure.Message, failure.Reason)}
		} else if cluster.JobSucceeded(o) {
			return done
		}
		return well
	case *corev1.Service:
		if ready, _ := CountEndpoints(Endpoints(view, o)); ready > 0 {
			return well
		}
	case *corev1.PersistentVolumeClaim:
		return map[corev1.PersistentVolumeClaimPhase]Standing{
			corev1.ClaimBound: well, corev1.ClaimPending: {Changing, "pending", "No volume is bound to it."},
			corev1.ClaimLost: {Failing, "lost", "Its volume is gone."},
		}[o.Status.Phase]
	case *corev1.PersistentVolume:
		return map[corev1.PersistentVolumePhase]Standing{
			corev1.VolumeBound: well, corev1.VolumeAvailable: well, corev1.VolumeReleased: done,
			corev1.VolumeFailed: {Failing, "failed", o.Status.Message},
		}[o.Status.Phase]
	}
	return Standing{}
}

func resourceStanding(health custom.Health) Standing {
	said := []string{health.Part, health.Says, health.Reason, health.Message}
	said = slices.DeleteFunc(said, func(text string) bool { return text == "" })
	why := strings.Join(slices.Compact(said), ": ")
	switch {
	case health.State == custom.Failing:
		return Standing{Failing, health.State.String(), why}
	case health.State.Ailing():
		return Standing{Changing, health.State.String(), why}
	case health.State == custom.Paused:
		return Standing{Finished, health.State.String(), why}
	case health.Behind:
		return Standing{Changing, "behind", "Its controller has not seen the latest spec."}
	case health.State == custom.Well:
		return well
	}
	return Standing{}
}

func podStanding(view *cluster.View, pod *corev1.Pod) Standing {
	switch health, overdue := judge(pod); {
	case health == Healthy:
		return well
	case health == Finished:
		return done
	case health == Failing || !view.Now().Before(overdue):
		return Standing{Health: Failing, Word: "failing"}
	case pod.DeletionTimestamp != nil:
		return deleting
	}
	return Standing{Health: Changing, Word: "unready"}
}

func workloadStanding(replicas cluster.Replicas) Standing {
	switch {
	case replicas.Wanted == 0 && replicas.Current == 0:
		return Standing{Health: Finished, Word: "idle"}
	case replicas.RolledOut():
		return well
	}
	why := fmt.Sprintf("%d of %d pods are ready, and %d up to date.", replicas.Ready, replicas.Wanted, replicas.Updated)
	if replicas.Ready < replicas.Wanted {
		return Standing{Changing, "unready", why}
	}
	return Standing{Changing, "updating", why}
}
