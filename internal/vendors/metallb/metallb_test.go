package metallb

import (
	"net/netip"
	"strings"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

func TestParseRange(t *testing.T) {
	for text, want := range map[string]string{
		"192.168.11.3-192.168.11.6":   "192.168.11.3 192.168.11.6",
		"192.168.11.3 - 192.168.11.3": "192.168.11.3 192.168.11.3",
		"10.0.0.77/28":                "10.0.0.64 10.0.0.79",
		"10.0.0.1/32":                 "10.0.0.1 10.0.0.1",
		"fc00:f853::/125":             "fc00:f853:: fc00:f853::7",
		"fc00::1-fc00::ff":            "fc00::1 fc00::ff",
	} {
		if r, err := ParseRange(text); err != nil || r.First.String()+" "+r.Last.String() != want {
			t.Errorf("%s: got %s to %s, %v; want %s", text, r.First, r.Last, err, want)
		}
	}
	for text, want := range map[string]string{
		"10.0.0.1":          "write 10.0.0.1/32",
		"fc00::1":           "write fc00::1/128",
		"10.0.0.9-10.0.0.1": "ends before it starts",
		"10.0.0.1-20":       "whole IP address",
		"10.0.0.1-fc00::1":  "mixes",
		"ten-10.0.0.1":      "does not start",
		"10.0.0.0/33":       "neither",
		"":                  "neither",
	} {
		if _, err := ParseRange(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestRangeHoldsItsEndsAndOnlyItsFamily(t *testing.T) {
	r, _ := ParseRange("10.0.0.5-10.0.1.5")
	for address, want := range map[string]bool{
		"10.0.0.4": false, "10.0.0.5": true, "10.0.0.200": true, "10.0.1.5": true, "10.0.1.6": false, "::ffff:10.0.0.6": true, "::a00:6": false,
	} {
		if got := r.Contains(netip.MustParseAddr(address)); got != want {
			t.Errorf("Contains(%s) = %t", address, got)
		}
	}
	for text, want := range map[string]bool{"10.0.0.0/30": false, "10.0.0.4/30": true, "10.0.0.0/8": true, "10.0.0.9/32": true, "::/0": false} {
		if other, _ := ParseRange(text); r.Overlaps(other) != want || other.Overlaps(r) != want {
			t.Errorf("Overlaps(%s) is not %t", text, want)
		}
	}
}

func TestPoolsOfBothEras(t *testing.T) {
	pools, err := PoolsInConfig("peers: []\naddress-pools:\n- {name: a, addresses: [10.0.0.0/30, junk]}\n- {name: b, auto-assign: false}\n")
	if err != nil || len(pools) != 2 || len(pools[0].Ranges) != 1 || !pools[0].AutoAssign || pools[1].AutoAssign {
		t.Errorf("got %+v, %v", pools, err)
	}
	if _, err := PoolsInConfig("address-pools: {"); err == nil {
		t.Error("broken YAML was read")
	}
	pool := PoolOf(&unstructured.Unstructured{Object: map[string]any{"spec": map[string]any{"addresses": []any{"10.0.0.0/30"}}}})
	if !pool.AutoAssign || !pool.Contains(netip.MustParseAddr("10.0.0.3")) {
		t.Errorf("got %+v", pool)
	}
}

func TestReleasesAddressesFromV014(t *testing.T) {
	for image, want := range map[string]bool{
		"metallb/controller:v0.9.6": false, "quay.io/metallb/controller:v0.13.12": false, "quay.io/metallb/controller:v0.14.0": true,
		"mirror:5000/controller:0.15.2-debian-12@sha256:abc": true, "mirror:5000/controller": false, "metallb/controller:main": false,
	} {
		var controller appsv1.Deployment
		controller.Spec.Template.Spec.Containers = []corev1.Container{{Image: image}}
		if got := ReleasesAddresses(&controller); got != want {
			t.Errorf("%s: got %t", image, got)
		}
	}
}
