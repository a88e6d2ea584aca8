# The shapes in which a secret stands in text, besides NAME=VALUE and its like, which labels.go reads.
#
#   hint     a line is tried only if it holds one of these, in any case
#   pattern  its group "secret" is hidden; with a group "name", only if names.yaml says so of that name
#   each     hides only these parts of the secret
#   random   hides it only if it looks random
#   lines    the pattern may span lines
#   hides    examples, with the secret between « and »; a ~ is dropped, and keeps secret scanners quiet
#   keeps    look-alikes that must stay as they are

- hint: [private key]
  lines: true
  pattern: '-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----(?P<secret>(?s:.*?))-----END'
  each: '\[redacted[\w-]*\]|(?:\\+[nr])*(?P<secret>[A-Za-z0-9+/=]{4,})'
  hides:
  - "-----BEGIN RSA PRIVATE ~KEY-----\n«MIIEow»\n  «IBAAKC==»\n-----END RSA PRIVATE KEY-----\nnext"
  - '{"k":"-----BEGIN PRIVATE ~KEY-----\n«MIIEow»\n«IBAAKC»\n-----END PRIVATE KEY-----\n"}'
  keeps: ["-----BEGIN CERTIFICATE-----\nMIIEowIBAAKCMIIEowIBAAKC\n-----END CERTIFICATE-----"]
- hint: [private key] # cut off at its end
  lines: true
  pattern: '-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----(?P<secret>(?:(?:\s|\\+[nr])+[A-Za-z0-9+/=]{16,})+)'
  each: '(?:\\+[nr])*(?P<secret>[A-Za-z0-9+/=]{4,})'
  hides: ["-----BEGIN EC PRIVATE ~KEY-----\n«MHcCAQEEIBkg4LVWM9nu»\nthe next line"]
  keeps: ["the file must start with -----BEGIN PRIVATE ~KEY----- and does not"]
- hint: [private key] # cut off at its start
  lines: true
  pattern: '(?m)(?P<secret>(?:^[ \t]*[A-Za-z0-9+/=]{4,}\r?\n)+)[ \t]*-----END [A-Z ]*PRIVATE KEY'
  hides: ["«MHcCAQEEIBkg4LVWM9nu»\n-----END EC PRIVATE KEY-----"]
- hint: [ls0tls1crudjti] # a private key in base64
  pattern: '(?P<secret>LS0tLS1CRUdJTiB(?:QUklWQVRF|SU0EgUFJJ|FQyBQUklW|PUEVOU1NI|FTkNSWVBU)[A-Za-z0-9+/=]+)'
  hides: ["blob «LS0tLS1CRUdJTiB~SU0EgUFJJVkFURSBLRVktLS0tLQo=»"]

- hint: ["://"]
  pattern: '://[^\s:/"'']*:(?P<secret>[^\s/"'',]+)@'
  hides:
  - "dial postgres://app:«s3cr3t»@db:5432/shop: connection refused"
  - "redis://:«p@ss:w0rd»@cache:6379"
  - "smtp://me@example.com:«letmein»@mail:587"
  - "amqp://a:«one»@q1,amqp://b:«two»@q2"
  keeps: ["postgres://app:$(DB_PASSWORD)@db/shop", "oci://registry:5000/web@sha256:0123456789abcdef"]
- hint: ["://"] # with a slash or a comma, after what no port can be
  pattern: '://[^\s:/@"'']*:(?P<secret>\d*[^\s\d/@"'',;?#)\]\\][^\s@"'']*|,[^\s@"'']+)@'
  hides: ["amqp://app:«ab/cd+ef»@queue/", "mongodb://u:«12ab/cd»@m:27017", "mysql://u:«ab,cd»@db"]
  keeps: ['Get "http://10.0.0.4:8080/healthz?user=a@b": context deadline exceeded', "http://a:80,admin@example.com"]
- hint: ["://"]
  pattern: '://(?P<secret>[\w-]{10,})(?::x-oauth-basic|:)?@'
  random: true
  hides: ["https://«0123456789abcdef0123»@o1.ingest.sentry.io/1"]
  keeps: ["ssh://deploy-user@git.example.com/shop", "postgres://administrator@db"]
- hint: [".com", ".net", ".org", ".io", ".local", ".svc", ":5432", ":3306", ":6379", ":5672", ":27017"] # with no scheme
  pattern: '(?:^|[\s="''])[\w.-]+:(?P<secret>[^\s:/@"'']+)@[\w.-]+(?::\d{2,5}\b|\.[a-z]+)'
  random: true
  hides: ["app:«a1b2c3d4»@db.example.com:5432/shop"]
  keeps: ["mailto:alice@example.com", "web:1a2b3c4d@sha256:0123456789abcdef from docker.io"]
- hint: ["@tcp(", "@unix("]
  pattern: '\w:(?P<secret>[^\s:"'']+)@(?:tcp|unix)\('
  hides: ["app:«hunter2»@tcp(db:3306)/shop"]
- hint: [failed validation] # OpenSearch repeats the password that it finds too weak
  pattern: 'Password (?P<secret>\S+) failed validation'
  hides: ['Password «letmein» failed validation: "Weak password"']
  keeps: ["the password field failed validation"]
- hint: [oracle, sqlplus]
  pattern: '(?:jdbc:oracle:\w+:|sqlplus (?:-\w+ )*)\w+/(?P<secret>[^\s@]+)@'
  hides: ["jdbc:oracle:thin:scott/«tiger»@db:1521/x"]
  keeps: ["jdbc:oracle:thin:@db:1521/x"]
- hint: [sig, code=]
  pattern: '(?:[?&]|\\u0026)(?i:sig|signature|x-amz-signature|x-goog-signature|code)=(?P<secret>[^\s&"''\\]{8,})'
  random: true
  hides: ["https://store.example.com/blob?sv=2020&sig=«Zm9vYmFyYmF6»"]
  keeps: ["/error?code=not_found_here"]
- hint: [hooks.slack.com, webhook.office.com]
  pattern: '(?:hooks\.slack\.com/(?:services|workflows|triggers)|webhook\.office\.com/webhookb2)/(?P<secret>[\w/@-]+)'
  hides: ["https://hooks.slack.com/~services/«T0/B0/abc»"]
- hint: [hook]
  pattern: 'https?://[^\s"'']*(?i:hook)[^\s"''?]*/(?P<secret>[\w-]{10,})'
  random: true
  hides: ["https://discord.com/api/webhooks/123/«aB3dE5fG7hJ9»"]
  keeps: ['Post "https://cert-manager-webhook.cert-manager.svc:443/validate-v1-pod?timeout=10s"']
- hint: [api.telegram.org]
  pattern: 'api\.telegram\.org/bot(?P<secret>\d+:[\w-]+)'
  hides: ["https://api.telegram.org/bot«123:AAbb»/sendMessage"]

- hint: [authorization]
  pattern: '(?i:authorization)\W{1,8}(?i:basic|bearer|token|digest|api-?key|negotiate|ntlm|oauth|splunk|ssws|key|bot) +(?P<secret>[\w.~+/=:-]+)'
  hides: ["Authorization: Bearer «abcdef»", "AUTHORIZATION: Basic «dXNlcjpwYXNz»", "map[Authorization:[ApiKey «abc»]]"]
  keeps: ["Authorization: Bearer $TOKEN", "authorization: token expired"]
- hint: ["bearer ", "basic "]
  pattern: '\b(?:[Bb]earer|Basic) +(?P<secret>[\w.~+/-]{8,}=*)'
  random: true
  hides: ["sent Bearer «a1b2c3d4e5»"]
  keeps: ["the bearer token is missing", "Basic authentication failed"]
- hint: [" key"]
  pattern: '(?i:\b(?:api|access|secret|private|license|unseal|recovery|encryption) key(?: \d+| provided| is| was)?):? +["'']?(?P<secret>[\w+/=-]{8,})'
  random: true
  hides: ["Unseal Key 1: «a1b2c3d4»", "Incorrect API key provided: «a1b2c3d4»."]
  keeps: ["tls: private key does not match public key", "the API key is required"]
- hint: [auth, credentials]
  pattern: '(?:\bstats auth \w+:|\b(?:auth|Auth|credentials) ?=? ?\(["''][^"'']*["''], ?["''])(?P<secret>[^\s"'']+)'
  hides: ["stats auth admin:«letmein»", "get(url, auth=('app', '«letmein»'))"]
- hint: ['" "'] # PgBouncer's users
  pattern: '^\s*"[\w-]+" "(?P<secret>(?:md5|SCRAM-)[^"]+)"'
  hides: ['"app" "«md5a1b2c3d4»"']
- hint: [identified]
  pattern: '(?i:\b(?:user|grant)\b.* identified (?:with \w+ )?by) +\\?["''](?P<secret>[^"''\\]+)'
  hides: ["CREATE USER app IDENTIFIED BY '«letmein»';"]
  keeps: ["Can't locate revision identified by '3f9a1c07d2b8'"]
- hint: ["$1$", "$2", "$5$", "$6$", "$apr1$", "$argon2", "{sha}", "{ssha}"]
  pattern: '(?P<secret>\$(?:2[abxy]\$\d\d|[156]|apr1|argon2\w*)\$[\w./$=,+]{12,}|\{S?SHA\}[\w+/=]{12,})'
  hides: ["admin:«$apr1$H6uskkkW$IgXLP6ewTrSuBkTrqE8wj/»"]
  keeps: ["awk '{print $1$2}'"]
- hint: [":5432:", ":*:"] # .pgpass
  pattern: '^\s*[\w.*-]+:(?:5432|\*):[\w*-]+:[\w*-]+:(?P<secret>\S+)\s*$'
  hides: ["db:5432:shop:app:«letmein»"]
- hint: ["machine ", "login "] # .netrc
  pattern: '\blogin \S+ password (?P<secret>\S+)'
  hides: ["machine git.example.com login app password «letmein»"]
- hint: [" on "] # a Redis ACL
  pattern: '\b(?:user|SETUSER) \S+ on (?:\S+ )*?>(?P<secret>\S+)'
  hides: ["user app on >«letmein» +@all"]

# Programs whose short flags take a password.
- hint: ["curl ", "etcdctl "]
  pattern: '\b(?:curl|etcdctl) (?:[^|;&]*? )?(?:-[a-zA-Z]*u *|--(?:proxy-)?user[ =])["'']?[^\s:]+:(?P<secret>[^\s"'']+)'
  hides: ["curl -s -u admin:«letmein» http://db"]
  keeps: ["curl -u admin:$PASSWORD http://db"]
- hint: [mysql, mariadb]
  pattern: '\b(?:mysql|mariadb)[\w-]* (?:[^|;&]*? )?-p["'']?(?P<secret>[^\s"'']+)'
  hides: ["mysql -h db -u root -p«letmein» shop"]
  keeps: ["mysql -h db -P3306 -p shop", 'mysqladmin ping -p"$ROOT_PASSWORD"']
- hint: [-cli, -benchmark]
  pattern: '\b(?:redis|valkey|keydb)-(?:cli|benchmark) (?:[^|;&]*? )?(?:-a|AUTH|auth) +["'']?(?P<secret>[^\s"'']+)'
  hides: ["redis-cli -h cache -a «letmein» ping"]
  keeps: ["redis-cli ping; ls -a /data"]
- hint: [sshpass, mongo, " login ", cqlsh, rabbitmqadmin]
  pattern: '\b(?:sshpass|mongo(?:sh|dump|restore|export|import)?|(?:docker|podman|registry|oc|az) login|cqlsh|rabbitmqadmin) (?:[^|;&]*? )??-p +["'']?(?P<secret>[^\s"'']+)'
  hides: ["sshpass -p «letmein» ssh -p 2222 host", "docker login -u ci -p «letmein» registry"]
  keeps: ["mkdir -p /data/mongo"]
- hint: [sqlcmd, mosquitto_]
  pattern: '\b(?:sqlcmd|mosquitto_[ps]ub) (?:[^|;&]*? )?-P +["'']?(?P<secret>[^\s"'']+)'
  hides: ["sqlcmd -S db -U sa -P «letmein» -Q x"]
- hint: [ldap]
  pattern: '\bldap(?:search|add|modify|whoami|delete) (?:[^|;&]*? )?-w +["'']?(?P<secret>[^\s"'']+)'
  hides: ["ldapsearch -x -w «letmein» -b dc=x"]
- hint: ["pass:"]
  pattern: '-pass(?:in|out|word)? +pass:(?P<secret>[^\s"'']+)'
  hides: ["openssl pkcs12 -passin pass:«letmein»"]
- hint: [htpasswd, rabbitmqctl, "alias set"]
  pattern: '\b(?:htpasswd -\w*b\w* \S+|rabbitmqctl (?:add_user|change_password)|mc alias set \S+ \S+) \S+ +["'']?(?P<secret>[^\s"'']+)'
  hides: ["rabbitmqctl add_user app «letmein»", "mc alias set s3 http://minio:9000 admin «letmein»"]

- hint: ["vault "]
  pattern: '\bvault (?:login|operator unseal) +(?P<secret>[\w.+/=][\w.+/=-]+)'
  random: true
  hides: ["vault operator unseal «a1b2c3d4»"]
  keeps: ["vault login failed"]
- hint: [--password-stdin]
  pattern: '\becho +(?:-n +)?["'']?(?P<secret>[^\s"'']+)["'']? *\|[^|]*--password-stdin'
  hides: ["echo '«letmein»' | docker login -u ci --password-stdin"]

# A name and its value that stand apart.
- hint: [value]
  lines: true
  pattern: '\b(?:name|key)\\*["'']?: *\\*["'']?(?P<name>[\w.-]+)\\*["'']?,?\s*\\*["'']?value\\*["'']?: *(?:\\*"(?P<secret>[^"\\\n]*)|''(?P<secret>[^''\n]*)|(?P<secret>[^\s,}]+))'
  hides:
  - "- name: DB_PASSWORD\n  value: «old»\n- name: PORT\n  value: \"8080\""
  - '{"env":[{"name":"API_KEY","value":"«a b»"},{"name":"MODE","value":"fast"}]}'
  keeps: ["- name: DB_PASSWORD\n  valueFrom:\n    secretKeyRef: {name: db, key: password}"]
- hint: [value]
  pattern: '\{\s*\\*"value\\*": *\\*"(?P<secret>[^"\\]*)\\*", *\\*"(?:name|key)\\*": *\\*"(?P<name>[\w.-]+)'
  hides: ['[{"value":"«abc»","name":"OLD_PASSWORD"},{"value":"fast","name":"MODE"}]']
- hint: ["value:"] # Go's %v, as the API server quotes a spec
  pattern: '\bName: ?\\*"?(?P<name>[\w.-]+)\\*"?,? ?Value: ?\\*"?(?P<secret>[^\s"\\,}]+)'
  hides: ['core.EnvVar{Name:"DB_PASSWORD", Value:"«abc»", ValueFrom:nil}']
- hint: [value=]
  pattern: '\b(?:name|key)=\\*["''](?P<name>[\w.:-]+)\\*["'']\s+value=\\*["''](?P<secret>[^"''\\]*)'
  hides: ['<add key="ApiKey" value="«abc»"/>']
  keeps: ['<add key="Mode" value="fast"/>']
- hint: ["</"]
  lines: true
  pattern: '<(?:\w+:)?(?P<name>[\w.-]+)(?: [^<>]*)?>\s*(?:<!\[CDATA\[(?P<secret>.*?)\]\]>|(?P<secret>[^<>\n]*[^<>\s]))\s*</'
  hides: ["<server><password>«a b»</password><user>app</user></server>"]
- hint: ["</"]
  lines: true
  pattern: '(?:<name>(?P<name>[\w.-]+)</name>\s*<value>|\b(?:name|key)="(?P<name>[\w.-]+)">)(?P<secret>[^<\n]+)</'
  hides: ["<name>db.password</name>\n<value>«abc»</value>", '<entry key="db.password">«abc»</entry>']
- hint: ["- -"]
  lines: true
  pattern: '- ["'']?--?(?P<name>[\w.-]+)["'']?\n *- ["'']?(?P<secret>[^\s"''-][^\n"'']*)'
  hides: ["args:\n- --db-password\n- «abc»\n- --port\n- \"80\""]
- hint: ["('", '("', "( '", '( "']
  pattern: '\w\( ?["''](?P<name>[\w.-]+)["''], ?["''](?P<secret>[^"'']+)["''] ?\)'
  hides: ["define('DB_PASSWORD', '«abc»');", 'os.getenv("API_TOKEN", "«abc»")']
- hint: [', "', ', <<"'] # Erlang
  pattern: '\{(?P<name>\w+), (?:<<)?"(?P<secret>[^"]+)"'
  hides: ['{default_pass, <<"«abc»">>}']

# Tokens that say what they are.
- hint: [eyj]
  pattern: '\b(?P<secret>eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*)'
  hides: ["sent «eyJhbGciOiJIUzI1NiJ9.~eyJzdWIiOiIxMjM0In0.c2lnbmF0dXJl» upstream"]
- hint: [ghp_, gho_, ghu_, ghs_, ghr_, _pat_, k_live_, k_test_, whsec_, npm_, hf_, _v1_, shpat_, glsa_]
  pattern: '\b(?P<secret>(?:gh[pousr]|github_pat|dckr_pat|[sr]k_live|[sr]k_test|whsec|npm|hf|do[opr]_v1|shpat|glsa)_[\w-]{10,})'
  random: true
  hides: ["cloning with «ghp~_abcdefghijklmnopqrstuvwxyz0123456789»"]
  keeps: ["npm_config_registry_mirror is unset", "hf_hub_download_timeout"]
- hint: [xox, xapp-, glpat-, glrt-, gldt-, sk-, pypi-, gocspx-, age-secret-key-]
  pattern: '(?:^|[^\w-])(?P<secret>(?:xox[abeprs]|xapp|glpat|glrt|gldt|pypi|GOCSPX|AGE-SECRET-KEY)-[\w-]{10,}|sk-[\w-]*\w{20,}[\w-]*)'
  random: true
  hides: ["using «xoxb~-1234-a1b2c3d4e5f6»", "«sk~-proj-a1b2c3d4e5f6g7h8i9j0k1l2»"]
  keeps: ["pod task-a1b2c3d4e5f6g7h8i9j0k1l2 and sk-worker-7d9f8b6c5d-x2k4p", "pypi-mirror-internal"]
- hint: [akia, asia, aiza, ya29., hvs., hvb., sg.]
  pattern: '\b(?P<secret>A[KS]IA[A-Z0-9]{16}\b|AIza[\w-]{30,}|ya29\.[\w.-]{20,}|hv[sb]\.[\w-]{20,}|SG\.[\w-]{16,}\.[\w-]{16,})'
  hides: ["key «AKIA~IOSFODNN7EXAMPLE» rejected"]
  keeps: ["zone asia-east1-a"]
