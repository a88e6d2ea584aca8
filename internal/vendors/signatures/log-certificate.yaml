# How a program says that a certificate is outside its dates. A server's remark on one of its clients does not count.
meanings:
  - {name: not-yet-valid, meaning: The certificate's time has not begun}
  - {name: expired, meaning: The certificate has expired}
  - {name: out-of-date, meaning: It does not say which}
signatures:
  - program: Go, OpenSSL and Java
    source: go src/crypto/x509/verify.go; the others as public repositories and reports quote it
    means: not-yet-valid
    pattern: 'not yet valid: current time \S+ is before|certificate is not yet valid|CERT_NOT_YET_VALID|CertificateNotYetValidException'
    unless: 'Unable to authenticate the request|rejected connection|TLS handshake error from'
    matches: ['x509: certificate has expired or is not yet valid: current time 2021-04-15T09:05:55Z is before 2021-04-15T09:06:46Z']
    rejects:
      - 'x509: certificate has expired or is not yet valid: current time 2026-01-01T00:00:00Z is after 2025-01-01T00:00:00Z'
      - 'token is not yet valid'
  - program: Go
    source: go src/crypto/x509/verify.go
    means: expired
    pattern: 'not yet valid: current time \S+ is after'
    unless: 'Unable to authenticate the request|rejected connection|TLS handshake error from'
    matches: ['x509: certificate has expired or is not yet valid: current time 2026-01-01T00:00:00Z is after 2025-01-01T00:00:00Z']
    rejects: ['"Unable to authenticate the request" err="x509: certificate has expired or is not yet valid: current time 2026-01-01T00:00:00Z is after 2025-01-01T00:00:00Z"']
  - program: .NET
    source: the output of .NET 10
    means: out-of-date
    pattern: 'errors in the certificate chain: (?:\w+, )*NotTimeValid'
    matches: ['The remote certificate is invalid because of errors in the certificate chain: NotTimeValid']
    rejects: ['The remote certificate is invalid because of errors in the certificate chain: UntrustedRoot']
  - program: Go before 1.14
    source: go src/crypto/x509/verify.go
    means: out-of-date
    pattern: 'x509: certificate has expired or is not yet valid'
    unless: 'Unable to authenticate the request|rejected connection|TLS handshake error from'
    matches: ['x509: certificate has expired or is not yet valid']
    rejects: ['x509: certificate signed by unknown authority']
  - program: OpenSSL, Node.js, Java, rustls, Wget and Go
    source: as public repositories and reports quote it
    means: expired
    pattern: '(?:verify failed[:( ]+|certificate problem: |Error: |reason: |verify result: )certificate has expired|CERT_HAS_EXPIRED|CertificateExpiredException|invalid peer certificate: (?:Expired|certificate expired)|remote error: tls: expired certificate|The certificate (?:of \S+ )?has expired'
    unless: 'Unable to authenticate the request|rejected connection|TLS handshake error from'
    matches:
      - '[SSL: CERTIFICATE_VERIFY_FAILED] certificate verify failed: certificate has expired (_ssl.c:1006)'
      - 'java.security.cert.CertificateExpiredException: NotAfter: Sat Jan 13 12:28:35 GMT 2024'
    rejects:
      - 'license has expired'
      - 'check whether the certificate has expired'
