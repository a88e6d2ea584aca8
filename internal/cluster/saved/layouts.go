package saved

import (
	"cmp"
	"path"
	"regexp"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/podmend/podmend/internal/cluster"
)

// A place is where objects are being read, with what that says about them.
type place struct {
	// implied is the type of the objects that do not state their own.
	implied metav1.TypeMeta
	// namespace is set where a list is known to be of one namespace only.
	namespace string
	// collected is set where a collector keeps each kind in files of its own.
	collected bool
	depth     int
}

// holdsOthers reports whether a file is known to hold no pods.
func (p place) holdsOthers() bool { return p.collected && p.implied.Kind != cluster.Pods.Name }

var (
	// bundlePath is troubleshoot.sh's: KIND.json or KIND/NAMESPACE.json. Older bundles hold bare arrays of objects.
	bundlePath = regexp.MustCompile(`/cluster-resources/([^/]+)(?:/(.+))?$`)
	// insightsPath is that of OpenShift's Insights: config/KIND/NAME.json or config/KIND/NAMESPACE/NAME.json.
	insightsPath = regexp.MustCompile(`/config/([^/]+)/[^/]+(?:/[^/]+)?$`)
)

// folderNames are collectors' names for kinds, where they are not the API's.
var folderNames = map[string]*cluster.Kind{
	"pvcs":                   cluster.Claims.Kind,
	"pvs":                    cluster.Volumes.Kind,
	"ingress":                cluster.Ingresses.Kind,
	"network-policy":         cluster.NetworkPolicies.Kind,
	"storage-classes":        cluster.StorageClasses.Kind,
	"resource-quota":         cluster.Quotas.Kind,
	"pod-disruption-budgets": cluster.Budgets.Kind,
}

func typeCalled(name string) metav1.TypeMeta {
	kind := folderNames[name]
	for _, watched := range cluster.Kinds() {
		if watched.Resource.Resource == name || strings.EqualFold(watched.Name, name) {
			kind = watched
		}
	}
	if kind == nil {
		return metav1.TypeMeta{}
	}
	return metav1.TypeMeta{APIVersion: kind.APIVersion(), Kind: kind.Name}
}

// placeOf reads what a file's path says of its objects.
func placeOf(name string) place {
	name = "/" + strings.TrimSuffix(name, path.Ext(name))
	if match := bundlePath.FindStringSubmatch(name); match != nil {
		return place{implied: typeCalled(match[1]), namespace: match[2], collected: true}
	}
	if match := insightsPath.FindStringSubmatch(name); match != nil {
		return place{implied: typeCalled(match[1])}
	}
	folder := path.Dir(name)
	return place{implied: cmp.Or(typeCalled(path.Base(folder)), typeCalled(path.Base(path.Dir(folder))))}
}

// logLayouts are the paths of containers' logs. Where one names no namespace, its pod has the container's name after it.
var logLayouts = func() (layouts []*regexp.Regexp) {
	names := strings.NewReplacer("NAMESPACE", `(?P<namespace>[^/]+)`, "POD", `(?P<pod>[^/]+)`, "CONTAINER", `(?P<container>[^/]+?)`)
	for _, layout := range []string{
		`namespaces/NAMESPACE/pods/POD/CONTAINER/[^/]+/logs/(?:current|(?P<previous>previous))(?:\.insecure)?\.log`, // must-gather
		`config/pod/NAMESPACE/logs/POD/CONTAINER_(?:current|(?P<previous>previous))\.log`,                           // Insights
		`podlogs/NAMESPACE/POD/logs/CONTAINER(?P<previous>-previous)?\.txt`,                                         // Sonobuoy
		`logs-POD-\d{8}-\d{6}(?P<previous>-prev)?\.log`,                                                             // Cilium's sysdump
		`logs/NAMESPACE/POD/CONTAINER(?P<previous>-previous)?\.log`,                                                 // ours, and a bundle's
	} {
		layouts = append(layouts, regexp.MustCompile(`(?:^|/)`+names.Replace(layout)+`$`))
	}
	return layouts
}()

// logAt tells whose log a file is, by its path.
func logAt(name string) (logKey, bool) {
	if !strings.HasSuffix(name, ".log") && !strings.HasSuffix(name, ".txt") {
		return logKey{}, false
	}
	for _, layout := range logLayouts {
		if match := layout.FindStringSubmatch(name); match != nil {
			group := func(name string) string {
				if at := layout.SubexpIndex(name); at >= 0 {
					return match[at]
				}
				return ""
			}
			return logKey{group("namespace"), group("pod"), group("container"), group("previous") != ""}, true
		}
	}
	return logKey{}, false
}
