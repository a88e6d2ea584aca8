package metallb

import (
	"fmt"
	"net/netip"
	"strings"
)

// Range is one entry of a pool's addresses. Both ends are included.
type Range struct {
	// Text is the entry as it was written.
	Text        string
	First, Last netip.Addr
}

// ParseRange reads a CIDR or "start-end", in IPv4 or IPv6. Like MetalLB, it refuses a bare address.
func ParseRange(text string) (Range, error) {
	start, end, dashed := strings.Cut(text, "-")
	if !dashed {
		return parseCIDR(text)
	}
	first, firstOK := parseAddress(start)
	last, lastOK := parseAddress(end)
	switch {
	case !firstOK:
		return Range{}, fmt.Errorf("%q does not start with an IP address", text)
	case !lastOK:
		return Range{}, fmt.Errorf("%q does not end with a whole IP address", text)
	case first.Is4() != last.Is4():
		return Range{}, fmt.Errorf("%q mixes IPv4 and IPv6", text)
	case last.Less(first):
		return Range{}, fmt.Errorf("%q ends before it starts", text)
	}
	return Range{Text: text, First: first, Last: last}, nil
}

func parseAddress(text string) (netip.Addr, bool) {
	address, err := netip.ParseAddr(strings.TrimSpace(text))
	return address.Unmap(), err == nil && address.Zone() == ""
}

func parseCIDR(text string) (Range, error) {
	if address, bare := parseAddress(text); bare {
		return Range{}, fmt.Errorf("MetalLB takes no bare address: write %s/%d", address, address.BitLen())
	}
	prefix, err := netip.ParsePrefix(text)
	if err != nil {
		return Range{}, fmt.Errorf("%q is neither a CIDR (192.0.2.16/28) nor a range (192.0.2.10-192.0.2.20)", text)
	}
	last := prefix.Addr().AsSlice()
	for bit := prefix.Bits(); bit < prefix.Addr().BitLen(); bit++ {
		last[bit/8] |= 0x80 >> (bit % 8)
	}
	end, _ := netip.AddrFromSlice(last)
	return Range{Text: text, First: prefix.Masked().Addr(), Last: end}, nil
}

func (r Range) String() string { return r.Text }

// Contains reports whether the range holds an address.
func (r Range) Contains(address netip.Addr) bool {
	address = address.Unmap()
	return address.IsValid() && r.Overlaps(Range{First: address, Last: address})
}

// Overlaps reports whether two ranges share an address. Every IPv4 address sorts before every IPv6
// one, so ranges of different families never do.
func (r Range) Overlaps(other Range) bool {
	return r.First.Compare(other.Last) <= 0 && other.First.Compare(r.Last) <= 0
}
