version: 1
id: crash
title: Why a container ends by itself
kinds: [Pod]
symptoms: ["executable file not found in $PATH", "command not found", "StartError", "RunContainerError"]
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
  - {ask: "Does the log say why it ended?", probe: log-ends}
  - {ask: "Is it the cluster's DNS?", minor: true, probe: component, is: [dns], yes: {cause: dns-down}}
  - {ask: "Has its Job given up?", minor: true, probe: job-gave-up, yes: {cause: job-failed/pod}}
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
      - "Read the run that failed: `$kubectl logs $pod -c $ranBefore --previous`"
      - "Read the run that failed: `$kubectl logs $pod -c $ranOnce`"
      - "Revision $revision ran before it, and $changed has changed since."
    fixes:
      - {id: roll-back, needs: [revision]}
  app-error/start:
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
    summary: "$name is killed each time because its postStart hook fails"
    explain: The kubelet kills a container whose postStart hook fails. The hook's output is in the kubelet's log, not the container's.
    confidence: confirmed
    details: {container: $container}
    next: ["Check the hook's command: `$kubectl get pod $pod -o jsonpath={..lifecycle}`"]

  oom-killed:
    title: Killed for memory
    summary: "$name is killed for memory[[ at its $limit limit]][[, $restarts so far]]"
    explain: The kernel ends a container that uses more memory than its limit, or than its node has left. It gets no chance to log why.
    confidence: confirmed
    details: {container: $container, limit: $limit}
    next:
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
    summary: "$name is killed with code 137, probably for memory at its $limit limit[[, $restarts so far]]"
    explain: The kernel ends a container that uses more memory than its limit. A runtime can miss that and report only the signal, as it would for any other SIGKILL.
    confidence: likely
