package custom

import (
	"regexp"
	"strings"
	"sync"
	"sync/atomic"
	"unicode"

	"github.com/podmend/podmend/internal/vendors"
)

// A sense is the set of the patterns in vendors.Status that a text matches.
type sense uint32

const (
	failure sense = 1 << iota
	lack
	progress
	rest
	halt
	finished
	secondhand
	well // the last that a sentence can have; those below are for names
	badWhenTrue
	summary
	goal
	decision
	busy
	stateField
	errorField
	messageField
	readyField
	endField
	pastField
	pauseField
	opaque
	secretMaker
	namesakeSecretMaker
	reportKind
)

func (s sense) is(wanted sense) bool { return s&wanted != 0 }

var patterns = sync.OnceValue(func() map[sense]*regexp.Regexp {
	known := vendors.Status()
	return map[sense]*regexp.Regexp{
		failure: known.Failure.Regexp, lack: known.Lack.Regexp, progress: known.Progress.Regexp, rest: known.Rest.Regexp,
		halt: known.Halt.Regexp, finished: known.Finished.Regexp, secondhand: known.Secondhand.Regexp, well: known.Well.Regexp,

		badWhenTrue: known.BadWhenTrue.Regexp, summary: known.Summary.Regexp, goal: known.Goal.Regexp,
		decision: known.Decision.Regexp, busy: known.Busy.Regexp,

		stateField: known.StateField, errorField: known.ErrorField, messageField: known.MessageField, readyField: known.ReadyField,
		endField: known.EndField, pastField: known.PastField, pauseField: known.PauseField, opaque: known.OpaqueField,

		secretMaker: known.SecretMaker, namesakeSecretMaker: known.NamesakeSecretMaker, reportKind: known.ReportKind,
	}
})

const (
	// A longer text is a sentence: it is no field's name or condition's type, and is not worth remembering.
	longestName = 64
	// longestRead bounds the work on a message, whose start says what it is about.
	longestRead    = 400
	mostRemembered = 20_000
)

// Thousands of resources use the same few names and reasons.
var (
	remembered      sync.Map
	rememberedCount atomic.Int32
)

// read tells what a name, reason or message says.
func read(text string) (found sense) {
	if known, ok := remembered.Load(text); ok {
		return known.(sense)
	}
	spoken := words(quoted.ReplaceAllString(text[:min(len(text), longestRead)], " "))
	spoken = vendors.Status().NoFailure.ReplaceAllString(spoken, "fine")
	for meaning, pattern := range patterns() {
		if (len(text) <= longestName || meaning <= well) && pattern.MatchString(spoken) {
			found |= meaning
		}
	}
	if len(text) <= longestName && rememberedCount.Load() < mostRemembered {
		rememberedCount.Add(1)
		remembered.Store(strings.Clone(text), found)
	}
	return found
}

// quoted matches the names in a message, which may hold any word: a Service "error-pages", or shop/fail-safe.
var quoted = regexp.MustCompile(`"[\w./:-]+"|'[\w./:-]+'|\b[a-z0-9-]+/[a-z0-9.-]+\b| [a-z0-9]+(?:-[a-z0-9]+)+\b`)

// words splits CamelCase, snake_case and sentences alike into lower-case words.
func words(text string) string {
	var spoken strings.Builder
	runes := []rune(text)
	for i, r := range runes {
		if !unicode.IsLetter(r) && !unicode.IsDigit(r) {
			spoken.WriteByte(' ')
			continue
		}
		if i > 0 && unicode.IsUpper(r) && (!unicode.IsUpper(runes[i-1]) || i+1 < len(runes) && unicode.IsLower(runes[i+1])) {
			spoken.WriteByte(' ')
		}
		spoken.WriteRune(unicode.ToLower(r))
	}
	return strings.Join(strings.Fields(spoken.String()), " ")
}

// TellsOfFailure reports whether a reason or message has a word for failure in it.
func TellsOfFailure(text string) bool { return read(text).is(failure) }

// TellsOfSuccess reports whether an event's reason says that something was done, and not merely begun.
func TellsOfSuccess(reason string) bool {
	return !read(reason).is(failure|progress|lack) && (read(reason).is(well|finished) || vendors.Status().Done.MatchString(words(reason)))
}

// Secondhand reports whether a resource says no more than that something else has trouble.
func (h Health) Secondhand() bool {
	return h.State != Failing || h.Message == "" || (read(h.Message) | read(h.Reason)).is(secondhand)
}

// Unread reports whether a kind holds only reports or bookkeeping, which a diagnosis passes over.
func Unread(group, kind string) bool {
	entry := vendors.ResourceOf(group, kind)
	return entry.Unread || entry.Group == "" && read(kind).is(reportKind)
}
