package harness

import (
	"io"
	"net"
	"sync/atomic"
	"time"
)

// distant is a listener at the far end of a long link. It delays bytes, so handshakes and flow control pay as they would there.
// It neither loses packets nor limits the bandwidth.
type distant struct {
	net.Listener
	roundTrip *atomic.Int64
}

func (d distant) Accept() (net.Conn, error) {
	client, err := d.Listener.Accept()
	roundTrip := time.Duration(d.roundTrip.Load())
	if err != nil || roundTrip == 0 {
		return client, err
	}
	near, server := net.Pipe()
	go func() {
		time.Sleep(roundTrip) // TCP's own handshake
		go delay(client, near, roundTrip/2)
		delay(near, client, roundTrip/2)
	}()
	return server, nil
}

// delay copies each piece a while after it came, and closes both ends when either is done.
func delay(to io.WriteCloser, from io.ReadCloser, by time.Duration) {
	type piece struct {
		data []byte
		due  time.Time
	}
	const mostInFlight = 1 << 14
	underWay := make(chan piece, mostInFlight)
	go func() {
		defer close(underWay)
		for buffer := make([]byte, 64<<10); ; {
			n, err := from.Read(buffer)
			if err != nil {
				return
			}
			underWay <- piece{append([]byte(nil), buffer[:n]...), time.Now().Add(by)}
		}
	}()
	for next := range underWay {
		time.Sleep(time.Until(next.due))
		if _, err := to.Write(next.data); err != nil {
			_ = from.Close()
		}
	}
	_ = to.Close()
}
