//go:build cluster

package cluster_test

import (
	"testing"

	"sigs.k8s.io/yaml"

	"github.com/podmend/podmend/internal/fixes"
	"github.com/podmend/podmend/test/harness"
)

// A claim can be expanded only while it is bound, which a restored one is not.
func init() { recoveredElsewhere = append(recoveredElsewhere, offer{"volume-full", "expand-claim"}) }

const programRepairs = `
- fix: set-heap
  cause: heap-exhausted
  objects:
    - apiVersion: v1
      kind: ConfigMap
      metadata: {name: source}
      data: {Main.java: "class Main { static byte[] held; public static void main(String[] a) throws Exception { held = new byte[100 << 20]; Thread.sleep(9999999); } }"}
  apps:
    - name: app
      run: exec java -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Xmx64m /app/Main.java
      container: {image: "local.test/java:1", resources: {limits: {memory: 512Mi}}, volumeMounts: [{name: source, mountPath: /app}]}
      pod: {volumes: [{name: source, configMap: {name: source}}]}
- fix: disable-service-links
  cause: app-error
  objects: [{apiVersion: v1, kind: Service, metadata: {name: db}, spec: {ports: [{port: 5432}]}}]
  apps: [{name: app, run: 'printf %d ${DB_PORT:-5432} && sleep 9999'}]
`

func TestFixesForWhatProgramsSay(t *testing.T) {
	harness.WriteSafety(t)
	var repairs []repair
	if err := yaml.UnmarshalStrict([]byte(programRepairs), &repairs); err != nil {
		t.Fatal(err)
	}
	c := harness.Fresh(t, 1)
	c.Images("java")
	c.Kubectl("create", "clusterrolebinding", "mender", "--clusterrole=cluster-admin", "--user=mender")
	cases := map[string]func(*fixSite){"a bound claim may be expanded": boundClaimMayBeExpanded}
	for _, r := range repairs {
		cases[r.Fix] = r.run
	}
	atFixSites(t, c, cases)
}

// The rig has no storage driver that could grow a volume, so the server only tries the change.
func boundClaimMayBeExpanded(s *fixSite) {
	s.Apply("shop", `---
{apiVersion: v1, kind: Namespace, metadata: {name: shop}}
---
{apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: growing}, provisioner: disks.example.com, allowVolumeExpansion: true}
---
{apiVersion: v1, kind: PersistentVolume, metadata: {name: disk}, spec: {storageClassName: growing, capacity: {storage: 1Gi},
  accessModes: [ReadWriteOnce], csi: {driver: disks.example.com, volumeHandle: disk}}}
---
{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data}, spec: {storageClassName: growing, volumeName: disk,
  accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}`)
	s.Kubectl("-n", "shop", "wait", "pvc/data", "--for=jsonpath={.status.phase}=Bound", "--timeout=2m")
	runner, err := fixes.NewRunner(s.Config, fixes.Options{Journal: fixes.MemoryJournal()})
	s.must(err)
	for _, state := range savedFaults(s) {
		for _, f := range state.Findings {
			if f.Cause == "volume-full" && len(f.Fixes) > 0 {
				_, err := runner.Preview(s.t.Context(), state.View, f.Fixes[0], nil)
				s.must(err)
				return
			}
		}
	}
	s.t.Error("no saved fault offers to expand a claim")
}
