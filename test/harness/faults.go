package harness

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
)

// Match picks the requests that a Fault answers.
type Match func(*http.Request) bool

// Any matches every request.
func Any(*http.Request) bool { return true }

// Watches matches the opening of a watch.
func Watches(r *http.Request) bool { return r.URL.Query().Get("watch") == "true" }

// RealWrites matches what changes the cluster: no reads, dry runs or access reviews.
func RealWrites(r *http.Request) bool {
	return r.Method != http.MethodGet && !r.URL.Query().Has("dryRun") && !strings.Contains(r.URL.Path, "/selfsubject")
}

// Releases matches the writes by which podmend gives up its fields, which are its only JSON patches.
func Releases(r *http.Request) bool {
	return r.Header.Get("Content-Type") == string(types.JSONPatchType)
}

// Operations matches the writes that a preview lists.
func Operations(r *http.Request) bool { return RealWrites(r) && !Releases(r) }

// PathHas matches requests with this text in their path.
func PathHas(text string) Match {
	return func(r *http.Request) bool { return strings.Contains(r.URL.Path, text) }
}

// Nth matches only the nth request, from 1, that match does.
func Nth(n int, match Match) Match {
	var count atomic.Int64
	return func(r *http.Request) bool { return match(r) && count.Add(1) == int64(n) }
}

// Fault answers a request. It may pass it on to the API server through forward.
type Fault func(w http.ResponseWriter, r *http.Request, forward http.Handler)

// Hang never answers.
func Hang(_ http.ResponseWriter, r *http.Request, _ http.Handler) { <-r.Context().Done() }

// DropRequest breaks off before the API server has seen the request.
func DropRequest(http.ResponseWriter, *http.Request, http.Handler) { panic(http.ErrAbortHandler) }

// DropReply lets the API server carry out the request, and breaks off in place of its reply.
func DropReply(w http.ResponseWriter, r *http.Request, forward http.Handler) {
	ThenDropReply(func() {})(w, r, forward)
}

// ThenDropReply is DropReply with something to do in between, such as killing podmend.
// A write that met a controller's update was not carried out, so that reply is delivered, and the fault waits for the next try.
func ThenDropReply(between func()) Fault {
	return func(w http.ResponseWriter, r *http.Request, forward http.Handler) {
		reply := httptest.NewRecorder()
		if forward.ServeHTTP(reply, r); reply.Code == http.StatusConflict {
			Status(http.StatusConflict)(w, r, forward)
			return
		}
		between()
		panic(http.ErrAbortHandler)
	}
}

// Status answers with an error as an API server words it, such as 401, 403, 410, 429 or 503.
func Status(code int) Fault {
	return func(w http.ResponseWriter, r *http.Request, _ http.Handler) {
		status := apierrors.NewGenericServerResponse(code, r.Method, schema.GroupResource{}, "", "injected fault", 0, false).ErrStatus
		status.TypeMeta = metav1.TypeMeta{APIVersion: "v1", Kind: "Status"}
		switch code {
		case http.StatusGone:
			status.Reason = metav1.StatusReasonExpired
		case http.StatusTooManyRequests:
			status.Details = &metav1.StatusDetails{RetryAfterSeconds: 1}
			w.Header().Set("Retry-After", "1")
		}
		w.Header().Set("Content-Type", "application/json")
		w.WriteHeader(code)
		_ = json.NewEncoder(w).Encode(status)
	}
}
