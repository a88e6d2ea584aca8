// Package practicehost writes the files of a kubeadm control-plane node into a folder, to be broken and mended with an editor.
//
// The manifests and the kubelet's configuration are as kubeadm 1.34 writes them. The certificates are made anew each time.
package practicehost

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"strings"
	"time"
)

//go:embed files
var embedded embed.FS

// Host is a folder that stands for a node's root.
type Host struct {
	root *os.Root
	// now is when it was set up.
	now time.Time
}

// Open makes the folder, if need be. No edit reaches beyond it.
func Open(folder string, now time.Time) (*Host, error) {
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return nil, err
	}
	root, err := os.OpenRoot(folder)
	return &Host{root: root, now: now}, err
}

// Close lets go of the folder.
func (h *Host) Close() error { return h.root.Close() }

// Fill writes each file of a sound node that the folder lacks, so it can also complete what kubeadm has written.
func (h *Host) Fill() error {
	for _, name := range Files() {
		if text, _ := embedded.ReadFile("files" + name); !h.has(name) {
			if err := h.write(name, text); err != nil {
				return err
			}
		}
	}
	if !h.has(pki) {
		return h.writeCertificates()
	}
	return fs.WalkDir(h.root.FS(), ".", func(name string, _ fs.DirEntry, _ error) error { return h.backdate(name) })
}

// Files lists the files of a sound node, but for its certificates and kubeconfigs.
func Files() (names []string) {
	_ = fs.WalkDir(embedded, "files", func(name string, entry fs.DirEntry, _ error) error {
		if !entry.IsDir() {
			names = append(names, strings.TrimPrefix(name, "files"))
		}
		return nil
	})
	return names
}

func local(name string) string { return strings.TrimPrefix(path.Clean("/"+name), "/") }

func (h *Host) has(name string) bool {
	_, err := h.root.Lstat(local(name))
	return err == nil
}

func (h *Host) read(name string) ([]byte, error) { return h.root.ReadFile(local(name)) }

// staged is how long before now the files are dated, so that any edit is plainly later than the logs.
const staged = 10 * time.Minute

func (h *Host) write(name string, text []byte) error {
	name = local(name)
	return errors.Join(h.root.MkdirAll(path.Dir(name), 0o700), h.root.WriteFile(name, text, 0o600),
		h.backdate(name), h.backdate(path.Dir(name)))
}

func (h *Host) backdate(name string) error {
	return h.root.Chtimes(name, h.now.Add(-staged), h.now.Add(-staged))
}

// Edit is one change to a file of the node. The changes that it sets are made in the order of its fields.
type Edit struct {
	File string `yaml:"file"`
	// Copy names the file whose text it takes.
	Copy string `yaml:"copy"`
	// Write is its whole text. In that, and in Append, $LAB_TIME is when the fault began.
	Write  *string `yaml:"write"`
	Append string  `yaml:"append"`
	// Replace must be in it, and the first one becomes With.
	Replace string `yaml:"replace"`
	With    string `yaml:"with"`
	// Valid has the certificate in it signed anew, from and until so many days from now.
	Valid  []int `yaml:"valid"`
	Delete bool  `yaml:"delete"`
}

// Check says what is wrong with how an edit is written.
func (e Edit) Check() error {
	switch {
	case !path.IsAbs(e.File):
		return errors.New("file must be a path on the node, such as /etc/fstab")
	case e.Valid != nil && len(e.Valid) != 2:
		return errors.New("valid takes two numbers of days, such as [-400, -35]")
	case e.Copy+e.Append+e.Replace == "" && e.Write == nil && e.Valid == nil && !e.Delete:
		return errors.New("set one of copy, write, append, replace, valid and delete")
	}
	return nil
}

// Apply makes edits, one after another.
func (h *Host) Apply(edits ...Edit) error {
	for _, edit := range edits {
		if err := h.apply(edit); err != nil {
			return fmt.Errorf("%s: %w", edit.File, err)
		}
	}
	return nil
}

func (h *Host) apply(edit Edit) error {
	if edit.Delete {
		return h.root.RemoveAll(local(edit.File))
	}
	source := edit.File
	if edit.Copy != "" {
		source = edit.Copy
	}
	raw, err := h.read(source)
	if err != nil && (edit.Copy != "" || edit.Write == nil && edit.Append == "") {
		return err
	}
	text, dated := string(raw), strings.NewReplacer("$LAB_TIME", h.now.Add(-staged).UTC().Format(time.RFC3339Nano))
	if edit.Write != nil {
		text = dated.Replace(*edit.Write)
	}
	if text += dated.Replace(edit.Append); !strings.Contains(text, edit.Replace) {
		return fmt.Errorf("it does not hold %q", edit.Replace)
	}
	if edit.Replace != "" {
		text = strings.Replace(text, edit.Replace, edit.With, 1)
	}
	if raw = []byte(text); edit.Valid != nil {
		if raw, err = h.redate(raw, h.now.AddDate(0, 0, edit.Valid[0]), h.now.AddDate(0, 0, edit.Valid[1])); err != nil {
			return err
		}
	}
	return h.write(edit.File, raw)
}
