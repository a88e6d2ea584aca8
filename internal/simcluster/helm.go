package simcluster

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/simcluster/api"
)

// workstation is the machine on which helm runs.
const workstation = "workstation"

// A release is the records that Helm's configmap driver keeps of one release, oldest first. Only their labels are simulated.
type release []*corev1.ConfigMap

func (c *Cluster) releases() (releases []release) {
	for _, record := range api.List(c.store, cluster.ConfigMaps, "") {
		name, _, isRecord := cluster.RevisionIn(record)
		if !isRecord {
			continue
		}
		at := slices.IndexFunc(releases, func(r release) bool { return r[0].Namespace == record.Namespace && r.name() == name })
		if at < 0 {
			at, releases = len(releases), append(releases, nil)
		}
		releases[at] = append(releases[at], record)
		slices.SortFunc(releases[at], func(a, b *corev1.ConfigMap) int { return cmp.Compare(recorded(a).Number, recorded(b).Number) })
	}
	return releases
}

func (r release) name() string { return r[0].Labels["name"] }

func (r release) newest() cluster.ReleaseRevision { return recorded(r[len(r)-1]) }

func recorded(record *corev1.ConfigMap) cluster.ReleaseRevision {
	_, revision, _ := cluster.RevisionIn(record)
	return revision
}

// helmCommands lists what can be done to each release. Not every command helps.
func (c *Cluster) helmCommands() (commands []hostCommand) {
	for _, r := range c.releases() {
		add := func(words string, run func() string) {
			commands = append(commands, hostCommand{"helm -n " + r[0].Namespace + " " + words, func(*host) string { return run() }})
		}
		add("history "+r.name(), r.history)
		add("upgrade "+r.name()+" ./chart", func() string {
			if r.newest().Underway() {
				return "Error: UPGRADE FAILED: another operation (install/upgrade/rollback) is in progress"
			}
			c.deploy(r)
			return fmt.Sprintf("Release %q has been upgraded. Happy Helming!", r.name())
		})
		for _, record := range r[:len(r)-1] {
			add(fmt.Sprint("rollback ", r.name(), " ", recorded(record).Number), func() string {
				c.deploy(r)
				return "Rollback was a success! Happy Helming!"
			})
		}
	}
	return commands
}

func (r release) history() string {
	lines := []string{fmt.Sprintf("%-10s%-26s%s", "REVISION", "UPDATED", "STATUS")}
	for _, record := range r {
		revision := recorded(record)
		lines = append(lines, fmt.Sprintf("%-10d%-26s%s", revision.Number, revision.Written.UTC().Format(time.ANSIC), revision.Status))
	}
	return strings.Join(lines, "\n")
}

// deploy records a new revision as deployed.
func (c *Cluster) deploy(r release) {
	for _, record := range only(r, func(record *corev1.ConfigMap) bool { return record.Labels["status"] == "deployed" }) {
		api.Change(c.store, record, func(record *corev1.ConfigMap) { record.Labels["status"] = "superseded" })
	}
	number := strconv.Itoa(r.newest().Number + 1)
	_ = c.store.Create(&corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{ // the name is new, and the namespace is there
		Namespace: r[0].Namespace, Name: "sh.helm.release.v1." + r.name() + ".v" + number,
		Labels: map[string]string{"owner": "helm", "name": r.name(), "version": number, "status": "deployed"},
	}})
}
