package probes

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/podmend/podmend/internal/cluster/podspec"
	"github.com/podmend/podmend/internal/text/logtext"
	"github.com/podmend/podmend/internal/text/phrase"
)

// No API says which ports a container listens on. Its declared ports, its arguments and its log
// each give a hint, in rising order of trust.

func declaredPorts(container *corev1.Container) []int32 {
	var ports []int32
	for _, port := range container.Ports {
		ports = append(ports, port.ContainerPort)
	}
	return ports
}

var (
	portFlag = regexp.MustCompile(`(?:\s-l*p|--(?:http-|server\.)?port|-listen(?:-addr\w*)?|--bind|--addr|http\.server)` +
		`[= ]+(?:[\w.]*:)?(\d{2,5})\b`)
	portVariable = regexp.MustCompile(`^(?:HTTP_|SERVER_|APP_|LISTEN_)?PORT$`)
	listening    = regexp.MustCompile(`(?i)\b(?:listen(?:ing|s)?|serving|started|running|(?:starting [\w ]*|development )server|` +
		`(?:bound|binding) to TCP)\b.{0,40}?` +
		`(?:\bports?(?:\(s\))?[ :=]+"?|[\w\]:*]:|[\s"=]:|\b(?:on|at) )(\d{2,5})(?:$|[\s/",)]|\.\s*$|\.\.)`)
)

func hintedPorts(container *corev1.Container) []int32 {
	var ports []int32
	if len(container.Command)+len(container.Args) > 0 {
		words := strings.Join(slices.Concat(container.Command, container.Args), " ")
		for _, groups := range portFlag.FindAllStringSubmatch(" "+words, -1) {
			ports = append(ports, podspec.PortNumber(groups[1]))
		}
	}
	for _, variable := range container.Env {
		if port := podspec.PortNumber(variable.Value); port != 0 && portVariable.MatchString(variable.Name) {
			ports = append(ports, port)
		}
	}
	return ports
}

// announcedPorts reads the ports that a log says it listens on, with the line for each.
func announcedPorts(log containerLog) (ports []int32, lines []string) {
	for _, line := range log.Lines {
		text := logtext.Message(line)
		if groups := listening.FindStringSubmatch(timeOfDay.ReplaceAllString(text, "")); groups != nil && !logtext.Failure(text) {
			ports, lines = append(ports, podspec.PortNumber(groups[1])), append(lines, text)
		}
	}
	return ports, lines
}

// mentions reports whether a port's number appears in a container's arguments or variables.
func mentions(container *corev1.Container, port int32) bool {
	words := slices.Concat(container.Command, container.Args)
	for _, variable := range container.Env {
		words = append(words, variable.Value)
	}
	notDigit := func(r rune) bool { return r < '0' || r > '9' }
	return slices.Contains(strings.FieldsFunc(strings.Join(words, " "), notDigit), portText(port))
}

func portText(port int32) string {
	if port == 0 {
		return ""
	}
	return strconv.Itoa(int(port))
}

func portsText(ports []int32) string {
	var texts []string
	for _, port := range slices.Compact(slices.Sorted(slices.Values(ports))) {
		texts = append(texts, portText(port))
	}
	return phrase.Few(texts)
}
