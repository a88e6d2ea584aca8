package labs_test

import (
	"bufio"
	"strings"
	"testing"
	"time"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/labs"
	"github.com/podmend/podmend/test/conformance"
)

func TestThePracticeClusterBehavesAsARealOneDoes(t *testing.T) {
	c := must(labs.Practice(t.Context(), must(builtin(t).Find("chat"))))
	defer c.Close()
	conformance.Run(t, conformance.Subject{
		Config: c.Config(), Namespace: "kube-public", Image: labs.DefaultImage,
		Eventually: func(t *testing.T, check func() error) {
			for deadline := c.Now().Add(time.Minute); check() != nil; c.Advance(time.Second) {
				if c.Now().After(deadline) {
					t.Fatal(check())
				}
			}
		},
	})
}

func TestEverythingInTheDemoCanBeDescribed(t *testing.T) {
	atDesk(t, "demo", nil, func(d desk) {
		view := d.session.State().View
		for _, kind := range cluster.Kinds() {
			for _, namespace := range view.NamespacesOf(kind) {
				for _, object := range view.Objects(kind, namespace) {
					if kind == cluster.Events.Kind {
						continue
					}
					if text, err := d.session.Source().Describe(d.Context(), cluster.RefOf(object)); err != nil || !strings.Contains(text, object.GetName()) {
						d.Errorf("%s: %v\n%s", cluster.RefOf(object), err, text)
					}
				}
			}
		}
	})
}

func TestALogCanBeFollowed(t *testing.T) {
	atDesk(t, "orders", must(builtin(t).Find("orders")), func(d desk) {
		pod := d.session.State().View.PodsOf(cluster.Deployments.Ref("lab-orders", "orders"))[0]
		log := must(d.session.Source().Log(d.Context(), cluster.LogRequest{
			Namespace: pod.Namespace, Pod: pod.Name, Container: "orders", TailLines: 1, Follow: true, Timestamps: true,
		}))
		defer log.Close()
		var last time.Time
		for lines, began := bufio.NewScanner(log), time.Now(); !last.After(began.Add(5 * time.Second)); {
			lines.Scan()
			stamp, text, _ := strings.Cut(lines.Text(), " ")
			at := must(time.Parse(time.RFC3339, stamp))
			if !at.After(last) || began.Sub(at) > 3*time.Second || !strings.Contains(text, "cannot connect") {
				d.Fatalf("after %s came %q", last, lines.Text())
			}
			last = at
		}
	})
}
