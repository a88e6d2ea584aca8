package faults

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/podmend/podmend/internal/finding"
)

// Match reports whether a finding is as described: "cause Kind/name severity confidence", then any of a
// detail as key=value, an affected object as >Kind/name, the first fix as !id (! alone for none), a word of the summary
// as ~word, a word of the next steps as +word, words anywhere in those or the evidence as *some_words, a discouraged fix as ?id,
// a fix that cannot be run as -id, or the default of the first fix's first input as :value (: alone for none).
func Match(found finding.Finding, description string) bool {
	words := strings.Fields(description)
	if len(words) < 2 || found.Cause != words[0] || found.Subject.Short() != words[1] {
		return false
	}
	return !slices.ContainsFunc(words[2:], func(word string) bool { return !has(found, word) })
}

func has(found finding.Finding, word string) bool {
	switch rest := word[1:]; word[0] {
	case '>':
		return slices.ContainsFunc(found.Affected, func(affected finding.Affected) bool { return affected.Short() == rest })
	case '!':
		return len(found.Fixes) > 0 && found.Fixes[0].ID == rest || len(found.Fixes) == 0 && rest == ""
	case '?':
		return slices.ContainsFunc(found.Discouraged, func(fix finding.Fix) bool { return fix.ID == rest })
	case '-':
		return !slices.ContainsFunc(found.Runnable(), func(fix finding.Fix) bool { return fix.ID == rest })
	case ':':
		return len(found.Fixes) > 0 && len(found.Fixes[0].Inputs) > 0 && found.Fixes[0].Inputs[0].Default == rest
	case '~':
		return strings.Contains(found.Summary, rest)
	case '*':
		said := strings.Join(append([]string{found.Summary, evidenceOf(found)}, found.Next...), "\n")
		return strings.Contains(strings.ReplaceAll(said, " ", "_"), rest)
	case '+':
		return strings.Contains(strings.Join(found.Next, " "), rest)
	}
	if key, value, isDetail := strings.Cut(word, "="); isDetail {
		return found.Details[key] == value
	}
	return word == string(found.Severity) || word == string(found.Confidence)
}

// Expect says how findings differ from their descriptions. One that is only info need not be described.
func Expect(findings []finding.Finding, descriptions []string) error {
	var problems []error
	for _, description := range descriptions {
		if !slices.ContainsFunc(findings, func(found finding.Finding) bool { return Match(found, description) }) {
			problems = append(problems, fmt.Errorf("missing: %s", description))
		}
	}
	for _, found := range findings {
		described := slices.ContainsFunc(descriptions, func(description string) bool { return Match(found, description) })
		if found.Severity != finding.Info && !described {
			var fixes []string
			for _, fix := range found.Fixes {
				fixes = append(fixes, fix.ID)
			}
			problems = append(problems, fmt.Errorf("unexpected: %s %s %s %v %v: %s",
				found.ID, found.Severity, found.Confidence, found.Details, fixes, found.Summary))
		}
	}
	return errors.Join(problems...)
}

// Documented says what each case of test/rig/stage must give.
var Documented = map[string][]string{
	"metallb": {
		"lb-pool-overlaps-nodes ConfigMap/config warning confirmed !move-lb-pool",
		"probe-timeout DaemonSet/calico-node critical confirmed probe=readiness !set-probe-timing",
	},
	"calico":  {"cni-teardown-deadlock DaemonSet/calico-node critical confirmed >Deployment/rounds !lower-cni-request"},
	"cilium":  {"untolerated-taint Deployment/cilium-operator critical confirmed ~etcd !add-toleration"},
	"linkerd": {"mesh-breaks-probes DaemonSet/myingress-ingress-nginx-controller critical confirmed mesh=linkerd ~1/2 !linkerd-reinject"},
}
