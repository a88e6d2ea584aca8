- name: a node with two problems
  finds: ["node-disk-pressure Node/n1 warning confirmed", "node-problem Node/n1 warning confirmed condition=StorageReady"]
  objects: [node name=n1 true=DiskPressure false=StorageReady]
  twins: [{old: false=StorageReady, new: false=KernelDeadlock, finds: ["node-disk-pressure Node/n1 warning confirmed"]}]
- name: addresses that a dump has masked
  objects: ["node name=n1 ip='***HIDDEN***'", "node name=n2 ip='***HIDDEN***'"]
  twins: [{old: "'***HIDDEN***'", new: 10.0.2.15, finds: ["node-ip-duplicate Node/n1 warning confirmed"]}]
- name: an Ingress names its Service's target port
  finds: ["ingress-backend-missing Ingress/shop critical possible"]
  objects:
    - "{apiVersion: v1, kind: Service, metadata: {name: web, namespace: shop}, spec: {ports: [{port: 80, targetPort: 8080}]}}"
    - "{apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {name: shop, namespace: shop}, spec: {defaultBackend: {service: {name: web, port: {number: 8080}}}}}"
  twins: [{old: "number: 8080", new: "number: 80"}]
- name: an autoscaler that gets no metrics
  finds: ["hpa-no-metrics HorizontalPodAutoscaler/web warning likely"]
  objects:
    - pod name=web-1 of=web kind=StatefulSet is=ready
    - |
      apiVersion: autoscaling/v2
      kind: HorizontalPodAutoscaler
      metadata: {name: web, namespace: shop}
      spec: {scaleTargetRef: {kind: StatefulSet, name: web}}
      status:
        conditions:
          - {type: ScalingActive, status: "False", lastTransitionTime: {{ago "9m"}}, reason: FailedGetResourceMetric, message: no metrics returned}
  twins:
    - {old: '"9m"', new: '"1m"'}
    - old: "FailedGetResourceMetric, message: no metrics returned"
      new: "FailedGetScale, message: statefulsets.apps web not found"
      finds: ["hpa-target-missing HorizontalPodAutoscaler/web warning likely"]
    - {old: "FailedGetResourceMetric, message: no metrics returned", new: "FailedGetScale, message: Unauthorized", finds: ["hpa-no-metrics HorizontalPodAutoscaler/web warning likely"]}
- name: only the pods with Linkerd's proxy fail
  finds: ["mesh-breaks-probes DaemonSet/web warning possible ~only"]
  objects:
    - node name=n1
    - "pod name=web-1 of=web is=unready proxy=linkerd-proxy labels=controller-revision-hash:_b container=readinessProbe:_{httpGet:_{port:_80}}"
    - pod name=web-2 of=web is=ready labels=controller-revision-hash:_a
    - "event about=web-1 reason=Unhealthy | Readiness probe failed: HTTP probe failed with statuscode: 502"
  twins: [{old: "statuscode: 502", new: "statuscode: 500", finds: ["probe-failing DaemonSet/web warning possible"]}]
- name: a pod that is not ready for no reason that it gives
  finds: ["unexplained Pod/web critical possible"]
  objects:
    - node name=n1
    - |
      apiVersion: v1
      kind: Pod
      metadata: {name: web, namespace: shop}
      spec: {nodeName: n1, containers: [{name: main}]}
      status: {phase: Running, conditions: [{type: Ready, status: "False", lastTransitionTime: {{ago "9m"}}}]}
  twins: [{old: '"9m"', new: '"9s"'}]
- name: a webhook outside the cluster that does not answer
  finds: ["webhook-unavailable ValidatingWebhookConfiguration/gate critical likely >StatefulSet/web"]
  objects:
    - "{apiVersion: apps/v1, kind: StatefulSet, metadata: {name: web, namespace: shop}, spec: {replicas: 1, template: {spec: {containers: [{name: main}]}}}}"
    - 'event about=web kind=StatefulSet reason=FailedCreate | create Pod web-0 in StatefulSet web failed error: Internal error occurred: failed calling webhook "gate.example.com": context deadline exceeded'
    - "{apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingWebhookConfiguration, metadata: {name: gate}, webhooks: [{name: gate.example.com, clientConfig: {url: 'https://gate.example.com'}}]}"
  twins: [{old: "{name: gate.example.com,", new: "{name: gate.example.com, failurePolicy: Ignore,"}]
