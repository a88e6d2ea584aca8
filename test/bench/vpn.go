package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"time"

	"github.com/podmend/podmend/test/harness"
)

const roundTrip = 150 * time.Millisecond

// overVPN measures through the fault proxy, with a long round trip.
func (s *server) overVPN(ctx context.Context) error {
	proxy := harness.NewProxy(noTest{}, s.name, s.config)
	defer proxy.Stop()
	proxy.Distance(roundTrip)
	far := *s
	far.kubeconfig = proxy.Kubeconfig
	if err := far.connect(); err != nil {
		return err
	}
	times, err := inTurns(func() error { return far.rawPods(ctx) }, func() error { return far.scan(ctx, *podmendPath) })
	if err != nil {
		return err
	}
	raw, scan := times[0], times[1]
	var ours, theirs []float64
	for range repeats {
		for firstPods, command := range map[*[]float64][]string{&ours: podmend(*podmendPath), &theirs: k9s()} {
			w, took, err := far.open(ctx, command)
			if err != nil {
				return err
			}
			w.close()
			*firstPods = append(*firstPods, took)
		}
	}
	targets(fmt.Sprintf("at %d pods, %s a round trip", s.Pods, roundTrip))
	ratio("first pods on screen, s, over k9s's time", "%.2f", 1.0/3, median(ours), median(theirs))
	target(fmt.Sprintf("round trips from the raw list of pods to a scan: %.2f s to %.2f s", raw, scan), 20, (scan-raw)/roundTrip.Seconds())
	return nil
}

// noTest stands in for the test that a Proxy expects.
type noTest struct{}

func (noTest) Helper()                           {}
func (noTest) Cleanup(func())                    {}
func (noTest) Fatal(args ...any)                 { log.Fatal(args...) }
func (noTest) Fatalf(format string, args ...any) { log.Fatalf(format, args...) }

func (t noTest) TempDir() string {
	folder, err := os.MkdirTemp(scratch, "proxy-")
	if err != nil {
		t.Fatal(err)
	}
	return folder
}
