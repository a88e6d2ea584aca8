package changes_test

import (
	"testing"

	"github.com/podmend/podmend/internal/changes"
	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/test/fleet"
)

func BenchmarkAtThirtyThousandPods(b *testing.B) {
	view := fleet.InMemory(30000).Store().View()
	b.Run("the timeline", func(b *testing.B) {
		for b.Loop() {
			changes.All(view, changes.Window{Most: 500})
		}
	})
	b.Run("when each workload last changed", func(b *testing.B) {
		for b.Loop() {
			for _, deployment := range cluster.Deployments.All(view) {
				changes.LastChanged(view, cluster.RefOf(deployment))
			}
		}
	})
}
