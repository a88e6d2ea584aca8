# yaml-language-server: $schema=../guide.schema.json
version: 1
id: maintenance
title: A shop service was left in maintenance mode
symptoms: [We'll be back soon]

# Walked from every pod for which the condition holds.
kinds: [Pod]
when:
  cel: >-
    !has(object.metadata.deletionTimestamp) &&
    object.spec.containers[0].?env.orValue([]).exists(e, e.name == 'MAINTENANCE' && e.?value.orValue('') == 'on')
  facts: {container: "object.spec.containers[0].name"}

steps:
  - ask: Is it turning customers away?
    probe: log
    pattern: 'maintenance mode: refusing (?P<what>\w+)'
    no: {stop: true}
  - ask: Is the migration still running?
    operator:
      do: "Ask in the release channel, or look: `$kubectl get jobs`"
      choices: [still running, finished]
    cases:
      still running: {stop: true}
    # Nobody answers during a scan.
    unknown: {cause: maintenance-left-on, confidence: likely}
  - ask: Tell the team
    do: Say in the release channel that you are reopening $app.
  - yes: {cause: maintenance-left-on}

causes:
  maintenance-left-on:
    title: Maintenance mode was left on
    summary: $name is in maintenance mode, and refuses $what
    explain: Releases set MAINTENANCE=on while they migrate. One that is cut short never turns it off.
    severity: critical
    next: ["See who set it: `$kubectl rollout history $workload`"]
    fixes:
      - id: reopen
        title: Turn maintenance mode off
        edits: [{path: "container.env[name=MAINTENANCE].value", value: "off"}]

tests:
  - {from: clusters/stuck, finds: [maintenance-left-on]}
  - {from: clusters/open, never: [maintenance-left-on]}
