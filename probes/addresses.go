package probes

import (
	"cmp"
	"net/netip"
	"regexp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/finding"
)

// address is a place in the cluster that a container is told to call, or says that it called.
type address struct {
	host string
	port int32
	// service is what the host would be, whether or not it exists.
	service finding.Ref
	// The rest say where the address was read: a variable, the arguments or the log.
	container, variable, value string
	portVariable               string
	source                     string
	// entries says where a ConfigMap holds each of the container's variables.
	entries map[string]configMapEntry
}

type configMapEntry struct{ configMap, key string }

const fromEnv, fromArguments, fromSecret, fromLog = "env", "args", "secret", "log"

func (a address) String() string { return strings.TrimSuffix(a.host+":"+portText(a.port), ":") }

const hostPattern = `([a-z][a-z0-9_-]*(?:\.[a-z0-9-]+)*)\.?`

var (
	inURL     = regexp.MustCompile(`\b([a-z][a-z0-9+]*)://(?:[^/@\s]*@)?` + hostPattern + `(?::(\d{1,5}))?(?:$|[/?,;\s"'\\])`)
	hostPort  = regexp.MustCompile(`(?:^|[\s,=("'@])` + hostPattern + `:(\d{2,5})(?:$|[/,;\s"'):\\])`)
	hostAlone = regexp.MustCompile(`^` + hostPattern + `$`)
	// The usual ways in which a script waits for a name.
	awaited = regexp.MustCompile(`\b(?:nslookup|getent hosts|dig|ping(?: -c ?\d+)?|(?:pg_isready|mysqladmin|redis-cli)[^;|&]* -h) ` + hostPattern + `(?:$|[\s;])|` +
		`\bnc(?: -[a-zA-Z]+(?: ?\d+)?)* ` + hostPattern + ` (\d+)`)
	// The kubelet sets such a variable for each Service in the namespace.
	serviceLink  = regexp.MustCompile(`\$[{(]?([A-Z][A-Z0-9_]*)_SERVICE_HOST`)
	hostVariable = regexp.MustCompile(`(?i)(?:HOST|HOSTNAME|ADDR|ADDRESS|SERVER|ENDPOINT)$`)
	ownVariable  = regexp.MustCompile(`(?i)^HOST(?:NAME)?$|LISTEN|BIND|ADVERTISE|PUBLIC|EXTERNAL|ALLOWED|VIRTUAL|IMAGE|NO_PROXY|ORIGIN`)
	// Other schemes name buckets, files and the like.
	schemePorts = map[string]int32{"http": 80, "https": 443, "ws": 80, "wss": 443, "grpc": 0, "tcp": 0, "redis": 6379, "postgres": 5432, "postgresql": 5432,
		"mysql": 3306, "mariadb": 3306, "mongodb": 27017, "amqp": 5672, "nats": 4222, "kafka": 0, "mqtt": 1883, "smtp": 0}
)

// addressesIn finds the URLs and host:port pairs in text.
func addressesIn(text string) []address {
	if !strings.Contains(text, ":") {
		return nil
	}
	var found []address
	for _, groups := range inURL.FindAllStringSubmatch(text, -1) {
		if port, known := schemePorts[groups[1]]; known {
			found = append(found, address{host: groups[2], port: cmp.Or(portNumber(groups[3]), port)})
		}
	}
	for _, groups := range hostPort.FindAllStringSubmatch(text, -1) {
		if !slices.ContainsFunc(found, func(a address) bool { return a.host == groups[1] }) && !strings.Contains(text, "//"+groups[1]+":") {
			found = append(found, address{host: groups[1], port: portNumber(groups[2])})
		}
	}
	return found
}

func addressesInVariable(name, value string, valueOf func(string) string) []address {
	if value == "" || len(value) > 512 || !addressVariable(name) && !strings.Contains(value, "://") || ownVariable.MatchString(name) {
		return nil
	}
	found := addressesIn(value)
	if suffix := hostVariable.FindString(name); len(found) == 0 && suffix != "" && hostAlone.MatchString(value) {
		beside := strings.TrimSuffix(name, suffix) + "PORT"
		found = []address{{host: strings.TrimSuffix(value, "."), port: portNumber(valueOf(beside)), portVariable: beside}}
	}
	for i := range found {
		found[i].variable, found[i].value, found[i].source = name, value, fromEnv
	}
	return found
}

// addressesOf lists the addresses within the cluster that a pod's spec gives as literal text.
func (q Query) addressesOf(namespace string, spec *corev1.PodSpec) []address {
	var found []address
	for _, containers := range [][]corev1.Container{spec.Containers, spec.InitContainers} {
		for i := range containers {
			if !isMeshProxy(containers[i].Name) {
				found = append(found, q.withinCluster(namespace, spec, containers[i].Name, literalAddresses(&containers[i]))...)
			}
		}
	}
	return found
}

func literalAddresses(container *corev1.Container) []address {
	var found []address
	valueOf := func(name string) string {
		return first(container.Env, func(v corev1.EnvVar) bool { return v.Name == name }).Value
	}
	for _, variable := range container.Env {
		found = append(found, addressesInVariable(variable.Name, variable.Value, valueOf)...)
	}
	if len(container.Command)+len(container.Args) == 0 {
		return found
	}
	script := strings.Join(slices.Concat(container.Command, container.Args), " ")
	for _, a := range addressesIn(script) {
		a.source = fromArguments
		found = append(found, a)
	}
	if strings.Contains(script, "_SERVICE_HOST") {
		for _, groups := range serviceLink.FindAllStringSubmatch(script, -1) {
			found = append(found, address{host: strings.ToLower(strings.ReplaceAll(groups[1], "_", "-")), source: fromArguments})
		}
	}
	if strings.Contains(script, "until ") || strings.Contains(script, "while ") {
		for _, groups := range awaited.FindAllStringSubmatch(script, -1) {
			found = append(found, address{host: groups[1] + groups[2], port: portNumber(groups[3]), source: fromArguments})
		}
	}
	return found
}

// configuredAddresses adds those that a container takes from ConfigMaps, which have to be fetched.
func (q Query) configuredAddresses(pod *corev1.Pod, container *corev1.Container) []address {
	values, entries := map[string]string{}, map[string]configMapEntry{}
	data := func(name string) map[string]string {
		if configMap, ok := cluster.ConfigMaps.Get(q.View, pod.Namespace, name); ok {
			return q.View.ConfigMapData(configMap).Data
		}
		return nil
	}
	for _, from := range container.EnvFrom {
		if from.ConfigMapRef != nil {
			for key, value := range data(from.ConfigMapRef.Name) {
				values[from.Prefix+key], entries[from.Prefix+key] = value, configMapEntry{from.ConfigMapRef.Name, key}
			}
		}
	}
	for _, variable := range container.Env {
		delete(values, variable.Name)
		if from := variable.ValueFrom; from != nil && from.ConfigMapKeyRef != nil && addressVariable(variable.Name) {
			values[variable.Name] = data(from.ConfigMapKeyRef.Name)[from.ConfigMapKeyRef.Key]
			entries[variable.Name] = configMapEntry{from.ConfigMapKeyRef.Name, from.ConfigMapKeyRef.Key}
		}
	}
	var found []address
	for name, value := range values {
		for _, a := range addressesInVariable(name, value, func(name string) string { return values[name] }) {
			a.entries = entries
			found = append(found, a)
		}
	}
	slices.SortFunc(found, func(a, b address) int { return cmp.Compare(a.variable, b.variable) })
	return q.withinCluster(pod.Namespace, &pod.Spec, container.Name, append(literalAddresses(container), found...))
}

func (q Query) withinCluster(namespace string, spec *corev1.PodSpec, container string, addresses []address) []address {
	var kept []address
	for _, a := range addresses {
		aliased := slices.ContainsFunc(spec.HostAliases, func(alias corev1.HostAlias) bool { return slices.Contains(alias.Hostnames, a.host) })
		if service, ok := q.serviceNamedBy(namespace, a.host); ok && !aliased {
			a.service, a.container = service, container
			kept = append(kept, a)
		}
	}
	return kept
}

// serviceNamedBy gives the Service that cluster DNS would take a host for. Two labels are an outside
// domain unless the second is a namespace, or the first a pod of a headless Service.
func (q Query) serviceNamedBy(namespace, host string) (finding.Ref, bool) {
	if ip, err := netip.ParseAddr(host); err == nil {
		service := first(cluster.Services.All(q.View), func(service *corev1.Service) bool { return service.Spec.ClusterIP == ip.String() })
		if service == nil {
			return finding.Ref{}, false
		}
		return cluster.RefOf(service), true
	}
	parts := strings.Split(host, ".")
	if at := slices.Index(parts, "svc"); at >= 2 {
		return cluster.Services.Ref(parts[at-1], parts[at-2]), true
	}
	last := len(parts) - 1
	switch {
	case slices.Contains([]string{"localhost", "true", "false", "none", "disabled", "null", "metadata", "kubernetes"}, parts[0]), last > 2:
	case last == 0:
		return cluster.Services.Ref(namespace, host), q.View.Get(cluster.Nodes.Ref("", host)) == nil
	case last == 1 && q.View.Get(cluster.Services.Ref(namespace, parts[1])) != nil && q.View.Get(cluster.Pods.Ref(namespace, parts[0])) != nil:
		return cluster.Services.Ref(namespace, parts[1]), true
	case q.View.Get(cluster.Services.Ref(parts[last], parts[last-1])) != nil,
		last == 1 && !topLevelDomain.MatchString(parts[1]) && (parts[1] == namespace || len(cluster.Services.In(q.View, parts[1])) > 0):
		return cluster.Services.Ref(parts[last], parts[last-1]), true
	}
	return finding.Ref{}, false
}

var topLevelDomain = regexp.MustCompile(`^(?:[a-z]{2}|com|net|org|dev|app|cloud|local|internal|test|example)$`)

func intOrString(text string) intstr.IntOrString { return intstr.Parse(text) }

// mentionsWord reports whether text holds a name that is no part of a longer one.
func mentionsWord(text, name string) bool {
	part := func(b byte) bool {
		return b == '-' || b == '_' || b >= '0' && b <= '9' || b|0x20 >= 'a' && b|0x20 <= 'z'
	}
	for from := 0; name != ""; {
		at := strings.Index(text[from:], name)
		if at < 0 {
			break
		}
		start, end := from+at, from+at+len(name)
		if (start == 0 || !part(text[start-1])) && (end == len(text) || !part(text[end])) {
			return true
		}
		from = end
	}
	return false
}

func namesService(line string, service *corev1.Service) bool {
	return mentionsWord(line, service.Name) || service.Spec.ClusterIP != corev1.ClusterIPNone && mentionsWord(line, service.Spec.ClusterIP)
}

var addressWords = strings.Fields("HOST ADDR SERVER SERVICE ENDPOINT URL URI BROKER UPSTREAM BACKEND TARGET DSN CONN DB DATABASE REDIS CACHE API")

// addressVariable is asked of every variable in the cluster, which is too often for a pattern.
func addressVariable(name string) bool {
	name = strings.ToUpper(name)
	return slices.ContainsFunc(addressWords, func(word string) bool { return strings.Contains(name, word) })
}
