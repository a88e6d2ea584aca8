package probes

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/podmend/podmend/internal/cluster/podspec"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/vendors"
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

const hostPattern = `([a-z][a-z0-9_-]*(?:\.[a-z0-9-]+)*|\d+\.\d+\.\d+\.\d+)\.?`

var (
	inURL     = regexp.MustCompile(`\b([a-z][a-z0-9+]*)://(?:[^/@\s]*@)?` + hostPattern + `(?::(\d{1,5}))?(?:$|[/?,;\s"'\\])`)
	hostPort  = regexp.MustCompile(`(?:^|[\s,=("'@])` + hostPattern + `:(\d{2,5})(?:$|[/,;\s"'):\\])`)
	hostAlone = regexp.MustCompile(`^` + hostPattern + `$`)
	// The kubelet sets such a variable for each Service in the namespace.
	serviceLink = regexp.MustCompile(`\$[{(]?([A-Z][A-Z0-9_]*)_SERVICE_HOST`)
)

// addressesIn finds the URLs and host:port pairs in text.
func addressesIn(text string) []address {
	if !strings.Contains(text, ":") {
		return nil
	}
	var found []address
	for _, groups := range inURL.FindAllStringSubmatch(text, -1) {
		if port, known := vendors.Conventions().SchemePorts[groups[1]]; known {
			found = append(found, address{host: groups[2], port: cmp.Or(podspec.PortNumber(groups[3]), port)})
		}
	}
	for _, groups := range hostPort.FindAllStringSubmatch(text, -1) {
		known := slices.ContainsFunc(found, func(a address) bool { return a.host == groups[1] })
		if !known && !strings.Contains(text, "//"+groups[1]+":") {
			found = append(found, address{host: groups[1], port: podspec.PortNumber(groups[2])})
		}
	}
	return slices.DeleteFunc(found, address.isOwn)
}

// isOwn reports whether an address is one that a program binds, or finds only in its own pod.
func (a address) isOwn() bool { return a.host == "0.0.0.0" || strings.HasPrefix(a.host, "127.") }

func addressesInVariable(name, value string, valueOf func(string) string) []address {
	conventions := vendors.Conventions()
	mayHoldOne := value != "" && len(value) <= 512 && (addressVariable(name) || strings.Contains(value, "://"))
	if !mayHoldOne || conventions.OwnAddressVariable.MatchString(name) {
		return nil
	}
	found := addressesIn(value)
	if suffix := conventions.HostVariable.FindString(name); len(found) == 0 && suffix != "" && hostAlone.MatchString(value) {
		beside := strings.TrimSuffix(name, suffix) + "PORT"
		found = []address{{host: strings.TrimSuffix(value, "."), port: podspec.PortNumber(valueOf(beside)), portVariable: beside}}
	}
	for i := range found {
		found[i].variable, found[i].value, found[i].source = name, value, fromEnv
	}
	return slices.DeleteFunc(found, address.isOwn)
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
	script := scriptOf(container)
	for _, a := range addressesIn(script) {
		a.source = fromArguments
		found = append(found, a)
	}
	if strings.Contains(script, "_SERVICE_HOST") {
		for _, groups := range serviceLink.FindAllStringSubmatch(script, -1) {
			found = append(found, address{host: strings.ToLower(strings.ReplaceAll(groups[1], "_", "-")), source: fromArguments})
		}
	}
	if waitsInLoop(container) {
		for _, groups := range vendors.Conventions().HostCheck.FindAllStringSubmatch(script, -1) {
			host := strings.TrimSuffix(groups[1]+groups[2], ".")
			found = append(found, address{host: host, port: podspec.PortNumber(groups[3]), source: fromArguments})
		}
	}
	return found
}

func scriptOf(container *corev1.Container) string {
	return strings.Join(slices.Concat(container.Command, container.Args), " ")
}

func waitsInLoop(container *corev1.Container) bool {
	return vendors.Conventions().WaitingLoop.MatchString(scriptOf(container))
}

// configuredAddresses lists the addresses within the cluster that a container is given.
func (q Query) configuredAddresses(pod *corev1.Pod, container *corev1.Container) []address {
	return q.withinCluster(pod.Namespace, &pod.Spec, container.Name, q.givenAddresses(pod, container))
}

// givenAddresses adds to the literal ones those that a container takes from ConfigMaps, which have to be fetched.
func (q Query) givenAddresses(pod *corev1.Pod, container *corev1.Container) []address {
	values, entries := map[string]string{}, map[string]configMapEntry{}
	for _, from := range container.EnvFrom {
		if from.ConfigMapRef != nil {
			for key, value := range q.settingsIn(pod.Namespace, from.ConfigMapRef.Name).Data {
				values[from.Prefix+key], entries[from.Prefix+key] = value, configMapEntry{from.ConfigMapRef.Name, key}
			}
		}
	}
	for _, variable := range container.Env {
		delete(values, variable.Name)
		if from := variable.ValueFrom; from != nil && from.ConfigMapKeyRef != nil && addressVariable(variable.Name) {
			values[variable.Name] = q.settingsIn(pod.Namespace, from.ConfigMapKeyRef.Name).Data[from.ConfigMapKeyRef.Key]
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
	return append(literalAddresses(container), found...)
}

// addressVariable is asked of every variable in the cluster, which is too often for a pattern.
func addressVariable(name string) bool {
	name = strings.ToUpper(name)
	return slices.ContainsFunc(vendors.Conventions().AddressWords, func(word string) bool { return strings.Contains(name, word) })
}

func intOrString(text string) intstr.IntOrString { return intstr.Parse(text) }
