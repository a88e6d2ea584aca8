package labs

import (
	"context"
	"fmt"
	"time"

	"github.com/podmend/podmend/internal/cluster/live"
	"github.com/podmend/podmend/internal/fixes"
	"github.com/podmend/podmend/internal/simcluster"
)

// The practice cluster's past: how long ago it was built, and how long ago its last fault came.
// Any earlier faults came a gap apart.
const (
	clusterAge, faultAge, faultGap = 9 * 24 * time.Hour, 6 * time.Minute, 90 * time.Second
	// longestSetUp is how much of the cluster's time its healthy objects get to become ready.
	longestSetUp = 30 * time.Minute
)

// documentedCases are the labs that make up the cluster of podmend demo, oldest fault first.
var documentedCases = []string{"metallb", "cilium", "crio", "calico", "linkerd"}

// Practice builds a practice cluster on which some labs' faults came some minutes ago. With no lab, or a nil one, it
// holds the five documented cases beside a healthy shop. The caller must Run or Close it.
func Practice(ctx context.Context, labs ...*Lab) (*simcluster.Cluster, error) {
	return PracticeAt(ctx, time.Now(), labs...)
}

// PracticeAt is Practice with the cluster's clock left at another time.
func PracticeAt(ctx context.Context, now time.Time, labs ...*Lab) (*simcluster.Cluster, error) {
	base := []string{"cluster.yaml"}
	if len(labs) == 0 || labs[0] == nil {
		base, labs = append(base, "shop.yaml"), nil
		for _, id := range documentedCases {
			lab, err := readLab(id, func(name string) ([]byte, error) { return embedded.ReadFile("builtin/" + id + "/" + name) })
			if err != nil {
				return nil, err
			}
			labs = append(labs, lab)
		}
	}
	c := simcluster.New(now.Add(-clusterAge))
	if err := stageAll(ctx, c, base, labs, now); err != nil {
		c.Close()
		return nil, fmt.Errorf("cannot stage this on the practice cluster: %w", err)
	}
	return c, nil
}

func stageAll(ctx context.Context, c *simcluster.Cluster, base []string, labs []*Lab, now time.Time) error {
	stager, err := PracticeStager(c)
	if err != nil {
		return err
	}
	for _, name := range base {
		text, _ := embedded.ReadFile("base/" + name) // it is embedded
		objects, err := parseManifest(text, "")
		if err == nil {
			err = stager.bringUp(ctx, objects)
		}
		if err != nil {
			return err
		}
	}
	for _, lab := range labs {
		if err := stager.SetUp(ctx, lab); err != nil {
			return err
		}
	}
	c.Advance(time.Minute) // for the daemons of nodes that a lab has added
	c.Skip(now.Sub(c.Now()).Truncate(time.Second) - faultAge - time.Duration(len(labs))*faultGap)
	for _, lab := range labs {
		c.Advance(faultGap)
		if err := stager.Break(ctx, lab); err != nil {
			return err
		}
	}
	c.Advance(now.Sub(c.Now()))
	return nil
}

// PracticeStager gives a Stager that waits by moving the cluster's clock. A simulation needs nobody's confirmation.
func PracticeStager(c *simcluster.Cluster) (Stager, error) {
	deadline := c.Now().Add(longestSetUp)
	stager := Stager{Image: DefaultImage, Wait: func(ctx context.Context, lacking error) error {
		if c.Advance(time.Second); c.Now().After(deadline) {
			return fmt.Errorf("%w, though %s says that it works", lacking, healthyFile)
		}
		return ctx.Err()
	}}
	runner, err := fixes.NewRunner(c.Config(), fixes.Options{Identity: c.Identity(), Journal: fixes.MemoryJournal()})
	if err != nil {
		return stager, err
	}
	confirmation, err := runner.PreviewStage("Stage the practice cluster", "", nil).Confirm("")
	if err != nil {
		return stager, err
	}
	if stager.Stage, err = confirmation.Stage(); err != nil {
		return stager, err
	}
	stager.Source, err = live.New(c.Config(), live.Options{Identity: c.Identity()})
	return stager, err
}
