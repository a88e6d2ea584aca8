package saved

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"maps"
	"regexp"
	"slices"

	"github.com/klauspost/compress/snappy"
	corev1 "k8s.io/api/core/v1"
)

type logKey struct {
	namespace, pod, container string
	previous                  bool
}

// A logFile gives a log's text.
type logFile func() ([]byte, error)

// hold keeps a log in memory, compressed, since a dump has many and few are read.
func hold(text []byte) logFile {
	packed := bytes.Clone(snappy.Encode(nil, text))
	return func() ([]byte, error) { return snappy.Decode(nil, packed) }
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
	log := logFile(func() ([]byte, error) { return readTail(f) })
	if !f.lasting {
		text, err := log()
		if err != nil {
			return err
		}
		log = hold(text)
	}
	in.later(func() { in.logs[key] = log })
	return nil
}

func readTail(f file) ([]byte, error) {
	content, err := f.open()
	if err != nil {
		return nil, err
	}
	defer content.Close()
	var kept tail
	if seeker, ok := content.(io.Seeker); ok && f.size > 2*maxLogBytes {
		if _, err := seeker.Seek(-2*maxLogBytes, io.SeekEnd); err != nil {
			return nil, err
		}
	}
	_, err = io.Copy(&kept, decoded(content))
	return kept.text(), err
}

// tail keeps the last maxLogBytes of what is written to it.
type tail struct{ kept []byte }

func (t *tail) Write(text []byte) (int, error) {
	if t.kept = append(t.kept, text...); len(t.kept) > 2*maxLogBytes {
		t.kept = t.kept[:copy(t.kept, t.kept[len(t.kept)-maxLogBytes-1:])]
	}
	return len(text), nil
}

func (t *tail) text() []byte {
	text := t.kept[max(len(t.kept)-maxLogBytes, 0):]
	if _, whole, cut := bytes.Cut(text, []byte("\n")); len(text) < len(t.kept) && cut {
		text = whole
	}
	return bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n"))
}

// placeLogs finds the pods of the logs whose paths name no namespace.
func (in *input) placeLogs() {
	if !slices.ContainsFunc(slices.Collect(maps.Keys(in.logs)), func(key logKey) bool { return key.namespace == "" }) {
		return
	}
	owners := map[string][]logKey{}
	for _, held := range in.objects {
		if pod, ok := held.object.(*corev1.Pod); ok {
			for _, container := range slices.Concat(pod.Spec.InitContainers, pod.Spec.Containers) {
				name := pod.Name + "-" + container.Name
				owners[name] = append(owners[name], logKey{namespace: pod.Namespace, pod: pod.Name, container: container.Name})
			}
		}
	}
	for key, log := range maps.Clone(in.logs) {
		if found := owners[key.pod]; key.namespace == "" && len(found) == 1 {
			found[0].previous = key.previous
			in.logs[found[0]] = log
		}
	}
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

// kubectl cluster-info dump puts logs between marks: in its stream, or in a file of each pod's folder.
const (
	dumpLogStart = "==== START logs for container "
	dumpLogEnd   = "==== END logs for container "
)

var dumpLogTitle = regexp.MustCompile(`^(\S+) of pod ([^/\s]+)/(\S+) ====\s*$`)

// takeLog reads one of a dump's logs up to its end mark, which may follow the last line with no break.
func (s *stream) takeLog(title []byte) {
	var log tail
	end := append([]byte(dumpLogEnd), title...)
	s.unread = append(s.unread, '\n')
	for ended := false; !ended && s.err == nil; {
		part, err := s.source.ReadSlice('\n')
		if !errors.Is(err, bufio.ErrBufferFull) {
			s.unread, s.err = append(s.unread, '\n'), err
		}
		part, _, ended = bytes.Cut(part, end)
		_, _ = log.Write(part)
	}
	// The dump writes the reason where a log could not be read.
	if match := dumpLogTitle.FindSubmatch(title); match != nil && !bytes.HasPrefix(log.kept, []byte("Request log error: ")) {
		s.onLog(logKey{namespace: string(match[2]), pod: string(match[3]), container: string(match[1])}, log.text())
	}
}
