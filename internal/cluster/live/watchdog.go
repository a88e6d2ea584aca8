package live

import (
	"context"
	"io"
	"net/http"
	"sync"
	"sync/atomic"
	"time"
)

// A watchdog watches one request for silence. A slow answer is fine for as long as bytes keep coming.
type watchdog struct {
	ctx    context.Context
	cancel context.CancelCauseFunc
	heard  atomicTime
	// paced has the reply read in batches.
	paced bool
	// disarm stops watching, and returns once no warning is under way.
	disarm func()
}

type watchdogKey struct{}

// withWatchdog calls warn, if any, after each timeout of silence, and cancels the request after that many rounds.
func withWatchdog(ctx context.Context, timeout time.Duration, rounds int, warn func(error)) (context.Context, *watchdog) {
	w := &watchdog{}
	w.ctx, w.cancel = context.WithCancelCause(context.WithValue(ctx, watchdogKey{}, w))
	w.heard.mark()
	disarmed, done := make(chan struct{}), make(chan struct{})
	w.disarm = sync.OnceFunc(func() {
		close(disarmed)
		<-done
	})
	go func() {
		defer close(done)
		for {
			quiet := time.Since(w.heard.time())
			if quiet >= timeout && warn != nil {
				warn(idleTimeout(timeout))
			}
			if quiet >= timeout*time.Duration(rounds) {
				w.cancel(idleTimeout(timeout))
				return
			}
			select {
			case <-disarmed:
				return
			case <-time.After(timeout - quiet%timeout):
			}
		}
	}()
	return w.ctx, w
}

func (w *watchdog) stop() {
	w.disarm()
	w.cancel(nil)
}

// explain replaces the error of a request that the watchdog cancelled with the reason why it did.
func (w *watchdog) explain(err error) error {
	if cause, silent := context.Cause(w.ctx).(idleTimeout); silent && err != nil { //nolint:errorlint // the cause is never wrapped
		return cause
	}
	return err
}

// atomicTime is a time that goroutines share.
type atomicTime struct{ at atomic.Pointer[time.Time] }

func (m *atomicTime) mark() { m.at.Store(new(time.Now())) }

func (m *atomicTime) time() time.Time {
	if at := m.at.Load(); at != nil {
		return *at
	}
	return time.Time{}
}

// activityTransport is the transport that notes every sign of life from the server.
type activityTransport struct {
	health *health
	next   http.RoundTripper
}

func (l activityTransport) RoundTrip(request *http.Request) (*http.Response, error) {
	response, err := l.next.RoundTrip(request)
	if err != nil || response.StatusCode >= http.StatusBadRequest {
		return response, err
	}
	body := &activityBody{ReadCloser: response.Body, health: l.health}
	body.watchdog, _ = request.Context().Value(watchdogKey{}).(*watchdog)
	body.mark()
	if response.Body = body; body.watchdog != nil && body.watchdog.paced {
		response.Body = paced(body)
	}
	return response, nil
}

// WrappedRoundTripper lets client-go reach the connections underneath.
func (l activityTransport) WrappedRoundTripper() http.RoundTripper { return l.next }

type activityBody struct {
	io.ReadCloser
	health   *health
	watchdog *watchdog
}

func (b *activityBody) Read(buffer []byte) (int, error) {
	n, err := b.ReadCloser.Read(buffer)
	if n > 0 {
		b.mark()
	}
	return n, err
}

func (b *activityBody) mark() {
	b.health.heard.mark()
	if b.watchdog != nil {
		b.watchdog.heard.mark()
	}
}
