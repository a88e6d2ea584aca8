package probes

import (
	"cmp"
	"net/netip"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/podmend/podmend/internal/cluster/host"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/text/shell"
	"github.com/podmend/podmend/internal/text/spelling"
	"github.com/podmend/podmend/internal/vendors"
)

func init() {
	registerStaticPod("manifest-unusable", "The kubelet takes no pod of its own from the file.", manifestUnusable).
		tells("copy", "Another file holds the same pod").tells("invalid", "It does not parse, or is no valid Pod")
	registerStaticPod("manifest-flag-rejected", "The program does not take what the manifest starts it with.", manifestFlagRejected).
		tells("command", "The command is misspelt").tells("unknown", "It has no such flag").tells("value", "It rejects a flag's value").
		sets("similarFlag", "a flag that it does know")
	registerStaticPod("manifest-path-missing", "The manifest names a file that the container will not find.", manifestPathMissing).
		tells("volume", "A hostPath volume leads nowhere").tells("missing", "The file does not exist").
		tells("unmounted", "No volume brings the file into the container")
	registerStaticPod("manifest-address-wrong", "An address in the manifest leads nowhere.", manifestAddressWrong).
		tells("etcd", "etcd does not listen where the API server calls it").tells("foreign", "The node does not have the address").
		tells("probe", "A probe aims at another port than the program's")
	registerStaticPod("manifest-distrusts", "The authority that a flag names has not signed the other side's certificate.",
		manifestDistrusts)
	registerStaticPod("manifest-field-ignored", "The manifest has a field that the kubelet passes over, and its pod is not seen to run.",
		func(q Query, h *host.Host, pod *host.StaticPod) Result {
			if pod.Ignored == nil || len(pod.Runs) > 0 && pod.Runs[0].Running {
				return no(q.noted("no field is passed over to any effect"))
			}
			return q.broken(h, pod.Ignored).only(finding.Possible)
		})
}

func manifestUnusable(q Query, h *host.Host, pod *host.StaticPod) Result {
	switch {
	case pod.CopyOf != "":
		listing := "ls -l " + shell.Quote(h.OnDisk(path.Dir(pod.File)))
		result := yes(q.seenBy(listing, "%s and %s hold the same pod", path.Base(pod.File), path.Base(pod.CopyOf))).as("copy").
			blaming(h, pod.File, 0).with("culprit", path.Base(pod.CopyOf)).showing("a copy")
		if pod.Fault != nil || h.Files[pod.File].Text == h.Files[pod.CopyOf].Text {
			return result.rated(finding.Warning).and(q.noted("it does no harm until %s is next edited", path.Base(pod.CopyOf)))
		}
		return result.and(q.seenBy("diff "+shell.Quote(h.OnDisk(pod.CopyOf))+" "+shell.Quote(h.OnDisk(pod.File)), "they differ"))
	case pod.Fault != nil && pod.Program == "":
		return q.broken(h, pod.Fault).as("invalid").showing("not loaded").rated(finding.Warning)
	case pod.Fault != nil:
		return q.broken(h, pod.Fault).as("invalid").showing("not loaded")
	}
	return no(q.inFile(h, pod.File, 0, "%s is a valid Pod", pod.File))
}

func manifestFlagRejected(q Query, h *host.Host, pod *host.StaticPod) Result {
	command, steady := path.Base(pod.Command.Value), runsSteadily(h, pod)
	if command != pod.Program && pod.Program != "" && pod.Command.Value != "" {
		if spelling.Guess(command, []string{pod.Program}) == "" || steady {
			return no(q.noted("%s starts it, and may take flags of its own", command))
		}
		result := yes(q.written(h, pod.Command)).as("command").with("culprit", q.Secrets.Text(command)).only(finding.Likely)
		return q.correcting(h, result, pod.Command, command, pod.Program)
	}
	run, _ := crashedRun(h, pod)
	line, _ := run.Log.Fatal()
	if result := q.rejectedFlag(h, pod.Program, pod.Flags, run.Log, line, !steady); result.Answer == Yes {
		return result.showing("crashing")
	}
	// Only for a release whose flags are known is one that is near no other worth a word.
	known, release := vendors.Flags(pod.Program), releaseOf(pod)
	listed := release != nil && vendors.FlagsListed(pod.Program, release.Minor())
	if listed && len(pod.Runs) == 0 && h.Runtime.Answer.State != host.Answering {
		for _, flag := range pod.Flags {
			if !slices.Contains(known, strings.ReplaceAll(flag.Name, "_", "-")) {
				result := yes(q.written(h, flag), q.noted("the help of %s lists no such flag", pod.Program)).as("unknown").
					only(finding.Possible)
				return q.correcting(h, result.with("culprit", "--"+q.Secrets.Text(flag.Name)), flag, "", "")
			}
		}
	}
	return no(q.noted("no flag is seen to be rejected"))
}

func manifestPathMissing(q Query, h *host.Host, pod *host.StaticPod) Result {
	steady := runsSteadily(h, pod)
	for _, volume := range pod.Volumes {
		if h.Lacks(volume.Value) {
			return q.absent(h, volume, volume.Value).as("volume").latent(steady)
		}
	}
	run, _ := crashedRun(h, pod)
	line, _ := run.Log.Fatal()
	for _, input := range pod.Inputs {
		var result Result
		switch {
		case h.Lacks(input.OnHost) && input.OnHost != input.Value && h.Has(input.Value):
			// The file is where the flag says, but the volume brings in another folder.
			volume := input.Volume
			result = yes(q.written(h, input.Setting), q.written(h, volume)).as("unmounted").with("culprit", input.Value).latent(steady)
			result = q.correcting(h, result, volume, volume.Value,
				strings.TrimSuffix(input.Value, strings.TrimPrefix(input.OnHost, volume.Value)))
		case h.Lacks(input.OnHost):
			result = q.absent(h, input.Setting, input.OnHost).as("missing").latent(steady)
		case input.Mounted || steady:
			continue
		case h.Lacks(input.Value):
			result = q.absent(h, input.Setting, input.Value).as("missing").only(finding.Likely) // the image may have it
		default:
			result = yes(q.written(h, input.Setting), q.noted("none of its volumeMounts holds %s", input.Value)).as("unmounted").
				only(finding.Likely)
			result = q.correcting(h, result.with("culprit", input.Value), input.Setting, "", "")
		}
		if strings.Contains(line.Text, input.Value) {
			return result.and(q.logged(run.Log, line)).only(finding.Confirmed).showing("crashing")
		}
		return result
	}
	return no(q.noted("the files that it names are there, and mounted"))
}

func urlsIn(list string) (all []*url.URL) {
	for text := range strings.SplitSeq(list, ",") {
		if !strings.Contains(text, "//") {
			text = "//" + text
		}
		if parsed, err := url.Parse(text); err == nil && parsed.Host != "" {
			all = append(all, parsed)
		}
	}
	return all
}

func manifestAddressWrong(q Query, h *host.Host, pod *host.StaticPod) Result {
	steady := runsSteadily(h, pod)
	if result := q.etcdElsewhere(h, pod); result.Answer == Yes && !steady {
		return result.as("etcd")
	}
	for _, name := range vendors.Nodes().OwnAddressFlags {
		for _, address := range urlsIn(pod.Flags.Named(name).Value) {
			if ip, err := netip.ParseAddr(address.Hostname()); err == nil && len(h.Addresses) > 0 && !h.Owns(ip.String()) &&
				pod.Manifest.Spec.HostNetwork {
				result := yes(q.written(h, pod.Flags.Named(name)),
					q.seenBy("ip -br address", "the node has %s", strings.Join(h.Addresses, ", ")))
				return result.as("foreign").with("culprit", ip.String()).blaming(h, pod.File, pod.Flags.Named(name).Line).latent(steady)
			}
		}
	}
	port := pod.Flags.Named("secure-port")
	port.Value = cmp.Or(port.Value, vendors.Nodes().SecurePorts[pod.Program])
	for _, probe := range pod.Probes {
		if port.Value == "" || probe.Value == port.Value || strings.Trim(probe.Value+port.Value, "0123456789") != "" {
			continue
		}
		result := yes(q.written(h, probe), q.written(h, port)).as("probe").only(finding.Likely).
			with("trouble", q.sentence("its %s aims at port %s, but it serves on %s", probe.Name, probe.Value, port.Value))
		if probe.Value == vendors.Nodes().SecurePorts[pod.Program] {
			return q.correcting(h, result, port, port.Value, probe.Value)
		}
		return q.correcting(h, result, probe, probe.Value, port.Value)
	}
	return no(q.noted("its addresses and ports agree with the node's"))
}

// etcdElsewhere compares where the API server calls etcd with where this node's etcd listens, and blames the side that was changed.
func (q Query) etcdElsewhere(h *host.Host, pod *host.StaticPod) Result {
	server, etcd := h.Pod("kube-apiserver"), h.Pod("etcd")
	if server == nil || etcd == nil {
		return no()
	}
	calls, listens := server.Flags.Named("etcd-servers"), etcd.Flags.Named("listen-client-urls")
	called, heard := urlsIn(calls.Value), urlsIn(listens.Value)
	reaches := func(call *url.URL) bool {
		return !h.Owns(call.Hostname()) && len(called) > 1 || slices.ContainsFunc(heard, func(listen *url.URL) bool {
			anywhere := listen.Hostname() == "0.0.0.0" || listen.Hostname() == "::"
			address := cmp.Or(h.System.Aliases.Named(call.Hostname()).Value, strings.Replace(call.Hostname(), "localhost", "127.0.0.1", 1))
			_, err := netip.ParseAddr(address)
			return listen.Port() == call.Port() && listen.Scheme == cmp.Or(call.Scheme, listen.Scheme) &&
				(anywhere || err != nil || listen.Hostname() == address || listen.Hostname() == call.Hostname())
		})
	}
	if len(called) == 0 || len(heard) == 0 || slices.ContainsFunc(called, reaches) {
		return no()
	}
	result := yes(q.written(h, calls), q.written(h, listens)).showing("cannot reach etcd").
		with("trouble", q.sentence("kube-apiserver calls etcd at %s, but etcd listens on %s", called[0].Host, heard[0].Host))
	if called[0].Host == heard[0].Host {
		result = result.with("trouble", q.sentence("kube-apiserver calls etcd by %s, but etcd speaks %s", called[0].Scheme,
			heard[0].Scheme))
	}
	if !h.Owns(called[0].Hostname()) { // it may be meant to use an etcd elsewhere
		result = result.only(finding.Possible)
	}
	if run, crashed := crashedRun(h, server); crashed {
		if line, _ := run.Log.Fatal(); ending(line).Case == "no-etcd" {
			result = result.and(q.logged(run.Log, line))
		}
	}
	announced := urlsIn(etcd.Flags.Named("advertise-client-urls").Value)
	etcdMoved := len(announced) > 0 && announced[0].Port() == called[0].Port() && heard[0].Port() != called[0].Port()
	switch {
	case etcdMoved && pod == etcd:
		return q.correcting(h, result, listens, heard[0].Host, heard[0].Hostname()+":"+called[0].Port())
	case !etcdMoved && pod == server:
		return q.correcting(h, result, calls, calls.Value, heard[0].String())
	}
	return no()
}

func manifestDistrusts(q Query, h *host.Host, pod *host.StaticPod) Result {
	own := func(called *url.URL) bool { return h.Owns(called.Hostname()) }
	callsOwnEtcd := slices.ContainsFunc(urlsIn(pod.Flags.Named("etcd-servers").Value), own)
	for _, trust := range vendors.Nodes().Trust {
		holder, verifier := h.Pod(trust.Holder), h.Pod(trust.Verifier)
		if holder == nil || verifier == nil || !callsOwnEtcd || runsSteadily(h, pod) {
			continue
		}
		certificate, authority := holder.Input(trust.Certificate), verifier.Input(trust.Authority)
		chain, authorities := h.CertificatesIn(certificate.OnHost), h.CertificatesIn(authority.OnHost)
		if len(chain) == 0 || len(authorities) == 0 || host.Signed(chain, authorities) {
			continue
		}
		result := yes(q.written(h, authority.Setting),
			q.certified(h, certificate.OnHost, "%s is signed by %s", certificate.OnHost, chain[0].Issuer.String())).
			with("trouble", q.sentence("%s's --%s has not signed %s's --%s", trust.Verifier, trust.Authority, trust.Holder,
				trust.Certificate))
		if verifier != pod {
			return q.correcting(h, result, certificate.Setting, "", "")
		}
		signer := first(h.Certificates, func(other host.Certificate) bool {
			return other.IsCA && host.Signed(chain, h.CertificatesIn(other.File))
		})
		return q.correcting(h, result, authority.Setting, authority.Value, signer.File)
	}
	return no(q.noted("no certificate that it is given is seen to be distrusted"))
}
