package probes

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/text/logtext"
	"github.com/podmend/podmend/internal/vendors"
)

func init() {
	register("log-explains", "The container's log is not empty. Quotes the block of lines that says most about its trouble.", logExplains).
		setsAll(lineFact).sets("complaint", "the same, if it speaks of a failure that still holds")
	register("program-says", "The deciding block of the container's log is in wording that the step's topic knows.",
		programSays, topicParam).
		setsAll(lineFact).setsAll(signatureFacts).sets("meaning", "the case")
	register("flag-given", "The container's command or arguments include the flag named `$flag`.", flagGiven).
		sets("argument", "the flag as the spec has it")
}

// headlineLength leaves room in a summary for the words before a log's own.
const headlineLength = 200

// topic gives the signatures of a topic. A team's own come before the library's.
func (q Query) topic(name string) vendors.Signatures {
	if name == vendors.ProgramTopic && q.Programs != nil {
		return *q.Programs
	}
	return vendors.Topic(name)
}

// recognise finds the signature of a log's line, and the text that it matches: the line, or the line without its prefix.
func (q Query) recognise(topic, line string) (*vendors.Signature, string) {
	return q.topic(topic).MatchFirst(line, logtext.Body(line))
}

// block gives the lines that say why a container fails.
func (q Query) block(pod *corev1.Pod) (logtext.Block, containerLog) {
	lines, log := q.lastLines(pod)
	if len(lines) == 0 {
		return logtext.Block{}, log
	}
	type blockOf struct {
		first    *string
		programs *vendors.Signatures
	}
	return cluster.Shared(q.View, blockOf{&lines[0], q.Programs}, func(*cluster.View) logtext.Block { return q.explain(lines) }), log
}

// explain finds the deciding block of a log, with the help of the library of programs' messages.
func (q Query) explain(lines []string) logtext.Block {
	return logtext.Explain(lines, func(line string) string {
		if signature, text := q.recognise(vendors.ProgramTopic, line); signature != nil {
			return signature.Pattern.FindString(text)
		}
		return ""
	})
}

// quotes makes evidence of a block, a line each.
func (l containerLog) quotes(block logtext.Block) (evidence []finding.Evidence) {
	const longest = 600
	for _, line := range block.Lines {
		if len(line) > longest {
			line = logtext.GistWith(line, block.Words, longest)
		}
		evidence = append(evidence, l.evidence(line))
	}
	return evidence
}

func logExplains(q Query, pod *corev1.Pod) Result {
	block, log := q.block(pod)
	if block.Key == "" {
		return log.lacks("the log is empty")
	}
	result := yes(log.quotes(block)...).with("line", block.Headline(headlineLength))
	if block.Complains && (!block.Outlived || block.Words != "") {
		return result.with("complaint", result.Facts["line"])
	}
	return result
}

// stoppedFromOutside reports whether something other than a probe ended the run, which its log then cannot explain.
func (q Query) stoppedFromOutside() bool {
	return slices.Contains([]string{"137", "143"}, q.Facts["exit"]) && q.Facts["probe"] == ""
}

func programSays(q Query, pod *corev1.Pod) Result {
	block, log := q.block(pod)
	signature, text := q.recognise(q.Params.Topic, block.Key)
	if signature == nil || q.stoppedFromOutside() {
		return log.lacks("its last words are in no known wording")
	}
	return signed(signature, text).and(log.quotes(block)...).with("line", block.Headline(headlineLength)).with("meaning", signature.Means)
}

// weighed lets check answer for the deciding block, and caps that by how surely the block is the container's trouble.
func (q Query) weighed(pod *corev1.Pod, check func(logtext.Block) Result) Result {
	block, log := q.block(pod)
	switch {
	case block.Key == "":
		return log.lacks("the log is empty")
	case block.Outlived && q.endedItself():
		return no(log.evidence("it went on after: " + block.Key))
	case !q.endedItself():
		return check(block).atMost(finding.Likely)
	}
	return check(block)
}

func flagGiven(q Query, pod *corev1.Pod) Result {
	container, _ := q.container(pod)
	name, _, _ := strings.Cut(strings.Trim(q.Facts["flag"], `-'"`), "=")
	given := regexp.MustCompile(`(?:^|\s)((?:-{1,2}(?:XX:[+-]?)?)?` + regexp.QuoteMeta(name) + `)(?:$|[\s=])`)
	groups := given.FindStringSubmatch(scriptOf(container))
	if name == "" || groups == nil {
		return no(q.spec(pod, "its command and arguments do not hold %s", cmp.Or(name, "a flag that the log names")))
	}
	return yes(q.spec(pod, "the spec passes %s to image %s", groups[1], container.Image)).with("argument", groups[1])
}
