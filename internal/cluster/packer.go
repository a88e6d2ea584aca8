package cluster

import (
	"bytes"

	"github.com/klauspost/compress/zstd"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

// manyOfAKind is the number of objects from which a compressor, of about a megabyte, can pay for itself.
const manyOfAKind = 1000

// A Packer packs the objects of one kind. They have most of their text in common, so once there are many it keeps
// of each only how it differs from a sample. It serves one goroutine.
type Packer struct {
	Extent     Extent
	count      int
	compressor *zstd.Encoder
	expander   *zstd.Decoder
}

// Pack is the function of that name, in less room.
func (p *Packer) Pack(object *unstructured.Unstructured) *Resource {
	r := Pack(object, p.Extent)
	if p.count++; p.count == manyOfAKind {
		// These fail only on an option that is out of range.
		p.compressor, _ = zstd.NewWriter(nil, zstd.WithEncoderDictRaw(1, r.packed), zstd.WithEncoderLevel(zstd.SpeedFastest),
			zstd.WithEncoderConcurrency(1), zstd.WithWindowSize(1<<16), zstd.WithEncoderCRC(false), zstd.WithNoEntropyCompression(true))
		p.expander, _ = zstd.NewReader(nil, zstd.WithDecoderDictRaw(1, r.packed), zstd.WithDecoderConcurrency(1))
	}
	if p.compressor != nil {
		r.packed, r.expander = bytes.Clone(p.compressor.EncodeAll(r.packed, nil)), p.expander
	}
	return r
}
