version: 1
title: The control plane comes and goes
level: hard
briefing: >
  Since containerd's configuration on cp was reset to its defaults, kubectl works for a minute or two, is refused, and works again.
  Every pod of the control plane restarts, and none logs an error before it does. The node's files are in $LAB_FOLDER. Mend
  them with your editor.
hints:
  - etcd's log shows that it was told to stop. Pods that are stopped from outside point at the kubelet or the runtime.
  - Both of those make cgroups, and each has a setting for how.
  - Compare cgroupDriver in var/lib/kubelet/config.yaml with SystemdCgroup in etc/containerd/config.toml.
causes: [cgroup-driver-mismatch]
diagnosis:
  - line: 'SystemdCgroup = false'
    cause: The kubelet and the runtime use different cgroup drivers
    not:
      - cause: containerd's CRI plugin is switched off
        why: Then no pod would start at all. These start, and are stopped again.
      - cause: The API server's liveness probe is too strict
        why: Every pod of the control plane restarts, not only the API server.
      - cause: etcd keeps losing its leader
        why: A single member needs no election, and etcd logs no error.
host:
  - {file: /etc/containerd/config.toml, replace: SystemdCgroup = true, with: SystemdCgroup = false}
  - file: /var/log/pods/kube-system_etcd-cp_192ea82616248fde4d3723b10ce64db8/etcd/7.log
    write: |
      $LAB_TIME stderr F {"level":"info","msg":"ready to serve client requests"}
      $LAB_TIME stderr F {"level":"info","msg":"received signal; shutting down","signal":"terminated"}
      $LAB_TIME stderr F {"level":"info","msg":"closed etcd server","name":"cp","data-dir":"/var/lib/etcd"}
check: [{sound: true}]
debrief: >
  With two drivers, the runtime puts containers where the kubelet does not look for them, and the kubelet makes each pod anew.
  kubeadm sets the kubelet to systemd, and containerd's default is the other one. Only with containerd 2 does the kubelet ask.
commands:
  - grep -i cgroup $LAB_FOLDER/var/lib/kubelet/config.yaml $LAB_FOLDER/etc/containerd/config.toml
  - podmend host --root $LAB_FOLDER
