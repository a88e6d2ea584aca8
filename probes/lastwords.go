package probes

import (
	"maps"
	"slices"
	"strconv"

	corev1 "k8s.io/api/core/v1"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/text/logtext"
	"github.com/podmend/podmend/internal/vendors"
)

func init() {
	register("log-says", "The container's last words are in wording that the step's topic knows, and each case is one thing they can mean.",
		logSays, topicParam).
		setsAll(lineFact).setsAll(signatureFacts)
	register("log-mentions", "One of the log's last 20 lines, even a warning, is in wording that the step's topic knows.",
		logMentions, topicParam).setsAll(lineFact).setsAll(signatureFacts)
}

// endedItself reports whether the container's run has ended, and not by a signal. Runtimes abort on an unhandled error.
func (q Query) endedItself() bool {
	const signalled, aborted, lastSignal = 128, 134, 159
	code, err := strconv.Atoi(q.Facts["exit"])
	return err == nil && (code <= signalled || code == aborted || code > lastSignal)
}

// reasons gives the lines from which a cause may be read, down to the lightest weight that counts.
func (q Query) reasons(pod *corev1.Pod, lightest logtext.Weight) ([]logtext.Reason, containerLog) {
	lines, log := q.lastLines(pod)
	// What ended a program from outside is not in its log, unless it was a probe that found it unwell.
	if killed := q.Facts["exit"] != "" && !q.endedItself(); killed && q.Facts["probe"] == "" {
		return nil, log
	}
	if len(lines) == 0 {
		return nil, log
	}
	type reasonsOf struct{ first *string }
	reasons := cluster.Shared(q.View, reasonsOf{&lines[0]}, func(*cluster.View) []logtext.Reason { return logtext.Reasons(lines) })
	return filter(reasons, func(reason logtext.Reason) bool { return reason.Weight <= lightest }), log
}

// sureOf is the most that a line can prove: only the one on which a program ended is surely its trouble.
func (q Query) sureOf(reason logtext.Reason) finding.Confidence {
	if reason.Weight == logtext.Decisive && q.endedItself() {
		return finding.Confirmed
	}
	return finding.Likely
}

// atMost lowers an answer's confidence, and never raises it.
func (r Result) atMost(confidence finding.Confidence) Result {
	order := []finding.Confidence{finding.Possible, finding.Likely}
	if at := slices.IndexFunc(order, func(c finding.Confidence) bool { return c == confidence || c == r.Confidence }); at >= 0 {
		return r.only(order[at])
	}
	return r
}

// says finds the first of the last words that a signature of the topic reads, and lets check weigh it against
// the objects. It is given the signature's answer and the whole line.
func (q Query) says(pod *corev1.Pod, topic, otherwise string, check func(said Result, line string) Result) Result {
	reasons, log := q.reasons(pod, logtext.LeadUp)
	for _, reason := range reasons {
		signature := q.topic(topic).Match("", reason.Text)
		if signature == nil {
			continue
		}
		result := check(signed(signature, reason.Text), reason.Text)
		if result.Answer != Yes {
			return no(log.evidence(reason.Text)).and(result.Evidence...)
		}
		result.Evidence = slices.Insert(result.Evidence, 0, log.evidence(reason.Text))
		return q.advised(result, signature, reason.Text).atMost(q.sureOf(reason))
	}
	return log.lacks(otherwise)
}

// advised adds the gist of a line, and the remedy of its signature or else of the program that words it so.
func (q Query) advised(result Result, signature *vendors.Signature, line string) Result {
	remedy := signature.Remedy
	if own, _ := q.recognise(vendors.ProgramTopic, line); own != nil && remedy == "" {
		remedy = own.Remedy
	}
	return result.with("line", logtext.GistWith(line, signature.Pattern.FindString(line), headlineLength)).with("remedy", remedy)
}

func logSays(q Query, pod *corev1.Pod) Result {
	return q.says(pod, q.Params.Topic, "its last words do not say so", func(said Result, _ string) Result { return said })
}

func logMentions(q Query, pod *corev1.Pod) Result {
	if said := logSays(q, pod); said.Answer != No {
		return said
	}
	const recent = 20
	container, _ := q.container(pod)
	log, topic := q.logOf(pod, container.Name), q.topic(q.Params.Topic)
	log.Lines = log.Lines[max(len(log.Lines)-recent, 0):]
	line, ok := log.find(func(line string) bool { return topic.Match("", line) != nil })
	if !ok {
		return log.lacks("its log does not say so")
	}
	signature := topic.Match("", line)
	return q.advised(signed(signature, line), signature, line).and(log.evidence(line)).only(finding.Likely)
}

// knowing gives the query with one more fact, for a probe that builds on another.
func (q Query) knowing(name, value string) Query {
	facts := Facts{}
	maps.Copy(facts, q.Facts)
	facts[name], q.Facts = value, facts
	return q
}
