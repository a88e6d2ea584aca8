package logtail

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io"
	"math/rand/v2"
	"strings"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/podmend/podmend/internal/cluster"
)

// Tail reads one container's log into a Buffer.
type Tail struct {
	Open    func(context.Context, cluster.LogRequest) (io.ReadCloser, error)
	Request cluster.LogRequest
	// Source labels the lines, where several logs share a Buffer.
	Source string
	// Pause is the first wait before a stream is opened again. It doubles while nothing new comes.
	Pause time.Duration
	// Renew, if set, gives the request to try next when the node has dropped the log that was asked for.
	Renew func() cluster.LogRequest

	position position
	lastNote string
}

// position is how far a log has been read: its newest stamp, and how many lines bore that stamp.
// The server resumes only at a whole second, so the rest of the overlap is skipped here.
type position struct {
	time  time.Time
	count int
}

const longestPause = 8 * time.Second

// Run reads the log. If the request follows it, Run resumes after every cut or restart, without
// repeating a line, until ctx ends or the pod is gone.
func (t *Tail) Run(ctx context.Context, buffer *Buffer) {
	for pause := t.Pause; ; pause = min(2*pause, longestPause) {
		added, err := t.read(ctx, buffer)
		if ctx.Err() != nil {
			return
		}
		if added > 0 {
			pause = t.Pause
		}
		note, final := t.explain(err, added)
		t.note(buffer, note)
		if final {
			return
		}
		select {
		case <-time.After(pause + rand.N(pause/4+1)):
		case <-ctx.Done():
			return
		}
		if errors.Is(err, cluster.ErrLogDropped) && t.Renew != nil {
			t.Request = t.Renew()
		}
	}
}

func (t *Tail) explain(err error, added int) (note string, final bool) {
	switch {
	case errors.Is(err, cluster.ErrNotCaptured):
		return "not captured: this log was not saved", true
	case apierrors.IsForbidden(err):
		return "forbidden: you may not read this log: " + err.Error(), true
	case apierrors.IsNotFound(err):
		return "the log is gone: " + err.Error(), true
	case errors.Is(err, cluster.ErrLogDropped) && (t.Request.Follow || t.Renew != nil):
		return err.Error() + "; waiting for the next run's", false
	case !t.Request.Follow && err != nil:
		return "the log could not be read: " + err.Error(), true
	case !t.Request.Follow && added == 0:
		return "this run wrote nothing to its log", true
	case !t.Request.Follow:
		return "", true
	case err != nil:
		return "no log stream: " + err.Error() + "; retrying", false
	}
	return "the stream ended, as it does when the container stops; waiting for more", false
}

func (t *Tail) note(buffer *Buffer, text string) {
	if text != "" && text != t.lastNote {
		t.lastNote = text
		buffer.add(&Line{Time: t.position.time, Source: t.Source, Text: text, Note: true})
	}
}

func (t *Tail) read(ctx context.Context, buffer *Buffer) (added int, err error) {
	request, seen := t.Request, t.position
	if !seen.time.IsZero() {
		request.Since, request.TailLines = seen.time, 0
	}
	stream, err := t.Open(ctx, request)
	if err != nil {
		return 0, err
	}
	defer stream.Close()
	reader := bufio.NewReaderSize(stream, LongestLine)
	for {
		text, err := readLine(reader)
		if errors.Is(err, io.EOF) {
			return added, nil
		} else if err != nil {
			return added, err
		}
		if added == 0 && cluster.LogDropped(text) {
			return 0, cluster.ErrLogDropped
		}
		line := t.parse(text)
		if line.Time.IsZero() && request.Follow {
			t.note(buffer, text) // the kubelet's own complaint, sent in place of the log
			continue
		}
		if seen.skips(line.Time) {
			continue
		}
		t.position.advance(line.Time)
		t.lastNote = ""
		buffer.add(line)
		added++
	}
}

func (t *Tail) parse(text string) *Line {
	line := &Line{Source: t.Source, Text: text}
	if stamp, rest, _ := strings.Cut(text, " "); t.Request.Timestamps {
		if at, err := time.Parse(time.RFC3339Nano, stamp); err == nil {
			line.Time, line.Text = at, rest
		}
	}
	return line
}

// skips reports whether a line of a resumed stream was read before. The first new line ends the overlap.
func (p *position) skips(stamp time.Time) bool {
	switch {
	case p.time.IsZero():
		return false
	case stamp.Before(p.time):
		return true
	case stamp.Equal(p.time) && p.count > 0:
		p.count--
		return true
	}
	*p = position{}
	return false
}

func (p *position) advance(stamp time.Time) {
	if stamp.After(p.time) {
		*p = position{time: stamp}
	}
	if stamp.Equal(p.time) {
		p.count++
	}
}

// readLine gives the next line, cut at LongestLine. Half a line before a broken connection is
// dropped, since the resumed stream brings it whole.
func readLine(reader *bufio.Reader) (string, error) {
	chunk, err := reader.ReadSlice('\n')
	text := string(bytes.TrimRight(chunk, "\r\n"))
	if errors.Is(err, bufio.ErrBufferFull) {
		text += " [line cut]"
	}
	for errors.Is(err, bufio.ErrBufferFull) {
		_, err = reader.ReadSlice('\n')
	}
	if errors.Is(err, io.EOF) && text != "" {
		err = nil
	}
	return text, err
}
