package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"

	"github.com/podmend/podmend/test/fleet"
)

// measureDumps scans the fleet as kubectl would save it.
func measureDumps(ctx context.Context, held fleet.Fleet) error {
	targets(fmt.Sprintf("peak memory for a dump of %d pods, MiB", held.Pods))
	for _, format := range []string{"yaml", "json"} {
		file, err := os.Create(filepath.Join(scratch, "dump."+format))
		if err != nil {
			return err
		}
		err = held.Dump(file, format == "yaml")
		written, statErr := file.Stat()
		if err := errors.Join(err, statErr, file.Close()); err != nil {
			return err
		}
		var output []byte
		scan := exec.CommandContext(ctx, *podmendPath, "scan", "-o", "json", "--from", file.Name())
		took, err := timed(func() (err error) {
			output, err = scan.Output()
			return err
		})
		if found := bytes.Count(output, []byte(`"cause": "oom-killed"`)); found != held.Faults() {
			return errors.Join(fmt.Errorf("the scan of a dump found %d of %d workloads", found, held.Faults()), err)
		}
		usage, _ := scan.ProcessState.SysUsage().(*syscall.Rusage)
		target(fmt.Sprintf("`-o %s`: %d MB, scanned in %.1f s", format, written.Size()/1e6, took), 500, float64(usage.Maxrss)/1024)
	}
	return nil
}
