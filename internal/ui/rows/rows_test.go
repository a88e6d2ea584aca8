package rows

import (
	"path"
	"slices"
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/test/fleet"
)

func (t *Text) Text() *Text { return t }

func TestFilters(t *testing.T) {
	all := []*Text{
		new(NewText("shop", "cache-art", nil, "Running")),
		new(NewText("shop", "cart", map[string]string{"app": "cart"}, "CrashLoopBackOff")),
		new(NewText("web", "front", nil, "Running")),
	}
	for typed, want := range map[string][]string{
		"":            {"cache-art", "cart", "front"},
		"cart":        {"cart", "cache-art"},
		"wb/frt":      {"front"},
		"shop CRASH":  {"cart"},
		"!running":    {"cart"},
		"-l app=cart": {"cart"},
		"-l app in (": {"cache-art", "cart", "front"},
		"frontrun":    nil,
		"zz":          nil,
	} {
		var got []string
		for _, row := range Apply(ParseFilter(typed), all) {
			got = append(got, path.Base(row.path()))
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q gave %v, want %v", typed, got, want)
		}
	}
}

func TestMatchedLettersAreMarked(t *testing.T) {
	if got, want := ParseFilter("wf").Matched("web/front"), []Range{{0, 1}, {4, 5}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestABoardPutsFailingPodsFirstAndRedoesOnlyWhatChanged(t *testing.T) {
	source, builder := fleet.InMemory(3000), Builder{}
	before := builder.Build(source.Store().View(), nil).Pods
	if before.Failing == 0 || !slices.IsSortedFunc(before.Rows, func(a, b *Pod) int { return int(a.Health) - int(b.Health) }) {
		t.Fatalf("%d failing pods are not first", before.Failing)
	}
	source.Churn(0, 5)
	after, changed := builder.Build(source.Store().View(), nil).Pods, 0
	for i, row := range after.Rows {
		if row != before.Rows[i] {
			changed++
		}
	}
	if changed != 5 {
		t.Errorf("five updates made %d new rows", changed)
	}
}

func TestOnlyUpdatesThatCouldChangeTheDashboardMatterToIt(t *testing.T) {
	source := fleet.InMemory(3000)
	pods := new(Builder).Build(source.Store().View(), nil).Pods.Rows
	shown, hidden := pods[len(pods)-2].Pod, pods[len(pods)-1].Pod
	changed := func(pod *corev1.Pod, change func(*corev1.Pod)) *corev1.Pod {
		pod = pod.DeepCopy()
		change(pod)
		return pod
	}
	touch := func(pod *corev1.Pod) { pod.ResourceVersion = "2" }
	var sight Sight
	for name, c := range map[string]struct {
		before, after cluster.Object
		want          bool
	}{
		"a pod in sight":     {shown, changed(shown, touch), true},
		"a pod out of sight": {hidden, changed(hidden, touch), false},
		"one that fails":     {hidden, changed(hidden, func(pod *corev1.Pod) { pod.Status = source.PodStatus(990) }), true},
		"one relabelled":     {hidden, changed(hidden, func(pod *corev1.Pod) { pod.Labels = nil }), true},
		"one that came":      {nil, hidden, true},
		"one that went":      {hidden, nil, true},
		"a node":             {source.Node(1), source.Node(1), true},
		"an event":           {nil, &corev1.Event{}, false},
	} {
		if sight.Dashboard(pods[len(pods)-2 : len(pods)-1]); sight.Matters(c.before, c.after) != c.want {
			t.Errorf("%s matters: want %v", name, c.want)
		}
		if sight.Anything(); !sight.Matters(c.before, c.after) {
			t.Errorf("%s does not matter to another screen", name)
		}
	}
}

func TestALongListIsFilteredWholeAndInOrder(t *testing.T) {
	var all, want []*Text
	for n := range 20_001 {
		if all = append(all, new(NewText("shop", []string{"web", "cart", "db"}[n%3], nil))); n%3 == 2 {
			want = append(want, all[n])
		}
	}
	if got := Apply(ParseFilter("db"), all); !slices.Equal(got, want) {
		t.Errorf("got %d rows, want %d", len(got), len(want))
	}
}
