//go:build cluster

// Package cluster_test drives the built podmend against a real cluster. Run it with make test-cluster.
package cluster_test

import (
	"testing"

	"github.com/podmend/podmend/test/harness"
)

func TestMain(m *testing.M) { harness.Main(m) }
