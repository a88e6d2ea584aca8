nodes: 2
faults:
  - name: expired
    finds: ["cni-credentials-stale DaemonSet/calico-node critical likely >Pod/web !recreate-pod"]
    apps: [{name: calico-node, kind: DaemonSet, run: sleep 9999, pod: {hostNetwork: true}}]
    then: |
      k rollout status ds/calico-node
      cat >"$RIG/node1/cni-bin/refuse" <<'END'
      #!/bin/sh
      [ "$CNI_COMMAND" = ADD ] || exit 0
      echo '{"code":999,"msg":"error getting ClusterInformation: connection is unauthorized: Unauthorized"}'; exit 1
      END
      chmod +x "$RIG/node1/cni-bin/refuse"; mv "$RIG/node1/cni-bin/refuse" "$RIG/node1/cni-bin/bridge"
      k run web --image local.test/busybox:1 --overrides '{"spec":{"nodeName":"node1"}}'
  - name: node2
    finds: ["node-problem Node/node2 warning confirmed condition=KernelDeadlock"]
    then: k patch node node2 --subresource status -p '{"status":{"conditions":[{"type":"KernelDeadlock","status":"True","message":"a task is hung"}]}}'
  - name: sandboxed
    finds: ["runtimeclass-missing Deployment/web critical likely class=gvisor"]
    apps: [{name: web, pod: {runtimeClassName: gvisor}}]
  - name: overlapping
    finds: ["pod-cidr-overlap IPPool/overlapping warning confirmed"]
    objects:
      - apiVersion: apiextensions.k8s.io/v1
        kind: CustomResourceDefinition
        metadata: {name: ippools.crd.projectcalico.org}
        spec: {group: crd.projectcalico.org, scope: Cluster, names: {kind: IPPool, plural: ippools}, versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}]}
    then: |
      k wait crd/ippools.crd.projectcalico.org --for condition=Established
      for pool in overlapping=10.77.0.0/16 overlapping-not=10.244.0.0/16; do
        echo "{\"apiVersion\":\"crd.projectcalico.org/v1\",\"kind\":\"IPPool\",\"metadata\":{\"name\":\"${pool%=*}\"},\"spec\":{\"cidr\":\"${pool#*=}\"}}" | k apply -f -
      done
