package host

import (
	"regexp"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
)

// document is a YAML or JSON file whose values know their lines.
type document struct {
	file string
	root yaml.Node
}

var yamlLine = regexp.MustCompile(`^yaml: (?:line (\d+): )?`)

func (r *reader) document(file string) (document, *Fault) {
	text, parsed := r.read(file).Text, document{file: file}
	if err := yaml.Unmarshal([]byte(text), &parsed.root); err != nil {
		return document{file: file}, &Fault{File: file, Line: breakingLine(text, err), Text: yamlLine.ReplaceAllString(err.Error(), "")}
	}
	return parsed, nil
}

// breakingLine finds the line after the longest beginning of a text that parses. The parser's own error often names
// the line where the block around the mistake begins.
func breakingLine(text string, err error) int {
	const longest = 500 // since each beginning is parsed anew
	lines := strings.SplitAfter(text, "\n")
	for end := len(lines) - 1; end > 0 && len(lines) <= longest; end-- {
		var beginning yaml.Node
		if yaml.Unmarshal([]byte(strings.Join(lines[:end], "")), &beginning) == nil && len(beginning.Content) > 0 {
			return end + 1
		}
	}
	if groups := yamlLine.FindStringSubmatch(err.Error()); groups != nil {
		line, _ := strconv.Atoi(groups[1])
		return max(line, 1)
	}
	return 1
}

var pathSeparators = regexp.MustCompile(`[.\[\]]+`)

// find follows a path such as spec.containers[0].image as far as the document has it, and reports whether that is all the way.
func (d document) find(path string) (node *yaml.Node, line int, whole bool) {
	if len(d.root.Content) == 0 {
		return nil, 0, false
	}
	node = d.root.Content[0]
	line = node.Line
	for _, key := range pathSeparators.Split(strings.TrimSuffix(path, "]"), -1) {
		var next *yaml.Node
		if index, err := strconv.Atoi(key); err == nil && node.Kind == yaml.SequenceNode && index < len(node.Content) {
			next, line = node.Content[index], node.Content[index].Line
		}
		for i := 0; node.Kind == yaml.MappingNode && i+1 < len(node.Content); i += 2 {
			if node.Content[i].Value == key { // of two, the later counts
				next, line = node.Content[i+1], node.Content[i].Line
			}
		}
		if next == nil {
			return node, line, false
		}
		node = next
	}
	return node, line, true
}

// setting gives the value at a path. It is zero if there is none.
func (d document) setting(path string) Setting {
	node, line, whole := d.find(path)
	if !whole {
		return Setting{}
	}
	return Setting{Name: path, Value: node.Value, File: d.file, Line: line}
}

// fault places a complaint at a path, or as near to it as the document goes.
func (d document) fault(path, text string) *Fault {
	_, line, _ := d.find(path)
	return &Fault{File: d.file, Line: max(line, 1), Text: text}
}
