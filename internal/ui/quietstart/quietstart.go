// Package quietstart keeps Bubble Tea from asking the terminal for its colours as it is initialised, which it does whatever the
// command. A terminal that does not answer would stall a scan for five seconds, and get escapes before its output.
//
// Nothing is asked of a dumb terminal, so TERM says dumb until End. This works only if it comes first. Go initialises, of the packages
// whose imports are done, the first by path. So this must import nothing but os, which puts it before os/signal, and so before Bubble Tea.
package quietstart

import "os"

var term, termSet = os.LookupEnv("TERM")

func init() { _ = os.Setenv("TERM", "dumb") }

// End puts TERM back. Call it from the init function of the package that imports Bubble Tea.
func End() {
	if termSet {
		_ = os.Setenv("TERM", term)
	} else {
		_ = os.Unsetenv("TERM")
	}
}
