# Web servers, proxies and the cluster's DNS.
signatures:
  - program: nginx
    source: the strings of nginx 1.22
    means: config-invalid
    pattern: '\[emerg\] .*unknown directive \\?"(?P<key>[^"\\]+)\\?" in (?P<file>\S+):(?P<lineNumber>\d+)'
    remedy: The directive is misspelt, or its module is not in this image. Correct that line, and look for a missing semicolon above it.
    matches: ['2026/03/01 10:00:00 [emerg] 1#1: unknown directive "proxy_passs" in /etc/nginx/conf.d/default.conf:7']
    rejects:
      - 'nginx: [warn] the "listen ... http2" directive is deprecated, use the "http2" directive instead in /etc/nginx/conf.d/a.conf:2'
  - program: nginx
    source: the strings of nginx 1.22
    means: config-invalid
    pattern: '\[emerg\] .*\\?"(?P<key>\w+)\\?" directive is not allowed here in (?P<file>\S+):(?P<lineNumber>\d+)|no "events" section in configuration'
    remedy: >-
      The file is probably mounted in the wrong place: nginx.conf needs events and http blocks, and a file in conf.d must have neither.
    matches: ['nginx: [emerg] "server" directive is not allowed here in /etc/nginx/nginx.conf:1']
    rejects:
      - >-
        nginx: [warn] the "user" directive makes sense only if the master process runs with super-user privileges, ignored in
        /etc/nginx/nginx.conf:2
  - program: nginx
    source: the strings of nginx 1.22
    means: config-invalid
    pattern: '\[emerg\] .*unknown \\?"(?P<key>\w+)\\?" variable'
    remedy: >-
      nginx does not read the environment, and takes this for a variable of its own. Mount the file as a template for the image to fill
      in, and set the variable.
    matches: ['nginx: [emerg] unknown "backend_url" variable']
    rejects: ['[warn] 29#29: *1 using uninitialized "tenant" variable']
  - program: nginx
    source: the strings of nginx 1.22
    means: config-invalid
    pattern: '\[emerg\] .*(?:duplicate location|a duplicate default server|directive is duplicate).* in (?P<file>\S+):(?P<lineNumber>\d+)'
    remedy: Two places set the same thing, often a mounted file and the image's own default.conf, or two Ingresses' snippets. Remove one.
    matches: ['nginx: [emerg] a duplicate default server for 0.0.0.0:80 in /etc/nginx/conf.d/shop.conf:2']
    rejects: ['nginx: [warn] conflicting server name "shop" on 0.0.0.0:80, ignored']
  - program: nginx
    source: the strings of nginx 1.22
    means: config-invalid
    pattern: '\[emerg\] .*(?:unexpected (?:end of file|\\?")|invalid (?:number of arguments|port|URL prefix|parameter)|is not terminated by).* in (?P<file>\S+):(?P<lineNumber>\d+)'
    remedy: >-
      Correct that line or the one before it. If the file comes from a template, a variable that is empty or holds a tcp:// address may
      have been put there.
    matches:
      - 'nginx: [emerg] unexpected "}" in /etc/nginx/conf.d/default.conf:9'
      - 'nginx: [emerg] invalid number of arguments in "proxy_pass" directive in /etc/nginx/conf.d/default.conf:7'
    rejects: ['nginx: [emerg] host not found in upstream "api" in /etc/nginx/conf.d/default.conf:7']
  - program: nginx
    source: the strings of nginx 1.22
    means: config-invalid
    pattern: '\[emerg\] .*could not build \w+, you should increase (?P<key>\w+)'
    remedy: A name is too long for the table's default size. Double the setting that the message names.
    matches: ['nginx: [emerg] could not build server_names_hash, you should increase server_names_hash_bucket_size: 64']
    rejects: ['nginx: [warn] could not build optimal types_hash, you should increase either types_hash_max_size: 1024']
  - program: nginx
    source: the strings of nginx 1.22
    means: tls
    pattern: '\[emerg\] .*cannot load certificate (?:key )?\\?"(?P<path>[^"\\]+)'
    unless: 'Permission denied'
    remedy: The file is absent or is not PEM. Compare the path with the Secret's mount, whose keys are usually tls.crt and tls.key.
    matches: ['nginx: [emerg] cannot load certificate "/etc/tls/cert.pem": BIO_new_file() failed']
    rejects: ['nginx: [warn] "ssl_stapling" ignored, issuer certificate not found for certificate "/etc/tls/tls.crt"']
  - program: nginx
    source: the strings of nginx 1.22
    means: config-invalid
    pattern: 'no resolver defined to resolve \S'
    remedy: >-
      A proxy_pass with a variable needs a resolver directive. Give it the cluster's DNS, and use the Service's full name, since nginx
      ignores search domains.
    matches: ['[error] 29#29: *1 no resolver defined to resolve api.shop.svc.cluster.local, client: 10.42.0.1']
    rejects: ['[notice] 1#1: start worker processes']
  - program: nginx
    source: the strings of nginx 1.22
    means: system-limit
    pattern: 'upstream sent too big header while reading'
    remedy: >-
      The backend's response headers, often cookies, do not fit nginx's buffer, and the client gets a 502. Raise proxy_buffer_size, or the
      Ingress's annotation for it.
    matches: ['[error] 29#29: *1 upstream sent too big header while reading response header from upstream, client: 10.42.0.1']
    rejects: ['[warn] 29#29: *1 an upstream response is buffered to a temporary file while reading upstream']
  - program: nginx
    source: the strings of nginx 1.22
    means: system-limit
    pattern: '\d+ worker_connections are not enough'
    remedy: >-
      Each worker has all the connections that it may hold. Look for a slow backend or a proxy that calls itself, then raise
      worker_connections or add replicas.
    matches: ['[alert] 29#29: 1024 worker_connections are not enough']
    rejects: ['[notice] 1#1: getrlimit(RLIMIT_NOFILE): 1048576:1048576']
  - program: ingress-nginx
    source: ingress-nginx cmd/nginx/main.go
    means: value-invalid
    pattern: '[Nn]o service with name (?P<value>\S+) found'
    remedy: The Service named by --publish-service or --default-backend-service does not exist. Create it, or correct the flag.
    matches: ['F0301 10:00:00.000000 7 main.go:83] No service with name ingress-nginx-controller found in namespace ingress-nginx']
    rejects: ['I0301 10:00:00.000000 7 main.go:86] "Valid default backend" service="ingress-nginx/backend"']
  - program: HAProxy
    source: the strings of HAProxy 2.6
    means: config-invalid
    pattern: '\[(?P<file>[^\s:\]]+):(?P<lineNumber>\d+)\] ?: Missing LF on last line'
    unless: '\[WARNING\]'
    remedy: The file must end with a newline, which a ConfigMap value written with |- lacks. Write it with a plain | instead.
    matches:
      - '[ALERT]    (1) : config : parsing [/usr/local/etc/haproxy/haproxy.cfg:21]: Missing LF on last line, file might have been truncated at position 30.'
    rejects:
      - '[WARNING] 060/100000 (1) : parsing [/etc/haproxy.cfg:21]: Missing LF on last line, file might have been truncated at position 30.'
  - program: HAProxy
    source: the strings of HAProxy 2.6
    means: config-invalid
    pattern: '\[ALERT\].*parsing \[(?P<file>[^\s:\]]+):(?P<lineNumber>\d+)\] ?: (?:unknown keyword ''(?P<key>[^'']+)'')?'
    unless: 'could not resolve|Missing LF'
    remedy: Correct that line. If only the image changed, the new version may have dropped the keyword.
    matches: ["[ALERT]    (1) : config : parsing [/etc/haproxy.cfg:12] : unknown keyword 'reqadd' in 'frontend' section"]
    rejects:
      - "[WARNING]  (1) : config : parsing [/etc/haproxy.cfg:12] : a 'http-request' rule placed after a 'use_backend' rule will still be processed before."
  - program: HAProxy
    source: the strings of HAProxy 2.6
    means: system-limit
    pattern: 'Cannot raise FD limit to \d+|Not enough memory to allocate \d+ entries for fdtab'
    unless: '\[WARNING\]'
    remedy: >-
      HAProxy sizes itself by maxconn or, without it, by the runtime's limit on open files. Set a maxconn in the global section that the
      limit allows.
    matches: ['[ALERT]    (1) : [haproxy.main()] Cannot raise FD limit to 2000031, limit is 1048576.']
    rejects: ['[NOTICE]   (1) : New worker (8) forked']
  - program: Apache httpd
    source: the strings of httpd 2.4
    means: config-invalid
    pattern: 'Syntax error on line (?P<lineNumber>\d+) of (?P<file>[^\s:]+):'
    remedy: The next line says what is wrong. An invalid command usually belongs to a module that is not loaded.
    matches: ['AH00526: Syntax error on line 12 of /usr/local/apache2/conf/httpd.conf:']
    rejects: ["AH00558: httpd: Could not reliably determine the server's fully qualified domain name"]
  - program: Apache httpd
    source: the strings of httpd 2.4
    means: config-invalid
    pattern: 'Configuration error: (?:More than one|No) MPM loaded'
    remedy: Exactly one MPM module must be loaded. A volume mounted over the configuration folder often hides the image's own files.
    matches: ['AH00534: httpd: Configuration error: No MPM loaded.']
    rejects: ['[mpm_event:notice] AH00489: Apache/2.4.62 (Unix) configured -- resuming normal operations']
  - program: Apache httpd
    source: the strings of httpd 2.4
    means: system-limit
    pattern: 'server reached MaxRequestWorkers setting'
    remedy: >-
      Every worker is busy, so requests and probes wait. Look for a slow backend, then raise the setting as far as the memory limit
      allows, or add replicas.
    matches: ['[mpm_event:error] AH00484: server reached MaxRequestWorkers setting, consider raising the MaxRequestWorkers setting']
    rejects: ["[core:notice] AH00094: Command line: 'httpd -D FOREGROUND'"]
  - program: Envoy
    source: excerpts of its source
    means: image-incomplete
    pattern: 'Didn''t find a registered implementation for (?:name: |type: )?''(?P<module>[^'']+)'''
    remedy: >-
      This build of Envoy has no such extension, or no longer knows it by that name. Give the filter its typed_config, or use an image
      that has it.
    matches:
      - >-
        [critical][main] error initializing configuration '/etc/envoy.yaml': Didn't find a registered implementation for name:
        'envoy.router'
    rejects: ['[info][main] statically linked extensions:']
  - program: Envoy
    source: excerpts of its source
    means: config-invalid
    pattern: 'error initializing config(?:uration)? ''\s*(?P<file>[^''\s]*)'
    remedy: The rest of the line names the field at fault. Correct the bootstrap file; fields of the old v2 API are no longer accepted.
    matches: ["[critical][main] error initializing configuration '/etc/envoy/envoy.yaml': Protobuf message has unknown fields"]
    rejects: ['[info][main] initializing epoch 0 (base id=0, hot restart version=11.104)']
  - program: Traefik
    source: the strings of Traefik 3
    means: config-invalid
    pattern: 'field not found, node: (?P<key>\w+)'
    remedy: >-
      This version has no such option; version 3 dropped several of version 2's. Remove it from the arguments or the file, or use the
      chart that goes with the image.
    matches: ['command traefik error: failed to decode configuration from flags: field not found, node: pilot']
    rejects: ['INF Configuration loaded from flags.']
  - program: Traefik
    source: the strings of Traefik 3
    means: config-invalid
    pattern: 'permissions \d+ for (?P<file>\S+) are too open, please use 600'
    remedy: The pod's fsGroup widens the mode of the ACME file, and Traefik then issues no certificates. Set it to 600 in an init container.
    matches:
      - >-
        ERR The ACME resolve is skipped from the resolvers list error="unable to get ACME account: permissions 660 for /data/acme.json are
        too open, please use 600"
    rejects: ['INF Testing certificate renew... providerName=le.acme']
  - program: Caddy
    source: the strings of Caddy 2.6
    means: config-invalid
    pattern: 'adapting config using \w+: (?:(?P<file>[^\s:]+):(?P<lineNumber>\d+))?'
    remedy: Correct the Caddyfile. A directive that is not recognised may need a plugin that this image lacks.
    matches: ['Error: adapting config using caddyfile: /etc/caddy/Caddyfile:4: unrecognized directive: rate_limit']
    rejects: ['{"level":"info","msg":"adapted config to JSON","adapter":"caddyfile"}']
  - program: CoreDNS
    source: the strings of CoreDNS
    means: config-invalid
    pattern: '(?P<file>[^\s:]+):(?P<lineNumber>\d+) - Error during parsing: (?:Unknown directive ''(?P<key>[^'']+)'')?'
    remedy: >-
      Correct that line of the Corefile. After an upgrade, look for what was removed, such as proxy, now forward, and the upstream option.
    matches: ["/etc/coredns/Corefile:10 - Error during parsing: Unknown directive 'proxy'"]
    rejects: ['[WARNING] No files matching import glob pattern: /etc/coredns/custom/*.server']
  - program: CoreDNS
    source: the strings of CoreDNS
    means: config-invalid
    pattern: 'plugin/forward: (?:no nameservers found|not an IP address or file)'
    remedy: >-
      The forward plugin needs addresses, or a file that lists some. Give it addresses, or repair the resolv.conf that the kubelet hands
      to the pod.
    matches: ['plugin/forward: no nameservers found']
    rejects: ['[INFO] plugin/reload: Running configuration SHA512 = 1f']
  - program: CoreDNS
    source: the strings of CoreDNS
    means: config-invalid
    pattern: 'this plugin can only be used once per Server Block|cannot serve \S+ - it is already defined'
    remedy: A plugin or a zone appears twice, perhaps once through an imported file. Merge the two.
    matches: ['plugin/hosts: this plugin can only be used once per Server Block']
    rejects: ['[INFO] Reloading complete']
  - program: Varnish
    source: the output of Varnish 7.1
    means: config-invalid
    pattern: '^Found: ''(?P<key>[^'']+)'' at$'
    remedy: The VCL does not compile. The lines below this one in the log give the file, the line and the place in it.
    matches: ['Found: ''max_conections'' at']
    rejects: ['Found: 3 backends']
