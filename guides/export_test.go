package guides

// CauseIDs lists the built-in causes.
func CauseIDs() []string { return Builtin().causeIDs() }
