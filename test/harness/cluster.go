package harness

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/util/rand"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
)

// Image is the image that the rig's nodes hold from the start. Cluster.Images adds others.
const Image = "local.test/busybox:1"

// Cluster is one test's handle on the running rig.
type Cluster struct {
	// Context is the name of the kubeconfig's context.
	Context string
	// Dir holds the rig's files, audit.log among them.
	Dir        string
	Kubeconfig string
	// Home is this test's HOME; podmend's state is in Home/state and its settings in Home/config.
	Home   string
	Config *rest.Config
	Client kubernetes.Interface

	t testing.TB
}

var running struct{ up, shared bool }

// Shared gives a two-node cluster that other tests use too. Keep to a Namespace, and leave the rest as found.
func Shared(t testing.TB) *Cluster {
	t.Helper()
	if !running.shared {
		start(t, 2)
		running.shared = true
	}
	return attach(t)
}

// Fresh gives a new cluster that the test may break. With no nodes it is an API server alone.
func Fresh(t testing.TB, nodes int) *Cluster {
	t.Helper()
	start(t, nodes)
	return attach(t)
}

func start(t testing.TB, nodes int) {
	t.Helper()
	Binary(t) // so that compiling does not starve a starting cluster
	if err := script("rig", "down"); err != nil {
		t.Fatal(err)
	}
	running.up, running.shared = true, false
	if err := script("rig", "up", strconv.Itoa(nodes)); err != nil {
		t.Fatal(err)
	}
}

func stopRunning() error {
	if !running.up {
		return nil
	}
	return script("rig", "down")
}

func rigName() string { return cmp.Or(os.Getenv("RIG_NAME"), "podmend-test") }

func tools() string {
	folder := strings.TrimSuffix("/var/tmp/rig-tools-"+os.Getenv("RIG_KUBERNETES"), "-")
	return filepath.Join(cmp.Or(os.Getenv("RIG_TOOLS"), folder), "bin")
}

func script(name string, args ...string) error {
	command := exec.Command(filepath.Join(Root(), "test", "rig", name), args...)
	command.Env = append(os.Environ(), "RIG_AUDIT=1", "RIG_NAME="+rigName(), "RIG_PORT="+cmp.Or(os.Getenv("RIG_PORT"), "16444"))
	if output, err := command.CombinedOutput(); err != nil {
		return fmt.Errorf("%s %s: %w\n%s", name, strings.Join(args, " "), err, output)
	}
	return nil
}

func attach(t testing.TB) *Cluster {
	t.Helper()
	dir := filepath.Join("/var/tmp", rigName())
	c := &Cluster{Context: rigName(), Dir: dir, Kubeconfig: filepath.Join(dir, "kubeconfig"), Home: t.TempDir(), t: t}
	var err error
	if c.Config, err = clientcmd.BuildConfigFromFlags("", c.Kubeconfig); err != nil {
		t.Fatal(err)
	}
	// client-go caches transports by the authority's path, which the next cluster reuses.
	must(t, rest.LoadTLSFiles(c.Config))
	c.Config.CAFile, c.Config.QPS = "", -1
	if c.Client, err = kubernetes.NewForConfig(c.Config); err != nil {
		t.Fatal(err)
	}
	return c
}

// For gives the same cluster and Home to a subtest.
func (c *Cluster) For(t testing.TB) *Cluster {
	handle := *c
	handle.t = t
	return &handle
}

// Stage breaks a Fresh cluster as a documented case did: metallb, calico, cilium or linkerd.
func (c *Cluster) Stage(name string) {
	c.t.Helper()
	if err := script("stage", name); err != nil {
		c.t.Fatal(err)
	}
}

// Env is the environment in which podmend and kubectl see this cluster and nothing of the user's.
func (c *Cluster) Env() []string {
	return append(os.Environ(), "KUBECONFIG="+c.Kubeconfig, "HOME="+c.Home,
		"XDG_STATE_HOME="+filepath.Join(c.Home, "state"), "XDG_CONFIG_HOME="+filepath.Join(c.Home, "config"),
		"PATH="+tools()+string(os.PathListSeparator)+os.Getenv("PATH"))
}

// Command prepares podmend, for a test that gives it a terminal or signals. It dies with the test.
func (c *Cluster) Command(args ...string) *exec.Cmd {
	c.t.Helper()
	command := exec.CommandContext(c.t.Context(), Binary(c.t), args...)
	command.Env = c.Env()
	return command
}

// Podmend runs podmend to its end.
func (c *Cluster) Podmend(args ...string) Result {
	c.t.Helper()
	return Run(c.t, c.Command(args...))
}

// TryKubectl runs kubectl with the given standard input, whatever comes of it.
func (c *Cluster) TryKubectl(stdin string, args ...string) Result {
	c.t.Helper()
	command := exec.Command(filepath.Join(tools(), "kubectl"), args...)
	command.Env, command.Stdin = c.Env(), strings.NewReader(stdin)
	return Run(c.t, command)
}

// Kubectl runs kubectl, which must succeed, and gives its output.
func (c *Cluster) Kubectl(args ...string) string {
	c.t.Helper()
	return c.mustKubectl("", args...)
}

// Apply applies YAML in a namespace, or where the YAML says for "".
func (c *Cluster) Apply(namespace, manifest string) {
	c.t.Helper()
	c.mustKubectl(manifest, "apply", "--namespace="+namespace, "-f", "-")
}

func (c *Cluster) mustKubectl(stdin string, args ...string) string {
	c.t.Helper()
	result := c.TryKubectl(stdin, args...)
	if result.Exit != 0 {
		c.t.Fatalf("kubectl %s: %s", strings.Join(args, " "), result)
	}
	return result.Stdout
}

// Namespace makes a namespace that is ready for pods. Its deletion starts when the test ends.
func (c *Cluster) Namespace() string {
	c.t.Helper()
	name := "test-" + rand.String(5)
	c.Kubectl("create", "namespace", name)
	// The controller that would make this account is absent from an API server alone.
	c.TryKubectl("", "-n", name, "create", "serviceaccount", "default")
	c.t.Cleanup(func() { c.TryKubectl("", "delete", "namespace", name, "--wait=false") })
	return name
}

// Rig runs one of the rig's commands on the cluster, such as restart-kubelet.
func (c *Cluster) Rig(args ...string) {
	c.t.Helper()
	must(c.t, script("rig", args...))
}
