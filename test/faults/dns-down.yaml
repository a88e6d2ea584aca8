nodes: 1
addons: [dns]
faults:
  - name: kube-system
    finds: ["dns-down Deployment/coredns critical confirmed !scale >Deployment/app"]
    then: |
      k scale deploy/coredns --replicas 0
      k wait pod -l k8s-app=kube-dns --for delete --timeout 2m
  - name: unanswered
    finds: []
    apps:
      - {name: db, service: 5432}
      - {name: app, image: postgres, replicas: 0, run: "psql -c 'select 1' && exec sleep 999999", container: {env: [{name: PGHOST, value: db}]}}
    then: k scale deploy/app --replicas 1
