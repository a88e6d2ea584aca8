version: 1
id: namespace
title: A namespace is stuck terminating
kinds: [Namespace]
symptoms: [NamespaceDeletionDiscoveryFailure, NamespaceFinalizersRemaining, because it is being terminated]
ask: "Is the namespace stuck terminating?"
when: {probe: namespace-terminating}
steps:
  - {ask: "Is something in it unable to go?", probe: namespace-terminating, yes: {follow: true}}
  - {yes: {cause: namespace-stuck}}

causes:
  namespace-stuck:
    title: A namespace cannot be emptied
    summary: "namespace $name is stuck terminating[[: $message]]"
    explain: A namespace goes only when everything in it has. One object with a finalizer, or one API that does not answer, holds it for ever.
    subject: object
    severity: warning
    confidence: confirmed
    next:
      - "List what is left: `$kubectlAll api-resources --verbs=list --namespaced -o name | xargs -n1 $kubectlAll -n $name get --ignore-not-found`"
      - "Free those objects. Stripping the namespace's own finalizer strands them in etcd."
