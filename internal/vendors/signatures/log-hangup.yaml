# How a server remarks that a client went away. A TCP probe or a load balancer's check does that every few seconds, so it is no error of the server's.
meanings:
  - {name: hung-up, meaning: A client closed its connection early}
signatures:
  - program: Go
    source: the output of the Prometheus Pushgateway and Vault behind TLS
    means: hung-up
    pattern: 'http: TLS handshake error from \S+: (?:EOF|read tcp \S+: read: connection reset by peer)'
    matches: ['2026/03/01 11:00:00 http: TLS handshake error from 10.244.1.1:34600: EOF']
    rejects: ['http: TLS handshake error from 10.244.0.1:34600: remote error: tls: bad certificate']
  - program: OpenSSH, Tinyproxy and ZooKeeper
    source: the output of each
    means: hung-up
    pattern: 'kex_exchange_identification: Connection closed by remote host|Client \(file descriptor: \d+\) closed socket before read|Unable to read additional data from client'
    matches:
      - 'error: kex_exchange_identification: Connection closed by remote host'
      - 'EndOfStreamException: Unable to read additional data from client, it probably closed the socket'
    rejects: ['EndOfStreamException: Unable to read additional data from server sessionid 0x0, likely server has closed socket']
  - program: HAProxy and Tomcat
    source: the strings of HAProxy 2.6; the classes of Tomcat 10
    means: hung-up
    pattern: 'Connection closed during SSL handshake|\.ClientAbortException'
    matches: ['10.244.1.1:41234 [01/Mar/2026:11:00:00.000] https/1: Connection closed during SSL handshake']
    rejects: ['Server web/SRV_1 is DOWN, reason: Layer6 invalid response, info: "SSL handshake failure"']
