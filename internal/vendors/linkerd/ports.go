package linkerd

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Ports is a list of ports as Linkerd's annotations hold it, such as "443,8000-8100".
type Ports []span

// A span includes both its ends.
type span struct{ low, high uint16 }

// ParsePorts reads a comma-separated list of ports and low-high ranges. With an error it still gives
// the entries that are valid, since those are what the injector uses.
func ParsePorts(text string) (ports Ports, err error) {
	for entry := range strings.SplitSeq(text, ",") {
		if entry = strings.TrimSpace(entry); entry == "" {
			continue
		}
		if s, ok := parseSpan(entry); ok {
			ports = append(ports, s)
		} else if err == nil {
			err = fmt.Errorf("%q is neither a port nor a range such as 8000-8100", entry)
		}
	}
	return ports, err
}

func parseSpan(text string) (span, bool) {
	from, to, ranged := strings.Cut(text, "-")
	if !ranged {
		to = from
	}
	low, lowErr := strconv.ParseUint(strings.TrimSpace(from), 10, 16)
	high, highErr := strconv.ParseUint(strings.TrimSpace(to), 10, 16)
	return span{uint16(low), uint16(high)}, lowErr == nil && highErr == nil && low <= high
}

// Covers reports whether the list holds a port.
func (p Ports) Covers(port uint16) bool { return p.covers(span{port, port}) }

func (p Ports) covers(inner span) bool {
	return slices.ContainsFunc(p, func(s span) bool { return s.low <= inner.low && inner.high <= s.high })
}

// Merge appends the entries of more that the list does not yet cover.
func (p Ports) Merge(more Ports) Ports {
	merged := slices.Clone(p)
	for _, s := range more {
		if !merged.covers(s) {
			merged = append(merged, s)
		}
	}
	return merged
}

// Without drops the entries that are exactly one of these ports.
func (p Ports) Without(ports ...uint16) Ports {
	return slices.DeleteFunc(slices.Clone(p), func(s span) bool { return s.low == s.high && slices.Contains(ports, s.low) })
}

func (p Ports) String() string {
	entries := make([]string, len(p))
	for i, s := range p {
		entries[i] = strconv.Itoa(int(s.low))
		if s.high != s.low {
			entries[i] += "-" + strconv.Itoa(int(s.high))
		}
	}
	return strings.Join(entries, ",")
}
