package guides

import (
	"encoding/json"
	"reflect"

	"github.com/podmend/podmend/internal/fixes"
	"github.com/podmend/podmend/probes"
)

type schema struct {
	Dialect    string             `json:"$schema,omitempty"`
	Title      string             `json:"title,omitempty"`
	Ref        string             `json:"$ref,omitempty"`
	Type       string             `json:"type,omitempty"`
	Const      int                `json:"const,omitempty"`
	Enum       []string           `json:"enum,omitempty"`
	Required   []string           `json:"required,omitempty"`
	Properties map[string]*schema `json:"properties,omitempty"`
	// Others is false, or a schema.
	Others      json.RawMessage    `json:"additionalProperties,omitempty"`
	Items       *schema            `json:"items,omitempty"`
	Definitions map[string]*schema `json:"definitions,omitempty"`
}

// Schema describes the guide format to editors, as JSON Schema.
func Schema() []byte {
	named := map[string]*schema{"probe": {Enum: probes.Names()}, "planner": {Enum: fixes.Planners()}}
	var describe func(shape reflect.Type) *schema
	describe = func(shape reflect.Type) *schema {
		if shape.Kind() == reflect.Pointer {
			shape = shape.Elem()
		}
		switch kind := shape.Kind(); {
		case shape == nodeType:
			return &schema{}
		case kind == reflect.Struct && shape != patternType:
			object := &schema{Type: "object", Properties: map[string]*schema{}, Others: json.RawMessage("false")}
			for name, field := range fieldsOf(shape) {
				if object.Properties[name] = describe(field); name == "probe" || name == "planner" {
					object.Properties[name] = &schema{Ref: "#/definitions/" + name}
				}
			}
			named[shape.Name()] = object
			return &schema{Ref: "#/definitions/" + shape.Name()}
		case kind == reflect.Map:
			values, _ := json.Marshal(describe(shape.Elem()))
			return &schema{Type: "object", Others: values}
		case kind == reflect.Slice:
			return &schema{Type: "array", Items: describe(shape.Elem())}
		case kind == reflect.Bool:
			return &schema{Type: "boolean"}
		case kind == reflect.Int:
			return &schema{Type: "integer"}
		}
		return &schema{Type: "string", Enum: enums[shape]}
	}
	describe(reflect.TypeFor[tree]())
	root := named["tree"]
	delete(named, "tree")
	root.Dialect, root.Title, root.Definitions = "http://json-schema.org/draft-07/schema#", "A podmend guide", named
	root.Required, root.Properties["version"] = []string{"version", "id", "title"}, &schema{Const: formatVersion}
	encoded, _ := json.MarshalIndent(root, "", "  ") // these types always encode
	return append(encoded, '\n')
}
