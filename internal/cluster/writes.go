package cluster

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/structured-merge-diff/v6/fieldpath"
)

// A Write is the last time that one manager changed an object. The server records which fields the manager
// holds, from this write and from its earlier ones, and not which of them changed.
type Write struct {
	Manager string
	// Time is zero for a write through the scale subresource, which the server does not date.
	Time time.Time
	// Fields are paths such as data.MODE. A whole section, such as data, stands for fields that were not kept.
	Fields []string
	// Exact says that the write set the one field that the manager holds, as it can have done nothing else.
	Exact bool
	// Scale says that it went through the scale subresource, as those of autoscalers and kubectl scale do.
	Scale bool
}

// Holds reports whether the manager holds a field, something within it, or the section that it lies in.
func (w Write) Holds(path string) bool {
	return slices.ContainsFunc(w.Fields, func(held string) bool {
		return held == path || sectionOf(held) == path || held == sectionOf(path)
	})
}

func sectionOf(path string) string {
	section, _, _ := strings.Cut(path, ".")
	return section
}

// WritesOf reads the digest that Trim leaves of an object's managedFields, newest first.
func WritesOf(object Object) []Write {
	var writes []Write
	for _, entry := range object.GetManagedFields() {
		write := Write{Manager: entry.Manager, Scale: entry.Subresource == "scale"}
		if entry.Time != nil {
			write.Time = entry.Time.Time
		}
		held, marks := fieldpath.NewSet(), false
		if entry.FieldsV1 != nil {
			_ = held.FromJSON(bytes.NewReader(entry.FieldsV1.GetRawBytes())) // what cannot be read names no field
		}
		held.Leaves().Iterate(func(path fieldpath.Path) {
			if text := strings.ReplaceAll(strings.TrimPrefix(path.String(), "."), `"`, ""); text == "metadata" {
				marks = true
			} else {
				write.Fields = append(write.Fields, text)
			}
		})
		slices.Sort(write.Fields)
		// An apply is also dated when it only removes a field.
		write.Exact = len(write.Fields) == 1 && strings.Contains(write.Fields[0], ".") && !marks &&
			entry.Operation == metav1.ManagedFieldsOperationUpdate
		writes = append(writes, write)
	}
	slices.SortStableFunc(writes, func(a, b Write) int { return b.Time.Compare(a.Time) })
	return writes
}

// WrittenSince reports, without reading any fields, whether an object was made or written to at or after a moment.
func WrittenSince(object Object, moment time.Time) bool {
	return !object.GetCreationTimestamp().Time.Before(moment) ||
		slices.ContainsFunc(object.GetManagedFields(), func(entry metav1.ManagedFieldsEntry) bool {
			return entry.Time != nil && !entry.Time.Time.Before(moment)
		})
}

// digestWrites keeps as much of managedFields as the timeline reads. A digest is valid managedFields and its own
// digest, so it passes through a snapshot unchanged.
func digestWrites(object Object) []metav1.ManagedFieldsEntry {
	switch object.(type) {
	case *appsv1.Deployment, *appsv1.StatefulSet, *appsv1.DaemonSet:
		return digest(object, workloadFields.of)
	case *corev1.Node:
		return digest(object, nodeFields.of)
	case *corev1.ConfigMap, *corev1.Secret, *corev1.Service, *networkingv1.Ingress, *networkingv1.NetworkPolicy:
		return digest(object, func(entry *metav1.ManagedFieldsEntry) (*metav1.FieldsV1, bool) {
			if entry.Time == nil || !entry.Time.After(object.GetCreationTimestamp().Time) {
				return nil, true // most are never written again, and who made them is all there is to tell
			}
			return contentFields(object, entry.FieldsV1.GetRawBytes()), true
		})
	}
	return nil
}

func digest(object Object, reduce func(*metav1.ManagedFieldsEntry) (*metav1.FieldsV1, bool)) []metav1.ManagedFieldsEntry {
	var kept []metav1.ManagedFieldsEntry
	for _, entry := range object.GetManagedFields() {
		if entry.Subresource == "status" {
			continue
		}
		if entry.FieldsV1 == nil {
			entry.FieldsV1 = noFields
		}
		if fields, keep := reduce(&entry); keep {
			kept = append(kept, metav1.ManagedFieldsEntry{
				Manager: entry.Manager, Operation: entry.Operation, Subresource: entry.Subresource, Time: entry.Time, FieldsV1: fields,
			})
		}
	}
	return kept
}

// A fieldPair tells which of two fields of a spec a manager holds. It only searches the text, and all objects
// share its three answers, since thousands of workloads and nodes pass through it.
type fieldPair struct {
	first, second []byte
	answers       [3]*metav1.FieldsV1
}

var (
	noFields       = metav1.NewFieldsV1("{}")
	workloadFields = pairOf(`"f:template"`, `"f:replicas"`)
	nodeFields     = pairOf(`"f:unschedulable"`, `"f:taints"`)
)

func pairOf(first, second string) fieldPair {
	spec := func(fields string) *metav1.FieldsV1 { return metav1.NewFieldsV1(`{"f:spec":{` + fields + `:{}}}`) }
	return fieldPair{[]byte(first), []byte(second), [3]*metav1.FieldsV1{spec(first), spec(second), spec(first + ":{}," + second)}}
}

func (p fieldPair) of(entry *metav1.ManagedFieldsEntry) (*metav1.FieldsV1, bool) {
	raw := entry.FieldsV1.GetRawBytes()
	switch first, second := bytes.Contains(raw, p.first), bytes.Contains(raw, p.second); {
	case first && second:
		return p.answers[2], true
	case first:
		return p.answers[0], true
	default:
		return p.answers[1], second
	}
}

// contentFields keeps the keys of data and spec, and of metadata only that some is held.
func contentFields(object Object, raw []byte) *metav1.FieldsV1 {
	const mostBytes = 1024
	type fields = map[string]json.RawMessage
	var sections, metadata, annotations fields
	_ = json.Unmarshal(raw, &sections) // what cannot be read names no field
	kept := fields{}
	for name, section := range sections {
		if len(section) > mostBytes || name == "f:metadata" {
			section = json.RawMessage("{}")
		}
		if slices.Contains([]string{"f:data", "f:binaryData", "f:spec", "f:metadata"}, name) {
			kept[name] = section
		}
	}
	// An Ingress's annotations configure its controller.
	if _, ingress := object.(*networkingv1.Ingress); ingress && json.Unmarshal(sections["f:metadata"], &metadata) == nil &&
		len(metadata["f:annotations"]) <= mostBytes && json.Unmarshal(metadata["f:annotations"], &annotations) == nil {
		delete(annotations, "f:"+corev1.LastAppliedConfigAnnotation)
		if delete(annotations, "."); len(annotations) > 0 {
			kept["f:metadata"], _ = json.Marshal(map[string]fields{"f:annotations": annotations})
		}
	}
	encoded, _ := json.Marshal(kept) // it came from JSON
	return metav1.NewFieldsV1(string(encoded))
}
