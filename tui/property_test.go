package tui

import (
	"fmt"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/charmbracelet/x/ansi"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/podmend/podmend/internal/labs"
	"github.com/podmend/podmend/internal/ui/styled"
)

var (
	// answered matches a confirmation with something typed under it.
	answered = regexp.MustCompile(`Type (\S+) and press enter to .* on \S+\. > (\S*)`)
	styling  = regexp.MustCompile(`\x1b\[[0-9;]*m`)

	hostileTexts = []string{"\x1b[2J\x1b]0;x\a", "日本語のログ", "e\u0301\u202e👩‍👩‍👧\ufe0f", "\xff\x00\t\r\n", strings.Repeat("long", 200), "-l a in (", "`", "yes\r", "ns games", "ctx other", "node", "restart", "drain", ":svc", ":po", ":cm games"}
	anyKeys      = strings.Fields(`enter enter enter enter esc esc tab tab shift+tab j j k g G up down left right pgup pgdown space backspace
		ctrl+u ctrl+s ctrl+y ctrl+d ctrl+k ctrl+w i A E O S f f 1 1 2 3 0 / : ? ! a b c d e h l n N o p r R s t u v w x y B C H J L T U W`)
)

// TestRandomSessions feeds the UI random keys, sizes and changes of the cluster. PODMEND_SEEDS asks for more seeds.
func TestRandomSessions(t *testing.T) {
	seeds, _ := strconv.Atoi(os.Getenv("PODMEND_SEEDS"))
	confirmations := 0
	for seed := range uint64(max(seeds, 8)) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			with := setup{real: seed%2 == 0, protected: seed%5 == 4, readOnly: seed%8 == 5, lab: []string{"", "", "", "orders"}[seed%4]}
			session(t, with, func(d *driver) {
				m := monkey{driver: d, random: rand.New(rand.NewPCG(seed, 1))}
				d.ui.theme = styled.NewTheme(styled.Terminal{ASCII: seed%3 == 1})
				for range 600 {
					m.act()
					m.check()
				}
				confirmations += m.confirmations
			})
		})
	}
	if confirmations == 0 {
		t.Error("no session came as far as a write")
	}
}

type monkey struct {
	*driver
	random        *rand.Rand
	confirmations int
}

func pick[T any](m *monkey, from []T) T { return from[m.random.IntN(len(from))] }

func (m *monkey) question() []string {
	return answered.FindStringSubmatch(flatten(ansi.Strip(m.ui.View())))
}

func (m *monkey) act() {
	switch roll, question := m.random.IntN(100), m.question(); {
	case question != nil && roll < 30:
		m.press("ctrl+u", question[1])
		m.key("enter")
	case roll < 70:
		m.key(pick(m, anyKeys))
	case roll < 74:
		m.press(pick(m, hostileTexts))
	case roll < 77:
		m.paste(pick(m, hostileTexts))
	case roll < 78:
		m.resize(m.random.IntN(55), m.random.IntN(16))
	case roll < 85:
		m.resize(pick(m, []int{50, 51, 80, 139, 140, 50 + m.random.IntN(200)}), pick(m, []int{14, 15, 24, 14 + m.random.IntN(60)}))
	case roll < 88:
		m.changeCluster()
	case roll < 91:
		m.press("esc", "esc", "esc")
	default:
		m.wait(time.Duration(m.random.IntN(1500)) * time.Millisecond)
	}
}

// key notes, from the screen alone, whether the key is a confirmation.
func (m *monkey) key(key string) {
	if question := m.question(); key == "enter" && question != nil && question[1] == question[2] {
		m.confirmations++
	}
	m.press(key)
}

func (m *monkey) changeCluster() {
	ctx, core := m.t.Context(), m.client.CoreV1()
	pod := pick(m, must(core.Pods("").List(ctx, metav1.ListOptions{})).Items)
	node := pick(m, must(core.Nodes().List(ctx, metav1.ListOptions{})).Items)
	switch text := pick(m, hostileTexts); m.random.IntN(4) {
	case 0:
		_ = core.Pods(pod.Namespace).Delete(ctx, pod.Name, *metav1.NewDeleteOptions(0))
	case 1:
		m.createPod(fmt.Sprint("a", m.random.IntN(9)), labs.DefaultImage, map[string]string{"note": text}, "sh", "-c", "echo 'error: "+text+"'; exit 1")
	case 2:
		_, _ = core.Nodes().Patch(ctx, node.Name, types.MergePatchType, fmt.Appendf(nil, `{"spec":{"unschedulable":%t}}`, !node.Spec.Unschedulable), metav1.PatchOptions{})
	case 3:
		m.createPod(fmt.Sprint("b", m.random.IntN(9)), "image-"+text, nil)
	}
}

func (m *monkey) check() {
	frame := m.ui.View()
	lines := strings.Split(styling.ReplaceAllString(frame, ""), "\n")
	size := m.ui.size
	switch {
	case frame != "" && len(lines) != size.Height:
		m.t.Fatalf("%d lines in a terminal of %v", len(lines), size)
	case slices.ContainsFunc(lines, func(line string) bool { return ansi.StringWidth(line) > size.Width }):
		m.t.Fatalf("a line is wider than %d:\n%s", size.Width, frame)
	case slices.ContainsFunc(lines, func(line string) bool { return styled.Visible(line) != line }):
		m.t.Fatalf("a control character is in %q", frame)
	}
	if m.ui.cluster.Runner == nil { // nothing can be written
		return
	}
	if entries := must(m.ui.cluster.Runner.History()); len(entries) > m.confirmations || len(entries) == 0 && len(m.written()) > 0 {
		m.t.Fatalf("%d confirmations, but %d fixes and the writes %v", m.confirmations, len(entries), m.written())
	}
}
