version: 1
id: apiservice
title: An aggregated API does not answer
kinds: [APIService]
symptoms: [the server is currently unable to handle the request, unable to retrieve the complete list of server APIs, FailedDiscoveryCheck, MissingEndpoints]
ask: "Is this aggregated API unavailable?"
when: {probe: api-unavailable}
steps:
  - {ask: "Do the pods behind it show why it is down?", probe: api-unavailable, yes: {follow: true}}
  - {yes: {cause: apiservice-unavailable}}

causes:
  apiservice-unavailable:
    title: An aggregated API does not answer
    summary: "API $name is unavailable: $message"
    explain: The API server hands this group to a Service in the cluster. While that is down, discovery fails, and no namespace can finish being deleted.
    subject: object
    confidence: confirmed
    next: ["Repair its backend, or delete it if that was uninstalled: `$kubectlAll describe apiservice $name`"]
    fixes: [{id: delete-apiservice, planner: delete, needs: [orphaned]}]
