# What etcd says of its alarms and its leader. Of each pair, the later line counts.
meanings:
  - {name: space, meaning: Its database has reached its quota}
  - {name: corrupt, meaning: Its members' data differ}
  - {name: disarmed, meaning: An alarm was cleared}
  - {name: leaderless, meaning: It has no leader}
  - {name: led, meaning: "It has a leader, or is being stopped"}
signatures:
  - program: etcd
    source: etcd 3.4 on the test cluster, and the source of 3.6
    means: disarmed
    pattern: 'alarm disarmed'
    matches: ['{"level":"warn","caller":"etcdserver/apply.go:667","msg":"alarm disarmed","alarm":"NOSPACE","from":"8e9e05c52164694d"}']
    rejects: ['{"level":"info","msg":"restored alarm store"}']
  - program: etcd
    source: etcd 3.4 on the test cluster, and the source of 3.6
    means: space
    pattern: '(?:alarm raised|due to an alarm).*NOSPACE|alarm NOSPACE raised|exceeded backend quota|etcdserver: (?:no space|mvcc: database space exceeded)'
    matches: ['{"level":"warn","caller":"etcdserver/apply.go:636","msg":"alarm raised","alarm":"NOSPACE","from":"8e9e05c52164694d"}']
    rejects: ['{"level":"info","msg":"enabled backend quota with default value","quota-size":"2.1 GB"}']
  - program: etcd
    source: the source of etcd 3.6
    means: corrupt
    pattern: '(?:alarm raised|due to an alarm).*CORRUPT|alarm CORRUPT raised|etcdserver: corrupt cluster'
    matches: ['{"level":"warn","msg":"alarm raised","alarm":"CORRUPT","from":"8e9e05c52164694d"}']
    rejects: ['{"level":"info","msg":"initial corruption checking passed; no corruption"}']
  - program: etcd
    source: etcd 3.4 on the test cluster, and the source of 3.6
    means: leaderless
    pattern: 'is starting a new election|lost leader|etcdserver: no leader|false; no leader|no leader at term|quorum is not active'
    matches: ['{"level":"info","caller":"raft/raft.go:923","msg":"d07d5325fff892c1 is starting a new election at term 5"}']
    rejects: ['{"level":"warn","msg":"prober detected unhealthy status","remote-peer-id":"ff743d58b72275d"}']
  - program: etcd
    source: etcd 3.4 on the test cluster, and the source of 3.6
    means: led
    pattern: 'elected leader|changed leader from|became leader at term|finished scheduled compaction|clos(?:ing|ed) etcd server'
    matches: ['{"level":"info","msg":"raft.node: 252902638f78db76 elected leader 252902638f78db76 at term 2"}']
    rejects: ['{"level":"info","msg":"d07d5325fff892c1 became candidate at term 6"}']
