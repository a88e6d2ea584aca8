# Kafka, ZooKeeper, RabbitMQ with its Erlang runtime, and NATS.
signatures:
  - program: Kafka
    source: kafka MetaPropertiesEnsemble.java, and an excerpt of the broker's start-up code
    means: membership
    pattern: 'doesn''t match stored clusterId|Invalid cluster\.id in: '
    remedy: >-
      The volume belongs to another cluster id, because ZooKeeper lost its data or a new id was generated on redeploying. Put the old id
      or ZooKeeper's data back; emptying the volume loses its partitions.
    matches:
      - >-
        kafka.common.InconsistentClusterIdException: The Cluster ID ObhMBMhT doesn't match stored clusterId Some(Qc94_aWW) in
        meta.properties.
      - 'java.lang.RuntimeException: Invalid cluster.id in: /data/meta.properties. Expected ObhMBMhT, but read Qc94_aWW'
    rejects: ['INFO Cluster ID = ObhMBMhT (kafka.server.KafkaServer)']
  - program: Kafka
    source: kafka MetaPropertiesEnsemble.java
    means: membership
    pattern: 'Stored node id \d+ doesn''t match previous node id'
    remedy: The broker's id is not the one on its volume. Give it the stored id again, usually the pod's ordinal plus the chart's offset.
    matches: ["java.lang.RuntimeException: Stored node id 0 doesn't match previous node id 100 in /data/meta.properties."]
    rejects: ['INFO [BrokerServer id=0] Transition from STARTING to STARTED']
  - program: Kafka
    source: kafka MetaPropertiesEnsemble.java
    means: setting-missing
    pattern: 'No readable meta\.properties files found'
    remedy: >-
      In KRaft mode the data folder must be formatted with the cluster's id before the first start. If this broker has run before, check
      the mount and log.dirs instead.
    matches: ['java.lang.RuntimeException: No readable meta.properties files found.']
    rejects: ['WARN No meta.properties file under dir /data/meta.properties']
  - program: Kafka
    source: excerpts of its log manager's source
    means: data-not-empty
    pattern: 'Found directory (?P<path>\S+)/[^/\s]+, ''[^'']+'' is not in the form of topic-partition'
    remedy: >-
      Kafka takes every folder in log.dirs for a partition, and a new volume holds lost+found. On a new broker, point log.dirs at a
      subfolder; on one with data, move only the stray folder.
    matches: ["KafkaException: Found directory /var/lib/kafka/data/lost+found, 'lost+found' is not in the form of topic-partition"]
    rejects: ['INFO Loading logs from log dirs ArraySeq(/var/lib/kafka/data)']
  - program: Kafka
    source: excerpts of its log manager's source
    means: data-locked
    pattern: 'Failed to acquire lock on file \.lock in (?P<path>\S*[^\s.])'
    remedy: Another broker has this folder open. Give each broker its own claim, and make sure that the old pod has really stopped.
    matches:
      - >-
        KafkaException: Failed to acquire lock on file .lock in /data. A Kafka instance in another process or thread is using this
        directory.
    rejects: ['INFO Loaded 50 logs in 120ms']
  - program: Confluent's Kafka image
    source: an excerpt of its configure script
    means: value-invalid
    pattern: '^(?:port|PORT) is deprecated\. Please use \w+_LISTENERS instead'
    remedy: >-
      This is fatal: a Service named like the program makes Kubernetes set a variable such as KAFKA_PORT, which the image takes for an old
      setting. Turn enableServiceLinks off.
    matches: ['port is deprecated. Please use KAFKA_ADVERTISED_LISTENERS instead.']
    rejects: ['===> Configuring ...']
  - program: Kafka
    source: kafka ConfigException.java
    means: value-invalid
    pattern: 'ConfigException: Invalid value (?P<value>\S*) for configuration (?P<key>[\w.]*\w)'
    remedy: >-
      Correct this setting. A value that begins with tcp:// comes from a Service named like the program: turn enableServiceLinks off.
    matches:
      - >-
        org.apache.kafka.common.config.ConfigException: Invalid value tcp://10.96.0.5:9092 for configuration port: Not a number of type
        INT
    rejects: ["WARN The configuration 'schema.registry.url' was supplied but isn't a known config."]
  - program: Kafka's clients
    source: kafka Errors.java; the strings of librdkafka 2.0
    means: server-refuses
    pattern: '\b(?:Topic|Group|Cluster)AuthorizationException: |(?:Topic|Group|Cluster) authorization failed'
    remedy: >-
      The login works, but no ACL allows this user the topic or the consumer group. Grant it on the broker, or in the user's custom
      resource.
    matches: ['org.apache.kafka.common.errors.TopicAuthorizationException: Not authorized to access topics: [orders]']
    rejects: ['INFO Successfully logged in.']
  - program: Kafka's clients
    source: kafka Errors.java; the strings of librdkafka 2.0
    means: server-refuses
    pattern: 'NotEnoughReplicasException: |fewer in-sync replicas than required|Broker: Not enough in-sync replicas'
    remedy: >-
      Fewer replicas are in sync than min.insync.replicas asks. Bring the missing brokers back; lowering the minimum risks losing
      acknowledged messages.
    matches: ['NotEnoughReplicasException: Messages are rejected since there are fewer in-sync replicas than required.']
    rejects: ['min.insync.replicas = 2']
  - program: Kafka's clients
    source: kafka Errors.java; the strings of librdkafka 2.0
    means: server-refuses
    pattern: 'InvalidReplicationFactorException: '
    remedy: >-
      A topic asks for more replicas than there are brokers. On a small cluster, lower its factor, and those of the offsets and
      transaction topics.
    matches: ['org.apache.kafka.common.errors.InvalidReplicationFactorException: Replication factor: 3 larger than available brokers: 1.']
    rejects: ['default.replication.factor = 3']
  - program: librdkafka
    source: the strings of librdkafka 2.0
    means: tls
    pattern: 'Disconnected while requesting ApiVersion: might be caused by incorrect security\.protocol'
    remedy: The broker hung up at the first request, most often because this listener wants TLS. Match security.protocol to the port.
    matches:
      - 'FAIL|kafka:9093/bootstrap: Disconnected while requesting ApiVersion: might be caused by incorrect security.protocol configuration'
    rejects: ['kafka:9092/1: Disconnected (after 600000ms in state UP)']
  - program: ZooKeeper
    source: the strings of ZooKeeper 3.8
    means: setting-missing
    pattern: 'myid file is missing'
    remedy: >-
      Each server needs its number in a file named myid in its data folder. Check the start script that derives it from the pod's ordinal,
      and the mount.
    matches: ['Caused by: java.lang.IllegalArgumentException: /data/myid file is missing']
    rejects: ['INFO [myid:1] Reading configuration from: /conf/zoo.cfg']
  - program: ZooKeeper
    source: the strings of ZooKeeper 3.8
    means: data-corrupt
    pattern: 'Unable to load database on disk|No snapshot found, but there are log entries|is older than the last zxid'
    remedy: >-
      This server's snapshot and log do not fit together. If the others have a quorum, copy its data aside and let it sync from them;
      never do so on a majority at once.
    matches: ['ERROR [main:QuorumPeer@1200] - Unable to load database on disk']
    rejects: ['INFO Snapshot loaded in 12 ms, highest zxid is 0x100000002']
  - program: ZooKeeper
    source: the strings of ZooKeeper 3.8
    means: config-invalid
    pattern: '(?:ruok|srvr) is not executed because it is not in the whitelist'
    remedy: The health check uses a command that the server has not enabled. Add it to 4lw.commands.whitelist.
    matches: ['Command ruok is not executed because it is not in the whitelist.']
    rejects: ['INFO Processing ruok command from /127.0.0.1:4312']
  - program: ZooKeeper
    source: the strings of ZooKeeper 3.8
    means: membership
    pattern: 'Refusing session request for client \S+ as it has seen zxid'
    remedy: >-
      A client has seen newer data than this server has, so ZooKeeper has lost data. Check that its folder is on a persistent volume, then
      restart the clients.
    matches:
      - >-
        INFO Refusing session request for client /10.42.0.7:4312 as it has seen zxid 0x2a our last zxid is 0x0 client must try another
        server
    rejects: ['INFO Established session 0x1 with negotiated timeout 18000 for client /10.42.0.7:4312']
  - program: Erlang
    source: the strings of Erlang/OTP 25
    means: config-invalid
    pattern: 'Cookie file (?P<file>\S+) must be accessible by owner only'
    remedy: >-
      The pod's fsGroup makes the cookie readable by the group at every mount. Set its mode to 600 in an init container, or set
      fsGroupChangePolicy to OnRootMismatch and correct it once.
    matches: ['Cookie file /var/lib/rabbitmq/.erlang.cookie must be accessible by owner only']
    rejects: ['cookie hash    : yGzG0mbLrXfUbQ==']
  - program: Erlang
    source: the strings of Erlang/OTP 25
    means: membership
    pattern: 'Connection attempt from node \S+ rejected\. Invalid challenge reply'
    remedy: >-
      The nodes have different Erlang cookies, often because a chart made a new one on upgrading. Give all the same cookie from one
      Secret.
    matches: ["** Connection attempt from node 'rabbit@mq-1' rejected. Invalid challenge reply. **"]
    rejects: ["node 'rabbit@mq-1' up"]
  - program: Erlang
    source: the strings of Erlang/OTP 25
    means: system-limit
    pattern: '_alloc: Cannot (?:re)?allocate \d+ bytes of memory \(of type'
    remedy: >-
      The system refused the Erlang runtime memory. If it happens at start, its port table is sized by a huge limit on open files: cap it
      with ERL_MAX_PORTS.
    matches: ['ll_alloc: Cannot allocate 2147483711 bytes of memory (of type "port_tab").']
    rejects: ['Memory high watermark set to 819 MiB']
  - program: RabbitMQ
    source: the strings of RabbitMQ 3.10
    means: membership
    pattern: 'Error while waiting for Mnesia tables'
    remedy: >-
      It waits for the peer that stopped last, which an ordered StatefulSet will not start until this pod is ready. Start the pods in
      parallel; forcing this one to boot can lose what the others held.
    matches:
      - "[warning] <0.273.0> Error while waiting for Mnesia tables: {timeout_waiting_for_tables,['rabbit@mq-1'],[rabbit_durable_queue]}"
    rejects: ['[info] <0.273.0> Waiting for Mnesia tables for 30000 ms, 9 retries left']
  - program: RabbitMQ
    source: the strings of RabbitMQ 3.10
    means: membership
    pattern: 'thinks it''s clustered with node \S+ but \S+ disagrees'
    remedy: >-
      One of the two was reset or lost its volume. Decide which holds the data, then reset the other, which empties it, and join it again.
    matches:
      - '{inconsistent_cluster,"Node ''rabbit@mq-0'' thinks it''s clustered with node ''rabbit@mq-1'', but ''rabbit@mq-1'' disagrees"}'
    rejects: ["rabbit on node 'rabbit@mq-1' up"]
  - program: RabbitMQ
    source: the strings of RabbitMQ 3.10
    means: config-invalid
    pattern: 'failed_to_prepare_configuration|Error preparing configuration in phase'
    remedy: >-
      The lines nearby name the setting in rabbitmq.conf that is unknown or wrong. A plugin's settings are known only while that plugin is
      enabled.
    matches: ['[error] <0.130.0> Error preparing configuration in phase transform_datatypes:']
    rejects: ['Config file(s): /etc/rabbitmq/rabbitmq.conf']
  - program: RabbitMQ
    source: the strings of RabbitMQ 3.10
    means: disk-full
    pattern: '\bdisk resource limit alarm set on node'
    remedy: Free space is below disk_free_limit, so all publishers are blocked. Expand the claim, or drain the queues that fill it.
    matches: ["[warning] <0.350.0> disk resource limit alarm set on node 'rabbit@mq-0'."]
    rejects: ["[warning] <0.350.0> disk resource limit alarm cleared on node 'rabbit@mq-0'"]
  - program: RabbitMQ
    source: the strings of RabbitMQ 3.10
    means: system-limit
    pattern: '\bmemory resource limit alarm set on node'
    remedy: >-
      Memory is above the high watermark, so all publishers are blocked. Find the queues that grow, and set the watermark to suit the
      container's limit.
    matches: ["[warning] <0.350.0> memory resource limit alarm set on node 'rabbit@mq-0'."]
    rejects: ["[warning] <0.350.0> memory resource limit alarm cleared on node 'rabbit@mq-0'"]
  - program: RabbitMQ
    source: the strings of RabbitMQ 3.10
    means: server-refuses
    pattern: 'PRECONDITION_FAILED - inequivalent arg '
    remedy: >-
      The queue or exchange exists with other arguments than the client declares. Declare it as it is, or use a new name; deleting a queue
      drops its messages.
    matches:
      - >-
        (406, "PRECONDITION_FAILED - inequivalent arg 'durable' for queue 'orders' in vhost '/': received 'true' but current is 'false'")
    rejects: ['Declaring queue orders with args {durable: true}']
  - program: RabbitMQ
    source: the strings of RabbitMQ 3.10
    means: server-refuses
    pattern: 'NOT_ALLOWED - (?:vhost \S+ not found|access to vhost \S+ refused)'
    remedy: >-
      The virtual host is absent, or this user has no permissions on it. Check the path of the connection's URL, where the default host is
      written %2F.
    matches: ["(530) NOT_ALLOWED - access to vhost 'shop' refused for user 'shop'"]
    rejects: ["user 'shop' authenticated and granted access to vhost 'shop'"]
  - program: RabbitMQ
    source: the strings of RabbitMQ 3.10
    means: server-refuses
    pattern: 'delivery acknowledgement on channel \d+ timed out'
    remedy: >-
      A consumer held a message for longer than consumer_timeout, and the broker closed its channel. Acknowledge sooner, lower the
      prefetch, or raise the timeout.
    matches: ['PRECONDITION_FAILED - delivery acknowledgement on channel 1 timed out. Timeout value used: 1800000 ms.']
    rejects: ['consumer_timeout = 1800000']
  - program: NATS
    source: the strings of nats-server 2.9
    means: server-refuses
    pattern: '(?i)(?:nats: |NatsError: ''?)Authorization Violation'
    remedy: The server does not accept this client's credentials. Check its token or credentials file against the server's accounts.
    matches: ['connect failed: nats: Authorization Violation']
    rejects: ['[INF] Server is ready']
  - program: NATS
    source: the strings of nats-server 2.9
    means: server-refuses
    pattern: 'insufficient storage resources available'
    remedy: >-
      The streams together reserve more than JetStream may store. Lower their maximum sizes, or raise the file store's limit along with
      its volume.
    matches: ['nats: API error: code=500 err_code=10047 description=insufficient storage resources available']
    rejects: ['[INF]   Max Storage:     10.00 GB']
  - program: NATS
    source: the strings of nats-server 2.9
    means: setting-missing
    pattern: 'cluster requires .(?P<key>server_name). to be set'
    remedy: Each server of a JetStream cluster needs a name of its own that lasts. Use the pod's name.
    matches: ['nats-server: jetstream cluster requires `server_name` to be set']
    rejects: ['[INF]   Name:     nats-0']
  - program: Kafka
    source: an excerpt of the source of its settings
    means: setting-missing
    pattern: 'Missing required configuration \\?"(?P<key>[\w.]+)\\?" which has no default value'
    remedy: Give this setting. If it is zookeeper.connect on a broker meant for KRaft, process.roles did not reach it.
    matches: ['ConfigException: Missing required configuration "zookeeper.connect" which has no default value.']
    rejects: ['INFO KafkaConfig values:']
  - program: RabbitMQ
    source: the output of RabbitMQ 4.2
    means: config-invalid
    pattern: 'You''ve tried to set (?P<key>\S+), but there is no setting with that name'
    remedy: The key is misspelt, belongs to a plugin that is not enabled, or is gone from this version. Take it out of rabbitmq.conf.
    matches: ['You''ve tried to set max_conections, but there is no setting with that name.']
    rejects: ['Config file(s): /etc/rabbitmq/rabbitmq.conf']
