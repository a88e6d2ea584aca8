package main

import (
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"
)

func newRoot(program string, args ...string) *cobra.Command {
	flags := &globals{}
	root := &cobra.Command{
		Use:   "podmend",
		Short: "Find out why Kubernetes workloads fail, and mend them",
		Long: "podmend finds out why Kubernetes workloads fail, and mends them once you confirm.\n" +
			"With no command it opens the terminal UI on the current context, in all namespaces unless -n names one.",
		Version:       currentVersion(),
		SilenceUsage:  true,
		SilenceErrors: true,
	}
	name := filepath.Base(program)
	if strings.HasPrefix(name, "kubectl_complete-") { // the name under which kubectl asks a plugin for completions
		args = append([]string{cobra.ShellCompRequestCmd}, args...)
	}
	root.SetArgs(args)
	if strings.HasPrefix(name, "kubectl-") {
		root.Annotations = map[string]string{cobra.CommandDisplayNameAnnotation: "kubectl podmend"}
	}
	flags.bind(root)
	bindUI(root, flags)
	flags.completeFlags(root)

	addGroup(root, "Diagnose", newScan(flags), newTrace(flags), newChanges(flags), newHost(flags), newSnapshot(flags),
		newMute(flags), newUnmute(flags))

	addGroup(root, "Mend", newFix(flags), newHistory(flags), newUndo(flags), newReport(flags))

	addGroup(root, "Learn", newDemo(flags), newLab(flags), newGuides(flags))

	root.AddCommand(newVersion())
	return root
}

func addGroup(root *cobra.Command, title string, commands ...*cobra.Command) {
	root.AddGroup(&cobra.Group{ID: title, Title: title + ":"})
	for _, command := range commands {
		command.GroupID = title
		root.AddCommand(command)
	}
}
