//go:build cluster

package cluster_test

import (
	"compress/gzip"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/test/harness"
	"github.com/podmend/podmend/test/secrets"
	"github.com/podmend/podmend/test/terminal"
)

var secretCases = map[string]func(*fixSite){
	"ordinary secrets stay hidden":    ordinarySecretsStayHidden,
	"a printed command keeps secrets": printedCommandKeepsTheSecret,
}

func (s *fixSite) wantNoSecret(where, text string) {
	s.t.Helper()
	for _, at := range secrets.Marked.FindAllStringIndex(text, 5) {
		s.t.Errorf("%s has a secret: %s", where, text[max(at[0]-80, 0):min(at[1]+30, len(text))])
	}
}

// wantNoSecretSaved reads every file below a folder, unpacking a snapshot.
func (s *fixSite) wantNoSecretSaved(pattern string) {
	s.t.Helper()
	files, _ := filepath.Glob(filepath.Join(s.Home, pattern))
	if len(files) == 0 {
		s.t.Fatalf("there is no %s", pattern)
	}
	for _, file := range files {
		text, err := os.ReadFile(file)
		s.must(err)
		if unpacked, err := gzip.NewReader(strings.NewReader(string(text))); err == nil {
			text, _ = io.ReadAll(unpacked)
		}
		s.wantNoSecret(file, string(text))
	}
}

// stageOrdinarySecrets rolls a healthy Deployment out to the one that is full of secrets.
func (s *fixSite) stageOrdinarySecrets() (found finding.Finding) {
	s.apply(`{"apiVersion": "apps/v1", "kind": "Deployment", "metadata": {"name": "leaky"}, "spec": {"selector": {"matchLabels": {"app": "leaky"}},
		"template": {"metadata": {"labels": {"app": "leaky"}}, "spec": {"terminationGracePeriodSeconds": 0,
		"containers": [{"name": "main", "image": "` + harness.Image + `", "command": ["sleep", "9999"]}]}}}}`)
	s.kubectl("rollout", "status", "deployment/leaky")
	_, objects, _ := strings.Cut(secrets.Ordinary, "---\n") // without its Namespace
	s.apply(strings.ReplaceAll(objects, "namespace: sec", "namespace: "+s.namespace))
	found = s.await("dependency-address-wrong")
	s.apply(`{"apiVersion": "v1", "kind": "Event", "metadata": {"name": "told"}, "type": "Warning", "reason": "Told",
		"involvedObject": {"apiVersion": "apps/v1", "kind": "Deployment", "namespace": "` + s.namespace + `", "name": "leaky"},
		"message": "the server refused LK16env9x and LK03props9x, then token=LK55event9x"}`)
	return found
}

func ordinarySecretsStayHidden(s *fixSite) {
	found := s.stageOrdinarySecrets()
	log, snapshot := filepath.Join(s.Home, "debug.log"), filepath.Join(s.Home, "snapshot.tar.gz")
	for _, format := range []string{"text", "json", "markdown"} {
		s.wantNoSecret("the scan as "+format, s.podmend(1, "@db:5432/x", "scan", "-o", format, "--log-file", log).Stdout)
	}
	ages := regexp.MustCompile(`\b(\d+[smh])+\b`)
	harness.Eventually(s.t, time.Minute, func() error { // the pod may restart in between
		live, _ := json.Marshal(s.Scan("-n", s.namespace).Findings)
		s.podmend(0, "", "snapshot", snapshot)
		saved, _ := json.Marshal(s.Scan("--from", snapshot).Findings)
		if ages.ReplaceAllString(string(live), "") != ages.ReplaceAllString(string(saved), "") {
			return fmt.Errorf("live: %s\nsaved: %s", live, saved)
		}
		return nil
	})
	s.wantNoSecretSaved("snapshot.tar.gz")

	ui := terminal.Start(s.t, s.Command("-n", s.namespace, "--log-file", log), terminal.Options{})
	ui.Resize(200, 300)
	ui.See(found.Headline).Press(enter).See("What changed", "[redacted]").Press(terminal.CtrlS).See("Saved /")
	ui.Press("l").See("using [redacted] and [redacted]", "FATAL cannot connect").Press(terminal.CtrlS).See("Saved /")
	ui.Press("T").See("the server refused [redacted] and [redacted]")
	ui.Press(esc).Lose("Timeline").Press(esc).Lose("Logs").Press("d", "w").See("PGPASSWORD: [redacted]", "Events:").Press(esc).Lose("Describe")
	for _, object := range []string{"configmap cfg", "deployment leaky"} {
		goTo(ui.Press("U").See("Unseen"), object).Press("y", "w").See("last-applied-configuration", "[redacted]").Press(esc).Lose("YAML")
		ui.Press("d", "w").See("Annotations:", "[redacted]", "Events:").Press(esc).Lose("Describe")
	}
	ui.See("the server refused [redacted]").Press("a").See("Actions").Press("roll", enter).See("Type yes", "--token", "[redacted]")
	s.wantNoSecret("the terminal", string(ui.Received()))
	agree(s.t, ui.Press(terminal.CtrlV).See("LK46arg9x"), "yes").See("✓ applied")

	undo := s.podmend(0, `"${HIDDEN_1:?}"`, "undo", "--dry-run", "--log-file", log)
	s.expect(undo, 0, "[redacted-new]", "-Xmx1g", "- --requirepass")
	s.wantNoSecret("the preview", undo.Stdout)
	s.wantNoSecret("the history", s.podmend(0, "leaky", "history").Stdout+s.podmend(0, "leaky", "history", "-o", "json").Stdout)
	for _, pattern := range []string{"debug.log", "state/podmend/logs/*", "state/podmend/reports/*", "state/podmend/walks/*.json"} {
		s.wantNoSecretSaved(pattern)
	}
}

func printedCommandKeepsTheSecret(s *fixSite) {
	const wrong, mended = "postgres://ledgr:5432/shop?password=LK01url9x", "postgres://ledger:5432/shop?password=LK01url9x"
	s.kubectl("create", "service", "clusterip", "ledger", "--tcp=5432")
	s.apply(fixWorkload("Deployment", "web", "", "", `containers: [{name: main, image: "`+harness.Image+`", `+
		`command: [sh, -c, 'echo "FATAL $DB_URL: dial tcp: lookup ledgr: no such host"; exit 1'], env: [{name: DB_URL, value: "`+wrong+`"}]}]`))
	found := s.await("dependency-address-wrong")
	if len(found.Fixes) == 0 {
		s.t.Fatalf("no fix in %+v", found)
	}
	s.podmend(2, "only stands for a hidden value", "fix", found.ID, "--yes", "--set", "value="+found.Fixes[0].Inputs[0].Default)

	preview := s.podmend(0, "+          value: postgres://ledger:5432/shop?password=[redacted]", "fix", found.ID, "--dry-run").Stdout
	s.wantNoSecret("the preview", preview)
	for _, try := range []struct{ setting, want string }{{"", wrong}, {"HIDDEN_1=LK01url9x; ", mended}} {
		command := exec.Command("sh", "-c", try.setting+regexp.MustCompile(`kubectl .* patch .*`).FindString(preview))
		command.Env = s.Env()
		if result := harness.Run(s.t, command); (result.Exit == 0) != (try.want == mended) {
			s.t.Error(result)
		}
		s.expectField("deployment/web", "{.spec.template.spec.containers[0].env[0].value}", try.want)
	}
}
