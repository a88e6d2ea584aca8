package labs

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/labs/practicehost"
	"github.com/podmend/podmend/internal/text/shell"
	"github.com/podmend/podmend/internal/triage"
)

// folderPlaceholder stands for the practice host's folder in a lab's text.
const folderPlaceholder = "$LAB_FOLDER"

// OnHost reports whether the lab is on a practice host: a folder of a node's files, with no cluster.
func (l *Lab) OnHost() bool { return len(l.Host) > 0 }

// HostFolder is where a lab's practice host is kept, within podmend's state folder.
func (l *Lab) HostFolder(stateFolder string) string { return filepath.Join(stateFolder, "hosts", l.ID) }

// In gives the lab with a folder's path in its texts.
func (l *Lab) In(folder string) *Lab {
	placed, fill := *l, strings.NewReplacer(folderPlaceholder, shell.Quote(folder)).Replace
	placed.Briefing, placed.Debrief, placed.Hints, placed.Commands = fill(l.Briefing), fill(l.Debrief), nil, nil
	for _, hint := range l.Hints {
		placed.Hints = append(placed.Hints, fill(hint))
	}
	for _, command := range l.Commands {
		placed.Commands = append(placed.Commands, fill(command))
	}
	return &placed
}

// StageHost writes the lab's practice host into a new folder. If that fails, it leaves nothing.
func (l *Lab) StageHost(folder string, now time.Time) error {
	if _, err := os.Lstat(folder); err == nil {
		return fmt.Errorf("lab %s is already staged in %s; `podmend lab stop %[1]s` removes it", l.ID, folder)
	}
	node, err := practicehost.Open(folder, now)
	if err != nil {
		return err
	}
	if err = node.Fill(); err == nil {
		err = node.Apply(l.Host...)
	}
	if err = errors.Join(err, node.Close()); err != nil {
		return errors.Join(fmt.Errorf("lab %s was not started: %w", l.ID, err), os.RemoveAll(folder))
	}
	return nil
}

func (l *Lab) validateHost() error {
	for i, edit := range l.Host {
		if err := edit.Check(); err != nil {
			return fmt.Errorf("host %d: %w", i+1, err)
		}
	}
	for i, goal := range l.Goals {
		if ofHost := goal.Sound || goal.File != ""; goal.Cleared == "" && ofHost != l.OnHost() {
			return fmt.Errorf("check %d: sound and file go with host, and running, serving and gone with a cluster", i+1)
		}
	}
	return nil
}

// sound holds when nothing is wrong with the node, and nothing was deleted to get there.
func sound(state triage.State) error {
	h := state.View.Host()
	for _, name := range practicehost.Files() {
		if !h.Has(name) && (strings.HasPrefix(name, "/etc/kubernetes/") || slices.Contains(needed, name)) {
			return fmt.Errorf("%s is gone", name)
		}
	}
	if slices.ContainsFunc(state.Findings, func(f finding.Finding) bool { return f.Severity != finding.Info }) {
		return errors.New("not yet")
	}
	return nil
}

// needed are the files beside the manifests without which a diagnosis would only find nothing to judge.
var needed = []string{
	"/etc/containerd/config.toml", "/etc/fstab", "/etc/hosts", "/var/lib/kubelet/config.yaml",
	"/usr/lib/systemd/system/kubelet.service.d/10-kubeadm.conf",
}

func matches(state triage.State, file string, pattern *regexp.Regexp) error {
	if h := state.View.Host(); !h.Has(file) || pattern != nil && !pattern.MatchString(h.Files[file].Text) {
		return errors.New("not so")
	}
	return nil
}
