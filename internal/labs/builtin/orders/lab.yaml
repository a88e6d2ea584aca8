version: 1
title: The pods that complain are not the ones at fault
level: hard
briefing: >
  The orders pods have turned unready, and the alert names them. Nobody has touched their Deployment in
  days, and restarting them changed nothing. Get orders ready again.
hints:
  - What do the orders pods say that they need?
  - >-
    Follow that address: from the Service, to its endpoints, to the pod that should be there.
  - >-
    orders-db cannot start, because it asks for ConfigMap orders-db-setings. Point it at
    orders-db-settings, and orders recovers by itself.
causes: [configmap-missing]
diagnosis:
  - line: 'orders-db-setings'
    cause: The database names a ConfigMap that does not exist
    not:
      - cause: The orders pods' readiness probe is wrong
        why: 'The probe is right to fail: those pods cannot reach their database.'
      - cause: The database's Service selects no pod
        why: It selects the database's pod, which is not ready.
      - cause: The orders pods call the wrong address
        why: The Service that they call exists, with that port. Nothing ready stands behind it.
check:
  - {running: Deployment/orders, replicas: 2, keeps: [readinessProbe]}
  - {serving: Service/orders-db, port: 5432, from: Deployment/orders-db}
  - {running: Deployment/orders-db, replicas: 1}
debrief: >
  One misspelt name stopped the database, which emptied its Service, which made its clients unready. The
  loudest symptom was three links from the cause. Follow each failure to what it depends on, until you
  reach something that fails by itself.
commands:
  - kubectl -n $LAB_NAMESPACE logs -l app=orders
  - kubectl -n $LAB_NAMESPACE get endpointslices
  - kubectl -n $LAB_NAMESPACE describe pods -l app=orders-db
  - kubectl -n $LAB_NAMESPACE get configmaps
