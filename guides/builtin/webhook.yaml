version: 1
id: webhook
title: An admission webhook does not answer
kinds: [MutatingWebhookConfiguration, ValidatingWebhookConfiguration]
symptoms: [failed calling webhook, no endpoints available for service]
ask: "Is the admission webhook unavailable?"
when: {probe: webhook-backend-down}
steps:
  - {ask: "Do the pods behind it show why it is down?", probe: webhook-backend-down, yes: {follow: true}}
  - {yes: {cause: webhook-unavailable}}

causes:
  webhook-unavailable:
    title: A webhook does not answer
    summary: "webhook $webhook blocks what it checks: its Service $backend $state"
    explain: With failurePolicy Fail, the API server refuses every request that it cannot put to the webhook. A configuration often outlives the software that installed it.
    subject: object
    confidence: confirmed
    details: {webhook: $webhook}
    next:
      - "Bring its backend back. If that software was uninstalled, delete what it left: `$kubectlAll delete $config`"
      - "Read the API server's error: `$kubectlAll get events -A --field-selector reason=FailedCreate`"
    fixes:
      - id: ignore-webhook
        title: Let requests through unchecked (failurePolicy Ignore)
        target: $config
        edits: [{path: "webhooks[name=$webhook].failurePolicy", value: Ignore}]
  webhook-unavailable/called:
    summary: "$app has $tally: webhook $webhook does not answer"
    subject: suspect
    confidence: likely
