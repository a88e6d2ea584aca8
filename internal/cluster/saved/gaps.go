package saved

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"strings"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/redact"
	"github.com/podmend/podmend/internal/text/phrase"
)

// A gap is a file that was not read, or not all of it.
type gap struct {
	file string
	err  error
	// hidesPods says that pods may be among what was not read.
	hidesPods bool
}

// plainly words an error of reading for someone who gave us the file.
func plainly(err error) error {
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		return cause.Err
	}
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return errors.New("the archive is cut short; copy it again")
	}
	return err
}

// named is an error that already says which file it is of.
type named struct{ error }

func (n named) Unwrap() error { return n.error }

// failed deals with the outcome of reading a file. It gives an error only if that ends all reading.
func (in *input) failed(f file, err error) error {
	_, told := errors.AsType[named](err)
	_, final := errors.AsType[refusal](err)
	switch {
	case err == nil, told:
		return err
	case final || f.alone:
		return named{fmt.Errorf("%s: %w", f.name, plainly(err))}
	}
	_, isLog := logAt(f.path)
	in.later(func() { in.gaps = append(in.gaps, gap{f.name, plainly(err), !isLog}) })
	return nil
}

// passOver notes a file in which there is nothing to read.
func (in *input) passOver(f file, why string) {
	in.later(func() { in.gaps = append(in.gaps, gap{file: f.name, err: errors.New(why)}) })
}

// unread words the gaps, a line for each file: first those that matter most.
func (in *input) unread(input string) (unread cluster.Unread) {
	const most = 20
	weight := func(g gap) int { return slices.Index([]bool{g.hidesPods, !errors.Is(g.err, errNoObjects), true}, true) }
	slices.SortStableFunc(in.gaps, func(a, b gap) int { return weight(a) - weight(b) })
	listed := map[string]bool{}
	for _, g := range in.gaps {
		if unread.MayHoldPods = unread.MayHoldPods || g.hidesPods; !listed[g.file] && len(listed) < most {
			why, _, _ := strings.Cut(g.err.Error(), ". Save this")
			what := strings.TrimLeft(strings.TrimPrefix(g.file, input), "/: ")
			unread.Files = append(unread.Files, finding.Unseen{What: cmp.Or(what, g.file), Why: redact.Text(why)})
		}
		listed[g.file] = true
	}
	if more := len(listed) - most; more > 0 {
		unread.Files = append(unread.Files, finding.Unseen{What: phrase.Count(more, "more file"), Why: "not read, or not whole"})
	}
	return unread
}
