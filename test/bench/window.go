package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// window is a program in a 160x45 tmux window of its own, measured from outside.
type window struct{ socket, pid string }

func openWindow(folder string, command []string) (*window, error) {
	w := &window{socket: filepath.Join(folder, "tmux")}
	pid, err := w.tmux(append([]string{"new-session", "-d", "-x160", "-y45", "-PF", "#{pane_pid}"}, command...)...)
	w.pid = strings.TrimSpace(pid)
	return w, err
}

func (w *window) tmux(args ...string) (string, error) {
	output, err := exec.Command("tmux", append([]string{"-u", "-S", w.socket}, args...)...).CombinedOutput()
	if err != nil {
		return "", fmt.Errorf("tmux %s: %w: %s", args[0], err, output)
	}
	return string(output), nil
}

func (w *window) close() { _, _ = w.tmux("kill-server") }

func (w *window) typeKeys(keys ...string) error {
	for _, key := range keys {
		if _, err := w.tmux("send-keys", key); err != nil {
			return err
		}
	}
	return nil
}

func (w *window) await(ctx context.Context, pattern *regexp.Regexp) error {
	began := time.Now()
	for {
		screen, err := w.tmux("capture-pane", "-p")
		if err != nil || pattern.MatchString(screen) {
			return err
		}
		if ctx.Err() != nil || time.Since(began) > 5*time.Minute {
			return fmt.Errorf("no %s on the screen:\n%s", pattern, screen)
		}
		// Looking ever less often keeps the error at a fiftieth, and leaves the cores to the program.
		time.Sleep(max(10*time.Millisecond, time.Since(began)/50))
	}
}

// numberAfter reads the nth word after a mark in one of the program's files in /proc.
func (w *window) numberAfter(file, mark string, n int) float64 {
	text, _ := os.ReadFile(filepath.Join("/proc", w.pid, file))
	_, rest, _ := strings.Cut(string(text), mark)
	words := strings.Fields(rest)
	if n >= len(words) {
		return 0
	}
	number, _ := strconv.ParseFloat(words[n], 64)
	return number
}

func (w *window) peakMiB() float64 { return w.numberAfter("status", "VmHWM:", 0) / 1024 }

func (w *window) coreShare(during func()) float64 {
	const userTime, systemTime, ticksPerSecond = 11, 12, 100
	used := func() float64 {
		return (w.numberAfter("stat", ") ", userTime) + w.numberAfter("stat", ") ", systemTime)) / ticksPerSecond
	}
	began, before := time.Now(), used()
	during()
	return (used() - before) / time.Since(began).Seconds()
}
