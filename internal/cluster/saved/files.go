package saved

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// A file is the input itself, or one entry of a folder or archive.
type file struct {
	// path is inside the folder or archive, with slashes; name is what a message calls the file.
	path, name string
	size       int64
	open       func() (io.ReadCloser, error)
	// lasting is whether the file can still be opened later.
	lasting bool
	// alone is set for the input itself, which is refused if it is broken.
	alone bool
	// depth counts the archives and compressions around it.
	depth int
}

func streamed(content io.Reader) func() (io.ReadCloser, error) {
	return func() (io.ReadCloser, error) { return io.NopCloser(content), nil }
}

func (in *input) readPath(name string) error {
	info, err := os.Stat(name)
	switch {
	case err != nil:
		return fmt.Errorf("%s: %w", name, errors.Unwrap(err))
	case info.IsDir():
		// The folder's own name counts as part of a path: it may be the "logs" that a layout calls for.
		absolute, _ := filepath.Abs(name)
		return in.readFolder(os.DirFS(name), ".", file{path: filepath.Base(absolute), name: name})
	}
	return in.readFile(file{name: name, size: info.Size(), alone: true, open: func() (io.ReadCloser, error) { return os.Open(name) }})
}

// readFolder follows links, and reads each folder once however many lead to it.
func (in *input) readFolder(files fs.FS, folder string, as file) error {
	info, _ := fs.Stat(files, folder)
	if info != nil && slices.ContainsFunc(in.folders[info.ModTime()], func(seen fs.FileInfo) bool { return os.SameFile(seen, info) }) {
		return nil
	} else if info != nil {
		in.folders[info.ModTime()] = append(in.folders[info.ModTime()], info)
	}
	entries, err := fs.ReadDir(files, folder)
	if as.alone = folder == "."; err != nil {
		return in.failed(as, err)
	}
	// Links come last, so that what is in the folder itself is read under its own path.
	slices.SortStableFunc(entries, func(a, b fs.DirEntry) int { return int(a.Type()&fs.ModeSymlink) - int(b.Type()&fs.ModeSymlink) })
	for _, entry := range entries {
		name := path.Join(folder, entry.Name())
		f := file{path: path.Join(as.path, entry.Name()), name: filepath.Join(as.name, entry.Name()), lasting: true}
		switch info, statErr := fs.Stat(files, name); {
		case entry.Name() == ".git":
		case errors.Is(statErr, fs.ErrNotExist):
			in.passOver(f, "a link that leads nowhere")
		case statErr != nil:
			err = in.failed(f, statErr)
		case info.IsDir():
			err = in.readFolder(files, name, f)
		case !info.Mode().IsRegular(): // it might never end
			in.passOver(f, "not a plain file")
		default:
			f.size, f.open = info.Size(), func() (io.ReadCloser, error) { return files.Open(name) }
			err = in.readFile(f)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// readFile reads a file of any kind, going by its content. Its error ends all reading; a lesser fault is only noted.
func (in *input) readFile(f file) error {
	if in.files++; in.files > maxFiles {
		return fmt.Errorf("%s: %w", f.name, errTooManyFiles)
	}
	base := path.Base(f.path)
	if strings.HasPrefix(base, "._") || base == ".DS_Store" { // macOS keeps attributes in these
		return nil
	}
	if log, ok := logAt(f.path); ok {
		return in.failed(f, in.readLog(log, f))
	}
	content, err := f.open()
	if err != nil {
		return in.failed(f, err)
	}
	defer content.Close()
	buffered := bufio.NewReader(content)
	if packed, err := in.unpack(f, content, buffered); packed {
		return in.failed(f, err)
	}
	if f.size > maxFileBytes {
		return in.failed(f, errFileTooLarge)
	}
	text := decoded(&metered{Reader: buffered, in: in})
	if base != manifestName && base != hostName {
		return in.failed(f, in.readText(f, text))
	}
	whole, err := io.ReadAll(text)
	switch {
	case err != nil:
		err = fmt.Errorf("%s: %w", f.name, plainly(err))
	case base == hostName:
		err = in.readHost(f, whole)
	default:
		err = in.readManifest(f, whole)
	}
	if err != nil { // a snapshot cannot be read without these
		return named{err}
	}
	return nil
}
