package cluster

import (
	"errors"
	"regexp"
)

// ErrLogDropped stands for the log of a run whose container the kubelet has removed.
var ErrLogDropped = errors.New("the node no longer has this log")

// droppedLog matches the kubelet's words for it. Which it says depends on its release, and on how far the removal has come.
var droppedLog = regexp.MustCompile(`^(unable to retrieve container logs for |` +
	`failed to (try resolving symlinks in path|open log file) "/var/log/pods/)`)

// LogDropped reports whether a log's first line is the kubelet's word that it is gone, which comes as a successful reply.
func LogDropped(firstLine string) bool { return droppedLog.MatchString(firstLine) }
