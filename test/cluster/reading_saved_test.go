//go:build cluster

package cluster_test

import (
	"compress/gzip"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/podmend/podmend/test/harness"
)

func checkSnapshot(t *testing.T, c *harness.Cluster) {
	file := filepath.Join(t.TempDir(), "shop.tar.gz")
	// Ages move on between a scan and a snapshot; all else must be equal, unless the pod restarts in between.
	ages := regexp.MustCompile(`\b(\d+[smh])+\b|\d+ (second|minute)s?`)
	timeless := func(scan harness.Scan) string {
		findings, _ := json.Marshal(scan.Findings)
		return ages.ReplaceAllString(string(findings), "AGE")
	}
	harness.Eventually(t, 2*time.Minute, func() error {
		live := c.Scan()
		if result := c.Podmend("snapshot", file); result.Exit != 0 {
			t.Fatal(result)
		}
		saved := c.Scan("--from", file)
		if timeless(live) != timeless(saved) || !reflect.DeepEqual(live.Unseen, saved.Unseen) {
			return fmt.Errorf("live: %s\nsaved: %s", live.Stdout, saved.Stdout)
		}
		wantShopFindings(t, saved)
		return nil
	})

	packed, err := os.Open(file)
	if err != nil {
		t.Fatal(err)
	}
	defer packed.Close()
	if info, _ := packed.Stat(); info.Mode().Perm() != 0o600 {
		t.Errorf("the snapshot's mode is %s", info.Mode())
	}
	unpacked, err := gzip.NewReader(packed)
	if err != nil {
		t.Fatal(err)
	}
	content, _ := io.ReadAll(unpacked)
	outputs := map[string]string{"snapshot": string(content)}
	for _, format := range []string{"text", "json", "markdown"} {
		outputs[format] = c.Podmend("scan", "-o", format).Stdout
	}
	for name, text := range outputs {
		if strings.Contains(text, shopSecret) || !strings.Contains(text, "the ledger is corrupt near") {
			t.Errorf("the %s should hold the log line without the password", name)
		}
	}
}

func checkKubectlOutput(t *testing.T, c *harness.Cluster) {
	folder := t.TempDir()
	saved := func(name string, args ...string) string {
		file := filepath.Join(folder, name)
		if err := os.WriteFile(file, []byte(c.Kubectl(args...)), 0o600); err != nil {
			t.Fatal(err)
		}
		return file
	}
	dump := filepath.Join(folder, "dump")
	c.Kubectl("cluster-info", "dump", "-A", "--output-directory", dump)
	for _, from := range []string{dump, saved("dump.txt", "cluster-info", "dump", "-A"), saved("dump.yaml", "cluster-info", "dump", "-A", "-o", "yaml")} {
		scan := c.Scan("--from", from)
		if wantShopFindings(t, scan); !strings.Contains(scan.Stdout, "the ledger is corrupt") {
			t.Errorf("the log in %s was not read: %s", from, scan.Stdout)
		}
	}
	for _, format := range []string{"yaml", "json"} {
		scan := c.Scan("--from", saved("get."+format, "get", "all,nodes,events,endpointslices,pvc", "-A", "-o", format))
		if wantShopFindings(t, scan); unseenOf(scan)["logs"] != "not captured" {
			t.Errorf("unseen: %v", scan.Unseen)
		}
	}
	for _, from := range []string{saved("table", "get", "pods", "-A"), saved("prose", "-n", "shop", "describe", "pods")} {
		if result := c.Podmend("scan", "--from", from); result.Exit != 2 || !strings.Contains(result.Stderr, "-o yaml") {
			t.Error(result)
		}
	}
}
