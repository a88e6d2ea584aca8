# Written by hand from the layouts that K3s and RKE2 document: the test cluster runs neither.
- name: a sound K3s server
  edits:
    - &authority {file: /var/lib/rancher/k3s/server/tls/server-ca.crt, copy: /etc/kubernetes/pki/ca.crt}
    - &serving {file: &served /var/lib/rancher/k3s/server/tls/serving-kube-apiserver.crt, copy: /etc/kubernetes/pki/apiserver.crt}
    - &admin {file: /etc/rancher/k3s/k3s.yaml, copy: /etc/kubernetes/admin.conf}
    - &no-kubeadm {file: /etc/kubernetes, delete: true}
    - {file: /proc/swaps, write: "Filename Type Size Used Priority\n/swap.img file 2097148 0 -2\n"}
- name: K3s, a year on
  edits: [*authority, {<<: *serving, valid: [-400, -35]}, *admin, *no-kubeadm]
  finds: [certificate-expired/node critical confirmed]
  file: *served
  says: ["k3s renews its certificates as it starts: `systemctl restart k3s`"]
- name: the settings of K3s do not parse
  edits: [*authority, *no-kubeadm, {file: &settings /etc/rancher/k3s/config.yaml, write: "tls-san:\n  - a\n disable: traefik\n"}]
  finds: [kubelet-misconfigured critical confirmed]
  file: *settings
  says: [line 3, systemctl restart k3s]
- name: a K3s agent that ends as it starts
  edits:
    - {file: /var/lib/rancher/k3s/agent/server-ca.crt, copy: /etc/kubernetes/pki/ca.crt}
    - {file: /etc/systemd/system/k3s-agent.service, write: "[Service]\nExecStart=/usr/local/bin/k3s \\\n    agent \\\n"}
    - *no-kubeadm
    - {file: /var/log/syslog, write: "$LAB_TIME cp k3s[901]: time=\"2026-03-02T10:00:00Z\" level=fatal msg=\"failed to find memory cgroup (v2)\"\n"}
  finds: [kubelet-down/failing critical likely]
  says: [failed to find memory cgroup, journalctl -u k3s-agent]
- name: a flag that RKE2 passes on
  edits:
    - file: &manifest /var/lib/rancher/rke2/agent/pod-manifests/kube-apiserver.yaml
      write: '{"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "kube-apiserver", "namespace": "kube-system"}, "spec": {"containers": [{"name": "kube-apiserver", "image": "a:v1.31.4-rke2r1", "command": ["kube-apiserver"], "args": ["--audit-log-maxag=30"]}]}}'
    - *no-kubeadm
  finds: [static-pod-invalid/flag critical likely]
  file: *manifest
  says: ["Make the change in /etc/rancher/rke2/config.yaml, then `systemctl restart rke2-server`"]
