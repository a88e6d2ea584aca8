# MySQL, MariaDB and their clients.
signatures:
  - program: MySQL
    source: the strings of MySQL 9.6
    means: data-not-empty
    pattern: '--initialize specified but the data directory has files in it'
    remedy: >-
      The folder holds something that is no database, such as lost+found or the remains of a first start that was killed. Mount a subPath
      of the volume, and look at what is there before deleting it.
    matches:
      - >-
        2026-03-01T10:00:00.000000Z 0 [ERROR] [MY-010457] [Server] --initialize specified but the data directory has files in it.
        Aborting.
    rejects: ['[Note] [Entrypoint]: Initializing database files']
  - program: MySQL
    source: the strings of MySQL 9.6
    means: data-version
    pattern: 'Invalid MySQL server (?:down|up)grade|Cannot boot server version \d+ on data directory built by version'
    remedy: >-
      This version cannot open data of the version that last ran, which a floating tag often brings about. Pin the image to that version,
      and upgrade one long-term release at a time.
    matches: ['[ERROR] [MY-014061] [InnoDB] Invalid MySQL server downgrade: Cannot downgrade from 90100 to 80400.']
    rejects: ["[System] [MY-013381] [Server] Server upgrade from '80036' to '80400' completed."]
  - program: MySQL
    source: the strings of MySQL 9.6
    means: value-invalid
    pattern: 'Different (?P<key>lower_case_table_names) settings for server'
    remedy: >-
      This setting is fixed when the data is first made. Put the old value back; to change it, dump the data and load it into a new
      volume.
    matches: ["[ERROR] [MY-011087] [Server] Different lower_case_table_names settings for server ('1') and data dictionary ('0')."]
    rejects: ['[Warning] Setting lower_case_table_names=2 because file system for /var/lib/mysql/ is case insensitive']
  - program: MySQL
    source: the strings of MySQL 9.6
    means: system-limit
    pattern: 'Cannot allocate memory for the buffer pool'
    remedy: Lower innodb_buffer_pool_size to well under what the container and the node can give.
    matches: ['[ERROR] [MY-012956] [InnoDB] Cannot allocate memory for the buffer pool']
    rejects: ['[Note] InnoDB: Completed initialization of buffer pool']
  - program: MySQL
    source: the strings of MySQL 9.6
    means: server-refuses
    pattern: 'Connections using insecure transport are prohibited'
    remedy: The server takes only TLS connections. Turn TLS on in the client's connection settings.
    matches: ['ERROR 3159 (HY000): Connections using insecure transport are prohibited while --require_secure_transport=ON.']
    rejects: ['[Warning] [MY-010068] [Server] CA certificate ca.pem is self signed.']
  - program: MySQL
    source: the strings of MySQL 9.6
    means: server-refuses
    pattern: 'Plugin ''(?:mysql_native_password|auth_socket)'' is not loaded'
    remedy: >-
      The account uses a login method that this server has turned off, as MySQL 8.4 did with mysql_native_password. Move the account to
      caching_sha2_password.
    matches: ["ERROR 1524 (HY000): Plugin 'mysql_native_password' is not loaded"]
    rejects: ["[Note] Plugin 'FEDERATED' is disabled."]
  - program: MySQL and MariaDB
    source: the strings of MySQL 9.6 and MariaDB 10.11
    means: data-version
    pattern: 'Upgrade (?:after a crash is not supported|is not supported after a crash)|Unsupported redo log format'
    remedy: >-
      Another version wrote the redo log. Start that version's image and let it stop cleanly, with a long enough grace period, before
      upgrading; deleting the log files loses data.
    matches: ['[ERROR] InnoDB: Upgrade after a crash is not supported. The redo log was created with MariaDB 10.4.32.']
    rejects: ['[Note] InnoDB: Starting crash recovery from checkpoint LSN=42306']
  - program: MySQL and MariaDB
    source: the strings of MySQL 9.6 and MariaDB 10.11
    means: data-locked
    pattern: 'Unable to lock (?P<path>\S*(?:ibdata\d|ib_logfile\d|undo_\d+)) error: 11|Can''t lock aria control file ''(?P<path>[^'']+)'' for exclusive use'
    remedy: >-
      Another server still has these files open, usually the old pod of a rolling update. Use the Recreate strategy or a StatefulSet, with
      one replica for each volume; do not delete the files.
    matches:
      - '[ERROR] [MY-012574] [InnoDB] Unable to lock ./ibdata1 error: 11'
      - "[ERROR] mariadbd: Can't lock aria control file '/var/lib/mysql/aria_log_control' for exclusive use, error: 11."
    rejects: ['Lock wait timeout exceeded; try restarting transaction']
  - program: MySQL and MariaDB
    source: the strings of MySQL 9.6 and MariaDB 10.11
    means: data-corrupt
    pattern: '\[ERROR\].*(?:Database page corruption o|Missing (?:FILE|MLOG)_CHECKPOINT)'
    remedy: >-
      InnoDB's files are damaged. Snapshot the volume and restore a backup; use innodb_force_recovery only to dump the data, since values
      above 3 can do further harm.
    matches: ['[ERROR] InnoDB: Missing FILE_CHECKPOINT(42306) at 42306']
    rejects: ['[Note] InnoDB: Starting crash recovery from checkpoint LSN=42306']
  - program: MySQL and MariaDB
    source: the strings of MySQL 9.6 and MariaDB 10.11
    means: data-corrupt
    pattern: 'Bad magic header in tc log'
    remedy: The transaction coordinator's log was cut short, often by a full disk. Free space, snapshot the volume, and move tc.log aside.
    matches: ['2026-03-01 10:00:00 0 [ERROR] Bad magic header in tc log']
    rejects: ['[Note] Recovering after a crash using tc.log']
  - program: MySQL and MariaDB
    source: the strings of MySQL 9.6 and MariaDB 10.11
    means: data-corrupt
    pattern: 'Can''t open and lock privilege tables: Table|\[ERROR\].*Failed to find valid data directory'
    remedy: >-
      The system tables are missing, often because a probe or the memory limit killed the first start. If the volume never held data,
      empty it and allow more time; otherwise check the mount and restore a backup.
    matches: ["[ERROR] Fatal error: Can't open and lock privilege tables: Table 'mysql.db' doesn't exist"]
    rejects: ['[Note] [Entrypoint]: Database files initialized']
  - program: MySQL and MariaDB
    source: the strings of MySQL 9.6 and MariaDB 10.11
    means: config-invalid
    pattern: '\[ERROR\].* unknown (?:variable|option) ''(?:--)?(?P<key>[\w.-]+)'
    remedy: >-
      This version does not know the option; MySQL 8.4 dropped default-authentication-plugin, for one. Remove it from the container's args
      or the configuration file.
    matches: ["[ERROR] [MY-000067] [Server] unknown variable 'default-authentication-plugin=mysql_native_password'."]
    rejects: ["[Warning] [MY-000067] [Server] unknown variable 'loose-group_replication_start_on_boot=OFF'."]
  - program: MySQL and MariaDB
    source: the strings of MySQL 9.6 and MariaDB 10.11
    means: config-invalid
    pattern: '(?:Found option without preceding group|Wrong group definition) in config file:? (?P<file>\S+) at line:? (?P<lineNumber>\d+)'
    remedy: Each option must stand under a heading such as [mysqld]. Correct the file.
    matches: ['error: Found option without preceding group in config file: /etc/mysql/conf.d/my.cnf at line: 1']
    rejects: ["[Warning] World-writable config file '/etc/mysql/conf.d/my.cnf' is ignored."]
  - program: MySQL and MariaDB
    source: the strings of MySQL 9.6 and MariaDB 10.11
    means: disk-full
    pattern: 'Disk is full writing ''(?P<path>[^'']+)''|The table ''[^'']+'' is full'
    remedy: >-
      The database's volume is full: expand its claim. If binary logs fill it, have the server purge them rather than delete the files.
    matches:
      - '[ERROR] Disk is full writing ''./binlog.000042'' (Errcode: 28 "No space left on device"). Waiting for someone to free space...'
    rejects: ["[Note] InnoDB: File './ibtmp1' size is now 12 MB."]
  - program: MySQL and MariaDB
    source: the strings of MySQL 9.6 and MariaDB 10.11
    means: server-refuses
    pattern: 'Unknown database \\?''[^'']+'''
    unless: '\[(?:Note|Warning)\]'
    remedy: >-
      Correct the name, or create the database. The image makes MYSQL_DATABASE only on an empty volume, so changing it later does nothing.
    matches: ["java.sql.SQLSyntaxErrorException: Unknown database 'shop'"]
    rejects: ["[Warning] Aborted connection 9 to db: 'unconnected' user: 'a' (Unknown database 'test')"]
  - program: MySQL and MariaDB
    source: the strings of MySQL 9.6 and MariaDB 10.11
    means: server-refuses
    pattern: 'Host ''[^'']+'' is not allowed to connect to this (?:MySQL|MariaDB) server'
    remedy: >-
      No account exists for this address, and pods' addresses change. Create the account for the pods' range; on a new server, check that
      its first start ran to the end.
    matches: ["ERROR 1130 (HY000): Host '10.42.0.7' is not allowed to connect to this MySQL server"]
    rejects: ["[Warning] IP address '10.42.0.7' could not be resolved: Name or service not known"]
  - program: MySQL and MariaDB
    source: the strings of MySQL 9.6 and MariaDB 10.11
    means: server-refuses
    pattern: 'is blocked because of many connection errors'
    remedy: >-
      The server has blocked this address after many broken connections, which TCP health checks cause. Flush its host cache, and check
      health with a real login.
    matches: ["Host '10.42.0.1' is blocked because of many connection errors; unblock with 'mariadb-admin flush-hosts'"]
    rejects: ["[Warning] Aborted connection 12 to db: 'shop' (Got an error reading communication packets)"]
  - program: MySQL and MariaDB
    source: the strings of MySQL 9.6 and MariaDB 10.11
    means: server-refuses
    pattern: 'WSREP has not yet prepared node for application use'
    remedy: >-
      This Galera node is not part of a cluster with a quorum. Bring its peers back, and keep nodes that are not synced out of the
      Service.
    matches: ['ERROR 1047 (08S01): WSREP has not yet prepared node for application use']
    rejects: ['[Note] WSREP: Synchronized with group, ready for connections']
  - program: MySQL and MariaDB
    source: the strings of MySQL 9.6 and MariaDB 10.11
    means: membership
    pattern: 'Got fatal error 1236 from (?:master|source) when reading data from binary log'
    remedy: >-
      The source no longer has the log that the replica needs, or their histories differ. Clone the replica again; skipping ahead leaves
      it with other data.
    matches: ["[ERROR] Slave I/O: Got fatal error 1236 from master when reading data from binary log: 'Could not find first log file name'"]
    rejects: ["[Note] Slave I/O thread: connected to master 'repl@db-0:3306'"]
  - program: the MySQL image
    source: docker-library/mysql docker-entrypoint.sh
    means: value-invalid
    pattern: '(?P<variable>MYSQL_USER)="(?P<value>root)", MYSQL_USER and MYSQL_PASSWORD are for configuring a regular user'
    remedy: Remove MYSQL_USER or name another user; root's password goes in MYSQL_ROOT_PASSWORD.
    matches:
      - >-
        [ERROR] [Entrypoint]: MYSQL_USER="root", MYSQL_USER and MYSQL_PASSWORD are for configuring a regular user and cannot be used for
        the root user
    rejects: ['[Warn] [Entrypoint]: MYSQL_USER specified, but missing MYSQL_PASSWORD; MYSQL_USER will not be created']
  - program: the MySQL image
    source: docker-library/mysql docker-entrypoint.sh
    means: value-invalid
    pattern: '[Bb]oth (?P<variable>\w+) and \w+_FILE are set \(but are exclusive\)'
    remedy: Give the value either directly or as a file, and remove the other variable.
    matches: ['[ERROR] [Entrypoint]: Both MYSQL_PASSWORD and MYSQL_PASSWORD_FILE are set (but are exclusive)']
    rejects: ["[Note] [Entrypoint]: Switching to dedicated user 'mysql'"]
  - program: Galera
    source: the strings of Galera 4
    means: membership
    pattern: 'It may not be safe to bootstrap the cluster from this node'
    remedy: >-
      This node was not the last to leave the cluster. Bootstrap from the one with the highest sequence number; forcing this one can lose
      transactions.
    matches: ['[ERROR] WSREP: It may not be safe to bootstrap the cluster from this node. It was not the last one to leave the cluster']
    rejects: ['[Note] WSREP: Found saved state: 1f:-1, safe_to_bootstrap: 0']
  - program: Galera
    source: the strings of Galera 4
    means: membership
    pattern: 'failed to reach primary view'
    remedy: >-
      It found no running cluster to join. Check the peers' names and port 4567; if all are down, one must be bootstrapped, the one with
      the newest data.
    matches: ['[ERROR] WSREP: failed to open gcomm backend connection: 110: failed to reach primary view: 110 (Connection timed out)']
    rejects: ['[Note] WSREP: New COMPONENT: primary = yes, bootstrap = no, my_idx = 0, memb_num = 3']
