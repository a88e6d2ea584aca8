package cluster

import (
	"errors"
	"strings"
)

// ErrLogDropped stands for the log of a run whose container the kubelet has removed.
var ErrLogDropped = errors.New("the node no longer has this log")

// LogDropped reports whether a log's first line is the kubelet's word that it is gone, which comes as a successful reply.
func LogDropped(firstLine string) bool {
	return strings.HasPrefix(firstLine, "unable to retrieve container logs for ")
}
