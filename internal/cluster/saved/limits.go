package saved

import (
	"errors"
	"fmt"
	"io"
)

// The limits on input. docs/saved-clusters.md states them.
const (
	maxFileBytes  = 1 << 30
	maxTotalBytes = 4 << 30
	maxFiles      = 1_000_000
	// Past expansionAllowance, an archive may grow to maxExpansion times its packed size.
	expansionAllowance = 64 << 20
	maxExpansion       = 500
	deepestArchive     = 6
	maxWindowBytes     = 128 << 20
	maxHeldZipBytes    = 256 << 20
	// maxPieceBytes bounds what is parsed at once: one object, or a list that cannot be taken item by item.
	maxPieceBytes = 32 << 20
	// Past aliasAllowance, YAML's aliases may grow a text to maxAliasing times its size.
	aliasAllowance = 64 << 10
	maxAliasing    = 10
	// deepestList bounds lists within lists; each level reads its whole content again.
	deepestList = 8
	// A log is cut to its last maxLogBytes.
	maxLogBytes = 8 << 20
)

// A refusal ends all reading. Any other fault costs only its own file.
type refusal struct{ error }

func (r refusal) Unwrap() error { return r.error }

var (
	errTooLarge     = refusal{fmt.Errorf("larger than the limit of %d GiB in all; save one namespace at a time", maxTotalBytes>>30)}
	errTooManyFiles = refusal{fmt.Errorf("more than the limit of %d files", maxFiles)}
	errExpands      = refusal{fmt.Errorf("expands to more than the limit of %d times its packed size", maxExpansion)}

	errFileTooLarge  = fmt.Errorf("larger than the limit of %d GiB for one file; save one namespace at a time", maxFileBytes>>30)
	errNested        = fmt.Errorf("packed more than the limit of %d times over", deepestArchive)
	errZipTooLarge   = fmt.Errorf("a zip archive that is piped or nested is limited to %d MiB; give the file itself", maxHeldZipBytes>>20)
	errPieceTooLarge = fmt.Errorf("one object, or a list with anchors or in flow style, is larger than the limit of %d MiB",
		maxPieceBytes>>20)
	errAliases   = fmt.Errorf("its aliasing grows it to more than the limit of %d times its size", maxAliasing)
	errNoObjects = errors.New("holds no Kubernetes objects")
)

// counter counts the bytes read through it.
type counter struct {
	io.Reader
	count int64
}

func (c *counter) Read(buffer []byte) (int, error) {
	n, err := c.Reader.Read(buffer)
	c.count += int64(n)
	return n, err
}

// expansion fails once a compressed file has grown too much.
type expansion struct {
	counter
	in     *input
	packed *counter
}

func (e *expansion) Read(buffer []byte) (int, error) {
	n, err := e.counter.Read(buffer)
	if limit := e.in.expand(int64(n), e.count, e.packed.count); limit != nil {
		return 0, limit
	}
	return n, err
}

// expand counts some more unpacked bytes, of a file that has grown from packed to size.
func (in *input) expand(more, size, packed int64) error {
	switch in.unpacked += more; {
	case in.unpacked > maxTotalBytes:
		return errTooLarge
	// The allowance is for the whole input, or many small files within one archive would each have their own.
	case in.unpacked > expansionAllowance && size > aliasAllowance && size > packed*maxExpansion:
		return errExpands
	}
	return nil
}

// metered holds a file's text to the limits, and tells of progress.
type metered struct {
	io.Reader
	in    *input
	count int64
}

func (m *metered) Read(buffer []byte) (int, error) {
	n, err := m.Reader.Read(buffer)
	m.count, m.in.bytes = m.count+int64(n), m.in.bytes+int64(n)
	switch m.in.progress(m.in.bytes); {
	case m.count > maxFileBytes:
		return 0, errFileTooLarge
	case m.in.bytes > maxTotalBytes:
		return 0, errTooLarge
	}
	return n, err
}
