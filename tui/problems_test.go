package tui

import (
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/podmend/podmend/internal/labs"
	"github.com/podmend/podmend/internal/state/mutes"
)

func TestEveryProblemOfTheDemoIsWholeAt80Columns(t *testing.T) {
	t.Parallel()
	session(t, setup{}, func(d *driver) {
		d.see("Start here")
		for _, found := range d.ui.cluster.findings {
			d.see(found.Summary, found.Headline, found.Subject.Namespace).press("down")
		}
		d.press("enter", "esc").lack("Start here")
	})
}

func TestAMutedProblemComesLastAndAFreshOneIsMarked(t *testing.T) {
	t.Parallel()
	with := setup{stateDir: t.TempDir(), real: true}
	var known string
	session(t, with, func(d *driver) {
		known = d.ui.cluster.findings[0].ID
		d.see("5 critical").lack(" new").press("m").see("4 critical", "1 muted", "mute Node debian-1")
		if last := d.ui.cluster.findings[4]; last.ID != known || strings.Contains(d.selected(), "debian-1") {
			t.Errorf("the last is %s, and the cursor is on %s", last.ID, d.selected())
		}
		d.createPod("fresh", labs.DefaultImage, nil, "sh", "-c", "exit 1")
		d.see("1 new", "default/fresh The application fails new")
	})
	session(t, with, func(d *driver) {
		d.see("1 muted").press("G").see("m unmute").press("m").see("5 critical").lack("1 muted")
		d.press("m").see("1 muted").wait(time.Second)
		if list := must(mutes.In(with.stateDir).Read(time.Now().Add(mutes.Usual))); len(list) > 0 {
			t.Errorf("after %s there is still %v", mutes.Usual, list)
		}
	})
}

func TestThePickerOffersTheGuidesThatFit(t *testing.T) {
	t.Parallel()
	session(t, setup{}, func(d *driver) {
		d.goTo("pod cilium-operator").press("w").see("2 matches", "A pod stays Pending", "Try them all")
		d.press("down", "enter").see("yes Is the pod stuck in Pending?", "A taint keeps", "no Has the pod failed?")
		d.press("esc").goTo("pod coredns").press("w").see("shows no symptom", "1 match").press("enter").see("no Is the pod stuck in Pending?").lack("yes ")
	})
}

func TestAKindAndANameGoToThatObject(t *testing.T) {
	t.Parallel()
	session(t, setup{}, func(d *driver) {
		for _, name := range []string{"a-pi-extra", "api", "api-keys"} {
			d.createConfigMap("shop", name)
		}
		d.createConfigMap("default", "rapid")
		for _, query := range []string{"configmap api", "cm api", "configmaps api"} {
			if row := d.wait(time.Second).press(":", query).see("api-keys").press("down", "up").chosen(); row != "configmap api" {
				t.Errorf(":%s goes to %s", query, row)
			}
			d.press("esc")
		}
	})
}

func TestAJSONLogShowsItsLevelMessageAndError(t *testing.T) {
	t.Parallel()
	session(t, setup{}, func(d *driver) {
		const line = `{"ts":1,"level":"error","caller":"db.go:7","msg":"query failed","error":"no such table"}`
		d.createPod("json", labs.DefaultImage, nil, "sh", "-c", "echo '"+line+"'; sleep 999")
		d.resize(120, 24).wait(5*time.Second).goTo("pod json").press("l").see("error: query failed: no such table", "r raw JSON").lack("db.go")
		d.press("r").see(line).press("r").lack("db.go").press("/", "db.go", "enter").see("db.go:7")
	})
}

func (d *driver) chosen() string {
	item, _ := d.ui.nav.top().(*menuScreen).list.selected()
	return item.kind + " " + item.name
}

func (d *driver) createConfigMap(namespace, name string) {
	must(d.client.CoreV1().ConfigMaps(namespace).Create(d.t.Context(), &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: name}}, metav1.CreateOptions{}))
}
