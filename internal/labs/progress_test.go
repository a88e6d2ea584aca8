package labs_test

import (
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/podmend/podmend/internal/labs"
)

func TestProgressLosesNoUpdate(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "podmend")
	var group sync.WaitGroup
	for range 20 {
		group.Go(func() {
			if err := labs.ProgressIn(dir).Update("chat", func(record *labs.Record) { record.Predictions++ }); err != nil {
				t.Error(err)
			}
		})
	}
	group.Wait()
	if got := must(labs.ProgressIn(dir).Read())["chat"]; got != (labs.Record{Predictions: 20}) {
		t.Errorf("got %+v", got)
	}
}

func TestProgressThatCannotBeReadIsLeftAlone(t *testing.T) {
	for text, want := range map[string]string{`{"version": 2, "labs": []}`: "needs a newer podmend", `{"vers`: "is damaged", `{}`: "is damaged"} {
		dir := t.TempDir()
		writeLab(t, dir, map[string]string{"labs.json": text})
		if err := labs.ProgressIn(dir).Update("chat", func(*labs.Record) {}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v", text, err)
		}
		if after := string(must(os.ReadFile(filepath.Join(dir, "labs.json")))); after != text {
			t.Errorf("%s became %s", text, after)
		}
	}
}
