package live

import (
	"encoding/json"
	"fmt"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/rest"

	"github.com/podmend/podmend/internal/cluster"
)

// tableRequest asks for a kind as the server prints it, each row with only its object's metadata.
func (a *api) tableRequest(kind cluster.APIResource, namespace string) *rest.Request {
	accept := "application/json;as=Table;v=v1;g=meta.k8s.io"
	if !cluster.Secrets.Is(kind.Ref("", "")) {
		accept += ",application/json" // an aggregated API need not print tables
	}
	return get(a.dynamic, kind.At(""), namespace).SetHeader("Accept", accept).Param("includeObject", string(metav1.IncludeMetadata))
}

// table is a metav1.Table, or the plain list of a server that prints none.
type table struct {
	Kind     string                         `json:"kind"`
	Metadata metav1.ListMeta                `json:"metadata"`
	Columns  []metav1.TableColumnDefinition `json:"columnDefinitions"`
	Rows     []struct {
		Cells  []cell    `json:"cells"`
		Object rowObject `json:"object"`
	} `json:"rows"`
	Items []rowObject `json:"items"`
}

// rowObject decodes only what a row shows, so that annotations are never held.
type rowObject struct {
	Metadata struct {
		Namespace string                  `json:"namespace"`
		Name      string                  `json:"name"`
		Created   metav1.Time             `json:"creationTimestamp"`
		Deleted   *metav1.Time            `json:"deletionTimestamp"`
		Labels    map[string]string       `json:"labels"`
		Owners    []metav1.OwnerReference `json:"ownerReferences"`
	} `json:"metadata"`
}

func (o rowObject) listed(cells []string) *cluster.ListedObject {
	m := o.Metadata
	return &cluster.ListedObject{
		Namespace: m.Namespace, Name: m.Name, Created: m.Created.Time, Deleting: m.Deleted != nil, Labels: m.Labels, Owners: m.Owners,
		Cells: cells,
	}
}

// A cell is any JSON value as text.
type cell string

func (c *cell) UnmarshalJSON(value []byte) error {
	if value[0] == '"' || value[0] == 'n' { // a string or null
		return json.Unmarshal(value, (*string)(c))
	}
	*c = cell(value)
	return nil
}

func decodeTable(body []byte) (table, error) {
	var t table
	if err := json.Unmarshal(body, &t); err != nil {
		return t, fmt.Errorf("%w: %w", errNotKubernetes, err)
	}
	if !t.printed() {
		t.Columns = []metav1.TableColumnDefinition{cluster.NameColumn, cluster.AgeColumn}
	}
	return t, nil
}

func (t table) printed() bool { return t.Kind == "Table" }

// listed gives the rows, each with just that many cells: only the first table of a watch tells its columns.
func (t table) listed(columns int) []*cluster.ListedObject {
	var rows []*cluster.ListedObject
	for _, row := range t.Rows {
		cells := make([]string, columns)
		for i := range min(columns, len(row.Cells)) {
			cells[i] = string(row.Cells[i])
		}
		rows = append(rows, row.Object.listed(cells))
	}
	for _, item := range t.Items {
		cells := make([]string, columns)
		copy(cells, []string{item.Metadata.Name})
		rows = append(rows, item.listed(cells))
	}
	return rows
}
