package active

import (
	"context"
	"errors"
	"io"
	"net/http"
	"strconv"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/tools/portforward"
	"k8s.io/client-go/transport/spdy"
	"k8s.io/streaming/pkg/httpstream"

	"github.com/podmend/podmend/internal/cluster"
)

// refusalTime is ample for a runtime to report that localhost refused. It reports nothing when it has connected.
const refusalTime = 2 * time.Second

// loopback opens the streams of a port-forward, with no listener on this machine.
func (r runner) loopback(ctx context.Context, result *cluster.Checked) error {
	said := make(chan error, 1)
	go func() { said <- r.forward(ctx, result.Check) }() // the dialer takes no context
	var err error
	select {
	case <-ctx.Done():
		return context.Cause(ctx)
	case err = <-said:
	}
	switch {
	case err == nil:
		result.Outcome = cluster.Answered
	case strings.Contains(strings.ToLower(err.Error()), "connection refused") && strings.Contains(err.Error(), "error forwarding port"):
		result.Outcome, err = cluster.Refused, nil
	}
	return err
}

func (r runner) forward(ctx context.Context, check cluster.Check) error {
	address := r.core.Post().Namespace(check.To.Namespace).Resource("pods").Name(check.To.Name).SubResource("portforward").URL()
	transport, upgrader, err := spdy.RoundTripperFor(r.config)
	if err != nil {
		return err
	}
	websocket, err := portforward.NewSPDYOverWebsocketDialerForStreaming(address, r.config)
	if err != nil {
		return err
	}
	plain := spdy.NewDialerForStreaming(upgrader, &http.Client{Transport: transport}, http.MethodPost, address)
	connection, _, err := portforward.NewFallbackDialerForStreaming(websocket, plain, func(err error) bool {
		return httpstream.IsUpgradeFailure(err) || httpstream.IsHTTPSProxyError(err)
	}).Dial(portforward.PortForwardProtocolV1Name)
	if err != nil {
		return err
	}
	defer connection.Close()
	var errorStream httpstream.Stream
	for _, kind := range []string{corev1.StreamTypeError, corev1.StreamTypeData} {
		headers := http.Header{}
		headers.Set(corev1.StreamType, kind)
		headers.Set(corev1.PortHeader, strconv.Itoa(int(check.Port)))
		headers.Set(corev1.PortForwardRequestIDHeader, "0")
		stream, err := connection.CreateStream(headers)
		if err != nil {
			return err
		}
		if errorStream == nil {
			errorStream = stream
		}
	}
	ctx, cancel := context.WithTimeout(ctx, refusalTime)
	defer cancel()
	context.AfterFunc(ctx, func() { _ = connection.Close() })
	if message, _ := io.ReadAll(errorStream); len(message) > 0 {
		return errors.New(string(message))
	}
	return nil
}
