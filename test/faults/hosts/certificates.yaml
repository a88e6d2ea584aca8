- name: the API server's certificate has expired
  edits: [&expired {file: &serving /etc/kubernetes/pki/apiserver.crt, valid: [-400, -35]}]
  finds: [certificate-expired/node critical confirmed]
  file: *serving
  says: [certs renew apiserver]
- name: a year has passed
  edits:
    - {file: &admin /etc/kubernetes/admin.conf, valid: [-400, -35]}
    - {file: /etc/kubernetes/pki/etcd/server.crt, valid: [-400, -35]}
    - {file: /var/log/kube-apiserver.log, write: "$LAB_TIME stderr F F1230 11:26:13.669501 1 instance.go:232] Error creating leases: error creating storage factory: context deadline exceeded\n"}
    - *expired
  running: {connection: refused, pods: {kube-apiserver: [{began: 30, ended: 10, exit: 255}]}}
  finds: [certificate-expired/node critical confirmed]
  file: *serving
  says: [as did 2 other certificates, kubeadm certs renew all, Restart the static pods]
- {name: the server presents the expired one, edits: [*expired], running: {connection: expired}, finds: [certificate-expired/node critical confirmed]}
- {name: "renewed, but not restarted", running: {connection: expired}, finds: [certificate-expired/served critical confirmed]}
- {name: a certificate ends in 20 days, edits: [{file: *serving, valid: [-345, 20]}], finds: [certificate-expired/soon warning confirmed], file: *serving}
- {name: a certificate ends in 31 days, edits: [{file: *serving, valid: [-334, 31]}]}
- name: a certificate that no manifest names
  edits: [{file: /etc/kubernetes/pki/etcd/healthcheck-client.crt, valid: [-400, -35]}]
  finds: [certificate-expired/unused warning confirmed]
- {name: an old certificate that was kept, edits: [{file: /etc/kubernetes/pki/apiserver-old.crt, copy: *serving, valid: [-400, -35]}]}
- {name: an expired authority, edits: [{file: /etc/kubernetes/pki/front-proxy-ca.crt, valid: [-4000, -1]}], finds: [certificate-expired/authority critical confirmed]}
- name: the kubelet's certificate has expired
  edits: [{file: &kubelet /etc/kubernetes/kubelet.conf, valid: [-400, -35]}]
  running: {kubelet: activating, journal: ['E1230 11:26:54.686623 1811 run.go:72] "command failed" err="failed to run Kubelet: unable to load bootstrap kubeconfig: stat /etc/kubernetes/bootstrap-kubelet.conf: no such file or directory"']}
  finds: [certificate-expired/kubelet critical confirmed]
  file: *kubelet
- {name: a kubelet's short-lived certificate, edits: [{file: *kubelet, valid: [-1, 6]}]}
- name: an expired copy of admin.conf
  edits: [{file: &own /home/student/.kube/config, copy: *admin, valid: [-400, -35]}]
  finds: [certificate-expired/personal critical confirmed]
  file: *own
  mended: true
- {name: a clock that is behind, edits: [{file: *serving, valid: [3, 368]}], finds: [clock-skew critical likely]}

- {name: a sound copy of admin.conf, edits: [{file: *own, copy: *admin}]}
- name: a copy of admin.conf from before a reset
  edits:
    - file: *own
      write: &other '{"current-context": "a", "contexts": [{"name": "a", "context": {"cluster": "a"}}], "clusters": [{"name": "a", "cluster": {"server": "https://k8scp:6443", "certificate-authority": "/etc/kubernetes/pki/front-proxy-ca.crt"}}]}'
  finds: [kubeconfig-wrong/stale critical confirmed]
  file: *own
  mended: true
- {name: a kubeconfig for another cluster, edits: [{file: *own, write: *other, replace: k8scp, with: prod.example.com}]}
- name: a kubeconfig that does not parse
  edits: [{file: &scheduler /etc/kubernetes/scheduler.conf, replace: "clusters:", with: "clusters"}]
  finds: [kubeconfig-wrong critical confirmed]
  says: [kubeadm init phase kubeconfig scheduler]
- name: a kubeconfig that names a lost file
  edits: [&lost {file: *scheduler, write: *other, replace: front-proxy-ca.crt, with: lost.crt}]
  finds: [kubeconfig-wrong/missing critical confirmed]
- {name: the kubelet's kubeconfig names a lost file, edits: [{<<: *lost, file: *kubelet}], finds: [kubelet-misconfigured/credentials critical confirmed]}
- name: a kubeconfig with the wrong port
  edits: [{file: *kubelet, replace: ":6443", with: ":6553"}]
  finds: [kubeconfig-wrong/server critical likely]
  file: *kubelet
  says: ["--server https://10.77.0.11:6443"]
- {name: a kubeconfig with the wrong address, edits: [{file: *scheduler, replace: 10.77.0.11, with: 10.77.0.111}], finds: [kubeconfig-wrong/server critical likely]}
- name: a balancer on the node has a port of its own
  edits: [{file: *admin, replace: ":6443", with: ":8443"}, {file: /etc/kubernetes/super-admin.conf, replace: ":6443", with: ":8443"}]
- name: a name that the certificate lacks
  edits: [{file: *admin, replace: "//k8scp", with: "//api.lab"}, {file: &hosts /etc/hosts, append: "10.77.0.11 api.lab\n"}]
  finds: [api-endpoint-unreachable/own-name critical confirmed]
  file: *serving
- name: a serving certificate from another authority
  edits: [{file: *serving, copy: /etc/kubernetes/pki/etcd/server.crt}]
  finds: [api-endpoint-unreachable/issuer critical likely]
- name: the alias is missing from /etc/hosts
  edits: [&no-alias {file: *hosts, replace: " k8scp", with: ""}]
  finds: [api-endpoint-unreachable/no-alias critical likely]
  file: *hosts
  mended: true
- {name: the alias does not resolve, edits: [*no-alias], running: {connection: unresolved}, finds: [api-endpoint-unreachable/no-alias critical confirmed]}
- {name: DNS knows the alias, edits: [*no-alias], running: {}}
- name: the alias leads to an old address
  edits: [*no-alias, &old {file: *hosts, append: "10.77.0.5 k8scp\n"}]
  finds: [api-endpoint-unreachable/old-alias warning possible]
  mended: true
- {name: nothing answers at the old address, edits: [*no-alias, *old], running: {connection: unreachable}, finds: [api-endpoint-unreachable/old-alias critical likely]}
- {name: the alias leads to a load balancer, edits: [*no-alias, *old], running: {}}

# A server that is not this node's.
- {name: no kubeconfig, running: {server: a.test, connection: no-kubeconfig}, finds: [kubeconfig-wrong/none critical confirmed], says: ['-o "$USER"']}
- {name: an unusable kubeconfig, running: {server: a.test, connection: bad-kubeconfig}, finds: [kubeconfig-wrong/unusable critical confirmed]}
- {name: a proxy, running: {server: a.test, connection: proxy}, finds: [api-endpoint-unreachable/proxy critical confirmed], says: ['NO_PROXY="$NO_PROXY",a.test']}
- {name: an unknown name, running: {server: a.test, connection: unresolved}, finds: [api-endpoint-unreachable/unresolved critical confirmed]}
- {name: a refusal, running: {server: a.test, connection: refused}, finds: [api-endpoint-unreachable critical confirmed]}
- {name: no route, running: {server: a.test, connection: unreachable}, finds: [api-endpoint-unreachable/no-route critical confirmed]}
- {name: silence, running: {server: a.test, connection: silent}, finds: [api-endpoint-unreachable/silent critical confirmed]}
- {name: another program, running: {server: a.test, connection: foreign}, finds: [kubeconfig-wrong/foreign critical confirmed]}
- {name: another authority, running: {server: a.test, connection: authority}, finds: [kubeconfig-wrong/authority critical likely]}
- {name: another name, running: {server: a.test, connection: name}, finds: [api-endpoint-unreachable/name critical confirmed]}
- {name: two clocks, running: {server: a.test, connection: clock}, finds: [clock-skew/connection critical likely]}
- {name: an expired client, running: {server: a.test, connection: client-expired}, finds: [certificate-expired/client critical confirmed]}
- {name: a rejected client, running: {server: a.test, connection: rejected}, finds: [kubeconfig-wrong/rejected critical confirmed]}
- name: a server without etcd
  running: {server: a.test, connection: not-ready, checks: [etcd, etcd-readiness]}
  finds: [api-endpoint-unreachable/not-ready critical confirmed]
  says: ["it fails etcd, etcd-readiness", It cannot use etcd]
