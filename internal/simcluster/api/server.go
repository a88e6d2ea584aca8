package api

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/podmend/podmend/internal/cluster"
)

// Server answers client-go's requests from a Store, without a network.
type Server struct {
	Store   *Store
	Kubelet Kubelet
}

// Kubelet tells what only the nodes know. It is called with the Store locked.
type Kubelet interface {
	// Log gives the log of a container's latest run, or of the run before.
	Log(pod *corev1.Pod, container string, previous bool) (*Log, error)
	// Usage gives what a container uses now, or nil unless it runs.
	Usage(pod *corev1.Pod, container string) corev1.ResourceList
}

// A call is a request, taken apart.
type call struct {
	method, contentType          string
	query                        url.Values
	body                         []byte
	resource                     schema.GroupVersionResource
	kind                         *cluster.Kind
	namespace, name, subresource string
}

// A stream is an answer that goes on after the Store is unlocked.
type stream func(ctx context.Context, w io.Writer)

// RoundTrip answers one request.
func (s Server) RoundTrip(request *http.Request) (*http.Response, error) {
	c, err := parse(request)
	if err != nil {
		return nil, err
	}
	s.Store.Lock()
	defer s.Store.Unlock()
	answer, err := s.answer(c)

	response := &http.Response{StatusCode: http.StatusOK, Request: request, Header: http.Header{"Content-Type": {runtime.ContentTypeJSON}}}
	if err != nil {
		status := statusOf(err)
		answer, response.StatusCode = status, int(status.Code)
	} else if c.method == http.MethodPost {
		response.StatusCode = http.StatusCreated
	}
	if flow, ok := answer.(stream); ok {
		response.Body = open(request.Context(), flow)
		return response, nil
	}
	encoded, err := json.Marshal(answer)
	response.Body = io.NopCloser(bytes.NewReader(encoded))
	return response, err
}

func statusOf(err error) *metav1.Status {
	var refusal *apierrors.StatusError
	if !errors.As(err, &refusal) {
		refusal = apierrors.NewBadRequest(err.Error())
	}
	status := refusal.Status()
	status.APIVersion, status.Kind = "v1", "Status"
	return &status
}

func parse(request *http.Request) (*call, error) {
	c := &call{method: request.Method, query: request.URL.Query(), contentType: request.Header.Get("Content-Type")}
	if request.Body != nil {
		var err error
		c.body, err = io.ReadAll(request.Body)
		if err := errors.Join(err, request.Body.Close()); err != nil {
			return nil, err
		}
	}
	parts := strings.Split(strings.Trim(request.URL.Path, "/"), "/")
	next := func() (part string) {
		if len(parts) > 0 {
			part, parts = parts[0], parts[1:]
		}
		return part
	}
	switch root := next(); {
	case root == "apis" && len(parts) > 0:
		c.resource.Group = next()
	case root == "api":
	default:
		c.name = root
		return c, request.Context().Err()
	}
	c.resource.Version = next()
	if len(parts) > 2 && parts[0] == "namespaces" {
		_, c.namespace = next(), next()
	}
	c.resource.Resource, c.name, c.subresource = next(), next(), next()
	if at := slices.IndexFunc(served, func(kind *cluster.Kind) bool { return kind.Resource == c.resource }); at >= 0 {
		c.kind = served[at]
	}
	return c, request.Context().Err()
}

var errNoSuchPath = &apierrors.StatusError{ErrStatus: metav1.Status{
	Status: metav1.StatusFailure, Code: http.StatusNotFound, Reason: metav1.StatusReasonNotFound,
	Message: "the server could not find the requested resource",
}}

// answer gives a stream, or a value to send as JSON.
func (s Server) answer(c *call) (any, error) {
	switch {
	case c.kind == nil:
		return s.answerAboutServer(c)
	case c.name == "" && c.method == http.MethodPost:
		return s.create(c)
	case c.name == "" && c.method == http.MethodGet:
		return s.list(c)
	}
	object := s.Store.Find(c.kind, c.namespace, c.name)
	if object == nil {
		return nil, apierrors.NewNotFound(c.resource.GroupResource(), c.name)
	}
	pod, isPod := object.(*corev1.Pod)
	switch {
	case isPod && c.subresource == "log":
		return s.log(c, pod)
	case isPod && c.subresource == "eviction" && c.method == http.MethodPost:
		return s.evict(c, pod)
	case c.subresource != "":
		return nil, fmt.Errorf("the practice cluster does not simulate %s/%s", c.resource.Resource, c.subresource)
	case c.method == http.MethodGet:
		return object, nil
	case c.method == http.MethodDelete:
		return s.delete(c, object)
	}
	return s.update(c, object)
}

// open runs a stream until it ends, the request is cancelled or the reader leaves.
func open(ctx context.Context, flow stream) io.ReadCloser {
	ctx, cancel := context.WithCancel(ctx)
	reader, writer := io.Pipe()
	context.AfterFunc(ctx, func() { writer.CloseWithError(ctx.Err()) })
	go func() {
		defer cancel()
		flow(ctx, writer)
		_ = writer.Close() // closing a pipe cannot fail
	}()
	return streamBody{reader, cancel}
}

type streamBody struct {
	io.Reader
	cancel func()
}

func (b streamBody) Close() error {
	b.cancel()
	return nil
}
