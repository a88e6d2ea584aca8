- name: the unit starts a kubelet that is not there
  edits: [{file: &unit /usr/lib/systemd/system/kubelet.service.d/10-kubeadm.conf, replace: /usr/bin/kubelet, with: /usr/local/bin/kubelet}]
  finds: [kubelet-misconfigured/program critical confirmed]
  file: *unit
  mended: true
- {name: a copy without the programs, edits: [{file: /usr/bin, delete: true}, {file: /opt, delete: true}]}
- name: the kubelet's configuration does not parse
  edits: [{file: &config /var/lib/kubelet/config.yaml, replace: "\nclusterDomain", with: "\n  clusterDomain"}]
  finds: [kubelet-misconfigured critical confirmed]
  file: *config
  says: [line 18]
- name: the kubelet's configuration is lost
  edits: [{file: *config, delete: true}]
  finds: [kubelet-misconfigured/missing critical confirmed]
  file: *config
- {name: "with no unit, nothing names that file", edits: [{file: *config, delete: true}, {file: /usr/lib, delete: true}]}
- name: the kubelet's authority is mistyped
  edits: [{file: *config, replace: pki/ca.crt, with: pki/ca.crtt}]
  finds: [kubelet-misconfigured/missing critical confirmed]
  file: *config
  mended: true
- {name: a copy has nothing in /run, edits: [{file: *config, append: "resolvConf: /run/systemd/resolve/resolv.conf\n"}]}
- name: a flag that the kubelet no longer has
  edits:
    - &old-flag {file: &flags /var/lib/kubelet/kubeadm-flags.env, replace: '="', with: '="--network-plugin=cni '}
    - {file: &syslog /var/log/syslog, write: "Dec 30 11:26:54 cp kubelet[1780]: E1230 11:26:54.399618 1780 run.go:72] \"command failed\" err=\"failed to parse kubelet flag: unknown flag: --network-plugin\"\n"}
  finds: [kubelet-misconfigured/flag critical confirmed]
  file: *flags
- {name: an older kubelet may still have that flag, edits: [*old-flag]}
- name: the kubelet looks in the wrong folder
  edits: [{file: *config, replace: /etc/kubernetes/manifests, with: /etc/kubernetes/manifest}]
  finds: [kubelet-misconfigured/manifests critical confirmed]
  mended: true
- name: a worker has no manifests, and no keys of the control plane
  edits:
    - {file: /ca.crt, copy: /etc/kubernetes/pki/ca.crt}
    - {file: /etc/kubernetes/manifests, delete: true}
    - {file: /etc/kubernetes/pki, delete: true}
    - {file: /etc/kubernetes/pki/ca.crt, copy: /ca.crt}
- name: the kubelet rejects a setting
  running: {kubelet: activating, journal: ['E1230 11:26:54.750197 1821 run.go:72] "command failed" err="failed to validate kubelet configuration, error: invalid configuration: maxPods must not be a negative number"']}
  finds: [kubelet-misconfigured/refused critical confirmed]
  says: [maxPods]
- {name: a stopped kubelet, running: {kubelet: inactive}, finds: [kubelet-down critical confirmed], says: [systemctl enable --now kubelet]}
- name: a stopped kubelet, and so no API server
  running: {kubelet: inactive, connection: refused, pods: {etcd: [], kube-apiserver: [], kube-scheduler: [], kube-controller-manager: []}}
  finds: [kubelet-down critical confirmed]
- name: a stopped kubelet, by the system's log
  edits: [&stopped {file: *syslog, write: "$LAB_TIME cp systemd[1]: Stopped kubelet.service - kubelet: The Kubernetes Node Agent.\n"}]
  finds: [kubelet-down critical likely]
- name: a machine that was shut down
  edits: [*stopped, {file: *syslog, append: "$LAB_TIME cp systemd[1]: Stopped target network.target - Network.\n$LAB_TIME cp systemd[1]: kubelet.service: Deactivated successfully.\n"}]
- name: a stopped kubelet, by a copy of /proc
  edits: [{file: /proc/1/comm, write: "systemd\n"}]
  finds: [kubelet-down critical confirmed]
- name: a masked kubelet
  edits: [{file: /etc/systemd/system/kubelet.service, write: ""}]
  finds: [kubelet-down/masked critical confirmed]
- name: a kubelet that ends for a reason of its own
  running: {kubelet: activating, journal: [&cadvisor 'E1230 11:26:54.1 812 kubelet.go:1510] "command failed" err="failed to run Kubelet: inotify_add_watch /sys/fs/cgroup/blkio: no space left on device"']}
  finds: [kubelet-down/failing critical confirmed]
  says: [inotify_add_watch]
- {name: seen to run between two failures, running: {journal: [*cadvisor], journalAge: 3}, finds: [kubelet-down/failing critical likely]}
- {name: a failure long ago, running: {journal: [*cadvisor], journalAge: 900}}

- name: swap is on
  edits:
    - &swap {file: /proc/swaps, write: "Filename Type Size Used Priority\n/swap.img file 2097148 0 -2\n"}
    - &fstab {file: /etc/fstab, replace: "#/swap.img", with: /swap.img}
  finds: [swap-enabled critical confirmed]
  file: /etc/fstab
- name: swap is on, and the kubelet says so
  edits: [*swap]
  running: {kubelet: activating, journal: ['E1230 11:26:58.900250 2015 run.go:72] "command failed" err="failed to run Kubelet: running with swap on is not supported, please disable swap or set --fail-swap-on flag to false"']}
  finds: [swap-enabled critical confirmed]
- {name: swap that was turned on under a running kubelet, edits: [*swap], running: {}, finds: [swap-enabled warning confirmed]}
- {name: swap at each boot, edits: [*fstab], finds: [swap-enabled/boot critical likely], mended: true}
- {name: swap that is off until the next boot, edits: [*fstab, {file: /proc/swaps, write: "Filename Type\n"}], finds: [swap-enabled/boot info confirmed]}
- {name: swap that the configuration allows, edits: [*swap, {file: *config, append: "failSwapOn: false\n"}]}
- {name: swap that a flag allows, edits: [*swap, {file: /etc/default/kubelet, write: "KUBELET_EXTRA_ARGS=--fail-swap-on=false\n"}]}

- name: Docker's containerd, with CRI off
  edits: [&no-cri {file: &containerd /etc/containerd/config.toml, write: "disabled_plugins = [\"cri\"]\n\n#root = \"/var/lib/containerd\"\n"}]
  finds: [runtime-misconfigured critical confirmed]
  file: *containerd
  says: ['change ["cri"] to []']
- name: CRI is off, and the kubelet says so
  edits: [*no-cri]
  running: {kubelet: activating, runtime: without CRI, journal: ['E1230 11:26:59.993969 2036 run.go:72] "command failed" err="failed to run Kubelet: validate service connection: rpc error: code = Unimplemented desc = unknown service runtime.v1.RuntimeService"']}
  finds: [runtime-misconfigured critical confirmed]
- {name: that line as a comment, edits: [{file: *containerd, replace: "disabled_plugins = []", with: "#disabled_plugins = [\"cri\"]"}]}
- name: Docker's containerd beside CRI-O
  edits: [*no-cri, &crio {file: *config, replace: containerd/containerd.sock, with: crio/crio.sock}]
- name: containerd's configuration does not parse
  edits: [{file: *containerd, replace: "= true", with: "= True"}]
  finds: [runtime-misconfigured/syntax critical confirmed]
  says: [line 8]
- name: the kubelet calls the wrong socket
  edits: [&socket {file: *config, replace: containerd/containerd.sock, with: containerd/containerd.socket}]
  finds: [kubelet-misconfigured/socket critical likely]
  mended: true
- name: the kubelet calls the wrong socket, and the right one answers
  edits: [*socket]
  running: {kubelet: activating}
  finds: [kubelet-misconfigured/socket critical confirmed]
- name: the kubelet calls CRI-O, and only containerd has a socket
  edits: [*crio, {file: /run/containerd/containerd.sock, write: ""}]
  finds: [kubelet-misconfigured/socket critical likely]
  mended: true
- name: an unusual socket, and no configuration to tell
  edits: [{file: *config, replace: containerd/containerd.sock, with: containerd/own.sock}, {file: *containerd, delete: true}]
  finds: [kubelet-misconfigured/socket warning possible]
- {name: /var/run is /run, edits: [{file: *config, replace: "///run/", with: "///var/run/"}]}
- name: containerd is down
  running: {kubelet: activating, runtime: silent, connection: refused}
  finds: [runtime-down/node critical confirmed]
- name: containerd is down, by the kubelet's log
  edits: [{file: *syslog, write: "$LAB_TIME cp kubelet[1794]: E1230 11:26:54.543665 1794 run.go:72] \"command failed\" err=\"failed to run Kubelet: validate service connection: rpc error: code = Unavailable desc = connection error: desc = transport: Error while dialing: dial unix /run/containerd/containerd.sock: connect: no such file or directory\"\n"}]
  finds: [runtime-down/node critical likely]
- {name: a socket that only root may open, running: {runtime: forbidden}}

- name: the cgroup drivers differ
  edits: [&cgroupfs {file: *containerd, replace: SystemdCgroup = true, with: SystemdCgroup = false}]
  finds: [cgroup-driver-mismatch/files critical likely]
  file: *containerd
  mended: true
- {name: "the cgroup drivers differ, under a runtime that does not tell its own", edits: [*cgroupfs], running: {}, finds: [cgroup-driver-mismatch/files critical confirmed]}
- name: the kubelet is the one with cgroupfs
  edits: [{file: *config, replace: "cgroupDriver: systemd", with: "cgroupDriver: cgroupfs"}]
  finds: [cgroup-driver-mismatch/files critical likely]
  file: *config
  mended: true
- {name: a kubelet that takes its runtime's driver, edits: [*cgroupfs], running: {tellsDriver: true}, finds: [cgroup-driver-mismatch/files info likely]}
- name: the driver is set in an imported file
  edits:
    - {file: /etc/containerd/conf.d/cgroups.toml, copy: *containerd}
    - {file: *containerd, write: "version = 2\nimports = [\"conf.d/*.toml\", \"config.toml\"]\n"}
- name: CRI-O with cgroupfs
  edits: [*crio, {file: /etc/crio/crio.conf.d/20-cgroups.conf, write: "[crio.runtime]\ncgroup_manager = \"cgroupfs\"\n"}]
  finds: [cgroup-driver-mismatch/files critical likely]
  mended: true
- name: a faulty conmon, by its package
  edits: [*crio, &dpkg {file: /var/lib/dpkg/status, write: "Package: bash\nVersion: 5.1\n\nPackage: conmon\nStatus: install ok installed\nPriority: optional\nVersion: 2.0.25+ds1-1.1\n"}]
  finds: [exec-probe-runtime-error/installed warning confirmed]
  says: [conmon 2.0.25]
- name: a faulty conmon, by the program
  edits: [*crio, {file: /usr/bin/conmon, write: ""}]
  running: {conmon: 2.0.25}
  finds: [exec-probe-runtime-error/installed warning confirmed]
- {name: that package under containerd, edits: [*dpkg]}
- name: CRI-O has a monitor of its own
  edits: [*crio, *dpkg, {file: /etc/crio/crio.conf.d/10-crio.conf, write: "[crio.runtime.runtimes.runc]\nmonitor_path = \"/usr/libexec/crio/conmon\"\n"}]

- {name: a full disk, running: {freeMiB: 3}, finds: [host-disk-full critical confirmed], says: [3 MiB of]}
- {name: no inodes, running: {freeInodes: 2}, finds: [host-disk-full critical confirmed], says: [2 of 1048576 inodes]}
- {name: a disk below the kubelet's threshold, running: {freeMiB: 5000}, finds: [host-disk-full/low warning confirmed]}
- {name: a disk above the kubelet's own threshold, edits: [{file: *config, append: "evictionHard: {nodefs.available: 1Gi}\n"}], running: {freeMiB: 5000}}

- name: no forwarding
  edits: [{file: /proc/sys/net/ipv4/ip_forward, write: "0\n"}]
  finds: [kernel-prerequisite/forwarding warning confirmed]
- name: forwarding is switched off at boot
  edits: [&hardened {file: /etc/sysctl.d/60-hardening.conf, write: "net.ipv4.ip_forward = 0\n"}]
  finds: [kernel-prerequisite/forwarding warning likely]
  says: ["sed -i '1s#net\\.ipv4\\.ip_forward = 0#net.ipv4.ip_forward = 1#'"]
- {name: a later file switches it on, edits: [*hardened, {file: /etc/sysctl.d/99-k8s.conf, write: "net.ipv4.ip_forward=1\n"}]}
- name: no br_netfilter under Flannel
  edits: [&forwards {file: /proc/sys/net/ipv4/ip_forward, write: "1\n"}]
  running: {}
  finds: [kernel-prerequisite/bridge warning likely]
- {name: a copy of only some of /proc, edits: [*forwards]}
- name: Calico needs no br_netfilter
  edits: [*forwards, {file: &flannel /etc/cni/net.d/10-flannel.conflist, replace: '"flannel"', with: '"calico"'}, &calico {file: /opt/cni/bin/calico, write: ""}]
  running: {}

- name: no pod network yet
  edits: [{file: *flannel, delete: true}]
  running: {networkFault: cni plugin not initialized}
  finds: [cni-not-ready/none warning confirmed]
- name: a CNI file with no plugin behind it
  edits: [{file: /opt/cni/bin/portmap, delete: true}]
  finds: [cni-not-ready/plugin warning confirmed]
  file: *flannel
- {name: a CNI file that does not parse, edits: [{file: *flannel, replace: "]}", with: "]"}], finds: [cni-not-ready/syntax warning confirmed]}
- name: a leftover CNI file whose plugin is gone
  edits: [&leftover {file: &calico-file /etc/cni/net.d/10-calico.conflist, write: '{"plugins": [{"type": "calico", "auth": {"k8s_auth_token": "LK41"}}]}'}]
  finds: [cni-not-ready/leftover warning confirmed]
  file: *calico-file
  mended: true
- name: a leftover CNI file whose agent is gone
  edits: [*leftover, *calico, {file: /var/log/pods/kube-flannel_kube-flannel-ds-x2k4p_1/kube-flannel/0.log, write: ""}]
  finds: [cni-not-ready/leftover warning likely]
- name: the first CNI file is the one in use
  edits: [*leftover, *calico, {file: /var/log/pods/kube-system_calico-node-x2k4p_1/calico-node/0.log, write: ""}]
- name: Multus is meant to come first
  edits: [{file: /etc/cni/net.d/00-multus.conf, write: '{"type": "multus"}'}, {file: /opt/cni/bin/multus, write: ""}]
- {name: a CNI file that was put aside, edits: [{<<: *leftover, file: /etc/cni/net.d/05-calico.conflist.cilium_bak}]}
