version: 1
id: last-words
title: What a failing container's log says
kinds: [Pod]
symptoms: [is not set, must be set, unbound variable, environment variable]
steps:
  - {ask: "Does it say 'exec format error'?", minor: true, probe: log-ends, pattern: '(?i)exec format error', yes: {cause: exec-format-error}}
  - {ask: "Is it the network agent, or DNS?", minor: true, probe: component, is: [cni, dns], yes: {guide: system-log}}
  - ask: "Does the kernel lack something?"
    minor: true
    probe: log-ends
    pattern: '(?P<lack>br_netfilter|bridge-nf-call-iptables)|(?i:(?P<lack>inotify|fsnotify|watcher).*(too many open files|no space left|limit))'
    yes: {cause: kernel-prerequisite}
  - {ask: "Is a kubelet's certificate refused?", minor: true, probe: kubelet-certificate-rejected, yes: {cause: kubelet-certificate-rejected}}
  - {ask: "Has a certificate expired?", minor: true, probe: log-ends, pattern: '(?i)certificate (has|is) expired|CERT_HAS_EXPIRED|Cert(ificate)?Expired|peer certificate: Expired', yes: {cause: certificate-expired}}
  - ask: "Does the API refuse its account?"
    minor: true
    probe: log-ends
    pattern: 'User \\?"system:serviceaccount:[^:]+:(?P<account>[^"\\]+)\\?" cannot (?P<verb>\w+) resource \\?"(?P<resource>[^"\\]+)\\?"(?: in API group \\?"(?P<apiGroup>[^"\\]*))?'
    yes: {cause: rbac-denied}
  - {ask: "Is the API server out of reach?", minor: true, probe: api-unreachable, yes: {step: api}}
  - ask: "Does a server refuse its login?"
    minor: true
    probe: log-ends
    pattern: '(?i)access denied for user|password authentication failed|WRONGPASS|NOAUTH|authentication failed|invalid (username[- ])?password|login failed for user|ACCESS_REFUSED|username or password not allowed|bad auth'
    unless: '\[\d+\] (\S+@\S+ )?FATAL:  ' # PostgreSQL's own log, of a client
    yes: {cause: dependency-refuses/credentials}
  - ask: "Is a server read-only or full?"
    minor: true
    probe: log-ends
    pattern: '(?i)(?P<readOnly>--(super-)?read-only option|read[- ]only (transaction|replica|mode|database)|database is read[- ]only)|too many (connections|clients)|max_user_connections|max number of clients|connection slots are reserved'
    yes: {step: server}
  - {ask: "Is its port taken?", minor: true, probe: log-ends, pattern: '(?i)address (already )?in use|EADDRINUSE|port \d+ (is|was) already in use', yes: {step: port}}
  - {ask: "Is a file system read-only?", minor: true, probe: log-ends, pattern: '(?i)read-only file ?system|EROFS', yes: {step: read-only}}
  - {ask: "Has it nowhere for temporary files?", minor: true, probe: log-ends, pattern: '(?P<line>No usable temporary directory found in \[./tmp)', yes: {step: temporary}}
  - {ask: "Is it denied permission?", minor: true, probe: log-ends, pattern: '(?i)permission denied|EACCES|operation not permitted|AccessDeniedException: /|directory.* has (wrong ownership|invalid permissions)', unless: '(?i)rpc error|publickey|for (table|schema|database|relation)|status(code)?[ :=]+403', yes: {step: permission}}
  - {yes: {guide: dependency}}
  - {ask: "Does it miss a variable?", minor: true, probe: variable-unset, yes: {cause: app-config-missing}}
  - ask: "Does it miss a file or a setting?"
    probe: log-ends
    pattern: '(?i)no such file or directory|ENOENT|FileNotFound|NoSuchFileException|(config(uration)?|settings?)( file)?( \S+)? (not found|is missing|does not exist)|missing (required )?(config|env)|password (option )?is not specified'
    unless: '(?i)shared (libraries|object)|\.sock\b|cannot find module|request: "'
    yes: {cause: app-config-missing/file}
    no: {stop: true}

  - {id: api, ask: "Does a policy block the call?", probe: fact, name: policy, yes: {cause: network-policy-blocks, confidence: likely}}
  - {ask: "Is kube-proxy or the node to blame?", probe: api-unreachable, yes: {follow: true}}
  - {yes: {cause: api-unreachable-from-pods}}
  - {id: server, ask: "Which server does it call?", probe: dependency-server}
  - {ask: "Is it read-only, rather than full?", probe: fact, name: readOnly, yes: {cause: dependency-refuses/read-only}, no: {cause: dependency-refuses/connections}}
  - {id: port, ask: "Who else uses that port?", probe: port-shared, yes: {cause: port-in-use}, no: {cause: port-in-use}}
  - {id: read-only, ask: "Where does it write?", probe: path-written}
  - {ask: "Is that on a volume?", probe: fact, name: volume, yes: {cause: read-only-filesystem/volume}, no: {cause: read-only-filesystem}}
  - {id: temporary, ask: "Where does it try?", probe: path-written}
  - {ask: "Is its root file system read-only?", probe: fact, name: rootfs, yes: {cause: read-only-filesystem}, no: {cause: permission-denied, confidence: likely}}
  - {id: permission, ask: "Is it a server that refuses?", minor: true, probe: log-ends, pattern: '(?i)\b(code|status|HTTP\S*)[ :=]+40[13]\b', yes: {cause: dependency-refuses/credentials, confidence: likely}}
  - {ask: "Is it refused a port?", minor: true, probe: bind-refused, yes: {cause: permission-denied/port}}
  - {ask: "What is it refused?", probe: path-written}
  - {ask: "Has it dropped a capability for that?", minor: true, probe: capability-dropped, yes: {cause: permission-denied/capability}}
  - {yes: {cause: permission-denied}}

causes:
  app-config-missing:
    title: It lacks a setting
    summary: "$name stops because $variable is not set[[ (the spec has $similar)]]"
    explain: The program names a variable or a file that it needs and was not given.
    details: {container: $container, variable: $variable}
    next:
      - "Set it, from a Secret if it is one: `$kubectl set env $workload -c $container --from=secret/NAME`"
    fixes:
      - {id: roll-back, needs: [revision]}
      - id: set-env
        title: Set $variable
        inputs: [{name: value, help: "the value of $variable; it is stored in the spec as plain text"}]
        edits: [{path: "container.env[name=$variable].value", input: value}]
  app-config-missing/file:
    summary: "$name stops for want of a file or setting: $line"
    confidence: likely
    details: {container: $container}
    next:
      - "Compare the path in the log with the container's mounts: `$kubectl describe pod $pod`"
    fixes: [{id: roll-back, needs: [revision]}]

  permission-denied:
    title: It is denied permission
    summary: "$name gets \"permission denied\"[[ on $path]][[ in volume $volume]]"
    explain: The container's user does not own the file or folder. A fresh volume belongs to root until fsGroup hands it to the pod's group.
    details: {container: $container, path: $path, volume: $volume}
    next:
      - "fsGroup does not apply to a hostPath: change the owner of $hostPath on node $node."
      - "Compare the container's user with the file's owner: `$kubectl get pod $pod -o jsonpath={..securityContext}`"
    fixes:
      - id: set-fs-group
        title: Give the volume to group $group (fsGroup)
        needs: [fsGroupHelps]
        inputs: [{name: group, default: $group, type: integer}]
        edits: [{path: pod.securityContext.fsGroup, input: group}]
      - {id: roll-back, needs: [revision]}
      - id: set-user
        title: Run as another user
        inputs: [{name: user, type: integer, help: the numeric user that owns the files}]
        edits: [{path: container.securityContext.runAsUser, input: user}]
  permission-denied/port:
    summary: "$name may not listen on its port[[, $port]]"
    explain: Only root, or a process with the capability NET_BIND_SERVICE, may listen on a port below 1024. A sysctl lifts that limit for one pod.
    details: {container: $container, port: $port}
    next: ["Or move it to a port above 1023, and change any probe or Service that aims at it."]
    fixes:
      - id: allow-low-ports
        title: Let the pod use ports below 1024
        needs: [ownNetwork]
        edits: [{path: "pod.securityContext.sysctls[name=net.ipv4.ip_unprivileged_port_start].value", value: "0"}]
      - {id: roll-back, needs: [revision]}
  permission-denied/capability:
    summary: "$name is refused an operation[[ on $path]]: it drops the capability $capability"
    explain: Even root needs a capability to change a file's owner or to become another user. Many images do both as they start.
    details: {container: $container, path: $path, volume: $volume, capability: $capability}
    next: ["Or run it as the image's own user from the start, so that it needs none. An image that needs CHOWN often needs SETGID and SETUID too."]
    fixes:
      - {id: add-capability, title: "Give it the capability $capability", edits: [{path: container.securityContext.capabilities.add, json: $capabilities}]}
      - {id: roll-back, needs: [revision]}
  permission-denied/exec:
    summary: "$name cannot start: $path is not executable"
    explain: The file is there, but lacks the execute bit for this user. Files from a ConfigMap or Secret have mode 0644 unless defaultMode says otherwise.
    next: ["If it is in the image, add the bit there with chmod, or run it through its interpreter."]
    fixes:
      - {id: set-file-mode, title: "Make the files of volume $volume executable", edits: [{path: $modePath, value: 365}]}
      - {id: roll-back, needs: [revision]}

  read-only-filesystem:
    title: It writes to a read-only file system
    summary: "$name cannot write[[ $path]]: its root file system is read-only"
    explain: With readOnlyRootFilesystem a container can write only to its volumes. An emptyDir gives it scratch space and keeps the rest protected.
    details: {container: $container, path: $path}
    next:
      - "Mount an emptyDir wherever it writes. That hides what the image holds in the same folder."
    fixes:
      - id: mount-empty-dir
        title: "Mount an emptyDir[[ at $folder]]"
        needs: [rootfs]
        inputs: [{name: folder, default: $folder, help: the volume hides what the image holds there}]
        edits:
          - {path: "pod.volumes[name=$scratch].emptyDir", value: {}}
          - {path: "container.volumeMounts[name=$scratch].mountPath", input: folder}
      - {id: roll-back, needs: [revision]}
  read-only-filesystem/volume:
    summary: "$name cannot write[[ $path]]: volume $volume is read-only"
    details: {container: $container, path: $path, volume: $volume}
    next:
      - "ConfigMap and Secret volumes are always read-only. For others, look for readOnly in the spec, and for disk errors on $node."
    fixes: [{id: roll-back, needs: [revision]}]

  port-in-use:
    title: Its port is taken
    summary: "container $container of $name cannot bind[[ port $port]][[: $rival has it]]"
    explain: A pod's containers share one network, so only one can listen on a port. With hostNetwork, the whole node competes.
    details: {container: $container, port: $port}
    next:
      - "Move one of the two to another port, and change any probe or Service that aims at it."
    fixes:
      - {id: roll-back, needs: [revision]}
      - id: set-port
        title: Move it to another port through $variable
        inputs: [{name: port, default: $freePort}]
        edits: [{path: "container.env[name=$variable].value", input: port}]
      - id: set-command
        title: Set the command
        inputs: [{name: command, type: command, help: "the program and all its arguments, with another port"}]
        edits: [{path: container.command, input: command}, {path: container.args, remove: true}]

  rbac-denied:
    title: The API refuses its ServiceAccount
    summary: "$name may not $verb $resource: ServiceAccount $account has no Role for it"
    explain: The pod calls the Kubernetes API with its ServiceAccount, which RBAC allows nothing until a Role is bound to it.
    details: {container: $container, serviceAccount: $account, verb: $verb, resource: $resource}
    next:
      - "Grant just that: `$kubectl create role $account-$verb --verb=$verb --resource=$resource`[[ (in API group $apiGroup)]]"
      - "Then bind it: `$kubectl create rolebinding $account-$verb --role=$account-$verb --serviceaccount=$namespace:$account`"
      - "If the log says 'at the cluster scope', make them a ClusterRole and ClusterRoleBinding."

  dependency-refuses:
    title: A dependency answers, and says no
    explain: The network works. The server refuses the client's credentials, takes no writes, or has no connection to spare.
  dependency-refuses/credentials:
    summary: "$name is refused its login: $line"
    details: {container: $container, reason: credentials}
    next:
      - "Compare the user and password that it is given with the server's. Pods read a changed Secret only when they restart."
    fixes: [{id: roll-back, needs: [revision]}]
  dependency-refuses/read-only:
    summary: "$app is refused writes: the server[[ $server]] is read-only"
    subject: suspect
    details: {reason: read-only}
    next:
      - "Check whether the Service points at a replica, and whether the server went read-only for a failover or a full disk."
  dependency-refuses/connections:
    summary: "$app is turned away: the server[[ $server]] has no connection to spare"
    subject: suspect
    details: {reason: connections}
    next:
      - "Compare the server's connection limit with the clients' pool sizes times their replicas, and look for idle sessions."

  certificate-expired:
    title: A certificate has expired
    summary: "$name meets a certificate that has expired or is not yet valid"
    explain: TLS refuses a certificate outside its dates. A wrong clock has the same effect.
    next:
      - "The evidence names the peer; whoever runs it renews its certificate. If that is a kubeadm control plane: `kubeadm certs check-expiration`, then `kubeadm certs renew all`, and restart its static pods."
      - "Check the clock on $node: `timedatectl`"
