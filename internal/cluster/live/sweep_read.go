package live

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"log/slog"
	"strconv"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/apimachinery/pkg/watch"
	kjson "sigs.k8s.io/json"

	"github.com/podmend/podmend/internal/cluster"
)

const (
	// customPage is how many objects are stored at a time, and the size of a page from a server that has no cache of the kind.
	customPage = 500
	mostOfKind = 100_000
)

// list brings the Store's objects of a kind up to date, and tells how that went.
func (s *sweeper) list(ctx context.Context, kind *sweptKind, first bool) cluster.Coverage {
	began := time.Now()
	held := map[objectName]*cluster.Resource{}
	for _, resource := range s.store.View().Resources(kind.GroupKind()) {
		held[objectName{resource.Namespace, resource.Name}] = resource
	}
	kind.count, kind.troubled = 0, false
	var changed []cluster.Object
	flush := func() {
		if len(changed) > 0 {
			s.store.Put(changed...)
			changed = nil
		}
	}
	err := s.eachItem(ctx, kind, first, func(items kjson.Decoder) error {
		resource, fresh, err := kind.next(items, held)
		if err != nil {
			return err
		}
		delete(held, objectName{resource.Namespace, resource.Name})
		if kind.troubled = kind.troubled || resource.Health.State.Ailing(); fresh {
			changed = append(changed, resource)
		}
		if len(changed) == customPage {
			flush()
		}
		return nil
	})
	flush()
	slog.Debug("list", "kind", kind.String(), "objects", kind.count, "duration", time.Since(began), "error", err)
	coverage := cluster.Coverage{State: cluster.Complete}
	switch {
	case apierrors.IsForbidden(err):
		coverage.State = cluster.Forbidden
	case err != nil && !apierrors.IsNotFound(err):
		return cluster.Coverage{State: cluster.Failed, Why: s.explain(err)} // what was read before is better than nothing
	}
	for _, gone := range held {
		s.store.Delete(cluster.RefOf(gone))
	}
	return coverage
}

type objectName struct{ namespace, name string }

// next reads an item of a list. Of one that is held at that version, as nearly all are after the first list, it decodes only the name.
func (k *sweptKind) next(items kjson.Decoder, held map[objectName]*cluster.Resource) (resource *cluster.Resource, fresh bool, err error) {
	if len(held) > 0 {
		var item json.RawMessage
		var head struct {
			Metadata struct{ Namespace, Name, ResourceVersion string }
		}
		if err := items.Decode(&item); err != nil {
			return nil, false, err
		}
		_ = json.Unmarshal(item, &head) // what has no such name is not held
		resource = held[objectName{head.Metadata.Namespace, head.Metadata.Name}]
		if resource != nil && resource.ResourceVersion == head.Metadata.ResourceVersion {
			return resource, false, nil
		}
		items = kjson.NewDecoderCaseSensitivePreserveInts(bytes.NewReader(item))
	}
	object := &unstructured.Unstructured{}
	if err := items.Decode(&object.Object); err != nil {
		return nil, false, err
	}
	return k.pack(object), true, nil
}

func (k *sweptKind) pack(object *unstructured.Unstructured) *cluster.Resource {
	object.SetGroupVersionKind(k.At("").GroupVersion().WithKind(k.Kind)) // the items of a built-in kind's list do not repeat it
	return k.packer.Pack(object)
}

func (s *sweeper) eachItem(ctx context.Context, kind *sweptKind, first bool, visit func(kjson.Decoder) error) error {
	kind.version = ""
	for from := ""; ; {
		page, err := s.page(ctx, kind, from, visit)
		if from = page.Continue; err != nil {
			return err
		}
		if from == "" {
			kind.version = page.ResourceVersion
			return nil
		}
		if !first {
			select {
			case <-ctx.Done():
			case <-s.turn.C:
			}
		}
	}
}

// page asks for the server's cached copy, which costs it an eighth of a read from etcd. That comes
// whole, whatever the limit, so each object is handled as it arrives.
func (s *sweeper) page(ctx context.Context, kind *sweptKind, from string, visit func(kjson.Decoder) error) (metav1.ListMeta, error) {
	ctx, watchdog := withWatchdog(ctx, s.options.Timeout, 1, nil)
	defer watchdog.stop()
	// A server that has not served the kind before may ask for a second to fill its cache.
	request := get(s.api.dynamic, kind.At(""), kind.namespace).MaxRetries(2).Param("limit", strconv.Itoa(customPage))
	if from == "" {
		request.Param("resourceVersion", "0")
	} else {
		request.Param("continue", from)
	}
	body, err := request.Stream(ctx)
	if err != nil {
		return metav1.ListMeta{}, watchdog.explain(err)
	}
	defer body.Close()
	page, err := decodeList(body, func(items kjson.Decoder) error {
		if kind.count++; kind.count > mostOfKind {
			return fmt.Errorf("only the first %d were read", mostOfKind)
		}
		return visit(items)
	})
	return page, watchdog.explain(err)
}

// decodeList reads a list in JSON without holding it. Each call of visit must decode one item.
func decodeList(list io.Reader, visit func(kjson.Decoder) error) (page metav1.ListMeta, err error) {
	decoder := kjson.NewDecoderCaseSensitivePreserveInts(list)
	if opening, err := decoder.Token(); err != nil || fmt.Sprint(opening) != "{" {
		return page, cmp.Or(err, errNotKubernetes)
	}
	for err == nil && decoder.More() {
		switch key, keyErr := decoder.Token(); {
		case keyErr != nil:
			err = keyErr
		case key == "metadata":
			err = decoder.Decode(&page)
		case key == "items":
			err = decodeItems(decoder, visit)
		default:
			err = decoder.Decode(new(json.RawMessage))
		}
	}
	if err == nil {
		_, err = decoder.Token() // a list that was cut short must not pass for a complete one
	}
	return page, err
}

func decodeItems(decoder kjson.Decoder, visit func(kjson.Decoder) error) error {
	if opening, err := decoder.Token(); err != nil || opening == nil {
		return err
	}
	for decoder.More() {
		if err := visit(decoder); err != nil {
			return err
		}
	}
	_, err := decoder.Token()
	return err
}

// follow watches a kind until that fails. The next list tells why.
func (s *sweeper) follow(ctx context.Context, kind *sweptKind) {
	pause(ctx, s.options.Timeout/10, nil) // by when a scan may be over
	for ctx.Err() == nil {
		began := time.Now()
		err := s.watch(ctx, kind)
		slog.Debug("watch ended", "kind", kind.String(), "duration", time.Since(began), "error", err)
		if apierrors.IsForbidden(err) || apierrors.IsMethodNotSupported(err) {
			kind.Unwatchable = true
		}
		if err != nil || time.Since(began) < watchSpan {
			return
		}
	}
}

func (s *sweeper) watch(parent context.Context, kind *sweptKind) error {
	span := wait.Jitter(watchSpan+time.Minute, 1)
	ctx, cancel := context.WithTimeout(parent, span+s.options.Timeout)
	defer cancel()
	lost := s.health.lost.next()
	stream, err := watching(get(s.api.dynamic, kind.At(""), kind.namespace), kind.version, span).Watch(ctx)
	if err != nil {
		return err
	}
	defer stream.Stop()
	for {
		select {
		case <-lost:
			return errCut
		case event, open := <-stream.ResultChan():
			object, isObject := event.Object.(*unstructured.Unstructured)
			switch {
			case !open:
				return ctx.Err()
			case event.Type == watch.Error || !isObject:
				return apierrors.FromObject(event.Object)
			}
			switch kind.version = object.GetResourceVersion(); event.Type {
			case watch.Added, watch.Modified:
				s.store.Put(kind.pack(object))
			case watch.Deleted:
				s.store.Delete(kind.Ref(object.GetNamespace(), object.GetName()))
			}
		}
	}
}
