version: 1
id: probe-failure
title: Why a probe fails
kinds: [Pod]
symptoms: ["HTTP probe failed with statuscode", "malformed HTTP response", "context deadline exceeded", "command timed out", "command error: EOF, stdout: , stderr: , exit code -1"]
steps:
  - {ask: "Does an event say how the probe fails?", probe: probe-fails}
  - {ask: "Does the probe error in the runtime?", minor: true, probe: runtime-exec-errors, cases: {cri-o: {step: conmon-version}, other: {cause: exec-probe-runtime-error}}}
  - {ask: "Does a mesh proxy answer for it?", probe: mesh-answers-probe, yes: {guide: mesh}}
  - {ask: "Is it Calico, without BGP peers?", minor: true, probe: bgp-down, yes: {cause: calico-bgp-down}}
  - {ask: "Is the probe's program missing?", minor: true, probe: probe-lacks-command, yes: {cause: probe-command-missing}}
  - {ask: "Does the probe speak the wrong protocol?", minor: true, probe: probe-protocol-wrong, yes: {cause: probe-wrong-protocol}}
  - {ask: "Does the probe aim at the wrong port?", probe: probe-port-unserved, yes: {cause: probe-wrong-port}}
  - {ask: "Does it listen only on localhost?", minor: true, probe: listens-on-loopback, yes: {cause: probe-failing/loopback}}
  - {ask: "Does the log show a deeper fault?", probe: log-complains, yes: {guide: last-words}}
  - {ask: "What does its log end in?", minor: true, optional: true, probe: log-explains}
  - {yes: {guide: program-log}}
  - {ask: "Does it reject the probe's Host header?", minor: true, probe: fact, name: meaning, is: [host-rejected], yes: {cause: probe-failing/host}}
  - {ask: "Has the probe's path always answered 404?", probe: probe-path-unknown, yes: {cause: probe-wrong-path}}
  - {ask: "Does its CPU limit hold it back?", minor: true, probe: cpu-throttled, yes: {cause: cpu-throttled}}
  - {ask: "Does the probe run out of time?", probe: probe-times-out, yes: {cause: probe-timeout}}
  - {ask: "Is it killed while still starting?", probe: killed-while-starting, yes: {cause: liveness-too-early}}
  - {ask: "Is the node at fault?", probe: node-fails-others, yes: {cause: node-problem/shared}}
  - {ask: "Does it call something broken?", probe: dependency-down, yes: {follow: true}}
  - {ask: "Is it the cluster's DNS?", minor: true, probe: component, is: [dns], yes: {cause: dns-down}}
  - {yes: {cause: probe-failing}}

  - id: conmon-version
    ask: "Is conmon 2.0.23 to 2.0.26?"
    operator:
      do: "On node $node, run `conmon --version` and type what it prints."
      fact: conmon
      accept: '\d+\.\d+\.\d+'
      pattern: '\b2\.0\.2[3-6]\b'
    yes: {cause: exec-probe-runtime-error/conmon}
    no: {cause: exec-probe-runtime-error/other}
    unknown: {cause: exec-probe-runtime-error/conmon, confidence: likely}

causes:
  exec-probe-runtime-error:
    title: Its runtime cannot run exec probes
    summary: "exec probes error in the container runtime of $name[[ ($runtime)]]"
    explain: A probe that errors gave no result, so the kubelet ignores it. Nothing restarts a hung container, and a new one never gets ready. Neither the command nor the network is to blame.
    subject: node
    confidence: confirmed
    details: {probe: $probe, container: $container, runtime: $runtime}
    next:
      - "On $node, read the runtime's log, and upgrade runc if it is old: `journalctl -u containerd -u crio --since -15m`"
      - "Deleting the pod achieves nothing."
    fixes:
      - id: network-probe
        title: "Stopgap: probe $app by TCP instead"
        target: $workload
        edits: [{path: container.$field, json: $networkProbe}]
      - {id: cordon}
  exec-probe-runtime-error/conmon:
    summary: "exec probes error on $name: the mark of a bug in conmon 2.0.23 to 2.0.26, under $runtime"
    confidence: confirmed
    next:
      - "On $node, check the version: `conmon --version`"
      - "Install conmon 2.0.27 or later. Debian 11 ships 2.0.25, and apt upgrade does not mend it; Debian 12 has 2.1."
      - "Make sure that CRI-O uses that binary (monitor_path in `crio config`), then `systemctl restart crio`."
      - "Deleting the pod achieves nothing, and the network plugin plays no part."
  exec-probe-runtime-error/other:
    summary: "exec probes error in the container runtime of $name, though its conmon is not a faulty release"
    confidence: likely

  probe-wrong-port:
    title: The probe aims at the wrong port
    summary: "$name's $probe probe aims at the wrong port[[, $port]][[; it serves $served]]"
    explain: Nothing listens where the probe knocks, so it fails however well the application runs.
    confidence: confirmed
    details: &probe {probe: $probe, container: $container}
    next:
      - "See what it listens on: `$kubectl exec $pod -c $container -- netstat -ltn`"
    fixes:
      - id: set-probe-port
        title: "Aim the probe at the right port[[, $served]]"
        inputs: [{name: port, default: $served, type: port}]
        edits: [{path: $portPaths, input: port}]
      - {id: roll-back, needs: [revision]}

  probe-wrong-path:
    title: The probe's path is not found
    summary: "$name's $probe probe asks for $path, which the application does not serve"
    explain: The application answers, but with 404 or 405. Either the path is wrong, or it appears only later.
    confidence: confirmed
    details: *probe
    next:
      - "Try the paths that it may serve: `$kubectl port-forward $pod 8080:$port`"
    fixes:
      - id: set-probe-path
        title: Probe $goodPath instead
        inputs: [{name: path, default: $goodPath}]
        edits: &path [{path: $pathPaths, input: path}]
      - {id: roll-back, needs: [revision]}
      - id: set-probe-path
        title: Set the probe's path
        inputs: [{name: path, help: a path that answers 200}]
        edits: *path

  probe-wrong-protocol:
    title: The probe speaks the wrong protocol
    summary: "$name's $probe probe is $handler, but port $port speaks $speaks"
    explain: The port answers, in a protocol that the probe does not understand.
    confidence: confirmed
    details: *probe
    next:
      - "Use a grpc probe for gRPC, scheme HTTPS for TLS, and tcpSocket for anything else."
    fixes:
      - id: set-probe
        title: Give the probe a handler that suits the port
        edits: [{path: container.$field, json: $replacement}]
      - {id: roll-back, needs: [revision]}

  probe-timeout:
    title: The probe runs out of time
    summary: "$name's $probe probe takes longer than its ${timeout}s timeout"
    explain: A probe that has not answered within timeoutSeconds fails. The default is one second, which a command on a busy node easily exceeds.
    confidence: confirmed
    details: *probe
    next:
      - "If it fails with a longer timeout too, the application hangs or is throttled: `$kubectl top pod $pod --containers`"
    fixes:
      - {id: set-probe-timing}
      - {id: roll-back, needs: [revision]}

  probe-command-missing:
    title: The probe's program is missing
    summary: "$name's $probe probe runs a program that its image lacks"
    explain: An exec probe runs inside the container. Slim images often have no curl, and some have no shell.
    confidence: confirmed
    details: *probe
    next:
      - "Use an httpGet, tcpSocket or grpc probe: the kubelet runs those itself."
    fixes:
      - id: set-probe
        title: Probe its port from outside instead
        edits: [{path: container.$field, json: $networkProbe}]
      - {id: roll-back, needs: [revision]}
      - id: set-probe-command
        title: Set the probe's command
        inputs: [{name: command, type: command}]
        edits: [{path: container.$field.exec.command, input: command}]

  liveness-too-early:
    title: Killed before it has started
    summary: "$name is killed by its $probe probe after $allowance, before it has started to listen"
    explain: The probe begins to count failures while the application is still starting, so no run lives long enough. A startup probe holds it off until then.
    confidence: likely
    details: *probe
    next:
      - "If it never listens however long it gets, read how far it comes: `$kubectl logs $pod -c $container --previous`"
    fixes:
      - id: add-startup-probe
        title: Allow it five minutes to start, with a startup probe
        edits: [{path: container.startupProbe, json: $startupProbe}]
      - {id: roll-back, needs: [revision]}

  probe-failing:
    title: A probe fails
    fallback: true
    summary: "$name fails its $probe probe[[: $output]][[; its log says: $complaint]]"
    explain: The probe looks right, and the application reports that it is unwell or does not answer.
    confidence: likely
    details: *probe
    next:
      - $remedy
      - "Read what the application says: `$kubectl logs $pod -c $container`"
      - "Revision $revision ran before it, and $changed has changed since."
    fixes:
      - {id: roll-back, needs: [revision]}
  probe-failing/loopback:
    title: It listens only on localhost
    summary: "$name listens on port $port only at localhost, where neither its $probe probe nor a Service reaches"
    explain: The kubelet and other pods connect to the pod's own address. A server that binds 127.0.0.1 answers only from inside the pod.
    confidence: likely
    next: ["Have it bind 0.0.0.0 instead."]
  probe-failing/host:
    title: It rejects its probe's Host header
    summary: "$name rejects the Host header of its $probe probe: $line"
    explain: The kubelet sends the pod's address as the Host header. An application with a list of allowed hosts answers that with 400 or 403.
    confidence: likely
    next:
      - "Give the probe an httpHeaders entry Host, with a name that the application allows."
      - $remedy

  calico-bgp-down:
    title: Calico has no BGP sessions
    summary: "$name on $node has no BGP session[[ with $peers]]"
    explain: Calico's nodes exchange routes over TCP port 179. That fails if a firewall drops it, a peer is down, or a node announced the address of the wrong interface.
    confidence: likely
    next:
      - "Compare the annotation projectcalico.org/IPv4Address with the InternalIP: `$kubectlAll describe node $node`"
      - "Check that the nodes reach each other on TCP port 179."
    fixes:
      - id: set-autodetection
        title: Have Calico use each node's InternalIP
        needs: [misdetected]
        edits: [{path: "container.env[name=IP_AUTODETECTION_METHOD].value", value: kubernetes-internal-ip}]
