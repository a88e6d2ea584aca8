package vendors

import (
	"embed"
	"regexp"
	"strings"
	"sync"
)

// NodeLayout says where Kubernetes and its runtimes keep things on a node. nodes.yaml explains each field.
type NodeLayout struct {
	Distributions   []Distribution    `yaml:"distributions"`
	Runtimes        []Runtime         `yaml:"runtimes"`
	Networks        []PodNetwork      `yaml:"networks"`
	InputFlags      *regexp.Regexp    `yaml:"inputFlags"`
	OutputFlags     []string          `yaml:"outputFlags"`
	Trust           []Trust           `yaml:"trust"`
	SecurePorts     map[string]string `yaml:"securePorts"`
	Renewable       []string          `yaml:"renewable"`
	Balancers       []string          `yaml:"balancers"`
	OwnAddressFlags []string          `yaml:"ownAddressFlags"`
}

// Distribution is one way to set up a node.
type Distribution struct {
	Name              string   `yaml:"name"`
	Marks             []string `yaml:"marks"`
	Units             []string `yaml:"units"`
	Processes         []string `yaml:"processes"`
	Logs              []string `yaml:"logs"`
	Settings          string   `yaml:"settings"`
	Manifests         string   `yaml:"manifests"`
	Certificates      []string `yaml:"certificates"`
	Authority         string   `yaml:"authority"`
	Admin             []string `yaml:"admin"`
	Kubeconfigs       []string `yaml:"kubeconfigs"`
	KubeletKubeconfig string   `yaml:"kubeletKubeconfig"`
	KubeletConfig     string   `yaml:"kubeletConfig"`
	KubeletFlags      []string `yaml:"kubeletFlags"`
	Socket            string   `yaml:"socket"`
	RuntimeConfig     string   `yaml:"runtimeConfig"`
	Data              []string `yaml:"data"`
}

// Generates reports whether the distribution writes the node's files anew at each start, so that an edit would not last.
func (d Distribution) Generates() bool { return d.Settings != "" }

// Runtime is a container runtime.
type Runtime struct {
	Name   string `yaml:"name"`
	Word   string `yaml:"word"`
	Unit   string `yaml:"unit"`
	Socket string `yaml:"socket"`
}

// PodNetwork is a CNI plugin that gives pods their network.
type PodNetwork struct {
	Name    string   `yaml:"name"`
	Plugin  string   `yaml:"plugin"`
	Agents  []string `yaml:"agents"`
	Bridged bool     `yaml:"bridged"`
}

// Trust names, by program and flag, a certificate and the authority that must have signed it.
type Trust struct {
	Holder      string `yaml:"holder"`
	Certificate string `yaml:"certificate"`
	Verifier    string `yaml:"verifier"`
	Authority   string `yaml:"authority"`
}

//go:embed nodes.yaml
var nodesFile []byte

// Nodes gives what is known of nodes.
var Nodes = sync.OnceValue(func() *NodeLayout { return new(parse[NodeLayout]("nodes.yaml", nodesFile)) })

//go:embed flags
var flagFiles embed.FS

// Flags lists the flags that a node's program has had in Kubernetes 1.25, 1.29 or 1.34, or in etcd 3.4 to 3.7, as their
// help names them. Other releases, and flags that the help leaves out, may add to them. It is nil for any other program.
func Flags(program string) []string {
	list, err := flagFiles.ReadFile("flags/" + program + ".txt")
	if err != nil {
		return nil
	}
	return strings.Fields(string(list))
}

// FlagsListed reports whether a program's minor release is among, or between, those whose flags are listed.
func FlagsListed(program string, minor uint) bool {
	if program == "etcd" {
		return minor >= 4 && minor <= 7
	}
	return Flags(program) != nil && minor >= 25 && minor <= 34
}
