package custom

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	utiljson "k8s.io/apimachinery/pkg/util/json"
	"sigs.k8s.io/yaml"

	"github.com/podmend/podmend/internal/vendors"
)

func decode[T any](t *testing.T, text string) (value T) {
	t.Helper()
	data, err := yaml.YAMLToJSONStrict([]byte(text))
	if err == nil {
		err = utiljson.Unmarshal(data, &value)
	}
	if err != nil {
		t.Fatal(err)
	}
	return value
}

func objectOf(t *testing.T, group, kind, text string) *unstructured.Unstructured {
	t.Helper()
	object := &unstructured.Unstructured{Object: decode[map[string]any](t, text)}
	object.SetAPIVersion(group + "/v1")
	object.SetKind(kind)
	return object
}

var shortCondition = regexp.MustCompile(`^(\w+)=(\w+)(?:/(\w+))?(?:: (.*))?$`)

// spellOut expands the short conditions in a value, and gathers the words that must be quoted.
func spellOut(value any, quotes *[]string) any {
	switch value := value.(type) {
	case string:
		text, quote, _ := strings.Cut(value, " => ")
		*quotes = append(*quotes, quote)
		if parts := shortCondition.FindStringSubmatch(text); parts != nil {
			return map[string]any{"type": parts[1], "status": parts[2], "reason": parts[3], "message": parts[4]}
		}
		return text
	case []any:
		for i := range value {
			value[i] = spellOut(value[i], quotes)
		}
	case map[string]any:
		for name := range value {
			value[name] = spellOut(value[name], quotes)
		}
	}
	return value
}

// judged also checks that what Trim keeps is judged alike, as a snapshot of it will be.
func judged(t *testing.T, object *unstructured.Unstructured) Health {
	t.Helper()
	health, trimmed := Judge(object), object.DeepCopy()
	trimmed.Object["spec"], trimmed.Object["status"] = Trim(object, health)
	if again := Judge(trimmed); again != health {
		t.Errorf("whole it is %+v, and trimmed %+v", health, again)
	}
	return health
}

func TestConventionJudgesOperatorsThatItHasNoEntryFor(t *testing.T) {
	text, err := os.ReadFile("testdata/statuses.yaml")
	if err != nil {
		t.Fatal(err)
	}
	for state, statuses := range decode[map[string]map[string]any](t, string(text)) {
		for name, status := range statuses {
			t.Run(state+"/"+name, func(t *testing.T) {
				var quotes []string
				object := objectOf(t, "example.com", "Widget", "{}")
				object.Object["status"] = spellOut(status, &quotes)
				health := judged(t, object)
				if health.State.String() != state || slices.ContainsFunc(quotes, func(quote string) bool { return !strings.Contains(health.Message, quote) }) {
					t.Errorf("got %s: %+v", health.State, health)
				}
			})
		}
	}
}

func TestEveryVendorEntryHoldsToItsExamples(t *testing.T) {
	for _, entry := range vendors.Resources() {
		kind := append(slices.Clone(entry.Kinds), "AnyOther")[0]
		if entry.Source == "" || len(entry.Rules) > 0 && len(entry.Examples) == 0 {
			t.Errorf("%s %s needs a source, and examples for its rules", entry.Group, kind)
		}
		for _, rule := range entry.Rules {
			if !slices.Contains(stateNames, rule.State) {
				t.Errorf("%s %s: there is no state %q", entry.Group, kind, rule.State)
			}
		}
		for _, example := range entry.Examples {
			if health := judged(t, objectOf(t, entry.Group, kind, example.Object)); health.State.String() != example.State {
				t.Errorf("%s %s is %s, not %s: %s", entry.Group, kind, health.State, example.State, example.Object)
			}
		}
	}
}

func TestGenerationsAndTimes(t *testing.T) {
	const (
		failed  = `{type: Ready, status: "False", reason: Failed`
		created = `creationTimestamp: "2025-01-01T00:00:00Z"`
	)
	written := time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)
	for text, want := range map[string]Health{
		`{metadata: {generation: 3}, status: {conditions: [` + failed + `, observedGeneration: 2}]}}`:                        {State: Working},
		`{metadata: {generation: 3}, status: {observedGeneration: 2, conditions: [` + failed + `, observedGeneration: 3}]}}`: {State: Failing},
		`{metadata: {generation: 3}, status: {observedGeneration: 2, phase: Ready}}`:                                         {State: Well, Behind: true},
		`{metadata: {generation: 3}, status: {observedGeneration: 6df79499bc, phase: Ready}}`:                                {State: Well},
		`{spec: {suspend: true}, status: {conditions: [` + failed + `}]}}`:                                                   {State: Paused},
		// The entry for a parent that it has left lingers.
		`{metadata: {generation: 3}, status: {parents: [{conditions: [` + failed + `, observedGeneration: 2}]},
			{conditions: [{type: Accepted, status: "True", observedGeneration: 3}]}]}}`: {State: Well},
		// Without a status subresource, each write of the status is a new generation.
		`{metadata: {generation: 3, managedFields: [{time: "2026-01-01T00:00:00Z"}]}, status: {observedGeneration: 2, phase: Ready}}`: {State: Well},
		// An old resource that has just begun an update has not been at it since it was made.
		`{metadata: {generation: 2, ` + created + `}, status: {phase: Updating}}`:                                                        {State: Working},
		`{metadata: {` + created + `, managedFields: [{subresource: status, time: "2026-01-01T00:00:00Z"}]}, status: {phase: Updating}}`: {State: Working, Since: written},
		`{status: {phase: Failed, finishedAt: "2026-01-01T00:00:00Z"}}`:                                                                  {State: Failing, Ended: true, Since: written},
	} {
		got := judged(t, objectOf(t, "example.com", "Widget", text))
		if got.Says, got.Reason, got.Message = "", "", ""; got != want {
			t.Errorf("%s\n got %+v\nwant %+v", text, got, want)
		}
	}
}

func TestAStatusOfAnyShapeIsRead(t *testing.T) {
	for _, status := range []string{`3`, `text`, `[1]`, `{conditions: 3}`, `{conditions: [3, null, {type: 3}]}`, `{phase: [a]}`, `{state: {state: {state: {}}}}`} {
		if health := judged(t, objectOf(t, "example.com", "Widget", "{spec: [], status: "+status+"}")); health.State.Ailing() {
			t.Errorf("%s: %+v", status, health)
		}
	}
}

func TestReferencesOutliveTrimming(t *testing.T) {
	object := objectOf(t, "example.com", "Widget", `spec:
      size: 3
      password: hunter2
      storeRef: {name: main}
      dependsOn: [{name: first, namespace: infra}]
      backup: {target: {credentialsRef: {kind: Secret, name: s3}, optionalRef: {name: x, optional: true}}}
      values: {ingress: {className: nginx}}`)
	want := []Reference{
		{Field: "spec.backup.target.credentialsRef", Kind: "Secret", Name: "s3"},
		{Field: "spec.dependsOn", Kind: "Widget", Namespace: "infra", Name: "first"},
		{Field: "spec.storeRef", Kind: "Store", Name: "main", Guessed: true},
	}
	for range 2 {
		if got := References(object); !slices.Equal(got, want) {
			t.Errorf("got %+v", got)
		}
		object.Object["spec"], _ = Trim(object, Health{})
	}
	if kept := fieldsOf(object.Object["spec"]); len(kept) != 3 {
		t.Errorf("it keeps %v", kept)
	}
}

func TestOnlyAMakerMakesASecret(t *testing.T) {
	for kind, want := range map[string][]string{"VaultCertificate": {"tls"}, "IngressRoute": nil, "SecretStore": nil} {
		if got := SecretsMade(objectOf(t, "example.com", kind, `{metadata: {name: web}, spec: {secretName: tls}}`)); !slices.Equal(got, want) {
			t.Errorf("a %s makes %v", kind, got)
		}
	}
}
