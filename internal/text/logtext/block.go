package logtext

import (
	"regexp"
	"slices"
	"strings"
)

// Block is the few lines that say why a program failed.
type Block struct {
	// Lines are those to quote, in the log's order.
	Lines []string
	// Key is the one that decides, and Words the part of it that a signature knows, if one does.
	Key, Words string
	// Complains is false if nothing speaks of a failure, so that the block is only how the log ends.
	Complains bool
	// Outlived says that the program went on to other business afterwards.
	Outlived bool

	// wrapper and sequel are what the key needs before and after it to be understood.
	wrapper string
	sequel  []string
}

// Headline puts the block into at most so many bytes.
func (b Block) Headline(most int) string {
	const worthwhile = 30
	headline := GistWith(b.Key, b.Words, most)
	if len(b.sequel) > 0 && b.Words == "" && strings.HasSuffix(b.Key, ":") { // it only leads up to the reason
		headline = Gist(b.Key, most/2)
	}
	if room := most - len(headline) - len(": "); b.wrapper != "" && room >= 2*worthwhile && !strings.Contains(headline, Body(b.wrapper)) {
		if whole := Gist(b.wrapper, room); strings.HasSuffix(whole, headline) {
			headline = whole
		} else {
			headline = strings.TrimSuffix(whole, ".") + ": " + headline
		}
	}
	for _, text := range b.sequel {
		joint := " "
		if !strings.ContainsAny(headline[max(len(headline)-1, 0):], ":.,{)") {
			joint = ": "
		}
		if room := most - len(headline) - len(joint); room >= worthwhile && !strings.Contains(headline, Body(text)) {
			headline += joint + Gist(text, room)
		}
	}
	return headline
}

// Explain finds the block that says why a program failed. known gives the words of a line that a signature knows, or "".
func Explain(lines []string, known func(text string) string) Block {
	entries := read(lines)
	end, complains := deciding(entries)
	if !complains {
		end = lastStatement(entries)
	}
	if end < 0 {
		if text := lastText(lines); text != "" {
			return Block{Key: text, Lines: []string{text}}
		}
		return Block{}
	}
	key, run := root(entries, end)
	block, deepest := Block{Complains: complains}, key
	reason, foretold := forerunner(entries, key)
	if foretold {
		key, run = reason, append(run, reason)
	}
	for _, at := range candidates(entries, key, run, complains) {
		if known == nil {
			break
		}
		if words := known(entries[at].Text); words != "" && (at == key && complains || !goesOn.MatchString(entries[at].Text)) {
			key, block.Words, block.Complains = at, words, true
			break
		}
	}
	block.Key, block.sequel = entries[key].Text, sequel(entries, key)
	// The root of a trace is often the system's bare word, and the error around it names the file or the host.
	if e := entries[key]; key == run[0] && (e.matches(causedBy) || e.matches(innerError)) && !e.isSpecific() {
		if at := slices.IndexFunc(run[1:], func(at int) bool { return entries[at].isSpecific() }); len(run) > 1 {
			block.wrapper = entries[run[1+max(at, 0)]].Text
		}
	}
	// A known line may only wrap the error that says what is wrong.
	if key != deepest && entries[key].isTrace() && entries[deepest].isTrace() && len(block.sequel) == 0 {
		block.sequel = []string{entries[deepest].Text}
	}
	last := max(key, end)
	block.Outlived = weightAfter(entries, last, last+1+len(hanging(entries, last))) == Outlived
	if final := lastStatement(entries); block.Outlived {
		run = slices.Insert(run, 0, final)
	}
	block.Lines = quoted(entries, key, run, complains)
	return block
}

func lastText(lines []string) string {
	for _, line := range slices.Backward(lines) {
		if text := strings.TrimSpace(Message(line)); text != "" {
			return text
		}
	}
	return ""
}

// lastStatement finds the last thing that a program said before it took its leave, or gives -1.
func lastStatement(entries []entry) int {
	const longestLeave = 6
	for at := len(entries) - 1; at >= max(len(entries)-longestLeave, 0); at-- {
		if e := entries[at]; e.role == statement && !e.indented && !e.isHollow() {
			return at
		}
	}
	return len(entries) - 1
}

var (
	// specific is a name that a reader could act on: a path, something quoted, an address, a variable or a flag.
	specific = regexp.MustCompile(`\w/\w|\s/\w|['"` + "`" + `]\S{2,}['"]|\w:\d{2}|[A-Z]_[A-Z]|\s--?[a-z]|[a-z]\.[a-z]{2}`)
	// emptyWords say that a program ends, and nothing of why.
	emptyWords = regexp.MustCompile(`(?i)\([^()]*\)\.?$|\S+\.log\b|\S*(?:Error|Exception)\b:|\b(?:fail\w*|errors?|exceptions?|fatal|` +
		`abort\w*|exit\w*|terminat\w*|shut\w*|down|stop\w*|start\w*|boot\w*|init\w*|run\w*|launch\w*|crash\w*|giving|up|quit\w*|bye|` +
		`unable|cannot|can|could|not|did|t|to|the|an?|of|in|on|at|with|during|while|due|has|was|is|be|will|now|and|see|above|for|check|` +
		`previous|details|logs?|occurred|encountered|unexpected\w*|unrecoverable|unhandled|uncaught|normally|returned|code|status|reason|` +
		`application|app|server|service|process|worker|master|main|command|program|container|mode|non|zero|execution|died|\d+)\b`)
	// summing only says that the lines above it were errors.
	summing = regexp.MustCompile(`(?i)\berror(?:s|\(s\))? found\b|\b\d\d? (?:errors? in|bad) |` +
		`^Error (?:during|preparing) \w+[\w ]*:(?: \{error,\w*\}?)?$`)
	className = regexp.MustCompile(`\S*(?:Error|Exception)\b`)
	word      = regexp.MustCompile(`\pL[\pL_.-]*`)
)

// longestHollow spares the patterns a line that is too long to say nothing.
const longestHollow = 240

// isHollow reports whether a line says only that the program ends.
func (e entry) isHollow() bool {
	if e.role == epilogue || lastResort.MatchString(e.body) {
		return true
	}
	if len(e.body) > longestHollow {
		return false
	}
	rest := emptyWords.ReplaceAllString(e.body, "")
	ends := givingUp.MatchString(e.body) || !hasLetter(rest) && !e.isTrace()
	return ends && len(word.FindAllString(rest, 2)) < 2 && !specific.MatchString(rest)
}

func (e entry) isSpecific() bool {
	return specific.MatchString(className.ReplaceAllString(Body(e.Text), ""))
}

// isVague reports whether a line says what failed, but neither why nor on what.
func (e entry) isVague() bool {
	thrown := e.isTrace() && !strings.HasPrefix(e.Text, "Error: ") && !strings.HasPrefix(e.Text, "panic: ")
	return e.isHollow() || len(e.body) <= longestHollow && summing.MatchString(e.body) ||
		!e.described && !thrown && !specific.MatchString(e.body) && givingUp.MatchString(e.body)
}

// root goes back from the line on which a program ended to the one that says why. It also gives the
// run of complaints that belong to that end, newest first.
func root(entries []entry, end int) (key int, run []int) {
	last := entries[end]
	if run = []int{end}; last.isTrace() && !last.isVague() {
		run = append(run, outerErrors(entries, end)...)
		for at := end + 1; at < min(end+lastWords, len(entries)); at++ {
			if innerError.MatchString(entries[at].Text) {
				run = slices.Insert(run, 0, at)
			}
		}
		return run[0], run
	}
	if !last.isVague() {
		return end, run
	}
	const longestRun = 12
	patience := 0
	if last.isHollow() {
		patience = 6 // a shutdown takes some lines
	}
	for at, skipped := end-1, 0; at >= 0 && len(run) < longestRun && skipped <= patience; at-- {
		switch e := entries[at]; {
		case recovered([]entry{e}):
			skipped = patience + 1
		case e.role == statement && e.complains() && e.level != Mild && e.level != Warned && !goesOn.MatchString(e.Text):
			run, skipped, patience = append(run, at), 0, min(patience, 2)
		case e.role == statement && !e.indented && !e.isVague():
			skipped++
		}
	}
	key = end
	for _, at := range run[1:] {
		// One error sets off the next, so of a logger's errors the first counts. A trace or a script's complaint stands alone.
		switch e := entries[at]; {
		case e.isVague():
		case key != end && (e.level < Erred || !e.stamped):
			return key, run
		case e.isTrace() || e.level < Erred:
			return at, run
		default:
			key = at
		}
	}
	return key, run
}

// outerErrors finds the errors that wrap the root of a stack trace, and the entry that reports them.
func outerErrors(entries []entry, root int) (outer []int) {
	const longestChain = 8
	for at := root - 1; at >= 0 && len(outer) < longestChain; at-- {
		inner := entries[slices.Min(append(outer, root))]
		switch e := entries[at]; {
		case inner.matches(causedBy) && !e.isTrace() && !e.stamped && root-at < longestChain: // a message of several lines
		case inner.matches(causedBy), e.isTrace() && !e.stamped && e.Index+1 < inner.Index, e.level >= Erred && e.isVague():
			outer = append(outer, at)
		default:
			return outer
		}
	}
	return outer
}

// hanging finds the further lines of an entry's message, and the advice after it.
func hanging(entries []entry, at int) (rest []int) {
	const longest = 5
	for next := at + 1; next < len(entries) && len(rest) < longest; next++ {
		e, before := entries[next], entries[next-1]
		opens := strings.HasSuffix(before.Text, ":") || strings.HasSuffix(before.Text, ",") || locates.MatchString(before.Text)
		plain := !e.stamped && e.role == statement && !e.isTrace() && e.Index <= before.Index+2 && !strings.HasSuffix(e.Text, "...")
		if e.role != advising && !opens && !plain {
			break
		}
		rest = append(rest, next)
	}
	return rest
}

// candidates lists, best first, the lines that a signature may speak for. An error that the program
// got past is none of them, however well it is known, unless nothing later gives a reason.
func candidates(entries []entry, key int, run []int, complains bool) []int {
	all := append([]int{key}, hanging(entries, key)...)
	if entries[run[0]].isVague() {
		run = slices.Sorted(slices.Values(run))
	}
	for _, at := range run {
		all = append(append(all, at), hanging(entries, at)...)
	}
	// A line of an error's own message, or a last word that has no word of failure in it.
	for at := key; at > 0 && entries[at].indented; at-- {
		all = append(all, at-1)
	}
	// A library's complaint, such as getopt's, may come just before the program's own, which names nothing.
	if e := entries[key]; key > 0 && !e.isTrace() && !e.stamped && !e.isSpecific() {
		if before := entries[key-1]; before.Index+1 == e.Index && !before.stamped {
			all = append(all, key-1)
		}
	}
	earliest := slices.Max(run) + 1
	if !complains || entries[key].isVague() {
		earliest = max(len(entries)-2*lastWords, 0)
	}
	for at := len(entries) - 1; at >= earliest && !recovered(entries[at:at+1]); at-- {
		all = append(all, at)
	}
	return all
}

// sequel gives the lines without which the key says too little.
func sequel(entries []entry, key int) (texts []string) {
	const short = 16
	e := entries[key]
	wanting := e.isVague() || len(emptyWords.ReplaceAllString(Body(e.Text), "")) < short ||
		introduces.MatchString(e.Text) || locates.MatchString(e.Text)
	for _, at := range hanging(entries, key) {
		next := entries[at]
		if explains := strings.Contains(strings.ToLower(detail.FindString(next.body)), "detail"); explains {
			texts = append(texts, strings.TrimPrefix(next.body, detail.FindString(next.body)))
		} else if wanting && next.role == statement && !next.isHollow() {
			texts = append(texts, next.Text)
		}
	}
	// There may be room for only one, and the system's own error says most.
	if at := slices.IndexFunc(texts, systemError.MatchString); at > 0 {
		return texts[at : at+1]
	}
	return texts
}

var introduces = regexp.MustCompile(`[:,{\[]$|: \([\w:]+\)$|\d+ (?:\w+ )?errors?\b| errors: |^terminate called|^\*\*\* .* \*\*\*$`)

// locates matches a line that only says where a fault is.
var locates = regexp.MustCompile(`\bat line \d+(?:,? column \d+)?$`)

// quoted picks the lines to show: the key with its message, then the rest of its run, then what came just before.
func quoted(entries []entry, key int, run []int, complains bool) (lines []string) {
	const most = 6
	wanted := slices.Concat([]int{key}, hanging(entries, key))
	wanted = slices.Concat(wanted[:min(len(wanted), most-2)], run[:1], hanging(entries, run[0]), run)
	for at := key - 1; at >= max(key-2, 0); at-- {
		e := entries[at]
		if complains && !entries[key].isVague() && !entries[at+1].indented && (!e.complains() || e.level == Mild || e.level == Warned) {
			break
		}
		wanted = append(wanted, at)
	}
	var chosen []int
	for _, at := range wanted {
		repeats := slices.ContainsFunc(chosen, func(other int) bool { return strings.HasSuffix(entries[other].body, entries[at].body) })
		if !repeats && len(chosen) < most {
			chosen = append(chosen, at)
		}
	}
	for _, at := range slices.Sorted(slices.Values(chosen)) {
		lines = append(lines, entries[at].Text)
	}
	return lines
}
