apiVersion: v1
kind: ConfigMap
metadata:
  name: sh.helm.release.v1.newsletter.v3
  labels: {owner: helm, name: newsletter, version: "3", status: pending-upgrade}
