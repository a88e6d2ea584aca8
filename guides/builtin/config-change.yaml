version: 1
id: config-change
title: It fails since its settings were edited
kinds: [Pod]
symptoms: [broke after a ConfigMap change, fails after a restart, Secret was rotated]
steps:
  # What an edit cannot explain, or what has a cause and a fix of its own, is left to the guide that sent the walk here.
  - {ask: "Is the node at fault?", minor: true, probe: node-fails-others, yes: {stop: true}}
  - {ask: "Did a failing probe kill it?", minor: true, probe: killed-by-probe, yes: {step: probed}}
  - {ask: "Does it end by itself?", hidden: true, probe: fact, name: exit, no: {step: probed}}
  - {ask: "Is its command missing?", minor: true, probe: command-missing, yes: {stop: true}}
  - {ask: "Is its command not executable?", minor: true, probe: command-forbidden, yes: {stop: true}}
  - {ask: "Does the runtime fail to start it?", minor: true, probe: fact, name: reason, is: [StartError, ContainerCannotRun, RunContainerError], yes: {stop: true}}
  - {ask: "Does its postStart hook fail?", minor: true, probe: hook-fails, yes: {stop: true}}
  - {ask: "Was it killed while it had a memory limit?", minor: true, probe: killed-at-limit, yes: {stop: true}}
  - {yes: {guide: last-words}}
  - {id: words, ask: "Does the log say why?", hidden: true, optional: true, probe: log-explains}
  - {yes: {guide: program-log}}
  - {id: edit, ask: "Is the edit to blame?", probe: config-changed, yes: {cause: config-changed}, no: {stop: true}}

  - {id: probed, ask: "Does an event say how its probe fails?", minor: true, optional: true, probe: probe-fails}
  - {ask: "Does the probe error in the runtime?", minor: true, probe: runtime-exec-errors, yes: {stop: true}}
  - {ask: "Does a mesh proxy answer for it?", minor: true, probe: mesh-answers-probe, yes: {stop: true}}
  - {ask: "Does the log show a deeper fault?", optional: true, probe: log-complains, no: {step: silent}}
  - {yes: {guide: last-words}}
  - {ask: "Does it call something broken?", minor: true, probe: dependency-down, yes: {stop: true}, no: {step: words}}
  - {id: silent, ask: "Is something that it calls broken?", minor: true, probe: dependency-down, yes: {stop: true}, no: {step: edit}}

causes:
  config-changed:
    title: An edit of it broke its readers
    summary: "$app fails since $kind $name was edited[[ ($editedKey)]][[: $line]]"
    explain: A container reads its variables as it starts, and most programs read their files only then. So a bad edit does no harm until the next restart, and then fails every replica that starts. A rollback of the workload would read the same settings.
    subject: suspect
    confidence: confirmed
    details: {container: $container, key: $editedKey, by: $editor, line: $line}
    next:
      - "Put right what was written at $editedAt[[ by $editor]]: `$kubectl edit $subjectResource $name`"
      - "Then restart what reads it: `$kubectl rollout restart $restartable`"
      - "Until then, leave alone any replica that is still well: it holds the old values, and would fail once restarted."
    fixes:
      - id: set-env
        title: Set $editableKey in ConfigMap $name, and restart $app
        restart: $workload
        inputs: [{name: value, help: the value that it had before the edit}]
        edits: [{path: 'data["$editableKey"]', input: value}]
