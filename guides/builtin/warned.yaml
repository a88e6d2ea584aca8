version: 1
id: warned
title: A controller keeps warning about it
kinds: [(warned)]
symptoms: [FailedBuildModel, FailedDeployModel, Error syncing to GCP]
ask: "Does a controller keep warning about it?"
when: {probe: warned}
steps:
  - {yes: {cause: resource-failing/warned}}
causes:
  resource-failing/warned:
    title: Its controller keeps warning
    summary: "$kind $name[[, says $speaker]]: $said"
    explain: A controller reports the same failure with this object again and again, and nothing else that podmend sees explains it. These are its own words.
    subject: object
    lastResort: true
    confidence: likely
    alike: "$speaker $reason"
    details: {reason: $reason, message: $said, controller: $speaker}
    next: ["Read its events: `$kubectl describe $objectResource $object`"]
