package kubeconfig

import (
	"crypto/x509"
	"encoding/base64"
	"encoding/json"
	"os"
	"strings"
	"time"

	"k8s.io/client-go/rest"
	certutil "k8s.io/client-go/util/cert"
)

// ClientCertificate gives the certificate with which a client logs in, or nil.
func ClientCertificate(config *rest.Config) *x509.Certificate {
	data := config.CertData
	if len(data) == 0 {
		data, _ = os.ReadFile(config.CertFile)
	}
	certificates, err := certutil.ParseCertsPEM(data)
	if err != nil {
		return nil
	}
	return certificates[0]
}

// TokenExpiry reads a JWT's expiry without checking its signature: it only words a message.
func TokenExpiry(token string) (time.Time, bool) {
	parts := strings.Split(token, ".")
	if len(parts) != 3 {
		return time.Time{}, false
	}
	var claims struct{ Exp int64 }
	payload, err := base64.RawURLEncoding.DecodeString(parts[1])
	if err != nil || json.Unmarshal(payload, &claims) != nil {
		return time.Time{}, false
	}
	return time.Unix(claims.Exp, 0), claims.Exp != 0
}
