# Go's runtime and common libraries. Programs that wrap these messages have files that sort earlier, and so win.
signatures:
  - program: Go
    source: go src/flag/flag.go; spf13/pflag errors.go; kingpin, in the strings of Prometheus
    means: flag-unknown
    pattern: 'flag provided but not defined: (?P<flag>-[\w.-]+)|unknown (?:long )?flag:? ''?(?P<flag>--[\w.-]+)|unknown shorthand flag: ''.'' in (?P<flag>-[\w.-]+)'
    remedy: >-
      This version of the program has no such flag, which usually means that the image and the chart or manifest are of different
      releases. Remove the flag, or use the image that goes with it.
    matches:
      - 'flag provided but not defined: -enable-leader-election'
      - 'Error: unknown flag: --logtostderr'
      - "prometheus: error: unknown long flag '--storage.tsdb.retention'"
    rejects: ['Flag --port has been deprecated, see --secure-port instead.']
  - program: Cobra
    source: spf13/cobra args.go
    means: flag-unknown
    pattern: 'Error: unknown command "(?P<flag>[^"]+)" for "'
    remedy: >-
      The first argument is not one of the program's commands. The pod's args follow the image's entrypoint, so they must not repeat the
      program's name or begin with a shell.
    matches: ['Error: unknown command "sh" for "manager"']
    rejects: ["ERR unknown command 'HELLO'"]
  - program: Go
    source: go src/flag/flag.go; spf13/pflag errors.go
    means: value-invalid
    pattern: 'invalid (?:value|argument) \\?"(?P<value>[^"\\]*)\\?" for (?:flag (?P<key>-[\w.-]+)|\\?"(?:-\w, )?(?P<key>--[\w.-]+)\\?" flag)'
    remedy: >-
      The flag does not take this value. Correct it in the container's args; a $(NAME) that is left as it stands names a variable that the
      container does not have.
    matches:
      - 'invalid value "30" for flag -timeout: parse error'
      - 'Error: invalid argument "$(PORT)" for "-p, --port" flag: strconv.ParseInt: parsing "$(PORT)": invalid syntax'
    rejects: ['FLAG: --timeout="30s"']
  - program: Go
    source: go src/strconv/number.go and src/net/ipsock.go
    means: value-invalid
    pattern: 'strconv\.(?:Atoi|Parse\w+): parsing \\?"(?P<value>tcp://[^"\\]+)|address :?(?P<value>tcp://\S+): too many colons in address'
    remedy: >-
      Kubernetes sets NAME_PORT to such an address for each Service in the namespace, and the program reads that variable as its own
      setting. Set the variable yourself, or turn enableServiceLinks off.
    matches:
      - 'panic: strconv.Atoi: parsing "tcp://10.96.0.5:80": invalid syntax'
      - 'level=fatal msg="listen tcp: address tcp://10.96.0.5:5000: too many colons in address"'
    rejects: ['connecting to tcp://10.96.0.5:80']
  - program: Go
    source: go src/strconv/number.go and src/net/ipsock.go
    means: value-invalid
    pattern: 'strconv\.(?:Atoi|Parse\w+): parsing \\?"(?P<value>[^"\\]*)\\?": invalid syntax'
    remedy: >-
      A value that should be a number or a truth value is not. If it is empty, a variable is unset; a trailing newline often comes from a
      Secret.
    matches: ['FATAL reading WORKERS: strconv.Atoi: parsing "": invalid syntax']
    rejects: ['strconv.Atoi(0xc000012345, 0x2)']
  - program: Go
    source: go src/strconv/number.go and src/net/ipsock.go
    means: value-invalid
    pattern: '(?:listen|dial) tcp:? address (?P<value>\S+): missing port in address'
    remedy: The address needs a host, a colon and a port; to listen on every address, begin with the colon.
    matches: ['listen tcp: address 8080: missing port in address']
    rejects: ['listening on address :8080']
  - program: Go
    source: go src/net/http/transport.go
    means: value-invalid
    pattern: ': unsupported protocol scheme \\?"'
    remedy: A URL lacks its http or https, or the variable that holds its beginning is empty.
    matches: ['Get "/v1/items": unsupported protocol scheme ""']
    rejects: ['using protocol scheme "https"']
  - program: Go
    source: go src/time/zoneinfo_read.go
    means: image-incomplete
    pattern: 'unknown time zone (?P<module>[A-Z]\w+/[\w/+-]+)'
    remedy: The image has no time zone database. Add tzdata to it, or build the program with time/tzdata.
    matches: ['panic: unknown time zone Europe/Berlin']
    rejects: ['using time zone Europe/Berlin']
  - program: Go
    source: go src/crypto/x509/verify.go
    means: tls
    pattern: 'x509: certificate signed by unknown authority'
    unless: 'TLS handshake error from|rejected connection|Unable to authenticate the request'
    remedy: >-
      It does not trust the authority that signed the server's certificate. Mount that authority's certificate; for a public server, the
      image lacks its CA bundle or a proxy intercepts the call.
    matches: ['Get "https://vault:8200/v1/sys/health": tls: failed to verify certificate: x509: certificate signed by unknown authority']
    rejects:
      - 'http: TLS handshake error from 10.42.0.1:4312: tls: failed to verify certificate: x509: certificate signed by unknown authority'
  - program: Go
    source: go src/crypto/x509/verify.go
    means: tls
    pattern: 'x509: (?:certificate is valid for .+, (?:not|but none matched) |cannot validate certificate for \S+ because it doesn''t contain any IP SANs|certificate relies on legacy Common Name)'
    remedy: >-
      The server's certificate does not list the name or address that was dialled. Call it by a name in the certificate, or issue one that
      lists this name.
    matches:
      - 'x509: certificate is valid for db.shop.svc, not db'
      - "x509: cannot validate certificate for 10.0.0.4 because it doesn't contain any IP SANs"
    rejects: ['certificate is valid for 90 days']
  - program: Go
    source: go src/crypto/tls/conn.go, src/crypto/tls/tls.go and src/net/http/client.go
    means: tls
    pattern: 'server gave HTTP response to HTTPS client|tls: first record does not look like a TLS handshake'
    unless: 'TLS handshake error from|rejected connection'
    remedy: It speaks TLS to a port that answers in plain text. Correct the scheme or the port.
    matches: ['Get "https://api:8080/": http: server gave HTTP response to HTTPS client']
    rejects: ['http: TLS handshake error from 10.42.0.1:4312: tls: first record does not look like a TLS handshake']
  - program: Go
    source: go src/crypto/tls/conn.go, src/crypto/tls/tls.go and src/net/http/client.go
    means: tls
    pattern: 'tls: (?:private key does not match public key|failed to find any PEM data in (?:certificate|key) input)'
    remedy: >-
      The certificate and key are not a usable pair. Check that the Secret holds both in PEM, from the same issue, and that they were not
      encoded in base64 twice.
    matches: ['error loading key pair: tls: private key does not match public key']
    rejects: ['Updated current TLS certificate']
  - program: Go
    source: go src/runtime
    means: system-limit
    pattern: 'runtime: failed to create new OS thread'
    remedy: >-
      The pod has reached the kubelet's podPidsLimit, or the node is out of process ids. Look for processes or threads that pile up before
      raising the limit.
    matches: ['runtime: failed to create new OS thread (have 1023 already; errno=11)']
    rejects: ['maxprocs: Updating GOMAXPROCS=2: determined from CPU quota']
  - program: Go
    source: go src/runtime
    means: cpu-unsupported
    pattern: 'This program can only be run on AMD64 processors with v\d microarchitecture support'
    remedy: >-
      The program was built for a newer processor. Give the node's virtual machine the host's CPU type, or use a build for the baseline.
    matches: ['This program can only be run on AMD64 processors with v3 microarchitecture support.']
    rejects: ['go version go1.22.1 linux/amd64']
  - program: Go
    source: go src/runtime
    means: bug
    pattern: '^panic: runtime error: (?:invalid memory address or nil pointer dereference|index out of range|slice bounds out of range)'
    remedy: >-
      The program crashed at the first frame of its own below this line. An error logged just before, or a setting left out, is often what
      led there; otherwise go back to the last image that worked.
    matches: ['panic: runtime error: invalid memory address or nil pointer dereference']
    rejects: ['http: panic serving 10.42.0.1:4312: runtime error: invalid memory address or nil pointer dereference']
  - program: Go
    source: go src/runtime
    means: bug
    pattern: '^fatal error: (?:concurrent map (?:writes|read and map write|iteration and map write)|all goroutines are asleep - deadlock)'
    remedy: >-
      This is a fault in the program's use of goroutines, which no setting of the pod mends. Go back to the last image that worked, and
      report the stack trace.
    matches: ['fatal error: concurrent map writes']
    rejects: ['ERROR: deadlock detected']
  - program: go-yaml
    source: go.yaml.in/yaml decode.go
    means: config-invalid
    pattern: 'line (?P<lineNumber>\d+): field (?P<key>\S+) not found in type'
    remedy: >-
      This version does not know the field, or it is indented under the wrong parent. Correct the file, and check the release notes if the
      image has just changed.
    matches: ['  line 41: field shared_store not found in type compactor.Config']
    rejects: ['field manager not found in object']
  - program: go-yaml
    source: go.yaml.in/yaml decode.go
    means: config-invalid
    pattern: 'line (?P<lineNumber>\d+): cannot unmarshal !!\w+'
    remedy: The value on that line has the wrong shape, such as text where a list or a number belongs. Correct the file.
    matches: ['  line 7: cannot unmarshal !!str `30` into time.Duration']
    rejects: ['json: cannot unmarshal string into Go struct field Order.id of type int']
  - program: go-yaml
    source: go.yaml.in/yaml decode.go
    means: config-invalid
    pattern: '\byaml: line (?P<lineNumber>\d+): (?:did not find|mapping values are not|could not find|found (?:character|a tab|unexpected|unknown))'
    remedy: >-
      The file is not valid YAML at or just before that line, counted from the start of the file and not of its ConfigMap. Look at the
      indentation and quoting.
    matches: ['error loading config: yaml: line 12: did not find expected key']
    rejects: ['loaded config.yaml: 12 lines']
