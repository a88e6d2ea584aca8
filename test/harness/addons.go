package harness

// Addon is a real program that test/rig/addons runs on a cluster.
type Addon string

const (
	// DNS is CoreDNS in kube-system, behind the Service kube-dns.
	DNS Addon = "dns"
	// Ingress is Traefik in the namespace traefik: the default IngressClass, at 10.96.0.80.
	Ingress Addon = "ingress"
	// Registry serves real pulls, and real errors, on every node.
	Registry Addon = "registry"
)

// Install runs add-ons and waits until they are ready. One that runs already is left as it is.
// They stay until the cluster ends, and change what its pods see, so ask for them on a Fresh one.
func (c *Cluster) Install(addons ...Addon) {
	c.t.Helper()
	for _, addon := range addons {
		must(c.t, script("addons", string(addon)))
	}
}

// Images puts local.test/NAME:1 on the nodes that lack it, for names such as python and postgres.
// An image that this machine has not built yet is built first; .ci/run lists those that CI builds ahead.
func (c *Cluster) Images(names ...string) {
	c.t.Helper()
	must(c.t, script("addons", append([]string{"image"}, names...)...))
}
