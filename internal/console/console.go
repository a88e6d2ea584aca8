// Package console connects the operator's terminal to a container. It talks to the API server
// itself, so it needs no kubectl and cannot end up in another context.
package console

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"sync"

	"github.com/muesli/cancelreader"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/httpstream"
	"k8s.io/client-go/kubernetes/scheme"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/remotecommand"
	"k8s.io/client-go/util/exec"
	"k8s.io/kubectl/pkg/util/term"

	"github.com/podmend/podmend/internal/fixes"
)

// shell prefers bash, and needs nothing but sh.
var shell = []string{"sh", "-c", "command -v bash >/dev/null && exec bash; exec sh"}

// Run gives the terminal to a session that fixes.Runner has admitted, until it ends.
func Run(ctx context.Context, config *rest.Config, session fixes.Session, in io.Reader, out io.Writer) error {
	executor, err := connect(config, session)
	if err != nil {
		return err
	}
	reader, err := cancelreader.NewReader(in)
	if err != nil {
		return err
	}
	keys := &keyboard{reader: reader}
	defer keys.release()

	terminal := term.TTY{In: in, Out: out, Raw: true}
	options := remotecommand.StreamOptions{Stdin: keys, Stdout: out, Tty: true}
	if queue := terminal.MonitorSize(terminal.GetSize()); queue != nil {
		options.TerminalSizeQueue = sizes{queue}
	}
	err = terminal.Safe(func() error { return executor.StreamWithContext(ctx, options) })
	if exit := (exec.CodeExitError{}); errors.As(err, &exit) {
		return nil // a shell ends with the status of whatever ran last
	}
	if err != nil {
		return fmt.Errorf("no session in %s: %w", session.Container, err)
	}
	return nil
}

func connect(config *rest.Config, session fixes.Session) (remotecommand.Executor, error) {
	client, err := corev1client.NewForConfig(config)
	if err != nil {
		return nil, err
	}
	request := client.RESTClient().Post().Namespace(session.Pod.Namespace).Resource("pods").Name(session.Pod.Name)
	if session.Attach {
		request.SubResource("attach").VersionedParams(
			&corev1.PodAttachOptions{Container: session.Container, Stdin: true, Stdout: true, TTY: true}, scheme.ParameterCodec)
	} else {
		request.SubResource("exec").VersionedParams(
			&corev1.PodExecOptions{Container: session.Container, Command: shell, Stdin: true, Stdout: true, TTY: true}, scheme.ParameterCodec)
	}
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

// A keyboard is input that can be taken back. The stream's last read would otherwise stay blocked,
// and swallow a key that was meant for the UI.
type keyboard struct {
	reader  cancelreader.CancelReader
	reading sync.Mutex
}

func (k *keyboard) Read(buffer []byte) (int, error) {
	k.reading.Lock()
	defer k.reading.Unlock()
	return k.reader.Read(buffer)
}

func (k *keyboard) release() {
	if k.reader.Cancel() {
		k.reading.Lock() // closing before the read has woken would lose its wake-up
		defer k.reading.Unlock()
	}
	_ = k.reader.Close()
}

// sizes passes kubectl's resize events on to client-go.
type sizes struct{ queue term.TerminalSizeQueue }

func (s sizes) Next() *remotecommand.TerminalSize {
	if size := s.queue.Next(); size != nil {
		return &remotecommand.TerminalSize{Width: size.Width, Height: size.Height}
	}
	return nil
}
