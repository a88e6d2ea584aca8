package live

import (
	"context"
	"fmt"
	"net/http"
	"strconv"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/runtime/serializer"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/discovery"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/kubernetes/scheme"
	"k8s.io/client-go/rest"
	"k8s.io/utils/ptr"

	"github.com/podmend/podmend/internal/cluster"
)

// api makes the requests. It never retries: the caller knows better when to.
type api struct {
	http           *http.Client
	typed, dynamic *rest.RESTClient
	discovery      *discovery.DiscoveryClient
}

func newAPI(config *rest.Config) (*api, error) {
	types := runtime.NewScheme()
	if err := scheme.AddToScheme(types); err != nil {
		return nil, err
	}
	if err := metav1.AddMetaToScheme(types); err != nil {
		return nil, err
	}
	typed := rest.CopyConfig(config)
	typed.NegotiatedSerializer = serializer.NewCodecFactory(types).WithoutConversion()
	typed.AcceptContentTypes = runtime.ContentTypeProtobuf + "," + runtime.ContentTypeJSON

	var a api
	var err error
	if a.http, err = rest.HTTPClientFor(config); err != nil {
		return nil, err
	}
	if a.typed, err = rest.UnversionedRESTClientForConfigAndClient(typed, a.http); err != nil {
		return nil, err
	}
	if a.discovery, err = discovery.NewDiscoveryClientForConfigAndClient(config, a.http); err != nil {
		return nil, err
	}
	a.dynamic, err = rest.UnversionedRESTClientForConfigAndClient(dynamic.ConfigFor(config), a.http)
	return &a, err
}

func get(client *rest.RESTClient, resource schema.GroupVersionResource, namespace string) *rest.Request {
	return client.Get().MaxRetries(0).AbsPath(cluster.GroupPath(resource.GroupVersion())).
		NamespaceIfScoped(namespace, namespace != "").Resource(resource.Resource)
}

// collection starts a request for a kind. ConfigMaps and Secrets are asked for as metadataKind,
// so that their data stays on the server.
func (a *api) collection(kind *cluster.Kind, namespace, metadataKind string) *rest.Request {
	switch kind.New().(type) {
	case *unstructured.Unstructured:
		return get(a.dynamic, kind.Resource, namespace)
	case *corev1.ConfigMap, *corev1.Secret:
		as := ";as=" + metadataKind + ";g=meta.k8s.io;v=v1,"
		return get(a.typed, kind.Resource, namespace).
			SetHeader("Accept", runtime.ContentTypeProtobuf+as+runtime.ContentTypeJSON+as+runtime.ContentTypeJSON)
	}
	return get(a.typed, kind.Resource, namespace)
}

// page is part of a list.
type page struct {
	objects         []cluster.Object
	next            string
	resourceVersion string
	// remaining counts the objects after it, if the server tells.
	remaining  int64
	inProtobuf bool
}

const partialList = "PartialObjectMetadataList"

func (a *api) list(ctx context.Context, kind *cluster.Kind, namespace string, limit int, from string) (page, error) {
	request := a.collection(kind, namespace, partialList).Param("limit", strconv.Itoa(limit))
	if from != "" {
		request.Param("continue", from)
	}
	var contentType string
	result := request.Do(ctx).ContentType(&contentType)
	if err := result.Error(); err != nil {
		return page{}, err
	}
	list, err := result.Get()
	if err != nil {
		return page{}, fmt.Errorf("%w: %w", errNotKubernetes, err)
	}
	header, err := meta.ListAccessor(list)
	if err != nil {
		return page{}, fmt.Errorf("%w: %w", errNotKubernetes, err)
	}
	p := page{
		next: header.GetContinue(), resourceVersion: header.GetResourceVersion(),
		remaining: ptr.Deref(header.GetRemainingItemCount(), 0), inProtobuf: contentType == runtime.ContentTypeProtobuf,
	}
	// Each item gets its own allocation, or one long-lived object would pin its whole page.
	err = meta.EachListItemWithAlloc(list, func(item runtime.Object) error {
		object, err := asKind(kind, item)
		p.objects = append(p.objects, object)
		return err
	})
	return p, err
}

func (a *api) watch(ctx context.Context, kind *cluster.Kind, namespace, from string, span time.Duration) (watch.Interface, error) {
	return watching(a.collection(kind, namespace, "PartialObjectMetadata"), from, span).Watch(ctx)
}

func watching(collection *rest.Request, from string, span time.Duration) *rest.Request {
	return collection.Param("watch", "true").Param("resourceVersion", from).Param("allowWatchBookmarks", "true").
		Param("timeoutSeconds", strconv.Itoa(int(span.Seconds())))
}

// asKind gives a received object the Go type in which a Store holds its kind.
func asKind(kind *cluster.Kind, received runtime.Object) (cluster.Object, error) {
	switch object := received.(type) {
	case *metav1.PartialObjectMetadata:
		if kind == cluster.Secrets.Kind {
			return &corev1.Secret{ObjectMeta: object.ObjectMeta}, nil
		}
		return &corev1.ConfigMap{ObjectMeta: object.ObjectMeta}, nil
	case *unstructured.Unstructured:
		// The items of a built-in kind's list, such as APIServices, do not repeat their kind.
		object.SetGroupVersionKind(kind.Resource.GroupVersion().WithKind(kind.Name))
		return object, nil
	case cluster.Object:
		return object, nil
	}
	return nil, fmt.Errorf("%w: it sent a %T for a %s", errNotKubernetes, received, kind.Name)
}
