package main

import (
	"context"
	"errors"
	"fmt"
)

// besideBaseline compares podmend with its first release. That reads no custom kinds, so the server must hold none.
func (s *server) besideBaseline(ctx context.Context) error {
	times, err := inTurns(
		func() error { return s.rawPods(ctx) },
		func() error { return s.scan(ctx, *podmendPath) },
		func() error { return s.scan(ctx, *baselinePath) },
	)
	if err != nil {
		return err
	}
	raw, scan, scanBefore := times[0], times[1], times[2]
	now, err := s.watch(ctx, nothingMore, podmend(*podmendPath))
	before, errBefore := s.watch(ctx, nothingMore, podmend(*baselinePath))
	if err := errors.Join(err, errBefore); err != nil {
		return err
	}
	targets(fmt.Sprintf("at %d pods and no custom kinds", s.Pods))
	ratio("share of a core under churn, over the baseline's", "%.3f", 0.5, now.churning, before.churning)
	ratio("scan, s, over the baseline's", "%.2f", 0.75, scan, scanBefore)
	ratio("peak memory, MiB, over the baseline's", "%.0f", 1, now.peakMiB, before.peakMiB)
	ratio("scan, s, over the raw list", "%.2f", 2.5, scan, raw)
	return nil
}
