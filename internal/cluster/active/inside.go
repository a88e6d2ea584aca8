package active

import (
	"bufio"
	"context"
	_ "embed"
	"errors"
	"io"
	"regexp"
	"strconv"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/tools/remotecommand"
	utilexec "k8s.io/client-go/util/exec"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/cluster/exec"
)

//go:embed inside.sh
var script string

var (
	// A host is always an argument, and never part of the script. This keeps it from passing for an option.
	plainHost = regexp.MustCompile(`^[\w:][\w.:-]*$`)
	noShell   = regexp.MustCompile(`executable file .*not found|no such file or directory`)
	noName    = regexp.MustCompile(`(?i)bad address|not known|name resolution|does not resolve|getaddrinfo`)
	// With no word of its own, a tool was ended by timeout(1).
	noReply = regexp.MustCompile(`(?i)^\s*$|refused|timed? ?out|unreachable|no route|in progress|not permitted|terminated`)
)

// inside runs the script in the caller's container, and gives each line to read as it arrives. It reports false if it has no tools.
func (r runner) inside(ctx context.Context, check cluster.Check, read func(line string), args ...string) (bool, error) {
	if !plainHost.MatchString(check.Host) {
		return false, errors.New("that is no host name")
	}
	executor, err := exec.Executor(r.config, check.From, &corev1.PodExecOptions{
		Container: check.Container, Stdout: true,
		Command: append([]string{"sh", "-c", script, "podmend", string(check.Kind), check.Host}, args...),
	})
	if err != nil {
		return false, err
	}
	output, input := io.Pipe()
	go func() {
		input.CloseWithError(executor.StreamWithContext(ctx, remotecommand.StreamOptions{Stdout: input}))
	}()
	defer output.Close()
	const mostOutput, notFound = 64 << 10, 127
	lines := bufio.NewScanner(io.LimitReader(output, mostOutput))
	for lines.Scan() {
		read(lines.Text())
	}
	exit, exited := errors.AsType[utilexec.CodeExitError](lines.Err())
	if err := lines.Err(); err != nil && (exited && exit.Code >= notFound-1 && exit.Code <= notFound || noShell.MatchString(err.Error())) {
		return false, nil
	}
	return true, lines.Err()
}

func (r runner) resolve(ctx context.Context, result *cluster.Checked) error {
	const silence = 4 * time.Second // a resolver gives each server five seconds
	began := time.Now()
	equipped, err := r.inside(ctx, result.Check, func(line string) {
		switch words := strings.Fields(line + " ?"); {
		case words[0] == "found" && len(words) > 2:
			result.Outcome, result.Said = cluster.Answered, "it is "+words[1]
		case words[0] == "found":
			result.Outcome, result.Said = cluster.Answered, "it resolves"
		case words[0] == "missing" && time.Since(began) > silence:
			result.Outcome, result.Said = cluster.NoAnswer, "the DNS is silent"
		case words[0] == "missing":
			result.Outcome = cluster.Unresolved
		}
	})
	switch {
	case !equipped:
		result.Outcome = cluster.NoTools
	case result.Outcome == "" && err == nil:
		return errors.New("the container gave no result")
	}
	return err
}

func (r runner) connect(ctx context.Context, result *cluster.Checked) error {
	var made tries
	var began time.Time
	var failure string
	equipped, err := r.inside(ctx, result.Check, func(line string) {
		switch word, said, _ := strings.Cut(line, " "); word {
		case "try":
			began, failure = time.Now(), ""
		case "ok":
			made.took = append(made.took, time.Since(began))
		case "failed":
			failure = said
			made.miss(said)
		default: // the rest of a message, as of Python's traceback
			if failure += " " + line; strings.Contains(strings.ToLower(line), "refused") && made.refused < made.lost {
				made.refused++
			}
		}
	}, strconv.Itoa(int(result.Port)), strconv.Itoa(cluster.CheckTries))
	switch {
	case !equipped:
		result.Outcome = cluster.NoTools
		return err
	case len(made.took)+made.lost == 0:
		return errors.Join(err, errors.New("the container gave no result"))
	case len(made.took) == 0 && noName.MatchString(failure):
		result.Outcome = cluster.Unresolved
	case len(made.took) == 0 && !noReply.MatchString(failure):
		return errors.New(failure) // the tool itself failed, which says nothing of the network
	default:
		made.fill(result)
	}
	return nil
}
