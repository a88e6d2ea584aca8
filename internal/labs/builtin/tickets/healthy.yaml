apiVersion: networking.k8s.io/v1
kind: IngressClass
metadata: {name: nginx}
spec: {controller: k8s.io/ingress-nginx}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: tickets}
spec:
  ingressClassName: nginx
  rules:
    - host: tickets.example.com
      http:
        paths:
          - {path: /book, pathType: Prefix, backend: {service: {name: booking, port: {number: 80}}}}
          - {path: /, pathType: Prefix, backend: {service: {name: programme, port: {number: 80}}}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: programme}
spec:
  replicas: 1
  selector: {matchLabels: {app: programme}}
  template:
    metadata: {labels: {app: programme}}
    spec:
      terminationGracePeriodSeconds: 1
      containers:
        - name: programme
          image: $LAB_IMAGE
          command: [sh, -ec]
          args:
            - |
              echo ok > /tmp/healthz
              echo "programme is listening on :8080"
              exec httpd -f -p 8080 -h /tmp
          ports: [{name: http, containerPort: 8080}]
          resources: {requests: {cpu: 10m, memory: 16Mi}}
          readinessProbe: {httpGet: {path: /healthz, port: http}, periodSeconds: 2}
---
apiVersion: v1
kind: Service
metadata: {name: programme}
spec:
  selector: {app: programme}
  ports: [{name: http, port: 80, targetPort: http}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: seats}
spec:
  replicas: 1
  selector: {matchLabels: {app: seats}}
  template:
    metadata: {labels: {app: seats}}
    spec:
      terminationGracePeriodSeconds: 1
      containers:
        - name: seats
          image: $LAB_IMAGE
          command: [sh, -ec]
          args:
            - |
              echo ok > /tmp/healthz
              echo "seats is listening on :8080"
              exec httpd -f -p 8080 -h /tmp
          ports: [{name: http, containerPort: 8080}]
          resources: {requests: {cpu: 10m, memory: 16Mi}}
          readinessProbe: {httpGet: {path: /healthz, port: http}, periodSeconds: 2}
---
apiVersion: v1
kind: Service
metadata: {name: seats}
spec:
  selector: {app: seats}
  ports: [{name: http, port: 80, targetPort: http}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: booking}
spec:
  replicas: 2
  selector: {matchLabels: {app: booking}}
  template:
    metadata: {labels: {app: booking}}
    spec:
      terminationGracePeriodSeconds: 1
      containers:
        - name: booking
          image: $LAB_IMAGE
          command: [sh, -ec]
          args:
            - |
              echo ok > /tmp/healthz
              httpd -p 8080 -h /tmp
              while true; do
                if nc -z $SEATS_HOST 80 2> /dev/null; then
                  echo '10.244.0.9 - - "POST /book HTTP/1.1" 200 412'
                else
                  echo "ERROR cannot hold a seat: dial tcp $SEATS_HOST:80: connect: connection refused"
                  echo '10.244.0.9 - - "POST /book HTTP/1.1" 503 19'
                fi
                sleep 1
              done
          ports: [{name: http, containerPort: 8080}]
          resources: {requests: {cpu: 10m, memory: 16Mi}}
          readinessProbe: {httpGet: {path: /healthz, port: http}, periodSeconds: 2}
          env: [{name: SEATS_HOST, value: seats}]
---
apiVersion: v1
kind: Service
metadata: {name: booking}
spec:
  selector: {app: booking}
  ports: [{name: http, port: 80, targetPort: http}]
