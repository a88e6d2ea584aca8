package guides

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/sahilm/fuzzy"

	"github.com/podmend/podmend/internal/vendors"
)

// Match is a guide that a search found.
type Match struct {
	Guide string `json:"id"`
	Title string `json:"title"`
	// Why is the symptom or cause that matched, if the title did not.
	Why string `json:"why,omitempty"`
	// File is empty for a built-in guide.
	File string `json:"file,omitempty"`
}

// Search finds guides, best first, by a pasted error message or by a few letters of a title,
// symptom or cause. Empty text lists them all, the user's own first.
func (l *Library) Search(text string) []Match {
	type scored struct {
		Match
		score int
	}
	var found []scored
	text = strings.TrimSpace(text)
	for _, t := range l.trees {
		score, why := t.recognise(text)
		if near, name := t.resemble(text); near > score {
			score, why = near, name
		}
		if score > 0 || text == "" {
			match := Match{Guide: t.ID, Title: cmp.Or(t.Title, t.ID), Why: why}
			if !t.builtin {
				match.File = t.file
			}
			found = append(found, scored{match, score})
		}
	}
	slices.SortStableFunc(found, func(a, b scored) int {
		return cmp.Or(cmp.Compare(b.score, a.score), compareBools(a.File == "", b.File == ""))
	})
	matches := []Match{}
	for _, each := range found {
		matches = append(matches, each.Match)
	}
	return matches
}

// A whole phrase outranks scattered letters.
const phraseScore = 1000

// recognise scores a message by the longest part of it that one of the guide's patterns or symptoms explains.
func (t *tree) recognise(message string) (score int, why string) {
	consider := func(part string) {
		const shortest = 3 // a pattern that takes any letter recognises nothing
		if len(part) >= shortest && phraseScore+len(part) > score {
			score, why = phraseScore+len(part), part
		}
	}
	checks := []*check{cmp.Or(t.When, &check{})}
	for i := range t.Steps {
		checks = append(checks, &t.Steps[i].check)
	}
	for _, c := range checks {
		if c.Pattern != nil && (c.Unless == nil || !c.Unless.MatchString(message)) {
			consider(c.Pattern.FindString(message))
		}
		if signature, text := recogniseLine(vendors.Topic(c.Topic), message); signature != nil && signature.Pattern != nil {
			consider(signature.Pattern.FindString(text))
		}
	}
	if signature, text := recogniseLine(vendors.Signatures{Signatures: t.Signatures}, message); signature != nil {
		consider(signature.Pattern.FindString(text))
	}
	for _, symptom := range t.Symptoms {
		if strings.Contains(strings.ToLower(message), strings.ToLower(symptom)) {
			consider(symptom)
		}
	}
	return score, why
}

func (t *tree) resemble(text string) (score int, why string) {
	const longest = 60 // anything longer was pasted
	if text == "" || len(text) > longest {
		return 0, ""
	}
	names := slices.Concat([]string{t.Title, t.ID}, t.Symptoms)
	for _, key := range slices.Sorted(maps.Keys(t.Causes)) {
		names = append(names, causeID(key), t.Causes[key].Title)
	}
	at := slices.IndexFunc(names, func(name string) bool { return strings.Contains(" "+strings.ToLower(name), " "+strings.ToLower(text)) })
	if score = phraseScore + len(text); at < 0 {
		matches := fuzzy.Find(text, names)
		if len(matches) == 0 {
			return 0, ""
		}
		at, score = matches[0].Index, min(max(phraseScore/2+matches[0].Score, 1), phraseScore-1)
	}
	if at < 2 {
		return score + 1, ""
	}
	return score, names[at]
}
