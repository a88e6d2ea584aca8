package live

import (
	"context"
	"io"
	"net/http"
	"sync"
	"sync/atomic"
	"time"
)

// An alarm watches one request for silence. A slow answer is fine for as long as bytes keep coming.
type alarm struct {
	ctx    context.Context
	cancel context.CancelCauseFunc
	heard  moment
	// disarm stops watching, and returns once no warning is under way.
	disarm func()
}

type alarmKey struct{}

// withAlarm calls warn, if any, after each patience of silence, and cancels the request after that many rounds.
func withAlarm(ctx context.Context, patience time.Duration, rounds int, warn func(error)) (context.Context, *alarm) {
	a := &alarm{}
	a.ctx, a.cancel = context.WithCancelCause(context.WithValue(ctx, alarmKey{}, a))
	a.heard.mark()
	disarmed, done := make(chan struct{}), make(chan struct{})
	a.disarm = sync.OnceFunc(func() {
		close(disarmed)
		<-done
	})
	go func() {
		defer close(done)
		for {
			quiet := time.Since(a.heard.time())
			if quiet >= patience && warn != nil {
				warn(silence(patience))
			}
			if quiet >= patience*time.Duration(rounds) {
				a.cancel(silence(patience))
				return
			}
			select {
			case <-disarmed:
				return
			case <-time.After(patience - quiet%patience):
			}
		}
	}()
	return a.ctx, a
}

func (a *alarm) stop() {
	a.disarm()
	a.cancel(nil)
}

// blame replaces the error of a request that the alarm cancelled with the reason why it did.
func (a *alarm) blame(err error) error {
	if cause, silent := context.Cause(a.ctx).(silence); silent && err != nil { //nolint:errorlint // the cause is never wrapped
		return cause
	}
	return err
}

// moment is a time that goroutines share.
type moment struct{ at atomic.Pointer[time.Time] }

func (m *moment) mark() { m.at.Store(new(time.Now())) }

func (m *moment) time() time.Time {
	if at := m.at.Load(); at != nil {
		return *at
	}
	return time.Time{}
}

// listener is the transport that notes every sign of life from the server.
type listener struct {
	health *health
	next   http.RoundTripper
}

func (l listener) RoundTrip(request *http.Request) (*http.Response, error) {
	response, err := l.next.RoundTrip(request)
	if err != nil || response.StatusCode >= http.StatusBadRequest {
		return response, err
	}
	body := &heardBody{ReadCloser: response.Body, health: l.health}
	body.alarm, _ = request.Context().Value(alarmKey{}).(*alarm)
	body.mark()
	response.Body = body
	return response, nil
}

// WrappedRoundTripper lets client-go reach the connections underneath.
func (l listener) WrappedRoundTripper() http.RoundTripper { return l.next }

type heardBody struct {
	io.ReadCloser
	health *health
	alarm  *alarm
}

func (b *heardBody) Read(buffer []byte) (int, error) {
	n, err := b.ReadCloser.Read(buffer)
	if n > 0 {
		b.mark()
	}
	return n, err
}

func (b *heardBody) mark() {
	b.health.heard.mark()
	if b.alarm != nil {
		b.alarm.heard.mark()
	}
}
