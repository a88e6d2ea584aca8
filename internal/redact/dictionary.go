package redact

import (
	"iter"
	"slices"
	"strings"
)

// A dictionary finds any of many strings in one pass over a text. Each has two bytes or more.
type dictionary struct {
	// starts has a bit for each pair of bytes that starts a string, which rules out most places in a text.
	starts   [1 << 16 / 64]uint64
	byPrefix map[string][]string
	// lengths are those of the prefixes in use.
	lengths []int
	size    int
}

const longestPrefix = 6

func (d *dictionary) add(text string) {
	prefix := text[:min(len(text), longestPrefix)]
	if slices.Contains(d.byPrefix[prefix], text) {
		return
	}
	if d.byPrefix == nil {
		d.byPrefix = map[string][]string{}
	}
	if !slices.Contains(d.lengths, len(prefix)) {
		d.lengths = append(d.lengths, len(prefix))
	}
	d.size++
	pair := pairAt(text, 0)
	d.starts[pair/64] |= 1 << (pair % 64)
	d.byPrefix[prefix] = append(d.byPrefix[prefix], text)
}

func pairAt(text string, at int) uint { return uint(text[at])<<8 | uint(text[at+1]) }

// in gives each place where one of the strings stands in text.
func (d *dictionary) in(text string) iter.Seq[span] {
	return func(yield func(span) bool) {
		for at := 0; at+1 < len(text); at++ {
			if pair := pairAt(text, at); d.starts[pair/64]&(1<<(pair%64)) == 0 {
				continue
			}
			for _, length := range d.lengths {
				if at+length > len(text) {
					continue
				}
				for _, candidate := range d.byPrefix[text[at:at+length]] {
					if strings.HasPrefix(text[at:], candidate) && !yield(span{at, at + len(candidate)}) {
						return
					}
				}
			}
		}
	}
}
