# Redis and its clients. Valkey shares the wording.
signatures:
  - program: Redis
    source: the strings of Redis 7.0
    means: config-invalid
    pattern: 'Reading the configuration file, at line (?P<lineNumber>\d+)|^Bad directive or wrong number of arguments'
    remedy: >-
      The line marked >>> is at fault, and arguments count as lines. A requirepass with nothing after it means that the password's
      variable is empty.
    matches: ['Reading the configuration file, at line 2', 'Bad directive or wrong number of arguments']
    rejects: ['1:C 01 Mar 2026 10:00:00.000 * Configuration loaded']
  - program: Redis
    source: the strings of Redis 7.0
    means: data-version
    pattern: 'Can''t handle RDB format version \d+'
    remedy: >-
      A newer Redis wrote this data, or one that Valkey cannot read. Go back to that image; delete the file only if this is a cache that
      may start empty.
    matches: ["1:M 01 Mar 2026 10:00:00.000 # Can't handle RDB format version 12"]
    rejects: ['1:M 01 Mar 2026 10:00:00.000 * Loading RDB produced by version 7.0.15']
  - program: Redis
    source: the strings of Redis 7.0
    means: data-corrupt
    pattern: '(?:Bad file format|Unexpected end of file) reading the append only file(?: (?P<path>[\w./-]*\w))?'
    remedy: >-
      The append-only file is damaged, often by a crash or a full disk. Copy it, then repair it with redis-check-aof, which drops
      everything after the damage.
    matches:
      - >-
        1:M 01 Mar 2026 10:00:00.000 # Bad file format reading the append only file appendonly.aof.1.incr.aof: make a backup of your AOF
        file
    rejects: ['1:M 01 Mar 2026 10:00:00.000 * DB loaded from append only file: 0.002 seconds']
  - program: Redis
    source: the strings of Redis 7.0
    means: data-corrupt
    pattern: 'Short read or OOM loading DB|Wrong signature trying to load DB from file|Internal error in RDB reading'
    remedy: >-
      The snapshot file is cut short or damaged. Restore it from a backup or a replica; without it the server starts empty, and its
      replicas copy that.
    matches: ['1:M 01 Mar 2026 10:00:00.000 # Short read or OOM loading DB. Unrecoverable error, aborting now.']
    rejects: ['1:M 01 Mar 2026 10:00:00.000 * DB loaded from disk: 0.001 seconds']
  - program: Redis
    source: the strings of Redis 7.0
    means: data-corrupt
    pattern: 'Unrecoverable error: corrupted cluster config file'
    remedy: This node's nodes.conf is damaged. Move it aside, then add the node to the cluster again and have the others forget its old id.
    matches: ['1:M 01 Mar 2026 10:00:00.000 # Unrecoverable error: corrupted cluster config file.']
    rejects: ["1:M 01 Mar 2026 10:00:00.000 * No cluster configuration found, I'm 1f"]
  - program: Redis
    source: the strings of Redis 7.0
    means: data-locked
    pattern: 'the cluster configuration file (?P<path>\S+) is already used by a different Redis Cluster node'
    remedy: Two nodes share one folder. Give each its own claim through a StatefulSet.
    matches: ['# Sorry, the cluster configuration file nodes.conf is already used by a different Redis Cluster node.']
    rejects: ["* Node configuration loaded, I'm 1f"]
  - program: Redis
    source: the strings of Redis 7.0
    means: config-invalid
    pattern: 'Sentinel config file (?P<file>\S+) is not writable'
    remedy: Sentinel rewrites its file, and a ConfigMap is mounted read-only. Copy the file to an emptyDir in an init container.
    matches: ['# Sentinel config file /etc/redis/sentinel.conf is not writable: Read-only file system. Exiting...']
    rejects: ['* Sentinel new configuration saved on disk']
  - program: Redis
    source: the strings of Redis 7.0
    means: membership
    pattern: 'Can''t resolve (?:master )?instance hostname'
    remedy: >-
      Sentinel takes names only with resolve-hostnames on, and the name must resolve at start. Set that, and let the headless Service
      publish addresses that are not ready.
    matches: ["Can't resolve instance hostname."]
    rejects: ['# +monitor master main 10.42.0.7 6379 quorum 2']
  - program: Redis
    source: the strings of Redis 7.0
    means: server-refuses
    pattern: 'MISCONF (?:Redis is configured to save RDB snapshots|Errors writing to the AOF file)'
    remedy: >-
      Redis refuses writes because it cannot save. Its own log says why, usually a full or unwritable volume; turning the check off only
      hides that nothing is saved.
    matches:
      - "redis.exceptions.ResponseError: MISCONF Redis is configured to save RDB snapshots, but it's currently unable to persist to disk."
    rejects: ['* Background saving terminated with success']
  - program: Redis
    source: the strings of Redis 7.0
    means: server-refuses
    pattern: 'command not allowed when used memory > \\?''maxmemory'
    remedy: >-
      Redis has reached maxmemory and may evict nothing. Raise it together with the server's memory limit, or, for a cache only, choose a
      policy that evicts.
    matches: ["ReplyError: OOM command not allowed when used memory > 'maxmemory'."]
    rejects: ['# WARNING Memory overcommit must be enabled!']
  - program: Redis
    source: the strings of Redis 7.0
    means: server-refuses
    pattern: 'CLUSTERDOWN (?:The cluster is down|Hash slot not served)'
    remedy: >-
      Some slots have no reachable master. Check that the cluster was ever formed, and that its nodes know each other's new addresses
      after a restart.
    matches: ['redis.clients.jedis.exceptions.JedisClusterException: CLUSTERDOWN The cluster is down']
    rejects: ['* Cluster state changed: ok']
  - program: Redis
    source: the strings of Redis 7.0
    means: server-refuses
    pattern: 'DENIED Redis is running in protected mode'
    remedy: With no password, this server takes only connections from its own pod. Set a password on it and on its clients.
    matches:
      - >-
        ReplyError: DENIED Redis is running in protected mode because protected mode is enabled and no password is set for the default
        user.
    rejects: ['* Running mode=standalone, port=6379.']
  - program: Redis
    source: the strings of Redis 7.0
    means: server-refuses
    pattern: 'called without any password configured for the default user'
    unless: '\[WARN\]'
    remedy: The client sends a password and the server has none. Check that the server's password reached it, or remove the client's.
    matches:
      - 'ERR AUTH <password> called without any password configured for the default user. Are you sure your configuration is correct?'
    rejects: ["Warning: Using a password with '-a' or '-u' option on the command line interface may not be safe."]
  - program: Redis
    source: the strings of Redis 7.0
    means: server-refuses
    pattern: 'NOREPLICAS Not enough good replicas to write'
    remedy: The master has fewer replicas than min-replicas-to-write. Find why its replicas are down or behind.
    matches: ['ReplyError: NOREPLICAS Not enough good replicas to write.']
    rejects: ['* Synchronization with replica 10.42.0.8:6379 succeeded']
