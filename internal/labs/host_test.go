package labs_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/podmend/podmend/guides"
	"github.com/podmend/podmend/internal/cluster/host/local"
	"github.com/podmend/podmend/internal/labs"
	"github.com/podmend/podmend/internal/labs/practicehost"
	"github.com/podmend/podmend/internal/triage"
)

type edit = practicehost.Edit

const apiServer = "/etc/kubernetes/manifests/kube-apiserver.yaml"

// hostAttempts are, for each lab, something that only hides the fault, and a repair.
var hostAttempts = map[string]struct{ wrong, right []edit }{
	"cp-plugin": {
		[]edit{{File: apiServer, Replace: "   - --enable-admission-plugins=NodeRestriction,AlwaysPullImages\n", With: ""}},
		[]edit{{File: apiServer, Replace: "   - --enable-admission-plugins=", With: "    - --enable-admission-plugins="}},
	},
	"cp-audit": {
		[]edit{{File: apiServer, Replace: "    - --audit-policy-file", With: "#    - --audit-policy-file"}},
		[]edit{
			{File: apiServer, Replace: "    volumeMounts:\n", With: "    volumeMounts:\n    - {name: audit, mountPath: /etc/kubernetes/audit}\n"},
			{File: apiServer, Replace: "  volumes:\n", With: "  volumes:\n  - {name: audit, hostPath: {path: /etc/kubernetes/audit}}\n"},
		},
	},
	"cp-tidy": {
		[]edit{{File: "/etc/kubernetes/manifests/etcd.yaml", Delete: true}},
		[]edit{{File: apiServer, Replace: ":2380", With: ":2379"}},
	},
	"cp-anniversary": {
		[]edit{{File: "/etc/kubernetes/pki/custom", Delete: true}},
		[]edit{{File: apiServer, Replace: "pki/custom/", With: "pki/"}, {File: apiServer, Replace: "pki/custom/", With: "pki/"}},
	},
	"cp-reboot": {
		[]edit{{File: "/etc/fstab", Write: new("")}},
		[]edit{{File: "/etc/fstab", Replace: "/swap.img", With: "# /swap.img"}},
	},
	"cp-defaults": {
		[]edit{{File: "/etc/containerd/config.toml", Delete: true}},
		[]edit{{File: "/etc/containerd/config.toml", Replace: "= false", With: "= true"}},
	},
	"cp-maintenance": {
		[]edit{{File: "/var/log/syslog", Delete: true}},
		[]edit{{File: "/etc/systemd/system/kubelet.service", Delete: true}},
	},
	"cp-binaries": {
		[]edit{{File: "/usr/lib/systemd/system/kubelet.service.d", Delete: true}},
		[]edit{{File: "/usr/lib/systemd/system/kubelet.service.d/10-kubeadm.conf", Replace: "/usr/local/bin", With: "/usr/bin"}},
	},
}

// hostAfter stages a lab, edits it some time later, and diagnoses it.
func hostAfter(t *testing.T, lab *labs.Lab, edits ...edit) triage.State {
	t.Helper()
	folder := filepath.Join(t.TempDir(), "host")
	if err := lab.StageHost(folder, time.Now().Add(-time.Minute)); err != nil {
		t.Fatal(err)
	}
	node := must(practicehost.Open(folder, time.Now()))
	defer node.Close()
	if err := node.Apply(edits...); err != nil {
		t.Fatal(err)
	}
	return must(triage.Once(t.Context(), must(local.Folder(t.Context(), folder, time.Time{})), guides.Builtin()))
}

func TestEveryHostLabIsMendedWithAnEditor(t *testing.T) {
	all := slices.DeleteFunc(slices.Clone(builtin(t).All()), func(lab *labs.Lab) bool { return !lab.OnHost() })
	if len(all) != len(hostAttempts) {
		t.Fatalf("%d labs, and attempts at %d", len(all), len(hostAttempts))
	}
	for _, lab := range all {
		start, tries := hostAfter(t, lab), hostAttempts[lab.ID]
		if len(start.Findings) != 1 || start.Findings[0].Cause != lab.Causes[0] || lab.Check(start).Repaired {
			t.Errorf("%s starts with %+v", lab.ID, start.Findings)
		}
		if lab.Check(hostAfter(t, lab, tries.wrong...)).Repaired {
			t.Errorf("%s passes what only hides its fault", lab.ID)
		}
		if mended := hostAfter(t, lab, tries.right...); !lab.Check(mended).Repaired {
			t.Errorf("%s fails its repair: %+v, %+v", lab.ID, lab.Check(mended), mended.Findings)
		}
	}
}

func TestMistakesInAHostLabAreNamed(t *testing.T) {
	const head = "{version: 1, title: a, level: easy, briefing: a, hints: [a], debrief: a, "
	for text, want := range map[string]string{
		"host: [{file: etc/fstab, delete: true}], check: [{sound: true}]}":           "host 1: file must be a path on the node",
		"host: [{file: /etc/fstab}], check: [{sound: true}]}":                        "host 1: set one of",
		"host: [{file: /etc/fstab, delete: true}], check: [{gone: Pod/web}]}":        "check 1: sound and file go with host",
		"check: [{sound: true}]}":                                                    "check 1: sound and file go with host",
		"host: [{file: /etc/fstab, replace: nothing such}], check: [{sound: true}]}": `/etc/fstab: it does not hold "nothing such"`,
	} {
		folder, staged := filepath.Join(t.TempDir(), "own"), filepath.Join(t.TempDir(), "host")
		if err := os.Mkdir(folder, 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(filepath.Join(folder, "lab.yaml"), []byte(head+text), 0o600); err != nil {
			t.Fatal(err)
		}
		catalogue, mistakes := labs.Load(folder)
		if len(mistakes) == 0 {
			mistakes = []error{must(catalogue.Find("own")).StageHost(staged, time.Now())}
		}
		if _, err := os.Stat(staged); mistakes[0] == nil || !strings.Contains(mistakes[0].Error(), want) || err == nil {
			t.Errorf("%s: want %q and no folder, got %v", text, want, mistakes)
		}
	}
}
