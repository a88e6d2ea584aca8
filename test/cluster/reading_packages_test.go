//go:build cluster

package cluster_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/podmend/podmend/test/harness"
)

// checkPackages packs the binary as make dist does, and runs what comes out of the archive and the .deb.
func checkPackages(t *testing.T, c *harness.Cluster) {
	folder := t.TempDir()
	shell := func(script string) harness.Result {
		command := exec.Command("bash", "-euc", `PATH=$PWD/deb/usr/bin:$PATH; `+script)
		command.Dir, command.Env = folder, append(c.Env(), "ROOT="+harness.Root(), "BINARY="+harness.Binary(t), "PLATFORM=linux_"+runtime.GOARCH)
		return harness.Run(t, command)
	}
	if result := shell(`mkdir -p build/$PLATFORM archive; cp "$BINARY" build/$PLATFORM/podmend
		"$ROOT/.ci/package" v1.2.3 build dist
		(cd dist; sha256sum -c checksums.txt; grep "$(sha256sum <podmend_v1.2.3_$PLATFORM.tar.gz | cut -c1-64)" podmend.yaml)
		tar -C archive -xzf dist/podmend_v1.2.3_$PLATFORM.tar.gz
		dpkg-deb -x dist/podmend_1.2.3_*.deb deb`); result.Exit != 0 {
		t.Fatal(result)
	}
	if _, err := os.Stat(filepath.Join(folder, "archive", "LICENSE")); err != nil {
		t.Error(err)
	}
	const found = "app-error:shop/Deployment/orders"
	for script, want := range map[string]string{
		"archive/podmend scan":                 found,
		"podmend scan":                         found,
		"kubectl podmend scan -n shop":         found,
		"kubectl podmend scan --help":          "kubectl podmend scan [flags]",
		"kubectl __complete podmend sn":        "snapshot",
		"KUBECONFIG=/dev/null podmend version": "podmend ",
	} {
		if result := shell(script); result.Exit > 1 || !strings.Contains(result.Stdout, want) {
			t.Errorf("%s: %s", script, result)
		}
	}
}
