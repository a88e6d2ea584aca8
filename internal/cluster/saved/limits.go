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
	// A log is cut to its last maxLogBytes.
	maxLogBytes = 8 << 20
)

var (
	errFileTooLarge = fmt.Errorf("larger than the limit of %d GiB for one file; save one namespace at a time", maxFileBytes>>30)
	errTooLarge     = fmt.Errorf("larger than the limit of %d GiB in all; save one namespace at a time", maxTotalBytes>>30)
	errTooManyFiles = fmt.Errorf("more than the limit of %d files", maxFiles)
	errExpands      = fmt.Errorf("expands to more than the limit of %d times its packed size", maxExpansion)
	errNoObjects    = errors.New("holds no Kubernetes objects")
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

// expansion fails once an archive has grown too much.
type expansion struct{ packed, unpacked *counter }

func (e expansion) Read(buffer []byte) (int, error) {
	switch size := e.unpacked.count; {
	case size > maxTotalBytes:
		return 0, errTooLarge
	case size > expansionAllowance && size > e.packed.count*maxExpansion:
		return 0, errExpands
	}
	return e.unpacked.Read(buffer)
}
