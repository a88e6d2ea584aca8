//go:build cluster

package cluster_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/podmend/podmend/test/harness"
	"github.com/podmend/podmend/test/terminal"
)

// manualFault is the fault that the manual's examples speak of: it needs more than 24Mi, and less than 128Mi.
const manualFault = `
apiVersion: apps/v1
kind: Deployment
metadata: {name: thumbnailer}
spec:
  selector: {matchLabels: {app: thumbnailer}}
  template:
    metadata: {labels: {app: thumbnailer}}
    spec:
      terminationGracePeriodSeconds: 1
      containers:
      - {name: main, image: local.test/busybox:1, resources: {limits: {memory: 24Mi}},
         command: [sh, -c, 'dd if=/dev/zero of=/dev/null bs=30M count=1 && exec sleep 999999']}
`

// manualShop is what the examples of a trace speak of: its Service sends traffic to the wrong port.
const manualShop = `
apiVersion: apps/v1
kind: Deployment
metadata: {name: checkout}
spec:
  selector: {matchLabels: {app: checkout}}
  template:
    metadata: {labels: {app: checkout}}
    spec:
      terminationGracePeriodSeconds: 1
      containers:
      - {name: main, image: local.test/busybox:1, ports: [{containerPort: 8080}], readinessProbe: {tcpSocket: {port: 8080}, periodSeconds: 2},
         command: [sh, -c, 'touch /tmp/checkout && exec httpd -f -p 8080 -h /tmp']}
---
{apiVersion: v1, kind: Service, metadata: {name: checkout}, spec: {selector: {app: checkout}, ports: [{port: 80, targetPort: 80}]}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: shop}
spec:
  rules:
  - host: shop.example.com
    http: {paths: [{path: /checkout, pathType: Prefix, backend: {service: {name: checkout, port: {number: 80}}}}]}
`

var (
	shellBlock  = regexp.MustCompile("(?ms)^```(?:sh|bash|shell)\n(.*?)^```")
	runsPodmend = regexp.MustCompile(`(^|\| )(bin/|kubectl )?podmend( |$)`)
	reports     = regexp.MustCompile(` (scan|trace|lab check)`)
	placeholder = regexp.MustCompile(` [A-Z]{3,}(/[A-Z]+)?(\s|$)`)
)

// commandsOf lists the lines of a page's shell blocks that run podmend.
func commandsOf(t *testing.T, page string) []string {
	text, err := os.ReadFile(page)
	if err != nil {
		t.Fatal(err)
	}
	var commands []string
	for _, block := range shellBlock.FindAllStringSubmatch(string(text), -1) {
		for line := range strings.Lines(strings.ReplaceAll(block[1], "\\\n", " ")) {
			line, _, _ = strings.Cut(line, " #")
			if line = strings.TrimSpace(line); runsPodmend.MatchString(line) {
				commands = append(commands, line)
			}
		}
	}
	return commands
}

// TestTheManualsCommandsRun runs each page's commands in order, as if from the top of a clone.
func TestTheManualsCommandsRun(t *testing.T) {
	harness.WriteSafety(t)
	c := harness.Shared(t)
	c.Kubectl("create", "namespace", "shop")
	defer c.Kubectl("delete", "namespace", "shop", "--wait=false")
	c.Apply("shop", manualFault+"---"+manualShop)

	pages, _ := filepath.Glob(filepath.Join(harness.Root(), "docs", "*.md"))
	readme, _ := filepath.Glob(filepath.Join(harness.Root(), "README.md"))
	ran := 0
	for _, page := range append(readme, pages...) {
		t.Run(filepath.Base(page), func(t *testing.T) {
			folder := likeAClone(t)
			for _, line := range commandsOf(t, page) {
				runFromManual(t, c.For(t), folder, line)
				ran++
			}
		})
	}
	if ran < len(pages) {
		t.Errorf("only %d commands were found in %d pages", ran, len(pages))
	}
}

func likeAClone(t *testing.T) string {
	folder := t.TempDir()
	_ = os.Mkdir(filepath.Join(folder, "bin"), 0o700)
	for name, target := range map[string]string{
		"docs": filepath.Join(harness.Root(), "docs"), "test": filepath.Join(harness.Root(), "test"),
		"bin/podmend": harness.Binary(t), "bin/kubectl-podmend": harness.Binary(t),
	} {
		if err := os.Symlink(target, filepath.Join(folder, name)); err != nil {
			t.Fatal(err)
		}
	}
	return folder
}

func runFromManual(t *testing.T, c *harness.Cluster, folder, line string) {
	if placeholder.MatchString(line) {
		line += " --help" // which still checks the command and its flags
	} else if strings.Contains(line, "oom-killed:") {
		c.AwaitFinding("oom-killed", "-n", "shop")
	} else if strings.Contains(line, "service-port-mismatch:") {
		c.AwaitFinding("service-port-mismatch", "-n", "shop")
	}
	command := func() *exec.Cmd {
		command := exec.CommandContext(t.Context(), "bash", "-c", `PATH=$PWD/bin:$PATH; `+line)
		command.Dir, command.Env = folder, c.Env()
		return command
	}
	result := harness.Run(t, command())
	switch {
	case result.Exit == 0, result.Exit == 1 && reports.MatchString(line):
	case strings.Contains(result.Stderr, "the UI needs a terminal"):
		if code := terminal.Start(t, command(), terminal.Options{}).See("podmend").Press("\x03").Exit(); code != 0 {
			t.Errorf("%s: exit %d", line, code)
		}
	case strings.Contains(result.Stderr, "--yes") && !strings.Contains(line, "--yes"): // a person would confirm here
		runFromManual(t, c, folder, line+" --yes")
	default:
		t.Errorf("%s: %s", line, result)
	}
}
