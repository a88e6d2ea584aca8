package host

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/podmend/podmend/internal/vendors"
)

// Kubelet is how the kubelet is set up to start, and how it fares. On K3s it is a part of the k3s process.
type Kubelet struct {
	Unit Unit
	// Process is nil unless it is seen to run.
	Process *Process
	Log     Log

	// Program is the file that its unit starts, and Installed another at which there is a kubelet.
	Program   Setting
	Installed string
	Flags     Settings
	// Fault says why its configuration does not parse.
	Fault *Fault
	// Inputs are the files without which it does not start.
	Inputs Settings

	Kubeconfig, Manifests, Socket, CgroupDriver, FailSwapOn Setting
	// Evicts are the thresholds of free space and inodes below which it evicts pods.
	EvictsBytes, EvictsInodes Setting
	// Edited lists the files that its next start depends on.
	Edited []string
}

func (r *reader) kubelet(d vendors.Distribution) Kubelet {
	k := Kubelet{Unit: r.kubeletUnit(d), Process: r.process(d.Processes...)}
	if k.Log = r.serviceLog(k.Unit.Name, d.Logs...); k.Log.Look == "" {
		r.miss("the kubelet's log", r.whyNoJournal(k.Unit.Name))
	}
	if r.Processes == nil && k.Unit.State == "" {
		r.miss("whether the kubelet runs", "no processes are to be seen")
	}
	r.readKubeletFlags(&k, d)

	documents := r.kubeletDocuments(&k, d)
	// A flag wins over the configuration file, and a later file over an earlier one.
	choose := func(flag, field, otherwise string) Setting {
		chosen := Setting{Name: cmp.Or(field, flag), Value: otherwise}
		for _, document := range documents {
			chosen = cmp.Or(document.setting(field), chosen)
		}
		return cmp.Or(k.Flags.Named(flag), chosen)
	}
	k.Kubeconfig = choose("kubeconfig", "", d.KubeletKubeconfig)
	k.Manifests = choose("pod-manifest-path", "staticPodPath", d.Manifests)
	k.Socket = choose("container-runtime-endpoint", "containerRuntimeEndpoint", d.Socket)
	k.EvictsBytes, k.EvictsInodes = threshold(documents, "nodefs.available"), threshold(documents, "nodefs.inodesFree")
	r.list(d.Manifests, "*")
	if len(documents) > 0 && !d.Generates() { // without its configuration, nothing says that the defaults hold
		k.CgroupDriver, k.FailSwapOn = choose("cgroup-driver", "cgroupDriver", "cgroupfs"), choose("fail-swap-on", "failSwapOn", "true")
		k.Manifests = choose("pod-manifest-path", "staticPodPath", "")
	}
	k.Inputs = append(k.Inputs, choose("client-ca-file", "authentication.x509.clientCAFile", ""), choose("resolv-conf", "resolvConf", ""),
		choose("tls-cert-file", "tlsCertFile", ""), choose("tls-private-key-file", "tlsPrivateKeyFile", ""))
	// With a bootstrap kubeconfig, the kubelet writes its own.
	if r.stat(k.Flags.Named("bootstrap-kubeconfig").Value).Presence != Present {
		k.Inputs = append(k.Inputs, k.Flags.Named("kubeconfig"))
	}
	k.Inputs = slices.DeleteFunc(k.Inputs, func(input Setting) bool { return !path.IsAbs(input.Value) })
	for _, input := range k.Inputs {
		r.seek(input.Value)
	}
	k.Edited = slices.Concat(k.Edited, k.Unit.Files, []string{k.Kubeconfig.Value, unitFolders[0]})
	r.stat(unitFolders[0]) // whose time tells of a mask that was removed
	return k
}

// kubeletUnit picks, of a distribution's units, the one that is in use.
func (r *reader) kubeletUnit(d vendors.Distribution) Unit {
	use := func(u Unit) int {
		active := u.State != "" && u.State != "inactive"
		wanted := r.stat("/etc/systemd/system/multi-user.target.wants/"+u.Name+".service").Presence == Present
		return slices.Index([]bool{active, wanted, len(u.Files) > 0, true}, true)
	}
	var units []Unit
	for _, name := range d.Units {
		units = append(units, r.unit(name))
	}
	return slices.MinFunc(units, func(a, b Unit) int { return use(a) - use(b) })
}

func (r *reader) whyNoJournal(unit string) string {
	if !r.Running() {
		return "not among the files"
	}
	return cmp.Or(r.run(readJournal(unit)).Why, "the journal shows no lines of it")
}

// readKubeletFlags prefers what the next start will use to what the running process was given.
func (r *reader) readKubeletFlags(k *Kubelet, d vendors.Distribution) {
	command := k.Unit.Command
	if len(command) > 0 {
		k.Program = r.locate(Setting{Name: "ExecStart", Value: command[0]}, command[0], k.Unit.Files...)
		r.seek(k.Program.Value)
		for _, folder := range []string{"/usr/bin", "/usr/local/bin", "/opt/bin"} {
			if other := path.Join(folder, d.Processes[len(d.Processes)-1]); r.stat(other).Presence == Present {
				k.Installed = other
			}
		}
	}
	files := slices.Concat(k.Unit.Files, d.KubeletFlags)
	for _, file := range files {
		r.read(file)
	}
	switch running := r.process("kubelet"); {
	case len(command) > 1 && !d.Generates():
		k.Flags = r.flagsOf(command, k.Unit.Files...)
	case running != nil:
		k.Flags = r.flagsOf(running.Args, files...)
	default:
		for _, file := range d.KubeletFlags {
			variables := variablesIn(r.read(file).Text)
			args := strings.Fields(variables["KUBELET_KUBEADM_ARGS"] + " " + variables["KUBELET_EXTRA_ARGS"])
			k.Flags = append(k.Flags, r.flagsOf(args, file)...)
		}
	}
	k.Edited = append(k.Edited, d.KubeletFlags...)
}

func (r *reader) kubeletDocuments(k *Kubelet, d vendors.Distribution) (documents []document) {
	named := k.Flags.Named("config")
	k.Inputs = append(k.Inputs, named)
	files := r.list(k.Flags.Named("config-dir").Value, "*.conf")
	if main := cmp.Or(named.Value, d.KubeletConfig); main != "" && (named.Value != "" || r.expect(main)) {
		files = slices.Insert(files, 0, main)
	}
	if d.Generates() {
		_, k.Fault = r.document(d.Settings)
		k.Edited = append(k.Edited, d.Settings)
	}
	for _, file := range files {
		if r.read(file).Presence != Present {
			continue
		}
		parsed, fault := r.document(file)
		if kind := parsed.setting("kind").Value; fault == nil && kind != "KubeletConfiguration" {
			fault = parsed.fault("kind", "its kind should be KubeletConfiguration")
		}
		if k.Fault, k.Edited = cmp.Or(k.Fault, fault), append(k.Edited, file); fault == nil {
			documents = append(documents, parsed)
		}
	}
	return documents
}

// threshold reads a signal of evictionHard, whose keys hold dots.
func threshold(documents []document, signal string) (found Setting) {
	for _, document := range documents {
		var signals map[string]string
		if node, line, whole := document.find("evictionHard"); whole && node.Decode(&signals) == nil {
			found = Setting{Name: signal, Value: cmp.Or(signals[signal], "0%"), File: document.file, Line: line}
		}
	}
	return found
}
