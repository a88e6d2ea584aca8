package fixes

import (
	"fmt"
	"strings"
	"testing"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/fieldpath"
	"github.com/podmend/podmend/internal/fixes/plan"
)

func TestTheTimelineHoldsThisClustersWritesWithoutTheirSecrets(t *testing.T) {
	container := fieldpath.Keys("spec", "template", "spec", "containers").Named("main")
	change := func(path fieldpath.Path, old, next string) fieldpath.Change {
		return fieldpath.Change{Path: path, Old: plan.ToJSON(old), New: plan.ToJSON(next)}
	}
	op := plan.Operation{Verb: plan.Change, Target: cluster.Deployments.Ref("shop", "web"), Changes: fieldpath.Changes{
		change(container.Key("image"), "web:1", "web:2"),
		change(container.Key("env").Named("DB_PASSWORD").Key("value"), "hunter2-Xk29", "hunter3-Yq41"),
		change(container.Key("args").At(1), "hunter4", "hunter5"),
	}}
	timeline := Timeline(cluster.NewStore(cluster.Identity{Server: "here"}).View(), []Entry{
		{Server: "here", Title: "Mend it", Steps: []Step{{Operation: op, State: Applied}}},
		{Server: "here", Steps: []Step{{Operation: op, State: NotApplied}}},
		{Server: "there", Steps: []Step{{Operation: op, State: Applied}}},
	})
	if text := fmt.Sprint(timeline); len(timeline) != 1 || !strings.Contains(text, "web:1 web:2") || strings.Contains(text, "hunter") {
		t.Error(text)
	}
}
