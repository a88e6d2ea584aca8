# Edits of settings over spans of time that a test cannot wait out, and in files that lack events.
- name: an edit that the first restart in weeks reads
  finds: ["config-changed ConfigMap/web critical likely key=MODE by=kubectl-edit ~provider !set-env"]
  objects:
    - |
      {apiVersion: v1, kind: ConfigMap, data: {MODE: sandbox}, metadata: {name: web, namespace: shop, creationTimestamp: {{ago "900h"}}, managedFields: [
        {manager: kubectl-edit, operation: Update, time: {{ago "40m"}}, fieldsV1: {"f:data": {"f:MODE": {}}}}]}}
    - |
      {apiVersion: v1, kind: Pod, metadata: {name: web, namespace: shop, creationTimestamp: {{ago "500h"}}},
       spec: {nodeName: n1, containers: [{name: main, image: "example.com/app:1", envFrom: [{configMapRef: {name: web}}]}]},
       status: {phase: Running, conditions: [{type: ContainersReady, status: "False", lastTransitionTime: {{ago "3m"}}}], containerStatuses: [
         {name: main, restartCount: 6, state: {waiting: {reason: CrashLoopBackOff}},
          lastState: {terminated: {exitCode: 1, startedAt: {{ago "3m1s"}}, finishedAt: {{ago "3m"}}}}}]}}
    - |
      {apiVersion: v1, kind: Event, metadata: {name: web.1, namespace: shop}, type: Warning, reason: BackOff, count: 40,
       involvedObject: {kind: Pod, namespace: shop, name: web, fieldPath: "spec.containers{main}"},
       message: Back-off restarting failed container main, firstTimestamp: {{ago "10m"}}, lastTimestamp: {{ago "5s"}}}
  logs: {shop/web/main-previous: "fatal: no provider is configured"}
  twins:
    # It was failing before the edit, or has not yet run with it.
    - {old: 'ago "10m"', new: 'ago "50m"', finds: &own ["app-error Pod/web critical likely"]}
    - {old: 'ago "40m"', new: 'ago "1m"', finds: *own}
    - {old: '"f:data": {"f:MODE": {}}', new: '"f:metadata": {"f:labels": {"f:team": {}}}', finds: *own}
    - {old: 'ago "900h"', new: 'ago "40m"', finds: *own}
    - {old: "envFrom: [{configMapRef: {name: web}}]", new: "env: [{name: ZONE, valueFrom: {configMapKeyRef: {name: web, key: ZONE}}}]", finds: *own}
    # Something made it restart, days after the edit, and that may be the cause too.
    - {old: 'ago "40m"', new: 'ago "90h"', finds: ["config-changed ConfigMap/web critical possible", "app-error Pod/web critical likely"]}
    - {old: "reason: BackOff", new: "reason: Other", finds: ["config-changed ConfigMap/web critical possible", "app-error Pod/web critical likely"]}
    - {old: "fatal: no provider is configured", new: "write /data/wal: no space left on device", finds: *own}
    - {old: "fatal: no provider is configured", new: "java.lang.OutOfMemoryError: Java heap space", finds: ["heap-exhausted Pod/web critical likely"]}
    - {old: "exitCode: 1,", new: "exitCode: 137, reason: OOMKilled,", finds: ["oom-killed Pod/web critical confirmed"]}
- name: a release and an edit
  finds: ["app-error Deployment/web critical likely !roll-back"]
  objects:
    - |
      {apiVersion: v1, kind: ConfigMap, data: {MODE: sandbox}, metadata: {name: web, namespace: shop, creationTimestamp: {{ago "900h"}}, managedFields: [
        {manager: kubectl-edit, operation: Update, time: {{ago "3h"}}, fieldsV1: {"f:data": {"f:MODE": {}}}}]}}
    - |
      {apiVersion: apps/v1, kind: Deployment, metadata: {name: web, namespace: shop, uid: web}, spec: {selector: {matchLabels: {app: web}},
       template: {metadata: {labels: {app: web}}, spec: {containers: [{name: main, image: "app:2", envFrom: [{configMapRef: {name: web}}]}]}}}}
    - |
      {apiVersion: apps/v1, kind: ReplicaSet, metadata: {name: web-old, namespace: shop, creationTimestamp: {{ago "99h"}},
        annotations: {deployment.kubernetes.io/revision: "1"}, ownerReferences: [{apiVersion: apps/v1, kind: Deployment, name: web, controller: true}]},
       spec: {template: {metadata: {labels: {app: web}}, spec: {containers: [{name: main, image: "app:1", envFrom: [{configMapRef: {name: web}}]}]}}}}
    - |
      {apiVersion: apps/v1, kind: ReplicaSet, metadata: {name: web-new, namespace: shop, creationTimestamp: {{ago "10m"}},
        annotations: {deployment.kubernetes.io/revision: "2"}, ownerReferences: [{apiVersion: apps/v1, kind: Deployment, name: web, controller: true}]},
       spec: {template: {metadata: {labels: {app: web}}, spec: {containers: [{name: main, image: "app:2", envFrom: [{configMapRef: {name: web}}]}]}}}}
    - |
      {apiVersion: v1, kind: Pod, metadata: {name: web-old-a, namespace: shop, creationTimestamp: {{ago "99h"}}, labels: {pod-template-hash: old},
        ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web-old, controller: true}]},
       spec: {nodeName: n1, containers: [{name: main, image: "app:1", envFrom: [{configMapRef: {name: web}}]}]},
       status: {phase: Running, conditions: [{type: Ready, status: "True"}],
         containerStatuses: [{name: main, ready: true, state: {running: {startedAt: {{ago "99h"}}}}}]}}
    - |
      {apiVersion: v1, kind: Pod, metadata: {name: web-new-a, namespace: shop, creationTimestamp: {{ago "10m"}}, labels: {pod-template-hash: new},
        ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web-new, controller: true}]},
       spec: {nodeName: n1, containers: [{name: main, image: "app:2", envFrom: [{configMapRef: {name: web}}]}]},
       status: {phase: Running, conditions: [{type: ContainersReady, status: "False", lastTransitionTime: {{ago "3m"}}}], containerStatuses: [
         {name: main, restartCount: 6, state: {waiting: {reason: CrashLoopBackOff}},
          lastState: {terminated: {exitCode: 1, startedAt: {{ago "3m1s"}}, finishedAt: {{ago "3m"}}}}}]}}
  logs: {shop/web-new-a/main-previous: "fatal: nil map in the sandbox"}
  twins:
    - {old: "nil map in the sandbox", new: "MODE is not valid", finds: ["config-changed ConfigMap/web critical likely -roll-back"]}
    - {old: "nil map in the sandbox", new: 'no provider "sandbox"', finds: ["config-changed ConfigMap/web critical likely -roll-back"]}
    - {old: "nil map in the sandbox", new: "MODEL is not valid", finds: ["app-error Deployment/web critical likely !roll-back"]}
    - {old: 'ago "3h"', new: 'ago "10m1s"', finds: ["app-error Deployment/web critical likely !roll-back"]}
    # The two revisions are the same, so it was only restarted.
    - {old: "app:1", new: "app:2", finds: ["config-changed ConfigMap/web critical likely -roll-back"]}
