package host

import (
	"path"
	"slices"
	"strings"

	"github.com/coreos/go-systemd/v22/unit"
	"github.com/google/shlex"
	"mvdan.cc/sh/v3/shell"
)

// Unit is a systemd service.
type Unit struct {
	// Name lacks the ending ".service".
	Name string
	// Files are the unit's file and its drop-ins, then the environment files that they name.
	Files []string
	// Command is what it starts, with the variables filled in.
	Command []string
	// State and Detail are systemd's ActiveState and SubState. They are empty if systemd was not asked.
	State, Detail string
	Disabled      bool
	// Mask is the file that keeps it from starting.
	Mask string
}

var unitFolders = []string{
	"/etc/systemd/system", "/run/systemd/system", "/usr/local/lib/systemd/system", "/usr/lib/systemd/system", "/lib/systemd/system",
}

func (r *reader) unit(name string) Unit {
	u := Unit{Name: name}
	var dropInFolders []string
	for _, folder := range unitFolders {
		file := path.Join(folder, name+".service")
		if dropInFolders = append(dropInFolders, file+".d"); u.Files == nil && r.stat(file).Presence == Present {
			u.Files = []string{file}
		}
	}
	// An empty file masks a unit, and so does a link to /dev/null, which reads as one.
	if len(u.Files) > 0 && r.read(u.Files[0]).Presence == Present && r.read(u.Files[0]).Text == "" {
		u.Mask = u.Files[0]
	}
	u.Files = append(u.Files, r.dropIns("*.conf", dropInFolders...)...)
	r.readCommand(&u)

	if properties := variablesIn(r.run(showUnit(name)).Text); properties["LoadState"] != "not-found" {
		u.State, u.Detail, u.Disabled = properties["ActiveState"], properties["SubState"], properties["UnitFileState"] == "disabled"
	}
	return u
}

func (r *reader) readCommand(u *Unit) {
	var start string
	var environmentFiles []string
	variables := map[string]string{}
	for _, file := range u.Files {
		options, _ := unit.DeserializeOptions(strings.NewReader(r.read(file).Text))
		for _, option := range options {
			switch value := strings.ReplaceAll(option.Value, "\\\n", " "); option.Name {
			case "ExecStart":
				start = strings.TrimLeft(value, "-@+!:")
			case "Environment":
				assignments, _ := shlex.Split(value)
				for _, assignment := range assignments {
					name, value, _ := strings.Cut(assignment, "=")
					variables[name] = value
				}
			case "EnvironmentFile":
				environmentFiles = append(environmentFiles, strings.TrimPrefix(value, "-"))
			}
		}
	}
	for _, file := range environmentFiles {
		for name, value := range variablesIn(r.read(file).Text) {
			variables[name] = value
		}
	}
	u.Files = slices.Concat(u.Files, environmentFiles)
	u.Command, _ = shell.Fields(start, func(name string) string { return variables[name] })
}

// variablesIn reads lines of the form NAME=VALUE.
func variablesIn(text string) map[string]string {
	variables := map[string]string{}
	for _, line := range linesOf(strings.ReplaceAll(text, "\\\n", "")) {
		if name, value, ok := strings.Cut(strings.TrimSpace(line), "="); ok && !strings.HasPrefix(name, "#") {
			words, _ := shlex.Split(value)
			variables[name] = strings.Join(words, " ")
		}
	}
	return variables
}
