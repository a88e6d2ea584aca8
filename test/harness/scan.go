package harness

import (
	"encoding/json"
	"fmt"
	"time"

	"github.com/podmend/podmend/internal/finding"
)

// Scan is the outcome of podmend scan -o json.
type Scan struct {
	Result   `json:"-"`
	Findings []finding.Finding `json:"findings"`
	Unseen   []finding.Unseen  `json:"unseen"`
}

// Scan runs podmend scan, which must be able to look.
func (c *Cluster) Scan(args ...string) Scan {
	c.t.Helper()
	scan := Scan{Result: c.Podmend(append([]string{"scan", "-o", "json"}, args...)...)}
	if err := json.Unmarshal([]byte(scan.Stdout), &scan); err != nil || scan.Exit > 1 {
		c.t.Fatalf("scan: %v: %s", err, scan.Result)
	}
	return scan
}

// AwaitFinding scans until a finding with this cause appears.
func (c *Cluster) AwaitFinding(cause string, args ...string) finding.Finding {
	c.t.Helper()
	var found finding.Finding
	Eventually(c.t, 2*time.Minute, func() error {
		scan := c.Scan(args...)
		for _, found = range scan.Findings {
			if found.Cause == cause {
				return nil
			}
		}
		return fmt.Errorf("no %s in:\n%s", cause, scan.Stdout)
	})
	return found
}
