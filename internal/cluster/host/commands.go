package host

import "strings"

// Command is a program with its arguments. Only this file makes one, so it lists all that podmend may run on a node.
type Command struct{ words []string }

// Words gives the program and its arguments.
func (c Command) Words() []string { return c.words }

func (c Command) String() string { return strings.Join(c.words, " ") }

func showUnit(name string) Command {
	return Command{[]string{"systemctl", "show", "--property=LoadState,ActiveState,SubState,UnitFileState", name + ".service"}}
}

// readJournal asks for what a unit has printed since the boot, and what systemd has said of it.
func readJournal(name string) Command {
	return Command{[]string{
		"journalctl", "--no-pager", "--quiet", "--boot", "--lines=600", "--output=short-iso-precise",
		"_SYSTEMD_UNIT=" + name + ".service", "+", "UNIT=" + name + ".service", "+", "SYSLOG_IDENTIFIER=" + name,
	}}
}

// conmonVersion takes one of conmonPaths, never a path from a file.
func conmonVersion(program string) Command { return Command{[]string{program, "--version"}} }

// conmonPaths are where CRI-O's own packages, and the distributions', put conmon.
var conmonPaths = []string{"/usr/libexec/crio/conmon", "/usr/local/bin/conmon", "/usr/bin/conmon"}
