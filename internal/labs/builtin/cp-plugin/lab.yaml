version: 1
title: kubectl is refused after an edit
level: easy
briefing: >
  A colleague switched on an admission plugin on the control-plane node, cp, and went home. Since then kubectl says
  "The connection to the server k8scp:6443 was refused". The node's files are in $LAB_FOLDER. Mend them with your
  editor, and keep the plugin.
hints:
  - The API server is a static pod. If it has no log at all, did the kubelet ever get as far as starting it?
  - Read var/log/syslog, where the kubelet names the file that it cannot process.
  - In etc/kubernetes/manifests/kube-apiserver.yaml, one flag is indented less than its neighbours.
causes: [static-pod-invalid]
diagnosis:
  - line: 'couldn''t parse as pod|^   - --enable-admission-plugins'
    cause: The API server's manifest does not parse
    not:
      - cause: The API server does not know that plugin
        why: Then it would start, and log the name that it rejects. It never starts.
      - cause: The plugin refuses the API server's own pod
        why: A static pod is started by the kubelet, and passes no admission.
      - cause: k8scp resolves to the wrong address
        why: The name has not changed, and nothing listens at the right address either.
host:
  - file: /etc/kubernetes/manifests/kube-apiserver.yaml
    replace: "    - --enable-admission-plugins=NodeRestriction"
    with: "   - --enable-admission-plugins=NodeRestriction,AlwaysPullImages"
  - file: /var/log/syslog
    write: |
      $LAB_TIME cp kubelet[812]: E1230 11:26:40.029587     812 file.go:187] "Could not process manifest file" err="/etc/kubernetes/manifests/kube-apiserver.yaml: couldn't parse as pod(yaml: line 12: did not find expected key), please check config file" path="/etc/kubernetes/manifests/kube-apiserver.yaml"
check:
  - {sound: true}
  - {file: /etc/kubernetes/manifests/kube-apiserver.yaml, matches: AlwaysPullImages, text: The API server keeps the plugin AlwaysPullImages}
debrief: >
  Nothing checks a manifest before the kubelet reads it. One that does not parse gives no pod, so there is no container and no
  log: only the kubelet's own log tells of it. YAML's line numbers often name the start of the block, not the mistake.
commands:
  - grep manifest $LAB_FOLDER/var/log/syslog
  - podmend host --root $LAB_FOLDER
