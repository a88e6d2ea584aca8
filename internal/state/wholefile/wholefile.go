// Package wholefile writes private files that appear only once they are complete, so that a crash
// or a full disk leaves the old content or the new.
package wholefile

import (
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"
)

// Write makes or replaces a file in a folder that exists.
func Write(path string, write func(io.Writer) error) error {
	if info, err := os.Lstat(path); err == nil && !info.Mode().IsRegular() {
		return errors.New("it exists and is not a plain file")
	}
	draft, err := os.CreateTemp(filepath.Dir(path), ".podmend-*")
	if err != nil {
		return cmp.Or(errors.Unwrap(err), err) // the draft's name would mean nothing to the user
	}
	defer os.Remove(draft.Name())
	if err := errors.Join(write(draft), draft.Sync(), draft.Close()); err != nil {
		return err
	}
	return os.Rename(draft.Name(), path)
}

// Lock keeps other podmends from changing a file until unlock is called. It also makes the folder.
func Lock(path string) (unlock func(), err error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return nil, err
	}
	lock := flock.New(path + ".lock")
	return func() { _ = lock.Close() }, lock.Lock()
}

// WriteJSON is Write for a value. It also makes the folder.
func WriteJSON[T any](path string, value T) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return Write(path, func(w io.Writer) error {
		encoder := json.NewEncoder(w)
		encoder.SetIndent("", "  ")
		return encoder.Encode(value)
	})
}
