package simcluster

import (
	"fmt"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/util/version"
)

// conmonAnnotation gives a new node's host a conmon of that version. It is taken off the Node, since
// no API shows a real one's either.
const conmonAnnotation = "practice.podmend.io/conmon"

// A host is the machine under a node.
type host struct{ conmon string }

// execFails reports whether conmon closes its pipe before CRI-O has read the result of an exec.
func (h *host) execFails() bool {
	conmon, err := version.ParseGeneric(h.conmon)
	return err == nil && conmon.AtLeast(version.MustParseGeneric("2.0.23")) && conmon.LessThan(version.MustParseGeneric("2.0.27"))
}

// HostStep is a command that the user can pretend to run on a node's machine, or on their own.
type HostStep struct{ Node, Command string }

type hostCommand struct {
	text string
	run  func(h *host) (output string)
}

var hostCommands = []hostCommand{
	{"conmon --version", func(h *host) string { return "conmon version " + h.conmon }},
	{"systemctl restart crio", func(*host) string { return "" }},
	{"apt-get install --only-upgrade conmon", func(h *host) string {
		return fmt.Sprintf("conmon is already the newest version (%s+ds1-1).", h.conmon)
	}},
	{"dpkg -i conmon_2.1.6.deb && systemctl restart crio", func(h *host) string {
		h.conmon = "2.1.6"
		return "Setting up conmon (2.1.6+ds1-1) ..."
	}},
}

// HostSteps lists what can be run on the machines. Not every step helps.
func (c *Cluster) HostSteps() (steps []HostStep) {
	c.store.Lock()
	defer c.store.Unlock()
	for _, node := range slices.Sorted(maps.Keys(c.hosts)) {
		for _, command := range hostCommands {
			if c.hosts[node].conmon != "" {
				steps = append(steps, HostStep{node, command.text})
			}
		}
	}
	for _, command := range c.helmCommands() {
		steps = append(steps, HostStep{workstation, command.text})
	}
	return steps
}

// RunHostStep plays one of HostSteps, and gives what the command prints.
func (c *Cluster) RunHostStep(step HostStep) string {
	c.store.Lock()
	defer c.store.Unlock()
	var commands []hostCommand
	if h := c.hosts[step.Node]; h != nil && h.conmon != "" {
		commands = hostCommands
	} else if step.Node == workstation {
		commands = c.helmCommands()
	}
	if at := slices.IndexFunc(commands, func(command hostCommand) bool { return command.text == step.Command }); at >= 0 {
		return commands[at].run(c.hosts[step.Node])
	}
	return "command not found"
}
