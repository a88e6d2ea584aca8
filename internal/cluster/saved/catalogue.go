package saved

import "github.com/podmend/podmend/internal/cluster"

// HoldsLog reports whether a log was captured.
func (s *Source) HoldsLog(request cluster.LogRequest) bool {
	return s.logs[logKey{request.Namespace, request.Pod, request.Container, request.Previous}] != nil
}
