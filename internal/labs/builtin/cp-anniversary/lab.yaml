version: 1
title: Renewed, and still not trusted
level: hard
briefing: >
  kubectl refuses to talk to cp: "x509: certificate has expired or is not yet valid". Your colleague has run
  kubeadm certs renew all and restarted the control plane, and kubeadm now calls every certificate valid. kubectl still
  refuses. The node's files are in $LAB_FOLDER. Mend them with your editor.
hints:
  - kubeadm only knows its own files. Which certificate is the API server told to present?
  - "`openssl x509 -noout -dates -in FILE` shows a certificate's dates. Compare the two that are called apiserver.crt."
  - Point --tls-cert-file and --tls-private-key-file back at the files in /etc/kubernetes/pki itself.
causes: [certificate-expired]
diagnosis:
  - line: '--tls-cert-file='
    cause: The API server serves a copy that was not renewed
    not:
      - cause: The node's clock is wrong
        why: Then the new certificates would be refused as well, and kubeadm calls those valid.
      - cause: The cluster's authority has expired
        why: It is valid for ten years, and kubeadm would have said so.
      - cause: The client certificate in the kubeconfig has expired
        why: 'The server would answer "Unauthorized". An x509 error is the client refusing the server.'
host:
  - {file: /etc/kubernetes/pki/custom/apiserver.crt, copy: /etc/kubernetes/pki/apiserver.crt, valid: [-368, -3]}
  - {file: /etc/kubernetes/pki/custom/apiserver.key, copy: /etc/kubernetes/pki/apiserver.key}
  - {file: /etc/kubernetes/manifests/kube-apiserver.yaml, replace: pki/apiserver.crt, with: pki/custom/apiserver.crt}
  - {file: /etc/kubernetes/manifests/kube-apiserver.yaml, replace: pki/apiserver.key, with: pki/custom/apiserver.key}
check:
  - {sound: true}
  - {file: /etc/kubernetes/manifests/kube-apiserver.yaml, matches: '(?m)^[^#]*--tls-cert-file=/', text: The API server is still given a certificate}
debrief: >
  kubeadm renews the files that it made, at the paths where it made them. The manifest decides which are used. When a renewal
  changes nothing, compare the two, or ask the server itself with openssl s_client.
commands:
  - grep tls- $LAB_FOLDER/etc/kubernetes/manifests/kube-apiserver.yaml
  - openssl x509 -noout -dates -in $LAB_FOLDER/etc/kubernetes/pki/custom/apiserver.crt
  - podmend host --root $LAB_FOLDER
