package fleet

import (
	"bufio"
	"bytes"
	"encoding/json"
	"io"

	"sigs.k8s.io/yaml"

	"github.com/podmend/podmend/internal/cluster"
)

// Dump writes the nodes, workloads and pods as one list, laid out as by kubectl get -o json or -o yaml.
func (f Fleet) Dump(to io.Writer, asYAML bool) error {
	out := bufio.NewWriter(to)
	head, between := "{\n    \"apiVersion\": \"v1\",\n    \"items\": [\n        ", ",\n        "
	foot := "\n    ],\n    \"kind\": \"List\"\n}\n"
	if asYAML {
		head, between, foot = "apiVersion: v1\nitems:\n- ", "\n- ", "\nkind: List\n"
	}
	before := head
	for object := range f.objects {
		untyped, err := cluster.Unstructured(object)
		if err != nil {
			return err
		}
		text, err := json.MarshalIndent(untyped.Object, "        ", "    ")
		if asYAML && err == nil {
			text, err = yaml.JSONToYAML(text)
			text = bytes.ReplaceAll(bytes.TrimSpace(text), []byte("\n"), []byte("\n  "))
		}
		if err != nil {
			return err
		}
		_, _ = out.WriteString(before + string(text)) // Flush gives the error
		before = between
	}
	_, _ = out.WriteString(foot)
	return out.Flush()
}

func (f Fleet) objects(yield func(cluster.Object) bool) {
	more := true
	for n := 0; n < f.Nodes() && more; n++ {
		more = yield(f.Node(n))
	}
	for app := 0; app < f.Apps() && more; app++ {
		deployment := f.Deployment(app)
		set := f.ReplicaSet(deployment)
		more = yield(deployment) && yield(set)
		for n := app * replicas; n < (app+1)*replicas && more; n++ {
			more = yield(f.Pod(set, n))
		}
	}
}
