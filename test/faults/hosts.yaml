nodes: 4
faults:
  - name: unplugged
    finds: ["cni-not-ready Node/node1 critical confirmed >Deployment/web"]
    apps: [{name: web, replicas: 0, pod: {nodeSelector: {kubernetes.io/hostname: node1}}}]
    then: |
      rm "$RIG"/node1/cni/*.conflist
      becomes node.kubernetes.io/not-ready '{.spec.taints[0].key}' node/node1
      k scale deploy/web --replicas 1
  - name: cramped
    finds: ["pod-ips-exhausted Node/node2 warning likely >Deployment/web"]
    apps: [{name: web, replicas: 0, pod: {nodeName: node2}}]
    then: |
      sed -i -E 's|"subnet": *"(10\.244\.[0-9]+)\.0/24"|&, "rangeStart": "\1.2", "rangeEnd": "\1.2"|' "$RIG"/node2/cni/*.conflist
      k scale deploy/web --replicas 2
  - name: tangled
    finds: ["cni-teardown-failed Node/node3 warning likely >Pod/web !force-delete"]
    apps: [{name: web, kind: Pod, pod: {nodeName: node3}}]
    then: |
      k wait --for condition=Ready pod/web --timeout 2m
      rm "$RIG/node3/cni-bin/bridge"
      k delete pod/web --wait=false
  - name: unscheduled
    finds: ["scheduler-missing Deployment/web critical likely scheduler=default-scheduler"]
    apps: [{name: web, replicas: 0}]
    then: |
      k -n unplugged wait pod --all --for condition=PodScheduled=false --timeout 2m
      kill -KILL "$(cat "$RIG/scheduler.pid")"
      k scale deploy/web --replicas 1
