package host

import (
	"encoding/json"
	"path"
	"slices"
	"strings"

	"github.com/podmend/podmend/internal/vendors"
)

// Network is the node's CNI configuration.
type Network struct {
	Folder string
	// Listed says that the folder is known to hold just these Files. The runtime takes the first.
	Listed bool
	Files  []NetworkFile
}

// NetworkFile is one CNI configuration.
type NetworkFile struct {
	File  string
	Fault string
	// Vendor is zero for a plugin that is not known, or that only passes the work on to others.
	Vendor vendors.PodNetwork
	// Missing are the plugins that it calls for and that are not installed.
	Missing []string
}

type networkPlugin struct {
	Type string `json:"type,omitempty"`
	IPAM struct {
		Type string `json:"type,omitempty"`
	} `json:"ipam,omitzero"`
	Plugins []networkPlugin `json:"plugins,omitempty"`
}

// onlyPlugins drops the rest of a CNI configuration, which may hold a token.
func onlyPlugins(text string) (string, error) {
	var config networkPlugin
	if err := json.Unmarshal([]byte(text), &config); err != nil {
		return "", err
	}
	kept, err := json.Marshal(config)
	return string(kept), err
}

func (r *reader) network(rt *Runtime) Network {
	n := Network{Folder: path.Clean(rt.NetworkFolder)}
	n.Listed = r.expect(n.Folder) && r.read(n.Folder).Presence == Present || r.Running() && r.Lacks(n.Folder)
	r.list(podLogs, "*")
	for _, name := range r.list(n.Folder, "*") {
		if !slices.Contains([]string{".conf", ".conflist", ".json"}, path.Ext(name)) || r.stat(name).Folder {
			continue
		}
		file := r.open(name, reading{keep: onlyPlugins, harmless: true})
		var config networkPlugin
		_ = json.Unmarshal([]byte(file.Text), &config) // onlyPlugins wrote it
		found := NetworkFile{File: name, Fault: file.Fault}
		var types []string
		for _, plugin := range append(config.Plugins, config) {
			types = slices.DeleteFunc(append(types, plugin.Type, plugin.IPAM.Type), isEmpty)
		}
		for _, vendor := range vendors.Nodes().Networks {
			if len(types) > 0 && vendor.Plugin == types[0] {
				found.Vendor = vendor
			}
		}
		found.Missing = slices.DeleteFunc(types, func(plugin string) bool { return r.mayHave(rt.PluginFolders, plugin) })
		n.Files = append(n.Files, found)
	}
	return n
}

func (r *reader) mayHave(folders []string, plugin string) bool {
	return strings.Contains(plugin, "/") || slices.ContainsFunc(folders, func(folder string) bool {
		r.seek(path.Join(folder, plugin))
		return !r.Lacks(path.Join(folder, plugin))
	})
}
