# Crash logs, model-written after the programs' own wording. Beside the pod stand a Service postgres (10.96.0.50:5432), which
# works, and a Service redis (10.96.0.60:6379), whose pod cannot start.

- finds: app-config-missing DaemonSet/web critical confirmed variable=API_KEY
  logs:
    - "error: missing required environment variable API_KEY"
    - "Error: environment variable API_KEY is required"
    - "/entrypoint.sh: line 4: API_KEY: unbound variable"
    - "sh: API_KEY: parameter not set or null"
    - "panic: required key API_KEY missing value"
    - "Traceback (most recent call last):\n  File \"a.py\", line 2, in <module>\n    key = os.environ[\"API_KEY\"]\nKeyError: 'API_KEY'"
    - "Please set the API_KEY environment variable"
    - 'required env var "API_KEY" is empty'
    - "API_KEY environment variable not found, exiting"
    - "fatal: env API_KEY not defined"
    - "Traceback (most recent call last):\n  File \"/usr/lib/python3/environ/environ.py\", line 392, in get_value\n    raise ImproperlyConfigured(error_msg) from exc\ndjango.core.exceptions.ImproperlyConfigured: Set the API_KEY environment variable"
    - "ERROR! Config provider Config.Reader failed with:\n** (System.EnvError) could not fetch environment variable \"API_KEY\" because it is not set\n    (elixir 1.15.7) lib/system.ex:706: System.fetch_env!/1"
    - "error: Environment variable not found: API_KEY."
- finds: app-config-missing DaemonSet/web critical likely variable=API_KEY
  logs:
    - "FATAL: API_KEY is not set"
    - "/app/config/initializers/a.rb:3:in `fetch': key not found: \"API_KEY\" (KeyError)\n\tfrom /app/config/initializers/a.rb:3:in `<main>'"
    - "sh: API_KEY: must be set"
    - '{"level":"fatal","msg":"config: $API_KEY must be set"}'
    - "Caused by: java.lang.IllegalArgumentException: Could not resolve placeholder 'API_KEY' in value \"${API_KEY}\""
    - "pydantic_core.ValidationError: 1 validation error for Settings\napi_key\n  Field required [type=missing]\n    For further information visit https://errors.pydantic.dev/2.5/v/missing"
    - "thread 'main' panicked at src/main.rs:21:44:\nAPI_KEY must be set: NotPresent\nnote: run with `RUST_BACKTRACE=1` environment variable to display a backtrace"
- finds: app-config-missing DaemonSet/web critical likely variable=API_KEY
  container: "envFrom: [{secretRef: {name: unread}}]"
  logs: ["/entrypoint.sh: line 4: API_KEY: unbound variable"]
- finds: app-error DaemonSet/web critical likely
  container: "env: [{name: API_KEY, valueFrom: {secretKeyRef: {name: app, key: key}}}]"
  logs: ["FATAL: API_KEY is not set", "Error: API_KEY is missing a prefix"]
- finds: app-config-missing DaemonSet/web critical likely
  logs:
    - "open /etc/app/config.yaml: no such file or directory"
    - "FileNotFoundError: [Errno 2] No such file or directory: 'settings.ini'"
    - "Error: ENOENT: no such file or directory, open '/app/.env'\n    at Object.openSync (node:fs:573:18)"
    - "FATAL: config file /etc/app.conf not found"
    - "Caused by: java.nio.file.NoSuchFileException: /config/application.yaml"
    - "Error: Database is uninitialized and superuser password is not specified.\n       You must specify POSTGRES_PASSWORD to a non-empty value."
    - 'ts=2024-02-01T10:00:00.000Z caller=main.go:487 level=error msg="Error loading config (--config.file=/etc/prometheus/prometheus.yml)" err="open /etc/prometheus/prometheus.yml: no such file or directory"'
    - 'nginx: [emerg] open() "/etc/nginx/nginx.conf" failed (2: No such file or directory)'

- finds: permission-denied DaemonSet/web critical likely
  logs:
    - 'nginx: [emerg] mkdir() "/var/cache/nginx/client_temp" failed (13: Permission denied)'
    - "PermissionError: [Errno 13] Permission denied: '/data/db'"
    - "chown: /var/lib/data: Operation not permitted"
    - "open /data/x: permission denied\nfatal: startup failed"
    - 'FATAL:  data directory "/var/lib/postgresql/data" has wrong ownership'
    - "initdb: error: could not change permissions of directory \"/var/lib/postgresql/data\": Operation not permitted\nfixing permissions on existing directory /var/lib/postgresql/data ... "
    - "listen unix /run/app.sock: bind: permission denied"
    - "open: /etc/bind/named.conf: permission denied"
    - "Error: Permission denied (os error 13)"
- finds: permission-denied DaemonSet/web critical confirmed volume=data !set-fs-group
  container: &data "securityContext: {runAsUser: 1000}, volumeMounts: [{name: data, mountPath: /data}]"
  spec: &claim "volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]"
  logs:
    - "GF_PATHS_DATA='/data' is not writable.\nYou may have issues with file permissions, more information here: http://docs.grafana.org/installation/docker/\nmkdir: can't create directory '/data/plugins': Permission denied"
    - "touch: cannot touch '/data/copy_reference_file.log': Permission denied"
    - "Unhandled exception. System.UnauthorizedAccessException: Access to the path '/data/keys' is denied.\n ---> System.IO.IOException: Permission denied\n   --- End of inner exception stack trace ---\n   at System.IO.FileSystem.CreateDirectory(String fullPath)"
    - "org.elasticsearch.bootstrap.StartupException: ElasticsearchException[failed to bind service]\n\tat org.elasticsearch.bootstrap.Elasticsearch.init(Elasticsearch.java:174)\nCaused by: java.nio.file.AccessDeniedException: /data/nodes\n\tat sun.nio.fs.UnixException.translateToIOException(UnixException.java:90)\n\t... 6 more"
    - "/usr/local/lib/ruby/3.2.0/logger.rb:95:in `initialize': Permission denied @ rb_sysopen - /data/production.log (Errno::EACCES)\n\tfrom bin/rails:4:in `<main>'"
    - "mysqld: Can't create/write to file '/data/is_writable' (Errcode: 13 - Permission denied)"
    - '{"level":"fatal","ts":"2024-01-02T03:04:05Z","caller":"etcdmain/etcd.go:204","msg":"discovery failed","error":"cannot access data directory: open /data/.touch: permission denied"}'
- finds: permission-denied DaemonSet/web critical confirmed volume=data !set-user
  container: *data
  spec: *claim
  logs: ['initdb: error: could not change permissions of directory "/data": Operation not permitted']
- finds: permission-denied DaemonSet/web critical confirmed port=80 !allow-low-ports
  container: "securityContext: {runAsUser: 1000}"
  logs:
    - "2026/03/01 11:58:00 listen tcp :80: bind: permission denied"
    - "2026/03/01 11:58:00 [emerg] 1#1: bind() to 0.0.0.0:80 failed (13: Permission denied)"
    - "Error: listen EACCES: permission denied 0.0.0.0:80"
    - "(13)Permission denied: AH00072: make_sock: could not bind to address [::]:80"
    - "ERROR:    [Errno 13] error while attempting to bind on address ('0.0.0.0', 80): permission denied\nINFO:     Waiting for application shutdown."
- finds: permission-denied DaemonSet/web critical confirmed capability=SETGID !add-capability
  container: "securityContext: {capabilities: {drop: [ALL]}}"
  logs: ['error: failed switching to "redis": operation not permitted', "su-exec: setgroups: Operation not permitted"]
- finds: permission-denied DaemonSet/web critical confirmed ~executable
  exit: 126
  logs: ["/bin/sh: 1: /app/start.sh: Permission denied"]

- finds: read-only-filesystem DaemonSet/web critical confirmed !mount-empty-dir
  container: &sealed "securityContext: {readOnlyRootFilesystem: true}"
  logs:
    - "OSError: [Errno 30] Read-only file system: '/app/log'"
    - "Error: EROFS: read-only file system, mkdir '/app/tmp'"
    - "Caused by: java.nio.file.FileSystemException: /tmp/tomcat.8080.123: Read-only file system\n\tat java.base/sun.nio.fs.UnixException.translateToIOException(UnixException.java:100)"
    - "PHP Fatal error:  Uncaught ErrorException: file_put_contents(/var/www/storage/a.php): Failed to open stream: Read-only file system in /var/www/vendor/F.php:204"
- finds: app-error DaemonSet/web critical likely
  container: *sealed
  logs:
    - "OSError: [Errno 30] Read-only file system: '/sys/fs/cgroup/memory.max'"
    - "sysctl: setting key \"vm.max_map_count\": Read-only file system\nopen /proc/sys/vm/max_map_count: read-only file system"
    - "10-listen-on-ipv6-by-default.sh: info: can not modify /etc/nginx/conf.d/default.conf (read-only file system?)\nnginx: [emerg] unknown directive \"lisen\" in /etc/nginx/conf.d/a.conf:2"
    - "chown: changing ownership of '/etc/app/a.conf': Read-only file system\nA server is already running (pid: 1, file: /app/tmp/pids/server.pid).\nExiting"

- finds: port-in-use DaemonSet/web critical likely port=8080
  logs:
    - "2026/03/01 11:58:00 main.go:42: listen tcp 0.0.0.0:8080: bind: address already in use"
    - "Error: listen EADDRINUSE: address already in use :::8080"
    - "APPLICATION FAILED TO START\n\nDescription:\n\nWeb server failed to start. Port 8080 was already in use.\n\nAction:\n\nIdentify and stop the process that's listening on port 8080."
    - "nginx: [emerg] bind() to 0.0.0.0:8080 failed (98: Address already in use)\nnginx: [emerg] still could not bind()"
    - "[2024-01-02 03:04:05 +0000] [1] [ERROR] Connection in use: ('0.0.0.0', 8080)\n[2024-01-02 03:04:05 +0000] [1] [ERROR] Retrying in 1 second.\n[2024-01-02 03:04:06 +0000] [1] [ERROR] Can't connect to ('0.0.0.0', 8080)"
    - "Unhandled exception. System.IO.IOException: Failed to bind to address http://[::]:8080: address already in use."

- finds: dependency-address-wrong DaemonSet/web critical confirmed reason=name ~postgres?
  logs:
    - "dial tcp: lookup postgress on 10.96.0.10:53: no such host"
    - "nc: bad address 'postgress'"
    - "Caused by: java.net.UnknownHostException: postgress"
    - 'psycopg2.OperationalError: could not translate host name "postgress" to address: Name or service not known'
    - 'nginx: [emerg] host not found in upstream "postgress:5432" in /etc/nginx/nginx.conf:9'
    - "Error: getaddrinfo EAI_AGAIN postgress\n    at GetAddrInfoReqWrap.onlookup [as oncomplete] (node:dns:107:26) {\n  errno: -3001,\n  code: 'EAI_AGAIN',\n  hostname: 'postgress'\n}"
    - "SQLSTATE[HY000] [2002] php_network_getaddresses: getaddrinfo for postgress failed: Name or service not known"
    - "redis.exceptions.ConnectionError: Error -2 connecting to postgress:5432. Name or service not known."
    - "requests.exceptions.ConnectionError: HTTPConnectionPool(host='postgress', port=80): Max retries exceeded with url: / (Caused by NewConnectionError('Failed to establish a new connection: [Errno -2] Name or service not known'))"
- finds: dependency-address-wrong DaemonSet/web critical likely reason=name
  logs: ["FATAL: cannot connect to postgress:5432", "error: could not reach http://postgress/health"]
- finds: dependency-address-wrong DaemonSet/web critical likely reason=name !set-env ~postgres?
  container: "env: [{name: DB_HOST, value: postgress}]"
  logs: ["Error: failed to lookup address information: Name does not resolve", "socket.gaierror: [Errno -2] Name or service not known"]
- finds: app-error DaemonSet/web critical likely
  container: "env: [{name: OTEL_ENDPOINT, value: 'http://collector:4317'}, {name: CACHE_URL, value: 'redis://redis'}, {name: DB_HOST, value: db.example.com}]"
  logs:
    - "ERROR waiting for lock: timed out"
    - "socket.gaierror: [Errno -2] Name or service not known"
    - "fatal: dial tcp 127.0.0.1:6379: connect: connection refused"
    - "FATAL: cannot connect to redis:6379: x509: certificate signed by unknown authority"
    - "ERROR traces export: dial tcp: lookup collector on 10.96.0.10:53: no such host\nflag provided but not defined: -port"
    - "ERROR traces export: dial tcp: lookup collector on 10.96.0.10:53: no such host\npanic: invalid shard count 0"
- finds: dependency-address-wrong DaemonSet/web critical confirmed reason=port
  logs: ["dial tcp 10.96.0.50:5433: i/o timeout", "FATAL: cannot connect to postgres:3306: timed out"]

- finds: dependency-refuses DaemonSet/web critical likely reason=credentials
  logs:
    - 'FATAL:  password authentication failed for user "shop"'
    - "ReplyError: WRONGPASS invalid username-password pair"
    - 'Exception (403) Reason: "username or password not allowed"'
    - "Code: 403. Errors:\n\n* permission denied"
    - "pymongo.errors.OperationFailure: Authentication failed., full error: {'ok': 0.0, 'errmsg': 'Authentication failed.', 'code': 18}"
- finds: dependency-refuses Pod/db critical likely reason=connections >Pod/web
  container: "env: [{name: PGHOST, value: postgres}]"
  logs: ["FATAL:  sorry, too many clients already"]
- finds: dependency-refuses DaemonSet/web critical likely reason=read-only
  container: "env: [{name: PGHOST, value: postgres}]"
  logs: ["java.sql.SQLException: The MySQL server is running with the --read-only option so it cannot execute this statement"]
- finds: rbac-denied DaemonSet/web critical confirmed verb=list resource=pods
  logs: ['F0301 11:58:00.000000 1 main.go:40] pods is forbidden: User "system:serviceaccount:shop:default" cannot list resource "pods" in API group "" at the cluster scope']
- finds: certificate-expired DaemonSet/web critical likely ~clock
  logs: ["fatal: x509: certificate has expired or is not yet valid: current time 2026-03-01T11:58:00Z is before 2026-03-01T12:04:00Z"]
- finds: certificate-expired DaemonSet/web critical likely ~expired
  logs: ["ssl.SSLCertVerificationError: [SSL: CERTIFICATE_VERIFY_FAILED] certificate verify failed: certificate has expired (_ssl.c:1006)"]
- finds: kernel-prerequisite Node/n1 critical likely
  logs:
    - "Unhandled exception. System.IO.IOException: The configured user limit (128) on the number of inotify instances has been reached."
    - 'level=error msg="error creating promtail" error="failed to make file target manager: failed to create fsnotify watcher: too many open files"'
    - "ERROR: [1] bootstrap checks failed\n[1]: max virtual memory areas vm.max_map_count [65530] is too low, increase to at least [262144]\nERROR: Elasticsearch did not exit normally - check the logs at /usr/share/elasticsearch/logs/a.log"

- logs:
    - "Error: connect ECONNREFUSED 10.96.0.60:6379"
    - "redis.exceptions.ConnectionError: Error 111 connecting to redis:6379. Connection refused."
    - "nc: can't connect to remote host (10.96.0.60): Connection refused"
    - "FATAL: redis is unreachable"
    - "error: cannot connect to redis.shop.svc.cluster.local"
    - "Caused by: io.netty.channel.AbstractChannel$AnnotatedConnectException: Connection refused: redis/10.96.0.60:6379\nCaused by: java.net.ConnectException: Connection refused\n\tat java.base/sun.nio.ch.Net.pollConnect(Native Method)"
    - "WARN attempt 5 of 5: dial tcp 10.96.0.60:6379: connect: connection refused"

# What killed it from outside is not in its log.
- finds: app-error DaemonSet/web critical likely
  exit: 143
  logs: ["error: open /etc/app/extra.yaml: no such file or directory"]

# These only look like a known cause.
- finds: app-error DaemonSet/web critical likely
  container: *data
  spec: *claim
  logs:
    - ""
    - "starting\nready"
    - 'error: invalid value "x" for flag -port'
    - "TypeError: Cannot read properties of undefined (reading 'id')\n    at f (/app/server.js:42:7)"
    - "WARN: API_KEY is not set, using default\nfatal: migration 14 failed"
    - "WARNING: SENTRY_DSN is not set"
    - "connection refused, retrying\nconnected\npanic: assignment to entry in nil map"
    - "ModuleNotFoundError: No module named 'flask'"
    - "fatal: dial tcp 10.96.0.50:5432: connect: connection refused"
    - "fatal: lookup api.example.com: no such host"
    - "fatal: lookup postgres on 10.96.0.10:53: no such host"
    - "ERROR: permission denied for table orders"
    - "app: error while loading shared libraries: libssl.so.3: cannot open shared object file: No such file or directory"
    - "error: connection.go:120: handshake failed"
    - "FATAL: VALUE_OUT_OF_RANGE in row 3"
    - "error: column ID is required"
    - "fatal: connect timeout:30 exceeded"
    - "Traceback (most recent call last):\n  File \"a.py\", line 2, in <module>\n    print(row['USER_ID'])\nKeyError: 'USER_ID'"
    - "KeyError: 'TOKEN'"
    - '11:00:00 UTC [44] FATAL:  password authentication failed for user "admin"'
    - "FATAL: login failed for user sa\nLOG:  process 51 was terminated by signal 11: Segmentation fault"
    - "fatal: cannot process message 8812: required field ORDER_ID is missing"
    - '[error] 29#29: *1 open() "/html/favicon.ico" failed (2: No such file or directory), client: 10.0.0.1, request: "GET /favicon.ico HTTP/1.1"'
    - "WARN optional file\njava.io.FileNotFoundException: /etc/extra.yaml\n\tat a.B.c(B.java:1)\nINFO Started Shop in 3.2 seconds"
    - "error: open /a: permission denied\nlistening on :8080"
    - "WARN could not read /etc/extra.conf: no such file or directory\nlistening on :8080"
    - "OSError: [Errno 30] Read-only file system: '/app/log'"
    - "listen tcp :8443: bind: permission denied"
    - "listen tcp 10.0.0.9:8080: bind: cannot assign requested address"
    - "listen unix /data/app.sock: bind: address already in use"
    - "ReferenceError: API_URL is not defined\n    at Object.<anonymous> (/app/index.js:3:13)"
    - "NameError: name 'BASE_DIR' is not defined"
    - "ERROR [ExceptionHandler] Nest can't resolve dependencies of the CatsService (?)."
    - "[ERROR] Failed to execute goal on project api: Could not resolve dependencies for project com.example:api:jar:1.0"
    - "npm error code ENOENT\nnpm error syscall open\nnpm error enoent Could not read package.json: Error: ENOENT: no such file or directory, open '/app/package.json'"
    - "Error: ENOENT: no such file or directory, open '/app/.next/prerender-manifest.json'"
    - "python: can't open file '/app/main.py': [Errno 2] No such file or directory"
    - "FileNotFoundError: [Errno 2] No such file or directory: 'ffmpeg'"
    - 'PANIC:  could not open file "pg_xact/0000": No such file or directory'
    - "panic: open /data/wal/00000012: no such file or directory"
    - "java.net.UnknownHostException: web: web: Name or service not known\n\tat java.net.InetAddress.getLocalHost(InetAddress.java:1505)"
    - "Error: getaddrinfo ENOTFOUND undefined"
    - "fatal: dial tcp: lookup tcp://10.96.0.50: no such host"
    - "panic: dial tcp: lookup tcp/5432 : unknown port"
    - "javax.naming.NameNotFoundException: JNDI lookup datasource failed"
    - "git@github.com: Permission denied (publickey).\nfatal: Could not read from remote repository."
    - 'org.apache.hadoop.security.AccessControlException: Permission denied: user=app, access=WRITE, inode="/user":hdfs:supergroup:drwxr-xr-x'
    - "botocore.exceptions.ClientError: An error occurred (AccessDeniedException) when calling the GetSecretValue operation"
    - 'Error: error reading /v1/secret/data/app: Code: 403: permission denied'
    - "runtime/cgo: pthread_create failed: Operation not permitted\nSIGABRT: abort"
    - "sqlite3.OperationalError: attempt to write a readonly database"
    - "TypeError: Cannot assign to read only property 'port' of object '#<Object>'"
    - "fatal: cipher: message authentication failed"
    - "java.io.IOException: keystore password was incorrect"
    - "jwt.exceptions.ExpiredSignatureError: Signature has expired"
    - "fatal: x509: certificate signed by unknown authority"
    - 'Error from server (Forbidden): User "system:serviceaccount:ci:deployer" cannot get resource "pods" in API group "" in the namespace "shop"'
    - "fatal: unable to load in-cluster configuration, KUBERNETES_SERVICE_HOST and KUBERNETES_SERVICE_PORT must be defined"
    - "fatal: accept tcp [::]:8080: accept4: too many open files"
    - "ERROR config watcher failed: GitHub API rate limit exceeded"
    - "modprobe: ERROR: could not insert 'wireguard': Exec format error"
    - "chmod: changing permissions of '/data': Operation not permitted\ninitdb: error: directory \"/data\" exists but is not empty"
    - "find: '/data/lost+found': Permission denied\nThe data directory was initialized by version 14, which is not compatible with this version 16."
    - "ERROR could not load /etc/app/plugins.yaml: open /etc/app/plugins.yaml: no such file or directory\nINFO loading schema\nERROR migration 12 failed: duplicate column name: sku"
    - "java.io.FileNotFoundException: /data/gc.log (Permission denied)\n\tat java.io.FileOutputStream.open0(Native Method)\n2024-01-02 03:04:05 ERROR Invalid value 0 for configuration num.partitions: Value must be at least 1"
    - "Error: EACCES: permission denied, open '/data/.npmrc'\nSyntaxError: Unexpected token '?'"
    - "Error: ENOENT: no such file or directory, mkdir '/app/config/cache'"
    - "panic: open /data/state.json: no such file or directory"
    - "INFO waiting for leader:3000"
    - "ERROR failed to connect to server replica:10 of shard 3"
    - 'fatal: cannot bind queue: Exception (403) Reason: "ACCESS_REFUSED - access to queue refused for user b"'
    - "Error: AccessDenied: s3://bucket/config/a.yaml: Permission denied"
    - "fatal: failed to connect to kafka: dial tcp: address kafka: missing port in address"

# Each of these has the words of a cause near its end, and died of something else.
- finds: app-error DaemonSet/web critical likely ~shard
  container: "env: [{name: REDIS_HOST, value: redis}, {name: METRICS_HOST, value: statsd}]"
  logs:
    - "WARN cannot listen on [::]:9090: bind(): Address already in use, skipping metrics\nFATAL no shard is assigned to port group 7"
    - "LOG: could not bind IPv6 address: Cannot assign requested address\nLOG: listening on 0.0.0.0, port 5432\nFATAL: shard map has no ports"
    - "WARN cannot write /etc/app/shards.yaml: permission denied\nFATAL /etc/app/shards.yaml: shard 3 is listed twice"
    - "WARN open /var/cache/app/index: read-only file system\npanic: shard count is 0"
    - "Error: could not chown /data/db: permission denied\n12:00:01 INFO starting\n12:00:02 ERROR shard 3 is unknown"
    - "ERROR cache: connection timed out\nINFO shutting down the cache client\nINFO running without a cache\nERROR shard 3 has no owner"
    - "ERROR signup of shard owner failed: Address already in use by another account"
    - "FATAL shard lookup: GET /v1/shards/3: Permission denied"
    - "FATAL shard lock: operation timed out"
    - "java.sql.SQLTransientConnectionException: shard-1 - Connection is not available, request timed out after 30000ms."
    - "Error: shard 3 is bad\n    at load (/app/a.js:1:1) {\n  code: 'ECONNREFUSED',\n  lastError: 'EACCES: permission denied, open /tmp/x'\n}\n\nNode.js v20.20.2"
    - "FATAL shard /eu/3 does not exist"
    - "WARN cannot listen on :9090: bind: Address already in use\nFATAL no answer from the shard's owner on port 7000"
    - "WARN dial tcp redis:6379: connect: connection refused\nINFO running without a cache\nINFO loading\nFATAL could not connect to the shard store"
    - "ERROR no template for the welcome mail: not found\nFATAL shard service answered with a 503 error in two tries"
    - "ERROR connection to shard 3 was idle and timed out"
- finds: app-error DaemonSet/web critical likely
  container: "env: [{name: REDIS_HOST, value: redis}, {name: METRICS_HOST, value: statsd}]"
  logs:
    - "Traceback (most recent call last):\n  File \"a.py\", line 2, in <module>\n    await wait_for(warm(), 5)\nTimeoutError"
    - "Error: context deadline exceeded"
# A failure that names no address is laid to one only if that is plainly mistyped.
- finds: dependency-address-wrong DaemonSet/web critical likely reason=port
  container: "env: [{name: DB_HOST, value: postgres}, {name: DB_PORT, value: '5433'}]"
  logs: ["Error: context deadline exceeded", "pika.exceptions.AMQPConnectionError"]
