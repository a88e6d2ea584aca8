package probes

import (
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/util/duration"
)

// brief puts text on one line of bounded length, keeping both ends: wrapped errors end in their cause.
func brief(text string) string { return shorten(text, 600) }

func shorten(text string, most int) string {
	text = strings.Join(strings.Fields(text), " ")
	if len(text) <= most {
		return text
	}
	head, tail := text[:most/3], text[len(text)-most*2/3:]
	return strings.ToValidUTF8(head, "") + " ... " + strings.ToValidUTF8(tail, "")
}

func span(length time.Duration) string { return duration.HumanDuration(length) }

// count gives "1 pod" or "3 pods".
func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// few joins the first names of a list and counts the rest.
func few(names []string) string {
	const shown = 4
	if len(names) > shown {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:shown], ", "), len(names)-shown)
	}
	return strings.Join(names, ", ")
}

func countOf(have, want int) string { return fmt.Sprintf("%d of %s", have, count(want, "pod")) }

// toJSON writes a fact that a fix uses as a value.
func toJSON[T any](value T) string {
	encoded, _ := json.Marshal(value) // API types always encode
	return string(encoded)
}
