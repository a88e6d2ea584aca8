apiVersion: apps/v1
kind: Deployment
metadata: {name: recommender}
spec:
  replicas: 1
  strategy: {type: Recreate}
  selector: {matchLabels: {app: recommender}}
  template:
    metadata: {labels: {app: recommender}}
    spec:
      terminationGracePeriodSeconds: 1
      containers:
        - name: recommender
          image: $LAB_IMAGE
          command: [sh, -ec]
          args:
            - |
              echo "loading the model, which takes 15 seconds"
              sleep 15
              echo ok > /tmp/healthz
              echo "recommender is listening on :8080"
              exec httpd -f -p 8080 -h /tmp
          ports: [{name: http, containerPort: 8080}]
          resources: {requests: {cpu: 10m, memory: 16Mi}}
          readinessProbe: {httpGet: {path: /healthz, port: http}, periodSeconds: 2}
