# The messages are those of real programs on the test cluster.
- {name: a sound node}
- {name: a sound node that runs, running: {}}

- name: a flag that is indented too little
  edits: [{file: &server /etc/kubernetes/manifests/kube-apiserver.yaml, replace: "    - --etcd-cafile", with: "   - --etcd-cafile"}]
  finds: [static-pod-invalid critical confirmed]
  file: *server
  says: ["line 21: did not find expected", "vi +21 "]
- name: a tab in a manifest
  edits: [{file: &etcd /etc/kubernetes/manifests/etcd.yaml, replace: "  hostNetwork", with: "\thostNetwork"}]
  finds: [static-pod-invalid critical confirmed]
  says: ["hostNetwork: true"]
- name: a flag with a colon and a space, which YAML takes for a map
  edits: [{file: *server, replace: "--secure-port=6443", with: "--secure-port: 6443"}]
  finds: [static-pod-invalid critical confirmed]
  says: [command cannot hold a value of type object]
- name: a misspelt field that leaves a pod without a name
  edits: [{file: *server, replace: "metadata:", with: "metadta:"}]
  finds: [static-pod-invalid critical confirmed]
  says: ["line 3", no field metadta]
- name: a mount of a volume that is not there
  edits: [{file: *server, replace: "name: k8s-certs", with: "name: k8s-cert"}]
  finds: [static-pod-invalid critical confirmed]
  says: ['mounts "k8s-cert"']
- name: an emptied manifest
  edits: [{file: *server, write: ""}]
  finds: [static-pod-invalid critical confirmed]
- name: a field that the kubelet passes over
  edits: [{file: *server, replace: "hostNetwork:", with: "hostnetwork:"}]
  finds: [static-pod-invalid/field warning possible]
- name: such a field does no harm to a pod that runs
  edits: [{file: *server, replace: "hostNetwork:", with: "newField: 1\n  hostNetwork:"}]
  running: {}
- name: notes in the folder of manifests
  edits: [{file: /etc/kubernetes/manifests/notes.txt, write: "ask before you edit these\n"}]
  finds: [static-pod-invalid warning confirmed]
- name: an editor's hidden file and a subfolder are not read
  edits: [{file: /etc/kubernetes/manifests/.kube-apiserver.yaml.swp, write: "b0VIM"}, {file: /etc/kubernetes/manifests/old/etcd.yaml, copy: *etcd}]
- name: a backup copy that differs
  edits: [{file: &copy /etc/kubernetes/manifests/kube-apiserver.yaml.bak, copy: *server, replace: "Node,RBAC", with: RBAC}]
  finds: [static-pod-invalid/copy critical confirmed]
  file: *copy
  mended: true
- name: a backup copy that sorts first, and is the same
  edits: [{file: /etc/kubernetes/manifests/backup.yaml, copy: *server}]
  finds: [static-pod-invalid/copy warning confirmed]
  file: /etc/kubernetes/manifests/backup.yaml
  mended: true
- name: another static pod, with flags and files of its own
  edits:
    - file: /etc/kubernetes/manifests/kube-vip.yaml
      write: '{"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "kube-vip"}, "spec": {"containers": [{"name": "a", "image": "a", "args": ["--config=/in/image"]}]}}'

- name: a mistyped flag, with the crashed run's log
  edits:
    - &mistyped {file: *server, replace: --authorization-mode=, with: --authorization-modes=}
    - &unknown-flag {file: &log /var/log/pods/kube-system_kube-apiserver-cp_b4c8/kube-apiserver/1.log, write: "$LAB_TIME stderr F Error: unknown flag: --authorization-modes\n"}
  finds: [static-pod-invalid/flag critical confirmed]
  file: *server
  says: [it should be --authorization-mode, "Error: unknown flag"]
- {name: "a mistyped flag, with no log", edits: [*mistyped], finds: [static-pod-invalid/flag critical likely], mended: true}
- name: a flag that is near no other
  edits: [{file: *server, replace: --allow-privileged=true, with: --this-is-very-wrong}]
  finds: [static-pod-invalid/flag critical possible]
- name: a flag of a release whose flags are not known
  edits: [{file: *server, replace: --allow-privileged=true, with: --insecure-port=0}, {file: *server, replace: "v1.34.3", with: "v1.21.4"}]
- name: an underscore for a dash, and a flag that is given its value apart
  edits: [{file: *server, replace: "--allow-privileged=true", with: "--allow_privileged=true\n    - --v\n    - \"2\""}]
- {name: a flag that a running program takes, edits: [*mistyped], running: {}}
- name: etcd's own wording of an unknown flag, above its usage text
  edits:
    - {file: *etcd, replace: --listen-client-urls, with: --listen-clients-urls}
    - file: &etcd-log /var/log/pods/kube-system_etcd-cp_192e/etcd/0.log
      write: "$LAB_TIME stderr F flag provided but not defined: -listen-clients-urls\n$LAB_TIME stderr F Usage:\n$LAB_TIME stderr F \n$LAB_TIME stderr F   etcd [flags]\n"
  finds: [static-pod-invalid/flag critical confirmed]
  file: *etcd
- name: a value that is rejected
  edits:
    - {file: *server, replace: "=NodeRestriction", with: "=Nope"}
    - {file: *log, write: "$LAB_TIME stderr F E1230 11:24:16.411903 1 run.go:72] \"command failed\" err=\"enable-admission-plugins plugin \\\"Nope\\\" is unknown\"\n"}
  finds: [static-pod-invalid/value critical confirmed]
  says: [--enable-admission-plugins, Nope]
- name: a misspelt command
  edits: [{file: &scheduler /etc/kubernetes/manifests/kube-scheduler.yaml, replace: "- kube-scheduler", with: "- kube-schedulerrr"}]
  finds: [static-pod-invalid/command critical likely]
  mended: true
- name: a wrapper takes flags of its own
  edits: [{file: *scheduler, replace: "- kube-scheduler", with: "- /go-runner\n    - --also-stdout=false\n    - kube-scheduler"}]

- name: a mistyped path
  edits: [{file: *server, replace: pki/ca.crt, with: pki/ca.cert}]
  finds: [static-pod-invalid/path critical confirmed]
  mended: true
- name: a lost key is not replaced by its certificate
  edits: [{file: /etc/kubernetes/pki/apiserver.key, delete: true}]
  finds: [static-pod-invalid/path critical confirmed]
  says: [Put the file there]
- name: a file that is lost while its program runs
  edits: [{file: /etc/kubernetes/pki/sa.pub, delete: true}]
  running: {}
  finds: [static-pod-invalid/path warning confirmed]
- name: a file that no volume brings in
  edits:
    - {file: /etc/kubernetes/audit.yaml, write: "kind: Policy\n"}
    - {file: *server, replace: --allow-privileged=true, with: --audit-policy-file=/etc/kubernetes/audit.yaml}
  finds: [static-pod-invalid/unmounted critical likely]
- name: a volume that brings in the wrong folder
  edits: [{file: *server, replace: "path: /etc/kubernetes/pki\n", with: "path: /etc/kubernetes/wrong-pki\n"}]
  finds: [static-pod-invalid/unmounted critical confirmed]
  mended: true
- name: a hostPath that must exist
  edits: [{file: *scheduler, replace: "path: /etc/kubernetes/scheduler.conf\n      type: FileOrCreate", with: "path: /etc/kubernetes/schedular.conf\n      type: File"}]
  finds: [static-pod-invalid/path critical confirmed]
  mended: true
- name: a path that is written to need not exist
  edits: [{file: *server, replace: --allow-privileged=true, with: --audit-log-path=/var/log/audit/audit.log}]

- name: a wrong etcd port
  edits: [&wrong-port {file: *server, replace: "127.0.0.1:2379", with: "127.0.0.1:2380"}]
  finds: [static-pod-invalid/etcd critical confirmed]
  file: *server
  says: ["calls etcd at 127.0.0.1:2380, but etcd listens on 127.0.0.1:2379"]
  mended: true
- name: a wrong etcd port, with all that follows from it
  edits:
    - *wrong-port
    - &no-etcd {file: /var/log/kube-apiserver.log, write: "$LAB_TIME stderr F F1230 11:26:13.669501 1 instance.go:232] Error creating leases: error creating storage factory: context deadline exceeded\n"}
    - &no-server {file: /var/log/kube-scheduler.log, write: "$LAB_TIME stderr F E1230 11:24:37.635093 1 server.go:319] \"Leaderelection lost\"\n"}
  running: {connection: refused, pods: {kube-apiserver: [&twenty {began: 30, ended: 10, exit: 255}], kube-scheduler: [{began: 500, ended: 5, exit: 1}]}}
  finds: [static-pod-invalid/etcd critical confirmed]
- name: the scheduler waits out its back-off, with the API server back
  edits: [*no-server]
  running: {pods: {kube-apiserver: [{began: 20}], kube-scheduler: [{began: 500, ended: 40, exit: 1}]}}
  finds: [static-pod-crashing/waiting info confirmed]
- name: the scheduler loses an API server that has run all along
  edits: [*no-server]
  running: {pods: {kube-scheduler: [{began: 500, ended: 40, exit: 1}]}}
  finds: [static-pod-crashing critical confirmed]
- name: etcd itself was moved
  edits: [{file: *etcd, replace: "https://127.0.0.1:2379,https://10.77.0.11:2379", with: "https://127.0.0.1:2397"}]
  finds: [static-pod-invalid/etcd critical confirmed]
  file: *etcd
  mended: true
- name: plain HTTP to etcd
  edits: [{file: *server, replace: "https://127.0.0.1:2379", with: "http://127.0.0.1:2379"}]
  finds: [static-pod-invalid/etcd critical confirmed]
  says: [by http]
- {name: etcd by the name localhost, edits: [{file: *server, replace: "127.0.0.1:2379", with: "localhost:2379"}]}
- {name: several members of etcd, edits: [{file: *server, replace: "https://127.0.0.1:2379", with: "https://10.77.0.12:2379,https://10.77.0.13:2379"}]}
- {name: an etcd elsewhere, edits: [{file: *server, replace: "127.0.0.1:2379", with: "10.9.9.9:2379"}, {file: *etcd, delete: true}]}
- name: the node has another address now
  edits: [*no-etcd]
  running: {address: 10.77.0.99, pods: {etcd: [{began: 9, ended: 8, exit: 1}], kube-apiserver: [*twenty]}}
  finds: [static-pod-invalid/address critical confirmed]
  file: *etcd
- name: a probe at the wrong port
  edits: [{file: *server, replace: "containerPort: 6443", with: "containerPort: 8080"}]
  finds: [static-pod-invalid/probe critical likely]
  mended: true
- name: the cluster's authority in place of etcd's
  edits: [{file: *server, replace: "cafile=/etc/kubernetes/pki/etcd/ca.crt", with: "cafile=/etc/kubernetes/pki/ca.crt"}]
  finds: [static-pod-invalid/authority critical confirmed]
  mended: true

- name: last words that only the log tells
  edits: [{file: *log, write: "$LAB_TIME stderr F E1230 11:24:16.202272 1 run.go:72] \"command failed\" err=\"tls: private key does not match public key\"\n"}]
  finds: [static-pod-crashing critical likely]
  says: [private key does not match public key]
- name: last words that the library knows
  edits: [{file: /var/log/etcd.log, write: "$LAB_TIME stderr F {\"level\":\"fatal\",\"msg\":\"discovery failed\",\"error\":\"member 8e9e05c52164694d has already been bootstrapped\"}\n"}, *no-etcd]
  running: {connection: refused, pods: {etcd: [{began: 9, ended: 8, exit: 1}], kube-apiserver: [*twenty]}}
  finds: [static-pod-crashing critical confirmed]
  file: *etcd
  says: [already been bootstrapped, Remove the member]
- name: between two crashes
  edits: [*no-etcd]
  running: {connection: silent, pods: {kube-apiserver: [{began: 5}, *twenty]}}
  finds: [static-pod-crashing critical confirmed]
- {name: "it serves again, after a crash", edits: [*no-etcd], running: {pods: {kube-apiserver: [{began: 5}, *twenty]}}}
- {name: started again after a reboot, running: {pods: {etcd: [{began: 5}, {began: 100, ended: 30, exit: 255, reason: Unknown}]}}}
- {name: restarted on purpose, running: {pods: {kube-controller-manager: [{began: 61}, {began: 276, ended: 86, exit: 2, reason: Error}]}}}
- name: killed for memory, with no last words
  running: {pods: {kube-controller-manager: [{began: 5}, {began: 40, ended: 20, exit: 137, reason: OOMKilled}]}}
  finds: [static-pod-crashing critical confirmed]
  says: [OOMKilled]
- name: an old run's crash, and then a good run
  edits: [*unknown-flag, {file: /var/log/pods/kube-system_kube-apiserver-cp_b4c8/kube-apiserver/10.log, write: "2099-01-01T00:00:00Z stderr F I0101 00:00:00.1 1 a.go:1] Serving securely on [::]:6443\n2099-01-01T01:00:00Z stderr F E0101 01:00:00.1 1 a.go:1] \"Unhandled Error\" err=\"timeout\"\n"}]
- {name: the log of a flag that has been taken out, edits: [*unknown-flag]}
- name: the log of a path that has been corrected
  edits: [{file: *log, write: "$LAB_TIME stderr F E1230 11:24:16.085861 1 run.go:72] \"command failed\" err=\"open /nope/ca.crt: no such file or directory\"\n"}]
- name: the log of an address that has been corrected
  edits:
    - {file: *log, write: "$LAB_TIME stderr F W1230 11:26:10.964121 1 logging.go:55] grpc: addrConn.createTransport failed to connect to {Addr: \"127.0.0.1:2380\"}\n"}
    - {file: *log, append: "$LAB_TIME stderr F F1230 11:26:13.669501 1 instance.go:232] Error creating leases: error creating storage factory: context deadline exceeded\n"}
- name: the last words of a clean shutdown
  edits: [{<<: *no-server, file: /var/log/pods/kube-system_kube-scheduler-cp_fdf7/kube-scheduler/0.log}]
- name: an image that cannot be pulled
  running:
    pods: {kube-scheduler: []}
    journal: ['E1230 11:26:40.029754 140 pod_workers.go:1324] "Error syncing pod, skipping" err="failed to \"StartContainer\" for \"kube-scheduler\" with ErrImagePull: \"failed to pull and unpack image\"" pod="kube-system/kube-scheduler-cp"']
  finds: [static-pod-crashing/unstarted critical confirmed]
  says: [ErrImagePull]
- name: the API server's manifest was moved out
  edits: [{file: *server, delete: true}]
  running: {connection: refused}
  finds: [static-pod-invalid/absent critical likely]
- {name: a copy may just lack that manifest, edits: [{file: *server, delete: true}]}
- name: an API server that is starting
  running: {connection: not-ready, pods: {kube-apiserver: [{began: 3}]}}
  finds: [api-endpoint-unreachable/starting warning confirmed]

- name: etcd has reached its quota
  edits: [&alarm {file: *etcd-log, write: "$LAB_TIME stderr F {\"level\":\"warn\",\"msg\":\"alarm raised\",\"alarm\":\"NOSPACE\",\"from\":\"8e9e05c52164694d\"}\n"}]
  finds: [etcd-unhealthy critical confirmed]
  file: *etcd
  says: [ETCDCTL_CACERT=/etc/kubernetes/pki/etcd/ca.crt, "awk '/\"Revision\"/ {print $3; exit}')"]
- name: an alarm that was cleared
  edits: [*alarm, {file: *etcd-log, append: "$LAB_TIME stderr F {\"level\":\"warn\",\"msg\":\"alarm disarmed\",\"alarm\":\"NOSPACE\"}\n"}]
- name: etcd's members differ
  edits: [*alarm, {file: *etcd-log, replace: NOSPACE, with: CORRUPT}]
  finds: [etcd-unhealthy/corrupt critical confirmed]
- name: etcd has no quorum
  edits: [&election {file: *etcd-log, write: "$LAB_TIME stderr F {\"level\":\"info\",\"msg\":\"d07d5325fff892c1 is starting a new election at term 5\"}\n"}]
  finds: [etcd-unhealthy/leaderless critical confirmed]
- name: an election that was won
  edits: [*election, {file: *etcd-log, append: "$LAB_TIME stderr F {\"level\":\"info\",\"msg\":\"raft.node: d07d elected leader d07d at term 6\"}\n"}]
- name: etcd finds its disk full
  edits: [{file: *etcd-log, write: "$LAB_TIME stderr F {\"level\":\"fatal\",\"msg\":\"failed to save Raft hard state and entries\",\"error\":\"write /var/lib/etcd/member/wal/0.wal: no space left on device\"}\n"}]
  finds: [host-disk-full critical likely]
  file: /var/lib/etcd
