package tui

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"time"
)

var unsafeInName = regexp.MustCompile(`[^\w.-]+`)

// saveFile writes a private file in a folder of the state directory, and says where.
func (a *app) saveFile(folder, name, extension string, text func() string) {
	a.lasting(a.session, func(post func(event)) {
		name = unsafeInName.ReplaceAllString(name, "-")
		path, err := writePrivate(filepath.Join(a.options.StateDir, folder),
			name[:min(len(name), 100)]+time.Now().UTC().Format("-20060102-150405-*")+extension, text())
		if err != nil {
			err = fmt.Errorf("not saved: %w", err)
		}
		post(a.outcome("Saved "+path, err))
	})
}

// writePrivate makes a new file, whose name is pattern with its star filled in.
func writePrivate(dir, pattern, text string) (path string, err error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return "", err
	}
	file, err := os.CreateTemp(dir, pattern)
	if err != nil {
		return "", err
	}
	_, err = file.WriteString(text)
	return file.Name(), errors.Join(err, file.Close())
}
