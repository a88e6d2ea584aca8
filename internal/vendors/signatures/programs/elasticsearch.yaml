# Elasticsearch and OpenSearch.
signatures:
  - program: Elasticsearch
    source: elasticsearch env/NodeEnvironment.java
    means: data-locked
    pattern: 'failed to obtain node locks, tried \[+(?P<path>[^\],]+)'
    remedy: >-
      Either the folder cannot be written or another node uses it. Check the pod's fsGroup first, then that no two pods share the claim.
    matches:
      - >-
        java.lang.IllegalStateException: failed to obtain node locks, tried [/usr/share/elasticsearch/data]; maybe these locations are not
        writable
    rejects: ['using [1] data paths, mounts [[/usr/share/elasticsearch/data (/dev/sdb)]]']
  - program: Elasticsearch
    source: elasticsearch env/NodeMetadata.java
    means: data-version
    pattern: 'cannot (?:downgrade|upgrade) a node from version \['
    remedy: >-
      Data cannot go back to an older version, nor skip the last release of a major one. Run the version that the message names first;
      emptying the volume loses its shards.
    matches: ['java.lang.IllegalStateException: cannot downgrade a node from version [8.13.0] to version [8.11.1]']
    rejects: ['upgrading legacy data folders: [/usr/share/elasticsearch/data]']
  - program: Elasticsearch
    source: elasticsearch bootstrap/BootstrapChecks.java
    means: setting-missing
    pattern: 'the default discovery settings are unsuitable for production use'
    remedy: >-
      For one node, set discovery.type to single-node. For several, give the headless Service as the seed hosts and list the first
      masters.
    matches:
      - '[1]: the default discovery settings are unsuitable for production use; at least one of [discovery.seed_hosts] must be configured'
    rejects: ['bound or publishing to a non-loopback address, enforcing bootstrap checks']
  - program: Elasticsearch
    source: elasticsearch bootstrap/BootstrapChecks.java
    means: system-limit
    pattern: 'max (?:file descriptors|number of threads) \[\d+\] for .* is too low, increase to at least'
    unless: 'WARN'
    remedy: This limit comes from the node's container runtime, and a pod has no field for it. Raise it in the runtime's service unit.
    matches: ['[1]: max file descriptors [4096] for elasticsearch process is too low, increase to at least [65535]']
    rejects:
      - '[WARN ][o.e.b.BootstrapChecks] max file descriptors [4096] for elasticsearch process is too low, increase to at least [65535]'
  - program: Elasticsearch
    source: elasticsearch bootstrap/BootstrapChecks.java
    means: system-limit
    pattern: 'memory locking requested for \w+ process but memory is not locked'
    unless: 'WARN'
    remedy: The container may not lock memory. Turn bootstrap.memory_lock off, which is safe on nodes without swap.
    matches: ['[1]: memory locking requested for elasticsearch process but memory is not locked']
    rejects: ['bootstrap.memory_lock: false']
  - program: Elasticsearch
    source: elasticsearch bootstrap/BootstrapChecks.java
    means: value-invalid
    pattern: 'initial heap size \[\d+\] not equal to maximum heap size'
    unless: 'WARN'
    remedy: Set -Xms and -Xmx to the same size, about half of the container's limit.
    matches: ['[1]: initial heap size [268435456] not equal to maximum heap size [1073741824]; this can cause resize pauses']
    rejects: ['heap size [1gb], compressed ordinary object pointers [true]']
  - program: Elasticsearch and OpenSearch
    source: excerpts of the source of both
    means: membership
    pattern: '(?:master|cluster-manager) not discovered (?:or elected )?yet'
    remedy: >-
      Too few master nodes find each other. Check the seed hosts, port 9300 and that the headless Service publishes pods that are not
      ready; bootstrapping a new cluster over old data can lose it.
    matches:
      - '[WARN ][o.e.c.c.ClusterFormationFailureHelper] [es-0] master not discovered or elected yet, an election requires at least 2 nodes'
    rejects: ['[INFO ][o.e.c.s.ClusterApplierService] [es-0] master node changed {previous [], current [{es-1}]}']
  - program: Elasticsearch
    source: its guide, Fix watermark errors
    means: disk-full
    pattern: 'disk usage exceeded flood-stage watermark|flood stage disk watermark \[[^\]]+\] exceeded on'
    remedy: >-
      A data node's volume is nearly full, so its indices take no writes. Expand that claim or delete old indices through the API, never
      as files; the block then lifts itself.
    matches:
      - 'index [logs] blocked by: [TOO_MANY_REQUESTS/12/disk usage exceeded flood-stage watermark, index has read-only-allow-delete block];'
    rejects: ['low disk watermark [85%] exceeded on [es-0], replicas will not be assigned to this node']
  - program: Elasticsearch
    source: its guide, Circuit breaker errors
    means: server-refuses
    pattern: '\[\w+\] Data too large, data for \['
    remedy: >-
      The search node's heap is nearly full, so it turns requests away. Give that node more heap and memory, or have fewer shards and
      smaller batches.
    matches: ['CircuitBreakingException: [parent] Data too large, data for [<http_request>] would be [123848638/118.1mb]']
    rejects: ['[gc][120] overhead, spent [300ms] collecting in the last [1s]']
  - program: OpenSearch
    source: its documentation on installing
    means: value-invalid
    pattern: 'Password \S+ failed validation: \\?"'
    remedy: The value of OPENSEARCH_INITIAL_ADMIN_PASSWORD is too weak. Put a long one with mixed characters in its Secret.
    matches: ['Password admin failed validation: "Password is too short". Please re-try with a minimum 8 character password']
    rejects: ['Admin password set successfully.']
  - program: OpenSearch
    source: its documentation on installing
    means: tls
    pattern: 'NotSslRecordException: not an SSL/TLS record'
    remedy: A client or a probe speaks plain HTTP to a port that wants TLS. Change its scheme to HTTPS.
    matches: ['io.netty.handler.ssl.NotSslRecordException: not an SSL/TLS record: 474554202f20485454502f312e310d0a']
    rejects: ['TLS HTTP Provider : JDK']
  - program: Elasticsearch and OpenSearch
    source: an excerpt of the source of their settings
    means: config-invalid
    pattern: 'Exception: unknown setting \[(?P<key>[\w.-]+)\]'
    remedy: >-
      This version does not know the setting, or its plugin is absent. Remove it from the file or from the container's variables, where
      names with dots count as settings.
    matches: ['java.lang.IllegalArgumentException: unknown setting [node.master] please check that any required plugins are installed']
    rejects: ['[WARN ][o.e.c.s.ClusterSettings] ignoring unknown persistent setting: [xpack.monitoring.enabled]']
