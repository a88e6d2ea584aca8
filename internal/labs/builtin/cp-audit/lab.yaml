version: 1
title: The API server ends the moment it starts
level: medium
briefing: >
  The auditors want a record of every request, so the API server on cp was given an audit policy. It has not been up since.
  The node's files are in $LAB_FOLDER. Mend them with your editor, and keep the policy.
hints:
  - The last run's log is below var/log/pods. Which file does it miss? Is that file on the node?
  - A flag's path is one inside the container. Which of the node's folders does the container have?
  - Add a hostPath volume for /etc/kubernetes/audit, and a volumeMount at the same path.
causes: [static-pod-invalid]
diagnosis:
  - line: '--audit-policy-file=|audit.*no such file'
    cause: The policy file is not mounted into the container
    not:
      - cause: The policy file does not exist on the node
        why: It is there. A container sees only what is mounted into it.
      - cause: The policy does not parse
        why: The API server never gets to read it.
      - cause: The manifest does not parse
        why: Then there would be no container and no log. This one starts, and says why it ends.
host:
  - {file: /etc/kubernetes/audit/policy.yaml, write: "apiVersion: audit.k8s.io/v1\nkind: Policy\nrules:\n- level: Metadata\n"}
  - file: /etc/kubernetes/manifests/kube-apiserver.yaml
    replace: "    - --authorization-mode"
    with: "    - --audit-log-path=-\n    - --audit-policy-file=/etc/kubernetes/audit/policy.yaml\n    - --authorization-mode"
  - file: /var/log/pods/kube-system_kube-apiserver-cp_b4c8538498cbaed39ce1d6bc46255922/kube-apiserver/3.log
    write: |
      $LAB_TIME stderr F E1230 11:24:16.085861       1 run.go:72] "command failed" err="loading audit policy file: failed to read file path \"/etc/kubernetes/audit/policy.yaml\": open /etc/kubernetes/audit/policy.yaml: no such file or directory"
check:
  - {sound: true}
  - {file: /etc/kubernetes/manifests/kube-apiserver.yaml, matches: '(?m)^[^#]*--audit-policy-file=/', text: The API server keeps its audit policy}
debrief: >
  "No such file" came from inside the container, where only the mounted folders exist. Each new file that a flag names needs
  both a volume and a volumeMount.
commands:
  - tail $LAB_FOLDER/var/log/pods/*apiserver*/*/*.log
  - podmend host --root $LAB_FOLDER
