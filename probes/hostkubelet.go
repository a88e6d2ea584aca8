package probes

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/podmend/podmend/internal/cluster/host"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/text/shell"
	"github.com/podmend/podmend/internal/text/spelling"
	"github.com/podmend/podmend/internal/vendors"
)

func init() {
	registerHost("kubelet-set-up-wrongly", "The kubelet's unit, flags or configuration keep it from its work.", kubeletSetUpWrongly).
		tells("program", "Its unit starts a program that does not exist").tells("syntax", "Its configuration does not parse").
		tells("flag", "It is given a flag that it does not know").tells("missing", "A file that it is given does not exist").
		tells("manifests", "It looks for static pods in the wrong folder").sets("similarFlag", "a flag that it does know")
	registerHost("kubelet-down", "The kubelet does not run.", kubeletDown).
		tells("masked", "Its unit is masked").tells("stopped", "It was stopped, or never started").tells("failing", "It ends as it starts").
		setsAll(lastWordsFacts).sets("kubeconfigInUse", "its kubeconfig")
	registerHost("kubelet-says", "The kubelet's last words are in wording that the step's topic knows.", kubeletSays, topicParam).
		setsAll(signatureFacts)
	registerHost("swap-on", "Swap is on, and the kubelet is not set to allow that.", swapOn).
		tells("now", "It is in use").tells("boot", "It is turned on at each boot")
}

func kubeletRuns(h *host.Host) bool {
	return h.Kubelet.Process != nil || h.Processes == nil && h.Kubelet.Unit.State == "active"
}

func kubeletDead(h *host.Host) bool {
	return !kubeletRuns(h) && (h.Processes != nil || h.Kubelet.Unit.State != "")
}

// kubeletEnding finds the run in which the kubelet last gave up, if that still tells how it fares.
func kubeletEnding(h *host.Host) (host.Log, host.LogLine, bool) {
	// systemd starts it again every ten seconds, so it may be seen to run between two failures.
	const betweenFailures = 15 * time.Second
	k := &h.Kubelet
	runs, settings := k.Log.Runs(), slices.Concat(k.Edited, []string{h.Runtime.Config, "/etc/fstab"})
	for i, run := range runs[:min(len(runs), 2)] {
		line, fatal := run.Fatal()
		switch justNow := h.Running() && h.Time.Sub(line.Time).Abs() < betweenFailures; {
		case !fatal:
		case justNow && !startedSince(h, line.Time):
			return run, line, true
		case i == 0 && !kubeletRuns(h) && (kubeletDead(h) || !outdated(h, run, settings...)):
			return run, line, true
		}
	}
	return host.Log{}, host.LogLine{}, false
}

// startedSince reports whether the kubelet has got through its start since a time.
func startedSince(h *host.Host, since time.Time) bool {
	return slices.ContainsFunc(h.Kubelet.Log.Lines, func(line host.LogLine) bool {
		if !line.Time.After(since) || line.Process == "" {
			return false
		}
		signature := vendors.Topic("host-fatal").Match("", line.Text)
		return signature != nil && signature.Means == "started"
	})
}

func kubeletSays(q Query, h *host.Host) Result {
	_, line, _ := kubeletEnding(h)
	if signature := q.topic(q.Params.Topic).Match("", line.Text); signature != nil && line.Text != "" {
		return signed(signature, q.Secrets.Text(line.Text))
	}
	return no()
}

func kubeletWorks(h *host.Host) bool {
	_, _, failing := kubeletEnding(h)
	return kubeletRuns(h) && !failing
}

// kubeletSaid gives the kubelet's last words as evidence, if they have a meaning.
func (q Query) kubeletSaid(h *host.Host, meaning string) []finding.Evidence {
	if run, line, _ := kubeletEnding(h); ending(line).Case == meaning {
		return []finding.Evidence{q.logged(run, line)}
	}
	return nil
}

func kubeletSetUpWrongly(q Query, h *host.Host) Result {
	k, works := &h.Kubelet, kubeletWorks(h)
	if program := k.Program; h.Lacks(program.Value) || h.Files[program.Value].Presence == host.Absent && k.Installed != "" {
		result := yes(q.written(h, program), q.seenBy("command -v "+path.Base(cmp.Or(k.Installed, "kubelet")), "%s does not exist",
			program.Value))
		return q.correcting(h, result.as("program").with("culprit", program.Value), program, program.Value, k.Installed).latent(works)
	}
	if k.Fault != nil {
		return q.broken(h, k.Fault).as("syntax").and(q.kubeletSaid(h, "configuration")...).latent(works)
	}
	run, line, _ := kubeletEnding(h)
	if result := q.rejectedFlag(h, "kubelet", k.Flags, run, line, !works); result.Answer == Yes && result.Case == "unknown" {
		return result.as("flag")
	}
	for _, input := range k.Inputs {
		if h.Lacks(input.Value) {
			result := q.absent(h, input, input.Value).as("missing").latent(works)
			if line.Text != "" {
				result = result.and(q.logged(run, line))
			}
			if result.Facts["sedScript"] == "" { // the file may well be what is lost
				result = result.with("nodeFile", input.Value)
			}
			return result
		}
	}
	usual := h.Distribution.Manifests
	ofControlPlane := func(name string) bool { return vendors.Flags(strings.TrimSuffix(name, ".yaml")) != nil }
	elsewhere := path.Clean(k.Manifests.Value) != usual && h.Files[k.Manifests.Value].Presence != host.Unreadable
	if elsewhere && len(h.Pods) == 0 && slices.ContainsFunc(h.Files[usual].Names, ofControlPlane) {
		where := cmp.Or(k.Manifests.Value, "no folder")
		result := yes(q.written(h, k.Manifests), q.noted("the manifests are in %s", usual)).as("manifests").with("culprit", where)
		setting := k.Manifests
		setting.File = cmp.Or(setting.File, k.Flags.Named("config").Value, h.Distribution.KubeletConfig)
		return q.correcting(h, result, setting, where, usual)
	}
	return no(q.noted("its unit, flags and configuration name nothing that is missing"))
}

// rejectedFlag finds the flag of which a program complains. With guess, it also takes one that is a slip away from a known one.
func (q Query) rejectedFlag(h *host.Host, program string, flags host.Settings, run host.Log, line host.LogLine, guess bool) Result {
	known := vendors.Flags(program)
	blame := func(flag host.Setting) Result {
		result := yes(q.written(h, flag)).as("unknown").with("culprit", "--"+q.Secrets.Text(flag.Name))
		if meant := slipFor(flag.Name, known); meant != "" {
			return q.correcting(h, result, flag, "--"+flag.Name, "--"+meant)
		}
		return q.correcting(h, result.with("similarFlag", spelling.Guess(flag.Name, known)), flag, "", "")
	}
	said := ending(line)
	switch flag := flags.Named(said.Facts["flag"]); {
	case flag.Name == "":
	case said.Case == "flag":
		return blame(flag).and(q.logged(run, line))
	case said.Case == "value" && !outdated(h, run, flag.File):
		result := yes(q.written(h, flag), q.logged(run, line)).as("value").with("culprit", "--"+flag.Name)
		return q.correcting(h, result.with("trouble", q.lastWordsIn(run).Facts["line"]), flag, "", "")
	}
	for _, flag := range flags {
		// Kubernetes takes an underscore for a dash.
		if name := strings.ReplaceAll(flag.Name, "_", "-"); guess && !slices.Contains(known, name) && slipFor(name, known) != "" {
			return blame(flag).and(q.noted("%s has no such flag in any release that podmend knows", program)).only(finding.Likely)
		}
	}
	return no()
}

var stoppedUnit = regexp.MustCompile(`^Stopped |Deactivated successfully|: Succeeded`)

func kubeletDown(q Query, h *host.Host) Result {
	k := &h.Kubelet
	status := q.seenBy("systemctl status "+k.Unit.Name, "no %s process runs", k.Unit.Name)
	if k.Unit.State != "" {
		status.Text = q.sentence("%s.service is %s (%s)", k.Unit.Name, k.Unit.State, k.Unit.Detail)
	}
	if k.Unit.Disabled {
		status.Text += ", and is not started at boot"
	}
	result := yes().with("kubeconfigInUse", k.Kubeconfig.Value)
	if kubeletDead(h) {
		result = result.and(status)
	} else {
		result = result.only(finding.Likely)
	}
	if k.Unit.Mask != "" && !kubeletRuns(h) {
		mask := q.seenBy("ls -l "+shell.Quote(h.OnDisk(k.Unit.Mask)), "%s is empty or a link to /dev/null", k.Unit.Mask)
		return result.and(mask).as("masked").blaming(h, k.Unit.Mask, 0).only(finding.Confirmed)
	}
	file := cmp.Or(slices.Concat(k.Unit.Files, []string{h.Distribution.Settings, h.Distribution.KubeletConfig})...)
	run, line, failing := kubeletEnding(h)
	switch last := k.Log.Last(); {
	case failing && k.Unit.State != "inactive":
		words := q.lastWordsIn(run)
		return result.as("failing").and(words.Evidence...).with("line", words.Facts["line"]).with("remedy", words.Facts["remedy"]).
			with("nodeFile", cmp.Or(k.Flags.Named("config").Value, file)).since(line.Time)
	case kubeletDead(h) && slices.Contains([]string{"activating", "failed"}, k.Unit.State):
		return result.as("failing").with("nodeFile", file).and(filter([]finding.Evidence{q.logged(k.Log, last)}, hasText)...)
	case kubeletDead(h):
		return result.as("stopped").with("nodeFile", file).since(last.Time)
	case !kubeletRuns(h) && last.Process == "" && stoppedUnit.MatchString(last.Text) && !k.Log.ShutDown() &&
		!outdated(h, k.Log, k.Edited...):
		return result.as("stopped").and(q.logged(k.Log, last)).with("nodeFile", file).since(last.Time)
	case kubeletRuns(h):
		return no(q.seenBy("systemctl status "+k.Unit.Name, "it runs"))
	}
	return no(q.noted("nothing here says that it is down"))
}

func hasText(evidence finding.Evidence) bool { return evidence.Text != "" }

func swapOn(q Query, h *host.Host) Result {
	system, said := &h.System, q.kubeletSaid(h, "swap")
	if h.Kubelet.FailSwapOn.Value == "false" || h.Kubelet.FailSwapOn.Name == "" && said == nil {
		return no(q.noted("the kubelet is not set to refuse swap"))
	}
	result := yes().with("nodeFile", "/proc/swaps")
	if len(system.SwapAtBoot) > 0 {
		entry := system.SwapAtBoot[0]
		result = q.correcting(h, yes(q.written(h, entry)), entry, entry.Value, "#"+entry.Value).with("culprit", entry.Value)
	}
	switch {
	case len(system.Swap) > 0:
		in := system.Swap[0]
		return result.as("now").and(q.inFile(h, in.File, 0, "%s is in use as swap", in.Value)).and(said...).with("culprit", in.Value).
			latent(kubeletWorks(h))
	case system.SwapKnown && len(system.SwapAtBoot) > 0:
		return result.as("boot").rated(finding.Info)
	case !system.SwapKnown && said != nil:
		return result.as("now").and(said...)
	case len(system.SwapAtBoot) > 0:
		return result.as("boot").only(finding.Likely)
	}
	return no(q.noted("no swap is seen to be on"))
}
