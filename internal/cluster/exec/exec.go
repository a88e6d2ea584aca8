// Package exec connects the operator's terminal to a container. It talks to the API server
// itself, so it needs no kubectl and cannot end up in another context.
package exec

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"time"

	"github.com/muesli/cancelreader"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/kubernetes/scheme"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/remotecommand"
	"k8s.io/client-go/util/exec"
	"k8s.io/kubectl/pkg/util/term"
	"k8s.io/streaming/pkg/httpstream"

	"github.com/podmend/podmend/internal/finding"
)

const connectTimeout = 15 * time.Second

var errSilent = errors.New("no answer from the pod's kubelet for " + connectTimeout.String())

// shell prefers bash, and needs nothing but sh.
var shell = []string{"sh", "-c", "command -v bash >/dev/null && exec bash; exec sh"}

// Target is the container to run a shell in.
type Target struct {
	Pod       finding.Ref
	Container string
	// Attach joins the container's own process in place of starting a shell.
	Attach bool
}

// Run gives the terminal to a session until it ends. Anything can be changed from one, so the caller must
// have had it admitted by fixes.Runner.OpenSession. The linter keeps this package to the callers that do.
func Run(ctx context.Context, config *rest.Config, target Target, in io.Reader, out io.Writer) error {
	executor, err := connect(config, target)
	if err != nil {
		return err
	}
	reader, err := cancelreader.NewReader(in)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	timer := time.AfterFunc(connectTimeout, func() { cancel(errSilent) })
	defer timer.Stop()
	keys := &keyboard{in: in, reader: reader, connected: func() { timer.Stop() }}
	defer keys.release()

	terminal := term.TTY{In: in, Out: out}
	options := remotecommand.StreamOptions{Stdin: keys, Stdout: out, Tty: true}
	if queue := terminal.MonitorSize(terminal.GetSize()); queue != nil {
		options.TerminalSizeQueue = sizes{queue}
	}
	err = terminal.Safe(func() error { return executor.StreamWithContext(ctx, options) })
	if errors.Is(context.Cause(ctx), errSilent) {
		err = errSilent
	}
	if exit := (exec.CodeExitError{}); errors.As(err, &exit) {
		return nil // a shell ends with the status of whatever ran last
	}
	if err != nil {
		return fmt.Errorf("no session in %s: %w", target.Container, err)
	}
	return nil
}

func connect(config *rest.Config, target Target) (remotecommand.Executor, error) {
	if target.Attach {
		return Executor(config, target.Pod, &corev1.PodAttachOptions{Container: target.Container, Stdin: true, Stdout: true, TTY: true})
	}
	return Executor(config, target.Pod,
		&corev1.PodExecOptions{Container: target.Container, Command: shell, Stdin: true, Stdout: true, TTY: true})
}

// Executor prepares an exec or an attach, by its options. It too must have been admitted.
func Executor(config *rest.Config, pod finding.Ref, options runtime.Object) (remotecommand.Executor, error) {
	client, err := corev1client.NewForConfig(config)
	if err != nil {
		return nil, err
	}
	subresource := "exec"
	if _, attach := options.(*corev1.PodAttachOptions); attach {
		subresource = "attach"
	}
	request := client.RESTClient().Post().Namespace(pod.Namespace).Resource("pods").Name(pod.Name).
		SubResource(subresource).VersionedParams(options, scheme.ParameterCodec)
	websocket, err := remotecommand.NewWebSocketExecutor(config, http.MethodGet, request.URL().String())
	if err != nil {
		return nil, err
	}
	spdy, err := remotecommand.NewSPDYExecutor(config, http.MethodPost, request.URL())
	if err != nil {
		return nil, err
	}
	return remotecommand.NewFallbackExecutor(websocket, spdy, func(err error) bool {
		return httpstream.IsUpgradeFailure(err) || httpstream.IsHTTPSProxyError(err)
	})
}

// sizes passes kubectl's resize events on to client-go.
type sizes struct{ queue term.TerminalSizeQueue }

func (s sizes) Next() *remotecommand.TerminalSize {
	if size := s.queue.Next(); size != nil {
		return &remotecommand.TerminalSize{Width: size.Width, Height: size.Height}
	}
	return nil
}
