// Package vendors holds what podmend knows of other people's software, as data: the wording of their
// errors in signatures, and their names in names.yaml. Those that need logic have a subfolder.
package vendors

import (
	"bytes"
	"cmp"
	"embed"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"
)

// A Signature recognises one message by its program's own wording.
type Signature struct {
	// Program is who words it so, and Source where that wording was read.
	Program string `yaml:"program"`
	Source  string `yaml:"source"`
	// Means is the name of one of the topic's meanings.
	Means string `yaml:"means"`
	// Reasons, if there are any, are the reasons of the status or event that it comes with.
	Reasons []string `yaml:"reasons"`
	// Pattern must match, and its named groups become facts. Unless must not match.
	Pattern *regexp.Regexp `yaml:"pattern"`
	Unless  *regexp.Regexp `yaml:"unless"`
	// Remedy is advice that suits only this message. It is a fact, so it can hold no command to paste.
	Remedy string `yaml:"remedy"`
	// Matches and Rejects are its tests: messages that must be read so, and look-alikes that must not.
	Matches []string `yaml:"matches"`
	Rejects []string `yaml:"rejects"`

	screen screen
}

// Meaning is one thing that a topic's messages can say.
type Meaning struct {
	Name    string `yaml:"name"`
	Meaning string `yaml:"meaning"`
}

// Signatures are those of one topic, such as the pulling of images. The first that matches counts.
type Signatures struct {
	Meanings   []Meaning   `yaml:"meanings"`
	Signatures []Signature `yaml:"signatures"`
}

// ProgramTopic is the library of what particular programs say when they fail. Its entries fill a folder.
const ProgramTopic = "log-program"

//go:embed signatures
var signatureFiles embed.FS

// topics are parsed one by one, when first asked for: a healthy cluster needs few of them.
var topics = func() map[string]func() Signatures {
	files, _ := fs.Glob(signatureFiles, "signatures/*.yaml")
	parsers := map[string]func() Signatures{}
	for _, file := range files {
		name := strings.TrimSuffix(path.Base(file), ".yaml")
		parsers[name] = sync.OnceValue(func() Signatures {
			if name != ProgramTopic {
				return readTopic(file)
			}
			programs, _ := fs.Glob(signatureFiles, "signatures/programs/*.yaml")
			return readTopic(append(programs, file)...)
		})
	}
	return parsers
}()

func readTopic(files ...string) (topic Signatures) {
	for _, file := range files {
		data, _ := signatureFiles.ReadFile(file)
		part := parse[Signatures](file, data)
		topic.Meanings = append(topic.Meanings, part.Meanings...)
		topic.Signatures = append(topic.Signatures, part.Signatures...)
	}
	for i := range topic.Signatures {
		topic.Signatures[i].screen = screenOf(topic.Signatures[i].Pattern)
	}
	return topic
}

func parse[T any](file string, data []byte) (parsed T) {
	decoder := yaml.NewDecoder(bytes.NewReader(data))
	decoder.KnownFields(true)
	if err := decoder.Decode(&parsed); err != nil {
		panic(fmt.Sprintf("%s: %v", file, err)) // a test reads every embedded file
	}
	return parsed
}

// Topics lists the topics' names, sorted.
func Topics() []string { return slices.Sorted(maps.Keys(topics)) }

// Topic gives the signatures of a topic, or none if there is no such topic.
func Topic(name string) Signatures {
	if signatures, ok := topics[name]; ok {
		return signatures()
	}
	return Signatures{}
}

// After gives the signatures with others put before them. One of those without a meaning means "other".
func (s Signatures) After(others []Signature) Signatures {
	s.Signatures = slices.Concat(others, s.Signatures)
	for i := range others {
		own := &s.Signatures[i]
		own.screen, own.Means = screenOf(own.Pattern), cmp.Or(own.Means, "other")
	}
	return s
}

// Match finds the signature of a message, or gives nil.
func (s Signatures) Match(reason, message string) *Signature {
	text := haystackOf(message)
	for i := range s.Signatures {
		if s.Signatures[i].screen.passes(text) && s.Signatures[i].matches(reason, message) {
			return &s.Signatures[i]
		}
	}
	return nil
}

// MatchFirst finds the first signature that matches a log's line, or a part of it such as the line without its prefix.
// It also gives the one of the two that matched. What rules a signature out for the line rules it out for the part.
func (s Signatures) MatchFirst(line, part string) (*Signature, string) {
	text := haystackOf(line + "\n" + part)
	for i := range s.Signatures {
		switch signature := &s.Signatures[i]; {
		case !signature.screen.passes(text), signature.Unless != nil && signature.Unless.MatchString(line):
		case signature.matches("", line):
			return signature, line
		case signature.matches("", part):
			return signature, part
		}
	}
	return nil, ""
}

func (s *Signature) matches(reason, message string) bool {
	return (len(s.Reasons) == 0 || slices.Contains(s.Reasons, reason)) &&
		(s.Pattern == nil || s.Pattern.MatchString(message)) &&
		(s.Unless == nil || !s.Unless.MatchString(message))
}

// Captures lists the facts that the signatures' patterns can set.
func (s Signatures) Captures() []string {
	var names []string
	for _, signature := range s.Signatures {
		if signature.Pattern != nil {
			names = append(names, signature.Pattern.SubexpNames()...)
		}
	}
	return slices.DeleteFunc(names, func(name string) bool { return name == "" })
}
