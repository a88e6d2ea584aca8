package probes

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/podmend/podmend/internal/cluster/host"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/text/phrase"
	"github.com/podmend/podmend/internal/text/shell"
	"github.com/podmend/podmend/internal/vendors"
)

// notice is how long before its end a certificate is worth a warning.
const notice = 30 * 24 * time.Hour

var renewalFacts = []Term{
	{"certificateDate", "when it ends, or begins"},
	{"otherCertificates", "how many more are like it"},
	{"renewName", "what to have kubeadm renew on this machine"},
	{"renewBelow", "the same, for a node's files in a folder"},
	{"rootFolder", "that folder"},
	{"kubernetesFolder", "the folder of certificates and kubeconfigs"},
	{"folderBackup", "a free name for a copy of it"},
	{"manifestFolder", "the folder of static pods, on a running node"},
	{"rotatingProgram", "k3s or rke2, which renew their own"},
	{"foreignCertificate", "the file, if kubeadm did not make it"},
	{"adminFile", "the administrator's kubeconfig"},
	{"personalFile", "the operator's copy of it, if that is as old"},
}

func init() {
	registerHost("certificate-lapsed", "A certificate that the node depends on is outside its dates.", certificateLapsed).
		tells("early", "Its time has not begun").tells("authority", "An authority has expired").
		tells("cluster", "One of the control plane's has expired").tells("kubelet", "The kubelet's has expired").
		tells("personal", "That in the operator's kubeconfig has expired").setsAll(renewalFacts)
	registerHost("certificate-lapsing", "A certificate ends within 30 days, or one that nothing is seen to use has ended.",
		certificateLapsing).
		tells("soon", "It ends soon").tells("unused", "It has ended").setsAll(renewalFacts)
}

func day(at time.Time) string { return at.UTC().Format("2006-01-02 15:04 MST") }

// certified is evidence from a certificate. A kubeconfig holds a key too, so its command prints only the certificate's facts.
func (q Query) certified(h *host.Host, file, format string, args ...any) finding.Evidence {
	const show = "openssl x509 -noout -subject -issuer -dates"
	look := show + " -in " + shell.Quote(h.OnDisk(file))
	if slices.ContainsFunc(h.Kubeconfigs, func(k host.Kubeconfig) bool { return k.File == file }) {
		look = "awk '/client-certificate-data/ {print $2}' " + shell.Quote(h.OnDisk(file)) + " | base64 -d | " + show
	}
	evidence := q.seenBy(look, format, args...)
	evidence.Source = finding.FromSpec
	return evidence
}

// renewName is what kubeadm calls a certificate, or "" if it is none of kubeadm's.
func renewName(h *host.Host, file string) string {
	name := strings.TrimSuffix(strings.TrimPrefix(file, h.Distribution.Certificates[0]+"/"), ".crt")
	name = strings.ReplaceAll(strings.TrimPrefix(name, path.Dir(h.Distribution.Certificates[0])+"/"), "/", "-")
	if !slices.Contains(vendors.Nodes().Renewable, name) {
		return ""
	}
	return name
}

// renewing answers yes for some certificates, with what it takes to renew the first and those like it.
func (q Query) renewing(h *host.Host, certificates []host.Certificate, verb string, date func(host.Certificate) time.Time) Result {
	const mostListed = 6
	lead := certificates[0]
	result := yes().with("nodeFile", lead.File).with("culprit", path.Base(lead.File)).with("certificateDate", day(date(lead)))
	for _, certificate := range certificates[:min(len(certificates), mostListed)] {
		result = result.and(q.certified(h, certificate.File, "%s %s %s", certificate.File, verb, day(date(certificate))))
	}
	name := renewName(h, lead.File)
	if len(certificates) > 1 {
		result = result.with("otherCertificates", phrase.Count(len(certificates)-1, "other certificate"))
	}
	if len(filter(certificates, func(c host.Certificate) bool { return renewName(h, c.File) != "" })) > 1 && name != "" {
		name = "all"
	}
	if personal := first(certificates, func(c host.Certificate) bool { return c.Use == host.ByPerson }); personal.File != "" {
		result = result.with("personalFile", h.OnDisk(personal.File))
	}
	return result.renewal(h, name, lead)
}

func (r Result) renewal(h *host.Host, name string, lead host.Certificate) Result {
	folder := path.Dir(h.Distribution.Certificates[0])
	if admin := h.Distribution.Admin[0]; h.Files[admin].Presence != host.Absent {
		r = r.with("adminFile", h.OnDisk(admin))
	}
	switch {
	case lead.Use == host.ByPerson:
		return r.blaming(h, lead.File, 0)
	case h.Distribution.Generates():
		return r.with("rotatingProgram", strings.ToLower(h.Distribution.Name))
	}
	r = r.with("kubernetesFolder", h.OnDisk(folder)).with("folderBackup", h.OnDisk(folder+stamp(h.Files[lead.File].Modified)))
	switch {
	case name == "" && lead.Use != host.ByKubelet && !lead.IsCA:
		return r.with("foreignCertificate", lead.File)
	case name == "":
		return r
	case h.Running():
		return r.with("renewName", name).with("manifestFolder", h.Kubelet.Manifests.Value)
	}
	return r.with("renewBelow", name).with("rootFolder", h.Root)
}

func notAfter(c host.Certificate) time.Time { return c.NotAfter }

func certificateLapsed(q Query, h *host.Host) Result {
	used := filter(h.Certificates, func(c host.Certificate) bool { return c.Use != host.ByNobody })
	if early := filter(used, func(c host.Certificate) bool { return c.NotBefore.Sub(h.Time) > time.Minute }); len(early) > 0 {
		begins := func(c host.Certificate) time.Time { return c.NotBefore }
		return q.renewing(h, early, "is valid only from", begins).as("early").and(q.seenBy("timedatectl", "the clock says %s", day(h.Time)))
	}
	expired := filter(used, func(c host.Certificate) bool { return h.Time.After(c.NotAfter) })
	if len(expired) == 0 {
		return no(q.noted("none of %s in use has expired", phrase.Count(len(used), "certificate")))
	}
	// Each kind takes another remedy, and the earlier ones come first.
	kind := func(c host.Certificate) int {
		return slices.Index([]bool{c.IsCA, c.Use == host.ByCluster, c.Use == host.ByKubelet, true}, true)
	}
	slices.SortStableFunc(expired, func(a, b host.Certificate) int { return kind(a) - kind(b) })
	return q.renewing(h, expired, "expired on", notAfter).since(expired[0].NotAfter).
		as([]string{"authority", "cluster", "kubelet", "personal"}[kind(expired[0])])
}

func certificateLapsing(q Query, h *host.Host) Result {
	if certificateLapsed(q, h).Answer == Yes {
		return no(q.noted("those that have lapsed come first"))
	}
	ending := filter(h.Certificates, func(c host.Certificate) bool {
		left := c.NotAfter.Sub(h.Time)
		// The kubelet renews its own before nine tenths of its life are over, however short that is.
		rotates := c.Use == host.ByKubelet && left > c.NotAfter.Sub(c.NotBefore)/10
		return left < notice && !rotates && (left > 0 || renewName(h, c.File) != "")
	})
	if len(ending) == 0 {
		return no(q.noted("none ends within 30 days"))
	}
	slices.SortStableFunc(ending, func(a, b host.Certificate) int { return cmp.Compare(a.NotAfter.Unix()/3600, b.NotAfter.Unix()/3600) })
	if h.Time.After(ending[0].NotAfter) {
		return q.renewing(h, ending, "is valid until", notAfter).as("unused")
	}
	return q.renewing(h, ending, "is valid until", notAfter).as("soon").with("trouble", span(ending[0].NotAfter.Sub(h.Time)))
}
