# How the cluster's DNS says that the resolver behind it fails.
meanings:
  - {name: silent, meaning: The upstream resolver does not answer}
signatures:
  - program: CoreDNS
    source: the output of CoreDNS 1.8.4
    means: silent
    pattern: 'plugin/errors: \d+ \S+ \w+: (?:read \w+ \S+->|dial \w+ )(?P<upstream>\S+:\d+): .*(?:i/o timeout|connection refused|no route to host|unreachable)'
    matches:
      - '[ERROR] plugin/errors: 2 example.org. A: read udp 10.244.1.3:41234->10.77.0.99:53: i/o timeout'
      - '[ERROR] plugin/errors: 2 example.org. AAAA: dial udp 10.77.0.99:53: connect: network is unreachable'
    rejects: ['[ERROR] plugin/errors: 2 example.org. A: dns: overflow unpacking uint16']
