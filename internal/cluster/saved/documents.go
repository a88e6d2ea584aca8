package saved

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"path"
	"regexp"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// A piece is as much of a file as is parsed at once: an item of a list, or a document without its items.
type piece struct {
	text []byte
	// line is the one that it starts on.
	line int
	yaml bool
}

// lineError is a fault at a line of the file that is being read.
type lineError struct {
	line int
	err  error
}

func (e lineError) Error() string { return fmt.Sprintf("line %d: %v", e.line, e.err) }
func (e lineError) Unwrap() error { return e.err }

// reading is the reading of one file's text. Its fields change only as the pipeline takes in results.
type reading struct {
	in     *input
	stream *stream
	place  place

	// found counts its objects, lists and logs.
	found  int
	faults []fault
	// untyped are the items that wait for their list's kind, which kubectl writes after them.
	untyped []piece
	// lostItems is set once an item of the present list could not be read, so that the list proves nothing.
	lostItems bool
}

var jsonStart = regexp.MustCompile(`^\s*(\{\s*["}]|\[\s*[{\]"])`)

// readText reads each document of a file. Files that were appended to may change between JSON and YAML.
func (in *input) readText(f file, text io.Reader) error {
	r := &reading{in: in, place: placeOf(f.path)}
	r.stream = newStream(text, func(key logKey, log []byte) {
		held := hold(log)
		in.later(func() { in.logs[key], r.found = held, r.found+1 })
	})
	var broken error
	for s := r.stream; broken == nil; {
		for line := s.peek(1); len(line) > 0 && line[0] == '\n'; line = s.peek(1) {
			s.skip(1)
		}
		const enough = 256
		if next := s.peek(enough); len(next) == 0 {
			break
		} else if jsonStart.Match(next) {
			broken = r.readJSON()
		} else {
			broken = r.readYAML()
		}
	}
	if err := r.stream.failure(); err != nil {
		return err
	}
	if !f.alone {
		in.later(func() { _ = r.conclude(f, broken) }) // only the input itself can fail
		return nil
	}
	in.drain()
	return r.conclude(f, broken)
}

// item has one item of a list read.
func (r *reading) item(p piece, implied metav1.TypeMeta) {
	at := r.place
	at.implied, at.depth = implied, 1
	r.in.do(func() func() {
		h := harvestOf(p, at)
		return func() { r.take(h) }
	})
}

// rest has a document read whose items, if it had any, have been given apart.
func (r *reading) rest(p piece, hadItems bool) {
	at := r.place
	if !hadItems {
		r.in.do(func() func() {
			h := harvestOf(p, at)
			return func() { r.take(h); r.untyped, r.lostItems = nil, false }
		})
		return
	}
	h := harvestOf(p, at)
	r.in.drain()
	untyped, implied := r.untyped, cmp.Or(h.items, r.place.implied) // a folder's name counts only if the list does not say
	if r.untyped = nil; implied.Kind != "" {
		for i, item := range untyped {
			r.item(item, implied)
			untyped[i] = piece{}
		}
	}
	r.in.later(func() { r.take(h); r.untyped, r.lostItems = nil, false })
}

func (r *reading) take(h *harvest) {
	r.lostItems = r.lostItems || slices.ContainsFunc(h.faults, func(f fault) bool { return !f.kept })
	r.found, r.faults, r.untyped = r.found+len(h.objects)+h.listed, append(r.faults, h.faults...), append(r.untyped, h.untyped...)
	for _, object := range h.objects {
		r.in.add(object)
	}
	if r.in.found += h.listed; !r.lostItems {
		for _, list := range h.lists {
			r.in.lists[list] = true
		}
	}
}

// conclude notes what was not read of a file. It gives an error for the input itself, if that is broken.
func (r *reading) conclude(f file, broken error) error {
	if broken != nil {
		r.faults = append(r.faults, fault{err: broken, syntax: !errors.Is(broken, errListCut), hidesPods: !r.place.holdsOthers()})
	}
	data := slices.Contains([]string{".json", ".yaml", ".yml"}, strings.ToLower(path.Ext(f.path)))
	if forPeople := forPeople(bytes.ReplaceAll(r.stream.head, []byte("\r"), nil)); r.found == 0 && forPeople != nil {
		r.faults = []fault{{err: forPeople, syntax: true, hidesPods: showsPods.Match(r.stream.head)}}
	} else if r.found == 0 && !f.alone && !data && len(r.stream.head) > 0 && !mentionsObjects.Match(r.stream.head) {
		r.faults = []fault{{err: errNoObjects}} // it was never meant to parse
	}
	for _, fault := range r.faults {
		if f.alone && (fault.syntax || r.found == 0) {
			return fault.err
		}
		r.in.gaps = append(r.in.gaps, gap{f.name, fault.err, fault.hidesPods})
	}
	return nil
}
