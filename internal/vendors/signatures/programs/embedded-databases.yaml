# Databases that live inside the program.
signatures:
  - program: SQLite
    source: the strings of SQLite 3.40
    means: data-locked
    pattern: '(?:(?i:error|err)\W+|SQLITE_BUSY\W+)(?:.*: )?database is locked'
    unless: '(?i)level=(?:info|debug)|retrying'
    remedy: >-
      Another process is writing to the file, or the volume's locks do not work, as on many network file systems. Run one replica with the
      Recreate strategy on a block volume.
    matches: ['sqlite3.OperationalError: database is locked']
    rejects: ['logger=sqlstore level=info msg="Database locked, sleeping then retrying" error="database is locked"']
  - program: SQLite
    source: the strings of SQLite 3.40
    means: data-corrupt
    pattern: 'database disk image is malformed|(?:: |")file is not a database'
    remedy: >-
      The database file is damaged, often by two writers or a network file system. Copy it, then restore a backup or recover what can be
      read.
    matches: ['sqlite3.DatabaseError: database disk image is malformed']
    rejects: ['PRAGMA integrity_check: ok']
  - program: SQLite
    source: the strings of SQLite 3.40
    means: disk-full
    pattern: 'database or disk is full'
    remedy: The volume that holds the database, or the folder for temporary files, is full. Expand it or free space.
    matches: ['sqlite3.OperationalError: database or disk is full']
    rejects: ['database size is 12 MB']
  - program: SQLite
    source: the strings of SQLite 3.40
    means: config-invalid
    pattern: 'unable to open database file|attempt to write a readonly database'
    remedy: >-
      The database's folder is missing or cannot be written; SQLite needs the folder as well as the file. Check the path against the
      mounts, and the pod's fsGroup.
    matches: ['sqlite3.OperationalError: unable to open database file']
    rejects: ['opened database file /data/app.db']
  - program: H2
    source: the strings of H2 2.1
    means: data-locked
    pattern: 'Database may be already in use: |The file is locked: (?:nio:)?(?P<path>\S+)'
    remedy: Only one process can open this file. Run one replica with the Recreate strategy, or move to a database server.
    matches: ['org.h2.mvstore.MVStoreException: The file is locked: /data/app.mv.db [2.1.214/7]']
    rejects: ["H2 console available at '/h2-console'. Database available at 'jdbc:h2:mem:test'"]
  - program: H2
    source: the strings of H2 2.1
    means: data-version
    pattern: 'The write format \d+ is (?:larger|smaller) than the supported format'
    remedy: Another version of H2 wrote this file. Go back to the old image and export the data, then import it with the new one.
    matches: ['org.h2.mvstore.MVStoreException: The write format 1 is smaller than the supported format 2 [2.1.214/5]']
    rejects: ['Database: jdbc:h2:file:/data/app (H2 2.1)']
  - program: H2
    source: the strings of H2 2.1
    means: data-corrupt
    pattern: 'File corrupted while reading record'
    remedy: >-
      The file is damaged, often because the process was killed while writing. Copy it, then restore a backup or use H2's recovery tool.
    matches:
      - >-
        org.h2.jdbc.JdbcSQLNonTransientConnectionException: File corrupted while reading record: null. Possible solution: use the recovery
        tool
    rejects: ['HikariPool-1 - Added connection conn0: url=jdbc:h2:file:/data/app']
