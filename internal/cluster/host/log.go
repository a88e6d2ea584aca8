package host

import (
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/podmend/podmend/internal/text/logtext"
	"github.com/podmend/podmend/internal/text/shell"
	"github.com/podmend/podmend/internal/vendors"
)

// Log is the end of what a program has printed.
type Log struct {
	// Look is the command that shows it. It is empty if there is no log.
	Look  string
	Lines []LogLine
	// Written is when its file was last written to. It is zero for the journal.
	Written time.Time
}

// LogLine is one line of a Log.
type LogLine struct {
	Time time.Time
	Text string
	// Process tells one run of a service from the next. It is empty for what systemd says of the service.
	Process string
}

// Texts gives the lines without their times.
func (l Log) Texts() []string {
	texts := make([]string, len(l.Lines))
	for i, line := range l.Lines {
		texts[i] = line.Text
	}
	return texts
}

// Last is the newest line, or zero.
func (l Log) Last() LogLine {
	if len(l.Lines) == 0 {
		return LogLine{}
	}
	return l.Lines[len(l.Lines)-1]
}

// Fatal finds the line with which a program gave up, if the log ends in one. A usage text or a stack trace may follow it.
func (l Log) Fatal() (LogLine, bool) {
	const dying = 5 * time.Second
	topic, last := vendors.Topic("host-fatal"), l.Last()
	for _, line := range slices.Backward(l.Lines) {
		if last.Time.Sub(line.Time) > dying {
			break
		}
		line.Text = logtext.Message(line.Text)
		if signature := topic.Match("", line.Text); signature != nil {
			return line, signature.Means == "fatal"
		}
	}
	return LogLine{}, false
}

// Runs splits a service's log by process, newest first.
func (l Log) Runs() (runs []Log) {
	for _, line := range l.Lines {
		if line.Process == "" {
			continue
		}
		if len(runs) == 0 || runs[len(runs)-1].Last().Process != line.Process {
			runs = append(runs, Log{Look: l.Look, Written: l.Written})
		}
		runs[len(runs)-1].Lines = append(runs[len(runs)-1].Lines, line)
	}
	slices.Reverse(runs)
	return runs
}

// containerLog reads a file in CRI's format: a time, a stream, whether the line is whole, and the text.
func (r *reader) containerLog(name string) Log {
	file := r.open(name, reading{log: true})
	if file.Presence != Present {
		return Log{}
	}
	log, continued := r.logIn(name), false
	for _, text := range linesOf(file.Text) {
		line, partial := LogLine{Text: text}, false
		if fields := strings.SplitN(text+" ", " ", 4); len(fields) == 4 {
			if at, err := time.Parse(time.RFC3339Nano, fields[0]); err == nil {
				line, partial = LogLine{Time: at, Text: strings.TrimSuffix(fields[3], " ")}, fields[2] == "P"
			}
		}
		if !continued { // the start of a long line is enough
			log.Lines = append(log.Lines, line)
		}
		continued = partial
	}
	return log
}

func (r *reader) logIn(name string) Log {
	return Log{Look: "tail -n 50 " + shell.Quote(r.OnDisk(name)), Written: r.Files[name].Modified}
}

var systemLogs = []string{"/var/log/syslog", "/var/log/messages"}

// syslogLine is how both the journal and syslog print a line: a time, the machine, the program with its process, and the text.
var syslogLine = regexp.MustCompile(`^(\w{3} [ \d]\d [\d:.]{8,}|\d{4}-\S+) \S+ ([^\s\[:]+)(?:\[(\d+)\])?: (.*)`)

// nodeServices matches the lines of a system log that are kept: those of a node's own services, and those that tell of a shutdown.
var nodeServices = regexp.MustCompile(`(?i)^\S.{13,40} \S+ (?:` +
	`\(?(?:kubelet|containerd|crio|cri-dockerd|k3s|rke2)\)?(?:\[\d+\])?: |` +
	`systemd(?:-logind)?\[\d+\]: (?:Stopped target|System is|.*(?:kubelet|containerd|crio|cri-docker|k3s|rke2)))`)

// serviceLog reads what a service has printed: from the journal, else from a file of its own, else from the system's log.
func (r *reader) serviceLog(name string, files ...string) Log {
	journal := r.run(readJournal(name))
	if log := r.entriesOf(name, Log{Look: "journalctl -u " + name + " -n 50 --no-pager"}, journal.Text); len(log.Lines) > 0 {
		return log
	}
	for _, file := range files {
		if text := r.open(file, reading{log: true}).Text; text != "" {
			if log := r.entriesOf(name, r.logIn(file), text); len(log.Lines) > 0 {
				return log
			}
			return r.plainLog(file, text)
		}
	}
	for _, file := range systemLogs {
		text := r.open(file, reading{log: true, keep: matchingLines(nodeServices)}).Text
		if log := r.entriesOf(name, r.logIn(file), text); len(log.Lines) > 0 {
			log.Look = "grep " + name + " " + shell.Quote(r.OnDisk(file))
			return log
		}
	}
	return Log{}
}

func matchingLines(pattern *regexp.Regexp) func(string) (string, error) {
	return func(text string) (string, error) {
		lines := slices.DeleteFunc(linesOf(text), func(line string) bool { return !pattern.MatchString(line) })
		return withoutKeys(strings.Join(lines, "\n")), nil
	}
}

var shutdown = regexp.MustCompile(`^(?:Stopped target|System is (?:powering down|rebooting|halting))`)

func (r *reader) entriesOf(service string, log Log, text string) Log {
	program, _, _ := strings.Cut(service, "-")
	for _, entry := range linesOf(text) {
		groups := syslogLine.FindStringSubmatch(entry)
		if groups == nil {
			continue
		}
		line := LogLine{Time: r.timeOf(groups[1]), Text: groups[4]}
		switch speaker := groups[2]; {
		case speaker == program, speaker == service:
			line.Process = speaker + groups[3]
		case !strings.HasPrefix(speaker, "systemd") && !strings.HasPrefix(speaker, "("):
			continue
		case !strings.Contains(strings.ToLower(line.Text), program) && (len(log.Lines) == 0 || !shutdown.MatchString(line.Text)):
			continue
		}
		log.Lines = append(log.Lines, line)
	}
	return log
}

// ShutDown reports whether a service's log ends with the whole machine going down.
func (l Log) ShutDown() bool {
	return slices.ContainsFunc(l.Lines, func(line LogLine) bool {
		return line.Process == "" && shutdown.MatchString(line.Text) && l.Last().Time.Sub(line.Time) < 2*time.Minute
	})
}

func (r *reader) timeOf(stamp string) time.Time {
	for _, layout := range []string{time.RFC3339Nano, "2006-01-02T15:04:05.999999-0700"} {
		if at, err := time.Parse(layout, stamp); err == nil {
			return at
		}
	}
	at, err := time.Parse(time.Stamp, stamp)
	if err != nil {
		return time.Time{}
	}
	return at.AddDate(r.Time.Year(), 0, 0)
}

var klogHeader = regexp.MustCompile(`^[IWEF](\d{4} [\d:.]+) +(\d+) `)

// plainLog reads a file that a kubelet's output goes to. Only its own header tells the time and the process.
func (r *reader) plainLog(file, text string) Log {
	log, last := r.logIn(file), LogLine{Process: "first"}
	for _, last.Text = range linesOf(text) {
		if groups := klogHeader.FindStringSubmatch(last.Text); groups != nil {
			at, _ := time.Parse("0102 15:04:05.999999", groups[1])
			last.Time, last.Process = at.AddDate(r.Time.Year(), 0, 0), groups[2]
		}
		log.Lines = append(log.Lines, last)
	}
	return log
}
