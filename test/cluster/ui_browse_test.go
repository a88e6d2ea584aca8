//go:build cluster

package cluster_test

import (
	"fmt"
	"testing"

	"github.com/podmend/podmend/test/harness"
	"github.com/podmend/podmend/test/terminal"
)

const kilnDefinition = `
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: kilns.browse.podmend.test}
spec:
  group: browse.podmend.test
  scope: Namespaced
  names: {plural: kilns, kind: Kiln, shortNames: [kl]}
  versions:
  - name: v1
    served: true
    storage: true
    schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}
    additionalPrinterColumns:
    - {name: Degrees, type: integer, jsonPath: .spec.degrees}
    - {name: Login, type: string, jsonPath: .spec.password, priority: 1}
`

func browsesACustomKind(t *testing.T, c *harness.Cluster) {
	namespace := c.Namespace()
	c.Apply(namespace, kilnDefinition)
	defer c.Kubectl("delete", "crd", "kilns.browse.podmend.test")
	c.Kubectl("wait", "--for=condition=Established", "crd/kilns.browse.podmend.test")
	fire := func(name string, degrees int) {
		c.Apply(namespace, fmt.Sprintf(`{"apiVersion": "browse.podmend.test/v1", "kind": "Kiln", "metadata": {"name": %q},
			"spec": {"degrees": %d, "password": "hunter2-Xk29"}}`, name, degrees))
	}
	fire("bisque", 950)
	command, audit := c.Command("-n", namespace), c.Audit()
	ui := terminal.Start(t, command, terminal.Options{Env: []string{"KUBE_EDITOR=sed -i s/1060/1100/"}}).See("● live")

	ui.Press(":", "kl").See("Kiln, kl").Press(enter).See("DEGREES", "bisque", "950")
	fire("bisque", 1060)
	fire("glaze", 1280)
	ui.See("1060", "glaze").Press("\x17").See("LOGIN", "[redacted]") // ctrl+w
	ui.Press("e").See("degrees: 1100", "Type bisque")
	wantNoWrites(t, audit())
	agree(t, ui, "bisque").See("✓ applied")
	goTo(ui, "kilns").See("DEGREES", "1100")
	c.Kubectl("-n", namespace, "delete", "kiln", "glaze")
	ui.Lose("glaze")
}
