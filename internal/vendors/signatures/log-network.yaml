# How a program says that it could not get through to a server. log-address finds which one.
meanings:
  - {name: dns-silent, meaning: The DNS server gave no answer}
  - {name: no-such-name, meaning: The DNS server answered that there is no such name}
  - {name: lookup-failed, meaning: "A name did not resolve, for either reason"}
  - {name: refused, meaning: The connection was refused}
  - {name: no-answer, meaning: "The connection timed out, or had no route"}
  - {name: not-connected, meaning: "It could not connect, and does not say why"}
  - {name: timed-out, meaning: "Something timed out, and it does not say what"}
  - {name: waiting, meaning: It waits for something}
signatures:
  - program: Go
    source: go src/net/net.go, DNSError
    means: dns-silent
    pattern: 'lookup \S+ on \S+:53: .*(?:i/o timeout|connection refused|no route to host)'
    matches: ['dial tcp: lookup db on 10.96.0.10:53: read udp 10.244.0.4:3->10.96.0.10:53: i/o timeout']
    rejects: ['lookup db on 10.96.0.10:53: no such host']
  - program: c-ares, as in gRPC and curl
    source: the output of grpcio
    means: dns-silent
    pattern: 'Timeout while contacting DNS servers|Could not contact DNS servers'
    matches: ['errors resolving prices:8443: [field:hostname lookup error:address lookup failed for prices:8443: Timeout while contacting DNS servers]']
  - program: c-ares, as in gRPC and curl
    source: the output of grpcio
    means: no-such-name
    pattern: 'Domain name not found'
    matches: ['errors resolving pricess:8443: [field:hostname lookup error:address lookup failed for pricess:8443: Domain name not found]']
  - program: nslookup
    source: the strings of BusyBox 1.35
    means: dns-silent
    pattern: ';; (?:connection timed out; )?no servers could be reached'
    matches: [';; connection timed out; no servers could be reached']
  - program: Go
    source: go src/net/net.go, DNSError
    means: no-such-name
    pattern: 'lookup \S+(?: on \S+)?: no such host'
    matches: ['dial tcp: lookup db on 10.96.0.10:53: no such host']
    rejects: ['inventory: no such host group: web']
  - program: libc
    source: the strings of glibc 2.36; musl's as public repositories and reports quote it
    means: no-such-name
    pattern: 'Name or service not known|Name does not resolve|No address associated with hostname'
    matches:
      - 'socket.gaierror: [Errno -2] Name or service not known'
      - 'failed to lookup address information: Name does not resolve'
    rejects: ['error: service type not known']
  - program: Node.js
    source: as public repositories and reports quote it
    means: no-such-name
    pattern: 'getaddrinfo ENOTFOUND'
    matches: ['Error: getaddrinfo ENOTFOUND cache']
    rejects: ['Error: ENOTFOUND_USER']
  - program: nslookup
    source: the strings of BusyBox 1.35
    means: no-such-name
    pattern: 'server can''t find \S+: NXDOMAIN'
    matches: ['** server can''t find db.shop.svc.cluster.local: NXDOMAIN']
    rejects: ['Can''t find module express']
  - program: libc, Go and Node.js
    source: the strings of glibc 2.36; go src/net/dnsclient_unix.go
    means: lookup-failed
    pattern: 'Temporary failure in name resolution|lookup \S+(?: on \S+)?: (?:server misbehaving|i/o timeout)|getaddrinfo EAI_AGAIN'
    matches:
      - 'Error: getaddrinfo EAI_AGAIN db'
      - 'lookup db on 10.96.0.10:53: server misbehaving'
    rejects: ['JNDI lookup of jdbc/shop failed']
  - program: Java, Kafka, PHP, Rust and MySQL's client
    source: as public repositories and reports quote it
    means: lookup-failed
    pattern: 'java\.net\.UnknownHostException|No resolvable bootstrap urls|php_network_getaddresses|failed to lookup address information|Unknown (?:MySQL )?server host'
    matches:
      - 'Caused by: java.net.UnknownHostException: db'
      - 'ERROR 2005 (HY000): Unknown MySQL server host ''db'' (-3)'
    rejects:
      - 'Could not resolve placeholder ''db.host'' in value "${db.host}"'
      - 'Unknown host key for github.com'
  - program: gRPC, Ruby's Resolv and MongoDB's C driver
    source: the output of each
    means: lookup-failed
    pattern: '(?:Name|DNS) resolution failed|name resolver error: produced zero addresses|Failed to resolve ''[\w.-]+''|no address for \S+ \(Resolv::'
    matches:
      - '14 UNAVAILABLE: Name resolution failed for target dns:prices:8443'
      - 'rpc error: code = Unavailable desc = name resolver error: produced zero addresses'
      - 'No suitable servers found: [Failed to resolve ''mongo'']'
    rejects: ['Failed to resolve import "./App" from "src/main.ts"']
  - program: Java and .NET
    source: the output of OpenJDK 17 and .NET 10, which gives EAI_AGAIN the text of EAGAIN
    means: lookup-failed
    pattern: 'java\.nio\.channels\.UnresolvedAddressException|SocketException \(00000001, 11\): Resource temporarily|HttpRequestException: Resource temporarily unavailable \('
    matches:
      - 'Caused by: java.nio.channels.UnresolvedAddressException'
      - 'System.Net.Sockets.SocketException (00000001, 11): Resource temporarily unavailable'
      - 'System.Net.Http.HttpRequestException: Resource temporarily unavailable (prices:8443)'
    rejects: ['System.IO.IOException: Resource temporarily unavailable : ''/data/app.lock''']
  - program: curl, libpq and BusyBox
    source: the strings of libcurl 7.88, libpq 15 and BusyBox 1.35
    means: lookup-failed
    pattern: 'Could not resolve host: |could not translate host name|\w: bad address '''
    matches:
      - 'curl: (6) Could not resolve host: api'
      - 'nc: bad address ''db'''
    rejects:
      - 'Nest can''t resolve dependencies of the OrdersService'
      - 'Module not found: Error: Can''t resolve ''react'' in ''/app/src'''
      - 'write: Bad address'
  - program: nginx and HAProxy
    source: as public repositories and reports quote it
    means: lookup-failed
    pattern: 'host not found in (?:upstream )?"|could not resolve address '''
    matches:
      - 'nginx: [emerg] host not found in upstream "api" in /etc/nginx/nginx.conf:9'
      - '''server a'' : could not resolve address ''api''.'
    rejects: ['Could not resolve dependencies for project shop:api:jar:1']
  - program: libc and Node.js
    source: strerror(3); as public repositories and reports quote it
    means: refused
    pattern: '(?i:connection refused)|\bECONNREFUSED\b|Connection to \S+ refused|Connect call failed \('
    unless: 'dial unix|unix:/|\.sock\b|on socket "|Connection refused: not authori'
    matches:
      - 'dial tcp 10.96.0.50:5432: connect: connection refused'
      - 'Error: connect ECONNREFUSED 10.96.0.60:6379'
      - 'PSQLException: Connection to db:5432 refused. Check that'
    rejects:
      - 'dial unix /run/app.sock: connect: connection refused'
      - 'ACCESS_REFUSED - Login was refused'
  - program: libc, Go, Node.js, Java and BusyBox
    source: strerror(3); as public repositories and reports quote it
    means: no-answer
    pattern: 'dial tcp[46]? \S+: i/o timeout|(?i:connect(?:ion)? timed out|no route to host|(?:network|host) is unreachable)|connect E(?:TIMEDOUT|HOSTUNREACH|NETUNREACH)|download timed out|ConnectTimeout(?:Error|Exception)'
    matches:
      - 'dial tcp 10.96.0.1:443: i/o timeout'
      - 'java.net.SocketTimeoutException: Connect timed out'
      - 'wget: download timed out'
    rejects:
      - 'ERROR waiting for lock: timed out'
      - 'timed out waiting for cache to be synced'
      - 'read tcp 10.0.0.1:3->10.0.0.2:5432: i/o timeout'
  - program: many
    source: the output of libpq, psycopg, gRPC, httpx, urllib, redis-py, librdkafka, KafkaJS, MongoDB's drivers, netcat and .NET
    means: no-answer
    pattern: '(?i:\bconnect(?:ion|ing|\(\))?\b[^:;]{0,60}\b(?:timed out|timeout expired)|\bconnect(?:ion)? timeout(?:$|[.,(]|: \D| calling| at \S+ line)|\btimeout awaiting .connect.|\bconnect_write timeout|\btime(?:d )?out (?:while )?connecting|timed out after \d+ ?ms while waiting to connect)|\.ConnectTimeout: |port \d+ failed: timeout expired|<urlopen error timed out>|NetworkTimeout\(.\S+: timed out|could not be established within the configured ConnectTimeout'
    # These are about a connection that was made, or a pool of them, or they only name a setting.
    unless: '(?i)is not available|\bpool\b|acquir|\bidle\b|\bclos(?:ed|ing)\b|\bread(?:ing)? time|\bclient connection|connection from'
    matches:
      - 'connection to server at "postgres" (10.96.0.50), port 5434 failed: timeout expired'
      - 'httpx.ConnectTimeout: timed out'
      - 'KafkaJSConnectionError: Connection timeout'
      - 'MongoNetworkTimeoutError: Socket ''connect'' timed out after 2507ms (connectTimeoutMS: 2500)'
      - 'nc: connect to kafka (10.96.0.57) port 9094 (tcp) timed out: Operation now in progress'
      - 'redis.exceptions.TimeoutError: Timeout connecting to server'
    rejects:
      - 'httpx.ReadTimeout: timed out'
      - 'Connection timeout set to 30s'
      - 'connection timeout: 30s'
      - 'canceling statement: lock timeout expired'
      - 'HikariPool-1 - Connection is not available, request timed out after 30000ms.'
      - 'closing idle connection 7, which timed out'
  - program: many
    source: the output of Java, pika, kafka-python, librdkafka, NATS and MongoDB's drivers
    means: not-connected
    pattern: '\.\w*Connect(?:ion)?(?:Error|Exception)$|NoBrokersAvailable|Broker transport failure|nats: no servers available for connection|No server (?:is )?available(?: matching preference| \()|No suitable servers found'
    matches: ['Caused by: java.net.ConnectException', 'pika.exceptions.AMQPConnectionError', 'nats: no servers available for connection']
    rejects: ['builtins.ConnectionResetError']
  - program: Spring Cloud LoadBalancer and Ribbon
    source: as public repositories and reports quote it
    means: not-connected
    pattern: 'No servers available for service: \S|No instances available for \S|does not (?:have available server for client:|contain an instance for the service) \S'
    matches:
      - 'WARN 1 --- [io-8080-exec-1] o.s.c.l.core.RoundRobinLoadBalancer : No servers available for service: stock'
      - 'java.lang.IllegalStateException: No instances available for stock'
    rejects: ['No servers available in the pool, growing it']
  - program: many
    source: no one program's; the plain sentence in which many say it
    means: not-connected
    pattern: '(?i)\b(?:can ?not|can''t|could ?not|couldn''t|unable to|failed to|error) (?:connect(?:ing)?|reach|dial|open TCP connection)\b|\bis (?:unreachable|not reachable)|UnableToConnect on|Communications link failure|connection (?:to \S+ )?(?:failed|could not be established)'
    # A word that is part of a host's name, as in auth-service or auth:8080, says nothing of the failure.
    unless: '(?i)x509|\b(?:tls|ssl)\b|certificate|handshake|(?:^|[^-])(?:auth|password|invalid|unknown|unsupported)(?:[^-:]|:\D|:?$)|denied|SQLSTATE|does not exist|unix:/|\.sock\b|\b4\d\d [A-Z]'
    matches:
      - 'cannot connect to auth:8080'
      - 'failed to connect to auth-service:8080'
      - 'RedisConnectionException: UnableToConnect on cache-unknown:6379/Interactive'
      - 'FATAL: cannot connect to db:5432'
      - 'Error: P1001: Can''t reach database server at `db`:`5432`'
      - 'FATAL: redis is unreachable'
    rejects:
      - 'failed to connect to db:5432: x509: certificate signed by unknown authority'
      - 'Cannot connect to the Docker daemon at unix:///var/run/docker.sock'
      - 'failed to connect to `host=db`: FATAL: database "shop" does not exist (SQLSTATE 3D000)'
      - 'error: connection.go:120: handshake failed'
      - 'failed to connect to auth:8080: authentication required'
      - 'cannot connect to db:5432: invalid port'
      - 'cannot connect to db:5432: bad password'
  - program: Python, Go, HTTPie, node-postgres, Knex, MQTT.js, nats.js and ws
    source: the output of each
    means: timed-out
    pattern: '^(?:[\w.]+\.)?TimeoutError$|Error: (?:timeout expired|TIMEOUT|timed out)$|Timeout acquiring a connection|Client\.Timeout exceeded while awaiting headers|(?i:^Error: context deadline exceeded$|(?:handshake has|request) timed out(?: \(\w+\))?\.?$|connack timeout)'
    matches: ['TimeoutError', 'Error: timeout expired', 'NatsError: TIMEOUT']
    rejects: ['TimeoutError: Navigation timeout of 30000 ms exceeded']
  - program: many
    source: no one program's; the plain sentence in which many say it
    means: waiting
    pattern: '(?i)\bwaiting (?:for|on) \S'
    unless: '(?i)waiting for (?:the condition|caches?|lock)\b'
    matches: ['waiting for db']
    rejects: ['timed out waiting for the condition']
