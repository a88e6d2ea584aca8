package cluster

// LogPolicy says which ready pods' logs are read. Those of failing pods always are.
type LogPolicy string

// The policies. The zero value is AllLogs for a saved cluster, and else SampledLogs.
const (
	FailingLogs LogPolicy = "failing"
	SampledLogs LogPolicy = "sample"
	AllLogs     LogPolicy = "all"
)

// ReadLogs sets the LogPolicy.
func (s *Store) ReadLogs(policy LogPolicy) { s.update(func() { s.current.logs = policy }) }

// Logs gives the LogPolicy in force.
func (v *View) Logs() LogPolicy {
	switch {
	case v.OfHost(): // it comes with all that there is
		return FailingLogs
	case v.logs != "":
		return v.logs
	case v.Mode == Saved:
		return AllLogs
	}
	return SampledLogs
}
