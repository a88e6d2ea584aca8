version: 1
title: Nothing came back after the reboot
level: easy
briefing: >
  cp ran well for months. It was rebooted for a kernel update, and now not one container runs on it. The node's files are in
  $LAB_FOLDER. Mend them with your editor, so that it comes up by itself at the next boot.
hints:
  - No container runs, not even a static pod. Who starts those? Read var/log/syslog.
  - The kubelet refuses something that was switched off by hand when the cluster was set up.
  - Make the last line of etc/fstab a comment.
causes: [swap-enabled]
diagnosis:
  - line: 'swap on is not supported|\sswap\s+(sw|defaults)'
    cause: Swap is on again, and the kubelet refuses it
    not:
      - cause: The new kernel lacks br_netfilter
        why: That breaks traffic to Services. Containers would still start.
      - cause: The kubelet's unit is not enabled
        why: The kubelet is started again and again, and ends each time.
      - cause: The container runtime did not start
        why: The kubelet ends before it calls the runtime.
host:
  - {file: /etc/fstab, replace: "#/swap.img", with: /swap.img}
  - file: /var/log/syslog
    write: |
      $LAB_TIME cp kubelet[2015]: E1230 11:26:58.900250    2015 run.go:72] "command failed" err="failed to run Kubelet: running with swap on is not supported, please disable swap or set --fail-swap-on flag to false"
      $LAB_TIME cp systemd[1]: kubelet.service: Main process exited, code=exited, status=1/FAILURE
check:
  - {sound: true}
  - {file: /etc/fstab, matches: '(?m)^/dev/sda1\s+/\s', text: The root file system is still mounted at boot}
debrief: >
  swapoff -a lasts until the next boot, and /etc/fstab then turns swap on again. Comment the entry out, or set failSwapOn to false
  in the kubelet's configuration.
commands:
  - grep kubelet $LAB_FOLDER/var/log/syslog
  - podmend host --root $LAB_FOLDER
