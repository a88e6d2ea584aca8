# Migration tools, and databases whose schema is behind the code.
signatures:
  - program: Flyway
    source: flyway MigrationInfoImpl.java
    means: migration
    pattern: 'Migration (?:checksum|description|type) mismatch for migration'
    remedy: >-
      A migration was edited after it had run. Restore the file and put the change in a new one; a repair only records the new checksum
      and does not apply the edit.
    matches: ['Migration checksum mismatch for migration version 3']
    rejects: ['Successfully validated 12 migrations (execution time 00:00.021s)']
  - program: Flyway
    source: flyway MigrationInfoImpl.java
    means: migration
    pattern: 'Detected failed (?:repeatable migration|migration to version)'
    remedy: >-
      An earlier run stopped halfway, and rolling the image back does not undo it. Undo its partial changes by hand, then repair Flyway's
      history.
    matches: ['Detected failed migration to version 7 (add index)']
    rejects: ['Migrating schema "public" to version "7 - add index"']
  - program: Flyway
    source: flyway MigrationInfoImpl.java
    means: migration
    pattern: 'Detected (?:applied migration not resolved locally|resolved migration not applied to database)'
    remedy: >-
      The image and the database disagree on which migrations exist, as after a rollback or a merge out of order. Deploy an image that has
      every applied one, with new ones numbered last.
    matches: ['Detected applied migration not resolved locally: 8']
    rejects: ['Schema "public" is up to date. No migration necessary.']
  - program: Liquibase
    source: the source of its lock service
    means: migration
    pattern: 'Could not acquire change log lock\.|Waiting for changelog lock\.\.'
    remedy: >-
      A pod that was killed while migrating left its lock in the DATABASECHANGELOGLOCK table. Release it once sure that no migration is
      running, and give start-up enough time.
    matches:
      - 'liquibase.exception.LockException: Could not acquire change log lock.  Currently locked by shop-7d9 (10.42.0.7) since 3/1/26'
    rejects: ['Successfully acquired change log lock']
  - program: Alembic
    source: the source of Alembic 1.8
    means: migration
    pattern: 'Can''t locate revision identified by '''
    remedy: >-
      The database is at a revision that this image does not have, as after a rollback. Deploy the newer image, or downgrade the database
      with it first.
    matches: ["FAILED: Can't locate revision identified by '1975ea83b712'"]
    rejects: ['INFO  [alembic.runtime.migration] Running upgrade 1975ea83b712 -> ae1027a6acf']
  - program: Alembic
    source: the source of Alembic 1.8
    means: migration
    pattern: 'Multiple head revisions are present for given argument'
    remedy: Two branches each added a migration. Add a merge revision, and rebuild the image.
    matches: ["FAILED: Multiple head revisions are present for given argument 'head'; please specify a specific target revision"]
    rejects: ['INFO  [alembic.runtime.migration] Will assume transactional DDL.']
  - program: Django
    source: the source of Django 3.2
    means: migration
    pattern: 'Migration \S+ is applied before its dependency|Conflicting migrations detected; multiple leaf nodes'
    remedy: >-
      The migrations in the image do not form one line with those that have run. Merge or reorder them in the code; resetting the database
      loses its data.
    matches:
      - >-
        InconsistentMigrationHistory: Migration admin.0001_initial is applied before its dependency users.0001_initial on database
        'default'.
    rejects: ['No migrations to apply.']
  - program: Rails
    source: the source of Rails 6.1
    means: migration
    pattern: 'Migrations are pending\. To resolve this issue'
    remedy: The code is ahead of the database. Run the migrations, from a Job or an init container, before the new pods start.
    matches: ['ActiveRecord::PendingMigrationError: Migrations are pending. To resolve this issue, run:']
    rejects: ['== 20260301100000 AddIndex: migrated (0.0123s)']
  - program: Rails
    source: the source of Rails 6.1
    means: migration
    pattern: 'Cannot run migrations because another migration process is currently running'
    remedy: Several pods migrate at once. Let the first finish, and move migrations to a single Job.
    matches: ['Cannot run migrations because another migration process is currently running.']
    rejects: ['== 20260301100000 AddIndex: migrating']
  - program: Prisma
    source: prisma-engines libs/user-facing-errors/src/schema_engine.rs
    means: migration
    pattern: 'migrate found failed migrations in the target database|A migration failed to apply\. New migrations cannot be applied'
    remedy: A migration failed and blocks the rest. Finish or undo it by hand, then mark it as resolved; a reset deletes all data.
    matches: ['migrate found failed migrations in the target database, new migrations will not be applied.']
    rejects: ['No pending migrations to apply.']
  - program: Prisma
    source: prisma-engines libs/user-facing-errors/src/schema_engine.rs
    means: migration
    pattern: 'The database schema (?:for \S+ )?is not empty\. Read more about how to baseline'
    remedy: The database has tables but no migration history. Check that it is the right database, then mark the first migration as applied.
    matches:
      - >-
        The database schema is not empty. Read more about how to baseline an existing production database:
        https://pris.ly/d/migrate-baseline
    rejects: ['Database schema is up to date!']
  - program: golang-migrate
    source: golang-migrate migrate.go
    means: migration
    pattern: 'Dirty database version -?\d+\. Fix and force version'
    remedy: >-
      That migration stopped halfway. See how much of it was applied and finish or undo it, then force the version that the schema really
      has.
    matches: ['error: Dirty database version 12. Fix and force version.']
    rejects: ['migrated to version 12, dirty=false']
  - program: SQLx
    source: sqlx sqlx-core/src/migrate/error.rs
    means: migration
    pattern: 'migration \d+ was previously applied but (?:is missing in the resolved migrations|has been modified)|Migrate\(Version(?:Missing|Mismatch)\(\d+|(?:Error|value): Version(?:Missing|Mismatch)\(\d+'
    remedy: >-
      The image lacks a migration that has run, as after a rollback, or has an edited copy. Deploy an image with the migrations exactly as
      they were applied.
    matches:
      - 'Error: migration 20260301 was previously applied but is missing in the resolved migrations'
      - 'called `Result::unwrap()` on an `Err` value: VersionMismatch(20260301)'
    rejects: ['Applied 20260301/migrate add index (2.1ms)']
  - program: SQLx
    source: sqlx sqlx-core/src/migrate/error.rs
    means: migration
    pattern: 'migration \d+ is partially applied; fix and remove row'
    remedy: That migration stopped halfway. Undo its partial changes, then remove its row from the history table.
    matches: ['error: migration 20260301 is partially applied; fix and remove row from `_sqlx_migrations` table']
    rejects: ['20260301/installed add index']
  - program: PostgreSQL
    source: the strings of PostgreSQL 15
    means: migration
    pattern: '(?:relation \\?"[\w.]+\\?"|column (?:\\?")?[\w.]+(?:\\?")?) does not exist'
    unless: 'does not exist, skipping|(?:UTC|GMT) \[\d+\]:? (?:\S+ )?ERROR:  '
    remedy: >-
      The code expects a table or column that the database lacks. Check that this release's migrations ran, against this database and
      schema.
    matches: ['psycopg2.errors.UndefinedTable: relation "orders" does not exist', 'ERROR: column o.total does not exist (SQLSTATE 42703)']
    rejects: ['NOTICE:  relation "orders" does not exist, skipping']
  - program: MySQL, MariaDB and SQLite
    source: the strings of MariaDB 10.11 and SQLite 3.40
    means: migration
    pattern: 'Table \\?''[\w-]+\.\w+\\?'' doesn\\?''t exist|Unknown column \\?''[\w.]+\\?'' in \\?''|no such (?:table|column): \w'
    unless: '''mysql\.|\[(?:Note|Warning)\]'
    remedy: The code expects a table or column that the database lacks. Check that this release's migrations ran, against this database.
    matches: ["java.sql.SQLSyntaxErrorException: Table 'shop.orders' doesn't exist", 'sqlite3.OperationalError: no such table: orders']
    rejects: ["[ERROR] Can't open the mysql.plugin table: Table 'mysql.plugin' doesn't exist"]
  - program: Flyway
    source: an excerpt of its source
    means: migration
    pattern: 'Found non-empty schema\(s\) .* schema history table'
    remedy: >-
      The schema has tables but no history. Check that it is the right database and that no other service migrates it, then baseline it at
      the version that it really has.
    matches:
      - 'FlywayException: Found non-empty schema(s) "public" but no schema history table. Use baseline() or set baselineOnMigrate to true'
    rejects: ['Creating Schema History table "public"."flyway_schema_history" ...']
  - program: Hibernate
    source: excerpts of its tests
    means: migration
    pattern: 'Schema[- ]validation: missing (?:table|column|sequence)'
    remedy: >-
      The entities expect something that the database lacks. Check that this release's migrations ran first, against this database and
      schema.
    matches: ['SchemaManagementException: Schema-validation: missing column [total] in table [orders]']
    rejects: ['HHH000229: Running schema validator']
  - program: Liquibase
    source: as public repositories and reports quote it
    means: migration
    pattern: '\d+ change ?sets check sum'
    remedy: >-
      A change set was edited after it had run. Restore it and put the change in a new one; clearing the checksums does not apply the
      edit.
    matches: ['     1 changesets check sum']
    rejects: ['Total change sets:           12']
  - program: golang-migrate
    source: an excerpt of its source
    means: migration
    pattern: 'no migration found for version \d+'
    remedy: >-
      The database is at a version that this image does not have, as after a rollback. Deploy the newer image, or migrate down with it
      first.
    matches: ['error: no migration found for version 14: read down for version 14 .: file does not exist']
    rejects: ['no change']
