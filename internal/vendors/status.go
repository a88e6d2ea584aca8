package vendors

import (
	_ "embed"
	"regexp"
	"strings"
	"sync"
)

// Words is a pattern that may be written over several lines, each ending in a bar.
type Words struct{ *regexp.Regexp }

// UnmarshalText drops the space that YAML puts for a line break.
func (w *Words) UnmarshalText(text []byte) (err error) {
	w.Regexp, err = regexp.Compile(strings.ReplaceAll(string(text), "| ", "|"))
	return err
}

// StatusWords are the words in which controllers report on their custom resources. status.yaml explains each.
type StatusWords struct {
	Failure    Words `yaml:"failure"`
	NoFailure  Words `yaml:"noFailure"`
	Lack       Words `yaml:"lack"`
	Progress   Words `yaml:"progress"`
	Rest       Words `yaml:"rest"`
	Halt       Words `yaml:"halt"`
	Finished   Words `yaml:"finished"`
	Well       Words `yaml:"well"`
	Done       Words `yaml:"done"`
	Secondhand Words `yaml:"secondhand"`

	BadWhenTrue Words `yaml:"badWhenTrue"`
	Summary     Words `yaml:"summary"`
	Goal        Words `yaml:"goal"`
	Decision    Words `yaml:"decision"`
	Busy        Words `yaml:"busy"`

	StateField   *regexp.Regexp `yaml:"stateField"`
	ErrorField   *regexp.Regexp `yaml:"errorField"`
	MessageField *regexp.Regexp `yaml:"messageField"`
	ReadyField   *regexp.Regexp `yaml:"readyField"`
	EndField     *regexp.Regexp `yaml:"endField"`
	PastField    *regexp.Regexp `yaml:"pastField"`

	OpaqueField     *regexp.Regexp `yaml:"opaqueField"`
	PauseField      *regexp.Regexp `yaml:"pauseField"`
	PauseAnnotation *regexp.Regexp `yaml:"pauseAnnotation"`

	SecretMaker            *regexp.Regexp `yaml:"secretMaker"`
	SecretFields           []string       `yaml:"secretFields"`
	ConnectionSecretFields []string       `yaml:"connectionSecretFields"`
	NamesakeSecretMaker    *regexp.Regexp `yaml:"namesakeSecretMaker"`

	ReportKind       *regexp.Regexp `yaml:"reportKind"`
	StorageKind      *regexp.Regexp `yaml:"storageKind"`
	CommonGroupWords []string       `yaml:"commonGroupWords"`
	ControllerName   *regexp.Regexp `yaml:"controllerName"`
	RoutineWarning   Words          `yaml:"routineWarning"`
}

//go:embed status.yaml
var statusFile []byte

// Status gives the words of statuses.
var Status = sync.OnceValue(func() *StatusWords { return new(parse[StatusWords]("status.yaml", statusFile)) })
