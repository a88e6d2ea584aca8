package logtext

import (
	"regexp"
	"slices"
	"strings"
)

// role is the part that a line plays in a program's last words.
type role int

const (
	// statement is anything that the program says of its own state.
	statement role = iota
	// furniture is a stack frame, a usage text, a rule or a blank.
	furniture
	// advising follows an error, and says more about it or what to do.
	advising
	// epilogue is what a wrapper says once the program has ended.
	epilogue
	// repeating is a report that most often says again what was logged before it. Reading settles it as one of the others.
	repeating
)

// entry is a line, taken apart.
type entry struct {
	Line
	body  string
	level Grade
	role  role
	// stamped says that a logger began it, and indented that it hangs from an earlier line.
	stamped, indented bool
	// described says that a heading announces it as the reason.
	described bool
	// thrown says that it is the message of a stack trace.
	thrown bool
}

var (
	// A frame is a stack trace's own furniture.
	frame = regexp.MustCompile(`^(?:` + strings.Join([]string{
		// Java, Node.js and .NET
		`\s+at |at \S+ ?\(.*\)|\s*\.\.\. \d+ (?:more|common frames|lines matching)|\s*--- End of .*---$`,
		`Node\.js v|Emitted '|Require stack:|(?:node:|file://)?[\w/.@-]+:\d+$|\s*throw |<--- |-+ Native stack|\(Use .node --trace`,
		// Python
		`[\s>]+File "|Traceback \(|During handling of the above|The above exception was`,
		`\s*(?:\+ )?Exception Group Traceback|\s*\+[-+]+ \d+ -+$`,
		// Go, with zap's traces and the registers
		`goroutine \d+|\s*\S+\.(?:go|s):\d+(?: \+0x.*)?$|created by |[\w./*()\[\]@{}-]+\([^()]*\)$|\[signal SIG`,
		`[a-z][\w./-]*\.(?:\(\*?\w+\)\.)?\w+(?:\.func[\d.]+)?$|runtime stack:|r\w{1,5} +0x[0-9a-f]+$`,
		// Ruby and PHP
		`\s+from \S+:\d+|\s*(?:\[[\w-]+\] +)*(?:\S+ \([\w.]+\) )?\S+:\d+:in .[^']*'$`,
		`#\d+ |(?:PHP )?Stack trace:|\s+thrown in |In \S+ line \d+:$`,
		// Rust, C, Elixir and Erlang
		`\s*\d+: +0x[0-9a-f]+|(?i:stack ?backtrace|backtrace|stacktrace):$|\s+\(\w+ [\d.]+\) \S+:\d+: `,
		`(?:crasher|neighbours|initial call|pid|registered_name|ancestors|message_queue_len|messages|links|dictionary|trap_exit|` +
			`status|heap_size|stack_size|reductions|offender):(?:$| [<\[\d]| \w+$| \w+:\w+/\d)|in (?:function|call from) `,
		`\s+[{\[]+[\w'"]+[,}\]]\S*$`,
		// Blanks, rules and carets, perhaps behind Rails's tags
		`(?:\[[\da-f-]{32,}\])?[\W_]*$`,
	}, "|") + `)`)
	usageStart = regexp.MustCompile(`^(?i:usage(?: of \S+)?:|usage$)`)
	usagePart  = regexp.MustCompile(`^(?:[\w ]+:$|-{1,2}\w|or: )`)
	flagHelp   = regexp.MustCompile(`^\s+-{1,2}[a-zA-Z][\w.-]*(?:[ ,=\t]|$)`)
	// wrapperTalk tells nothing that the exit code does not.
	wrapperTalk = regexp.MustCompile(`^(?:\S+ \S+ CRIT (?:Supervisor (?:is )?running as root|Server .* without any HTTP auth)|` +
		`npm (?:notice|warn|WARN|verb)|npm (?:ERR!|error)(?:$| +(?:code|errno|path|syscall|command|` +
		`workspace|location|in workspace|at location|Exit status|Failed at|This is|A complete log|Lifecycle script|To see a list|` +
		`enoent This is|enoent$|Error: command failed|npm run|\S+@\S+ \S+: |/\S+\.log)))`)
	wrapperEnd = regexp.MustCompile(`^(?:npm (?:ERR!|error)|(?:error )?Command failed with|\W*ELIFECYCLE|make(?:\[\d+\])?: \*\*\*|` +
		`exit status \d+$|exited with (?:code|status)|sending SIG\w+ to|(?:exited|gave up|spawned): |s6-rc: |\[nodemon\]|` +
		`Aborted(?: \(core dumped\))?$|Crash dump is being written|Action '.*' failed|script "\S+" exited|Program exited|` +
		`gunicorn\.errors\.HaltServer|BEGIN failed--|Compilation failed in require|received SIG\w+ indicating|` +
		`Runtime terminating during boot \(\{?\)|Application \w+ exited with reason: stopped|` +
		`\[os_mon\]|Sentry is attempting|Waiting up to \d+ seconds|Press Ctrl-C)`)
	adviceStart = regexp.MustCompile(`^(?:- )?(?:(?i:for (?:more|further|help|details|additional)|see |please |try |hint\b|help:|` +
		`consider |make sure|ensure |check (?:the|` +
		`that|your|if|whether)|verify |you (?:may|can|might|should|must|need|probably)|if |did you|` +
		`to (?:fix|see|display|get|learn|resolve|debug)|is the |(?:possible|potential) (?:solution|fix)|read more|visit |refer to|` +
		`more (?:info|detail)|learn more|(?:re-?)?run (?:with|the|['"` + "`" + `])|use ['"]|` +
		`this (?:is|may|might|can|could|usually|error)|\(?background on)|note: |info Visit|Action:$)`)
	// Postgres, and those who copy it, give one error in several entries.
	detail      = regexp.MustCompile(`^(?:\w+: )?(?i:detail|hint|context|statement): `)
	raisedClass = regexp.MustCompile(`^[\w.]+(?::|$)`)
	announcing  = regexp.MustCompile(`^Description:$`)
)

// reach is how many statements are read: what a program said long before its end did not end it.
const reach = 40

// read takes apart the end of a log, and leaves out its furniture.
func read(lines []string) []entry {
	var entries []entry
	for i, counted := len(lines)-1, 0; i >= 0 && counted < reach; i-- {
		e := entryOf(i, lines[i])
		if entries = append(entries, e); e.role == statement && !e.indented {
			counted++
		}
	}
	slices.Reverse(entries)
	markHanging(entries)
	markProperties(entries)
	settleReports(entries)
	entries = slices.DeleteFunc(entries, func(e entry) bool { return e.role == furniture })
	entries = joinSystemErrors(entries)
	markAdvice(entries)
	markCleanup(entries)
	return entries
}

func entryOf(index int, line string) entry {
	text := Message(line)
	if _, inner, grouped := strings.Cut(text, "  | "); grouped && strings.HasPrefix(strings.TrimSpace(text), "| ") {
		text = inner // Python draws a box around a group of exceptions
	}
	e := entry{Line: Line{index, strings.TrimSpace(text)}, indented: strings.HasPrefix(text, " ") || strings.HasPrefix(text, "\t")}
	if IsFrame(text) || wrapperTalk.MatchString(text) {
		e.role = furniture
		return e
	}
	switch e.level, e.body, e.stamped = split(text); {
	case IsHeading(e.Text):
	case e.stamped && (!hasLetter(e.body) || !oneWord(e.body) && IsFrame(e.body)):
		e.role = furniture
	case wrapperEnd.MatchString(e.body):
		e.role = epilogue
	case isErlangReport(text):
		e.role = repeating
	}
	e.indented = e.indented && !e.stamped
	e.thrown = isException(e.Text) || e.stamped && isException(e.body) || e.matches(causedBy) || e.matches(goPanic)
	return e
}

func oneWord(text string) bool   { return !strings.ContainsAny(text, " (:") }
func hasLetter(text string) bool { return strings.ToLower(text) != strings.ToUpper(text) }

// IsFrame reports whether a line is a stack trace's own furniture, and not its message.
func IsFrame(text string) bool { return frame.MatchString(text) && !isException(text) }

// Hangs reports whether a line is indented, or a frame, and so belongs to a message above it.
func Hangs(text string) bool {
	return strings.HasPrefix(text, " ") || strings.HasPrefix(text, "\t") || IsFrame(text)
}

// MostlyTraces reports whether over half of a log's lines only hang from a message.
func MostlyTraces(lines []string) bool {
	messages := 0
	for _, line := range lines {
		if strings.HasPrefix(line, "{") || !Hangs(line) {
			if messages++; 2*messages >= len(lines) {
				return false
			}
		}
	}
	return true
}

// markHanging finds the furniture that only its place tells: a usage text, the source lines under a frame or above a caret.
func markHanging(entries []entry) {
	inUsage, inTraceback := false, false
	for i := range entries {
		e := &entries[i]
		goesOn := e.role == furniture || e.indented || usagePart.MatchString(e.Text)
		inUsage = usageStart.MatchString(e.Text) || e.indented && flagHelp.MatchString(" "+e.Text) || inUsage && goesOn
		underFrame := i > 0 && e.indented && entries[i-1].role == furniture && isFrameOfCode(entries[i-1])
		aboveCaret := i+1 < len(entries) && entries[i+1].Text != "" && strings.Trim(entries[i+1].Text, "^~") == "" && !e.stamped
		// Whatever its class is called, this ends a Python traceback.
		e.thrown = e.thrown || inTraceback && e.role == statement && !e.indented && raisedClass.MatchString(e.Text)
		inTraceback = strings.HasPrefix(e.Text, `File "`) || inTraceback && e.indented
		if inUsage || (underFrame || aboveCaret) && !e.isTrace() && !innerError.MatchString(e.Text) {
			e.role = furniture
		}
	}
}

func isFrameOfCode(e entry) bool {
	return e.indented && e.Text != "" || strings.HasSuffix(strings.ToLower(e.Text), "backtrace:")
}

// markAdvice takes a line for advice only after an error. Alone, "Please set the key" is the error.
func markAdvice(entries []entry) {
	const longest, shortestProse = 4, 8
	for i := 1; i < len(entries); i++ {
		e, before := &entries[i], entries[i-1]
		e.described = announcing.MatchString(before.Text)
		if e.role != statement || e.described || e.isTrace() {
			continue
		}
		prose := !strings.Contains(e.Text, ": ") && len(strings.Fields(e.Text)) > shortestProse
		hangs := before.role == advising && !e.stamped && (e.indented || prose || strings.HasSuffix(before.Text, ":"))
		advises := adviceStart.MatchString(e.body) || detail.MatchString(e.body)
		follows := func(earlier entry) bool {
			return earlier.role == advising || earlier.complains() && earlier.level != Mild
		}
		if hangs || advises && (follows(before) || !e.stamped && slices.ContainsFunc(entries[max(i-longest, 0):i], entry.isGrave)) {
			e.role = advising
		}
	}
}

func (e entry) matches(pattern *regexp.Regexp) bool {
	return pattern.MatchString(e.Text) || e.stamped && pattern.MatchString(e.body)
}

func (e entry) isTrace() bool {
	return e.thrown
}

func (e entry) isGrave() bool { return e.level >= Erred || e.described || e.isTrace() }

func (e entry) complains() bool {
	return e.described || (e.isGrave() || e.level != Mild && objections.in(e.body) || Failure(e.Text)) && !calm.MatchString(e.Text)
}

func complaint(text string) bool { return Failure(text) || objections.in(text) }
