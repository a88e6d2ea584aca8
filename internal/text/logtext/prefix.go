package logtext

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Grade is how grave a program itself calls a line.
type Grade int

// The grades.
const (
	Ungraded Grade = iota
	Mild
	Warned
	Erred
	Died
)

var grades = map[string]Grade{
	"trace": Mild, "debug": Mild, "dbg": Mild, "dbug": Mild, "info": Mild, "inf": Mild, "note": Mild, "notice": Mild, "log": Mild,
	"system": Mild, "d": Mild, "i": Mild, "warn": Warned, "warning": Warned, "wrn": Warned, "w": Warned,
	"error": Erred, "err": Erred, "eror": Erred, "erro": Erred, "severe": Erred, "fail": Erred, "e": Erred,
	"fatal": Died, "fata": Died, "ftl": Died, "panic": Died, "crit": Died, "critical": Died, "emerg": Died, "alert": Died, "f": Died,
}

const (
	levels = `trace|debug|dbg|dbug|info|inf|notice|log|warning|warn|wrn|error|eror|erro|err|severe|fail|fatal|fata|ftl|critical|crit|emerg`
	month  = `(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)`
	date   = `(?:\d{4}[-/.]\d\d[-/.]\d\d|\d\d?/\d\d?/\d{2,4},?|\d\d[- ]` + month + `[- ]\d{4}|` +
		`(?:\w{3},? )?` + month + ` +\d\d?,?(?: \d{4})?)`
	clock = `\d\d?:\d\d:\d\d(?:[.,:]\d+)?(?: [AP]M\b)?(?:Z| ?[+-]\d\d:?\d\d| (?:UTC|GMT|[A-Z]{1,2}[SD]?T)\b)?`
)

var (
	// stamp is a time, perhaps after the name of the process, as Redis, foreman and Bitnami's scripts put it, or seconds since 1970.
	stamp = regexp.MustCompile(`^(?:\d+:[CMSX] |[a-z][\w-]* |\[[\w-]+\] (?:\d+ +- )?)?(?:` + date + `[T ] ?)?` + clock + `[:|]?(?:\s+|$)|` +
		`^\[1\d{9}\] (?:\w+\[[\d:]+\] )?|^1\d{9}: `)
	klog = regexp.MustCompile(`^([IWEF])\d{4} [\d:.]+ +\d+ \S+\] ?`)
	// A level is in capitals, or set off by a colon or a tab: "Error reading" is the start of a sentence.
	levelWord = regexp.MustCompile(`^(?:(` + strings.ToUpper(levels) + `|PANIC)(?:\[\d+\])?(?::|\s|$)|` +
		`((?i:` + levels + `))(?::(?:\s|$)|\t)|` +
		`([DIWEF])(?: \||,) )`)
	bracket = regexp.MustCompile(`^\[([^\[\]]*(?:\[[^\[\]]*\][^\[\]]*)?)\]:?`)
	// speaker is what loggers put between the level and the message: a process, a thread, a logger's name, or a separator.
	speaker = regexp.MustCompile(`^(?:\d+ +--- |\d+#\d+: (?:\*\d+ )?|<[\d.]+>|\([\w -]+\) |(?:--?|==>|[|:#*]) |\d+ +\[|[\w.-]+ +\| |` +
		`\d+/\d{6} |root:|(?:pid|tid)=\w+ |[\w./-]+\t|\S+\.(?:go|py|rs|cc):\d+:? |` +
		`(?:[a-z]\w*(?:\.|::))+[\w$]+(?: +[:-] |\[\d+\]$)|\w+(?:::\w+)+: )`)
	heading      = regexp.MustCompile(`(?:^|\s)(?:trce|dbug|info|warn|fail|crit): [\w.+]+\[\d+\]$`)
	hasClock     = regexp.MustCompile(`\d\d:\d\d:\d\d`)
	programLevel = regexp.MustCompile(`^[\w./-]+: (?:\[(\w+)\]|((?i:error|fatal|warning|info))(?: error)?:) `)
	logfmtStart  = regexp.MustCompile(`^(?:time|ts|t|level|lvl|logger|timestamp)=`)
	logfmtField  = regexp.MustCompile(`([\w.]+)=("(?:[^"\\]|\\.)*"|\S*)`)
)

// GradeOf gives the grade that a line's prefix names.
func GradeOf(text string) Grade {
	if text = strings.TrimSpace(text); logfmtStart.MatchString(text) {
		level, _, _ := splitLogfmt(text)
		return level
	}
	for within := false; ; within = true {
		length, word := prefixOf(text, within)
		if level := grades[strings.ToLower(word)]; level != Ungraded || length == 0 {
			return level
		}
		text = strings.TrimSpace(text[length:])
	}
}

// HasPrefix reports whether a line begins as a logger's entry does, with a time or a level.
func HasPrefix(text string) bool {
	length, _ := prefixOf(strings.TrimSpace(text), false)
	return length > 0 || logfmtStart.MatchString(text)
}

// IsHeading reports whether a line is only a level and a logger, with the message below it, as .NET writes it.
func IsHeading(text string) bool { return strings.HasSuffix(text, "]") && heading.MatchString(text) }

// split parts a line into its grade and what it says, and reports whether it begins as a logger's entry does.
func split(text string) (level Grade, body string, entry bool) {
	body = strings.TrimSpace(text)
	if logfmtStart.MatchString(body) {
		return splitLogfmt(body)
	}
	for {
		length, word := prefixOf(body, entry)
		if length == 0 {
			break
		}
		level, body, entry = max(level, grades[strings.ToLower(word)]), strings.TrimSpace(body[length:]), true
	}
	if groups := programLevel.FindStringSubmatch(body); groups != nil && level == Ungraded {
		level = grades[strings.ToLower(groups[1]+groups[2])]
	}
	return level, body, entry
}

// prefixOf measures the first part of a prefix, and gives the level that it may name.
func prefixOf(text string, within bool) (length int, level string) {
	if groups := klog.FindStringSubmatch(text); groups != nil {
		return len(groups[0]), groups[1]
	}
	if found := stamp.FindString(text); found != "" {
		return len(found), ""
	}
	if groups := levelWord.FindStringSubmatch(text); groups != nil {
		return len(groups[0]), groups[1] + groups[2] + groups[3]
	}
	if groups := bracket.FindStringSubmatch(text); groups != nil && !strings.HasPrefix(groups[1], "Errno") {
		word := strings.TrimSpace(groups[1][strings.LastIndex(groups[1], ":")+1:]) // Apache has [module:level]
		if within || grades[strings.ToLower(word)] != Ungraded || hasClock.MatchString(groups[1]) {
			return len(groups[0]), word
		}
	}
	if !within {
		return 0, ""
	}
	return len(strings.TrimSuffix(speaker.FindString(text), "[")), ""
}

func splitLogfmt(text string) (level Grade, body string, entry bool) {
	var said, others []string
	for _, field := range logfmtField.FindAllStringSubmatch(text, -1) {
		value, err := strconv.Unquote(field[2])
		if err != nil {
			value = field[2]
		}
		switch key := field[1]; {
		case key == "level" || key == "lvl":
			level = grades[strings.ToLower(value)]
		case slices.Contains([]string{"msg", "message", "err", "error"}, key):
			said = append(said, strings.TrimSpace(value))
		case !slices.Contains([]string{"time", "ts", "t", "timestamp", "caller", "logger", "source", "subsys", "component", "func"}, key):
			others = append(others, field[0])
		}
	}
	if len(said) == 0 {
		return level, text, true
	}
	return level, strings.Join(append([]string{strings.Join(said, ": ")}, others...), " "), true
}
