package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"k8s.io/client-go/rest"

	"github.com/podmend/podmend/test/fleet"
)

// What the Go runtime prints under GODEBUG: a goroutine that has not ended, and the heap that a collection left.
var (
	liveGoroutine = regexp.MustCompile(`(?m)^  G\d+: status=[1-5]\(`)
	liveHeap      = regexp.MustCompile(`\d+->\d+->(\d+) MB`)
)

// soak keeps podmend on a flooding log while pods churn, and prints what it holds at each tenth of the time.
func (s *server) soak(ctx context.Context, total time.Duration) error {
	home, err := os.MkdirTemp(scratch, "home-")
	if err != nil {
		return err
	}
	front, err := s.withFloodingLogs()
	if err != nil {
		return err
	}
	defer front.Close()
	trace := filepath.Join(home, "trace")
	w, err := openWindow(home, []string{"env", "HOME=" + home, "KUBECONFIG=" + os.DevNull,
		"GODEBUG=gctrace=1,schedtrace=5000,scheddetail=1",
		"sh", "-c", `exec "$0" --read-only --server "$1" 2>"$2"`, *podmendPath, front.URL, trace})
	if err != nil {
		return err
	}
	defer w.close()
	_, pod := fleet.PodName(0)
	request := regexp.MustCompile(`GET /cart/`)
	if err := errors.Join(w.await(ctx, podRow), w.typeKeys("/", pod, "Enter", "l"), w.await(ctx, request)); err != nil {
		return err
	}

	fmt.Println("| time | live heap, MiB | resident, MiB | goroutines | updates a second |\n|---|---|---|---|---|")
	for i := range 10 {
		tenth, cancel := context.WithTimeout(ctx, total/10)
		updates, err := s.Churn(tenth, s.client, churnPerSecond)
		if cancel(); err != nil {
			return err
		}
		heap, goroutines := readTrace(trace)
		fmt.Printf("| %s | %s | %.0f | %d | %.0f |\n", total/10*time.Duration(i+1), heap, w.numberAfter("status", "VmRSS:", 0)/1024,
			goroutines, float64(updates)/(total/10).Seconds())
	}
	return nil
}

func readTrace(file string) (heapMiB string, goroutines int) {
	text, _ := os.ReadFile(file)
	if collections := liveHeap.FindAllSubmatch(text, -1); collections != nil {
		heapMiB = string(collections[len(collections)-1][1])
	}
	for _, dump := range slices.Backward(strings.Split(string(text), "SCHED ")) {
		if goroutines = len(liveGoroutine.FindAllString(dump, -1)); goroutines > 0 {
			break
		}
	}
	return heapMiB, goroutines
}

// withFloodingLogs serves the API on loopback, and stands in for the kubelets that the fleet lacks.
func (s *server) withFloodingLogs() (*httptest.Server, error) {
	target, err := url.Parse(s.config.Host)
	if err != nil {
		return nil, err
	}
	proxy := httputil.NewSingleHostReverseProxy(target)
	if proxy.Transport, err = rest.TransportFor(s.config); err != nil {
		return nil, err
	}
	proxy.ErrorHandler = func(w http.ResponseWriter, _ *http.Request, _ error) { w.WriteHeader(http.StatusBadGateway) }
	return httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.HasSuffix(r.URL.Path, "/log") && r.URL.Query().Has("follow") {
			flood(r.Context(), w)
		} else {
			proxy.ServeHTTP(w, r)
		}
	})), nil
}

// flood writes about 20,000 lines a second.
func flood(ctx context.Context, w io.Writer) {
	for n := 0; ctx.Err() == nil; time.Sleep(10 * time.Millisecond) {
		for end := n + 200; n < end; n++ {
			fmt.Fprintf(w, "%s GET /cart/%d 200 in 3ms\n", time.Now().UTC().Format(time.RFC3339Nano), n)
		}
	}
}
