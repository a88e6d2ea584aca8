package triage_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"
	"testing"
	"time"

	"github.com/podmend/podmend/guides"
	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/triage"
	"github.com/podmend/podmend/test/fleet"
)

func diagnose(t testing.TB, source cluster.Source) triage.State {
	t.Helper()
	state, err := triage.Once(t.Context(), source, guides.Builtin())
	if err != nil {
		t.Fatal(err)
	}
	return state
}

func causesOf(state triage.State) map[string]int {
	causes := map[string]int{}
	for _, f := range state.Findings {
		causes[f.Cause]++
	}
	return causes
}

func TestALargeClusterGivesItsFaultsAndNothingElse(t *testing.T) {
	source := fleet.InMemory(30_000)
	if causes := causesOf(diagnose(t, source)); len(causes) != 1 || causes["oom-killed"] != source.Faults() {
		t.Errorf("found %v, want %d of oom-killed", causes, source.Faults())
	}
}

func TestAStormFoldsIntoOneMoreFinding(t *testing.T) {
	source := fleet.InMemory(30_000)
	source.Storm()
	state := diagnose(t, source)
	if causes := causesOf(state); len(causes) != 2 || causes["kubelet-silent"] != 1 || state.Findings[0].Cause != "kubelet-silent" {
		t.Errorf("found %v, want one kubelet-silent above the faults from before", causes)
	}
	if requests := source.LogRequests.Load(); requests > 300 {
		t.Errorf("%d log requests for %d events", requests, state.View.Count(cluster.Events.Kind))
	}
}

// Whichever list is the last to arrive, what shows before it must still be there afterwards.
func TestAHalfLoadedClusterGivesNoFalseFinding(t *testing.T) {
	whole := diagnose(t, fleet.InMemory(3_000))
	for _, late := range cluster.Kinds() {
		store := fleet.InMemory(3_000).Store()
		view := store.View()
		for i, namespace := range view.NamespacesOf(late) {
			for j, object := range view.Objects(late, namespace) {
				if (i+j)%2 == 0 {
					store.Delete(cluster.RefOf(object))
				}
			}
		}
		store.Cover(late, "", cluster.Coverage{State: cluster.Loading})
		for _, need := range whole.Needs {
			store.Supply(need, whole.View.Answer(need))
		}
		for _, f := range guides.NewScanner(guides.Builtin()).Scan(store.View()).Findings {
			if _, real := whole.Finding(f.ID); !real {
				t.Errorf("while %s load: %s", late.Resource.Resource, f.ID)
			}
		}
	}
}

// The session never runs, so no diagnosis ever comes.
func TestAGlanceDoesNotWaitForTheDiagnosis(t *testing.T) {
	source := fleet.InMemory(300)
	session := triage.New(source, guides.Builtin())
	shown := session.State()
	source.Churn(0, 1)
	namespace, name := fleet.PodName(source.Scattered(0))
	next, err := session.Glance(t.Context(), shown, func(before, after cluster.Object) bool { return before != after && after.GetName() == name })
	if pod, _ := cluster.Pods.Get(next.View, namespace, name); err != nil || pod.ResourceVersion != "0" || next.Sequence != 0 {
		t.Fatalf("got version %q in state %d: %v", pod.ResourceVersion, next.Sequence, err)
	}

	source.Churn(1, 2)
	ctx, stop := context.WithCancel(t.Context())
	if _, err := session.Glance(ctx, next, func(_, _ cluster.Object) bool { stop(); return false }); !errors.Is(err, context.Canceled) {
		t.Errorf("an update that does not matter ended the wait: %v", err)
	}
}

// A scanner that redoes only what changed must agree with one that starts afresh.
func TestIncrementalScansAgreeWithWholeOnes(t *testing.T) {
	source := fleet.InMemory(1_000)
	store, scanner, random := source.Store(), guides.NewScanner(guides.Builtin()), rand.New(rand.NewPCG(1, 2))
	store.SetClock(func() time.Time { return source.Now })
	pods := cluster.Pods.All(store.View())[:40]
	const healthy, crashing = 0, 990
	settled := func(scanner *guides.Scanner) []finding.Finding {
		for {
			report := scanner.Scan(store.View())
			if report.Settled {
				return report.Findings
			}
			for _, need := range report.Needs {
				store.Supply(need, cluster.Fetched{})
			}
		}
	}
	for step := range 200 {
		for range 1 + random.IntN(3) {
			pod := *pods[random.IntN(len(pods))]
			pod.Status = source.PodStatus([]int{healthy, healthy, crashing}[random.IntN(3)])
			if store.Put(&pod); random.IntN(4) == 0 {
				store.Delete(cluster.RefOf(&pod))
			}
		}
		if got, want := settled(scanner), settled(guides.NewScanner(guides.Builtin())); !reflect.DeepEqual(got, want) {
			t.Fatalf("step %d: got\n%+v\nwant\n%+v", step, got, want)
		}
	}
}

func BenchmarkDiagnosis(b *testing.B) {
	for _, pods := range fleet.Sizes {
		for _, weather := range []string{"calm", "storm"} {
			b.Run(fmt.Sprintf("pods=%d/%s", pods, weather), func(b *testing.B) {
				source := fleet.InMemory(pods)
				if weather == "storm" {
					source.Storm()
				}
				view := diagnose(b, source).View
				b.Run("whole", func(b *testing.B) {
					for b.Loop() {
						guides.NewScanner(guides.Builtin()).Scan(source.Store().View())
					}
				})
				b.Run("after-5-updates", func(b *testing.B) {
					scanner := guides.NewScanner(guides.Builtin())
					scanner.Scan(view)
					for i := 0; b.Loop(); i += 5 {
						source.Churn(i, i+5)
						scanner.Scan(source.Store().View())
					}
				})
			})
		}
	}
}
