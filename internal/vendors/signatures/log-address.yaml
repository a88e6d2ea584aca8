# Where the line of a network failure names the host, and perhaps the port. Only what log-network matches is read so.
meanings:
  - {name: looked-up, meaning: The name that was given to the resolver}
  - {name: called, meaning: The address that it tried to connect to}
signatures:
  - program: Go
    source: go src/net/net.go, DNSError
    means: looked-up
    pattern: '\blookup (?P<host>\S+?)(?: on \S+: |: (?:no such host|i/o timeout|server misbehaving|Temporary failure|Try again|Name |No address))'
    matches: ['dial tcp: lookup db on 10.96.0.10:53: no such host']
    rejects: ['failed to lookup address information: Name or service not known', 'dns: A record lookup error: connection refused']
  - program: Node.js, PHP and netcat
    source: as public repositories and reports quote it
    means: looked-up
    pattern: 'getaddrinfo (?:ENOTFOUND|EAI_AGAIN|for(?: host)?) "?(?P<host>[^\s,"\\]+)'
    matches:
      - 'Error: getaddrinfo ENOTFOUND cache'
      - 'php_network_getaddresses: getaddrinfo for db failed: Name or service not known'
    rejects: ['php_network_getaddresses: getaddrinfo failed: Name or service not known']
  - program: Java
    source: as public repositories and reports quote it
    means: looked-up
    pattern: 'UnknownHostException: (?:[Ff]ailed to resolve ''(?P<host>[\w.-]+)''|(?P<host>[^\s:]+)(?:$|: |["\\]))'
    matches:
      - 'java.net.UnknownHostException: db: Name or service not known'
      - 'java.net.UnknownHostException: Failed to resolve ''db'' after 2 queries'
    rejects: ['java.net.UnknownHostException: invalid address given']
  - program: curl, libpq, BusyBox, nginx, HAProxy, urllib3 and MySQL's client
    source: the strings of libcurl 7.88, libpq 15 and BusyBox 1.35; the others as public repositories and reports quote it
    means: looked-up
    pattern: '(?:Could not resolve host: |server can''t find |(?:translate host name|bad address|host not found in upstream|resolve address|Failed to resolve|server host) \\?[''"])(?P<host>[^\s:''"\\]+)(?::(?P<port>\d{2,5})\b)?'
    matches:
      - 'host not found in upstream "api:8080" in /etc/nginx/nginx.conf:9'
      - 'nc: bad address ''db'''
      - 'Unknown MySQL server host ''db'' (-3)'
    rejects: ['Can''t resolve ''react'' in ''/app/src''']
  - program: gRPC
    source: the output of grpcio
    means: looked-up
    pattern: '(?:errors resolving|DNS resolution failed for|Name resolution failed for target dns:/*) ?(?P<host>[\w.-]+)(?::(?P<port>\d{2,5})\b)?'
    matches: ['errors resolving prices:8443: [field:hostname lookup error:address lookup failed for prices:8443: Domain name not found]']
  - program: Go and Node.js
    source: go src/net/net.go, OpError; Node.js as public repositories and reports quote it
    means: called
    pattern: '(?:dial tcp[46]?|connect E[A-Z]+) (?P<host>[\w.-]+|\[?[\da-f:]+?\]?):(?P<port>\d{2,5})\b(?:$|[^:\d]|: )'
    matches:
      - 'dial tcp 10.96.0.50:5432: i/o timeout'
      - 'Error: connect ECONNREFUSED ::1:6379'
    rejects: ['error: connection.go:120: handshake failed']
  - program: urllib3
    source: as public repositories and reports quote it
    means: called
    pattern: 'ConnectionPool\(host=''(?P<host>[\w.-]+)'', port=(?P<port>\d{2,5})\b'
    matches: ['HTTPConnectionPool(host=''api'', port=80): Max retries exceeded with url: /']
  - program: libpq, curl and Ruby
    source: the strings of libpq 15 and libcurl 7.88; Ruby as public repositories and reports quote it
    means: called
    pattern: '(?:server at|connect to|connect\(2\) for) \\?"?(?P<host>[\w.-]+)\\?"?(?: \([^)]*\))?,? port (?P<port>\d{2,5})\b'
    matches:
      - 'connection to server at "db" (10.96.0.50), port 5432 failed: Connection refused'
      - 'curl: (7) Failed to connect to api port 80: Connection refused'
  - program: MySQL's client and BusyBox
    source: the strings of BusyBox 1.35; MySQL as public repositories and reports quote it
    means: called
    pattern: '(?:server on ''|remote host \()(?P<host>[\w.-]+)(?::(?P<port>\d{2,5})\b)?['')]'
    matches:
      - 'Can''t connect to MySQL server on ''db'' (111)'
      - 'nc: can''t connect to remote host (10.96.0.60): Connection refused'
  - program: Java
    source: as public repositories and reports quote it
    means: called
    pattern: '(?:^|[\s(\[])(?P<host>[a-z][\w.-]*)/(?:[\d.]+|<unresolved>):(?P<port>\d{2,5})\b'
    matches: ['Connection refused: db/10.96.0.50:5432']
  - program: many
    source: no one program's; the plain sentence in which many say it
    means: called
    pattern: '(?i:(?:connect\w*|reach|server|waiting)(?: (?:to|at|on|for))?(?: (?:host|\w+ at))?|refused|not known) \(?[`''"]?(?P<host>[\w.-]+)[`''"]?:`?(?P<port>\d{2,5})\b'
    unless: '(?i)connect (?:timeout|retries|attempts?):\d'
    matches:
      - 'FATAL: cannot connect to db:5432'
      - 'Error 111 connecting to redis:6379. Connection refused.'
      - 'Can''t reach database server at `db`:`5432`'
      - 'UnableToConnect on cache:6379/Interactive'
    rejects:
      - 'fatal: connect timeout:30 exceeded'
      - 'cannot connect, at server.js:42'
