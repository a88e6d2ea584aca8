package tui

import (
	"context"

	corev1 "k8s.io/api/core/v1"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/cluster/health"
	"github.com/podmend/podmend/internal/finding"
)

// inspector opens the screens that only read an object: logs, describe and YAML.
type inspector struct {
	cluster *clusterState
	nav     *navigator
	notices *notices
	export  *exporter
	lesson  *lesson
}

// bindings are the keys that read an object.
func (i *inspector) bindings(ref finding.Ref) []binding {
	pod, none := i.cluster.podOf(ref), unselected(ref)
	podless := because(pod == nil, ref.Short()+" has no pod")
	return []binding{
		bind("l", "logs", "Logs; those of a crashing container open on the run that crashed", func() { i.openLogs(ref, pod, false) }).
			unless(none, podless),
		bind("p", "", "Logs of the previous run", func() { i.openLogs(ref, pod, true) }).unless(none, podless),
		bind("d", "describe", "Describe", func() { i.openDescription(ref) }).unless(none),
		bind("y", "yaml", "YAML", func() { i.openYAML(ref) }).unless(none),
	}
}

func (i *inspector) openLogs(of finding.Ref, pod *corev1.Pod, previous bool) {
	s := &logScreen{
		cluster: i.cluster, notices: i.notices, export: i.export, lesson: i.lesson, pod: pod, container: health.WorstFirst(pod)[0].Name,
	}
	if cluster.Services.Is(of) {
		s.service, s.merged = of, len(i.cluster.podsOf(of)) > 1
	}
	s.ended = previous || !s.merged && s.crashed()
	i.nav.push(s)
}

func (i *inspector) openDescription(ref finding.Ref) {
	source := i.cluster.Session.Source()
	i.openDocument("Describe", ref, func(ctx context.Context, hide cluster.Hide) (string, error) {
		return source.Describe(ctx, ref, hide)
	})
}

func (i *inspector) openYAML(ref finding.Ref) {
	source := i.cluster.Session.Source()
	i.openDocument("YAML", ref, func(ctx context.Context, hide cluster.Hide) (string, error) {
		return cluster.YAML(ctx, source, ref, hide)
	})
}

func (i *inspector) openDocument(name string, ref finding.Ref, fetch func(context.Context, cluster.Hide) (string, error)) {
	i.nav.push(&documentScreen{cluster: i.cluster, notices: i.notices, export: i.export, name: name, ref: ref, fetch: fetch})
}
