package vendors

import (
	"os"
	"slices"
	"testing"

	rbacv1 "k8s.io/api/rbac/v1"
	"sigs.k8s.io/yaml"
)

func TestTheShippedRolesCoverTheKnownOperators(t *testing.T) {
	grants := func(file, group string) bool {
		var role rbacv1.ClusterRole
		text, err := os.ReadFile("../../docs/rbac/" + file)
		if err != nil || yaml.Unmarshal(text, &role) != nil {
			t.Fatal(file, err)
		}
		return slices.ContainsFunc(role.Rules, func(rule rbacv1.PolicyRule) bool { return slices.Contains(rule.APIGroups, group) })
	}
	for _, entry := range Resources() {
		if inDepth := entry.Role != "" || entry.Controller != nil; inDepth && !grants("read.yaml", entry.Group) {
			t.Errorf("podmend-read lacks %s", entry.Group)
		}
		if len(entry.Retry) > 0 && !grants("fix.yaml", entry.Group) {
			t.Errorf("podmend-fix lacks %s", entry.Group)
		}
	}
}
