// Package saved reads a cluster from files: kubectl's output, cluster-info dumps, support bundles and snapshots.
package saved

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"io/fs"
	"os"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/finding"
)

// Options say how to read a saved cluster.
type Options struct {
	// Now sets the clock; zero means the moment of capture.
	Now time.Time
	// Namespace, if set, leaves out the objects of other namespaces.
	Namespace string
	// Stdin is what the path "-" reads; nil means os.Stdin.
	Stdin io.Reader
	// Progress, if set, is told again and again how much text has been read.
	Progress func(bytes int64)
}

// Source is a cluster.Source on saved files. It is loaded by the time that it exists.
type Source struct {
	store *cluster.Store
	// configMaps are those whose data was captured.
	configMaps map[finding.Ref]cluster.Object
	logs       map[logKey]logFile
	gaps       map[string]coverageState
}

// Open reads a file, a folder, an archive, or standard input for "-".
func Open(path string, options Options) (*Source, error) {
	in := newInput(options)
	name, err := path, error(nil)
	if path == "-" {
		if options.Stdin == nil {
			options.Stdin = os.Stdin
		}
		name = "standard input"
		err = in.readFile(file{name: name, alone: true, open: streamed(options.Stdin)})
	} else {
		err = in.readPath(path)
	}
	if in.drain(); err != nil {
		return nil, err
	}
	return in.source(name, options)
}

// OpenFS reads every file of a file system, as Open does a folder.
func OpenFS(files fs.FS, options Options) (*Source, error) {
	in := newInput(options)
	err := in.readFolder(files, ".", file{})
	if in.drain(); err != nil {
		return nil, err
	}
	return in.source("saved files", options)
}

// Store holds the saved objects.
func (s *Source) Store() *cluster.Store { return s.store }

// Run has nothing left to do.
func (s *Source) Run(context.Context) {}

// Whole gives one object as it was saved. A Secret comes without its values.
func (s *Source) Whole(_ context.Context, ref finding.Ref) (*unstructured.Unstructured, error) {
	object := s.store.View().Get(ref)
	if ref == cluster.ConfigMaps.Ref(ref.Namespace, ref.Name) {
		if gap, ok := s.gaps[configMapGap(ref.Namespace+"/"+ref.Name)]; ok {
			return nil, gap.err()
		}
		object = s.configMaps[ref]
	}
	if object == nil {
		return nil, fmt.Errorf("%s: %w", ref.Short(), cluster.ErrNotCaptured)
	}
	return cluster.Unstructured(object)
}

// Log opens a saved log.
func (s *Source) Log(_ context.Context, request cluster.LogRequest) (io.ReadCloser, error) {
	if view := s.store.View(); view.OfHost() {
		return view.StaticPodLog(request)
	}
	key := logKey{request.Namespace, request.Pod, request.Container, request.Previous}
	read, ok := s.logs[key]
	if !ok {
		return nil, s.gaps[key.path()].err()
	}
	text, err := read()
	if err != nil {
		return nil, plainly(err)
	}
	return io.NopCloser(bytes.NewReader(lastLines(text, request.TailLines))), nil
}
