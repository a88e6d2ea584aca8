# PostgreSQL, its clients and PgBouncer. A server's record of one client's mistake is no failure of the server.
signatures:
  - program: PostgreSQL
    source: the strings of PostgreSQL 15
    means: data-not-empty
    pattern: 'initdb: (?:error: )?directory "(?P<path>[^"]+)" exists but is not empty'
    remedy: >-
      A new volume holds lost+found, and initdb wants an empty folder. Set PGDATA to a subfolder of the mount; do not empty the volume
      before checking that it holds no database.
    matches: ['initdb: error: directory "/var/lib/postgresql/data" exists but is not empty']
    rejects: ['fixing permissions on existing directory /var/lib/postgresql/data ... ok']
  - program: PostgreSQL
    source: the strings of PostgreSQL 15
    means: data-version
    pattern: 'database files are incompatible with server|The data directory was initialized by PostgreSQL version'
    remedy: >-
      Another major version wrote this data. Go back to that version's image, then upgrade with pg_upgrade or a dump; deleting the volume
      loses the database.
    matches: ['2026-03-01 10:00:00.000 UTC [1] FATAL:  database files are incompatible with server']
    rejects: ['PostgreSQL Database directory appears to contain a database; Skipping initialization']
  - program: PostgreSQL
    source: the strings of PostgreSQL 15
    means: data-locked
    pattern: 'lock file "(?P<path>[^"]+)" (?:already exists|is empty)|bogus data in lock file "(?P<path>[^"]+)"'
    remedy: >-
      Another server uses this folder, or a crash left the file behind. Remove it only when sure that no other pod mounts the volume: two
      servers on one folder destroy the data.
    matches: ['2026-03-01 10:00:00.000 UTC [1] FATAL:  lock file "postmaster.pid" already exists']
    rejects: ['LOG:  could not obtain lock on relation "orders"']
  - program: PostgreSQL
    source: the strings of PostgreSQL 15
    means: data-corrupt
    pattern: 'PANIC: +could not locate a valid checkpoint record|FATAL: +incorrect checksum in control file'
    remedy: >-
      The log or control file is damaged, often because two pods ran on one volume. Snapshot the volume and restore a backup; pg_resetwal
      is a last resort that loses transactions.
    matches: ['2026-03-01 10:00:00.000 UTC [28] PANIC:  could not locate a valid checkpoint record']
    rejects: ['LOG:  invalid record length at 0/1A2B3C8: wanted 24, got 0']
  - program: PostgreSQL
    source: the strings of PostgreSQL 15
    means: data-corrupt
    pattern: 'invalid page in block \d+ of relation "?(?P<path>[\w/]+)'
    remedy: >-
      A page on disk is damaged. Check the storage, then rebuild the index or restore the table from a backup; zeroing damaged pages loses
      their rows.
    matches: ['ERROR:  invalid page in block 12 of relation base/16384/16402']
    rejects: ['LOG:  checkpoint complete: wrote 12 buffers (0.1%)']
  - program: PostgreSQL
    source: the strings of PostgreSQL 15
    means: disk-full
    pattern: 'could not (?:extend|write to|write|write lock|create) file "(?P<path>[^"]+)".*: No space left on device'
    remedy: >-
      The database's volume is full: expand its claim. Never delete files from pg_wal; if they fill it, look for a stale replication slot
      or failing archiving.
    matches: ['2026-03-01 10:00:00.000 UTC [30] PANIC:  could not write to file "pg_wal/xlogtemp.30": No space left on device']
    rejects: ['could not resize shared memory segment "/PostgreSQL.1" to 8388608 bytes: No space left on device']
  - program: PostgreSQL
    source: the strings of PostgreSQL 15
    means: system-limit
    pattern: 'could not resize shared memory segment .*No space left on device'
    remedy: >-
      This is not the data volume: a container's /dev/shm is only 64 MiB. Mount an emptyDir with medium Memory there in the database's
      pod.
    matches: ['ERROR:  could not resize shared memory segment "/PostgreSQL.1" to 8388608 bytes: No space left on device']
    rejects: ['selecting dynamic shared memory implementation ... posix']
  - program: PostgreSQL
    source: the strings of PostgreSQL 15
    means: system-limit
    pattern: 'could not map anonymous shared memory: Cannot allocate memory'
    remedy: It asks for more shared memory than it can have. Lower shared_buffers, or with huge_pages on, request huge pages for the pod.
    matches: ['FATAL:  could not map anonymous shared memory: Cannot allocate memory']
    rejects: ['selecting default shared_buffers ... 128MB']
  - program: PostgreSQL
    source: the strings of PostgreSQL 15
    means: config-invalid
    pattern: 'unrecognized configuration parameter "(?P<key>[^"]+)" in file "(?P<file>[^"]+)" line (?P<lineNumber>\d+)|syntax error in file "(?P<file>[^"]+)" line (?P<lineNumber>\d+)'
    remedy: Correct that line. A new major version drops some parameters, such as wal_keep_segments and stats_temp_directory.
    matches: ['LOG:  unrecognized configuration parameter "wal_keep_segments" in file "/etc/postgresql/postgresql.conf" line 12']
    rejects: ['ERROR:  unrecognized configuration parameter "app.tenant"']
  - program: PostgreSQL
    source: the strings of PostgreSQL 15
    means: config-invalid
    pattern: 'FATAL: +(?:configuration file "(?P<file>[^"]+)" contains errors|could not load (?P<file>\S*pg_hba\.conf))'
    remedy: The lines just above name the entry at fault. Correct it in the ConfigMap, or on the volume if the file is in the data folder.
    matches: ['2026-03-01 10:00:00.000 UTC [1] FATAL:  configuration file "/etc/postgresql/postgresql.conf" contains errors']
    rejects: ['LOG:  received SIGHUP, reloading configuration files']
  - program: PostgreSQL
    source: the strings of PostgreSQL 15
    means: image-incomplete
    pattern: 'FATAL: +could not access file "(?P<module>[\w$/-]+)": No such file|extension \\?"(?P<module>[\w-]+)\\?" is not available'
    remedy: The database's image lacks this extension. Run an image that has it, or take it out of shared_preload_libraries.
    matches: ['FATAL:  could not access file "timescaledb": No such file or directory']
    rejects: ['NOTICE:  extension "pgcrypto" already exists, skipping']
  - program: PostgreSQL
    source: the strings of PostgreSQL 15
    means: membership
    pattern: 'requested WAL segment \w+ has already been removed'
    remedy: >-
      The replica is further behind than the primary's log reaches. Clone the replica again, leaving the primary's volume alone, and use a
      replication slot or an archive.
    matches:
      - 'FATAL:  could not receive data from WAL stream: ERROR:  requested WAL segment 000000010000000000000003 has already been removed'
    rejects: ['LOG:  started streaming WAL from primary at 0/3000000 on timeline 1']
  - program: PostgreSQL
    source: the strings of PostgreSQL 15
    means: membership
    pattern: 'database system identifier differs between the primary and standby|highest timeline \d+ of the primary is behind|timeline \d+ is not a child of'
    remedy: >-
      The replica and the primary do not share a history. Find which holds the data that you want, since the primary may have started
      empty, before cloning one from the other.
    matches: ['FATAL:  database system identifier differs between the primary and standby']
    rejects: ['LOG:  selected new timeline ID: 2']
  - program: PostgreSQL
    source: the strings of PostgreSQL 15
    means: server-refuses
    pattern: 'no pg_hba\.conf entry for (?:replication connection from )?host'
    unless: '(?:UTC|GMT) \[\d+\]:? (?:\S+ )?FATAL:  '
    remedy: >-
      No rule of the server admits this client. If the line ends in "no encryption" or "SSL off", turn TLS on in the client; otherwise
      allow the pods' range in pg_hba.conf.
    matches: ['psql: error: FATAL:  no pg_hba.conf entry for host "10.42.0.7", user "shop", database "shop", no encryption']
    rejects: ['10:00:00 UTC [44] FATAL:  no pg_hba.conf entry for host "10.0.0.9", user "scan", database "scan", no encryption']
  - program: PostgreSQL
    source: the strings of PostgreSQL 15
    means: server-refuses
    pattern: '(?:FATAL: +|pq: |[Ee]rror: )(?:database|role) \\?"[^"\\]+\\?" does not exist'
    unless: '(?:UTC|GMT) \[\d+\]:? (?:\S+ )?(?:FATAL|ERROR):  '
    remedy: >-
      Correct the name, or create it on the server. The image makes POSTGRES_DB and POSTGRES_USER only on an empty volume, so changing
      them later does nothing.
    matches:
      - 'psycopg2.OperationalError: connection to server at "db" (10.43.0.9), port 5432 failed: FATAL:  database "shop" does not exist'
    rejects: ['10:00:00 UTC [44] FATAL:  role "root" does not exist']
  - program: PostgreSQL
    source: the strings of PostgreSQL 15
    means: server-refuses
    pattern: 'permission denied for (?:schema|table|database|sequence) \w|must be owner of (?:table|schema|extension) \w'
    unless: '(?:UTC|GMT) \[\d+\]:? (?:\S+ )?ERROR:  '
    remedy: >-
      The login works but lacks a privilege in the database; file permissions play no part. Grant it: since version 15, only the owner may
      create tables in the public schema.
    matches: ['org.postgresql.util.PSQLException: ERROR: permission denied for schema public']
    rejects: ['open /var/lib/postgresql/data: permission denied']
  - program: PostgreSQL
    source: the strings of PostgreSQL 15
    means: server-refuses
    pattern: 'database is not accepting commands .*to avoid wraparound data loss'
    remedy: >-
      The server has stopped writes until old rows are frozen. End old transactions and stale replication slots, then vacuum the database.
    matches: ['ERROR:  database is not accepting commands to avoid wraparound data loss in database "shop"']
    rejects: ['LOG:  automatic aggressive vacuum to prevent wraparound of table "shop.public.orders"']
  - program: PostgreSQL
    source: the strings of PostgreSQL 15
    means: tls
    pattern: 'server does not support SSL, but SSL was required'
    remedy: >-
      The client insists on TLS and the server has none. Give the server a certificate, or lower the client's sslmode if the path is
      otherwise protected.
    matches: ['psql: error: connection to server at "db" (10.43.0.9), port 5432 failed: server does not support SSL, but SSL was required']
    rejects: ['SSL connection (protocol: TLSv1.3, cipher: TLS_AES_256_GCM_SHA384)']
  - program: PostgreSQL
    source: the strings of PostgreSQL 15
    means: value-invalid
    pattern: 'invalid integer value \\?"(?P<value>[^"\\]*)\\?" for connection option \\?"(?P<key>\w+)'
    remedy: >-
      The option is not a number. A tcp:// address is what Kubernetes puts in NAME_PORT for a Service of that name: set the variable
      yourself, or turn enableServiceLinks off.
    matches: ['psycopg2.OperationalError: invalid integer value "tcp://10.96.0.5:5432" for connection option "port"']
    rejects: ['LOG:  listening on IPv4 address "0.0.0.0", port 5432']
  - program: PgBouncer
    source: the strings of PgBouncer 1.18
    means: server-refuses
    pattern: 'no more connections allowed \(max_client_conn\)'
    remedy: The pooler has all the clients that it allows. Raise max_client_conn, or shrink each replica's own pool.
    matches: ['psycopg2.OperationalError: ERROR:  no more connections allowed (max_client_conn)']
    rejects: ['LOG kernel file descriptor limit: 1048576 (hard: 1048576); max_client_conn: 100']
  - program: PgBouncer
    source: the strings of PgBouncer 1.18
    means: server-refuses
    pattern: 'unsupported startup parameter(?: in options)?: \w'
    remedy: >-
      The driver sends a parameter that the pooler does not pass on. Remove it from the client, or list it in ignore_startup_parameters.
    matches: ['org.postgresql.util.PSQLException: ERROR: unsupported startup parameter: extra_float_digits']
    rejects: ['ignore_startup_parameters = extra_float_digits']
  - program: the PostgreSQL image
    source: as public repositories and reports quote it
    means: data-version
    pattern: 'in 18\+, these Docker images are configured to store database data in a'
    remedy: >-
      From version 18 the image expects its volume at /var/lib/postgresql. If the volume holds older data, go back to that version and
      upgrade it properly; if it is new, move the mount.
    matches: ['Error: in 18+, these Docker images are configured to store database data in a']
    rejects: ['PostgreSQL init process complete; ready for start up.']
  - program: lib/pq
    source: an excerpt of its source
    means: tls
    pattern: 'pq: SSL is not enabled on the server'
    remedy: >-
      This driver asks for TLS unless told otherwise, and the server has none. Give the server a certificate, or set sslmode to disable if
      the path is otherwise protected.
    matches: ['panic: pq: SSL is not enabled on the server']
    rejects: ['connecting with sslmode=disable']
