package live

import (
	"bufio"
	"io"
	"time"
)

// The events of a kind with manyToWatch objects gather for watchPace. Several that are decoded together cost little more than one,
// as the processor's caches are warm. An event after a quiet spell does not wait, and neither does a flood.
const (
	manyToWatch = 10_000
	watchPace   = 60 * time.Millisecond
)

func paced(body io.ReadCloser) io.ReadCloser {
	return struct {
		io.Reader
		io.Closer
	}{bufio.NewReaderSize(&pacer{source: body}, 64<<10), body}
}

type pacer struct {
	source io.Reader
	// drained is when a read last took all that had arrived.
	drained time.Time
}

func (p *pacer) Read(buffer []byte) (int, error) {
	time.Sleep(watchPace - time.Since(p.drained))
	n, err := p.source.Read(buffer)
	if n < len(buffer) {
		p.drained = time.Now()
	}
	return n, err
}
