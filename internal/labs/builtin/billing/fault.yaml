apiVersion: v1
kind: ConfigMap
metadata: {name: billing}
data: {ROUNDING: half_up}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: billing}
spec:
  template:
    metadata:
      annotations: {kubectl.kubernetes.io/restartedAt: "2026-01-01T00:00:00Z"}
