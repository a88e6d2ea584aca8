// Package shell writes commands that are safe to paste into a shell.
package shell

import (
	"strings"

	"al.essio.dev/pkg/shellescape"

	"github.com/podmend/podmend/internal/finding"
)

// Quote makes one shell word of text.
func Quote(text string) string {
	// Nearly every word is a Kubernetes name, and a storm quotes them by the hundred thousand.
	if text != "" && strings.Trim(text, "abcdefghijklmnopqrstuvwxyz0123456789-./") == "" {
		return text
	}
	return shellescape.Quote(text)
}

// Kubectl writes a kubectl command pinned to a context and namespace, each left out when empty.
func Kubectl(context, namespace string, args ...string) string {
	return pinned("kubectl", "--context", context, namespace, args)
}

// Helm is Kubectl for helm.
func Helm(context, namespace string, args ...string) string {
	return pinned("helm", "--kube-context", context, namespace, args)
}

func pinned(program, contextFlag, context, namespace string, args []string) string {
	words := []string{program}
	if context != "" {
		words = append(words, contextFlag, context)
	}
	if namespace != "" {
		words = append(words, "-n", namespace)
	}
	words = append(words, args...)
	for i, word := range words {
		words[i] = Quote(word)
	}
	return strings.Join(words, " ")
}

// Argument names an object as kubectl takes it.
func Argument(ref finding.Ref) string { return Resource(ref) + "/" + ref.Name }

// Resource is the name that kubectl takes for the kind of ref.
func Resource(ref finding.Ref) string {
	name := strings.ToLower(ref.Kind)
	if group, _, grouped := strings.Cut(ref.APIVersion, "/"); grouped {
		return name + "." + group
	}
	return name
}
