# How runtimes render a system call that failed. The group errno is the text of strerror(3), and path the file.
meanings:
  - {name: bind, meaning: "It could not listen, for the reason errno"}
  - {name: port-taken, meaning: Its port is taken}
  - {name: call, meaning: "A call failed for the reason errno, on path if that is given"}
  - {name: denied, meaning: It may not use the file path}
  - {name: not-owner, meaning: Another user owns the folder path}
  - {name: missing, meaning: It finds no file of settings}
  - {name: absent, meaning: "The file path is not there, whatever it is for"}
  - {name: read-only, meaning: The file path is on a read-only file system}
  - {name: no-temp, meaning: No folder for temporary files can be written}
signatures:
  - program: Go
    source: go src/net/net.go, OpError
    means: bind
    pattern: 'listen (?:tcp|udp)[46]? \S*: bind: (?P<errno>(?i:Permission denied|Address (?:already )?in use))'
    matches: ['listen tcp :80: bind: permission denied']
    rejects: ['listen unix /run/app.sock: bind: permission denied']
  - program: Node.js
    source: the output of Node.js 20
    means: bind
    pattern: 'listen E[A-Z]+: (?P<errno>(?i:Permission denied|Address (?:already )?in use)) [^/\s]'
    matches: ['Error: listen EADDRINUSE: address already in use :::8080']
    rejects: ['Error: listen EADDRINUSE: address already in use /run/app.sock']
  - program: nginx, Apache httpd, HAProxy and Ruby
    source: as public repositories and reports quote it
    means: bind
    pattern: 'bind\(\) to [\d\[]\S* failed \(\d+: (?P<errno>(?i:Permission denied|Address (?:already )?in use))|\(\d+\)(?P<errno>(?i:Permission denied|Address (?:already )?in use)): (?:AH\d+: )?make_sock|cannot bind (?:\w+ )?socket \((?P<errno>(?i:Permission denied|Address (?:already )?in use))|(?P<errno>(?i:Permission denied|Address (?:already )?in use)) - bind\(2\) for \S+(?: port|:\d)'
    matches:
      - '[emerg] 1#1: bind() to 0.0.0.0:80 failed (13: Permission denied)'
      - '(13)Permission denied: AH00072: make_sock: could not bind to address [::]:80'
      - 'cannot bind socket (Permission denied) for [0.0.0.0:80]'
      - 'Address already in use - bind(2) for "0.0.0.0" port 3000'
    rejects: ['bind() to unix:/run/nginx.sock failed (98: Address already in use)']
  - program: Java and .NET
    source: as public repositories and reports quote it
    means: bind
    pattern: '(?:BindException|SocketException(?: \(\d+\))?|AddressInUseException): (?P<errno>(?i:Permission denied|Address (?:already )?in use))'
    unless: 'in use: connect|denied:? \(?connect'
    matches:
      - 'java.net.BindException: Address already in use'
      - 'System.Net.Sockets.SocketException (13): Permission denied'
    rejects:
      - 'java.net.BindException: Cannot assign requested address'
      - 'java.net.BindException: Address already in use: connect'
  - program: libc
    source: perror(3); the strings of PostgreSQL 15
    means: bind
    pattern: '(?i:\b(?:bind|listen)(?:ing)?\b)(?:[^/]|//)*[:(] ?(?P<errno>(?i:Permission denied|Address (?:already )?in use))'
    unless: '(?i)ldap|mount|unix|\.sock\b|/(?:bind|listen)|rpc error|queue|channel'
    matches:
      - 'httpd: bind: Permission denied'
      - 'could not bind IPv4 address "0.0.0.0": Address already in use'
      - 'error while attempting to bind on address (''0.0.0.0'', 80): permission denied'
    rejects:
      - 'open: /etc/bind/named.conf: permission denied'
      - 'LDAP bind failed: permission denied'
  - program: libc
    source: strerror(3), in the output of MariaDB, MongoDB, Mosquitto, Squid, Varnish and aiohttp
    means: bind
    pattern: '(?:: |\) |\] |\(|^)(?P<errno>(?i:Address already in use))(?:$|[^\w ]| [^a-z]| for )'
    unless: '(?i)\b(?:connect|dial|ipam|allocat\w+|assign\w*|e-?mail|MAC|IP address|RTNETLINK|netlink)\b|unix|\.sock\b|rpc error'
    matches:
      - 'OSError: [Errno 98] Address already in use'
      - 'Error: Could not get socket :8080: Address already in use'
      - 'commBind Cannot bind socket FD 10 to [::]:8080: (98) Address already in use'
      - 'Error setting up transport layer: 0.0.0.0:8080 :: caused by :: setup bind :: caused by :: Address already in use'
    rejects:
      - 'dial tcp 10.96.0.50:5432: address already in use'
      - 'signup failed: email address already in use'
      - 'failed to allocate 10.244.1.7: address already in use'
  - program: Erlang
    source: the output of RabbitMQ 4.2
    means: port-taken
    pattern: '\beaddrinuse\b'
    matches: ['{listen_error,{acceptor,{0,0,0,0},5672},eaddrinuse}']
  - program: Erlang
    source: the output of RabbitMQ 4.2
    means: denied
    pattern: '[''"](?P<path>/[^''"\s]+)[''"][:,] ?eacces\b'
    matches: ['Failed to create cookie file ''/data/.erlang.cookie'': eacces']
  - program: Erlang
    source: the output of RabbitMQ 4.2
    means: read-only
    pattern: '[''"](?P<path>/[^''"\s]+)[''"][:,] ?erofs\b'
    matches: ['Failed to create cookie file ''/data/.erlang.cookie'': erofs']
    rejects: ['mounting ''/dev/loop0'' as erofs']
  - program: Spring Boot, Gunicorn, Flask, MinIO and Node.js before 12
    source: the output of Gunicorn, Flask and MinIO; the others as public repositories and reports quote it
    means: port-taken
    pattern: '[Pp]ort (?:\d+ )?(?:is|was) (?:already )?in use|Connection in use: \(|listen EADDRINUSE:? \S*:\d'
    matches:
      - 'Web server failed to start. Port 8080 was already in use.'
      - '[ERROR] Connection in use: (''0.0.0.0'', 8000)'
    rejects:
      - 'Database may be already in use: null'
      - 'the name relay@127.0.0.1 seems to be in use by another Erlang node'
  - program: Python
    source: as public repositories and reports quote it
    means: no-temp
    pattern: 'No usable temporary directory found in \[.(?P<path>/\w+)'
    matches: ['FileNotFoundError: [Errno 2] No usable temporary directory found in [''/tmp'', ''/var/tmp'']']
    rejects: ['removing temporary directory /tmp/x']
  - program: Python
    source: the output of Python 3.11
    means: call
    pattern: '\[Errno \d+\] (?P<errno>[A-Za-z][a-z-]*(?: [a-z]+)+)(?:: b?\\?[''"](?P<path>[^''"\\]+))?'
    matches:
      - 'PermissionError: [Errno 13] Permission denied: ''/data/db'''
    rejects: ['Google::Gax::PermissionDeniedError: 7:Permission denied on ''locations/north-1''']
  - program: Node.js
    source: the output of Node.js 20
    means: call
    pattern: '\bE[A-Z]+: (?P<errno>(?i:Permission denied|Operation not permitted|Read-only file ?system|No such file or directory)), \w+(?: \\?''(?P<path>[^''\\]+))?'
    matches: ['Error: EROFS: read-only file system, mkdir ''/app/tmp''']
    rejects: ['Error: spawn git ENOENT']
  - program: Go
    source: go src/io/fs/fs.go, PathError
    means: call
    pattern: '\b(?:(?:open|openat|l?stat|chmod|l?chown|rename|remove|unlinkat|symlink|chdir|(?:listen|dial) unix) (?P<path>[^\s:"'']*[/.][^\s:"'']*)|mkdir (?P<path>[^\s:"'']+))(?: [^\s:]+)?: (?:bind: |connect: )?(?P<errno>(?i:Permission denied|Operation not permitted|Read-only file ?system|No such file or directory))'
    unless: '(?i)rpc error|publickey|(?:code|status)\W{0,3}40[13]\b|denied (?:for|to|on) |\b(?:GET|PUT|POST) \S*/'
    matches:
      - 'mkdir /data/loki: permission denied'
      - 'open config.yaml: no such file or directory'
    rejects:
      - 'failed to read secret: permission denied'
      - 'pq: permission denied for table orders'
  - program: Ruby
    source: as public repositories and reports quote it
    means: call
    pattern: '(?P<errno>Permission denied|Operation not permitted|Read-only file ?system|No such file or directory) (?:@ \w+ )?- (?P<path>[^\s(]+)'
    matches: ['Errno::EROFS: Read-only file system @ dir_s_mkdir - /tmp/bundler']
  - program: Java
    source: as public repositories and reports quote it
    means: call
    pattern: 'FileNotFoundException: (?P<path>\S+) \((?P<errno>Permission denied|Operation not permitted|Read-only file ?system|No such file or directory)\)|java\.io\.IOException: (?P<errno>Permission denied|Operation not permitted|Read-only file ?system|No such file or directory)$'
    matches: ['java.io.FileNotFoundException: logs/app.log (Permission denied)']
    rejects: ['java.io.FileNotFoundException: class path resource [a.xml] cannot be opened']
  - program: Apache httpd, MySQL and .NET
    source: as public repositories and reports quote it
    means: call
    pattern: '\(\d+\)(?P<errno>Permission denied|Operation not permitted|Read-only file ?system|No such file or directory): .*\s(?P<path>/[\w./-]*\w)|''(?P<path>[^'']+)'' \((?:Errcode:|OS errno) \d+ [-"] ?(?P<errno>Permission denied|Operation not permitted|Read-only file ?system|No such file or directory)|IOException: (?P<errno>Permission denied|Operation not permitted|Read-only file ?system|No such file or directory) : ''(?P<path>[^'']+)'
    matches:
      - '(13)Permission denied: AH00091: httpd: could not open error log file /var/log/error_log.'
      - 'mysqld: Can''t create/write to file ''/var/lib/mysql/is_writable'' (Errcode: 13 - Permission denied)'
      - 'System.IO.IOException: Read-only file system : ''/app/keys'''
  - program: a shell
    source: the output of bash 5.2, dash and BusyBox 1.35
    means: call
    pattern: '^\S+: (?:\.: )?(?:line )?\d+: (?:exec: |(?:can''t|cannot) (?:create|open) )?''?(?P<path>[^\s:'']+)''?: (?P<errno>Permission denied|Operation not permitted|Read-only file ?system|No such file or directory)'
    matches: ['/entrypoint.sh: line 4: app.log: Permission denied']
  - program: libc
    source: perror(3); nginx and PHP as public repositories and reports quote it
    means: call
    pattern: '(?:^|[\s''"‘(=\[])(?P<path>/[\w.@+-][\w./@+-]*)[''"’]?: (?P<errno>(?i:Permission denied|Operation not permitted|Read-only file ?system|No such file or directory))|[\s''"‘(=\[](?P<path>/[\w.@+-][\w./@+-]*)[^/]*[:(] ?(?P<errno>Permission denied|Operation not permitted|Read-only file ?system|No such file or directory)'
    unless: '(?i)rpc error|publickey|(?:code|status)\W{0,3}40[13]\b|denied (?:for|to|on) |\b(?:GET|PUT|POST) \S*/'
    matches:
      - 'touch: /data/db.lock: Permission denied'
      - 'mkdir() "/var/cache/nginx/client_temp" failed (13: Permission denied)'
      - 'file_put_contents(/app/cache/a): Failed to open stream: Permission denied'
    rejects:
      - 'git@github.com: Permission denied (publickey).'
      - 'can not modify /etc/nginx/conf.d/default.conf (read-only file system?)'
      - 'open() "/html/a.ico" failed (2: No such file or directory), request: "GET /a.ico HTTP/1.1"'
  - program: libc
    source: perror(3); Redis and gosu as public repositories and reports quote it
    means: call
    pattern: '(?:(?i:\b(?:file|directory|mkdir|touch|chown|chmod|chdir)\b).*|\b(?:set(?:res|re|e)?[ug]id|(?:set|init)groups)\b.*): (?P<errno>Permission denied|Operation not permitted|Read-only file ?system|No such file or directory)|failed switching to \S+: (?P<errno>operation not permitted)'
    unless: '(?i)rpc error|publickey|(?:code|status)\W{0,3}40[13]\b|denied (?:for|to|on) |\b(?:GET|PUT|POST) \S*/'
    matches:
      - 'Fatal error: can''t open the RDB file dump.rdb for reading: Permission denied'
      - 'su-exec: setgroups: Operation not permitted'
    rejects:
      - 'FATAL: permission denied to create extension "postgis"'
      - 'pthread_create failed: Operation not permitted'
  - program: libc
    source: strerror(3) beside a path, in the output of MongoDB, MySQL and Squid
    means: call
    pattern: '(?:^|[\s''"‘(=\[:])(?P<path>\.?/[\w.@+-][\w./@+-]*)[^/]*?(?P<errno>Permission denied|Operation not permitted|Read-only file ?system|No such file or directory)|(?P<errno>Permission denied|Operation not permitted|Read-only file ?system|No such file or directory)(?: \[[^\]]*\]| \([^)]*\))?[:,]? (?:- )?[''"‘(]?(?P<path>\.?/[\w.@+-][\w./@+-]*)'
    unless: '(?i)rpc error|publickey|(?:code|status)\W{0,3}40[13]\b|\b40[13] |denied (?:for|to|on|by) |\b(?:GET|PUT|POST) \S*/|\b(?:URL|endpoint|route|znode)\b'
    matches:
      - 'FATAL: failed to open /data/db/squid.pid: (13) Permission denied'
      - 'mysqld: File ''./binlog.index'' not found (OS errno 30 - Read-only file system)'
      - 'boost::filesystem::create_directory: Permission denied [system:13]: "/data/db/journal"'
    rejects: ['Permission denied: user has no role for endpoint /admin/users', 'request to /v1/secret failed with 403 Permission denied']
  - program: libc
    source: strerror(3) after a verb, in the output of Redis and beanstalkd
    means: call
    pattern: '(?i:(?:can''t|cannot|could not|failed to|unable to) (?:open|create|write)\b)[^:/]*: (?P<errno>Permission denied|Read-only file ?system)|: (?:open|mkdir|creat)(?:\(\))?: (?P<errno>Permission denied|Read-only file ?system)'
    unless: '(?i)rpc error|\b(?:socket|queue|topic|bucket|table|index|stream|session|channel)\b'
    matches: ['Can''t open or create append-only dir appendonlydir: Read-only file system']
    rejects: ['could not create topic orders: Permission denied', 'failed to open raw socket: Permission denied']
  - program: Rust
    source: as public repositories and reports quote it
    means: call
    pattern: '(?P<errno>[A-Za-z][a-z-]*(?: [a-z]+)+) \(os error \d+\)|Os \{ code: \d+, kind: \w+, message: "(?P<errno>[^"]+)'
    matches:
      - 'Error: Permission denied (os error 13)'
      - 'Os { code: 13, kind: PermissionDenied, message: "Permission denied" }'
    rejects: ['status: PermissionDenied, message: "no access"']
  - program: Java and .NET
    source: as public repositories and reports quote it
    means: denied
    pattern: 'AccessDeniedException: (?P<path>\.?/[^\s"\\]*)|Access to the path ''(?P<path>[^'']+)'' is denied'
    matches:
      - 'java.nio.file.AccessDeniedException: /usr/share/elasticsearch/data/nodes'
      - 'System.UnauthorizedAccessException: Access to the path ''/app/keys'' is denied.'
    rejects:
      - 'AccessDeniedException: User: arn:aws:iam::1:role/a is not authorized'
      - 'org.springframework.security.access.AccessDeniedException: Access is denied'
  - program: PostgreSQL
    source: the strings of PostgreSQL 15
    means: not-owner
    pattern: 'data directory "(?P<path>[^"]+)" has (?:wrong ownership|invalid permissions)'
    matches: ['FATAL:  data directory "/var/lib/postgresql/data" has wrong ownership']
    rejects: ['initdb: directory "/var/lib/postgresql/data" exists but is not empty']
  - program: Java
    source: as public repositories and reports quote it
    means: missing
    pattern: 'NoSuchFileException: (?P<path>[^\s"\\]+)'
    matches: ['java.nio.file.NoSuchFileException: /config/application.yaml']
    rejects: ['java.lang.NoSuchFieldError: config']
  - program: many
    source: no one program's; the plain sentence in which many say it
    means: missing
    pattern: '(?i)\bconfig(?:uration)? file (?:\\?[''"]?(?P<path>[^\s''"\\]+)\\?[''"]? )?(?:was )?(?:not found|is missing|does not exist)'
    matches: ['FATAL: config file /etc/app.conf not found']
    rejects:
      - 'field not found, node: middlewares'
      - 'configuration key port not found'
  - program: many
    source: the output of BIND, Gunicorn, Knot, Supervisor and ZooKeeper
    means: absent
    pattern: '(?:^|[\s''"])(?P<path>/[\w.@+-][\w./@+-]*)[''"]?(?: (?:file )?(?:does(?: not|n''t) exist|is missing|(?:was )?not found|\(not exists\))|: file not found)|(?i:(?:could ?n.t|can ?not|can''t|unable to|failed to) find) [\w ]*file:? [''"]?(?P<path>/[\w./@+-]*\w)'
    unless: '\b(?:GET|PUT|POST) \S*/|\b404\b|(?i:\b(?:URL|route|znode|key)\b)'
    matches: ['Error: ''/config/app.py'' doesn''t exist', 'Error: could not find config file /config/app.conf']
    rejects: ['GET /config/app.json not found', 'key /config/app does not exist']
