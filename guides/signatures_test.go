package guides_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/podmend/podmend/guides"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/test/faults/written"
)

const teamSignatures = `
version: 1
id: ledger-messages
title: What the ledger says
signatures:
  - program: ledger
    pattern: '^journal (?P<journal>\S+) is sealed'
    remedy: Unseal it in the console.
    matches: ['2026-03-01 11:58:00 ERROR journal eu-1 is sealed']
    rejects: ['journal eu-1 is open']
  - program: ledger
    means: heap
    pattern: 'OutOfMemoryError: Java heap space'
    remedy: Lower the batch size.
    matches: ['java.lang.OutOfMemoryError: Java heap space']
`

func crashWith(t *testing.T, library *guides.Library, log string, objects ...string) finding.Finding {
	t.Helper()
	if len(objects) == 0 {
		objects = []string{"pod name=web is=crashing"}
	}
	findings := scan(t, written.Case{Objects: objects, Logs: map[string]string{"shop/web/main-previous": log}}, library).Findings
	if len(findings) != 1 {
		t.Fatalf("want one finding, got %+v", findings)
	}
	return findings[0]
}

func TestATeamsSignaturesComeFirstAndStayInItsLibrary(t *testing.T) {
	library := load(t, teamSignatures)
	for log, remedy := range map[string]string{
		"11:58:00 ERROR journal eu-1 is sealed\n11:58:00 INFO bye": "Unseal it in the console.",
		"java.lang.OutOfMemoryError: Java heap space":              "Lower the batch size.",
	} {
		if f := crashWith(t, library, log); !slices.Contains(f.Next, remedy) {
			t.Errorf("%q: the next steps are %q", log, f.Next)
		}
		if f := crashWith(t, guides.Builtin(), log); slices.Contains(f.Next, remedy) {
			t.Errorf("%q: the built-in guides have learned the team's remedy", log)
		}
	}
	if matches := library.Search("ERROR journal eu-2 is sealed"); len(matches) == 0 || matches[0].Guide != "ledger-messages" {
		t.Errorf("the pasted line finds %+v", matches)
	}
}

func TestLintRunsASignaturesExamples(t *testing.T) {
	for change, want := range map[[2]string]string{
		{"ERROR journal eu-1 is sealed", "ERROR journal is sealed"}: ":9: the signature does not match",
		{"eu-1 is open", "eu-1 is sealed"}:                          ":10: the signature matches",
		{"means: heap", "means: heep"}:                              `did you mean "heap"`,
		{"?P<journal>", "?P<pod>"}:                                  "podmend's own fact",
		{"    remedy: Lower the batch size.\n", ""}:                 "needs remedy",
		{"    pattern: 'OutOfMemoryError: Java heap space'\n", ""}:  "needs a pattern",
	} {
		file := filepath.Join(t.TempDir(), "ledger.yaml")
		if err := os.WriteFile(file, []byte(strings.Replace(teamSignatures, change[0], change[1], 1)), 0o600); err != nil {
			t.Fatal(err)
		}
		if _, mistakes := guides.Load(file); len(mistakes) != 1 || !strings.Contains(mistakes[0].String(), want) {
			t.Errorf("with %q: got %v, want %q", change[1], mistakes, want)
		}
	}
}

func TestAPastedMessageOfTheLibraryFindsItsGuide(t *testing.T) {
	const pasted = "2026-03-01 11:58:00 UTC [1] FATAL:  database files are incompatible with server"
	if matches := guides.Builtin().Search(pasted); len(matches) == 0 || matches[0].Guide != "program-log" {
		t.Errorf("it finds %+v", matches)
	}
}

func TestTheBadLineOfAConfigMapIsQuotedWithoutItsSecret(t *testing.T) {
	f := crashWith(t, guides.Builtin(), "fatal: /etc/app/app.ini:2: unexpected quote",
		`{apiVersion: v1, kind: ConfigMap, metadata: {name: app, namespace: shop}, data: {app.ini: "[db]\npassword = Zq81xWv3kTt7\n"}}`,
		"pod name=web is=crashing container=volumeMounts:_[{name:_app,_mountPath:_/etc/app}] spec=volumes:_[{name:_app,_configMap:_{name:_app}}]")
	last := f.Evidence[len(f.Evidence)-1].Text
	if !strings.HasPrefix(last, "line 2 of app.ini: password") || strings.Contains(last, "Zq81") {
		t.Errorf("the evidence ends in %q", last)
	}
}

func TestAdviceFitsTheObjects(t *testing.T) {
	const (
		noNetwork = "node name=n1 ready=False | container runtime network not ready: NetworkReady=false reason:NetworkPluginNotReady"
		noSandbox = "event about=web reason=FailedCreatePodSandBox | Failed to create pod sandbox: failed to setup network for sandbox: "
	)
	for name, c := range map[string]struct {
		objects    []string
		log        string
		want, none string
	}{
		"a ready agent": {[]string{noNetwork, "pod name=calico-node-a of=calico-node is=ready"}, "", "calico-node-a", "install"},
		"Weave": {[]string{"pod name=web of=weave-net is=crashing"}, "Network 10.32.0.0/12 overlaps with existing route 10.0.0.0/8 on host",
			"IPALLOC_RANGE", "pool"},
		"flannel with another range": {[]string{"pod name=web of=kube-flannel-ds is=crashing"},
			`Error registering network: subnet "10.244.0.0/16" specified in the flannel net config doesn't contain "10.0.1.0/24" PodCIDR of the "n1" node`,
			"net-conf.json", "allocate-node-cidrs"},
		"the AWS CNI": {[]string{"node name=n1", "pod name=web is=creating", noSandbox + "add cmd: failed to assign an IP address to container"}, "",
			"subnet", "leases"},
		"CRI-O": {[]string{"node name=n1 ready=False runtime=cri-o://1.30.1 | container runtime is down"}, "", "restart crio", "restart containerd"},
	} {
		f := crashWith(t, guides.Builtin(), c.log, c.objects...)
		if advice := f.Explanation + strings.Join(f.Next, "\n"); !strings.Contains(advice, c.want) || strings.Contains(advice, c.none) {
			t.Errorf("%s: want %q and no %q in %s", name, c.want, c.none, advice)
		}
	}
}
