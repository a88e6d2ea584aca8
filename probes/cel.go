package probes

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"sync"
	"time"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/ext"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/finding"
)

const (
	// costLimit is a tenth of what the API server allows one policy expression: ours run on every change.
	costLimit = 100_000
	// mostConfigMaps bounds the requests that one expression can cause.
	mostConfigMaps = 100
	// clockStep is how often an expression that reads the clock is evaluated again.
	clockStep = 10 * time.Second
)

var environment = sync.OnceValues(func() (*cel.Env, error) {
	options := []cel.EnvOption{
		cel.OptionalTypes(), cel.CrossTypeNumericComparisons(true), ext.Strings(),
		cel.Variable("object", cel.DynType), cel.Variable("workload", cel.DynType), cel.Variable("node", cel.DynType),
		cel.Variable("facts", cel.MapType(cel.StringType, cel.StringType)), cel.Variable("now", cel.TimestampType),
		cel.Variable("objects", cel.MapType(cel.StringType, cel.ListType(cel.DynType))),
	}
	for _, kind := range cluster.Kinds() {
		options = append(options, cel.Variable(kind.Resource.Resource, cel.ListType(cel.DynType)))
	}
	return cel.NewEnv(options...)
})

// An Expression is CEL over an object and its neighbours.
type Expression struct {
	text    string
	program cel.Program
	output  *cel.Type
}

var namedKind = regexp.MustCompile(`\bobjects\[\s*["']([\w.-]+)["']\s*\]`)

// Kinds lists the kinds that the expression reads as objects["NAME"].
func (e Expression) Kinds() (names []string) {
	for _, groups := range namedKind.FindAllStringSubmatch(e.text, -1) {
		names = append(names, groups[1])
	}
	return names
}

// Compile checks an expression.
func Compile(text string) (Expression, error) {
	env, err := environment()
	if err != nil {
		return Expression{}, err
	}
	tree, issues := env.Compile(text)
	if issues.Err() != nil {
		mistake := issues.Errors()[0]
		return Expression{}, fmt.Errorf("%s, at column %d", mistake.Message, mistake.Location.Column()+1)
	}
	program, err := env.Program(tree, cel.CostLimit(costLimit), cel.EvalOptions(cel.OptOptimize))
	return Expression{text, program, tree.OutputType()}, err
}

// Condition makes a probe of an expression. When it holds, each of facts is set from its own.
func Condition(test Expression, facts map[string]Expression) (Probe, error) {
	if !test.output.IsExactType(cel.BoolType) && !test.output.IsExactType(cel.DynType) {
		return Probe{}, fmt.Errorf("it gives %s, not true or false", test.output)
	}
	return Probe{Name: "cel", Doc: test.text, ask: func(q Query) Result {
		value, err := test.evaluate(q)
		holds, isBool := value.(types.Bool)
		if err == nil && !isBool {
			err = errors.New("it is neither true nor false")
		}
		if err != nil {
			return Result{Answer: Unknown}.and(q.spec(q.Object, "%s: %v", test.text, err))
		}
		result := answer(bool(holds), q.spec(q.Object, "%s is %t", test.text, bool(holds)))
		for _, name := range slices.Sorted(maps.Keys(facts)) {
			if value, err := facts[name].evaluate(q); err == nil && bool(holds) {
				result = result.with(name, fmt.Sprint(value.Value()))
			}
		}
		return result
	}}, nil
}

var errUnfetched = errors.New("the ConfigMap's data is not fetched")

// evaluate fetches ConfigMaps' data only if the answer turns on it, which a test of the name may rule out.
func (e Expression) evaluate(q Query) (ref.Val, error) {
	value, err := e.run(q, false)
	if errors.Is(err, errUnfetched) {
		return e.run(q, true)
	}
	return value, err
}

// run reads only the variables that the expression reaches, so a walk depends on nothing else.
func (e Expression) run(q Query, fetch bool) (ref.Val, error) {
	var gap error
	fields := func(object cluster.Object) any {
		if object == nil {
			gap = errors.New("its workload or node could not be read")
			return nil
		}
		plain, err := cluster.Unstructured(object)
		if err != nil {
			gap = err
			return nil
		}
		if configMap, ok := object.(*corev1.ConfigMap); ok && !fetch {
			plain.Object["data"] = types.WrapErr(errUnfetched)
		} else if ok {
			fetched := q.View.ConfigMapData(configMap)
			if plain.Object["data"] = fetched.Data; !fetched.Complete() {
				gap = fmt.Errorf("ConfigMap %s: %s", configMap.Name, fetched.Coverage)
			}
		}
		return plain.Object
	}
	variables := map[string]any{
		"object":   func() any { return fields(q.Object) },
		"workload": func() any { return fields(q.View.Get(q.View.BuiltinOwner(q.Object))) },
		"facts":    map[string]string(q.Facts),
		"now":      func() any { q.View.Elapsed(q.View.Now(), clockStep); return q.View.Now() },
		"node": func() any {
			if pod, ok := q.Object.(*corev1.Pod); ok {
				return fields(q.View.Get(cluster.Nodes.Ref("", pod.Spec.NodeName)))
			}
			return nil
		},
	}
	list := func(kind finding.Ref, plural string) any {
		objects, coverage := q.neighbours(kind)
		if !coverage.Complete() && (q.View.Mode != cluster.Saved || len(objects) == 0) {
			gap = fmt.Errorf("%s: %s", plural, coverage)
		} else if fetch && cluster.ConfigMaps.Is(kind) && len(objects) > mostConfigMaps {
			gap, objects = fmt.Errorf("there are more than %d ConfigMaps", mostConfigMaps), nil
		}
		list := make([]any, len(objects))
		for i, object := range objects {
			list[i] = fields(object)
		}
		return list
	}
	for _, kind := range cluster.Kinds() {
		variables[kind.Resource.Resource] = func() any { return list(kind.Ref(q.Object.GetNamespace(), ""), kind.Resource.Resource) }
	}
	variables["objects"] = func() any {
		lists := map[string]any{}
		for _, name := range e.Kinds() {
			if kind, err := q.View.KindCalled(name); err != nil {
				gap = err
			} else {
				lists[name] = list(kind.Ref(q.Object.GetNamespace(), ""), name)
			}
		}
		return lists
	}
	value, _, err := e.program.Eval(variables)
	if gap != nil {
		return nil, gap
	}
	return value, err
}

// neighbours lists the objects of a kind in the namespace that kind names. A custom kind with none named is listed in all.
func (q Query) neighbours(kind finding.Ref) (objects []cluster.Object, coverage cluster.Coverage) {
	if watched, ok := cluster.KindNamed(kind.Kind); ok && !cluster.Custom(kind) {
		return q.View.Objects(watched, kind.Namespace), q.View.CoverageOf(kind)
	}
	groupKind := schema.FromAPIVersionAndKind(kind.APIVersion, kind.Kind).GroupKind()
	var resources []*cluster.Resource
	if kind.Namespace == "" {
		resources = q.View.Resources(groupKind)
	} else {
		resources = q.View.ResourcesIn(groupKind, kind.Namespace)
	}
	for _, resource := range resources {
		objects = append(objects, resource)
	}
	return objects, q.View.CoverageOf(kind)
}
