package saved

import (
	"bufio"
	"bytes"
	"errors"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// decoded gives text as UTF-8. It is that already, unless a byte order mark says that it is UTF-16.
func decoded(raw io.Reader) io.Reader {
	return transform.NewReader(raw, unicode.BOMOverride(unicode.UTF8.NewDecoder()))
}

// stream is a file's text with plain line ends, and with blank lines in place of what is no data: a terminal's noise and a dump's logs.
// It never holds more than a little of a line, however long that is.
type stream struct {
	source *bufio.Reader
	// unread is ready to be handed out, and line is the number of the line that it starts on.
	unread []byte
	line   int
	err    error

	// midLine is set within a line that is longer than the buffer, and started once the data has begun.
	midLine, started bool
	// head is how the file begins.
	head  []byte
	onLog func(logKey, []byte)
}

func newStream(text io.Reader, onLog func(logKey, []byte)) *stream {
	return &stream{source: bufio.NewReaderSize(text, 16<<10), line: 1, onLog: onLog}
}

// fill adds a line, or a part of a long one, and reports whether there may be more.
func (s *stream) fill() bool {
	if s.err != nil {
		return false
	}
	part, err := s.source.ReadSlice('\n')
	atStart := !s.midLine
	if s.midLine = errors.Is(err, bufio.ErrBufferFull); !s.midLine {
		s.err = err
	}
	if len(s.head) < 4<<10 {
		s.head = append(s.head, part...)
	}
	if part = tidy(part); atStart && len(part) > 0 {
		if title, isLog := bytes.CutPrefix(part, []byte(dumpLogStart)); isLog {
			s.takeLog(bytes.Clone(bytes.TrimSuffix(title, []byte("\n"))))
			return true
		}
		if s.isNoise(part) {
			for ; s.midLine; s.midLine = errors.Is(err, bufio.ErrBufferFull) {
				_, err = s.source.ReadSlice('\n') // an error comes again
			}
			part = []byte("\n")
		}
	}
	s.unread = append(s.unread, part...)
	return true
}

// tidy takes out what shells and editors add. Joined files carry a byte order mark each, and DOS ends a file with ctrl-Z.
func tidy(part []byte) []byte {
	if !bytes.ContainsAny(part, "\r\x1b\x1a\x00") && !bytes.Contains(part, []byte("\ufeff")) {
		return part
	}
	part = colours.ReplaceAll(bytes.ReplaceAll(bytes.TrimRight(part, "\x1a\x00"), []byte("\ufeff"), nil), nil)
	if line, ended := bytes.CutSuffix(part, []byte("\n")); ended {
		part = append(bytes.TrimRight(line, "\r"), '\n')
	}
	return bytes.ReplaceAll(part, []byte("\r"), []byte("\n"))
}

// peek gives at least the next n bytes, or all that are left.
func (s *stream) peek(n int) []byte {
	for len(s.unread) < n && s.fill() {
	}
	return s.unread
}

// peekLine gives the next line. It is empty at the end, and cut if it passes the limit for a piece.
func (s *stream) peekLine() []byte {
	for searched := 0; ; {
		if at := bytes.IndexByte(s.unread[searched:], '\n'); at >= 0 {
			return s.unread[:searched+at+1]
		}
		if searched = len(s.unread); searched > maxPieceBytes || !s.fill() {
			return s.unread
		}
	}
}

func (s *stream) skip(n int) {
	if s.line += linesIn(s.unread[:n]); n == len(s.unread) {
		s.unread = s.unread[:0]
	} else {
		s.unread = s.unread[n:]
	}
}

func (s *stream) Read(buffer []byte) (int, error) {
	n := copy(buffer, s.peek(min(len(buffer), 32<<10)))
	if s.skip(n); n == 0 {
		return 0, s.err
	}
	return n, nil
}

// putBack returns what a reader took beyond its document.
func (s *stream) putBack(text []byte) {
	s.unread, s.line = append(text, s.unread...), s.line-linesIn(text)
}

// failure is why the file could not be read to its end, or nil.
func (s *stream) failure() error {
	if errors.Is(s.err, io.EOF) {
		return nil
	}
	return s.err
}

func linesIn(text []byte) int { return bytes.Count(text, []byte("\n")) }
