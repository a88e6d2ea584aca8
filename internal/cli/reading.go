package cli

import (
	"fmt"
	"os"
	"time"

	"golang.org/x/term"
)

// Reading tells how far the reading of saved files has come, once that has taken over a second.
// On a terminal it keeps one line current and wipes it at the end. Elsewhere it writes one line.
type Reading struct {
	Out   *os.File
	Began time.Time
	told  time.Time
}

func (r *Reading) onTerminal() bool { return term.IsTerminal(int(r.Out.Fd())) }

// Tell takes the number of bytes so far.
func (r *Reading) Tell(bytes int64) {
	const patience, pause = time.Second, 200 * time.Millisecond
	if time.Since(r.Began) < patience || time.Since(r.told) < pause {
		return
	}
	if r.onTerminal() {
		fmt.Fprintf(r.Out, "\rReading: %d MB so far", bytes/1e6)
	} else if r.told.IsZero() {
		fmt.Fprintf(r.Out, "Reading: %d MB so far\n", bytes/1e6)
	}
	r.told = time.Now()
}

// End wipes the line.
func (r *Reading) End() {
	if !r.told.IsZero() && r.onTerminal() {
		fmt.Fprintf(r.Out, "\r%40s\r", "")
	}
}
