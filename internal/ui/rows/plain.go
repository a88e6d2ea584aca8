package rows

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/duration"

	"github.com/podmend/podmend/internal/cluster"
)

// PlainListing lists a kind from a view, for a cluster that has no server to print it.
func PlainListing(view *cluster.View, kind cluster.APIResource, namespace string) cluster.Listing {
	objects, coverage := view.Held(kind, namespace)
	listing := cluster.Listing{Coverage: coverage}
	name := cluster.NameColumn
	if cluster.Events.Is(kind.Ref("", "")) {
		name.Priority = 1 // an event's name tells nothing
	}
	for i, object := range objects {
		cells := append([]plainCell{{name, object.GetName()}}, plainCells(object, view.Now())...)
		cells = append(cells, plainCell{column: cluster.AgeColumn}, wide("Labels", labels.Set(object.GetLabels()).String()))
		texts := make([]string, len(cells))
		for at, cell := range cells {
			if texts[at] = cell.text; i == 0 {
				listing.Columns = append(listing.Columns, cell.column)
			}
		}
		listing.Rows = append(listing.Rows, cluster.Listed(object, texts))
	}
	return listing
}

type plainCell struct {
	column metav1.TableColumnDefinition
	text   string
}

func narrow[T ~string](name string, text T) plainCell {
	return plainCell{metav1.TableColumnDefinition{Name: name}, string(text)}
}

func wide(name, text string) plainCell {
	return plainCell{metav1.TableColumnDefinition{Name: name, Priority: 1}, text}
}

// plainCells gives the same columns for every object of a kind.
func plainCells(object cluster.Object, now time.Time) []plainCell {
	if replicas, ok := cluster.ReplicasOf(object); ok {
		return []plainCell{
			narrow("Ready", fmt.Sprintf("%d/%d", replicas.Ready, replicas.Wanted)), narrow("Up-to-date", fmt.Sprint(replicas.Updated)),
			images(object),
		}
	}
	switch o := object.(type) {
	case *corev1.Pod:
		columns := cluster.ColumnsOf(o)
		return []plainCell{
			narrow("Ready", columns.ReadyText()), narrow("Status", columns.Status), narrow("Restarts", columns.RestartsText(now)),
			wide("IP", o.Status.PodIP), wide("Node", o.Spec.NodeName),
		}
	case *corev1.Node:
		return []plainCell{
			narrow("Status", cluster.NodeStatus(o)), narrow("Roles", roles(o)), narrow("Version", o.Status.NodeInfo.KubeletVersion),
		}
	case *corev1.Service:
		return []plainCell{
			narrow("Type", o.Spec.Type), narrow("Cluster-IP", o.Spec.ClusterIP), narrow("Ports", ports(o)),
			wide("Selector", labels.Set(o.Spec.Selector).String()),
		}
	case *networkingv1.Ingress:
		return []plainCell{narrow("Class", *cmp.Or(o.Spec.IngressClassName, new(""))), narrow("Hosts", hosts(o))}
	case *corev1.PersistentVolumeClaim:
		return []plainCell{
			narrow("Status", o.Status.Phase), narrow("Request", o.Spec.Resources.Requests.Storage().String()),
			narrow("StorageClass", *cmp.Or(o.Spec.StorageClassName, new(""))), wide("Volume", o.Spec.VolumeName),
		}
	case *corev1.PersistentVolume:
		claim := cmp.Or(o.Spec.ClaimRef, &corev1.ObjectReference{})
		return []plainCell{
			narrow("Status", o.Status.Phase), narrow("Capacity", o.Spec.Capacity.Storage().String()), narrow("Claim", claim.Name),
		}
	case *batchv1.Job:
		return []plainCell{narrow("Succeeded", fmt.Sprint(o.Status.Succeeded)), narrow("Failed", fmt.Sprint(o.Status.Failed)), images(o)}
	case *batchv1.CronJob:
		return []plainCell{narrow("Schedule", o.Spec.Schedule), narrow("Active", strconv.Itoa(len(o.Status.Active))), images(o)}
	case *cluster.Resource:
		if !o.Builtin() {
			return []plainCell{narrow("Status", cmp.Or(o.Health.Reason, o.Health.Says)), wide("Message", o.Health.Message)}
		}
	case *corev1.Namespace:
		return []plainCell{narrow("Status", o.Status.Phase)}
	case *corev1.Event:
		return []plainCell{
			narrow("Last Seen", duration.HumanDuration(now.Sub(cluster.LastSeen(o)))), narrow("Reason", o.Reason),
			narrow("Object", cluster.Involved(o).Short()), narrow("Message", o.Message), wide("Type", o.Type),
		}
	}
	return nil
}

func images(workload cluster.Object) plainCell {
	var names []string
	for _, container := range cluster.Template(workload).Spec.Containers {
		names = append(names, container.Image)
	}
	return wide("Images", strings.Join(names, ","))
}

func ports(service *corev1.Service) string {
	var all []string
	for _, port := range service.Spec.Ports {
		all = append(all, fmt.Sprintf("%d/%s", port.Port, cmp.Or(port.Protocol, corev1.ProtocolTCP)))
	}
	return strings.Join(all, ",")
}

func hosts(ingress *networkingv1.Ingress) string {
	var all []string
	for _, rule := range ingress.Spec.Rules {
		all = append(all, cmp.Or(rule.Host, "*"))
	}
	return strings.Join(slices.Compact(all), ",")
}
