# A healthy namespace, with the habits that look like trouble for a moment.
apiVersion: v1
kind: Service
metadata: {name: db}
spec: {selector: {app: db}, ports: [{port: 5432}]}
---
apiVersion: v1
kind: Service
metadata: {name: web}
spec: {selector: {app: web}, ports: [{port: 80, targetPort: http}]}
---
# It takes 25 s to listen, and stops slowly.
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: db}
spec:
  selector: {matchLabels: {app: db}}
  template:
    metadata: {labels: {app: db}}
    spec:
      terminationGracePeriodSeconds: 8
      containers:
        - name: main
          image: local.test/busybox:1
          command: [sh, -c, "sleep 25; httpd -p 5432 -h /etc; exec sleep 99999"]
          ports: [{containerPort: 5432}]
          readinessProbe: {tcpSocket: {port: 5432}, periodSeconds: 2, timeoutSeconds: 9}
---
# It answers 404 for its first 40 s, as an application server does until it has deployed.
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: 2
  selector: {matchLabels: {app: web}}
  strategy: {rollingUpdate: {maxSurge: 2}}
  template:
    metadata: {labels: {app: web}}
    spec:
      terminationGracePeriodSeconds: 3
      containers:
        - name: main
          image: local.test/busybox:1
          command: [sh, -c, "httpd -p 8080 -h /tmp; sleep ${WARM_UP:-40}; touch /tmp/ready; exec sleep 99999"]
          ports: [{name: http, containerPort: 8080}]
          readinessProbe: {httpGet: {path: /ready, port: http}, periodSeconds: 5, timeoutSeconds: 9}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: web}
spec: {minAvailable: 1, selector: {matchLabels: {app: web}}}
---
# It exits while its database is away, and so waits out a back-off after that has come.
apiVersion: apps/v1
kind: Deployment
metadata: {name: client}
spec:
  selector: {matchLabels: {app: client}}
  template:
    metadata: {labels: {app: client}}
    spec:
      terminationGracePeriodSeconds: 1
      containers:
        - name: main
          image: local.test/busybox:1
          command: [sh, -c, 'timeout 5 wget -qO /dev/null "http://$DB_SERVICE_HOST:5432/hosts" && exec sleep 99999']
---
# It waits for its database in an init container.
apiVersion: apps/v1
kind: Deployment
metadata: {name: worker}
spec:
  selector: {matchLabels: {app: worker}}
  template:
    metadata: {labels: {app: worker}}
    spec:
      terminationGracePeriodSeconds: 1
      initContainers:
        - name: wait
          image: local.test/busybox:1
          command: [sh, -c, 'until timeout 2 wget -qO /dev/null "http://$DB_SERVICE_HOST:5432/hosts"; do sleep 2; done; sleep 10']
      containers: [{name: main, image: "local.test/busybox:1"}]
---
# Its first run fails.
apiVersion: apps/v1
kind: Deployment
metadata: {name: stumbler}
spec:
  selector: {matchLabels: {app: stumbler}}
  template:
    metadata: {labels: {app: stumbler}}
    spec:
      terminationGracePeriodSeconds: 1
      volumes: [{name: state, emptyDir: {}}]
      containers:
        - name: main
          image: local.test/busybox:1
          command: [sh, -c, "[ -f /state/ran ] && exec sleep 99999; touch /state/ran; echo 'fatal: the cache is cold'; exit 1"]
          volumeMounts: [{name: state, mountPath: /state}]
---
# It takes all of a long grace period to stop.
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: lingerer}
spec:
  selector: {matchLabels: {app: lingerer}}
  template:
    metadata: {labels: {app: lingerer}}
    spec:
      terminationGracePeriodSeconds: 45
      containers: [{name: main, image: "local.test/busybox:1"}]
---
# Its first pod fails, and its second succeeds.
apiVersion: batch/v1
kind: Job
metadata: {name: migrate}
spec:
  completionMode: Indexed
  completions: 1
  backoffLimitPerIndex: 4
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: main
          image: local.test/busybox:1
          command: [sh, -c, '[ "$FAILURES" -gt 0 ] || { echo "error: the schema is locked"; exit 1; }']
          env: [{name: FAILURES, valueFrom: {fieldRef: {fieldPath: "metadata.annotations['batch.kubernetes.io/job-index-failure-count']"}}}]
