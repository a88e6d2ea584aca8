# How a server's refusal reads in its client's log.
meanings:
  - {name: credentials, meaning: The server refuses the login}
  - {name: read-only, meaning: The server takes no writes}
  - {name: connections, meaning: The server has no connection to spare}
signatures:
  - program: PostgreSQL
    source: the strings of PostgreSQL 15 and libpq
    means: credentials
    pattern: 'password authentication failed for user|fe_sendauth: no password supplied'
    unless: 'UTC \[\d+\]:? (?:\S+ )?FATAL:  |GMT \[\d+\] FATAL:  '
    matches: ['psql: error: connection to server at "db" failed: FATAL:  password authentication failed for user "shop"']
    rejects: ['11:00:00 UTC [44] FATAL:  password authentication failed for user "admin"']
  - program: MySQL
    source: as public repositories and reports quote it
    means: credentials
    pattern: 'Access denied for user \\?''[^'']*''@'
    unless: '''@''localhost''|\[(?:Note|Warning)\]'
    matches: ['java.sql.SQLException: Access denied for user ''ts''@''172.20.2.87'' (using password: YES)']
    rejects:
      - 'ERROR 1045 (28000): Access denied for user ''root''@''localhost'' (using password: NO)'
      - '[Note] Access denied for user ''a''@''10.0.0.1'' (using password: YES)'
  - program: Redis
    source: as public repositories and reports quote it
    means: credentials
    pattern: 'WRONGPASS invalid username-password|NOAUTH (?:Authentication required|HELLO must)|ERR invalid password|redis\.exceptions\.AuthenticationError: '
    matches:
      - 'redis.exceptions.AuthenticationError: Authentication required.'
      - 'ReplyError: WRONGPASS invalid username-password pair'
      - 'NOAUTH Authentication required.'
    rejects: ['keystore: invalid password']
  - program: MongoDB, RabbitMQ, SQL Server and Vault
    source: as public repositories and reports quote it
    means: credentials
    pattern: 'Mongo\S*(?:Error|Exception): (?:bad auth|Authentication failed)|OperationFailure: (?:bad auth|Authentication failed)|\(AuthenticationFailed\) Authentication failed|ACCESS_REFUSED - Login was refused|\(403\) Reason: \\?"username or password not allowed|(?:Exception.*|mssql: .*|Error.*)Login failed for user ''|^\* permission denied$'
    matches:
      - 'MongoServerError: Authentication failed.'
      - 'Exception (403) Reason: "username or password not allowed"'
      - 'SqlException (0x80131904): Login failed for user ''sa''.'
      - '* permission denied'
    rejects:
      - 'transport: authentication handshake failed: EOF'
      - 'cipher: message authentication failed'
      - 'Logon       Login failed for user ''sa''.'
  - program: NATS, Bunny and MongoDB's Ruby driver
    source: the output of each
    means: credentials
    pattern: '(?:nats: |NatsError: .?)(?i:Authorization Violation)|Authentication with RabbitMQ failed|User \S+ (?:\(.*\) )?is not authorized to access \w+'
    matches: ['nats: Authorization Violation', 'User shop is not authorized to access admin. (Mongo::Auth::Unauthorized)']
    rejects: ['[ERR] 10.244.2.5:41234 - cid:5 - authentication error - User "shop"']
  - program: PostgreSQL
    source: the strings of PostgreSQL 15
    means: read-only
    pattern: 'cannot execute [A-Z ]+ in a read-only transaction'
    unless: 'UTC \[\d+\]:? (?:\S+ )?ERROR:  '
    matches: ['ERROR: cannot execute INSERT in a read-only transaction']
    rejects: ['attempt to write a readonly database']
  - program: MySQL
    source: as public repositories and reports quote it
    means: read-only
    pattern: 'server is running with the --(?:super-)?read-only option'
    matches: ['The MySQL server is running with the --read-only option so it cannot execute this statement']
    rejects: ['opening the database in read-only mode']
  - program: Redis
    source: as public repositories and reports quote it
    means: read-only
    pattern: 'You can''t write against a read only'
    matches: ['READONLY You can''t write against a read only replica.']
    rejects: ['TypeError: Cannot assign to read only property ''a''']
  - program: PostgreSQL
    source: the strings of PostgreSQL 15
    means: connections
    pattern: 'sorry, too many clients already|remaining connection slots are reserved|too many connections for (?:role|database)'
    unless: 'UTC \[\d+\]:? (?:\S+ )?FATAL:  '
    matches: ['FATAL:  sorry, too many clients already']
    rejects: ['11:00:00 UTC [44] FATAL:  sorry, too many clients already']
  - program: MySQL
    source: as public repositories and reports quote it
    means: connections
    pattern: '(?:1040\b.{0,14}|Exception: .*|Error: )Too many connections|(?:exceeded the|more than) ''max_user_connections'''
    unless: 'connections from'
    matches:
      - 'ERROR 1040 (HY000): Too many connections'
      - 'java.sql.SQLNonTransientConnectionException: Too many connections'
    rejects: ['Too many connections from /10.0.0.1 - max is 60']
  - program: Redis
    source: as public repositories and reports quote it
    means: connections
    pattern: 'ERR max number of clients reached|ConnectionError: max number of clients reached'
    matches: ['ERR max number of clients reached']
    rejects: ['You requested maxclients of 10000']
