# etcd and its clients.
signatures:
  - program: etcd
    source: the strings of etcd 3.4
    means: server-refuses
    pattern: 'mvcc: database space exceeded'
    remedy: etcd has reached its own quota, whatever room its disk has. Compact it, defragment one member at a time, then clear the alarm.
    matches: ['rpc error: code = ResourceExhausted desc = etcdserver: mvcc: database space exceeded']
    rejects: ['enabled backend quota with default value']
  - program: etcd
    source: the strings of etcd 3.4
    means: membership
    pattern: 'member \w+ has already been bootstrapped'
    remedy: >-
      The cluster knows this member, but its data is gone. Remove the member, add it again, and start it with the cluster state set to
      existing.
    matches: ['{"level":"fatal","msg":"discovery failed","error":"member 8e9e05c52164694d has already been bootstrapped"}']
    rejects: ['{"level":"info","msg":"server has been already initialized","data-dir":"/var/lib/etcd"}']
  - program: etcd
    source: the strings of etcd 3.4
    means: membership
    pattern: 'cluster ID mismatch'
    remedy: >-
      This member's data belongs to another cluster than its peers'. Find which side holds the real data and snapshot it, then empty the
      odd member and add it again.
    matches: ['{"level":"warn","msg":"request cluster ID mismatch","local-member-cluster-id":"cdf818194e3a8c32"}']
    rejects: ['{"level":"info","msg":"starting local member","cluster-id":"cdf818194e3a8c32"}']
  - program: etcd
    source: the strings of etcd 3.4
    means: membership
    pattern: 'permanently removed from the cluster|data-dir used by this member must be removed'
    remedy: >-
      This member was removed and cannot return with its old data. If the others have a quorum, empty its volume and add it as a new
      member.
    matches: ['{"level":"warn","msg":"server error","error":"the member has been permanently removed from the cluster"}']
    rejects: ['{"level":"info","msg":"removed remote peer"}']
  - program: etcd
    source: the strings of etcd 3.4
    means: membership
    pattern: 'member count is unequal|but missing from --initial-(?:cluster|advertise-peer-urls)=|couldn''t find local name \\?"'
    remedy: >-
      The initial cluster list does not agree with this member's name and peer URL, or with the running cluster. Make them agree, and add
      a new member before starting it.
    matches: ['{"level":"fatal","msg":"discovery failed","error":"error validating peerURLs: member count is unequal"}']
    rejects: ['{"level":"info","msg":"starting an etcd server","initial-cluster":"etcd-0=http://etcd-0:2380"}']
  - program: etcd
    source: the strings of etcd 3.4
    means: membership
    pattern: 'etcdserver: no leader'
    remedy: >-
      Fewer than a majority of the members reach each other. Bring the missing ones back, and check the peer port and the disks' latency.
    matches: ['rpc error: code = Unavailable desc = etcdserver: no leader']
    rejects: ['raft.node: 8e9e05c52164694d elected leader 8e9e05c52164694d at term 2']
  - program: etcd
    source: the strings of etcd 3.4
    means: data-corrupt
    pattern: 'Was the raft log corrupted, truncated, or lost|wal(?:pb)?: crc mismatch|failed to (?:find database snapshot file|recover v3 backend from snapshot)'
    remedy: >-
      This member's data is damaged or incomplete. If the others have a quorum, remove it and add it again empty; if it is the only one,
      copy its folder and restore a snapshot.
    matches:
      - >-
        {"level":"panic","msg":"failed to recover v3 backend from snapshot","error":"failed to find database snapshot file (snap: snapshot
        file doesn't exist)"}
    rejects: ['{"level":"info","msg":"recovered v3 backend from snapshot"}']
  - program: etcd
    source: the strings of etcd 3.4
    means: data-version
    pattern: 'cluster cannot be downgraded \(current version|invalid downgrade; server version is lower'
    remedy: The cluster has already run a newer version. Go back to that image.
    matches: ['cluster cannot be downgraded (current version: 3.4.23 is lower than determined cluster version: 3.5).']
    rejects: ['{"level":"info","msg":"updated cluster version","from":"3.4","to":"3.5"}']
  - program: etcd
    source: the strings of etcd 3.4
    means: data-locked
    pattern: 'db file is flocked by another process'
    remedy: >-
      Another etcd may still have this folder open. Look for an older container or a service on the node; if there is none, a large
      database is only slow to open.
    matches: ['{"level":"info","msg":"db file is flocked by another process, or taking too long","path":"/var/lib/etcd/member/snap/db"}']
    rejects: ['{"level":"info","msg":"opened backend db","path":"/var/lib/etcd/member/snap/db"}']
  - program: etcd
    source: the strings of etcd 3.4
    means: value-invalid
    pattern: 'expected IP in URL for binding \((?P<value>[^)]+)\)'
    remedy: The URLs to listen on need an address, such as 0.0.0.0. Names belong in the advertised URLs.
    matches: ['error verifying flags, expected IP in URL for binding (http://etcd-0:2380)']
    rejects: ['{"level":"info","msg":"configuring peer listeners","listen-peer-urls":["http://0.0.0.0:2380"]}']
