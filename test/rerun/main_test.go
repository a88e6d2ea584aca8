package main

import (
	"errors"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/podmend/podmend/test/harness"
)

func timeOut(t *testing.T) {
	harness.Eventually(t, 0, func() error { return errors.New("not yet:\npanic: a quoted log\nmain.go:1: its trace") })
}

func passes(t *testing.T) { t.Log("a remark") }

// scenes fail in real ways, so that the verdicts rest on what go test and the harness really print.
var scenes = map[string]struct {
	play  func(*testing.T)
	rerun bool
}{
	"a wait":                {timeOut, true},
	"a wait in a subtest":   {func(t *testing.T) { t.Run("a", passes); t.Run("b", timeOut) }, true},
	"no failure":            {passes, false},
	"an assertion":          {func(t *testing.T) { t.Fatal("wrong") }, false},
	"a quoted mark":         {func(t *testing.T) { t.Fatal("wrong:\n" + harness.TimeoutMark) }, false},
	"an assertion first":    {func(t *testing.T) { t.Error("a wrong finding"); timeOut(t) }, false},
	"a failing cleanup":     {func(t *testing.T) { t.Cleanup(func() { t.Error("wrong") }); timeOut(t) }, false},
	"a failing parent":      {func(t *testing.T) { t.Run("a", timeOut); t.Error("wrong") }, false},
	"a silent sibling":      {func(t *testing.T) { t.Run("a", timeOut); t.Run("b", (*testing.T).Fail) }, false},
	"a panic":               {func(t *testing.T) { t.Run("a", timeOut); panic("wrong") }, false},
	"write safety":          {func(t *testing.T) { harness.WriteSafety(t); t.Run("a", timeOut) }, false},
	"write safety, beneath": {func(t *testing.T) { t.Run("a", timeOut); t.Run("b", func(t *testing.T) { harness.WriteSafety(t) }) }, false},
}

func TestOnlyAWaitThatTimedOutRunsAgain(t *testing.T) {
	const variable = "RERUN_SCENE"
	if name := os.Getenv(variable); name != "" {
		scenes[name].play(t)
		return
	}
	for name, scene := range scenes {
		command := exec.CommandContext(t.Context(), os.Args[0], "-test.v", "-test.run=^"+t.Name()+"$")
		command.Env = append(os.Environ(), variable+"="+name)
		output, _ := command.CombinedOutput()
		tests, err := rerunnable(string(output) + "FAIL\texample.com/cluster\t1s\n")
		if scene.rerun != (err == nil) || scene.rerun && !slices.Equal(tests, []string{t.Name()}) {
			t.Errorf("%s: got %v, %v for:\n%s", name, tests, err, output)
		}
		if scene.rerun && !strings.Contains(string(output), harness.TimeoutMark+" rerun.timeOut") {
			t.Errorf("%s: the wait is not named in:\n%s", name, output)
		}
	}
}

func TestManyTimeoutsAreNoAccident(t *testing.T) {
	log := ""
	for i, name := range []string{"TestA", "TestB", "TestC", "TestD"} {
		log += "=== RUN   " + name + "\n    a_test.go:1: " + harness.TimeoutMark + " x\n--- FAIL: " + name + " (1s)\n"
		if _, err := rerunnable(log + "FAIL\nFAIL\texample.com/cluster\t1s\n"); (err == nil) != (i < mostTests) {
			t.Errorf("%d tests: %v", i+1, err)
		}
	}
}

func timedOut(parent, subtest string) string {
	name := parent + "/" + subtest
	return "=== RUN   " + parent + "\n=== RUN   " + name + "\n    a_test.go:1: " + harness.TimeoutMark + " x\n" +
		"--- FAIL: " + parent + " (1s)\n    --- FAIL: " + name + " (1s)\nFAIL\nFAIL\texample.com/cluster\t1s\nFAIL\n"
}

func TestBothLanesRunAgainAndOfTheScenesOnlyThoseThatFailed(t *testing.T) {
	tests, err := rerunnable(timedOut("TestA", "one") + "PASS\nok  \texample.com/cluster\t1s\n" + timedOut(scenesTest, "hosts"))
	if got, want := pattern(tests), "^TestA$|^"+scenesTest+"$/^hosts$"; err != nil || got != want {
		t.Errorf("got %s, %v; want %s", got, err, want)
	}
}

func TestATimeoutInOneLaneDoesNotExcuseTheOther(t *testing.T) {
	for _, other := range []string{"PASS\nrig down: exit status 1\nFAIL\texample.com/cluster\t1s\n", "go test ended with status 137\n"} {
		if tests, err := rerunnable(timedOut("TestA", "one") + other); err == nil {
			t.Errorf("%v would run again after:\n%s", tests, other)
		}
	}
}

func TestWhatAFailedTestSaidIsRepeated(t *testing.T) {
	const log = "=== RUN   TestA/x\n    a_test.go:1: wrong:\n        detail\n=== RUN   TestA/y\n    a_test.go:2: a remark\n" +
		"--- FAIL: TestA (1s)\n    --- FAIL: TestA/x (1s)\n    --- PASS: TestA/y (1s)\n"
	const want = "--- FAIL: TestA (1s)\n    --- FAIL: TestA/x (1s)\n    a_test.go:1: wrong:\n        detail\n"
	if got := saidByFailures(log); got != want {
		t.Errorf("got:\n%s", got)
	}
}
