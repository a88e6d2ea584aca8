//go:build cluster

package cluster_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/test/harness"
)

func releaseCases() map[string]func(*fixSite) {
	cases := map[string]func(*fixSite){}
	for _, tool := range []string{helm3, helm4} {
		cases[tool+" is killed in an upgrade"] = func(s *fixSite) { aKilledUpgradeIsRolledBack(s.deployWith(tool)) }
		cases[tool+" fails in a hook"] = func(s *fixSite) { aFailedHookIsNamed(s.deployWith(tool)) }
	}
	return cases
}

const releasedSettings = "{apiVersion: v1, kind: ConfigMap, metadata: {name: settings}, data: {mode: live}}\n"

func upgradeHook(script string) string {
	return fmt.Sprintf(`---
apiVersion: batch/v1
kind: Job
metadata: {name: shop-migrate, annotations: {helm.sh/hook: pre-upgrade}}
spec: {backoffLimit: 0, template: {spec: {restartPolicy: Never, terminationGracePeriodSeconds: 0, %s}}}
`, oneBusybox(fmt.Sprintf("command: [sh, -c, %q]", script)))
}

var printedRollback = regexp.MustCompile("`helm ([^`]* rollback [^`]*)`")

// rollBackAsPrinted runs the finding's own command, while podmend watches.
func (d *deployment) rollBackAsPrinted(found finding.Finding) {
	d.t.Helper()
	printed := printedRollback.FindStringSubmatch(strings.Join(found.Next, "\n"))
	if printed == nil {
		d.t.Fatalf("no rollback in %q", found.Next)
	}
	end := d.meanwhile("By hand", "fix", found.ID, "--watch")
	command := exec.Command("sh", "-c", d.tool+" "+printed[1])
	command.Env = d.Env()
	d.expect(harness.Run(d.t, command), 0, "success")
	d.expect(end(), 0, "Recovered")
}

func aKilledUpgradeIsRolledBack(d *deployment) {
	d.deploy(releasedSettings)
	d.must(os.WriteFile(filepath.Join(d.chart, "templates", "all.yaml"), []byte(releasedSettings+upgradeHook("sleep 9999")), 0o600))
	upgrade := exec.Command("sh", "-c", "exec "+d.tool+` "$@"`, "helm", "-n", d.namespace, "upgrade", "shop", d.chart)
	upgrade.Env = d.Env()
	d.must(upgrade.Start())
	d.kubectl("wait", "--for=create", "--timeout=2m", "job/shop-migrate")
	d.must(upgrade.Process.Kill())
	_ = upgrade.Wait()
	d.expect(d.tryDeploy(releasedSettings), 1, "another operation (install/upgrade/rollback) is in progress")
	d.findsOnly(nil) // it may yet be at work

	// Helm dates its last write in a label, which saves waiting five minutes.
	const record = "sh.helm.release.v1.shop.v2"
	d.kubectl("label", "--overwrite", "secret", record, fmt.Sprint("modifiedAt=", time.Now().Add(-6*time.Minute).Unix()))
	requests := d.Audit()
	found := d.findsOnly([]string{"helm-release-stuck Secret/" + record + " warning likely release=shop status=pending-upgrade rollbackTo=1"})
	d.rollBackAsPrinted(found.Findings[0])
	d.deploy(releasedSettings)
	for _, request := range requests() {
		if request.Verb == "get" && strings.Contains(request.URI, "/secrets") {
			d.t.Errorf("podmend fetched a Secret: %s", request.URI)
		}
	}
}

func aFailedHookIsNamed(d *deployment) {
	d.deploy(releasedSettings)
	d.expect(d.tryDeploy(releasedSettings+upgradeHook("echo 'ERROR: column total already exists'; exit 1")), 1, "UPGRADE FAILED")
	found := d.findsOnly([]string{"helm-release-failed Job/shop-migrate warning confirmed >Secret/sh.helm.release.v1.shop.v2 ~pre-upgrade ~column"})
	d.rollBackAsPrinted(found.Findings[0])
}
