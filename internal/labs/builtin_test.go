package labs_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/podmend/podmend/internal/labs"
	"github.com/podmend/podmend/internal/simcluster"
	"github.com/podmend/podmend/internal/triage"
	"github.com/podmend/podmend/test/attempts"
)

func clusterLabs(t *testing.T) []*labs.Lab {
	return slices.DeleteFunc(slices.Clone(builtin(t).All()), (*labs.Lab).OnHost)
}

func TestEveryLabByHand(t *testing.T) {
	for _, lab := range clusterLabs(t) {
		onPractice(t, lab.ID, lab, func(d fixture) {
			tries := attempts.For(d, lab, labs.DefaultImage)
			d.expectCauses(lab.Causes...)
			if lab.Check(d.session.State()).Repaired {
				d.Fatal("it starts repaired")
			}
			d.edit(tries.Wrong...)
			d.expectRepaired(false)
			d.edit(tries.Right...)
			d.expectRepaired(true)
		})
	}
}

func TestEveryLabWithPodmendsOwnFixes(t *testing.T) {
	for _, lab := range clusterLabs(t) {
		onPractice(t, lab.ID, lab, func(d fixture) {
			for _, cause := range lab.Causes {
				switch tries := attempts.For(d, lab, labs.DefaultImage); {
				case tries.Command != "":
					d.expectRecovered(d.runFor(cause, tries.Command), true)
				case tries.ByEdit:
					repair := triage.Repair{Before: d.session.State(), Finding: d.finding(cause)}
					d.edit(tries.Right...)
					d.expectRecovered(d.verify(repair), true)
				default:
					d.expectRecovered(d.fix(cause, "", tries.Inputs), true)
				}
			}
			d.expectRepaired(true)
			d.expectCauses()
		})
	}
}

func (d fixture) onHost(command string) triage.Verdict {
	return d.runFor("exec-probe-runtime-error", command)
}

// runFor plays the host step that starts so, as the repair of a cause.
func (d fixture) runFor(cause, command string) triage.Verdict {
	repair := triage.Repair{Before: d.session.State(), Finding: d.finding(cause)}
	steps := d.cluster.HostSteps()
	d.cluster.RunHostStep(steps[slices.IndexFunc(steps, func(step simcluster.HostStep) bool { return strings.HasPrefix(step.Command, command) })])
	return d.verify(repair)
}

func TestGettingRidOfTheWorkloadIsNoRepair(t *testing.T) {
	lab := must(builtin(t).Find("thumbnailer"))
	replicas := func(n int64) map[string]any { return map[string]any{"spec": map[string]any{"replicas": n}} }
	mended := attempts.For(t, lab, labs.DefaultImage).Right[0]
	for why, edits := range map[string][]attempts.Edit{
		"it has been deleted":     {{Target: mended.Target, Delete: true}},
		"it asks for only 0 pods": {{Target: mended.Target, Object: replicas(0)}},
		"it asks for only 1 pod":  {mended, {Target: mended.Target, Object: replicas(1)}},
	} {
		onPractice(t, why, lab, func(d fixture) {
			d.edit(edits...)
			d.expectRepaired(false)
			if got := lab.Check(d.session.State()).Goals[0].Why; got != why {
				d.Errorf("the check says %q", got)
			}
		})
	}
}

func TestBeingUpBetweenTwoCrashesIsNoRepair(t *testing.T) {
	lab := must(builtin(t).Find("thumbnailer"))
	onPractice(t, "ready for five seconds", lab, func(d fixture) {
		d.edit(attempts.Edit{Target: "Deployment/thumbnailer", Container: map[string]any{"readinessProbe": nil, "args": []any{"sleep 5; exit 1"}}})
		d.expectRepaired(false)
	})
}

func TestTheDemoHoldsTheFiveCases(t *testing.T) {
	const pool, deadlock, taint, mesh, conmon = "lb-pool-overlaps-nodes", "cni-teardown-deadlock", "untolerated-taint", "mesh-breaks-probes", "exec-probe-runtime-error"
	onPractice(t, "each right fix mends its own case", nil, func(d fixture) {
		d.expectCauses(pool, deadlock, taint, mesh, conmon)
		d.expectRecovered(d.fix(mesh, "linkerd-reinject", nil), true)
		d.expectCauses(pool, deadlock, taint, conmon)
		d.expectRecovered(d.fix(pool, "move-lb-pool", map[string]string{"range": "192.168.11.200-192.168.11.220"}), true)
		d.expectCauses(deadlock, taint, conmon)
		d.expectRecovered(d.fix(taint, "add-toleration", nil), true)
		d.expectCauses(deadlock, conmon)
		d.expectRecovered(d.fix(deadlock, "lower-cni-request", nil), true)
		d.expectCauses(conmon)
		d.expectRecovered(d.onHost("dpkg -i"), true)
		d.expectCauses()
	})
	onPractice(t, "wrong fixes mend nothing", nil, func(d fixture) {
		d.expectRecovered(d.fix(mesh, "linkerd-reinject", map[string]string{"inbound": "80", "outbound": "80"}), false)
		d.expectRecovered(d.fix(deadlock, "lower-cni-request", map[string]string{"cpu": "300m"}), false)
		d.expectRecovered(d.onHost("systemctl restart"), false)
		d.expectRecovered(d.onHost("apt-get"), false)
		d.expectCauses(pool, deadlock, taint, mesh, conmon)
		d.expectRecovered(d.fix(mesh, "linkerd-uninject", nil), true)
	})
	onPractice(t, "force delete moves the deadlock on", nil, func(d fixture) {
		d.expectRecovered(d.fix(deadlock, "force-delete", nil), false)
		if summary := d.finding(deadlock).Summary; !strings.Contains(summary, "batch-2") {
			d.Errorf("the deadlock is not on the next node: %s", summary)
		}
	})
}

func TestTheBuiltInLabsAreWhole(t *testing.T) {
	real, perLevel := 0, map[labs.Level]int{}
	for _, lab := range builtin(t).All() {
		if perLevel[lab.Level]++; lab.Real() {
			real++
		}
		if len(lab.Hints) < 3 || len(lab.Commands) == 0 || len(lab.Causes) == 0 {
			t.Errorf("%s lacks hints, commands or causes", lab.ID)
		}
		for _, cause := range lab.Causes {
			if seen := lab.ID + lab.Title + lab.Briefing + lab.Goals[0].Text; strings.Contains(seen, cause) {
				t.Errorf("%s gives its cause away", lab.ID)
			}
		}
	}
	if real < 12 || min(perLevel[labs.Easy], perLevel[labs.Medium], perLevel[labs.Hard]) < 5 {
		t.Errorf("%d labs are real; by level: %v", real, perLevel)
	}
}
