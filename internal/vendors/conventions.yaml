# The habits by which programs name their settings, files and peers.

# Parts of the names of variables that may hold an address.
addressWords: [HOST, ADDR, SERVER, SERVICE, ENDPOINT, URL, URI, BROKER, UPSTREAM, BACKEND, TARGET, DSN, CONN, DB, DATABASE, REDIS, CACHE, API]
# The end of the name of a variable that may hold a bare host. PORT in its place names the port.
hostVariable: '(?i)(?:HOST|HOSTNAME|ADDR|ADDRESS|SERVER|ENDPOINT)$'
# Variables whose address the program does not call.
ownAddressVariable: '(?i)^HOST(?:NAME)?$|LISTEN|BIND|ADVERTISE|PUBLIC|EXTERNAL|ALLOWED|VIRTUAL|IMAGE|NO_PROXY|ORIGIN'
# Variables that the kubelet, the runtime or a shell sets, so that a spec cannot be said to lack them.
inheritedVariable: '^(?:KUBERNETES_(?:SERVICE_|PORT)\w*|HOSTNAME|PATH|HOME|PWD|BASH_\w+)$'
# How a stack trace shows that a key was looked up in the environment.
environmentAccessor: '(?i)environ[\[.]|\benv(?:\[|\.fetch)|<frozen os>|/os\.py'

# The schemes of URLs that name a server, with their default ports. Others name buckets, files and the like.
schemePorts:
  {http: 80, https: 443, ws: 80, wss: 443, grpc: 0, tcp: 0, redis: 6379, postgres: 5432, postgresql: 5432, mysql: 3306, mariadb: 3306,
   mongodb: 27017, amqp: 5672, nats: 4222, kafka: 0, mqtt: 1883, smtp: 0}
# The usual ports of the servers whose refusals have signatures, by the signature's program.
serverPorts: {MySQL: 3306, PostgreSQL: 5432, Redis: 6379}
# First labels that are no Service of the caller's: local and cloud names, what languages print for no value, and a URL taken for a host.
notServices: [localhost, metadata, kubernetes, "true", "false", none, disabled, "null", nil, undefined, http, https, tcp, unix]
# A name of two labels that ends so is an outside domain, even if a namespace has that name.
topLevelDomain: '^(?:[a-z]{2}|com|net|org|dev|app|cloud|local|internal|test|example)$'
# A command that waits: a shell's loop, or a tool such as wait-for-it or dockerize -wait.
waitingLoop: '\b(?:until|while) |\bwait(?:-for|4x)|\s--?wait\s'
# The commands with which such a loop tries a host, and perhaps a port.
hostCheck: '\b(?:nslookup|getent hosts|dig|ping(?: -c ?\d+)?|(?:pg_isready|mysqladmin|redis-cli)[^;|&]* -h) ([a-z][\w.-]*)(?:$|[\s;])|\bnc(?: -[a-zA-Z]+(?: ?\d+)?)* ([a-z][\w.-]*) (\d+)'
# The names, or k8s-app labels, of the cluster's DNS Service.
dnsServices: [kube-dns, coredns]

# Words that tell one copy of a thing from another, so that a name with one does not stand for the name without.
stageWord: '^(?:prod(?:uction)?|prd|live|stag(?:e|ing)|stg|preprod|dev(?:elop(?:ment)?)?|test(?:ing)?|qa|uat|sandbox|demo|preview|canary|stable|blue|green|old|new|legacy|backup|primary|replica|standby|master|slave|ro|rw|read|write|internal|public|admin)\d*$'
# Label keys that all mean an app's name.
nameLabels: [app, name, run, k8s-app, app.kubernetes.io/name]
# Annotations that make a Job one step of a release.
hookAnnotations: [helm.sh/hook, argocd.argoproj.io/hook]

# Files that whoever deploys a program supplies: settings, keys and certificates.
settingsFile: '(?i)\.(?:ya?ml|json|toml|ini|conf|cfg|cnf|config|properties|env|hcl|pem|crt|cert?|key|jks|p12|pfx)$|(?:^|/)(?:secrets?|conf(?:ig)?)(?:/|$)|file$'
# Files that look like those, but belong to the program's build or to its data.
programFile: '(?i)(?:^|/)(?:package(?:-lock)?|tsconfig|composer|[\w.-]*manifest|meta(?:data)?|[\w.-]*(?:state|cache|index))\.\w+$|/(?:node_modules|site-packages|vendor|dist|\.next|tmp|migrations|var/lib)/|(?:pid|lock|log|gem|make)file$'
# A volume mounted on one of these would hide files that the image needs.
imageFolder: '^/(etc(/.*)?|s?bin|lib(64)?|usr(/local)?|var(/lib)?|opt|app)$'
# An fsGroup opens files to a group, and never changes their owner. These programs refuse a file that is so opened, or
# not their own: Erlang its cookie, MongoDB its key file, libpq its password file, PostgreSQL its data directory.
ownerOnlyPath: '(?i)(?:\.erlang\.cookie|\.pgpass|key-?file|mongo[^/]*key|/postgres(?:ql)?/data)$'
# And these words say that it is the owner or a tighter mode that is wanted.
ownerOnlyLine: '(?i)\b[fl]?ch(?:own|mod|grp)\b|chang(?:e|ing) (?:the )?(?:owner|permissions|mode)|ownership|owned by|owner only|too open|(?:bad|invalid) permissions|group or (?:world|other)'

# What a refused operation is called, and the capability that allows it (capabilities(7)).
privilegedCalls:
  - {call: '(?i)chown|changing ownership', needs: CHOWN}
  - {call: '(?i)chmod|changing permissions', needs: FOWNER}
  - {call: '(?i)set(res|re|e)?gid|(set|init)groups|failed switching to', needs: SETGID}
  - {call: '(?i)set(res|re|e)?uid', needs: SETUID}

# How runtimes are told the most that their heap may take. `exhausted` is their word for that very ceiling, and not for another
# such as metaspace. `flag` is looked for in arguments and variables: its size is in `unit` unless it has a suffix, and a percent is
# of the memory limit. `write` sets it in MiB, in the variable `options` if it is set nowhere yet.
heaps:
  - runtime: the JVM
    exhausted: 'Java heap space|GC overhead limit exceeded'
    flag: '-(?:Xmx|XX:MaxHeapSize=)(?P<size>\d+)(?P<suffix>[kKmMgG]?)\b|-XX:MaxRAMPercentage=(?P<percent>\d+)(?:\.\d+)?'
    unit: 1
    write: -Xmx%dm
    options: JAVA_TOOL_OPTIONS
    default: a quarter of the container's memory, unless the image sets -Xmx
  - runtime: Node.js
    exhausted: 'JavaScript heap out of memory'
    flag: '--max[-_]old[-_]space[-_]size[= ](?P<size>\d+)'
    unit: 1048576
    write: --max-old-space-size=%d
    options: NODE_OPTIONS
    default: about half of the container's memory, and 4Gi at most, unless the image sets --max-old-space-size
  - runtime: .NET
    exhausted: 'System\.OutOfMemoryException|^Out of memory\.$'
    flag: '(?:DOTNET|COMPlus)_GCHeapHardLimit=(?:0x)?(?P<hex>[0-9a-fA-F]+)'
    default: three quarters of the container's memory, unless DOTNET_GCHeapHardLimit is set
  - runtime: PHP
    exhausted: 'Allowed memory size of \d+ bytes exhausted'
    flag: '(?:memory_limit|PHP_MEMORY_LIMIT)=(?P<size>\d+)(?P<suffix>[kKmMgG]?)\b'
    unit: 1
    default: memory_limit in php.ini, 128M unless it is set

# How a ServiceAccount is bound to a cloud's identity: by an annotation, upon which a webhook may add a variable to each new pod,
# if the pod has the label. A container with one of the `keys` brings credentials of its own.
cloudIdentities:
  - {annotation: eks.amazonaws.com/role-arn, injects: AWS_WEB_IDENTITY_TOKEN_FILE, keys: [AWS_ACCESS_KEY_ID, AWS_SHARED_CREDENTIALS_FILE]}
  - {annotation: iam.gke.io/gcp-service-account, keys: [GOOGLE_APPLICATION_CREDENTIALS]}
  - annotation: azure.workload.identity/client-id
    injects: AZURE_FEDERATED_TOKEN_FILE
    label: azure.workload.identity/use
    keys: [AZURE_CLIENT_SECRET]
