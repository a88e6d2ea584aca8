package saved

import (
	"bytes"
	"fmt"
	"io"
	"regexp"
	"strings"
)

type logKey struct {
	namespace, pod, container string
	previous                  bool
}

// A logFile gives a log's text.
type logFile func() ([]byte, error)

func held(text []byte) logFile { return func() ([]byte, error) { return text, nil } }

var logPath = regexp.MustCompile(`(?:^|/)logs/([^/]+)/([^/]+)/([^/]+)\.log$`)

func logKeyOf(path string) (logKey, bool) {
	match := logPath.FindStringSubmatch(path)
	if match == nil {
		return logKey{}, false
	}
	container, previous := strings.CutSuffix(match[3], "-previous")
	return logKey{match[1], match[2], container, previous}, true
}

func (k logKey) path() string {
	name := k.container
	if k.previous {
		name += "-previous"
	}
	return fmt.Sprintf("logs/%s/%s/%s.log", safeName(k.namespace), safeName(k.pod), safeName(name))
}

// readLog leaves a log on disk until it is asked for, if it can.
func (in *input) readLog(key logKey, f file) error {
	if f.lasting {
		in.logs[key] = func() ([]byte, error) { return readTail(f) }
		return nil
	}
	text, err := readTail(f)
	in.logs[key] = held(text)
	return err
}

func readTail(f file) ([]byte, error) {
	content, err := f.open()
	if err != nil {
		return nil, damaged(f.name, err)
	}
	defer content.Close()
	skip := max(f.size-maxLogBytes, 0) &^ 3 // whole code units, in any encoding
	if seeker, ok := content.(io.Seeker); ok {
		_, err = seeker.Seek(skip, io.SeekStart)
	} else {
		_, err = io.CopyN(io.Discard, content, skip)
	}
	if err != nil {
		return nil, damaged(f.name, err)
	}
	raw, err := io.ReadAll(io.LimitReader(content, f.size-skip))
	text := decodeText(raw)
	if _, whole, cut := bytes.Cut(text, []byte("\n")); skip > 0 && cut {
		text = whole
	}
	return text, damaged(f.name, err)
}

func lastLines(text []byte, count int64) []byte {
	if count <= 0 {
		return text
	}
	start := len(bytes.TrimSuffix(text, []byte("\n")))
	for ; count > 0 && start >= 0; count-- {
		start = bytes.LastIndexByte(text[:start], '\n')
	}
	return text[start+1:]
}

// kubectl cluster-info dump puts logs between marks: in its stream, or in this file of each pod's folder.
const (
	dumpLogName  = "logs.txt"
	dumpLogStart = "==== START logs for container "
	dumpLogEnd   = "==== END logs for container "
)

var dumpLogTitle = regexp.MustCompile(`^(\S+) of pod ([^/\s]+)/(\S+) ====\s*$`)

// takeDumpLogs keeps the logs that a dump holds. It gives the rest, with each line still at its number.
func (in *input) takeDumpLogs(text []byte) []byte {
	var rest []byte
	for {
		start := indexAtLineStart(text, dumpLogStart)
		if start < 0 {
			if rest == nil {
				return text
			}
			return append(rest, text...)
		}
		title, below, _ := bytes.Cut(text[start+len(dumpLogStart):], []byte("\n"))
		log, after, _ := bytes.Cut(below, append([]byte(dumpLogEnd), title...))
		// The dump writes the reason where a log could not be read.
		if match := dumpLogTitle.FindSubmatch(title); match != nil && !bytes.HasPrefix(log, []byte("Request log error: ")) {
			in.logs[logKey{namespace: string(match[2]), pod: string(match[3]), container: string(match[1])}] = held(log)
		}
		rest = append(rest, text[:start]...)
		rest = append(rest, bytes.Repeat([]byte("\n"), 1+bytes.Count(log, []byte("\n")))...)
		text = after
	}
}

func indexAtLineStart(text []byte, prefix string) int {
	if bytes.HasPrefix(text, []byte(prefix)) {
		return 0
	}
	if at := bytes.Index(text, []byte("\n"+prefix)); at >= 0 {
		return at + 1
	}
	return -1
}
