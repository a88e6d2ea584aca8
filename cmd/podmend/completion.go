package main

import (
	"context"
	"time"

	"github.com/spf13/cobra"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"

	"github.com/podmend/podmend/internal/cli/report"
	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/triage"
)

// completionTimeout bounds how long a tab key waits for a cluster.
const completionTimeout = 5 * time.Second

// completing adapts a list of candidates to cobra. A failure gives none: there is nowhere to print it.
func completing(list func(ctx context.Context, command *cobra.Command, args []string) []string) cobra.CompletionFunc {
	return func(command *cobra.Command, args []string, _ string) ([]cobra.Completion, cobra.ShellCompDirective) {
		ctx, cancel := context.WithTimeout(command.Context(), completionTimeout)
		defer cancel()
		return list(ctx, command, args), cobra.ShellCompDirectiveNoFileComp
	}
}

func (g *globals) completeFlags(root *cobra.Command) {
	_ = root.MarkPersistentFlagDirname("guides")
	_ = root.MarkPersistentFlagDirname("labs")
	contexts := func(context.Context, *cobra.Command, []string) []string { return g.kube.Contexts() }
	_ = root.RegisterFlagCompletionFunc("context", completing(contexts))
	_ = root.RegisterFlagCompletionFunc("namespace", completing(g.namespaces))
}

// openQuietly opens the cluster without ever reading the terminal, which the shell is using.
func (g *globals) openQuietly(ctx context.Context) (*target, bool) {
	if g.from == "-" {
		return nil, false
	}
	opened, err := g.open(ctx)
	if err != nil {
		return nil, false
	}
	opened.login.LendTerminal(nil)
	return opened, true
}

func (g *globals) namespaces(ctx context.Context, _ *cobra.Command, _ []string) []string {
	opened, ok := g.openQuietly(ctx)
	if !ok {
		return nil
	}
	if opened.config == nil {
		return opened.source.Store().View().NamespacesOf(cluster.Pods.Kind)
	}
	client, err := corev1client.NewForConfig(opened.config)
	if err != nil {
		return nil
	}
	list, err := client.Namespaces().List(ctx, metav1.ListOptions{})
	if err != nil {
		return nil
	}
	var names []string
	for _, namespace := range list.Items {
		names = append(names, namespace.Name)
	}
	return names
}

func (g *globals) findings(ctx context.Context, command *cobra.Command) []finding.Finding {
	opened, ok := g.openQuietly(ctx)
	if !ok {
		return nil
	}
	state, _ := triage.Once(ctx, opened.source, g.library(command.ErrOrStderr()))
	return report.New(state.View, state.Findings, nil).Findings
}

func (g *globals) completeFinding(command *cobra.Command) {
	command.ValidArgsFunction = completing(func(ctx context.Context, command *cobra.Command, args []string) (ids []string) {
		if len(args) > 0 {
			return nil
		}
		for _, f := range g.findings(ctx, command) {
			ids = append(ids, cobra.CompletionWithDesc(report.Line(f.ID), report.Line(f.Summary)))
		}
		return ids
	})
}

// completeFix completes a finding's id, and after it the ids of its fixes.
func (g *globals) completeFix(fix *cobra.Command) {
	g.completeFinding(fix)
	_ = fix.RegisterFlagCompletionFunc("fix", completing(func(ctx context.Context, command *cobra.Command, args []string) (ids []string) {
		if len(args) == 0 {
			return nil
		}
		f, _ := triage.State{Findings: g.findings(ctx, command)}.Finding(args[0])
		for _, offered := range f.Runnable() {
			ids = append(ids, cobra.CompletionWithDesc(offered.ID, report.Line(offered.Title)))
		}
		return ids
	}))
}
