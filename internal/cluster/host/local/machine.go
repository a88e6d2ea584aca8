package local

import (
	"context"
	"errors"
	"net"
	"os"
	"os/exec"
	"strings"
	"time"

	"github.com/podmend/podmend/internal/cluster/host"
)

// patience bounds a program, and the runtime's answers together.
const patience = 4 * time.Second

// machine is the running machine: its files, and also its programs and its runtime.
type machine struct {
	files
	ctx context.Context
}

func (m machine) Run(command host.Command) host.Output {
	ctx, cancel := context.WithTimeout(m.ctx, patience)
	defer cancel()
	words := command.Words()
	program := exec.CommandContext(ctx, words[0], words[1:]...)
	program.Env, program.WaitDelay = append(os.Environ(), "LC_ALL=C", "SYSTEMD_COLORS=0"), time.Second
	text, err := program.Output()
	if failed, ok := errors.AsType[*exec.ExitError](err); ok && len(failed.Stderr) > 0 {
		complaint, _, _ := strings.Cut(strings.TrimSpace(string(failed.Stderr)), "\n")
		return host.Output{Why: words[0] + ": " + complaint}
	}
	if err != nil {
		return host.Output{Why: words[0] + ": " + err.Error()}
	}
	return host.Output{Text: string(text)}
}

func addresses() (all []string) {
	assigned, _ := net.InterfaceAddrs()
	for _, address := range assigned {
		if network, ok := address.(*net.IPNet); ok {
			all = append(all, network.IP.String())
		}
	}
	return all
}
