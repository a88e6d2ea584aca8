# What any program can pass on from the loader, the C library and OpenSSL. It sorts late, so that particular programs win.
signatures:
  - program: the dynamic loader
    source: the strings of glibc 2.36 and musl 1.2
    means: image-incomplete
    pattern: '(?:error while loading shared libraries|ImportError|OSError|Error): (?P<module>\S+): cannot open shared object file: No such|Error loading shared library (?P<module>\S+): No such'
    remedy: >-
      The library is not in the image. Install it in the final stage of the build; a GPU's driver libraries come instead from the node,
      through the RuntimeClass and a GPU request.
    matches:
      - '/app/server: error while loading shared libraries: libssl.so.3: cannot open shared object file: No such file or directory'
      - 'Error loading shared library libstdc++.so.6: No such file or directory (needed by /app/server)'
    rejects:
      - >-
        W dso_loader.cc:64] Could not load dynamic library 'libcudart.so.11.0'; dlerror: libcudart.so.11.0: cannot open shared object
        file: No such file
  - program: the dynamic loader
    source: the strings of glibc 2.36 and musl 1.2
    means: image-incomplete
    pattern: ': version .(?P<module>(?:GLIBC|GLIBCXX|CXXABI|OPENSSL)_[\d.]+)'' not found'
    remedy: >-
      The program was built on a newer system than the image that runs it. Use the same release in both stages of the build, or link it
      statically.
    matches: ["/app/server: /lib/x86_64-linux-gnu/libc.so.6: version `GLIBC_2.34' not found (required by /app/server)"]
    rejects: ['/app/server: /lib/libcurl.so.4: no version information available (required by /app/server)']
  - program: the dynamic loader
    source: the strings of glibc 2.36 and musl 1.2
    means: image-incomplete
    pattern: 'Error relocating (?P<module>\S+): \S+: symbol not found|symbol lookup error: (?P<module>\S+): undefined symbol'
    remedy: >-
      The program was built against other libraries than the image has, often for glibc and run on Alpine. Build and run it on the same
      base.
    matches: ['Error relocating /app/server: __fprintf_chk: symbol not found']
    rejects: ['Reading symbols from /app/server']
  - program: glibc
    source: the strings of glibc 2.36; Red Hat's variant as public reports quote it
    means: cpu-unsupported
    pattern: 'CPU ISA level is lower than required|Fatal glibc error: CPU does not support x86-64-v\d'
    remedy: >-
      The image needs a newer processor than the node shows. Give the node's virtual machine the host's CPU type, or use an image on an
      older base.
    matches: ['Fatal glibc error: CPU does not support x86-64-v2', '/lib64/libc.so.6: CPU ISA level is lower than required']
    rejects: ['x86-64-v2 (supported, searched)']
  - program: the C library
    source: the strings of glibc 2.36, with the prefixes of shells, Go, Python and Node.js
    means: cpu-unsupported
    pattern: '(?:^|\d +)Illegal instruction(?: +\(core dumped\)|$)'
    remedy: >-
      The program used an instruction that this processor lacks, most often AVX. Give the node's virtual machine the host's CPU type, or
      use a build that does without.
    matches: ['/entrypoint.sh: line 9:    27 Illegal instruction     (core dumped) mongod']
    rejects: ['WARNING: An illegal reflective access operation has occurred']
  - program: the C library
    source: the strings of glibc 2.36, with the prefixes of shells, Go, Python and Node.js
    means: disk-full
    pattern: '(?:write|mkdir|open|sync|fallocate|truncate) (?P<path>/[^\s:]+): no space left on device|No space left on device(?:, \w+|:| :) ''(?P<path>/[^'']+)''|[''"](?P<path>/[^''"\s]+)\\?[''"][^/]*No space left on device|\s(?P<path>/[\w./@+-]*\w)[^/]*No space left on device|(?i:no space left on device|disk quota exceeded)'
    unless: '(?i)inotify|watch|/sys/fs/cgroup|semget|shmget|keyring|\bbpf\b|shared memory segment'
    remedy: >-
      The file system is out of space or of inodes. Expand the claim or free space on it; if the path is on no volume, it is the node's
      disk.
    matches:
      - 'write /data/wal/000012: no space left on device'
      - "OSError: [Errno 28] No space left on device: '/data/out.csv'"
      - 'java.io.IOException: No space left on device'
    rejects:
      - 'inotify_add_watch /var/log: no space left on device'
      - "ENOSPC: System limit for number of file watchers reached, watch '/app'"
  - program: the C library
    source: the strings of glibc 2.36, with the prefixes of shells, Go, Python and Node.js
    means: system-limit
    pattern: '(?:accept4?(?:\(\))?(?: failed \(24)?|socket|SocketException|IOException|EMFILE): [Tt]oo many open files|\[Errno 24\] Too many open files'
    unless: '(?i)inotify|watch'
    remedy: >-
      The process has used up its file descriptors, usually through connections that it never closes. The limit comes from the node's
      container runtime, and a pod has no field for it.
    matches: ['http: Accept error: accept tcp [::]:8080: accept4: too many open files; retrying in 1s']
    rejects: ['failed to create fsnotify watcher: too many open files']
  - program: the C library
    source: the strings of glibc 2.36, with the prefixes of shells, Go, Python and Node.js
    means: system-limit
    pattern: '(?:fork(?:: retry)?|pthread_create failed): Resource temporarily unavailable'
    remedy: >-
      The pod has reached the kubelet's podPidsLimit, or the node is out of process ids. Look for children that are never reaped before
      raising the limit.
    matches: ['/entrypoint.sh: fork: retry: Resource temporarily unavailable']
    rejects: ['recv() failed (11: Resource temporarily unavailable)']
  - program: OpenSSL
    source: the strings of OpenSSL 3.0 and libcurl 7.88
    means: tls
    pattern: 'certificate verify failed(?:: | \()(?:unable to get local issuer|self.signed certificate)|SSL certificate problem: (?:unable to get local issuer|self.signed certificate)'
    remedy: >-
      It does not trust the authority that signed the server's certificate. Mount that authority's certificate and name it in
      SSL_CERT_FILE or the client's own setting.
    matches:
      - 'ssl.SSLCertVerificationError: [SSL: CERTIFICATE_VERIFY_FAILED] certificate verify failed: unable to get local issuer certificate'
    rejects: ['certificate verify failed: certificate has expired']
  - program: OpenSSL
    source: the strings of OpenSSL 3.0 and libcurl 7.88
    means: tls
    pattern: 'certificate verify failed(?:: | \()(?:[Hh]ostname|IP address) mismatch'
    remedy: >-
      The server's certificate is not for the name that was dialled. Call it by a name in the certificate, or add the Service's name to
      the certificate.
    matches: ["certificate verify failed: Hostname mismatch, certificate is not valid for 'db'. (_ssl.c:1006)"]
    rejects: ["InsecureRequestWarning: Unverified HTTPS request is being made to host 'db'."]
  - program: OpenSSL
    source: the strings of OpenSSL 3.0 and libcurl 7.88
    means: tls
    pattern: '(?:SSL routines:\w*:|WRONG_VERSION_NUMBER\] )wrong version number'
    unless: 'while SSL handshaking, client|accept'
    remedy: Despite the words, it speaks TLS to a port that answers in plain text. Correct the scheme or the port, also of any proxy.
    matches: ['ssl.SSLError: [SSL: WRONG_VERSION_NUMBER] wrong version number (_ssl.c:1006)']
    rejects: ['SSL_do_handshake() failed (SSL: error:0A00010B:SSL routines::wrong version number) while SSL handshaking, client: 10.0.0.9']
  - program: OpenSSL
    source: the strings of OpenSSL 3.0 and libcurl 7.88
    means: tls
    pattern: 'routines:\w*:key values mismatch'
    remedy: >-
      The key does not belong to the certificate. Put both of one issue in the Secret, with the server's own certificate first in the
      chain.
    matches: ['SSL_CTX_use_PrivateKey("/tls/tls.key") failed (SSL: error:05800074:x509 certificate routines::key values mismatch)']
    rejects: ['built with OpenSSL 3.0.11']
  - program: OpenSSL
    source: the strings of OpenSSL 3.0 and libcurl 7.88
    means: tls
    pattern: '(?:routines:\w*:|\] )(?:unsafe legacy renegotiation disabled|dh key too small|ee key too small)'
    remedy: >-
      The image's OpenSSL refuses a weak key or an old handshake that earlier images took. Update the server or the certificate rather
      than lower the security level.
    matches: ['ssl.SSLError: [SSL: DH_KEY_TOO_SMALL] dh key too small (_ssl.c:1006)']
    rejects: ['Secure Renegotiation IS supported']
  - program: Bash
    source: the output of Bash 5.2
    means: config-invalid
    pattern: '(?P<file>[^\s:]+): line (?P<lineNumber>\d+): \$''[^'']*\\r'': command not found'
    remedy: The script has Windows line endings. Convert it, in the image or in its ConfigMap.
    matches: ['/entrypoint.sh: line 3: $''\r'': command not found']
    rejects: ['/entrypoint.sh: line 3: gunicorn: command not found']
  - program: the C library
    source: getopt_long of glibc 2.36, in the output of memcached and uWSGI; musl's src/misc/getopt_long.c
    means: flag-unknown
    pattern: '^\S+: unrecognized option(?: ''(?P<flag>--[\w-]+)|: (?P<flag>[\w-]+)$)'
    remedy: The program in this image has no such flag. Check its spelling, and whether this version or BusyBox's build of the tool has it.
    matches: ['memcached: unrecognized option ''--max-conections=5''', 'sleep: unrecognized option: forever']
    rejects: ['WARN config: unrecognized option ''colour'', ignoring']
