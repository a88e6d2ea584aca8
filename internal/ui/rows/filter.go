package rows

import (
	"slices"
	"strings"
	"sync"

	"github.com/sahilm/fuzzy"
	"k8s.io/apimachinery/pkg/labels"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
)

// Text is what a filter reads of a row. It is one string, since a long list's time goes into fetching memory.
type Text struct {
	// lower is the path and each fact, in lower case, on a line each.
	lower   string
	pathEnd int
	labels  map[string]string
}

// NewText makes a Text whose path, "namespace/name", is matched fuzzily. Facts, such as a status, match only where a word
// stands in them whole: prose holds almost any few letters in order.
func NewText(namespace, name string, labels map[string]string, facts ...string) Text {
	if namespace != "" {
		name = namespace + "/" + name
	}
	name = strings.ToLower(name)
	return Text{name + "\n" + strings.ToLower(strings.Join(facts, "\n")), len(name), labels}
}

func (t *Text) path() string { return t.lower[:t.pathEnd] }

// Row is anything that can be filtered.
type Row interface{ Text() *Text }

// Filter is what was typed after "/": words that must all match, "!words" to hide the rows that
// hold them, or "-l selector" for labels.
type Filter struct {
	words    []string
	inverted bool
	selector labels.Selector
	// Err says why a label selector cannot be read. Such a filter hides nothing.
	Err error
}

// ParseFilter reads a filter.
func ParseFilter(typed string) Filter {
	var filter Filter
	if selector, ok := strings.CutPrefix(typed, "-l"); ok && (selector == "" || selector[0] == ' ') {
		filter.selector, filter.Err = labels.Parse(selector)
		return filter
	}
	typed, filter.inverted = strings.CutPrefix(strings.TrimPrefix(typed, "-f "), "!")
	filter.words = strings.Fields(strings.ToLower(typed))
	return filter
}

// mostRanked is how many matches are worth scoring one by one. Nobody reads more, and scoring
// a whole large cluster would take longer than a frame.
const mostRanked = 1000

// Apply gives the rows that match: first, in their own order, those that hold the words as typed,
// then the fuzzy matches, best first.
func Apply[R Row](filter Filter, rows []R) []R {
	if filter.selector == nil && len(filter.words) == 0 {
		return rows
	}
	matches, counts := matchAll(&filter, rows), [qualities]int{}
	for _, match := range matches {
		counts[match]++
	}
	if counts[exactMatch] == len(rows) || counts[looseMatch] == len(rows) && len(rows) > mostRanked {
		return rows
	}
	kept := make([]R, counts[exactMatch]+counts[looseMatch])
	next := [qualities]int{looseMatch: counts[exactMatch]}
	for i, match := range matches {
		if match != noMatch {
			kept[next[match]] = rows[i]
			next[match]++
		}
	}
	if fuzzy := kept[counts[exactMatch]:]; len(fuzzy) > 1 && len(fuzzy) <= mostRanked {
		rank(filter, fuzzy)
	}
	return kept
}

// matchAll gives each row's match. A long list is shared out among the cores.
func matchAll[R Row](filter *Filter, rows []R) []quality {
	const block = 8192
	matches := make([]quality, len(rows))
	var blocks sync.WaitGroup
	for from := 0; from < len(rows); from += block {
		blocks.Go(func() {
			defer utilruntime.HandleCrash() // lets the UI restore the terminal first
			// Fetching the texts in a loop of their own lets the processor wait for many at once.
			var texts [128]Text
			for at, end := from, min(from+block, len(rows)); at < end; at += len(texts) {
				some := rows[at:min(at+len(texts), end)]
				for i, row := range some {
					texts[i] = *row.Text()
				}
				for i := range some {
					matches[at+i] = filter.match(&texts[i])
				}
			}
		})
	}
	blocks.Wait()
	return matches
}

func rank[R Row](filter Filter, rows []R) {
	paths := make([]string, len(rows))
	for i, row := range rows {
		paths[i] = row.Text().path()
	}
	scores := make(map[*Text]int, len(rows))
	for _, word := range filter.words {
		for _, match := range fuzzy.FindNoSort(word, paths) {
			scores[rows[match.Index].Text()] += match.Score
		}
	}
	slices.SortStableFunc(rows, func(a, b R) int { return scores[b.Text()] - scores[a.Text()] })
}

type quality uint8

const (
	noMatch quality = iota
	looseMatch
	exactMatch
	qualities
)

func exactIf(matches bool) quality {
	if matches {
		return exactMatch
	}
	return noMatch
}

func (f *Filter) match(text *Text) quality {
	if f.selector != nil {
		return exactIf(f.selector.Matches(labels.Set(text.labels)))
	}
	worst := exactMatch
	for _, word := range f.words {
		if worst = min(worst, matchWord(word, text)); worst == noMatch {
			break
		}
	}
	if f.inverted {
		return exactIf(worst != exactMatch)
	}
	return worst
}

func matchWord(word string, text *Text) quality {
	switch {
	case strings.Contains(text.lower, word):
		return exactMatch
	case inOrder(word, text.path()):
		return looseMatch
	}
	return noMatch
}

// inOrder reports whether a text holds all the letters of a word, in their order.
func inOrder(word, text string) bool {
	at := 0
	for _, letter := range []byte(word) {
		for at < len(text) && text[at] != letter {
			at++
		}
		if at++; at > len(text) {
			return false
		}
	}
	return true
}

// indexFold finds a lower-case word in text of any case, without allocating.
func indexFold(text, word string) int {
	const caseBit = 0x20
	for i := 0; i+len(word) <= len(text); i++ {
		if text[i]|caseBit == word[0]|caseBit && strings.EqualFold(text[i:i+len(word)], word) {
			return i
		}
	}
	return -1
}

// Range is the bytes of a text from Start up to End.
type Range struct{ Start, End int }

// Found tells where the filter's words stand whole in a text.
func (f Filter) Found(text string) []Range {
	var found []Range
	for _, word := range f.words {
		if at := indexFold(text, word); at >= 0 && !f.inverted {
			found = append(found, Range{at, at + len(word)})
		}
	}
	return found
}

// Matched tells which letters of a "namespace/name" the filter matched.
func (f Filter) Matched(path string) []Range {
	found := f.Found(path)
	for _, word := range f.words {
		if f.inverted || indexFold(path, word) >= 0 {
			continue
		}
		for _, match := range fuzzy.FindNoSort(word, []string{path}) {
			for _, at := range match.MatchedIndexes {
				if path[at] < 0x80 {
					found = append(found, Range{at, at + 1})
				}
			}
		}
	}
	return found
}
