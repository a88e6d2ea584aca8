package host

import (
	"regexp"
	"strings"
)

var privateKey = regexp.MustCompile(`(?s)-----BEGIN [A-Z ]*PRIVATE KEY-----.*?(?:-----END [A-Z ]*PRIVATE KEY-----|$)`)

// withoutKeys blanks each private key, should a file that is read for another reason hold one. Its lines stay, so that numbers hold.
func withoutKeys(text string) string {
	return privateKey.ReplaceAllStringFunc(text, func(key string) string { return strings.Repeat("\n", strings.Count(key, "\n")) })
}

// Hidden gives a copy to save, in which each text has passed through hide, and each command through hideArguments.
func (c *Capture) Hidden(hide func(string) string, hideArguments func([]string) []string) Capture {
	hidden := *c
	hidden.Files, hidden.Outputs, hidden.Runtimes = map[string]File{}, map[string]Output{}, map[string]RuntimeAnswer{}
	for name, file := range c.Files {
		if file.Fault = hide(file.Fault); !file.Distilled {
			file.Text = hide(file.Text)
		}
		hidden.Files[name] = file
	}
	for command, output := range c.Outputs {
		hidden.Outputs[command] = Output{Text: hide(output.Text), Why: hide(output.Why)}
	}
	for socket, answer := range c.Runtimes {
		containers := answer.Containers
		answer.Containers = nil
		for _, container := range containers {
			container.Message = hide(container.Message)
			answer.Containers = append(answer.Containers, container)
		}
		hidden.Runtimes[socket] = answer
	}
	hidden.Processes = c.Processes[:0:0]
	for _, process := range c.Processes {
		hidden.Processes = append(hidden.Processes, Process{Name: process.Name, Args: hideArguments(process.Args)})
	}
	return hidden
}
