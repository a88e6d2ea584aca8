package live

import (
	"context"
	"fmt"
	"log/slog"
	"strconv"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	utiljson "k8s.io/apimachinery/pkg/util/json"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/apimachinery/pkg/watch"

	"github.com/podmend/podmend/internal/cluster"
)

const (
	// customPage is small, since a custom resource arrives whole and may be large.
	customPage = 500
	mostOfKind = 100_000
)

// list brings the Store's objects of a kind up to date, and tells how that went.
func (s *sweeper) list(ctx context.Context, kind *sweptKind, first bool) cluster.Coverage {
	began := time.Now()
	held := map[[2]string]*cluster.Resource{}
	for _, resource := range s.store.View().Resources(kind.GroupKind()) {
		held[[2]string{resource.Namespace, resource.Name}] = resource
	}
	err := s.eachPage(ctx, kind, first, func(items []map[string]any) {
		var changed []cluster.Object
		for _, item := range items {
			object := &unstructured.Unstructured{Object: item}
			key := [2]string{object.GetNamespace(), object.GetName()}
			resource := held[key]
			if delete(held, key); resource == nil || resource.ResourceVersion != object.GetResourceVersion() {
				resource = kind.pack(object)
				changed = append(changed, resource)
			}
			kind.troubled = kind.troubled || resource.Health.State.Ailing()
		}
		if len(changed) > 0 {
			s.store.Put(changed...)
		}
	})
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

func (k *sweptKind) pack(object *unstructured.Unstructured) *cluster.Resource {
	object.SetGroupVersionKind(k.At("").GroupVersion().WithKind(k.Kind)) // the items of a built-in kind's list do not repeat it
	return cluster.Pack(object, k.extent)
}

func (s *sweeper) eachPage(ctx context.Context, kind *sweptKind, first bool, visit func([]map[string]any)) error {
	kind.count, kind.troubled, kind.version = 0, false, ""
	patience := 3 * s.options.Timeout
	if first { // a scan waits for this one
		patience = s.options.Timeout / 2
	}
	for from := ""; ; {
		body, err := s.page(ctx, kind, from, patience)
		if err != nil {
			return err
		}
		var page struct {
			Metadata metav1.ListMeta  `json:"metadata"`
			Items    []map[string]any `json:"items"`
		}
		if err := utiljson.Unmarshal(body, &page); err != nil {
			return fmt.Errorf("%w: %w", errNotKubernetes, err)
		}
		visit(page.Items)
		kind.count += len(page.Items)
		switch from = page.Metadata.Continue; {
		case from == "":
			kind.version = page.Metadata.ResourceVersion
			return nil
		case kind.count >= mostOfKind:
			return fmt.Errorf("only the first %d were read", mostOfKind)
		case !first:
			select {
			case <-ctx.Done():
			case <-s.turn.C:
			}
		}
	}
}

func (s *sweeper) page(ctx context.Context, kind *sweptKind, from string, patience time.Duration) ([]byte, error) {
	ctx, watchdog := withWatchdog(ctx, patience, 1, nil)
	defer watchdog.stop()
	// A server that has not served the kind before asks for a second to fill its cache.
	request := get(s.api.dynamic, kind.At(""), kind.namespace).MaxRetries(2).Param("limit", strconv.Itoa(customPage))
	if from != "" {
		request.Param("continue", from)
	}
	result := request.Do(ctx)
	body, _ := result.Raw()
	return body, watchdog.explain(result.Error())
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
