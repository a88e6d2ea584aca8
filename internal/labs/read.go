package labs

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/finding"
)

const (
	labFile, healthyFile, faultFile = "lab.yaml", "healthy.yaml", "fault.yaml"
	// namespacePlaceholder stands for the lab's namespace in its text.
	namespacePlaceholder = "$LAB_NAMESPACE"
)

// readLab reads one lab's files. An error starts with the name of the file at fault.
func readLab(id string, read func(name string) ([]byte, error)) (*Lab, error) {
	lab := &Lab{ID: id}
	files := []struct {
		name  string
		parse func(text []byte) error
	}{
		{labFile, lab.parse},
		{healthyFile, func(text []byte) error { return lab.parseObjects(text, &lab.healthy) }},
		{faultFile, func(text []byte) error { return lab.parseObjects(text, &lab.fault) }},
	}
	for _, file := range files {
		text, err := read(file.name)
		if err == nil {
			err = file.parse(text)
		} else if err = cmp.Or(errors.Unwrap(err), err); file.name == healthyFile && errors.Is(err, fs.ErrNotExist) {
			continue
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", file.name, err)
		}
		if lab.OnHost() {
			return lab, nil
		}
	}
	if len(lab.fault) == 0 {
		return nil, fmt.Errorf("%s: holds no objects, so nothing would break", faultFile)
	}
	// A misspelt name would make a goal that is never met, or one that always is. A Service may be the student's to make.
	for i, goal := range lab.Goals {
		for _, ref := range []finding.Ref{goal.subject, goal.from} {
			made := slices.ContainsFunc(lab.objects(), func(object *unstructured.Unstructured) bool { return cluster.RefOf(object) == ref })
			if ref.Namespace == lab.Namespace() && !made && ref.Kind != cluster.Services.Name {
				return nil, fmt.Errorf("%s: check %d: the lab has no %s", labFile, i+1, ref.Short())
			}
		}
	}
	return lab, nil
}

func (l *Lab) parse(text []byte) error {
	// The version goes first, since a newer format's fields would only look like mistakes.
	var header struct {
		Version int `yaml:"version"`
	}
	if err := yaml.Unmarshal(text, &header); err != nil {
		return plainYAML(err)
	}
	switch {
	case header.Version > formatVersion:
		return fmt.Errorf("version %d needs a newer podmend; this one reads version %d", header.Version, formatVersion)
	case header.Version < formatVersion:
		return fmt.Errorf("it must start with \"version: %d\"", formatVersion)
	case len(validation.IsDNS1123Label(l.Namespace())) > 0:
		return fmt.Errorf("the folder's name, %q, is the lab's id and part of a namespace: "+
			"use up to 59 lower-case letters, digits and hyphens", l.ID)
	}
	decoder := yaml.NewDecoder(bytes.NewReader(bytes.ReplaceAll(text, []byte(namespacePlaceholder), []byte(l.Namespace()))))
	decoder.KnownFields(true)
	if err := decoder.Decode(l); err != nil {
		return plainYAML(err)
	}
	l.Briefing, l.Debrief = strings.TrimSpace(l.Briefing), strings.TrimSpace(l.Debrief)
	return l.validate()
}

var unknownField = regexp.MustCompile(`field (\S+) not found in type \S+`)

// plainYAML words the parser's errors without Go's types.
func plainYAML(err error) error {
	text := strings.TrimPrefix(err.Error(), "yaml: ")
	if several := new(yaml.TypeError); errors.As(err, &several) {
		text = strings.Join(several.Errors, "; ")
	}
	return errors.New(unknownField.ReplaceAllString(text, `unknown field "$1"`))
}

func (l *Lab) validate() error {
	for _, field := range []struct {
		name   string
		length int
	}{
		{"title", len(l.Title)}, {"briefing", len(l.Briefing)}, {"hints", len(l.Hints)},
		{"check", len(l.Goals)}, {"debrief", len(l.Debrief)},
	} {
		if field.length == 0 {
			return fmt.Errorf("%s is missing", field.name)
		}
	}
	if !slices.Contains(levels, l.Level) {
		return fmt.Errorf("level is %q, but must be easy, medium or hard", l.Level)
	}
	for i := range l.Goals {
		if err := l.Goals[i].prepare(l.Namespace()); err != nil {
			return fmt.Errorf("check %d: %w", i+1, err)
		}
	}
	for i, fault := range l.Diagnosis {
		if err := fault.Check(); err != nil {
			return fmt.Errorf("diagnosis %d: %w", i+1, err)
		}
	}
	return l.validateHost()
}

func (l *Lab) parseObjects(text []byte, into *manifest) (err error) {
	if *into, err = parseManifest(bytes.ReplaceAll(text, []byte(namespacePlaceholder), []byte(l.Namespace())), l.Namespace()); err != nil {
		return err
	}
	for _, object := range *into {
		if l.Real() && object.GetNamespace() != l.Namespace() {
			return fmt.Errorf("%s is outside the lab's own namespace; leave metadata.namespace out, or say why in practiceOnly",
				cluster.RefOf(object))
		}
	}
	return nil
}
