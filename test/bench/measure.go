package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/rest"

	"github.com/podmend/podmend/internal/cli/report"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/test/fleet"
)

const (
	churnPerSecond = 50
	repeats        = 5
)

// result is what one size of cluster gave. Times are in seconds.
type result struct {
	pods, nodes              int
	rawPods, rawCustom, scan float64
	podmend, k9s             cost
	changeShown              float64
}

// cost is what a UI takes.
type cost struct {
	firstPods, peakMiB float64
	// idle and churning are shares of one core.
	idle, churning float64
}

var podRow = regexp.MustCompile(`app-\d+-7c9d5b-\d`)

func (s *server) measure(ctx context.Context) (r result, err error) {
	r.pods, r.nodes = s.Pods, s.Nodes()
	times, err := inTurns(
		func() error { return s.rawPods(ctx) },
		func() error { return s.rawCustom(ctx) },
		func() error { return s.scan(ctx, *podmendPath) },
	)
	if err != nil {
		return r, err
	}
	r.rawPods, r.rawCustom, r.scan = times[0], times[1], times[2]
	if r.podmend, err = s.watch(ctx, func(w *window) (err error) {
		r.changeShown, err = s.timeChanges(ctx, w)
		return err
	}, podmend(*podmendPath)); err != nil {
		return r, err
	}
	r.k9s, err = s.watch(ctx, nothingMore, k9s())
	return r, err
}

// inTurns gives the median time of each work. They take turns, so that a busy spell hits all.
func inTurns(works ...func() error) (medians []float64, err error) {
	times := make([][]float64, len(works))
	for range repeats {
		for i, work := range works {
			took, err := timed(work)
			if err != nil {
				return nil, err
			}
			times[i] = append(times[i], took)
		}
	}
	for _, took := range times {
		medians = append(medians, median(took))
	}
	return medians, nil
}

func timed(work func() error) (float64, error) {
	began := time.Now()
	err := work()
	return time.Since(began).Seconds(), err
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }

// rawPods is the floor for pods: all of them in one uncompressed protobuf reply, thrown away undecoded.
func (s *server) rawPods(ctx context.Context) error {
	return discard(ctx, s.client.CoreV1().RESTClient().Get().Resource("pods").SetHeader("Accept", runtime.ContentTypeProtobuf))
}

// rawCustom is the floor for custom objects: one list of each kind that has any, from the cache. They come only as JSON.
func (s *server) rawCustom(ctx context.Context) error {
	for _, n := range s.InhabitedKinds() {
		kind, _ := fleet.Kind(n)
		request := s.client.CoreV1().RESTClient().Get().AbsPath("/apis", kind.Group, kind.Version, kind.Resource)
		if err := discard(ctx, request.Param("resourceVersion", "0").SetHeader("Accept", runtime.ContentTypeJSON)); err != nil {
			return err
		}
	}
	return nil
}

func discard(ctx context.Context, request *rest.Request) error {
	body, err := request.Stream(ctx)
	if err != nil {
		return err
	}
	defer body.Close()
	_, err = io.Copy(io.Discard, body)
	return err
}

func (s *server) scan(ctx context.Context, binary string) error {
	output, err := exec.CommandContext(ctx, binary, "scan", "-o", "json", "--kubeconfig", s.kubeconfig).Output()
	var scanned report.Report
	if json.Unmarshal(output, &scanned) != nil {
		return fmt.Errorf("scan: %w", err)
	}
	killed, failing := 0, 0
	for _, f := range scanned.Findings {
		switch f.Cause {
		case "oom-killed":
			killed++
		case "resource-failing":
			failing += 1 + len(f.Affected)
		default:
			return fmt.Errorf("scan found %s", f.ID)
		}
	}
	// There is no kubelet to give the sample its logs.
	scanned.Unseen = slices.DeleteFunc(scanned.Unseen, func(gap finding.Unseen) bool { return gap.What == "logs" })
	if killed != s.Faults() || failing != s.FailingResources() || len(scanned.Unseen) > 0 {
		return fmt.Errorf("scan found %d of %d workloads and %d of %d resources; unseen: %v",
			killed, s.Faults(), failing, s.FailingResources(), scanned.Unseen)
	}
	return nil
}

func podmend(binary string) []string { return []string{binary, "--read-only"} }

func k9s() []string { return []string{*k9sPath, "--readonly", "--splashless", "-A", "-c", "pods"} }

func nothingMore(*window) error { return nil }

// watch starts a UI, lets it load, and measures it idle and under churn.
func (s *server) watch(ctx context.Context, then func(*window) error, command []string) (c cost, err error) {
	w, firstPods, err := s.open(ctx, command)
	if err != nil {
		return c, err
	}
	defer w.close()
	c.firstPods = firstPods
	time.Sleep(*span)
	c.idle = w.coreShare(func() { time.Sleep(*span) })
	c.churning = w.coreShare(func() {
		ctx, cancel := context.WithTimeout(ctx, 2**span) // or one garbage collection more would move it by a quarter
		defer cancel()
		var updates int
		updates, err = s.Churn(ctx, s.client, churnPerSecond)
		log.Printf("%.0f updates a second", float64(updates)/2/span.Seconds())
	})
	err = errors.Join(err, then(w))
	c.peakMiB = w.peakMiB()
	return c, err
}

// open starts a UI, and gives the time until it shows a pod.
func (s *server) open(ctx context.Context, command []string) (w *window, firstPods float64, err error) {
	home, err := os.MkdirTemp(scratch, "home-")
	if err != nil {
		return nil, 0, err
	}
	// Without this, k9s asks the internet for its latest version.
	if err := os.WriteFile(filepath.Join(home, "config.yaml"), []byte("k9s:\n  skipLatestRevCheck: true\n"), 0o600); err != nil {
		return nil, 0, err
	}
	began := time.Now()
	env := []string{"env", "HOME=" + home, "K9S_CONFIG_DIR=" + home, "KUBECONFIG=" + s.kubeconfig}
	if w, err = openWindow(home, append(env, command...)); err != nil {
		return nil, 0, err
	}
	if err := w.await(ctx, podRow); err != nil {
		w.close()
		return nil, 0, err
	}
	return w, time.Since(began).Seconds(), nil
}

// timeChanges gives the longest time from the server's accepting a change to its showing on the screen.
func (s *server) timeChanges(ctx context.Context, w *window) (longest float64, err error) {
	const pod = 990 // the first of a broken Deployment
	_, name := fleet.PodName(pod)
	if err := w.typeKeys("/", name, "Enter"); err != nil {
		return 0, err
	}
	for i := range 2*repeats + 1 {
		status := s.PodStatus(pod)
		status.ContainerStatuses[0].RestartCount = int32(700 + i)
		if err := fleet.SetStatus(ctx, s.client, pod, status); err != nil {
			return 0, err
		}
		took, err := timed(func() error { return w.await(ctx, regexp.MustCompile(fmt.Sprintf(` %d \(`, 700+i))) })
		if err != nil {
			return 0, err
		}
		if i > 0 { // the first also waits for the filter
			longest = max(longest, took)
		}
	}
	return longest, fleet.SetStatus(ctx, s.client, pod, s.PodStatus(pod))
}
