package live

import (
	"bytes"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/serializer/protobuf"
	"k8s.io/client-go/kubernetes/scheme"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/test/harness"
)

func inProtobuf(t testing.TB, object runtime.Object) []byte {
	var body bytes.Buffer
	if err := protobuf.NewSerializer(scheme.Scheme, scheme.Scheme).Encode(object, &body); err != nil {
		t.Fatal(err)
	}
	return body.Bytes()
}

func decodeAll(body []byte, kind *cluster.Kind) (objects []cluster.Object, position metav1.ListMeta, err error) {
	position, err = decodeProtobufList(bytes.NewReader(body), kind, func(object cluster.Object) { objects = append(objects, object) })
	return objects, position, err
}

var twoPods = &corev1.PodList{
	TypeMeta: metav1.TypeMeta{APIVersion: "v1", Kind: "PodList"}, ListMeta: metav1.ListMeta{ResourceVersion: "7", Continue: "next"},
	Items: []corev1.Pod{
		{ObjectMeta: metav1.ObjectMeta{Name: "a", Labels: map[string]string{"app": "web", "tier": "front"}}, Spec: corev1.PodSpec{NodeName: "one"}},
		{ObjectMeta: metav1.ObjectMeta{Name: "b", Finalizers: []string{"first", "second"}}},
	},
}

func TestAStreamedListHoldsAllButThePodsManagedFields(t *testing.T) {
	sent := twoPods.DeepCopy()
	sent.Items[0].ManagedFields = []metav1.ManagedFieldsEntry{{Manager: "kubelet"}}
	objects, position, err := decodeAll(inProtobuf(t, sent), cluster.Pods.Kind)
	if want := []cluster.Object{&twoPods.Items[0], &twoPods.Items[1]}; err != nil || position != twoPods.ListMeta || !equality.Semantic.DeepEqual(objects, want) {
		t.Errorf("%v, %+v, %v", objects, position, err)
	}
}

func TestAStreamedListThatIsCutOrOfAnotherKindIsRefused(t *testing.T) {
	whole := inProtobuf(t, twoPods)
	const emptyFields = 4 // which end the envelope, and hold nothing of the list
	for length := range len(whole) - emptyFields {
		if _, _, err := decodeAll(whole[:length], cluster.Pods.Kind); err == nil {
			t.Errorf("the first %d of %d bytes pass for a list", length, len(whole))
		}
	}
	if _, _, err := decodeAll(whole, cluster.Nodes.Kind); err == nil {
		t.Error("pods pass for nodes")
	}
}

// The cache is behind the first page: it lacks a pod that has come, and holds one that has gone. The watch tells of both.
func TestALargeFirstListComesFromTheCacheAndCatchesUp(t *testing.T) {
	var names []string
	for i := range firstPage + laterPages + 1 {
		names = append(names, fmt.Sprintf("pod-%04d", i))
	}
	f := newFixture(t, names[1:]...)
	f.change("ADDED", "gone")
	cached := f.page(0, 0)
	f.change("DELETED", "gone")
	f.change("ADDED", names[0])
	first := f.page(0, firstPage)
	first.RemainingItemCount = new(int64(len(names) - firstPage))
	// The first page may also hold a pod that the watch never tells of, if the cache is ahead.
	first.Items = append(first.Items, corev1.Pod{ObjectMeta: metav1.ObjectMeta{Namespace: "shop", Name: "brief"}})
	f.Inject(func(r *http.Request) bool { return harness.PathHas("/pods")(r) && !harness.Watches(r) },
		func(w http.ResponseWriter, r *http.Request, _ http.Handler) {
			w.Header().Set("Content-Type", runtime.ContentTypeProtobuf)
			if r.URL.Query().Get("resourceVersion") == "0" {
				_, _ = w.Write(inProtobuf(t, cached.DeepCopy()))
			} else {
				_, _ = w.Write(inProtobuf(t, first.DeepCopy()))
			}
		})
	f.run()
	f.awaitPods(names...)
	if at := slices.IndexFunc(f.Requests(), func(request string) bool { return strings.Contains(request, "continue=") }); at >= 0 {
		t.Errorf("it also asked for %s", f.Requests()[at])
	}
}

func FuzzProtobufList(f *testing.F) {
	f.Add(inProtobuf(f, twoPods))
	f.Fuzz(func(t *testing.T, body []byte) {
		if objects, _, _ := decodeAll(body, cluster.Pods.Kind); 2*len(objects) > len(body) {
			t.Errorf("%d objects in %d bytes", len(objects), len(body))
		}
	})
}
