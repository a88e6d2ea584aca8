package tui

import (
	"context"
	"io"
	"time"

	tea "github.com/charmbracelet/bubbletea"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
)

// stream runs work off the UI's goroutine. What it posts after ctx has ended is dropped, so a closed
// screen or an old context never changes what is shown.
func (a *app) stream(ctx context.Context, work func(post func(event))) {
	a.commands = append(a.commands, func() tea.Msg {
		defer utilruntime.HandleCrash()
		work(func(change event) { a.send(unless(ctx, change)) })
		return nil
	})
}

func unless(ended context.Context, change event) event {
	return func() {
		if ended.Err() == nil && change != nil {
			change()
		}
	}
}

// task is a stream with one result.
func (a *app) task(ctx context.Context, work func() event) {
	a.stream(ctx, func(post func(event)) { post(work()) })
}

func (a *app) after(ctx context.Context, wait time.Duration, change event) {
	a.task(ctx, func() event {
		sleep(ctx, wait)
		return change
	})
}

// lasting starts a task that records something. Quitting gives it a moment to finish.
func (a *app) lasting(ctx context.Context, work func(post func(event))) {
	a.writing.Go(func() {
		defer utilruntime.HandleCrash()
		work(func(change event) { a.send(unless(ctx, change)) })
	})
}

// inOrder starts a lasting task after those that were started this way before it.
func (a *app) inOrder(failure string, work func() (event, error)) {
	before, done := a.written, make(chan struct{})
	a.written = done
	a.lasting(a.lifetime, func(post func(event)) {
		if before != nil {
			<-before
		}
		change, err := work()
		close(done)
		if err != nil {
			change = func() { a.warn(failure + ": " + err.Error()) }
		}
		post(change)
	})
}

func (a *app) finish() {
	done := make(chan struct{})
	go func() {
		a.writing.Wait()
		close(done)
	}()
	select {
	case <-done:
	case <-time.After(time.Second):
	}
}

// lend gives the terminal to run, and then takes it back.
func (a *app) lend(ctx context.Context, run func(in io.Reader, out io.Writer) error, then func(error)) {
	a.commands = append(a.commands, tea.Exec(&guest{run: run}, func(err error) tea.Msg {
		return unless(ctx, func() { then(err) })
	}))
}

// sleep reports false if ctx ended first.
func sleep(ctx context.Context, wait time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(wait):
		return true
	}
}

// A chore is a task that is asked for again and again, of which only one runs at a time.
type chore struct {
	busy bool
	next func() event
}

// do runs work now, or else once the run under way is over, unless newer work replaces it by then.
func (c *chore) do(s *scope, work func() event) {
	if c.busy {
		c.next = work
		return
	}
	c.busy = true
	s.task(s.ctx, func() event {
		change := work()
		return func() {
			next := c.next
			c.busy, c.next = false, nil
			if next != nil {
				c.do(s, next)
			}
			change()
		}
	})
}
