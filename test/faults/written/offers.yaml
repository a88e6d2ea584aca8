# Faults whose fix the test cluster cannot run to recovery, with the objects that the fix changes. A real API server dry-runs each.
- name: exec probes that the runtime breaks, on a container with a port
  finds: ["exec-probe-runtime-error Node/n1 warning likely !network-probe"]
  objects:
    - node name=n1 runtime=cri-o://1.25.1 version=v1.25.4
    - "workload name=web container=ports:_[{containerPort:_80}],_livenessProbe:_{exec:_{command:_[cat,_/tmp/healthy]}}"
    - "pod name=web-a of=web is=ready container=ports:_[{containerPort:_80}],_livenessProbe:_{exec:_{command:_[cat,_/tmp/healthy]}}"
    - "event about=web-a reason=Unhealthy | Liveness probe errored: rpc error: code = Unknown desc = command error: EOF, stdout: , stderr: , exit code -1"
  twins: [{old: "ports:_[{containerPort:_80}],_", new: "", finds: ["exec-probe-runtime-error Node/n1 warning likely !cordon"]}]
- name: Calico's peers on the wrong interface
  finds: ["calico-bgp-down DaemonSet/calico-node critical likely !set-autodetection"]
  objects:
    - "node name=n1 annotations=projectcalico.org/IPv4Address:_172.17.0.1/16"
    - workload name=calico-node
    - "pod name=calico-node-a of=calico-node is=unready container=readinessProbe:_{exec:_{command:_[/bin/calico-node,_-bird-ready]}}"
    - "event about=calico-node-a reason=Unhealthy | Readiness probe failed: calico/node is not ready: BIRD is not ready: BGP not established with 10.0.0.2"
  twins: [{old: "BIRD is not ready: BGP not established with 10.0.0.2", new: felix is not ready, finds: ["probe-failing DaemonSet/calico-node critical possible"]}]
- name: a class much like one that has a provisioner
  finds: ["storageclass-missing PersistentVolumeClaim/data warning confirmed !create-class"]
  objects:
    - "{apiVersion: storage.k8s.io/v1, kind: StorageClassList, items: [{metadata: {name: gp3}, provisioner: ebs.csi.aws.com, parameters: {type: gp3}}]}"
    - '{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data, namespace: shop, creationTimestamp: {{ago "9m"}}}, spec: {storageClassName: gp2, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}, status: {phase: Pending}}'
  twins: [{old: ebs.csi.aws.com, new: kubernetes.io/no-provisioner, finds: ["storageclass-missing PersistentVolumeClaim/data warning confirmed !"]}]
