package logstats

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"
)

// Request is one line of an access log.
type Request struct {
	// Path has no query, and is empty if the line does not tell it.
	Path   string
	Status int
	// Upstream is the address to which a proxy passed the request.
	Upstream string
	// Reason is the error that the line itself gives for a failure.
	Reason string
	// Probe says that it is a health check or a scrape, and so no user's request.
	Probe bool
}

// Failed reports whether the server, and not its client, was at fault.
func (r *Request) Failed() bool { return r.Status >= 500 }

const method = `(?:GET|HEAD|POST|PUT|PATCH|DELETE|OPTIONS)`

var (
	hasMethod = regexp.MustCompile(`\b` + method + `\b|"method":"[a-z]+"`)
	// Each shape captures a path and a status.
	shapes = []*regexp.Regexp{
		// The common log format, as of nginx, Apache, Traefik, Envoy, Gunicorn, Uvicorn and Python's http.server.
		regexp.MustCompile(`"` + method + ` (?P<path>\S+) HTTP/[\d.]+\\?" (?P<status>[1-5]\d\d)\b`),
		// HAProxy
		regexp.MustCompile(` -?\d+/-?\d+/-?\d+/-?\d+/\+?\d+ (?P<status>[1-5]\d\d) .*"` + method + ` (?P<path>\S+)`),
		// Gin and Fiber
		regexp.MustCompile(`\| *(?P<status>[1-5]\d\d) *\|.*\b` + method + `[ |]+"?(?P<path>/[^\s"]*)`),
		// ASP.NET Core and chi
		regexp.MustCompile(`\b` + method + ` https?://[^/\s]+(?P<path>/\S*) (?:HTTP/[\d.]+" from \S+ )?(?:- )+(?P<status>[1-5]\d\d) `),
		// morgan, Serilog, and the plain line that many programs write themselves. A call to another server names its host.
		regexp.MustCompile(`\b` + method + ` "?(?P<path>/[^\s"]*)"? (?:(?:->|=>|-|→|responded(?: with)?|returned) )?` +
			`(?P<status>[1-5]\d\d)(?:$|[ ,])`),
		regexp.MustCompile(`(?:^|\s)\[?(?P<status>[1-5]\d\d)(?:\]:)? ` + method + ` (?P<path>/\S*)`),
	}
	// Rails and Fastify log a request's outcome apart from its path.
	completion = regexp.MustCompile(`\bCompleted ([1-5]\d\d) [\w ]+ in \d|"res":\{"statusCode":([1-5]\d\d)\},"responseTime"`)
	// JSON and logfmt
	statusField = regexp.MustCompile(`(?i)[\s{,"](?:http\.(?:resp\w*\.)?|http_?|response_?|downstream)?` +
		`(?:status(?:_?code)?|response_code)"?(?:=|: ?)"?([1-5]\d\d)\b`)
	pathField = regexp.MustCompile(`(?i)(?:path|ur[il]|route)"?(?:=|: ?)"?(/[^\s",]*)|\b` + method + ` (/[^\s",]*)`)
	// A proxy names its upstream after the request, by address and port. The last is the one that it settled on.
	upstreamField = regexp.MustCompile(`(?i)(?:upstream(?:_addr|_host)?|ServiceAddr|ServiceURL)"?(?:=|: ?)"?(?:\w+://)?([\d.]+:\d+)`)
	upstreamAfter = regexp.MustCompile(`"(?:\w+://)?(\d+\.\d+\.\d+\.\d+:\d+)"|\] \[[^\]]*\] (?:\S+, )*(\d+\.\d+\.\d+\.\d+:\d+) `)
	reasonField   = regexp.MustCompile(`[\s{,"]err(?:or)?"?[=:] ?"((?:[^"\\]|\\.)+)"|\| /\S* +\| (\S.+)$`)
	probePath     = regexp.MustCompile(`(?i)(?:^|/)_?(?:health\w*|ready\w*|readiness|live[sz]?|liveness|ping|metrics|prometheus)(?:/|$)`)
)

func requestIn(line string) *Request {
	if !hasMethod.MatchString(line) {
		return completed(line)
	}
	path, status, end := "", "", 0
	for _, shape := range shapes {
		if at := shape.FindStringSubmatchIndex(line); at != nil {
			path, status = string(shape.ExpandString(nil, "$path", line, at)), string(shape.ExpandString(nil, "$status", line, at))
			end = at[1]
			break
		}
	}
	if fields := statusField.FindStringSubmatch(line); status == "" && fields != nil {
		if named := pathField.FindStringSubmatch(line); named != nil {
			path, status = cmp.Or(named[1:]...), fields[1]
		}
	}
	if status == "" {
		return nil
	}
	request := &Request{}
	request.Path, _, _ = strings.Cut(path, "?")
	request.Status, _ = strconv.Atoi(status)
	request.Probe = strings.Contains(line, "kube-probe/") || probePath.MatchString(request.Path)
	if request.Failed() {
		if named := reasonField.FindStringSubmatch(line); named != nil {
			request.Reason = cmp.Or(named[1:]...)
		}
	}
	if named := upstreamField.FindStringSubmatch(line); named != nil {
		request.Upstream = named[1]
	} else if named := upstreamAfter.FindStringSubmatch(line[end:]); named != nil && end > 0 {
		request.Upstream = cmp.Or(named[1:]...)
	}
	return request
}

func completed(line string) *Request {
	if !strings.Contains(line, "ompleted") {
		return nil
	}
	groups := completion.FindStringSubmatch(line)
	if groups == nil {
		return nil
	}
	status, _ := strconv.Atoi(cmp.Or(groups[1:]...))
	return &Request{Status: status}
}

// Route gives a path without its ids.
func Route(path string) string {
	parts := strings.Split(path, "/")
	for i, part := range parts {
		if isVersion := len(part) == 2 && part[0] == 'v'; !isVersion && strings.ContainsAny(part, "0123456789") {
			parts[i] = "*"
		}
	}
	return strings.Join(parts, "/")
}
