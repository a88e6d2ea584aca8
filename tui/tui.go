// Package tui is podmend's terminal UI: a stack of small screens over one cluster at a time.
//
// A screen holds state, lists its key bindings and draws itself with package views. State changes
// only on the UI's goroutine. I/O runs in tasks, which hand back a function to run there.
//
// What screens share is in small parts with one job each, such as navigator, notices, clusterState and
// repairs. A screen's fields name the parts that it uses, and wire puts them together.
package tui

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"regexp"
	"syscall"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/term"
	"github.com/muesli/termenv"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/client-go/rest"

	"github.com/podmend/podmend/internal/cluster/login"
	"github.com/podmend/podmend/internal/fixes"
	"github.com/podmend/podmend/internal/labs"
	"github.com/podmend/podmend/internal/simcluster"
	"github.com/podmend/podmend/internal/triage"
	"github.com/podmend/podmend/internal/ui/quietstart"
	"github.com/podmend/podmend/internal/ui/styled"
)

func init() { quietstart.End() }

// Cluster is a cluster that is ready to be shown.
type Cluster struct {
	// Session must not be running yet: the UI runs it for as long as it shows this cluster.
	Session *triage.Session
	// Runner and Config are nil for a saved cluster.
	Runner              *fixes.Runner
	Config              *rest.Config
	Login               *login.Plugin
	ReadOnly, Protected bool
	// Practice is set for a simulated cluster, whose machines the operator can pretend to log in to.
	Practice *simcluster.Cluster
	// Outage is nil for a cluster that has no server to connect to.
	Outage *Outage
}

// Outage is what the UI can do when the API server cannot be used.
type Outage struct {
	// Connect walks the way to the server.
	Connect func(context.Context) (triage.State, error)
	// OnNode reports whether this machine is a node, and Host opens its diagnosis.
	OnNode func() bool
	Host   func(context.Context) (Cluster, error)
}

// Target names a context and a namespace in it. An empty Namespace means all of them.
type Target struct{ Context, Namespace string }

// Options say what the UI shows.
type Options struct {
	Cluster Cluster
	// Open prepares another context or namespace. Without it the UI stays on Cluster.
	Open     func(Target) (Cluster, error)
	Contexts []string
	// Lab, if set, hides the diagnosis until the student has made it, or has repaired the fault.
	Lab *labs.Lab
	// Exam, if set, hides the diagnosis until the exam is over. Run records the student's work in it.
	Exam *labs.Exam
	// StateDir is where walks, reports and saved logs go.
	StateDir string
	// Operator is who reports say did things.
	Operator string
	// GuideMistakes say why some of the user's guides were left out.
	GuideMistakes []string
}

// framesPerSecond is quick enough for typing, and halves the wake-ups of an idle screen.
const framesPerSecond = 30

// Run shows the UI until the operator quits, ctx ends or a signal arrives.
func Run(ctx context.Context, options Options) error {
	if !term.IsTerminal(os.Stdout.Fd()) {
		return errors.New("the UI needs a terminal; for text or JSON, run podmend scan")
	}
	ctx, stop := signal.NotifyContext(ctx, syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()

	ui := newApp(ctx, options, styled.NewTheme(detectTerminal()), os.Stdout)
	program := tea.NewProgram(ui, tea.WithContext(ctx), tea.WithAltScreen(), tea.WithFPS(framesPerSecond),
		tea.WithoutSignalHandler(), tea.WithoutCatchPanics())
	ui.tasks.send = program.Send
	// Every goroutine defers HandleCrash, so that a panic is printed on a terminal that has been restored.
	utilruntime.PanicHandlers = append(utilruntime.PanicHandlers, func(context.Context, any) { _ = program.ReleaseTerminal() })
	defer utilruntime.HandleCrash()
	_, err := program.Run()
	signalled := ctx.Err() != nil
	stop()
	ui.tasks.finish()
	if err == nil || signalled {
		return nil
	}
	return fmt.Errorf("the UI stopped: %w", err)
}

// coloured matches terminals that have at least 16 colours, though termenv does not know it.
var coloured = regexp.MustCompile(`^(screen|tmux|rxvt|putty|xterm)`)

func detectTerminal() styled.Terminal {
	output := termenv.NewOutput(os.Stdout, termenv.WithTTY(true))
	colors := output.EnvColorProfile()
	if !output.EnvNoColor() && coloured.MatchString(os.Getenv("TERM")) {
		colors = min(colors, termenv.ANSI)
	}
	return styled.Terminal{
		Colors: colors,
		Light:  !output.HasDarkBackground(),
		ASCII:  !styled.UTF8Locale(os.Getenv),
		Dumb:   os.Getenv("TERM") == "dumb",
	}
}
