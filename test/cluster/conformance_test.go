//go:build cluster

package cluster_test

import (
	"testing"
	"time"

	"github.com/podmend/podmend/test/conformance"
	"github.com/podmend/podmend/test/harness"
)

func TestARealClusterBehavesAsThePracticeClusterDoes(t *testing.T) {
	c := harness.Shared(t)
	conformance.Run(t, conformance.Subject{
		Config: c.Config, Namespace: c.Namespace(), Image: harness.Image,
		Eventually: func(t *testing.T, check func() error) { harness.Eventually(t, 2*time.Minute, check) },
	})
}
