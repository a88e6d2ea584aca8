package host

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/podmend/podmend/internal/finding"
)

// Machine is a node's file system and, unless it is only a folder, its programs and its runtime. It can only be read.
type Machine interface {
	// Stat tells whether a path is there, following links.
	Stat(name string) File
	// Open is Stat with a folder's names or a file's text. Of a log it gives only the end.
	Open(name string, log bool) File
	Disk(name string) Disk
	Processes(names []string) []Process
	Run(command Command) Output
	AskRuntime(socket string) RuntimeAnswer
}

// reader asks a Machine each question once, and keeps the answers in a Capture. Without a Machine it answers from the Capture.
type reader struct {
	*Capture
	machine Machine
	unseen  []finding.Unseen
}

func recall[T any](r *reader, answers *map[string]T, question string, ask func() T) T {
	answer, known := (*answers)[question]
	if !known && r.machine != nil {
		if answer = ask(); *answers == nil {
			*answers = map[string]T{}
		}
		(*answers)[question] = answer
	}
	return answer
}

func (r *reader) miss(what, why string) {
	if !slices.ContainsFunc(r.unseen, func(gap finding.Unseen) bool { return gap.What == what }) {
		r.unseen = append(r.unseen, finding.Unseen{What: what, Why: why})
	}
}

func (r *reader) stat(name string) File {
	if !path.IsAbs(name) {
		return File{}
	}
	file := recall(r, &r.Files, name, func() File { return r.machine.Stat(name) })
	if file.Presence == Unreadable {
		r.miss(name, file.Why)
	}
	return file
}

// reading says how a file is read.
type reading struct {
	log bool
	// keep gives the part of the text that is kept. With harmless, that part can hold no secret.
	keep     func(text string) (string, error)
	harmless bool
}

func (r *reader) open(name string, how reading) File {
	if file := r.stat(name); file.Presence == Present && !file.Opened && r.machine != nil {
		file = r.machine.Open(name, how.log)
		if file.Opened = true; how.keep != nil && file.Presence == Present && !file.Folder {
			var err error
			if file.Text, err = how.keep(file.Text); err != nil {
				file.Fault = err.Error()
			}
			file.Distilled = how.harmless
		} else {
			file.Text = withoutKeys(file.Text)
		}
		r.Files[name] = file
	}
	return r.stat(name)
}

func (r *reader) read(name string) File { return r.open(name, reading{}) }

// expect reports whether a file that a node normally has is there. Below a folder, one that is not may just not have been copied.
func (r *reader) expect(name string) bool {
	presence := r.stat(name).Presence
	if presence == Absent && r.Root != "" {
		r.miss(name, "not among the files")
	}
	return presence == Present
}

// list gives the paths in a folder whose names match a pattern, sorted.
func (r *reader) list(folder, pattern string) (paths []string) {
	if !r.stat(folder).Folder {
		return nil
	}
	for _, name := range r.read(folder).Names {
		if matched, _ := path.Match(pattern, name); matched {
			paths = append(paths, path.Join(folder, name))
		}
	}
	return paths
}

// dropIns lists the files of several folders by name, as systemd does. Of two with one name, that in the earlier folder counts.
func (r *reader) dropIns(pattern string, folders ...string) (paths []string) {
	byName := map[string]string{}
	for _, folder := range slices.Backward(folders) {
		for _, file := range r.list(folder, pattern) {
			byName[path.Base(file)] = file
		}
	}
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		paths = append(paths, byName[name])
	}
	return paths
}

// seek looks for a file that another names and, if it is not there, at the names beside it.
func (r *reader) seek(name string) {
	if r.stat(name).Presence == Absent {
		r.list(path.Dir(name), "*")
		if !r.Lacks(name) {
			r.expect(name)
		}
	}
}

func (r *reader) run(command Command) Output {
	if r.Root != "" {
		return Output{}
	}
	return recall(r, &r.Outputs, command.String(), func() Output { return r.machine.Run(command) })
}

func (r *reader) process(names ...string) *Process {
	for _, name := range names {
		if at := slices.IndexFunc(r.Processes, func(p Process) bool { return p.Name == name }); at >= 0 {
			return &r.Processes[at]
		}
	}
	return nil
}

// optionalFolders are those that a copy of a node's files may well leave out whole.
var optionalFolders = []string{"/opt", "/usr/bin", "/usr/local/bin", "/usr/share", "/var/lib", "/var/log", "/home", "/root", "/etc/ssl"}

// volatileFolders are filled only while the machine runs.
var volatileFolders = []string{"/run", "/var/run", "/proc", "/sys", "/dev"}

func below(name, folder string) bool {
	return name == folder || strings.HasPrefix(name, strings.TrimSuffix(folder, "/")+"/")
}

// Lacks reports whether a file that another one names is known not to exist.
func (c *Capture) Lacks(name string) bool {
	if c.Files[name].Presence != Absent {
		return false
	}
	return c.Root == "" || !slices.ContainsFunc(slices.Concat(volatileFolders, optionalFolders), func(folder string) bool {
		return below(name, folder) && c.Files[folder].Presence != Present
	})
}

// Has reports whether a file or folder is known to exist.
func (c *Capture) Has(name string) bool { return c.Files[name].Presence == Present }

// Running reports whether it was read on the machine itself, rather than from a folder.
func (c *Capture) Running() bool { return c.Root == "" }

// OnDisk gives the path by which the operator reaches one of the node's files.
func (c *Capture) OnDisk(name string) string { return path.Join(c.Root, name) }
