package probes

import (
	"cmp"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/cluster/host"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/text/logtext"
	"github.com/podmend/podmend/internal/text/shell"
	"github.com/podmend/podmend/internal/text/spelling"
	"github.com/podmend/podmend/internal/vendors"
)

// hostFacts are those that any probe of a host may set.
var hostFacts = []Term{
	{"nodeFile", "the file at fault, by its path on the node"},
	{"diskFile", "the same file, where the operator finds it"},
	{"backupFile", "a free name for a copy of it, where nothing reads it"},
	{"fileLine", "the line at fault"},
	{"editLine", "the same, if only a person can correct it"},
	{"sedScript", "a script for sed that corrects it"},
	{"oldText", "the wrong text"},
	{"newText", "the right text"},
	{"generatedFrom", "the file from which K3s or RKE2 writes the one at fault"},
	{"nodeService", "the systemd unit that runs the kubelet"},
	{"culprit", "the flag, path, program or name at fault"},
	{"trouble", "what is wrong, in a few words"},
}

func init() {
	registerHost("on-node", "podmend reads a node's own files, with no API server.", func(q Query, h *host.Host) Result {
		return answer(h.IsNode()).aside(q.noted("%s is a %s node", h.Name, h.Distribution.Name))
	})
}

// registerHost adds a probe of the node that podmend reads directly. Anywhere else it answers no.
func registerHost(name, doc string, ask func(Query, *host.Host) Result, params ...string) *Probe {
	probe := register(name, doc, func(q Query, _ cluster.Object) Result {
		h := q.View.Host()
		if h == nil {
			return no()
		}
		return ask(q, h).with("nodeService", h.Kubelet.Unit.Name)
	}, params...)
	probe.Of = "host"
	return probe.setsAll(hostFacts)
}

// registerStaticPod adds a probe of one of that node's manifests.
func registerStaticPod(name, doc string, ask func(Query, *host.Host, *host.StaticPod) Result) *Probe {
	probe := registerHost(name, doc, func(q Query, h *host.Host) Result {
		pod := q.View.StaticPod(q.Object)
		if pod == nil {
			return no()
		}
		return ask(q, h, pod).with("staticPod", cmp.Or(pod.Program, pod.Manifest.Name, path.Base(pod.File)))
	})
	probe.Of = "static pod"
	return probe.sets("staticPod", "what the manifest runs")
}

// noted is evidence that no one file shows.
func (q Query) noted(format string, args ...any) finding.Evidence {
	return finding.Evidence{Source: finding.FromStatus, Text: q.sentence(format, args...)}
}

// seenBy is evidence that a command shows.
func (q Query) seenBy(look, format string, args ...any) finding.Evidence {
	evidence := q.noted(format, args...)
	evidence.Look = look
	return evidence
}

// inFile is evidence from a file that is safe to print. With a line, it quotes that.
func (q Query) inFile(h *host.Host, file string, line int, format string, args ...any) finding.Evidence {
	evidence := finding.Evidence{Source: finding.FromSpec, Text: q.sentence(format, args...), Look: "cat " + shell.Quote(h.OnDisk(file))}
	if lines := h.Lines(file); line > 0 && line <= len(lines) {
		// The whole file is hidden, since the line above may be what tells a secret.
		quoted := strings.TrimSpace(q.Secrets.Lines(lines)[line-1])
		evidence.Text = brief(fmt.Sprintf("%s:%d: %s", file, line, quoted))
		evidence.Look = fmt.Sprintf("sed -n %d,%dp %s", max(line-2, 1), line+2, shell.Quote(h.OnDisk(file)))
	}
	return evidence
}

// written is evidence of a setting, by its line if that is known.
func (q Query) written(h *host.Host, setting host.Setting) finding.Evidence {
	if setting.File == "" {
		return q.noted("%s is %s", setting.Name, setting.Value)
	}
	return q.inFile(h, setting.File, setting.Line, "%s: %s is %s", setting.File, setting.Name, setting.Value)
}

func (q Query) logged(log host.Log, line host.LogLine) finding.Evidence {
	return finding.Evidence{Source: finding.FromLog, Text: brief(q.Secrets.Text(logtext.Message(line.Text))), Time: line.Time,
		Look: log.Look}
}

// blaming names the file at fault, and its line unless that is zero.
func (r Result) blaming(h *host.Host, file string, line int) Result {
	if file == "" {
		return r
	}
	if r = r.with("nodeFile", file).with("diskFile", h.OnDisk(file)); line > 0 {
		r = r.with("fileLine", strconv.Itoa(line))
	}
	generated := slices.ContainsFunc(h.Distribution.Data, func(folder string) bool { return strings.HasPrefix(file, folder+"/") })
	if generated && h.Distribution.Generates() {
		return r.with("generatedFrom", h.Distribution.Settings)
	}
	folder := path.Dir(file)
	if folder == path.Clean(h.Kubelet.Manifests.Value) || path.Ext(folder) == ".d" { // a copy in there may be read too
		folder = path.Dir(folder)
	}
	if h.Has(file) {
		r = r.with("backupFile", h.OnDisk(path.Join(folder, path.Base(file)+stamp(h.Files[file].Modified))))
	}
	return r
}

func stamp(at time.Time) string { return at.UTC().Format(".20060102-150405.bak") }

var sedSpecial = regexp.MustCompile(`[][\\.*^$#&]`)

// correcting blames a setting's line and, if the right text is known, says how to put it in place of the wrong one.
func (q Query) correcting(h *host.Host, r Result, setting host.Setting, wrong, right string) Result {
	r = r.blaming(h, setting.File, setting.Line).since(h.Files[setting.File].Modified)
	lines := h.Lines(setting.File)
	if r.Facts["backupFile"] == "" {
		return r
	}
	if setting.Line < 1 || setting.Line > len(lines) || right == "" || strings.Count(lines[setting.Line-1], wrong) != 1 ||
		q.Secrets.Text(wrong+" "+right) != wrong+" "+right || strings.ContainsAny(right, "\n`") {
		return r.with("editLine", strconv.Itoa(max(setting.Line, 1)))
	}
	replacement := strings.NewReplacer(`\`, `\\`, `&`, `\&`, `#`, `\#`).Replace(right)
	script := fmt.Sprintf("%ds#%s#%s#", setting.Line, sedSpecial.ReplaceAllString(wrong, `\$0`), replacement)
	return r.with("sedScript", script).with("oldText", wrong).with("newText", right)
}

// broken answers yes for a file that does not parse.
func (q Query) broken(h *host.Host, fault *host.Fault) Result {
	result := yes(q.inFile(h, fault.File, fault.Line, "%s: %s", fault.File, fault.Text)).
		with("trouble", q.quote(fault.Text, headlineLength))
	return q.correcting(h, result, host.Setting{File: fault.File, Line: fault.Line}, "", "")
}

// absent answers yes for a setting that names a file which does not exist. onHost is where that file would be on the node.
func (q Query) absent(h *host.Host, setting host.Setting, onHost string) Result {
	result := yes(q.written(h, setting), q.seenBy("ls -l "+shell.Quote(h.OnDisk(path.Dir(onHost))), "%s does not exist", onHost))
	var meant string
	if slip := slipFor(path.Base(onHost), h.Files[path.Dir(onHost)].Names); slip != "" && path.Base(onHost) == path.Base(setting.Value) {
		meant = path.Join(path.Dir(setting.Value), slip)
	}
	return q.correcting(h, result.with("culprit", q.Secrets.Text(onHost)), setting, setting.Value, meant)
}

// latent lowers a fault that bites only when a program that now runs is next started.
func (r Result) latent(runs bool) Result {
	if !runs {
		return r
	}
	return r.rated(finding.Warning).and(finding.Evidence{Source: finding.FromStatus, Text: "it runs now, but would not start again"})
}

// outdated reports whether one of some files was edited after a log was last written to. A copy's files are all about as old.
func outdated(h *host.Host, log host.Log, files ...string) bool {
	const copying = 10 * time.Second
	return slices.ContainsFunc(files, func(file string) bool {
		return h.Files[file].Modified.Sub(cmp.Or(log.Written, log.Last().Time)) > copying
	})
}

// ending reads the line with which a program gave up. Its Case is the line's meaning, and it has the line's captures.
func ending(line host.LogLine) Result {
	if signature := vendors.Topic("host-ending").Match("", line.Text); signature != nil {
		return signed(signature, line.Text)
	}
	return no()
}

// lastWordsIn answers yes with the lines that ended a run, and the remedy of whichever signature knows them.
func (q Query) lastWordsIn(log host.Log) Result {
	lines := q.Secrets.Lines(log.Texts())
	fatal, gaveUp := log.Fatal()
	isFatal := func(line host.LogLine) bool { return logtext.Message(line.Text) == fatal.Text }
	if gaveUp { // a usage text or a stack trace may follow
		lines = lines[:slices.IndexFunc(log.Lines, isFatal)+1]
	}
	block := q.explain(lines)
	if gaveUp && !strings.Contains(q.Secrets.Text(fatal.Text), block.Key) {
		block = q.explain(lines[len(lines)-1:])
	}
	if block.Key == "" {
		return no()
	}
	result := yes(containerLog{look: log.Look}.quotes(block)...).with("line", block.Headline(headlineLength))
	if signature, _ := q.recognise(vendors.ProgramTopic, block.Key); signature != nil {
		result = result.with("remedy", signature.Remedy)
	}
	return result.with("remedy", ending(fatal).Facts["remedy"])
}

var lastWordsFacts = []Term{lineFact[0], {"remedy", "advice that suits only this message"}}

// slipFor finds the one name that is a typing slip away. A name that is merely near, such as a key's for a certificate's, is another thing.
func slipFor(name string, names []string) string {
	return spelling.Nearest(name, filter(names, func(other string) bool { return spelling.Slip(name, other) }))
}
