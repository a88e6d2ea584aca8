package api

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"

	jsonpatch "github.com/evanphx/json-patch/v5"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/strategicpatch"
	"k8s.io/apimachinery/pkg/util/validation/field"
	strictjson "sigs.k8s.io/json"

	"github.com/podmend/podmend/internal/cluster"
)

func (c *call) dryRun() bool { return c.query.Has("dryRun") }

// decode reads the object that a call sends or, through a patch, arrives at.
func (c *call) decode(body []byte) (cluster.Object, error) {
	object := c.kind.New()
	unknown, err := strictjson.UnmarshalStrict(body, object)
	if err == nil && len(unknown) > 0 && c.query.Get("fieldValidation") == metav1.FieldValidationStrict {
		err = fmt.Errorf("strict decoding error: %w", errors.Join(unknown...))
	}
	if err != nil && c.method == http.MethodPatch {
		invalid := field.Invalid(field.NewPath("patch"), field.OmitValueType{}, err.Error())
		return nil, apierrors.NewInvalid(schema.GroupKind{}, "", field.ErrorList{invalid})
	}
	if err != nil {
		return nil, fmt.Errorf("%s in version %q cannot be handled as a %[1]s: %[3]w", c.kind.Name, c.resource.Version, err)
	}
	object.GetObjectKind().SetGroupVersionKind(c.resource.GroupVersion().WithKind(c.kind.Name))
	object.SetNamespace(c.namespace)
	return object, nil
}

func (s Server) create(c *call) (cluster.Object, error) {
	object, err := c.decode(c.body)
	if err != nil {
		return nil, err
	}
	// A node brings its own status, as when a kubelet registers it.
	if status := part(object, "Status"); status.IsValid() && c.kind != cluster.Nodes.Kind {
		status.SetZero()
	}
	return object, s.Store.create(object, c.dryRun())
}

func (s Server) update(c *call, current cluster.Object) (cluster.Object, error) {
	body := c.body
	if c.method == http.MethodPatch {
		var err error
		if body, err = patched(current, types.PatchType(c.contentType), c.body); err != nil {
			return nil, err
		}
	}
	next, err := c.decode(body)
	if err != nil {
		return nil, err
	}
	if config, ok := next.(*corev1.ConfigMap); ok {
		s.noteWrite(c, current, config)
	}
	return next, s.Store.update(current, next, c.dryRun())
}

// noteWrite records who changed which keys of a ConfigMap, and when. No other write is recorded in managedFields.
func (s Server) noteWrite(c *call, current cluster.Object, next *corev1.ConfigMap) {
	old, _ := current.(*corev1.ConfigMap)
	keys := map[string]struct{}{}
	for key, value := range next.Data {
		if before, had := old.Data[key]; !had || before != value {
			keys["f:"+key] = struct{}{}
		}
	}
	if len(keys) > 0 {
		fields, _ := json.Marshal(map[string]map[string]struct{}{"f:data": keys}) // these types always encode
		next.ManagedFields = []metav1.ManagedFieldsEntry{{
			Manager: cmp.Or(c.query.Get("fieldManager"), "unknown"), Operation: metav1.ManagedFieldsOperationUpdate, APIVersion: "v1",
			Time: new(s.Store.Time()), FieldsType: "FieldsV1", FieldsV1: metav1.NewFieldsV1(string(fields)),
		}}
	}
}

func patched(object cluster.Object, how types.PatchType, patch []byte) ([]byte, error) {
	original, err := json.Marshal(object)
	if err != nil {
		return nil, err
	}
	switch how {
	case types.MergePatchType:
		return jsonpatch.MergePatch(original, patch)
	case types.StrategicMergePatchType:
		return strategicpatch.StrategicMergePatch(original, patch, object)
	case types.JSONPatchType:
		operations, err := jsonpatch.DecodePatch(patch)
		if err != nil {
			return nil, err
		}
		return operations.Apply(original)
	default:
		return nil, fmt.Errorf("the practice cluster takes no patch of type %q", how)
	}
}

func (s Server) delete(c *call, object cluster.Object) (cluster.Object, error) {
	var options metav1.DeleteOptions
	if len(c.body) > 0 {
		if err := json.Unmarshal(c.body, &options); err != nil {
			return nil, err
		}
	}
	return object, s.deleteWith(c, object, options)
}

func (s Server) deleteWith(c *call, object cluster.Object, options metav1.DeleteOptions) error {
	err := checkPreconditions(object, options.Preconditions)
	if err == nil && !c.dryRun() && len(options.DryRun) == 0 {
		s.Store.Delete(object, options.GracePeriodSeconds)
	}
	return err
}

func (s Server) evict(c *call, pod *corev1.Pod) (*metav1.Status, error) {
	var eviction policyv1.Eviction
	if err := json.Unmarshal(c.body, &eviction); err != nil {
		return nil, err
	}
	for _, budget := range List(s.Store, cluster.Budgets, pod.Namespace) {
		serving := cluster.Ready(pod) && pod.DeletionTimestamp == nil
		if Selects(budget.Spec.Selector, pod) && serving && budget.Status.DisruptionsAllowed < 1 {
			refusal := apierrors.NewTooManyRequests("Cannot evict pod as it would violate the pod's disruption budget.", 0)
			refusal.ErrStatus.Details.Causes = []metav1.StatusCause{{
				Type: policyv1.DisruptionBudgetCause,
				Message: fmt.Sprintf("The disruption budget %s needs %d healthy pods and has %d currently",
					budget.Name, budget.Status.DesiredHealthy, budget.Status.CurrentHealthy),
			}}
			return nil, refusal
		}
	}
	done := &metav1.Status{TypeMeta: metav1.TypeMeta{APIVersion: "v1", Kind: "Status"}, Status: metav1.StatusSuccess}
	return done, s.deleteWith(c, pod, *cmp.Or(eviction.DeleteOptions, &metav1.DeleteOptions{}))
}

// Selects reports whether a selector matches a pod.
func Selects(selector *metav1.LabelSelector, pod *corev1.Pod) bool {
	parsed, err := metav1.LabelSelectorAsSelector(selector)
	return err == nil && parsed.Matches(labels.Set(pod.Labels))
}
