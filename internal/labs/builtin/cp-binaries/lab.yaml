version: 1
title: The kubelet never logs a line
level: easy
briefing: >
  A script that was written for another distribution has been run on cp. Since then systemd keeps trying to start the kubelet,
  which never logs a line. The node's files are in $LAB_FOLDER. Mend them with your editor.
hints:
  - Read what systemd itself says, in var/log/syslog.
  - Status 203 means that the program could not be executed. Which program does the unit start, drop-ins included?
  - In 10-kubeadm.conf below usr/lib/systemd/system, ExecStart should name /usr/bin/kubelet.
causes: [kubelet-misconfigured]
diagnosis:
  - line: '/usr/local/bin/kubelet|203/EXEC'
    cause: The kubelet's unit starts a program that is not there
    not:
      - cause: The kubelet's unit is masked
        why: systemd does not try to start a masked unit, and it keeps trying this one.
      - cause: The kubelet rejects its configuration
        why: It would log why. It never runs at all.
      - cause: Swap is on
        why: The kubelet would say so as it ends. It never runs at all.
host:
  - {file: /usr/lib/systemd/system/kubelet.service.d/10-kubeadm.conf, replace: /usr/bin/kubelet, with: /usr/local/bin/kubelet}
  - file: /var/log/syslog
    write: |
      $LAB_TIME cp (kubelet)[3120]: kubelet.service: Failed at step EXEC spawning /usr/local/bin/kubelet: No such file or directory
      $LAB_TIME cp systemd[1]: kubelet.service: Main process exited, code=exited, status=203/EXEC
check: [{sound: true}]
debrief: >
  systemctl cat kubelet shows the unit with all its drop-ins, and the last ExecStart counts. After an edit, systemd needs
  systemctl daemon-reload before the restart.
commands:
  - grep -r ExecStart $LAB_FOLDER/usr/lib/systemd
  - podmend host --root $LAB_FOLDER
