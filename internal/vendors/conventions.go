package vendors

import (
	_ "embed"
	"regexp"
	"sync"
)

// KnownConventions are the habits by which programs name their settings, files and peers. conventions.yaml explains each.
type KnownConventions struct {
	AddressWords        []string       `yaml:"addressWords"`
	HostVariable        *regexp.Regexp `yaml:"hostVariable"`
	OwnAddressVariable  *regexp.Regexp `yaml:"ownAddressVariable"`
	InheritedVariable   *regexp.Regexp `yaml:"inheritedVariable"`
	EnvironmentAccessor *regexp.Regexp `yaml:"environmentAccessor"`

	SchemePorts    map[string]int32 `yaml:"schemePorts"`
	ServerPorts    map[string]int32 `yaml:"serverPorts"`
	NotServices    []string         `yaml:"notServices"`
	TopLevelDomain *regexp.Regexp   `yaml:"topLevelDomain"`
	WaitingLoop    *regexp.Regexp   `yaml:"waitingLoop"`
	HostCheck      *regexp.Regexp   `yaml:"hostCheck"`
	DNSServices    []string         `yaml:"dnsServices"`

	StageWord       *regexp.Regexp `yaml:"stageWord"`
	NameLabels      []string       `yaml:"nameLabels"`
	HookAnnotations []string       `yaml:"hookAnnotations"`

	SettingsFile  *regexp.Regexp `yaml:"settingsFile"`
	ProgramFile   *regexp.Regexp `yaml:"programFile"`
	ImageFolder   *regexp.Regexp `yaml:"imageFolder"`
	OwnerOnlyPath *regexp.Regexp `yaml:"ownerOnlyPath"`
	OwnerOnlyLine *regexp.Regexp `yaml:"ownerOnlyLine"`

	PrivilegedCalls []struct {
		Call  *regexp.Regexp `yaml:"call"`
		Needs string         `yaml:"needs"`
	} `yaml:"privilegedCalls"`

	Heaps           []Heap          `yaml:"heaps"`
	CloudIdentities []CloudIdentity `yaml:"cloudIdentities"`
}

// A CloudIdentity is one cloud's way to give a pod an identity.
type CloudIdentity struct {
	Annotation string   `yaml:"annotation"`
	Injects    string   `yaml:"injects"`
	Label      string   `yaml:"label"`
	Keys       []string `yaml:"keys"`
}

//go:embed conventions.yaml
var conventionsFile []byte

// Conventions gives the known conventions.
var Conventions = sync.OnceValue(func() *KnownConventions { return new(parse[KnownConventions]("conventions.yaml", conventionsFile)) })
