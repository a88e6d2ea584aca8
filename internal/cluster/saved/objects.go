package saved

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	utiljson "k8s.io/apimachinery/pkg/util/json"
	"k8s.io/apimachinery/pkg/util/validation"
	"sigs.k8s.io/yaml"

	"github.com/podmend/podmend/internal/cluster"
)

// envelope is as much of a document as tells an object from a list, and either from anything else.
type envelope struct {
	metav1.TypeMeta `json:",inline"`
	Metadata        struct {
		Name     any    `json:"name"`
		Continue string `json:"continue"`
	} `json:"metadata"`
	Items []json.RawMessage `json:"items"`
}

// A harvest is all that one piece holds.
type harvest struct {
	piece   piece
	objects []entry
	// listed counts its lists, and lists are those that are whole and typed. Items is the type of the outermost one's items.
	listed int
	lists  []list
	items  metav1.TypeMeta
	// untyped are the objects of which nothing has told the kind yet.
	untyped []piece
	faults  []fault
}

// A fault is something in a file that could not be read as it stands.
type fault struct {
	err error
	// syntax says that the text does not parse, and kept that the object was read all the same.
	syntax, kept bool
	hidesPods    bool
}

var (
	mentionsPods    = regexp.MustCompile(`\bPod(?:List)?\b|\bcontainers\b`)
	mentionsObjects = regexp.MustCompile(`(?m)^[ "-]*apiVersion"?:`)
)

func harvestOf(p piece, at place) *harvest {
	h, value := &harvest{piece: p}, p.text
	if p.yaml {
		var err error
		if value, err = p.toJSON(); err != nil {
			h.faults = []fault{{err: err, syntax: true, hidesPods: mentionsPods.Match(p.text) && !at.holdsOthers()}}
			return h
		}
	}
	h.read(value, at)
	h.piece = piece{}
	return h
}

// itemsOf gives the type of a typed list's items.
func itemsOf(list metav1.TypeMeta) metav1.TypeMeta {
	if kind, isList := strings.CutSuffix(list.Kind, "List"); isList && kind != "" && list.APIVersion != "" {
		return metav1.TypeMeta{APIVersion: list.APIVersion, Kind: kind}
	}
	return metav1.TypeMeta{}
}

func (h *harvest) read(value []byte, at place) {
	var head envelope
	target := any(&head)
	if bytes.HasPrefix(value, []byte("[")) {
		target = &head.Items
	}
	if utiljson.Unmarshal(value, target) != nil {
		return // valid, but no Kubernetes object: it is passed over
	}
	if name := head.Metadata.Name; name != nil && name != "" {
		if head.Kind == "" || head.Kind == at.implied.Kind && head.APIVersion == "" {
			head.TypeMeta = at.implied
		}
		if head.Kind == "" || head.APIVersion == "" {
			h.untyped = append(h.untyped, piece{text: value, line: h.piece.line})
		} else {
			h.readObject(value, head.TypeMeta, fmt.Sprint(name))
		}
		return
	}
	if at.depth++; at.depth > deepestList && len(head.Items) > 0 {
		nested := fmt.Errorf("lists are nested deeper than the limit of %d", deepestList)
		h.faults = append(h.faults, fault{err: lineError{h.piece.line, nested}, syntax: true, hidesPods: true})
		return
	}
	if strings.HasSuffix(head.Kind, "List") {
		h.listed++
	}
	if items := itemsOf(head.TypeMeta); items.Kind != "" {
		if at.implied, h.items = items, items; head.Metadata.Continue == "" { // one page of many proves nothing
			h.lists = append(h.lists, list{items, at.namespace})
		}
	}
	for _, item := range head.Items {
		h.read(item, at)
	}
}

// pythonTime matches a timestamp as Python writes it, with a space for the T.
var pythonTime = regexp.MustCompile(`"(\d{4}-\d\d-\d\d) (\d\d:\d\d:\d\d[\d.]*(?:Z|[+-]\d\d:\d\d))"`)

func (h *harvest) readObject(value []byte, meta metav1.TypeMeta, name string) {
	object, err := decode(value, meta, utiljson.Unmarshal)
	if errors.As(err, new(*time.ParseError)) {
		value = pythonTime.ReplaceAll(value, []byte(`"${1}T$2"`))
		object, err = decode(value, meta, utiljson.Unmarshal)
	}
	if err != nil {
		// A text that lost its quotes reads as a number or a truth value. This decoder makes it a text again.
		var again error
		object, again = decode(value, meta, func(text []byte, into any) error { return yaml.Unmarshal(text, into) })
		err = lineError{h.piece.lineOf(name), fmt.Errorf("%s %s: %s", meta.Kind, name, strings.TrimPrefix(err.Error(), "json: "))}
		lost, mayBePod := again != nil, strings.EqualFold(meta.Kind, "Pod") || errors.Is(again, errKindName)
		if h.faults = append(h.faults, fault{err: err, kept: !lost, hidesPods: lost && mayBePod}); lost {
			return
		}
	}
	h.objects = append(h.objects, entryOf(object))
}

// lineOf finds where an object is named.
func (p piece) lineOf(name string) int {
	named, err := regexp.Compile(`\bname"?: *["']?` + regexp.QuoteMeta(name) + `["']?(,|\s|\}|$)`)
	if err != nil {
		return p.line
	}
	if at := named.FindIndex(p.text); at != nil {
		return p.line + linesIn(p.text[:at[0]])
	}
	return p.line
}

var errKindName = errors.New("no kind can have that name")

type unmarshaler func(text []byte, into any) error

// decode gives an object the Go type in which a Store holds its kind.
func decode(value []byte, meta metav1.TypeMeta, unmarshal unmarshaler) (cluster.Object, error) {
	if validation.IsDNS1035Label(strings.ToLower(meta.Kind)) != nil {
		return nil, errKindName
	}
	if older, ok := olderVersions[meta]; ok {
		return older.convert(value, unmarshal)
	}
	kind, watched := cluster.KindFor(meta.GroupVersionKind().GroupKind())
	if watched {
		object := kind.New()
		if _, untyped := object.(*unstructured.Unstructured); !untyped {
			if meta.APIVersion != kind.APIVersion() {
				return nil, fmt.Errorf("its version, %s, is one that podmend cannot read; it reads %s", meta.APIVersion, kind.APIVersion())
			}
			return object, unmarshal(value, object)
		}
	}
	for _, known := range cluster.Kinds() {
		if meta.Kind != known.Name && strings.EqualFold(meta.Kind, known.Name) && meta.APIVersion == known.APIVersion() {
			return nil, fmt.Errorf("the kind is spelt %s", known.Name)
		}
	}
	untyped := &unstructured.Unstructured{}
	if err := utiljson.Unmarshal(value, &untyped.Object); err != nil {
		return nil, err
	}
	untyped.SetGroupVersionKind(meta.GroupVersionKind())
	return untyped, nil
}
