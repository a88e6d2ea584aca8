package tui

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"path"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/watch"

	"github.com/podmend/podmend/internal/cluster"
)

var widgetKind = cluster.APIResource{
	Group: "example.com", Kind: "Widget", Plural: "widgets", ShortNames: []string{"wg"}, Namespaced: true, Versions: []string{"v1"},
}

var widgetColumns = []metav1.TableColumnDefinition{
	cluster.NameColumn, {Name: "Size"}, {Name: "Renewed", Type: "date"}, cluster.AgeColumn,
	{Name: "Login", Priority: 1, Description: "Custom resource definition column (in JSONPath format): .spec.password"},
	{Name: "Secret", Priority: 1, Description: "Custom resource definition column (in JSONPath format): .spec.secretName"},
	{Name: "Note", Priority: 1},
}

// widgetServer prints widgets as an API server does, which the practice cluster cannot.
type widgetServer struct {
	sync.Mutex
	rows []metav1.TableRow
	// failure, if set, is the answer to every list. With code 0 there is none.
	failure   *metav1.Status
	noWatch   bool
	watchers  map[*io.PipeWriter]bool
	tableAsks []*http.Request
}

func widget(name string, cells ...any) metav1.TableRow {
	object := &metav1.PartialObjectMetadata{
		TypeMeta: metav1.TypeMeta{APIVersion: "example.com/v1", Kind: "Widget"},
		ObjectMeta: metav1.ObjectMeta{
			Namespace: "default", Name: name, CreationTimestamp: metav1.NewTime(time.Now()), Labels: map[string]string{"tier": name},
			OwnerReferences: []metav1.OwnerReference{{APIVersion: "apps/v1", Kind: "DaemonSet", Name: ingress}},
		},
	}
	return metav1.TableRow{Cells: append([]any{name}, cells...), Object: runtime.RawExtension{Object: object}}
}

// withWidgets runs a session on a cluster that serves them.
func withWidgets(t *testing.T, run func(*driver, *widgetServer)) {
	t.Helper()
	server := &widgetServer{watchers: map[*io.PipeWriter]bool{}}
	session(t, setup{real: true, serve: server.serve}, func(d *driver) {
		d.ui.cluster.Session.Source().Store().Register(widgetKind)
		d.until("the kind", func() bool { return len(d.ui.cluster.view().Registry.Named("wg")) > 0 })
		run(d, server)
	})
}

func (s *widgetServer) set(change func()) {
	s.Lock()
	defer s.Unlock()
	change()
}

func (s *widgetServer) watching() (count int) {
	s.set(func() { count = len(s.watchers) })
	return count
}

func (s *widgetServer) announce(how watch.EventType, row metav1.TableRow) {
	s.Lock()
	defer s.Unlock()
	table := &metav1.Table{TypeMeta: metav1.TypeMeta{Kind: "Table"}, Rows: []metav1.TableRow{row}}
	for watcher := range s.watchers {
		_ = json.NewEncoder(watcher).Encode(metav1.WatchEvent{Type: string(how), Object: runtime.RawExtension{Object: table}})
	}
}

func answer(request *http.Request, code int, body any) *http.Response {
	return &http.Response{
		StatusCode: code, Request: request, Header: http.Header{"Content-Type": {"application/json"}},
		Body: io.NopCloser(bytes.NewReader(must(json.Marshal(body)))),
	}
}

func refusal(code int32, reason metav1.StatusReason, message string) *metav1.Status {
	return &metav1.Status{TypeMeta: metav1.TypeMeta{APIVersion: "v1", Kind: "Status"}, Status: metav1.StatusFailure, Code: code, Reason: reason, Message: message}
}

func (s *widgetServer) serve(request *http.Request) *http.Response {
	response, hang := s.respond(request)
	if hang {
		<-request.Context().Done()
		return nil
	}
	return response
}

func (s *widgetServer) respond(request *http.Request) (response *http.Response, hang bool) {
	s.Lock()
	defer s.Unlock()
	asTable, query := strings.Contains(request.Header.Get("Accept"), "as=Table"), request.URL.Query()
	if asTable {
		s.tableAsks = append(s.tableAsks, request)
	}
	switch folder, name := path.Split(request.URL.Path); {
	case strings.HasSuffix(folder, "/widgets/"):
		if at := slices.IndexFunc(s.rows, func(row metav1.TableRow) bool { return row.Cells[0] == name }); at >= 0 {
			return answer(request, http.StatusOK, s.rows[at].Object), false
		}
		return answer(request, http.StatusNotFound, refusal(http.StatusNotFound, metav1.StatusReasonNotFound, "not found")), false
	case name == "secrets" && asTable:
		return answer(request, http.StatusOK, metav1.Table{
			TypeMeta: metav1.TypeMeta{Kind: "Table"}, ColumnDefinitions: widgetColumns[:1], Rows: []metav1.TableRow{widget("login")},
		}), false
	case name != "widgets" || !asTable:
		return nil, false
	case s.failure != nil:
		return answer(request, int(s.failure.Code), s.failure), s.failure.Code == 0
	case query.Has("watch") && s.noWatch:
		return answer(request, http.StatusForbidden, refusal(http.StatusForbidden, metav1.StatusReasonForbidden, "")), false
	case query.Has("watch"):
		reader, writer := io.Pipe()
		s.watchers[writer] = true
		context.AfterFunc(request.Context(), func() {
			_ = writer.Close()
			s.set(func() { delete(s.watchers, writer) })
		})
		return &http.Response{StatusCode: http.StatusOK, Request: request, Body: reader}, false
	}
	from, _ := strconv.Atoi(query.Get("continue"))
	to := min(from+must(strconv.Atoi(query.Get("limit"))), len(s.rows))
	return answer(request, http.StatusOK, metav1.Table{
		TypeMeta: metav1.TypeMeta{Kind: "Table"}, ColumnDefinitions: widgetColumns, Rows: s.rows[from:to],
		ListMeta: metav1.ListMeta{ResourceVersion: "7", Continue: because(to < len(s.rows), fmt.Sprint(to))},
	}), false
}
