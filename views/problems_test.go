package views

import (
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/podmend/podmend/guides"
	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/ui/rows"
)

func problemRows(findings ...finding.Finding) (texts []string) {
	now, view := time.Now(), cluster.NewStore(cluster.Identity{}).View()
	for i := range findings {
		findings[i].Since = now.Add(-100 * time.Minute)
	}
	list := List[*rows.Problem]{Rows: new(rows.Builder).Build(view, findings).Problems, Cursor: -1, Width: Inside(80)}
	for _, row := range Problems(list, false, now) {
		texts = append(texts, row.String())
	}
	return texts
}

func TestNoBuiltInHeadlineIsCutAt80Columns(t *testing.T) {
	headlines := guides.Builtin().Headlines()
	if len(headlines) < 100 {
		t.Fatalf("there are only %d headlines", len(headlines))
	}
	for _, headline := range headlines {
		ordinary := finding.Finding{Headline: headline, Subject: cluster.Deployments.Ref("kube-system", "metrics-server")}
		if row := problemRows(ordinary)[0]; !strings.Contains(row, "kube-system/metrics-server  "+headline+" ") {
			t.Errorf("something is cut in %q", row)
		}
		long := finding.Finding{Headline: headline, Subject: cluster.Deployments.Ref("observability", strings.Repeat("collector-", 6))}
		if row := problemRows(long)[0]; !strings.Contains(row, headline) {
			t.Errorf("a long name cuts the headline in %q", row)
		}
	}
}

func TestKindsAreNamedWhereNamesRepeat(t *testing.T) {
	got := problemRows(
		finding.Finding{Subject: cluster.Services.Ref("shop", "web")}, finding.Finding{Subject: cluster.Deployments.Ref("shop", "web")},
		finding.Finding{Subject: cluster.Deployments.Ref("blog", "web"), Others: 4})
	for i, want := range []string{"shop/Service web", "shop/Deployment web", "blog/web +4"} {
		if !strings.Contains(got[i], want) {
			t.Errorf("no %q in %q", want, got[i])
		}
	}
}

func TestAPodOnALostNodeDoesNotReadAsReady(t *testing.T) {
	pod := &corev1.Pod{Spec: corev1.PodSpec{Containers: []corev1.Container{{Name: "main"}}}, Status: corev1.PodStatus{
		Phase:             corev1.PodRunning,
		Conditions:        []corev1.PodCondition{{Type: corev1.PodReady, Status: corev1.ConditionFalse, LastTransitionTime: metav1.Now()}},
		ContainerStatuses: []corev1.ContainerStatus{{Name: "main", Ready: true, State: corev1.ContainerState{Running: &corev1.ContainerStateRunning{}}}},
	}}
	for reason, want := range map[string]string{"": "0/1 NodeNotReady", "ReadinessGatesNotReady": "1/1 NotReady"} {
		pod.Status.Conditions[0].Reason = reason
		if columns := rows.NewPod(pod, time.Now()).Columns; columns.ReadyText()+" "+columns.Status != want {
			t.Errorf("got %+v, want %s", columns, want)
		}
	}
}

func TestATaintWithTwoEffectsIsNamedOnce(t *testing.T) {
	taints := []corev1.Taint{{Key: corev1.TaintNodeUnreachable, Effect: "NoSchedule"}, {Key: corev1.TaintNodeUnreachable, Effect: "NoExecute"}}
	if got := taintNames(taints); got != "unreachable" {
		t.Errorf("got %s", got)
	}
}
