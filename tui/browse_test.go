package tui

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/watch"

	"github.com/podmend/podmend/internal/cluster"
)

func (d *driver) wantRows(names ...string) *driver {
	d.t.Helper()
	return d.until(fmt.Sprint("the rows ", names), func() bool {
		var got []string
		for _, row := range d.ui.nav.top().(*browseScreen).list.shown {
			got = append(got, row.Name)
		}
		return slices.Equal(got, names)
	})
}

func TestAListHasTheServersColumnsAndFollowsIt(t *testing.T) {
	t.Parallel()
	withWidgets(t, func(d *driver, server *widgetServer) {
		server.rows = []metav1.TableRow{
			widget("a", "10Gi", "2d", "0s", "hunter2-Xk29", "a-tls", "\x1b[2Jcleared"), widget("b", "900Mi", "5m"), widget("c", 7, "3h10m"),
		}
		d.goTo("wg").see("widgets.example.com", "NAMESPACE NAME SIZE RENEWED AGE", "default a 10Gi 2d <10s").lack("LOGIN")
		d.press("O", "size", "enter").see("SIZE↑").wantRows("c", "b", "a").press("O", "size", "enter").see("SIZE↓").wantRows("a", "b", "c")
		d.press("O", "renewed", "enter").wantRows("b", "c", "a").press("N").wantRows("a", "b", "c")
		d.press("/", "900mi", "enter").wantRows("b").press("esc", "/", "-l tier=c", "enter").wantRows("c").press("esc", "g")

		d.press("ctrl+w").see("LOGIN", "[redacted]", "a-tls", "column →").lack("NOTE", "hunter2")
		d.press("right", "right", "right").see("NOTE", `\x1b[2Jcleared`, "← ").lack("SIZE", "\x1b")
		d.press("ctrl+v").see("hunter2-Xk29").press("ctrl+v", "ctrl+w").lack("hunter2")

		server.announce(watch.Added, widget("aa", "1Gi"))
		server.announce(watch.Modified, widget("b", "2Ti"))
		server.announce(watch.Deleted, widget("c"))
		d.wantRows("a", "aa", "b").see("b 2Ti").wait(40 * time.Second).see("2d 40s")

		d.goTo("nodes").see("NAME", "batch-1").lack("widgets").until("the watch to end", func() bool { return server.watching() == 0 })
		d.wantNoWrites()
	})
}

func TestAListSaysWhyItIsEmpty(t *testing.T) {
	t.Parallel()
	withWidgets(t, func(d *driver, server *widgetServer) {
		server.failure = &metav1.Status{}
		d.goTo("widgets").see("Loading widgets…", "no answer from the API server").press("esc").see("Problems")
		dead := refusal(http.StatusInternalServerError, metav1.StatusReasonInternalError, "conversion webhook failed: https://me:Xk29-hunter2@hook")
		server.set(func() { server.failure = dead })
		d.goTo("Widget").see("Unavailable", "conversion webhook failed").lack("hunter2", "No widgets")
		server.set(func() { server.failure = refusal(http.StatusForbidden, metav1.StatusReasonForbidden, "") })
		d.see("you may not list widgets", ":widgets NAMESPACE")
		server.set(func() { server.failure, server.noWatch = nil, true })
		d.see("No widgets.")
		server.set(func() { server.rows = []metav1.TableRow{widget("late")} })
		d.wantRows("late")
		server.set(func() { server.failure = dead })
		d.see("Not updating", "conversion webhook failed").wantRows("late")

		server.set(func() { server.tableAsks = nil })
		d.wait(time.Minute)
		server.set(func() {
			if asked := len(server.tableAsks); asked == 0 || asked > 12 {
				t.Errorf("asked %d times in a minute", asked)
			}
		})
	})
}

func TestALongListIsPaged(t *testing.T) {
	t.Parallel()
	withWidgets(t, func(d *driver, server *widgetServer) {
		for n := range 5000 {
			server.rows = append(server.rows, widget(fmt.Sprintf("w%04d", n), n))
		}
		d.goTo("widgets.example.com").see("1-16 of 5000").press("G").see("> default w4999 4999")
		server.announce(watch.Deleted, widget("w0000"))
		d.see("of 4999", "> default w4999")
	})
}

func TestSecretsAreListedOnlyAsMetadata(t *testing.T) {
	t.Parallel()
	withWidgets(t, func(d *driver, server *widgetServer) {
		d.goTo("secrets").wantRows("login").press("e").see("would fetch its values").press("y").see("YAML").press("esc", "enter", "d").wait(time.Second)
		server.set(func() {
			ask := server.tableAsks[0]
			if ask.Header.Get("Accept") != "application/json;as=Table;v=v1;g=meta.k8s.io" || ask.URL.Query().Get("includeObject") != "Metadata" {
				t.Errorf("asked for %s as %s", ask.URL, ask.Header.Get("Accept"))
			}
		})
		d.mu.Lock()
		defer d.mu.Unlock()
		if at := slices.IndexFunc(d.requests, func(request string) bool { return strings.Contains(request, "/secrets/") }); at >= 0 {
			t.Error(d.requests[at])
		}
	})
}

func TestAnObjectThatIsNotHeldHasAPage(t *testing.T) {
	t.Parallel()
	withWidgets(t, func(d *driver, server *widgetServer) {
		server.rows = []metav1.TableRow{widget("a")}
		d.goTo("wg").wantRows("a").press("J").see("DaemonSet default/"+ingress).press("esc", "y").see("kind: Widget")
		d.press("esc", "enter").see("Widget default/a", "Owner DaemonSet/"+ingress, "tier=a", "No events")
		server.set(func() { server.rows = nil })
		d.see("DELETED", "tier=a")
	})
}

func TestThePaletteTellsKindsFromObjectsAndNamespaces(t *testing.T) {
	t.Parallel()
	session(t, setup{}, func(d *driver) {
		rival := widgetKind
		rival.Group = "rival.example"
		d.ui.cluster.Session.Source().Store().Register(widgetKind, rival)
		d.until("the kinds", func() bool { return len(d.ui.cluster.view().Registry.Named("wg")) == 2 })
		d.press(":", "widgets").see("> list widgets.example.com Widget, wg list widgets.rival.example").press("esc")
		d.press(":", "wg.rival.example").see("> list widgets.rival.example").lack("widgets.example.com").press("esc")
		d.press(":", "statefuls").see("> list statefulsets").press("esc")
		d.goTo("pods").see("Problems").goTo("events").see("› Timeline").goTo("pod coredns").see("Container coredns")

		d.goTo("deploy games").see("deployments in games", "rounds").wantRows("rounds").lack("NAMESPACE").press("0").see("NAMESPACE", "kube-system coredns")
		// A namespace that is not watched is switched to, or its rows would have no health.
		d.goTo("ns games").see("namespace games").goTo("ds default").see("daemonsets in default", "> CRIT "+ingress)
		if watched := d.ui.cluster.view().Namespace; watched != "default" {
			t.Errorf("watching %q", watched)
		}
	})
}

func TestAListPutsProblemsFirstAndLeadsToTheirFix(t *testing.T) {
	t.Parallel()
	session(t, setup{}, func(d *driver) {
		d.goTo("ds").see("HEALTH↑ NAMESPACE NAME READY").press("S").see("HEALTH↓", "> ok").press("S").see("> CRIT")
		d.problem("myingress").see("Linkerd").press("enter").see("Cause", "Re-inject").press("esc", "i").see("Revisions").press("esc", "E")
		if page := d.ui.nav.top().(*objectScreen); page.focus != eventsPane || page.ref.Name != ingress {
			t.Errorf("E opened pane %d of %s", page.focus, page.ref)
		}
		d.goTo("po").problem("coredns").press("e")
		if edited := d.ui.nav.top().(*editScreen).ref; !cluster.Pods.Is(edited) {
			t.Errorf("e edits %s", edited)
		}
		d.wantNoWrites()
	})
}
