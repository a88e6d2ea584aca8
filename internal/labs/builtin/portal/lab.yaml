version: 1
title: The pod waits for what an operator makes
level: hard
practiceOnly: it needs cert-manager
briefing: >
  The portal is moving to TLS, with a certificate from cert-manager. Its new pod has been in ContainerCreating ever since. Finish
  the rollout, with the certificate mounted.
hints:
  - The pod's events name what it waits for. Who is meant to make that?
  - A Certificate only says that it is being issued. The CertificateRequest that it made says why that takes so long.
  - The Certificate names the Issuer company, which is called company-ca. Go to it with :certificates, and edit it with e.
causes: [certificate-not-issued]
diagnosis:
  - line: 'Referenced "Issuer" not found|^\s+Name:\s+company$'
    cause: The Certificate names an Issuer that does not exist
    not:
      - cause: The pod misspells the Secret's name
        why: The pod and the Certificate name the same Secret. It has not been made yet.
      - cause: cert-manager is not running
        why: It runs, and has written a status and made a request.
      - cause: The Issuer is not ready
        why: The Issuer company-ca is Ready. Nothing asks it for anything.
check:
  - {running: Deployment/portal, keeps: [volumeMounts]}
  - {cleared: certificate-not-issued, text: The certificate is issued}
debrief: >
  An operator tells of its trouble in the status of its custom resources, and often only in the last of a chain: here the pod
  waited for a Secret, the Secret for a Certificate, and that for a request with no Issuer. Follow the chain until a message names
  something that you can change.
commands:
  - kubectl -n $LAB_NAMESPACE describe pods -l app=portal
  - kubectl -n $LAB_NAMESPACE get certificates,certificaterequests,issuers
  - kubectl -n $LAB_NAMESPACE describe certificaterequests
