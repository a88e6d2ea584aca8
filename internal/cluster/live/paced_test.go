package live

import (
	"bytes"
	"io"
	"testing"
	"testing/synctest"
	"time"
)

func TestOnlyEventsThatFollowCloselyWait(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var arrived bytes.Buffer
		body := paced(io.NopCloser(&arrived))
		waitFor := func(size int) time.Duration {
			began := time.Now()
			arrived.Write(make([]byte, size))
			if _, err := io.CopyN(io.Discard, body, int64(size)); err != nil {
				t.Fatal(err)
			}
			return time.Since(began)
		}
		first, second := waitFor(100), waitFor(100)
		time.Sleep(watchPace)
		if flood := waitFor(10 << 20); first != 0 || second != watchPace || flood != 0 {
			t.Errorf("the first waited %s, the second %s, and a flood %s", first, second, flood)
		}
	})
}
