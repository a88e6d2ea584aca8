package saved

import (
	"errors"
	"regexp"
)

var (
	// dataStart matches the first line of JSON or YAML. Kubernetes' keys are in lower camel case.
	dataStart = regexp.MustCompile(`^\s*(\{|\[\s*($|[{\]"])|---(\s|$)|(- +)?["']?[a-z][A-Za-z]*["']?\s*:(\s|$))`)
	// terminalNoise matches what a terminal shows beside kubectl's output: messages, prompts, commands and code fences.
	terminalNoise = regexp.MustCompile(`^(` +
		`(?i:warning|error)(: | from server)|[IWE]\d{4} \d\d:\d\d|No resources found|Cluster info dumped|` + "```|" +
		`(\(\S+\) )?(PS [^>]*>|[A-Z]:\\[^>]*>|\[[^\]"]+@[^\]"]+\] ?[$#]|[\w.-]+@[\w.-]+[: ][^$#%]*[$#%]|[\w.-]*[$%❯➜])(\s|$)|` +
		`(kubectl|oc) )`)
	colours = regexp.MustCompile("\x1b\\[[0-9;?]*[A-Za-z]")

	tableHeader = regexp.MustCompile(`(?m)^(NAMESPACE|NAME|LAST SEEN) {2,}[A-Z]{3,}`)
	description = regexp.MustCompile(`(?m)^Name: +\S+\n(Namespace|Roles|Labels): `)

	showsPods = regexp.MustCompile(`(?m)\bRESTARTS\b|^Containers:`)

	errTable = errors.New("is a table from kubectl get, which leaves out what a diagnosis needs. Save this instead:\n  " + saveCommand)
	errProse = errors.New("is the text of kubectl describe, which cannot be read back. Save this instead:\n  " + saveCommand)
)

const saveCommand = "kubectl get all,nodes,events,endpointslices,pvc -A -o yaml > cluster.yaml    (or: podmend snapshot cluster.tar.gz)"

// isNoise reports whether a line came from the terminal, and not from the cluster.
func (s *stream) isNoise(line []byte) bool {
	// Only the margin is looked at once data has begun: an indented line is part of a value.
	start := line[:min(len(line), 256)]
	noise := line[0] != ' ' && terminalNoise.Match(start)
	s.started = s.started || !noise && dataStart.Match(start)
	return noise || !s.started
}

// forPeople recognises kubectl's output for people, and says what to run instead.
func forPeople(head []byte) error {
	switch {
	case description.Match(head):
		return errProse
	case tableHeader.Match(head):
		return errTable
	}
	return nil
}
