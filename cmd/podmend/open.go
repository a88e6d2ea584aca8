package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"time"

	"golang.org/x/term"
	"k8s.io/client-go/rest"

	"github.com/podmend/podmend/guides"
	"github.com/podmend/podmend/internal/cli"
	"github.com/podmend/podmend/internal/cli/report"
	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/cluster/kubeconfig"
	"github.com/podmend/podmend/internal/cluster/live"
	"github.com/podmend/podmend/internal/cluster/login"
	"github.com/podmend/podmend/internal/cluster/saved"
	"github.com/podmend/podmend/internal/state/settings"
)

const demoHint = "To try podmend without a cluster, run `podmend demo`."

// target is a cluster, opened as the flags and the settings say. Nothing has been sent to it yet.
type target struct {
	source   cluster.Source
	identity cluster.Identity
	// config is nil for a saved cluster. Under a read-only policy no client made from it can write.
	config *rest.Config
	policy settings.Policy
	login  *login.Plugin
}

// open opens --from, or a node, or else the cluster of the kubeconfig.
func (g *globals) open(ctx context.Context) (*target, error) {
	switch {
	case g.from != "" && g.root != "":
		return nil, errors.New("--from reads a snapshot, and --root a node's files: give one of them")
	case g.from == "" && g.onHost:
		return g.openHost(ctx)
	case g.from == "":
		return g.openLive(g.kube)
	}
	progress := &cli.Reading{Out: os.Stderr, Began: time.Now()}
	source, err := saved.Open(g.from, saved.Options{Now: g.now, Namespace: g.watched(g.kube), Progress: progress.Tell})
	progress.End()
	if err != nil {
		return nil, err
	}
	source.Store().Ask(g.kinds...)
	source.Store().ReadLogs(g.logs)
	return &target{source: source, identity: source.Store().View().Identity, policy: settings.Policy{ReadOnly: true}}, nil
}

// openLoggedIn is open for a command without a UI: a credential plugin prompts before any clock runs.
func (g *globals) openLoggedIn(ctx context.Context) (*target, error) {
	opened, err := g.open(ctx)
	if err != nil {
		return nil, err
	}
	return opened, opened.login.LogIn(ctx)
}

// openLive takes g.kube, or what its InContext or InNamespace gives.
func (g *globals) openLive(flags kubeconfig.Flags) (*target, error) {
	if !g.now.IsZero() {
		return nil, errors.New("--now sets the clock of a saved cluster, so it needs --from")
	}
	chosen, err := settings.Load()
	if err != nil {
		return nil, err
	}
	connection, err := flags.Resolve()
	if err != nil {
		return nil, kubeconfigError{fmt.Errorf("%w\n%s", err, demoHint)}
	}
	t := &target{config: connection.Config, policy: chosen.For(connection.Context)}
	if t.login, err = login.TakeOver(t.config); err != nil {
		return nil, err
	}
	if term.IsTerminal(int(os.Stdin.Fd())) {
		t.login.LendTerminal(login.Attached)
	}
	t.config.UserAgent = "podmend/" + currentVersion()
	if t.policy.ReadOnly = t.policy.ReadOnly || g.readOnly; t.policy.ReadOnly {
		t.config = live.ReadOnly(t.config)
	}
	t.config = live.Logged(t.config)
	slog.Debug("connect", "context", connection.Context, "server", t.config.Host, "readOnly", t.policy.ReadOnly)
	t.source, err = live.New(t.config, live.Options{
		Identity:          cluster.Identity{Context: connection.Context, Namespace: g.watched(flags)},
		FallbackNamespace: connection.Namespace,
		Timeout:           connection.Config.Timeout,
	})
	if err != nil {
		return nil, err
	}
	t.source.Store().Ask(g.kinds...)
	t.source.Store().ReadLogs(g.logs)
	t.identity = t.source.Store().View().Identity
	return t, nil
}

// guideFolders lists where the user's guides are: the settings folder, then each --guides.
func (g *globals) guideFolders() []string { return append(settings.GuideFolders(), g.guides...) }

// library loads the guides, and tells warnings of those that it had to leave out.
func (g *globals) library(warnings io.Writer) *guides.Library {
	library, mistakes := guides.Load(g.guideFolders()...)
	for _, mistake := range mistakes {
		_, _ = fmt.Fprintln(warnings, "guide left out: "+report.Line(mistake.String()))
	}
	return library
}
