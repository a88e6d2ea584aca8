package guides

import (
	"slices"
	"strconv"

	"github.com/podmend/podmend/internal/text/logtext"
	"github.com/podmend/podmend/internal/vendors"
)

// programsOf puts the guides' own signatures before the library's. It gives nil if they have none.
func programsOf(trees []*tree) *vendors.Signatures {
	var own []vendors.Signature
	for _, t := range trees {
		own = append(own, t.Signatures...)
	}
	if len(own) == 0 {
		return nil
	}
	return new(vendors.Topic(vendors.ProgramTopic).After(own))
}

// Signatures counts those that a guide adds. Their examples passed when it was loaded.
func (l *Library) Signatures(id string) int {
	if t := l.byID[id]; t != nil {
		return len(t.Signatures)
	}
	return 0
}

// signature also runs the entry's examples.
func (l *linter) signature(index int) {
	s, at := l.tree.Signatures[index], place{"signatures", strconv.Itoa(index)}
	library := vendors.Topic(vendors.ProgramTopic)
	var meanings []string
	for _, meaning := range library.Meanings {
		meanings = append(meanings, meaning.Name)
	}
	if s.Means != "" {
		l.known("meaning", s.Means, meanings, at.in("means"))
	}
	l.require(s.Program != "", at, "a signature needs program: whose wording it is")
	l.require(s.Remedy != "", at, "a signature needs remedy: what to do about it")
	l.require(len(s.Reasons) == 0, at.in("reasons"), "a log's line has no reason, so reasons would never match")
	if !l.require(s.Pattern != nil && !s.Pattern.MatchString(""), at, "a signature needs a pattern that takes some words") {
		return
	}
	l.require(len(s.Matches) > 0, at, "a signature needs matches: a line that it must match")
	for _, name := range s.Pattern.SubexpNames() {
		taken := slices.Contains(standardFacts, name) || slices.Contains([]string{"container", "exit", "probe", "line", "remedy"}, name)
		l.require(!taken, at.in("pattern"), "the group %q would replace podmend's own fact of that name", name)
	}
	alone := vendors.Signatures{}.After([]vendors.Signature{s})
	for i, line := range s.Matches {
		found, _ := recogniseLine(alone, line)
		l.require(found != nil, at.in("matches", strconv.Itoa(i)), "the signature does not match %q", line)
	}
	for i, line := range s.Rejects {
		found, _ := recogniseLine(alone, line)
		l.require(found == nil, at.in("rejects", strconv.Itoa(i)), "the signature matches %q, which it should reject", line)
	}
}

// recogniseLine reads a line as the probes do: out of its JSON, and with or without its prefix.
func recogniseLine(signatures vendors.Signatures, line string) (*vendors.Signature, string) {
	text := logtext.Message(line)
	return signatures.MatchFirst(text, logtext.Body(text))
}
