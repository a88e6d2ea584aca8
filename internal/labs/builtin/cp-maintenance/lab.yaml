version: 1
title: NotReady since the maintenance window
level: medium
briefing: >
  After last night's maintenance, cp is NotReady. Its containers still run, but nothing new is started, and systemctl start
  does not help. The node's files are in $LAB_FOLDER. Mend them with your editor or your shell.
hints:
  - A node is NotReady when its agent stops reporting. Read var/log/syslog.
  - systemd takes a unit from /etc/systemd/system before one from /usr/lib. What does it make of an empty one?
  - Delete etc/systemd/system/kubelet.service, as systemctl unmask kubelet would.
causes: [kubelet-down]
diagnosis:
  - line: 'is masked'
    cause: The kubelet's unit is masked
    not:
      - cause: The kubelet crashes as it starts
        why: Its log ends with a clean stop, and no start follows.
      - cause: The node is still cordoned
        why: A cordoned node stays Ready.
      - cause: The container runtime is down
        why: The containers still run, and the runtime logs no error.
host:
  - {file: /etc/systemd/system/kubelet.service, write: ""}
  - file: /var/log/syslog
    write: |
      $LAB_TIME cp systemd[1]: Stopping kubelet.service - kubelet...
      $LAB_TIME cp systemd[1]: Stopped kubelet.service - kubelet.
      $LAB_TIME cp maintenance.sh[4410]: Failed to start kubelet.service: Unit kubelet.service is masked.
check: [{sound: true}]
debrief: >
  A masked unit is an empty file, or a link to /dev/null, that hides the real one. It keeps a service from being started during
  maintenance, even by hand. On a real node: systemctl unmask kubelet, then systemctl enable --now kubelet.
commands:
  - ls -l $LAB_FOLDER/etc/systemd/system
  - podmend host --root $LAB_FOLDER
