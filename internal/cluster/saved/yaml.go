package saved

import (
	"bytes"
	"errors"
	"regexp"
	"slices"
	"strconv"

	yamlnodes "go.yaml.in/yaml/v3"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/yaml"
)

var (
	yamlMark  = regexp.MustCompile(`^(---|\.\.\.)(\s|$)`)
	yamlFault = regexp.MustCompile(`^yaml: (?:line (\d+): )?(.*)`)
	itemsKey  = regexp.MustCompile(`^items:\s*(#.*\s*)?$`)
	itemDash  = regexp.MustCompile(`^ *-( |\n|$)`)
	anchor    = regexp.MustCompile(`(?:[:\-,\[{] *|(?m:^) *)&[\w-]+\s`)

	errListCut = errors.New("the list is cut short, so its last items are missing")
)

// yamlDocument takes one YAML document from a stream, and hands out a list's items one by one.
// It goes by the indentation alone, as every block of YAML must be indented more than its dash.
type yamlDocument struct {
	*reading
	// others are the lines that are not items, and current is the item that is being gathered.
	others, current piece
	// dash is how each item begins.
	dash                       []byte
	inItems, hadItems          bool
	versioned, typed, anchored bool
}

func (r *reading) readYAML() error {
	d := &yamlDocument{reading: r, others: piece{line: r.stream.line, yaml: true}}
	for first := true; ; first = false {
		line := r.stream.peekLine()
		if len(line) == 0 || !first && d.endsBefore(line) {
			return d.end()
		}
		if first && yamlMark.Match(line) {
			d.add(line[len("---"):])
		} else if !bytes.HasPrefix(line, []byte("%YAML")) {
			d.add(line)
		}
		if r.stream.skip(len(line)); len(d.others.text)+len(d.current.text) > maxPieceBytes {
			return lineError{r.stream.line, errPieceTooLarge}
		}
	}
}

// endsBefore tells where the next document begins. Outputs joined with >> have no mark between
// them, and the later would silently replace the earlier, so a second apiVersion also ends one.
func (d *yamlDocument) endsBefore(line []byte) bool {
	mark := (line[0] == '-' || line[0] == '.') && yamlMark.Match(line)
	return mark || d.versioned && (bytes.HasPrefix(line, []byte("apiVersion:")) || line[0] == '{')
}

func (d *yamlDocument) add(line []byte) {
	atMargin := len(line) > 0 && !bytes.ContainsAny(line[:1], " \t\n#")
	if d.inItems && d.dash == nil && len(bytes.TrimSpace(line)) > 0 && line[0] != '#' {
		if d.dash = bytes.Clone(bytes.TrimRight(itemDash.Find(line), " \n")); len(d.dash) == 0 {
			d.inItems = false // its items are no block of dashes
		}
	}
	starts := d.inItems && len(d.dash) > 0 && bytes.HasPrefix(line, d.dash) && itemDash.Match(line)
	if d.inItems && atMargin && !starts {
		d.flush()
		d.inItems = false
	}
	// An alias may be in any later item, so from an anchor on they stay together.
	if d.anchored = d.anchored || starts && hasAnchor(d.current.text); starts && !d.anchored {
		d.flush()
		d.current = piece{line: d.stream.line, yaml: true}
	}
	if d.inItems && d.current.yaml {
		d.current.text = append(d.current.text, line...)
		return
	}
	d.others.text = append(d.others.text, line...)
	if atMargin {
		d.versioned = d.versioned || bytes.HasPrefix(line, []byte("apiVersion:"))
		d.typed = d.typed || bytes.HasPrefix(line, []byte("kind:"))
		if itemsKey.Match(line) && !hasAnchor(d.others.text) {
			d.inItems, d.dash = true, nil
		}
	}
}

// flush has the gathered items read. With their dashes they parse as a list of their own, and one parses without.
func (d *yamlDocument) flush() {
	if len(d.current.text) > 0 {
		if !d.anchored {
			d.current.text[len(d.dash)-1] = ' '
		}
		d.item(d.current, metav1.TypeMeta{})
		d.hadItems = true
	}
	d.current = piece{}
}

// end takes a list that lacks the kind, which kubectl writes last, to be cut within its last item. That is left out.
func (d *yamlDocument) end() error {
	if d.inItems && d.versioned && !d.typed && len(d.stream.peek(1)) == 0 {
		return lineError{d.stream.line, errListCut}
	}
	d.flush()
	d.rest(d.others, d.hadItems)
	return nil
}

// toJSON parses a piece of YAML.
func (p piece) toJSON() ([]byte, error) {
	var converted []byte
	err := checkAliases(p.text)
	if err == nil {
		converted, err = yaml.YAMLToJSON(p.text)
	}
	if err == nil {
		return converted, nil
	}
	if fault := yamlFault.FindStringSubmatch(err.Error()); fault != nil {
		within, _ := strconv.Atoi(fault[1])
		return nil, lineError{p.line + max(within-1, 0), errors.New(fault[2])}
	}
	return nil, lineError{p.line, err}
}

// hasAnchor parses a text only if it seems to have one: a script in an annotation may look so too.
func hasAnchor(text []byte) bool {
	var root yamlnodes.Node
	if bytes.IndexByte(text, '&') < 0 || !anchor.Match(text) || yamlnodes.Unmarshal(text, &root) != nil {
		return false
	}
	var within func(*yamlnodes.Node) bool
	within = func(node *yamlnodes.Node) bool { return node.Anchor != "" || slices.ContainsFunc(node.Content, within) }
	return within(&root)
}

// checkAliases measures a text before it is expanded. The parser's own guard counts nodes, and so misses a long string.
func checkAliases(text []byte) error {
	if bytes.IndexByte(text, '*') < 0 || bytes.IndexByte(text, '&') < 0 {
		return nil
	}
	var root yamlnodes.Node
	if err := yamlnodes.Unmarshal(text, &root); err != nil {
		return err
	}
	limit, sizes := aliasAllowance+maxAliasing*len(text), map[*yamlnodes.Node]int{}
	var sizeOf func(*yamlnodes.Node) int
	sizeOf = func(node *yamlnodes.Node) int {
		if node.Alias != nil {
			return sizes[node.Alias] // an anchor comes before its aliases
		}
		size := len(node.Value) + 1
		for _, child := range node.Content {
			size = min(size+sizeOf(child), limit+1)
		}
		if node.Anchor != "" {
			sizes[node] = size
		}
		return size
	}
	if sizeOf(&root) > limit {
		return errAliases
	}
	return nil
}
