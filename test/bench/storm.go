package main

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"time"
)

var lostNodes = regexp.MustCompile(`The kubelet has gone silent`)

// inAStorm times changes while a third of the nodes are lost, and other pods go on changing.
func (s *server) inAStorm(ctx context.Context) error {
	s.spoilt = true
	w, _, err := s.open(ctx, podmend(*podmendPath))
	if err != nil {
		return err
	}
	defer w.close()
	s.Now = time.Now()
	if err := s.StormOn(ctx, s.client); err != nil {
		return err
	}
	if err := w.await(ctx, lostNodes); err != nil {
		return err
	}
	churning, stop := context.WithCancel(ctx)
	churned := make(chan error)
	go func() {
		_, err := s.Churn(churning, s.client, churnPerSecond)
		churned <- err
	}()
	longest, err := s.timeChanges(ctx, w)
	stop()
	if err := errors.Join(err, <-churned); err != nil {
		return err
	}
	targets(fmt.Sprintf("at %d pods, with a third of the nodes lost", s.Pods))
	target(fmt.Sprintf("a change on screen, slowest of %d, ms", 2*repeats), 250, longest*1000)
	return nil
}
