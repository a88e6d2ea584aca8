package host

import (
	"slices"
	"strings"
)

// Setting is a value with the place where it is written. File is empty for a default, and Line is zero if it is not known.
type Setting struct {
	Name, Value string
	File        string
	Line        int
}

// Settings are in the order in which they are given.
type Settings []Setting

// Named gives the setting that counts, which is the last. It is zero if there is none.
func (s Settings) Named(name string) Setting {
	for _, setting := range slices.Backward(s) {
		if setting.Name == name {
			return setting
		}
	}
	return Setting{}
}

// Fault says why a file cannot be used.
type Fault struct {
	File string
	Line int
	Text string
}

// flagsOf reads a program's arguments, and looks for each flag's line in the files that they came from.
func (r *reader) flagsOf(args []string, files ...string) (flags Settings) {
	for i, arg := range args {
		if !strings.HasPrefix(arg, "--") || arg == "--" {
			continue
		}
		name, value, given := strings.Cut(arg[2:], "=")
		if !given && i+1 < len(args) && !strings.HasPrefix(args[i+1], "-") {
			value = args[i+1]
		}
		flags = append(flags, r.locate(Setting{Name: name, Value: value}, arg, files...))
	}
	return flags
}

// locate finds the last line of some files that holds a text as a whole word, and is no comment.
func (r *reader) locate(setting Setting, text string, files ...string) Setting {
	for _, file := range files {
		for i, line := range r.Lines(file) {
			_, rest, found := strings.Cut(line, text)
			whole := rest == "" || strings.ContainsAny(rest[:1], " \t\"',]}=:")
			if found && whole && !strings.HasPrefix(strings.TrimSpace(line), "#") {
				setting.File, setting.Line = file, i+1
			}
		}
	}
	return setting
}

// Lines gives the lines of a file that was read.
func (c *Capture) Lines(name string) []string { return linesOf(c.Files[name].Text) }

func linesOf(text string) (lines []string) {
	for line := range strings.Lines(text) {
		lines = append(lines, strings.TrimRight(line, "\r\n"))
	}
	return lines
}
