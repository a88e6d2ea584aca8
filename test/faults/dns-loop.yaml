nodes: 1
addons: [dns]
faults:
  - name: kube-system
    finds: ["coredns-loop Deployment/coredns critical likely >Service/kube-dns >Deployment/app !restart"]
    # The nodes name no resolver, so /etc/resolv.conf leads back to 127.0.0.1.
    then: |
      k patch configmap coredns -p '{"data": {"Corefile": ".:53 {\n    errors\n    ready\n    kubernetes cluster.local\n    forward . /etc/resolv.conf\n    loop\n}\n"}}'
      k delete pod -l k8s-app=kube-dns
      becomes 1 '{..lastState.terminated.exitCode}' pod -l k8s-app=kube-dns
  - name: unresolved
    finds: []
    apps:
      - {name: db, service: 5432}
      - name: app
        image: python
        replicas: 0
        container: {command: [python3, -u, /app/main.py], env: [{name: DB_HOST, value: db}]}
        files: {main.py: "import os, socket, time\nsocket.create_connection((os.environ['DB_HOST'], 5432))\ntime.sleep(999999)\n"}
    then: k scale deploy/app --replicas 1
