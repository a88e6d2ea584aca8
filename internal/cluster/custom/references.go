package custom

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/podmend/podmend/internal/vendors"
)

// A Reference is a field that names another object. What it does not state is empty, and is for the reader to work out.
type Reference struct {
	// Field is its dotted path.
	Field                        string
	Group, Kind, Namespace, Name string
	// Guessed says that the kind comes from the field's name. Needed says that the resource is known not to work without the object.
	Guessed, Needed bool
}

const deepestReference = 6

var referenceField = regexp.MustCompile(`^(\w*?)(Refs?|References?|Name)$|^(dependsOn|valuesFrom|ref)$`)

func isReference(name string) bool {
	likely := strings.Contains(name, "Ref") || strings.HasSuffix(name, "Name") // spares most fields the pattern
	return likely && referenceField.MatchString(name) || name == "dependsOn" || name == "valuesFrom" || name == "ref"
}

// References lists what a resource's spec refers to: first what its vendor's entry says that it needs.
func References(object *unstructured.Unstructured) (references []Reference) {
	entry := entryOf(object)
	for _, link := range entry.Needs {
		for _, value := range fields(object.Object).at(link.Path) {
			if reference := referenceIn(link.Path, value); reference.Name != "" {
				reference.Group = cmp.Or(reference.Group, link.Group)
				reference.Kind, reference.Needed = cmp.Or(reference.Kind, link.Kind, object.GetKind()), !link.Lenient
				references = append(references, reference)
			}
		}
	}
	made := SecretsMade(object)
	for _, reference := range referencesBelow("spec", fieldsOf(object.Object["spec"]), 1) {
		reference.Kind = cmp.Or(reference.Kind, object.GetKind())
		declared := slices.ContainsFunc(entry.Needs, func(link vendors.Link) bool { return link.Path == reference.Field })
		output := strings.HasSuffix(reference.Kind, "Secret") && slices.Contains(made, reference.Name)
		if !declared && !output && !slices.Contains(references, reference) {
			references = append(references, reference)
		}
	}
	return references
}

func referencesBelow(path string, holder fields, depth int) (references []Reference) {
	for _, field := range holder.sorted() {
		for _, value := range each(field.value) {
			reference := referenceIn(path+"."+field.name, value)
			if isReference(field.name) && reference.Name != "" && fieldsOf(value)["optional"] != true {
				if stem := referenceField.FindStringSubmatch(field.name)[1]; reference.Kind == "" && stem != "" {
					reference.Kind, reference.Guessed = strings.ToUpper(stem[:1])+strings.TrimSuffix(stem[1:], "Key"), true
				}
				references = append(references, reference)
			} else if inner := fieldsOf(value); inner != nil && depth < deepestReference && !read(field.name).is(opaque) {
				references = append(references, referencesBelow(path+"."+field.name, inner, depth+1)...)
			}
		}
	}
	return references
}

// referenceIn reads an object reference, a name, or "namespace/name".
func referenceIn(path string, value any) Reference {
	if name, ok := value.(string); ok {
		if namespace, within, qualified := strings.Cut(name, "/"); qualified {
			return Reference{Field: path, Namespace: namespace, Name: within}
		}
		return Reference{Field: path, Name: name}
	}
	f := fieldsOf(value)
	group, _, grouped := strings.Cut(textOf(f["apiVersion"]), "/")
	if !grouped {
		group = cmp.Or(textOf(f["group"]), textOf(f["apiGroup"]))
	}
	return Reference{Field: path, Group: group, Kind: textOf(f["kind"]), Namespace: textOf(f["namespace"]), Name: textOf(f["name"])}
}

// SecretsMade names the Secrets that a resource should make in its namespace.
func SecretsMade(object *unstructured.Unstructured) []string {
	known, kind := vendors.Status(), read(object.GetKind())
	paths := entryOf(object).Makes
	if paths == nil && kind.is(secretMaker) {
		paths = known.SecretFields
	}
	for _, path := range slices.Concat(paths, known.ConnectionSecretFields) {
		if name := fields(object.Object).text(path); name != "" {
			return []string{name}
		}
	}
	if kind.is(namesakeSecretMaker) && entryOf(object).Makes == nil {
		return []string{object.GetName()}
	}
	return nil
}

var namedObject = regexp.MustCompile(`\b([A-Z][A-Za-z0-9]+)` +
	`(?:/(?:([a-z0-9-]+)/)?|(?:\.[a-z0-9.-]+)? ["'](?:([a-z0-9-]+)/)?)` +
	`([a-z0-9](?:[a-z0-9.-]*[a-z0-9])?)`)

// NamedIn lists the objects that a message names as Kind/namespace/name, Kind/name or Kind "name".
func NamedIn(message string) (references []Reference) {
	const most = 10
	for _, groups := range namedObject.FindAllStringSubmatch(message, most) {
		references = append(references, Reference{Kind: groups[1], Namespace: groups[2] + groups[3], Name: groups[4]})
	}
	return references
}

// Deployed lists the objects that a resource says it has deployed.
func Deployed(object *unstructured.Unstructured) (references []Reference) {
	if path := entryOf(object).Lists; path != "" {
		for _, item := range fields(object.Object).at(path) {
			references = append(references, referenceIn(path, item))
		}
	}
	return references
}

// ActsElsewhere reports whether a resource deploys to another cluster, so that the objects that it names are not those at hand.
func ActsElsewhere(object *unstructured.Unstructured) bool {
	return slices.ContainsFunc(entryOf(object).Elsewhere, func(test vendors.Test) bool {
		_, holds := passes(object, test)
		return holds
	})
}

// Texts gives the values at a dotted path, from every item of the lists on the way.
func Texts(object *unstructured.Unstructured, path string) (texts []string) {
	for _, value := range scalars(fields(object.Object).at(path)) {
		texts = append(texts, textOf(value))
	}
	return texts
}
