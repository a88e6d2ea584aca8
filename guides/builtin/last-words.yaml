version: 1
id: last-words
title: What a failing container's log says
kinds: [Pod]
symptoms:
  [is not set, must be set, unbound variable, environment variable, address already in use, EADDRINUSE, permission denied, EACCES,
   operation not permitted, read-only file system, no such file or directory, cannot list resource, cannot get resource]
steps:
  - {ask: "Is this pod the network agent, or the cluster's DNS?", minor: true, probe: component, is: [cni, dns], yes: {guide: system-log}}
  - ask: "Does its log blame its node?"
    minor: true
    probe: log-says
    topic: log-node
    cases:
      architecture: {cause: exec-format-error, confidence: likely}
      bridge: {cause: kernel-prerequisite}
      inotify: {cause: kernel-prerequisite/inotify}
      sysctl: {cause: kernel-prerequisite/sysctl}
  - {ask: "Is a kubelet's certificate refused?", minor: true, probe: kubelet-certificate-rejected, yes: {cause: kubelet-certificate-rejected}}
  - ask: "Has a certificate expired?"
    minor: true
    probe: log-says
    topic: log-certificate
    cases: {not-yet-valid: {cause: certificate-expired/early}, expired: {cause: certificate-expired/past}}
    yes: {cause: certificate-expired}
  - {ask: "Does the API refuse its account?", minor: true, probe: account-refused, yes: {cause: rbac-denied}}
  - ask: "Is the API server out of reach?"
    minor: true
    probe: api-unreachable
    cases: {policy: {cause: network-policy-blocks}, path: {step: api}}
  - ask: "Does a server refuse it?"
    minor: true
    probe: log-says
    topic: log-refusal
    cases: {credentials: {step: login}, read-only: {step: replica}, connections: {step: server}}
  - ask: "Does it fail to listen on its port?"
    minor: true
    probe: listen-fails
    cases: {taken: {cause: port-in-use}, privileged: {cause: permission-denied/port}}
  - ask: "Is it refused a file, or missing one?"
    minor: true
    probe: file-refused
    cases:
      read-only-root: {cause: read-only-filesystem}
      read-only-volume: {cause: read-only-filesystem/volume}
      capability: {cause: permission-denied/capability}
      not-executable: {cause: permission-denied/exec}
      denied: {cause: permission-denied}
      missing: {cause: app-config-missing/file}
  - ask: "Does it lack an environment variable?"
    minor: true
    probe: variable-unset
    cases: {variable: {cause: app-config-missing}, setting: {cause: app-config-missing/setting}}
  - {yes: {guide: dependency}}
  - {yes: {stop: true}}

  - {id: api, ask: "Is kube-proxy or the node to blame?", probe: api-unreachable, yes: {follow: true}}
  - ask: "Has the API server only just come up?"
    probe: dependency-awaited
    cases: {back: {cause: waiting-for-dependency}, starting: {cause: waiting-for-dependency/starting}}
    no: {cause: api-unreachable-from-pods}
  - {id: replica, ask: "Does its log name the server that refuses writes?", probe: dependency-server, yes: {cause: dependency-refuses/read-only}, no: {cause: dependency-refuses/some-read-only}}
  - {id: server, ask: "Does its log name the server that it calls?", probe: dependency-server, yes: {cause: dependency-refuses/connections}, no: {cause: dependency-refuses/some-full}}
  - id: login
    ask: "Does that server refuse other callers too?"
    minor: true
    probe: dependency-server
    cases: {shared: {cause: dependency-refuses/logins}}
    yes: &login {cause: dependency-refuses/credentials}
    no: *login

causes:
  app-config-missing:
    title: It lacks a setting
    summary: "$name stops because $variable is not set[[ (the spec has $similar)]]"
    explain: The program names a variable or a file that it needs and was not given.
    confidence: confirmed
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
    title: It lacks a file or a setting
    summary: "$name stops for want of a file or setting: $line"
    confidence: likely
    details: {container: $container}
    next:
      - "Compare the path in the log with the container's mounts: `$kubectl describe pod $pod`"
    fixes: [{id: roll-back, needs: [revision]}]
  app-config-missing/setting:
    summary: "$name stops for want of a setting: $line"
    confidence: likely
    details: {container: $container}
    next:
      - $remedy
      - "See what the container is given: `$kubectl set env $workload -c $container --list`"
    fixes: [{id: roll-back, needs: [revision]}]

  permission-denied:
    title: It is denied permission
    summary: "$name gets \"permission denied\"[[ on $path]][[ in volume $volume]]"
    explain: The container's user does not own the file or folder. A fresh volume belongs to root until fsGroup hands it to the pod's group.
    confidence: confirmed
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
    title: It may not listen on its port
    summary: "$name may not listen on its port[[, $port]]"
    explain: Only root, or a process with the capability NET_BIND_SERVICE, may listen on a port below 1024. A sysctl lifts that limit for one pod.
    confidence: confirmed
    details: {container: $container, port: $port}
    next: ["Or move it to a port above 1023, and change any probe or Service that aims at it."]
    fixes:
      - id: allow-low-ports
        title: Let the pod use ports below 1024
        needs: [ownNetwork]
        edits: [{path: "pod.securityContext.sysctls[name=net.ipv4.ip_unprivileged_port_start].value", value: "0"}]
      - {id: roll-back, needs: [revision]}
  permission-denied/capability:
    title: It lacks a capability
    summary: "$name is refused an operation[[ on $path]]: it drops the capability $capability"
    explain: Even root needs a capability to change a file's owner or to become another user. Many images do both as they start.
    confidence: confirmed
    details: {container: $container, path: $path, volume: $volume, capability: $capability}
    next: ["Or run it as the image's own user from the start, so that it needs none. An image that needs CHOWN often needs SETGID and SETUID too."]
    fixes:
      - {id: add-capability, title: "Give it the capability $capability", edits: [{path: container.securityContext.capabilities.add, json: $capabilities}]}
      - {id: roll-back, needs: [revision]}
  permission-denied/exec:
    title: Its command is not executable
    summary: "$name cannot start: $path is not executable"
    explain: The file is there, but lacks the execute bit for this user. Files from a ConfigMap or Secret have mode 0644 unless defaultMode says otherwise.
    confidence: confirmed
    next: ["If it is in the image, add the bit there with chmod, or run it through its interpreter."]
    fixes:
      - {id: set-file-mode, title: "Make the files of volume $volume executable", edits: [{path: $modePath, value: 365}]}
      - {id: roll-back, needs: [revision]}

  read-only-filesystem:
    title: It writes to a read-only file system
    summary: "$name cannot write[[ $path]]: its root file system is read-only"
    explain: With readOnlyRootFilesystem a container can write only to its volumes. An emptyDir gives it scratch space and keeps the rest protected.
    confidence: confirmed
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
    confidence: confirmed
    details: {container: $container, path: $path, volume: $volume}
    next:
      - "ConfigMap and Secret volumes are always read-only. For others, look for readOnly in the spec, and for disk errors on $node."
    fixes: [{id: roll-back, needs: [revision]}]

  port-in-use:
    title: Its port is taken
    summary: "container $container of $name cannot bind[[ port $port]][[: $rival has it]]"
    explain: A pod's containers share one network, so only one can listen on a port. With hostNetwork, the whole node competes.
    confidence: confirmed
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
    confidence: confirmed
    details: {container: $container, serviceAccount: $account, verb: $verb, resource: $resource}
    next:
      - "Grant just that: `$kubectl create role $account-$verb --verb=$verb --resource=$resource`[[ (in API group $apiGroup)]]"
      - "Then bind it: `$kubectl create rolebinding $account-$verb --role=$account-$verb --serviceaccount=$namespace:$account`"
      - "If the log says 'at the cluster scope', make them a ClusterRole and ClusterRoleBinding."

  dependency-refuses:
    title: A dependency answers, and says no
    explain: The network works. The server refuses the client's credentials, takes no writes, or has no connection to spare.
    confidence: likely
  dependency-refuses/credentials:
    title: Its login is refused
    summary: "$name is refused its login: $line"
    confidence: likely
    details: {container: $container, reason: credentials}
    next:
      - "Compare the user and password that it is given with the server's. Pods read a changed Secret only when they restart."
    fixes: [{id: roll-back, needs: [revision]}]
  dependency-refuses/logins:
    title: It refuses its callers' logins
    summary: "$server refuses the logins of several callers, $app among them: $line"
    confidence: likely
    severity: critical
    subject: suspect
    details: {reason: credentials}
    next:
      - "Compare the server's users and passwords with what its callers are given. If one was changed lately, change it on both sides."
  dependency-refuses/read-only: &read-only
    title: The server refuses writes
    summary: "$app is refused writes: the server[[ $server]] is read-only"
    confidence: likely
    severity: critical
    subject: suspect
    details: {reason: read-only}
    next:
      - "Check whether the Service points at a replica, and whether the server went read-only for a failover or a full disk."
  dependency-refuses/connections: &full
    title: The server is out of connections
    summary: "$app is turned away: the server[[ $server]] has no connection to spare"
    confidence: likely
    severity: critical
    subject: suspect
    details: {reason: connections}
    next:
      - "Compare the server's connection limit with the clients' pool sizes times their replicas, and look for idle sessions."
  # Where the server cannot be told, the callers of one namespace that get the same refusal are taken to share it.
  dependency-refuses/some-read-only: {title: "Its server refuses writes", <<: *read-only, fold: 2, alike: "$speaker read-only $callersIn"}
  dependency-refuses/some-full: {title: "Its server is out of connections", <<: *full, fold: 2, alike: "$speaker full $callersIn"}

  certificate-expired:
    title: A certificate has expired
    summary: "$name meets a certificate that has expired or is not yet valid"
    explain: TLS refuses a certificate outside its dates. A wrong clock has the same effect.
    confidence: likely
    next:
      - "The evidence names the peer; whoever runs it renews its certificate. If that is a kubeadm control plane: `kubeadm certs check-expiration`, then `kubeadm certs renew all`, and restart its static pods."
      - "Check the clock on $node: `timedatectl`"
  certificate-expired/past:
    summary: "$name meets a certificate that has expired"
    confidence: likely
  certificate-expired/early:
    title: A certificate is not yet valid
    summary: "$name meets a certificate that is not yet valid: a clock is wrong"
    explain: The certificate's time has not begun by this node's clock. That clock is behind, or the issuer's is ahead; renewing does not help.
    confidence: likely
    next: ["Compare the clock on $node with that of the certificate's issuer: `timedatectl`"]
