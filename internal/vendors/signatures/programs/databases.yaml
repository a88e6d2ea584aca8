# Cassandra, ClickHouse and SQL Server.
signatures:
  - program: Cassandra
    source: excerpts of its gossip and storage services' source
    means: membership
    pattern: 'Unable to gossip with any (?:seeds|peers)'
    remedy: >-
      No seed answered. Name the first pods by their stable names, let the headless Service publish pods that are not ready, and allow
      port 7000.
    matches: ['java.lang.RuntimeException: Unable to gossip with any peers']
    rejects: ['INFO  No gossip backlog; proceeding']
  - program: Cassandra
    source: excerpts of its gossip and storage services' source
    means: membership
    pattern: 'A node with address \S+ already exists, cancelling join'
    remedy: >-
      The ring knows this address, and this node has no data for it. If its volume was lost, start it once as a replacement for that
      address; otherwise check the mount.
    matches: ['java.lang.RuntimeException: A node with address /10.42.0.7:7000 already exists, cancelling join.']
    rejects: ['INFO  Node /10.42.0.7:7000 state jump to NORMAL']
  - program: Cassandra
    source: cassandra service/StartupChecks.java
    means: membership
    pattern: 'Cannot start node if snitch''s (?:data center|rack) \([^)]*\) differs from previous'
    remedy: The data was written under another data centre or rack. Put the old name back.
    matches: ["ERROR Cannot start node if snitch's data center (dc1) differs from previous data center (datacenter1)."]
    rejects: ['INFO  Loaded cassandra-topology.properties for compatibility']
  - program: Cassandra
    source: cassandra service/StartupChecks.java
    means: data-version
    pattern: 'Detected unreadable sstables '
    remedy: This version cannot read the data's format. Go back to the image that last ran, and upgrade the SSTables at each major version.
    matches: ['ERROR Detected unreadable sstables /data/shop/orders/la-1-big-Data.db, please check NEWS.txt']
    rejects: ['INFO  Opening /data/shop/orders/nb-1-big (2.1KiB)']
  - program: Cassandra
    source: an excerpt of its commit log reader's source
    means: data-corrupt
    pattern: 'Could not read commit log descriptor in file (?P<path>\S+)'
    remedy: >-
      A commit log segment was cut short. Move that one file aside, which loses its writes on this node, and repair the node afterwards.
    matches: ['CommitLogReadException: Could not read commit log descriptor in file /var/lib/cassandra/commitlog/CommitLog-7-1.log']
    rejects: ['INFO  Replaying /var/lib/cassandra/commitlog/CommitLog-7-1.log']
  - program: ClickHouse
    source: the strings of ClickHouse 18.16
    means: server-refuses
    pattern: 'Exception: Too many parts \(\d+'
    remedy: >-
      Inserts make parts faster than the server merges them. Insert in larger batches, and check that the partition key is not too fine.
    matches: ['Code: 252. DB::Exception: Too many parts (3001). Merges are processing significantly slower than inserts.']
    rejects: ['<Debug> MergerMutator: Selected 6 parts from all_1_1_0 to all_6_6_0']
  - program: ClickHouse
    source: the strings of ClickHouse 18.16
    means: server-refuses
    pattern: 'Table is in readonly mode'
    remedy: >-
      The replica has lost Keeper or ZooKeeper, or its metadata there. Check that service first; if it lost its data, restore the
      replica's metadata.
    matches: ['Code: 242. DB::Exception: Table is in readonly mode (replica path: /clickhouse/tables/01/orders/replicas/ch-0).']
    rejects: ['<Debug> ReplicatedMergeTreeRestartingThread: Activating replica.']
  - program: ClickHouse
    source: the strings of ClickHouse 18.16
    means: data-corrupt
    pattern: 'Suspiciously many \([^)]*\) broken parts'
    remedy: >-
      A hard stop left more broken parts than the server will discard by itself. Snapshot the volume before forcing recovery: without
      another replica, their rows are lost.
    matches: ['Code: 231. DB::Exception: Suspiciously many (112 parts, 0.00 B in total) broken parts to remove']
    rejects: ['<Debug> shop.orders: Loaded data parts (112 items)']
  - program: ClickHouse
    source: the strings of ClickHouse 18.16
    means: data-locked
    pattern: 'Cannot lock file (?P<path>\S+/status)'
    remedy: Another server has this folder open. Use the Recreate strategy or a StatefulSet, with one replica for each volume.
    matches: ['DB::Exception: Cannot lock file /var/lib/clickhouse/status. Another server instance in same directory is already running.']
    rejects: ['StatusFile: Status file /var/lib/clickhouse/status already exists - unclean restart.']
  - program: ClickHouse
    source: as public repositories and reports quote it
    means: server-refuses
    pattern: 'Memory limit \(total\) exceeded: would use'
    remedy: The server has reached its own ceiling, a share of its container's limit. Raise that limit, or let large queries spill to disk.
    matches: ['Code: 241. DB::Exception: Memory limit (total) exceeded: would use 1.81 GiB, maximum: 1.80 GiB.']
    rejects: ['<Debug> MemoryTracker: Peak memory usage (for query): 4.00 MiB.']
  - program: SQL Server
    source: as public repositories and reports quote it
    means: system-limit
    pattern: 'This program requires a machine with at least \d+ megabytes of memory'
    remedy: Give the container a memory limit of at least 2Gi, on a node that has it.
    matches: ['sqlservr: This program requires a machine with at least 2000 megabytes of memory.']
    rejects: ['Server      Detected 3277 MB of RAM.']
  - program: SQL Server
    source: as public repositories and reports quote it
    means: setting-missing
    pattern: 'End-User License Agreement \(EULA\) must be accepted before SQL'
    remedy: If you accept the licence, set ACCEPT_EULA to Y on the container.
    matches: ['The SQL Server End-User License Agreement (EULA) must be accepted before SQL']
    rejects: ['SQL Server 2022 will run as non-root by default.']
  - program: SQL Server
    source: as public repositories and reports quote it
    means: value-invalid
    pattern: 'Unable to set system administrator password: Password validation failed'
    remedy: MSSQL_SA_PASSWORD needs eight characters or more, of three kinds. Change it in its Secret.
    matches: ['spid31s     ERROR: Unable to set system administrator password: Password validation failed.']
    rejects: ['spid31s     Password policy update was successful.']
