package saved

import (
	"archive/tar"
	"bufio"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
)

// A file is one entry of a folder or archive.
type file struct {
	// path is inside the folder or archive, with slashes; name is what a message calls the file.
	path, name string
	size       int64
	open       func() (io.ReadCloser, error)
	// lasting is whether the file can still be opened later.
	lasting bool
}

func (in *input) readPath(name string) error {
	opened, err := os.Open(name)
	if err != nil {
		return fmt.Errorf("%s: %w", name, errors.Unwrap(err))
	}
	defer opened.Close()
	info, err := opened.Stat()
	switch {
	case err != nil:
		return err
	case info.IsDir():
		return in.readFolder(name, os.DirFS(name))
	case info.Size() > maxTotalBytes:
		return fmt.Errorf("%s: %w", name, errTooLarge)
	}
	return in.readSized(name, opened, info.Size())
}

func (in *input) readFolder(root string, files fs.FS) error {
	// The folder's own name counts as part of a path: it may be the "logs" that the layout calls for.
	above, _ := filepath.Abs(root)
	return fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return fmt.Errorf("%s: %w", filepath.Join(root, name), errors.Unwrap(err))
		case entry.IsDir() && entry.Name() == ".git":
			return fs.SkipDir
		}
		// Links to files are followed. Pipes and devices would never end.
		info, err := fs.Stat(files, name)
		if err != nil || !info.Mode().IsRegular() {
			return nil //nolint:nilerr // a dangling link holds nothing
		}
		return in.readFile(file{
			path: path.Join(filepath.Base(above), name), name: filepath.Join(root, name), size: info.Size(), lasting: true,
			open: func() (io.ReadCloser, error) { return files.Open(name) },
		})
	})
}

func (in *input) readStream(name string, stream io.Reader) error {
	return in.readSized(name, stream, 0)
}

// readSized reads an archive or a single file, going by its content and not its name.
func (in *input) readSized(name string, stream io.Reader, size int64) error {
	packed := &counter{Reader: stream}
	content := bufio.NewReader(packed)
	if hasAt(content, 0, "\x1f\x8b") {
		unpacked, err := gzip.NewReader(content)
		if err != nil {
			return damaged(name, err)
		}
		content, size = bufio.NewReader(expansion{packed, &counter{Reader: unpacked}}), 0
	}
	const tarMagicOffset = 257
	switch {
	case hasAt(content, tarMagicOffset, "ustar\x00"), hasAt(content, tarMagicOffset, "ustar  \x00"):
		return in.readArchive(name, content)
	case hasAt(content, 0, "PK\x03\x04"):
		return fmt.Errorf("%s: is a zip archive; unpack it and give the folder", name)
	}
	only := file{name: name, size: size, open: func() (io.ReadCloser, error) { return io.NopCloser(content), nil }}
	text, err := in.text(only)
	if err != nil {
		return err
	}
	return in.readObjects(only, text)
}

func hasAt(content *bufio.Reader, offset int, magic string) bool {
	head, _ := content.Peek(offset + len(magic))
	return len(head) == offset+len(magic) && bytes.HasSuffix(head, []byte(magic))
}

// readArchive reads in memory: an archive's paths are only ever labels.
func (in *input) readArchive(name string, content io.Reader) error {
	archive, unpacked := tar.NewReader(content), int64(0)
	for {
		header, err := archive.Next()
		if errors.Is(err, io.EOF) {
			_, err = io.Copy(io.Discard, content) // the checksum comes last
			return damaged(name, err)
		}
		if err != nil && !errors.Is(err, tar.ErrInsecurePath) {
			return damaged(name, err)
		}
		if header.Typeflag != tar.TypeReg {
			continue
		}
		// By the stated size, since a sparse entry is far larger than the bytes that it takes.
		if unpacked += min(header.Size, maxTotalBytes+1); unpacked > maxTotalBytes {
			return fmt.Errorf("%s: %w", name, errTooLarge)
		}
		if err := in.readFile(file{
			path: path.Clean(header.Name), name: name + ": " + header.Name, size: header.Size,
			open: func() (io.ReadCloser, error) { return io.NopCloser(archive), nil },
		}); err != nil {
			return err
		}
	}
}

func damaged(name string, err error) error {
	switch {
	case err == nil:
		return nil
	case errors.Is(err, io.ErrUnexpectedEOF):
		return fmt.Errorf("%s: the archive is cut short; copy it again", name)
	}
	return fmt.Errorf("%s: %w", name, err)
}

// readFile sorts one file of many by its path.
func (in *input) readFile(f file) error {
	if in.files++; in.files > maxFiles {
		return fmt.Errorf("%s: %w", f.name, errTooManyFiles)
	}
	base := strings.ToLower(path.Base(f.path))
	if key, ok := logKeyOf(f.path); ok {
		return in.readLog(key, f)
	}
	switch extension := path.Ext(base); {
	case strings.HasPrefix(base, "._"): // macOS packs a file's attributes under its name
		return nil
	case extension != ".json" && extension != ".yaml" && extension != ".yml" && base != dumpLogName:
		return nil
	}
	text, err := in.text(f)
	switch {
	case err != nil:
		return err
	case base == hostName:
		return in.readHost(f, text)
	case base == manifestName:
		return in.readManifest(f, text)
	case base == dumpLogName:
		in.takeDumpLogs(text)
		return nil
	}
	err = in.readObjects(f, text)
	if _, collected := bundlePath(f.path); collected {
		in.bundle = true
	} else if err != nil {
		// A support bundle also holds whatever its collectors printed, under any name.
		in.unlessBundle = append(in.unlessBundle, err)
		return nil
	}
	return err
}

// text reads a whole file as UTF-8 with plain line ends.
func (in *input) text(f file) ([]byte, error) {
	if f.size > maxFileBytes {
		return nil, fmt.Errorf("%s: %w", f.name, errFileTooLarge)
	}
	content, err := f.open()
	if err != nil {
		return nil, damaged(f.name, err)
	}
	defer content.Close()
	raw := bytes.NewBuffer(make([]byte, 0, min(f.size, expansionAllowance)+bytes.MinRead))
	size, err := raw.ReadFrom(io.LimitReader(content, maxFileBytes+1))
	switch in.bytes += size; {
	case err != nil:
		return nil, damaged(f.name, err)
	case size > maxFileBytes:
		return nil, fmt.Errorf("%s: %w", f.name, errFileTooLarge)
	case in.bytes > maxTotalBytes:
		return nil, fmt.Errorf("%s: %w", f.name, errTooLarge)
	}
	return decodeText(raw.Bytes()), nil
}
