# MongoDB and its clients.
signatures:
  - program: MongoDB
    source: the strings of MongoDB 8.3
    means: data-locked
    pattern: 'Another mongod instance is already running on the (?P<path>\S+) directory'
    remedy: >-
      Another server has this folder open, usually the old pod of a rolling update. Use the Recreate strategy or a StatefulSet; do not
      delete the lock while it runs.
    matches:
      - >-
        DBPathInUse: Unable to lock the lock file: /data/db/mongod.lock (Resource temporarily unavailable). Another mongod instance is
        already running on the /data/db directory
    rejects: ['{"s":"W","msg":"Detected unclean shutdown - Lock file is not empty","attr":{"lockFile":"/data/db/mongod.lock"}}']
  - program: MongoDB
    source: the strings of MongoDB 8.3
    means: data-version
    pattern: 'Found an invalid featureCompatibilityVersion|Wrong mongod version|This version of MongoDB is too recent to start up on the existing data files'
    remedy: >-
      The data is from a release too far from this one. Go back to the image that last ran, then upgrade one major release at a time,
      raising featureCompatibilityVersion at each.
    matches:
      - >-
        {"s":"F","c":"CONTROL","msg":"Wrong mongod version","attr":{"error":"UPGRADE PROBLEM: Found an invalid featureCompatibilityVersion
        document"}}
    rejects: ['{"s":"I","c":"REPL","msg":"Setting featureCompatibilityVersion","attr":{"newVersion":"7.0"}}']
  - program: MongoDB
    source: the strings of MongoDB 8.3
    means: data-corrupt
    pattern: 'WiredTiger metadata corruption detected|read checksum error for \d+B block at offset'
    remedy: >-
      The storage engine's files are damaged. Resync this member from a healthy one or restore a backup; a repair discards what it cannot
      read, so snapshot the volume first.
    matches: ['{"s":"F","c":"STORAGE","msg":"WiredTiger metadata corruption detected"}']
    rejects: ['{"s":"I","c":"STORAGE","msg":"WiredTiger opened"}']
  - program: MongoDB
    source: the strings of MongoDB 8.3
    means: setting-missing
    pattern: '(?P<key>security\.keyFile) is required when authorization is enabled with replica sets'
    remedy: >-
      Members of a replica set with logins need a shared key. Mount one that only the server's user can read, and name it with --keyFile.
    matches: ['BadValue: security.keyFile is required when authorization is enabled with replica sets']
    rejects: ['Access control is not enabled for the database.']
  - program: MongoDB
    source: the strings of MongoDB 8.3
    means: config-invalid
    pattern: 'Error parsing YAML config file: (?:yaml-cpp: error at line (?P<lineNumber>\d+))?'
    remedy: The configuration file is not valid YAML. Look at the indentation, and for tabs.
    matches: ['Error parsing YAML config file: yaml-cpp: error at line 4, column 9: illegal map value']
    rejects: ['{"s":"I","msg":"Options set by command line","attr":{"options":{"config":"/etc/mongod.conf"}}}']
  - program: MongoDB
    source: the strings of MongoDB 8.3
    means: membership
    pattern: 'Our replica set config is invalid or we are not a member of it|Our replica set ID did not match that of our request target'
    remedy: >-
      The stored replica set does not list this pod's name, or two members each started a set of their own. List members by their stable
      names, and find which holds the data before resyncing any.
    matches: ['MongoServerError: Our replica set config is invalid or we are not a member of it']
    rejects: ['{"s":"I","c":"REPL","msg":"Did not find local replica set configuration document at startup"}']
  - program: MongoDB
    source: the strings of MongoDB 8.3
    means: server-refuses
    pattern: '[Cc]ommand \w+ requires authentication|not authorized on \w+ to execute command'
    unless: '"s":"[IW]"'
    remedy: >-
      The client has not logged in, or its user has no role on this database. Check the credentials and authSource in the connection
      string, and the user's roles.
    matches: ['MongoServerError: command find requires authentication']
    rejects:
      - '{"s":"I","c":"ACCESS","msg":"Checking authorization failed","attr":{"errmsg":"command listDatabases requires authentication"}}'
  - program: the MongoDB image
    source: as public repositories and reports quote it
    means: cpu-unsupported
    pattern: 'MongoDB 5\.0\+ requires a CPU with AVX support'
    remedy: >-
      Give the node's virtual machine the host's CPU type, or run it on a node with AVX. Version 4.4 does without, but cannot open newer
      data.
    matches: ['WARNING: MongoDB 5.0+ requires a CPU with AVX support, and your current system does not appear to have that!']
    rejects: ['{"s":"I","c":"CONTROL","msg":"Build Info"}']
  - program: MongoDB
    source: an excerpt of its source
    means: config-invalid
    pattern: 'permissions on (?P<file>\S+) are too open'
    remedy: >-
      The key file may be readable only by its owner, and a Secret's mount with an fsGroup is not. Copy it to an emptyDir in an init
      container, with mode 400 and the server's user.
    matches:
      - >-
        {"s":"I","c":"ACCESS","msg":"Read security file failed","attr":{"error":{"errmsg":"permissions on /etc/mongo/keyfile are too
        open"}}}
    rejects: ["Permissions 0644 for '/root/.ssh/id_rsa' are too open."]
