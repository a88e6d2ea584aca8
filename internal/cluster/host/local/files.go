// Package local reads the machine that podmend runs on, or a folder that holds another's files, as a cluster.Source.
package local

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"

	securejoin "github.com/cyphar/filepath-securejoin"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/podmend/podmend/internal/cluster/host"
)

const (
	// largestFile is the kubelet's own limit for a manifest.
	largestFile = 10 << 20
	logTail     = 512 << 10
	mostNames   = 2000
)

// files is a file system whose links are resolved as if its folder were the root, so that none leads out of it.
type files struct{ root *os.Root }

func openFiles(folder string) (files, error) {
	absolute, err := filepath.Abs(folder)
	if err != nil {
		return files{}, err
	}
	root, err := os.OpenRoot(absolute)
	if err != nil {
		return files{}, fmt.Errorf("%s: %w", folder, errors.Unwrap(err))
	}
	return files{root}, nil
}

// Files gives a folder as a Machine that has only files.
func Files(folder string) (host.Machine, error) { return openFiles(folder) }

// resolve gives a path without links, relative to the root.
func (f files) resolve(name string) (string, error) {
	joined, err := securejoin.SecureJoin(f.root.Name(), name)
	if err != nil {
		return "", err
	}
	return filepath.Rel(f.root.Name(), joined)
}

func failure(err error) host.File {
	switch {
	case errors.Is(err, fs.ErrNotExist), errors.Is(err, syscall.ENOTDIR):
		return host.File{Presence: host.Absent}
	case errors.Is(err, fs.ErrPermission):
		return host.File{Presence: host.Unreadable, Why: needsRoot}
	}
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		err = cause.Err
	}
	return host.File{Presence: host.Unreadable, Why: err.Error()}
}

const needsRoot = "permission denied; run podmend as root"

// Stat takes /dev/null for an empty file even where a copy lacks it, since a link to it is how systemd masks a unit.
func (f files) Stat(name string) host.File {
	resolved, err := f.resolve(name)
	if err != nil {
		return failure(err)
	}
	if resolved == "dev/null" {
		return host.File{Presence: host.Present, Special: true}
	}
	info, err := f.root.Stat(resolved)
	if err != nil {
		return failure(err)
	}
	special := !info.IsDir() && !info.Mode().IsRegular()
	return host.File{Presence: host.Present, Modified: info.ModTime().UTC(), Folder: info.IsDir(), Special: special}
}

func (f files) Open(name string, log bool) host.File {
	file := f.Stat(name)
	if file.Presence != host.Present || file.Special {
		return file
	}
	resolved, err := f.resolve(name)
	if err != nil {
		return failure(err)
	}
	opened, err := f.root.OpenFile(resolved, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return failure(err)
	}
	defer opened.Close()
	switch {
	case file.Folder:
		file.Names, err = opened.Readdirnames(mostNames)
		slices.Sort(file.Names)
	case log:
		file.Text, err = tailOf(opened)
	default:
		file.Text, err = textOf(opened)
	}
	if err != nil && !errors.Is(err, io.EOF) {
		return failure(err)
	}
	return file
}

func textOf(file io.Reader) (string, error) {
	text, err := io.ReadAll(io.LimitReader(transform.NewReader(file, unicode.BOMOverride(unicode.UTF8.NewDecoder())), largestFile+1))
	if len(text) > largestFile {
		return "", errors.New("larger than 10 MiB")
	}
	return string(text), err
}

func tailOf(file *os.File) (string, error) {
	_, err := file.Seek(-logTail, io.SeekEnd) // which fails in a shorter file
	cut := err == nil
	text, err := textOf(file)
	if cut {
		_, text, _ = strings.Cut(text, "\n")
	}
	return text, err
}

// Disk tells of a folder's disk only if that is the node's: a copy lies on someone else's.
func (f files) Disk(name string) host.Disk {
	resolved, err := f.resolve(name)
	var own, above syscall.Stat_t
	var usage syscall.Statfs_t
	folder := filepath.Join(f.root.Name(), resolved)
	if errors.Join(err, syscall.Stat(folder, &own), syscall.Stat(f.root.Name()+"/..", &above), syscall.Statfs(folder, &usage)) != nil ||
		own.Dev == above.Dev && f.root.Name() != "/" {
		return host.Disk{}
	}
	size := uint64(usage.Bsize)
	return host.Disk{Bytes: usage.Blocks * size, FreeBytes: usage.Bavail * size, Inodes: usage.Files, FreeInodes: usage.Ffree}
}

// Processes gives nil if even the first process cannot be seen, as when /proc hides other users'.
func (f files) Processes(names []string) []host.Process {
	text := func(pid, file string) string { return f.Open(path.Join("/proc", pid, file), false).Text }
	if text("1", "comm") == "" {
		return nil
	}
	processes := []host.Process{}
	entries, _ := fs.ReadDir(f.root.FS(), "proc")
	for _, entry := range entries {
		if _, err := strconv.Atoi(entry.Name()); err != nil {
			continue
		}
		if name := strings.TrimSpace(text(entry.Name(), "comm")); slices.Contains(names, name) {
			if command := text(entry.Name(), "cmdline"); command != "" { // a zombie has none
				processes = append(processes, host.Process{Name: name, Args: strings.Split(strings.TrimRight(command, "\x00"), "\x00")})
			}
		}
	}
	return processes
}

// Run runs nothing in a folder.
func (files) Run(host.Command) host.Output { return host.Output{} }

// AskRuntime opens no socket in a folder.
func (files) AskRuntime(string) host.RuntimeAnswer { return host.RuntimeAnswer{} }
