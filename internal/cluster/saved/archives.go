package saved

import (
	"archive/tar"
	"archive/zip"
	"bufio"
	"bytes"
	"compress/bzip2"
	"compress/gzip"
	"errors"
	"io"
	"path"
	"strings"

	"github.com/gabriel-vasile/mimetype"
	"github.com/klauspost/compress/zstd"
	"github.com/ulikunitz/xz"
)

var decompressors = map[string]func(io.Reader) (io.Reader, error){
	"application/gzip":    func(packed io.Reader) (io.Reader, error) { return gzip.NewReader(packed) },
	"application/x-bzip2": func(packed io.Reader) (io.Reader, error) { return bzip2.NewReader(packed), nil },
	"application/x-xz":    func(packed io.Reader) (io.Reader, error) { return xz.NewReader(packed) },
	"application/zstd": func(packed io.Reader) (io.Reader, error) {
		return zstd.NewReader(packed, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(maxWindowBytes))
	},
}

// unpack reads an archive or a compressed file, and reports whether it is one. Buffered is the same content, unread.
func (in *input) unpack(f file, content io.Reader, buffered *bufio.Reader) (bool, error) {
	head, _ := buffered.Peek(buffered.Size())
	format := mimetype.Detect(head).String()
	decompress, compressed := decompressors[format]
	if !compressed && format != "application/x-tar" && format != "application/zip" {
		return false, nil
	}
	if f.depth++; f.depth > deepestArchive {
		return true, errNested
	}
	switch format {
	case "application/x-tar":
		return true, in.readTar(f, buffered)
	case "application/zip":
		return true, in.readZip(f, content, buffered)
	}
	packed := &counter{Reader: buffered}
	unpacked, err := decompress(packed)
	if err != nil {
		return true, err
	}
	f.path, f.size, f.lasting = strings.TrimSuffix(f.path, path.Ext(f.path)), 0, false
	f.open = streamed(&expansion{in: in, packed: packed, counter: counter{Reader: unpacked}})
	return true, in.readFile(f)
}

// entry is a file within an archive. Its path is only ever a label.
func (f file) entry(name string, size int64, open func() (io.ReadCloser, error)) file {
	return file{path: path.Join(path.Dir(f.path), name), name: f.name + ": " + name, size: size, open: open, depth: f.depth}
}

func (in *input) readTar(f file, content io.Reader) error {
	archive, stated := tar.NewReader(content), int64(0)
	for {
		header, err := archive.Next()
		if errors.Is(err, io.EOF) {
			_, err = io.Copy(io.Discard, content) // the checksum comes last
			return err
		}
		if err != nil && !errors.Is(err, tar.ErrInsecurePath) {
			return err
		}
		if header.Typeflag != tar.TypeReg {
			continue
		}
		// By the stated size, since a sparse entry is far larger than the bytes that it takes.
		if stated += min(header.Size, maxTotalBytes+1); stated > maxTotalBytes {
			return errTooLarge
		}
		if err := in.readFile(f.entry(header.Name, header.Size, streamed(archive))); err != nil {
			return err
		}
	}
}

// readZip needs the archive's end first, so one that is not on disk is held in memory.
func (in *input) readZip(f file, content io.Reader, buffered io.Reader) error {
	whole, onDisk := content.(io.ReaderAt)
	if !onDisk || f.size == 0 {
		held, err := io.ReadAll(io.LimitReader(buffered, maxHeldZipBytes+1))
		if err != nil {
			return err
		} else if len(held) > maxHeldZipBytes {
			return errZipTooLarge
		}
		whole, f.size = bytes.NewReader(held), int64(len(held))
	}
	archive, err := zip.NewReader(whole, f.size)
	if errors.Is(err, zip.ErrFormat) {
		return io.ErrUnexpectedEOF // its index is at its end
	} else if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return err
	}
	var stated int64 // which the reader holds each entry to
	for _, entry := range archive.File {
		stated += int64(min(entry.UncompressedSize64, maxTotalBytes+1))
	}
	if err := in.expand(stated, stated, f.size); err != nil {
		return err
	}
	for _, entry := range archive.File {
		name := strings.ReplaceAll(entry.Name, `\`, "/") // as PowerShell writes them
		if entry.Mode().IsRegular() && !strings.HasSuffix(name, "/") {
			if err := in.readFile(f.entry(name, int64(entry.UncompressedSize64), entry.Open)); err != nil {
				return err
			}
		}
	}
	return nil
}
