version: 1
id: crash
title: Why a container ends by itself
kinds: [Pod]
symptoms: ["executable file not found in $PATH", "command not found", "StartError", "RunContainerError", OOMKilled]
steps:
  - {ask: "Is its command missing?", probe: command-missing, yes: {cause: command-not-found}}
  - {ask: "Is its command not executable?", minor: true, probe: command-forbidden, yes: {cause: permission-denied/exec}}
  - ask: "Does the runtime fail to start it?"
    minor: true
    probe: message-says
    topic: start
    cases: {wrong-cpu: {cause: exec-format-error}, mount: {cause: volume-mount-failed}, other: {cause: app-error/start}}
  - {ask: "Does its postStart hook fail?", minor: true, probe: hook-fails, yes: {cause: lifecycle-hook-failed}}
  - {ask: "Did it end in a segmentation fault?", minor: true, probe: crashed-by-signal, yes: {step: node}}
  - {ask: "Was it killed while it had a memory limit?", minor: true, probe: killed-at-limit, yes: {cause: oom-killed/unreported}}
  - {yes: {guide: last-words}}
  - {ask: "Does it simply finish?", probe: exits-cleanly, yes: {cause: exits-immediately}}
  - {id: node, ask: "Is the node at fault?", probe: node-fails-others, yes: {cause: node-problem/shared}}
  - {ask: "Does the log say why it ended?", probe: log-explains}
  - {yes: {guide: program-log}}
  - {ask: "Is it the cluster's DNS?", minor: true, probe: component, is: [dns], yes: {cause: dns-down}}
  - {ask: "Has its Job given up?", minor: true, probe: job-gave-up, yes: {cause: job-failed/pod}}
  - {ask: "Does it misread a variable that a Service sets?", hidden: true, probe: fact, name: linkVariable, yes: {cause: app-error/service-link}}
  - {ask: "Does it reject a file from a ConfigMap?", hidden: true, probe: fact, name: configMap, yes: {cause: app-error/config}}
  - {ask: "Does it reject a flag that its spec passes?", hidden: true, probe: fact, name: argument, yes: {cause: app-error/flag}}
  - {ask: "Does another pod hold the lock on its data?", hidden: true, probe: fact, name: sharer, yes: {cause: app-error/lock}}
  - {yes: {cause: app-error}}
causes:
  command-not-found:
    title: Its command is not in the image
    summary: "$name cannot start: command not found[[: $program]]"
    explain: The runtime, or the shell that it starts, finds no such program. A script also gives this error when its interpreter is missing or its lines end in CRLF.
    confidence: confirmed
    details: {container: $container, command: $program}
    next:
      - "Compare the command[[ ($command)]] with what image $image holds: `$kubectl debug -it $pod --copy-to=inspect --container=$container -- sh`"
    fixes:
      - {id: roll-back, needs: [revision]}
      - &set-command
        id: set-command
        title: Set the command
        inputs: [{name: command, type: command, help: the program and all its arguments}]
        edits: [{path: container.command, input: command}, {path: container.args, remove: true}]

  exec-format-error:
    title: Built for another CPU
    summary: "$name cannot start: image $image is built for another CPU than its node's"
    explain: The kernel cannot run a program of another architecture. A script with no "#!" first line fails in the same way.
    confidence: likely
    details: {container: $container, image: $image}
    next:
      - "Compare the nodes' architectures with the image's: `$kubectlAll get nodes -L kubernetes.io/arch`"
      - "Build the image for both, or keep the pods to nodes that suit it."
    fixes:
      - {id: roll-back, needs: [revision]}
      - id: set-image
        title: Set the image
        inputs: [{name: image, help: an image for this node's architecture}]
        edits: [{path: container.image, input: image}]
      - id: pin-architecture
        title: Keep it to nodes of one architecture
        inputs: [{name: architecture, help: "the image's architecture, such as amd64 or arm64"}]
        edits: [{path: 'pod.nodeSelector["kubernetes.io/arch"]', input: architecture}]

  exits-immediately:
    title: It finishes, and is started again
    summary: "$name exits with code 0[[ after $life]], and is restarted each time"
    explain: With restartPolicy Always, a container that ends is restarted even if it succeeded. Its command must stay in the foreground.
    confidence: confirmed
    details: {container: $container}
    next:
      - "If it is a service, give it a command that keeps running[[ instead of: $command]]."
      - "If it is a one-off task, make it a Job: `$kubectl create job $name --image=$image`"
    fixes:
      - {id: roll-back, needs: [revision]}
      - *set-command

  app-error:
    title: The application fails
    fallback: true
    summary: "$name exits with code $exit[[: $line]]"
    explain: The program ends by itself with an error, and nothing in the cluster is seen to cause it. Its log and its latest change are the best leads.
    confidence: likely
    details: {container: $container, exitCode: $exit, line: $line}
    next:
      - "What is full is $scratchPlace."
      - $remedy
      - &previous "Read the run that failed: `$kubectl logs $pod -c $ranBefore --previous`"
      - &current "Read the run that failed: `$kubectl logs $pod -c $ranOnce`"
      - &changed "Revision $revision ran before it, and $changed has changed since."
    fixes:
      - {id: roll-back, needs: [revision]}
  app-error/service-link:
    title: It misreads a Service's variable
    summary: "$name takes $linkVariable, which Service $linkService sets, for its own setting: $line"
    explain: For each Service in the namespace the kubelet sets NAME_PORT to an address such as tcp://10.96.0.5:80. A program with a setting of that name expects a number.
    confidence: likely
    details: {container: $container, exitCode: $exit, line: $line, variable: $linkVariable}
    next:
      - "Set enableServiceLinks to false in the pod's spec, unless it finds Services through such variables. Or set $linkVariable yourself, or rename the Service."
    fixes:
      - id: disable-service-links
        title: Stop the Services' variables (enableServiceLinks)
        needs: [linksUnused]
        edits: [{path: pod.enableServiceLinks, value: false}]
  app-error/config:
    title: It rejects its configuration
    summary: "$name rejects[[ line $configLine of]] $configKey in ConfigMap $configMap: $line"
    explain: The program cannot use a file that it gets from a ConfigMap. Either the file is wrong, or it was written for another version of the program.
    confidence: likely
    details: {container: $container, exitCode: $exit, line: $line, configMap: $configMap, key: $configKey}
    next: [$remedy, "Mend the file: `$kubectl edit configmap $configMap`", *previous, *current, *changed]
  app-error/flag:
    title: It rejects an argument
    summary: "$name does not accept $argument, which its spec passes: $line"
    explain: A flag is misspelt, or belongs to another version of the program. That is common when a chart and an image are upgraded apart.
    confidence: likely
    details: {container: $container, exitCode: $exit, line: $line, flag: $argument}
    next: ["Remove or rename $argument in the command or args of container $container, or use an image that knows it.", $remedy, *previous, *current, *changed]
  app-error/lock:
    title: Another pod holds its data
    summary: "$name finds its data locked, and pod $sharer has claim $claim too: $line"
    explain: This program lets only one process use its data. Two pods on one node can mount even a ReadWriteOnce claim together.
    confidence: likely
    details: {container: $container, exitCode: $exit, line: $line, claim: $claim}
    next:
      - "Do not remove the lock while $sharer runs: two writers would damage the data."
      - "Run $sharedBy with one replica, or as a StatefulSet, which gives each pod a claim of its own."
      - "$surges must stop its old pod before it starts a new one: use the strategy Recreate."
      - *previous
      - *current
    fixes:
      - id: use-recreate
        title: Stop the old pod first (Recreate)
        needs: [surges]
        risk: restarts-pods
        edits: [{path: spec.strategy, value: {type: Recreate}}]
  app-error/start:
    title: The runtime cannot start it
    summary: "the runtime cannot start $name: $line"
    explain: The program never ran, so it has no log. The runtime's message names the setting that it could not apply, such as the working directory.
    confidence: likely
    details: {container: $container}
    next: ["Read the whole message: `$kubectl describe pod $pod`"]
  lifecycle-hook-failed:
    title: Its postStart hook fails
    summary: "$name is killed each time because its postStart hook fails[[: $hookError]]"
    explain: The kubelet kills a container whose postStart hook fails. The hook's output is in the kubelet's log, not the container's.
    confidence: confirmed
    details: {container: $container}
    next: ["Check the hook's command: `$kubectl get pod $pod -o jsonpath={..lifecycle}`"]
    fixes: [{id: roll-back, needs: [revision]}]
  app-error/hook: # for runbooks that name it
    title: Its postStart hook fails
    summary: "$name is killed each time because its postStart hook fails"
    explain: The kubelet kills a container whose postStart hook fails. The hook's output is in the kubelet's log, not the container's.
    confidence: confirmed
    details: {container: $container}
    next: ["Check the hook's command: `$kubectl get pod $pod -o jsonpath={..lifecycle}`"]

  oom-killed:
    title: Killed for memory
    summary: "$name is killed for memory[[ at its $limit limit]][[, which $heapFlag lets its heap outgrow]][[, $restarts so far]]"
    explain: The kernel ends a container that uses more memory than its limit, or than its node has left. It gets no chance to log why.
    confidence: confirmed
    details: {container: $container, limit: $limit}
    next:
      - "With $heapFlag the kernel steps in before the garbage collector has to. Raise the limit, or lower the heap[[ to $heapToFit]]."
      - "The pod was resized below the $intended of its template, which a new pod gets."
      - "A LimitRange allows no more than $capped, so raise that first: `$kubectl edit limitrange`"
      - "If it is killed at a higher limit too, suspect a leak[[: it died $life after its start]]."
      - "See what it uses while it runs: `$kubectl top pod $pod --containers`"
    fixes:
      - {id: recreate-pod, title: "Replace the pod, so that it gets $intended again"}
      - id: set-resources
        title: Raise the memory limit to $higher
        inputs: [{name: memory, default: $higher, type: quantity, help: the new memory limit}]
        edits: [{path: $memoryPath, input: memory, direction: up}]
      - {id: roll-back, needs: [revision]}
  oom-killed/unreported:
    title: Probably killed for memory
    summary: "$name is killed with code 137, probably for memory at its $limit limit[[, $restarts so far]]"
    explain: The kernel ends a container that uses more memory than its limit. A runtime can miss that and report only the signal, as it would for any other SIGKILL.
    confidence: likely
