package live

import (
	"bufio"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"

	"google.golang.org/protobuf/encoding/protowire"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/podmend/podmend/internal/cluster"
)

// listCached asks for the server's cached copy of a kind, as a controller does when it starts. That costs the server a fraction of
// pages from etcd, but comes whole, so each object is handled as it arrives. A kind with no cache, such as Event, comes as a page.
func (a *api) listCached(ctx context.Context, kind *cluster.Kind, namespace string, visit func(cluster.Object)) (metav1.ListMeta, error) {
	body, err := a.collection(kind, namespace, partialList).Param("resourceVersion", "0").
		Param("limit", strconv.Itoa(laterPages)).Stream(ctx)
	if err != nil {
		return metav1.ListMeta{}, err
	}
	defer body.Close()
	return decodeProtobufList(body, kind, visit)
}

// decodeProtobufList reads a list without holding it. After four magic bytes comes an envelope, with the list's type and then the list.
// The list has its metadata, and then each item.
func decodeProtobufList(body io.Reader, kind *cluster.Kind, visit func(cluster.Object)) (position metav1.ListMeta, err error) {
	const header, content protowire.Number = 1, 2
	w := &wire{source: bufio.NewReaderSize(body, 64<<10)}
	var stated runtime.TypeMeta
	if magic := w.take(4); w.err == nil && string(magic) != "k8s\x00" {
		return position, errNotKubernetes
	}
	if w.decode(header, &stated); w.err == nil && stated.Kind != kind.Name+"List" && stated.Kind != partialList {
		return position, fmt.Errorf("%w: it sent a %s for a list of %s", errNotKubernetes, stated.Kind, kind.Resource.Resource)
	}
	end := w.lengthOf(content)
	end += w.taken
	for w.decode(header, &position); w.err == nil && w.taken < end; {
		item := runtime.Object(kind.New())
		if stated.Kind == partialList {
			item = &metav1.PartialObjectMetadata{}
		}
		typed, ok := item.(message)
		if !ok {
			return position, errNotKubernetes
		}
		if pod, isPod := item.(*corev1.Pod); isPod {
			typed = leanPod{pod}
		}
		if w.decode(content, typed); w.err == nil {
			object, _ := asKind(kind, item) // it takes both types
			visit(object)
		}
	}
	if errors.Is(w.err, io.EOF) {
		return position, io.ErrUnexpectedEOF
	}
	return position, w.err
}

type message interface{ Unmarshal([]byte) error }

// leanPod decodes a pod without its managedFields, which are half of its bytes, and which Trim would drop.
type leanPod struct{ *corev1.Pod }

func (p leanPod) Unmarshal(encoded []byte) error {
	const metadata, managedFields protowire.Number = 1, 17
	first, _, length := protowire.ConsumeField(encoded)
	if length < 0 || first != metadata {
		return errNotKubernetes
	}
	for rest, _ := protowire.ConsumeBytes(encoded[1:length]); len(rest) > 0; {
		field, _, size := protowire.ConsumeField(rest)
		if size < 0 {
			return errNotKubernetes
		}
		if field != managedFields {
			if err := p.ObjectMeta.Unmarshal(rest[:size]); err != nil {
				return err
			}
		}
		rest = rest[size:]
	}
	return p.Pod.Unmarshal(encoded[length:])
}

// wire reads protobuf's fields from a stream. After its first error it reads no more.
type wire struct {
	source *bufio.Reader
	buffer []byte
	taken  uint64
	err    error
}

func (w *wire) number() (value uint64) {
	if w.err == nil {
		value, w.err = binary.ReadUvarint(w.source)
		w.taken += uint64(protowire.SizeVarint(value))
	}
	return value
}

// lengthOf reads up to the value of a field, which must be the next.
func (w *wire) lengthOf(field protowire.Number) uint64 {
	if tag := w.number(); w.err == nil && tag != protowire.EncodeTag(field, protowire.BytesType) {
		w.err = errNotKubernetes
	}
	return w.number()
}

// take gives bytes that last until the next call.
func (w *wire) take(length uint64) []byte {
	const largestObject = 32 << 20 // etcd holds nothing near it
	if w.err == nil && length > largestObject {
		w.err = errNotKubernetes
	}
	if w.err == nil {
		w.buffer, w.taken = slices.Grow(w.buffer[:0], int(length))[:length], w.taken+length
		_, w.err = io.ReadFull(w.source, w.buffer)
	}
	return w.buffer
}

func (w *wire) decode(field protowire.Number, into message) {
	if value := w.take(w.lengthOf(field)); w.err == nil {
		w.err = into.Unmarshal(value)
	}
}
