package host

import (
	"cmp"
	"errors"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/podmend/podmend/internal/vendors"
)

// Runtime is the container runtime that the kubelet is told to use.
type Runtime struct {
	// Runtime has the socket on which it listens, which may not be the one that the kubelet calls.
	vendors.Runtime
	Service Unit
	Log     Log
	// Answer is what came from the kubelet's socket. If that is not there, Elsewhere is one that is.
	Answer    RuntimeAnswer
	Elsewhere string

	// Config is its main file, and Configured says that it is known how it is configured.
	Config     string
	Configured bool
	Fault      *Fault
	// CRIDisabled is the entry that switches containerd's CRI plugin off.
	CRIDisabled Setting
	// CgroupDriver is systemd or cgroupfs, by the name of the runtime's own setting.
	CgroupDriver Setting
	// TellsCgroupDriver says that a kubelet can ask it for its driver.
	TellsCgroupDriver bool
	// Conmon is the version of CRI-O's monitor, with the file that tells it.
	Conmon Setting

	NetworkFolder string
	PluginFolders []string
}

// SocketPath gives the file that an endpoint names.
func SocketPath(endpoint string) string {
	name := strings.TrimPrefix(endpoint, "unix://")
	if below(name, "/var/run") {
		return strings.TrimPrefix(name, "/var")
	}
	return name
}

func (r *reader) runtime(d vendors.Distribution, kubelet *Kubelet) Runtime {
	known, socket := vendors.Nodes().Runtimes, SocketPath(kubelet.Socket.Value)
	rt := Runtime{Runtime: known[len(known)-1], NetworkFolder: "/etc/cni/net.d", PluginFolders: []string{"/opt/cni/bin"}}
	if at := slices.IndexFunc(known, func(other vendors.Runtime) bool { return strings.Contains(socket, other.Word) }); at >= 0 {
		rt.Runtime = known[at]
	}
	if d.Generates() && rt.Name == "containerd" {
		rt.Service, rt.Socket = kubelet.Unit, d.Socket
	} else {
		rt.Service, rt.Log = r.unit(rt.Unit), r.serviceLog(rt.Unit)
	}
	switch rt.Name {
	case "containerd":
		r.readContainerd(&rt, d)
	case "CRI-O":
		r.readCRIO(&rt)
	}
	if !r.Running() {
		for _, other := range known {
			if r.stat(socket).Presence == Absent && r.stat(other.Socket).Presence == Present {
				rt.Elsewhere = other.Socket
			}
		}
		return rt
	}
	ask := func(socket string) RuntimeAnswer {
		return recall(r, &r.Runtimes, socket, func() RuntimeAnswer { return r.machine.AskRuntime(socket) })
	}
	switch rt.Answer = ask(socket); rt.Answer.State {
	case Answering:
		rt.TellsCgroupDriver = rt.Answer.TellsCgroupDriver
	case Forbidden:
		r.miss("the runtime's containers", rt.Answer.Why)
	case Silent:
		for _, other := range slices.Insert(slices.Clone(known), 0, rt.Runtime) {
			if rt.Elsewhere == "" && ask(other.Socket).State == Answering {
				rt.Elsewhere = other.Socket
			}
		}
	}
	return rt
}

// toml decodes a file into config, and reports whether it is there.
func (r *reader) toml(rt *Runtime, file string, config any) bool {
	if r.read(file).Presence != Present {
		return false
	}
	if err := toml.Unmarshal([]byte(r.read(file).Text), config); err != nil {
		fault := &Fault{File: file, Line: 1, Text: strings.TrimPrefix(err.Error(), "toml: ")}
		if place, ok := errors.AsType[*toml.DecodeError](err); ok {
			fault.Line, _ = place.Position()
		}
		rt.Fault = cmp.Or(rt.Fault, fault)
	}
	return true
}

type containerdConfig struct {
	Version  int
	Imports  []string
	Disabled []string `toml:"disabled_plugins"`
	GRPC     struct{ Address string }
	Plugins  map[string]struct {
		CNI struct {
			BinDir  string   `toml:"bin_dir"`
			BinDirs []string `toml:"bin_dirs"`
			ConfDir string   `toml:"conf_dir"`
		}
		Containerd struct {
			Default  string `toml:"default_runtime_name"`
			Runtimes map[string]struct{ Options struct{ SystemdCgroup *bool } }
		}
	}
}

// criPlugins are the names of containerd's CRI plugin in versions 1, 2 and 3 of its configuration.
var criPlugins = []string{"cri", "io.containerd.grpc.v1.cri", "io.containerd.cri.v1.runtime"}

func (r *reader) readContainerd(rt *Runtime, d vendors.Distribution) {
	args := rt.Service.Command
	if running := r.process("containerd"); running != nil {
		args = running.Args
	}
	rt.Config = cmp.Or(r.flagsOf(args).Named("config").Value, d.RuntimeConfig)
	if rt.Configured = r.expect(rt.Config) && r.read(rt.Config).Presence == Present || r.Running() && r.Lacks(rt.Config); !rt.Configured {
		return
	}
	rt.CgroupDriver = Setting{Name: "SystemdCgroup", Value: "cgroupfs", File: rt.Config}
	const mostFiles = 50
	for files, at := []string{rt.Config}, 0; at < min(len(files), mostFiles); at++ {
		var config containerdConfig
		r.toml(rt, files[at], &config)
		r.applyContainerd(rt, files[at], config)
		for _, pattern := range config.Imports {
			if !path.IsAbs(pattern) {
				pattern = path.Join(path.Dir(files[at]), pattern)
			}
			imported := r.list(path.Dir(pattern), path.Base(pattern))
			files = append(files, slices.DeleteFunc(imported, func(file string) bool { return slices.Contains(files, file) })...)
		}
	}
}

func (r *reader) applyContainerd(rt *Runtime, file string, config containerdConfig) {
	const firstOfContainerd2 = 3
	rt.TellsCgroupDriver = rt.TellsCgroupDriver || config.Version >= firstOfContainerd2
	rt.Socket = SocketPath(cmp.Or(config.GRPC.Address, rt.Socket))
	for _, name := range criPlugins {
		if slices.Contains(config.Disabled, name) {
			rt.CRIDisabled = r.locate(Setting{Name: "disabled_plugins", Value: name, File: file}, name+`"`, file)
			rt.CRIDisabled = r.locate(rt.CRIDisabled, "disabled_plugins", file)
		}
		plugin := config.Plugins[name]
		if systemd := plugin.Containerd.Runtimes[cmp.Or(plugin.Containerd.Default, "runc")].Options.SystemdCgroup; systemd != nil {
			driver := Setting{Name: "SystemdCgroup", Value: map[bool]string{true: "systemd", false: "cgroupfs"}[*systemd], File: file}
			rt.CgroupDriver = r.locate(driver, "SystemdCgroup = "+strconv.FormatBool(*systemd), file)
		}
		rt.NetworkFolder = cmp.Or(plugin.CNI.ConfDir, rt.NetworkFolder)
		if folders := slices.DeleteFunc(append(plugin.CNI.BinDirs, plugin.CNI.BinDir), isEmpty); len(folders) > 0 {
			rt.PluginFolders = folders
		}
	}
}

func isEmpty(text string) bool { return text == "" }

type crioConfig struct {
	CRIO struct {
		API     struct{ Listen string }
		Runtime struct {
			CgroupManager string `toml:"cgroup_manager"`
			Conmon        string
			Default       string `toml:"default_runtime"`
			Runtimes      map[string]struct {
				Monitor string `toml:"monitor_path"`
			}
		}
		Network struct {
			Folder  string   `toml:"network_dir"`
			Plugins []string `toml:"plugin_dirs"`
		}
	}
}

func (r *reader) readCRIO(rt *Runtime) {
	rt.Config, rt.PluginFolders = "/etc/crio/crio.conf", append(rt.PluginFolders, "/usr/libexec/cni")
	rt.CgroupDriver = Setting{Name: "cgroup_manager", Value: "systemd", File: rt.Config}
	rt.Configured = r.Running() && r.stat("/etc/crio").Presence != Unreadable
	var config crioConfig // each file overlays those before it
	for _, file := range slices.Insert(r.list(rt.Config+".d", "*"), 0, rt.Config) {
		rt.Configured = r.toml(rt, file, &config) || rt.Configured
		rt.CgroupDriver = r.locate(rt.CgroupDriver, "cgroup_manager", file)
	}
	settings := config.CRIO
	rt.CgroupDriver.Value = cmp.Or(settings.Runtime.CgroupManager, rt.CgroupDriver.Value)
	rt.Socket, rt.NetworkFolder = SocketPath(cmp.Or(settings.API.Listen, rt.Socket)), cmp.Or(settings.Network.Folder, rt.NetworkFolder)
	if len(settings.Network.Plugins) > 0 {
		rt.PluginFolders = settings.Network.Plugins
	}
	handlers := settings.Runtime.Runtimes
	monitor := cmp.Or(handlers[settings.Runtime.Default].Monitor, handlers["runc"].Monitor, handlers["crun"].Monitor,
		settings.Runtime.Conmon)
	if rt.Conmon = r.conmon(monitor); rt.Conmon.Value == "" {
		r.miss("conmon's version", "neither the program nor its package tells it")
	}
}

var (
	versionNumber = regexp.MustCompile(`\d+\.\d+\.\d+`)
	conmonPackage = regexp.MustCompile(`(?m)^Package: conmon\nStatus: install ok installed\n(?:.+\n)*?Version: .+`)
)

// conmon finds the version of the monitor that CRI-O is given, or else of the one on the PATH.
func (r *reader) conmon(monitor string) Setting {
	for _, program := range conmonPaths {
		onPath := path.Base(path.Dir(program)) == "bin"
		if (program == monitor || monitor == "" && onPath) && r.stat(program).Presence == Present {
			monitor = program
			if version := versionNumber.FindString(r.run(conmonVersion(program)).Text); version != "" {
				return Setting{Name: "conmon", Value: version, File: program}
			}
		}
	}
	if monitor != "" && monitor != "/usr/bin/conmon" {
		return Setting{}
	}
	const packages = "/var/lib/dpkg/status"
	stanza := r.open(packages, reading{keep: func(text string) (string, error) { return conmonPackage.FindString(text), nil }}).Text
	_, version, _ := strings.Cut(stanza, "\nVersion: ")
	return Setting{Name: "conmon", Value: versionNumber.FindString(version), File: packages}
}
