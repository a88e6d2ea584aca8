# Messages that programs are known for, checked against the objects. The logs are model-written, after the programs' own wording.
- name: a JVM whose heap is small beside its limit
  finds: ["heap-exhausted DaemonSet/web critical confirmed flag=-Xmx64m limit=1Gi !set-heap"]
  objects:
    - "workload name=web container=args:_[-Xmx64m,_-jar,_app.jar],_resources:_{limits:_{memory:_1Gi}}"
    - "pod name=web-a of=web is=crashing container=args:_[-Xmx64m,_-jar,_app.jar],_resources:_{limits:_{memory:_1Gi}}"
  logs:
    shop/web-a/main-previous: |
      Exception in thread "main" java.lang.OutOfMemoryError: Java heap space
      	at Main.main(Main.java:4)
  twins:
    - {old: Xmx64m, new: Xmx768m, finds: ["heap-exhausted DaemonSet/web critical confirmed flag=-Xmx768m !"]}
    - {old: Java heap space, new: Metaspace, finds: ["heap-exhausted DaemonSet/web critical likely !"]}
    - {old: "(Main.java:4)", new: "(Main.java:4)\nINFO Started Shop in 3.2 seconds\nFATAL shard count is 0", finds: ["app-error DaemonSet/web critical likely ~shard"]}
    - {old: is=crashing, new: is=crashing exit=143, finds: ["app-error DaemonSet/web critical likely"]}
    - {old: is=crashing, new: is=crashing exit=137 reason=OOMKilled, finds: ["oom-killed DaemonSet/web critical confirmed !set-resources"]}
- name: Node.js at its default ceiling
  finds: ["heap-exhausted DaemonSet/web critical likely limit=2Gi !set-heap"]
  objects:
    - "workload name=web container=resources:_{limits:_{memory:_2Gi}}"
    - "pod name=web-a of=web is=crashing exit=139 container=resources:_{limits:_{memory:_2Gi}}"
  logs:
    shop/web-a/main-previous: |
      <--- JS stacktrace --->

      FATAL ERROR: Reached heap limit Allocation failed - JavaScript heap out of memory
       1: 0xe36196 node::OOMErrorHandler(char const*, v8::OOMDetails const&) [node]
  twins: [{old: "container=", new: "container=envFrom:_[{secretRef:_{name:_app}}],_", finds: ["heap-exhausted DaemonSet/web critical likely !"]}]
- name: a heap that is larger than its limit
  finds: ["oom-killed DaemonSet/web critical confirmed ~-Xmx1g !set-resources"]
  objects:
    - "workload name=web container=env:_[{name:_OPTS,_value:_-Xmx1g}],_resources:_{limits:_{memory:_192Mi}}"
    - "pod name=web-a of=web is=crashing exit=137 reason=OOMKilled container=env:_[{name:_OPTS,_value:_-Xmx1g}],_resources:_{limits:_{memory:_192Mi}}"
  twins: [{old: Xmx1g, new: Xmx128m, finds: ["oom-killed DaemonSet/web critical confirmed !set-resources"]}]
- name: a full claim
  finds: ["volume-full PersistentVolumeClaim/data critical confirmed size=1Gi !expand-claim"]
  objects:
    - "{apiVersion: storage.k8s.io/v1, kind: StorageClassList, items: [{metadata: {name: growing}, provisioner: ebs.csi.aws.com, allowVolumeExpansion: true}]}"
    - '{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data, namespace: shop, creationTimestamp: {{ago "9h"}}}, spec: {storageClassName: growing, volumeName: disk, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}, status: {phase: Bound, capacity: {storage: 1Gi}}}'
    - workload name=db
    - "pod name=db-a of=db is=crashing container=volumeMounts:_[{name:_data,_mountPath:_/data}] spec=volumes:_[{name:_data,_persistentVolumeClaim:_{claimName:_data}}]"
  logs: {shop/db-a/main-previous: "panic: write /data/wal/0001: no space left on device"}
  twins:
    - {old: "allowVolumeExpansion: true", new: "allowVolumeExpansion: false", finds: ["volume-full PersistentVolumeClaim/data critical confirmed !"]}
    - {old: "requests: {storage: 1Gi}", new: "requests: {storage: 2Gi}", finds: ["volume-full PersistentVolumeClaim/data critical confirmed !"]}
    - {old: write /data/wal, new: write wal, finds: ["volume-full PersistentVolumeClaim/data critical likely"]}
    - {old: write /data/wal, new: write /tmp/wal, finds: ["app-error DaemonSet/db critical likely"]}
    - {old: "persistentVolumeClaim:_{claimName:_data}", new: "emptyDir:_{}", finds: ["app-error DaemonSet/db critical likely"]}
- name: a role that does not trust the account
  finds: ["cloud-identity-refused ServiceAccount/web critical likely identity=arn:aws:iam::111122223333:role/web"]
  objects:
    - "{apiVersion: v1, kind: ServiceAccount, metadata: {name: web, namespace: shop, annotations: {eks.amazonaws.com/role-arn: 'arn:aws:iam::111122223333:role/web'}}}"
    - workload name=web
    - "pod name=web-a of=web is=crashing container=tty:_false spec=serviceAccountName:_web"
  logs:
    shop/web-a/main-previous: "botocore.exceptions.ClientError: An error occurred (AccessDenied) when calling the AssumeRoleWithWebIdentity operation: Not authorized to perform sts:AssumeRoleWithWebIdentity"
  twins: [{old: "tty:_false", new: "env:_[{name:_\"AWS\\u005fACCESS\\u005fKEY\\u005fID\",_value:_a}]", finds: ["app-error DaemonSet/web critical likely"]}]
- name: a Service's variable that is taken for a setting
  finds: ["app-error DaemonSet/web critical likely variable=DB_PORT !disable-service-links"]
  objects:
    - "{apiVersion: v1, kind: Service, metadata: {name: db, namespace: shop}, spec: {clusterIP: 10.96.0.50, ports: [{port: 5432}]}}"
    - workload name=web
    - "pod name=web-a of=web is=crashing container=tty:_false spec=hostIPC:_false"
  logs: {shop/web-a/main-previous: "ValueError: invalid literal for int() with base 10: 'tcp://10.96.0.50:5432'"}
  twins:
    - {old: "hostIPC:_false", new: "enableServiceLinks:_false", finds: ["app-error DaemonSet/web critical likely !"]}
    - {old: "clusterIP: 10.96.0.50", new: "clusterIP: 10.96.0.51", finds: ["app-error DaemonSet/web critical likely !"]}
    - {old: "tty:_false", new: "env:_[{name:_A,_value:_'tcp://10.96.0.50:5432'}]", finds: ["app-error DaemonSet/web critical likely !"]}
- name: a bad line in a mounted file
  finds: ["app-error DaemonSet/web critical likely configMap=site key=site.conf ~line"]
  objects:
    - '{apiVersion: v1, kind: ConfigMap, metadata: {name: site, namespace: shop}, data: {site.conf: "server {\n  lisen 80;\n}\n"}}'
    - workload name=web
    - "pod name=web-a of=web is=crashing container=volumeMounts:_[{name:_site,_mountPath:_/etc/nginx/conf.d/a.conf,_subPath:_site.conf}] spec=volumes:_[{name:_site,_configMap:_{name:_site}}]"
  logs: {shop/web-a/main-previous: 'nginx: [emerg] unknown directive "lisen" in /etc/nginx/conf.d/a.conf:2'}
  twins: [{old: "in /etc/nginx/conf.d/a.conf", new: "in /etc/nginx/nginx.conf", finds: ["app-error DaemonSet/web critical likely ~exits"]}]
- name: a flag that the image does not know
  finds: ["app-error DaemonSet/web critical likely flag=--zap-level"]
  objects: [workload name=web, "pod name=web-a of=web is=crashing exit=2 container=args:_[--zap-level=info]"]
  logs: {shop/web-a/main-previous: "flag provided but not defined: -zap-level\nUsage of /manager:\n  -kubeconfig string\n    \tOnly required if out-of-cluster."}
  twins: [{old: "--zap-level=info", new: "--zap-levels=info", finds: ["app-error DaemonSet/web critical likely ~exits"]}]
- name: a lock that the old pod of a rollout holds
  finds: ["app-error Deployment/db critical likely claim=data !use-recreate"]
  objects:
    - workload name=db kind=Deployment replicas=1
    - revision name=db number=1
    - "pod name=db-a of=db-1 kind=ReplicaSet is=ready spec=volumes:_[{name:_data,_persistentVolumeClaim:_{claimName:_data}}]"
    - "pod name=db-b of=db-1 kind=ReplicaSet is=crashing container=volumeMounts:_[{name:_data,_mountPath:_/var/lib/mysql}] spec=volumes:_[{name:_data,_persistentVolumeClaim:_{claimName:_data}}]"
  logs:
    shop/db-b/main-previous: |
      2026-03-01T11:57:55.355851Z 1 [ERROR] [MY-012574] [InnoDB] Unable to lock ./ibdata1 error: 11
      2026-03-01T11:57:59.902001Z 0 [ERROR] [MY-010119] [Server] Aborting
  twins: [{old: replicas=1, new: replicas=2, finds: ["app-error Deployment/db critical likely claim=data !"]}]
- name: a CoreDNS of a team's own that forwards to itself
  finds: ["coredns-loop DaemonSet/resolver critical likely"]
  objects: [workload name=resolver, pod name=resolver-a of=resolver is=crashing]
  logs: {shop/resolver-a/main-previous: '[FATAL] plugin/loop: Loop (127.0.0.1:34614 -> :53) detected for zone "."'}
  twins: [{old: "Loop (127.0.0.1:34614 -> :53) detected", new: "Wrong argument count", finds: ["app-error DaemonSet/resolver critical likely"]}]
- name: an application that rejects its probe's Host header
  finds: ["probe-failing DaemonSet/web critical likely ~ALLOWED_HOSTS"]
  objects:
    - workload name=web
    - "pod name=web-a of=web is=unready container=readinessProbe:_{httpGet:_{port:_80}}"
    - "event about=web-a reason=Unhealthy | Readiness probe failed: HTTP probe failed with statuscode: 400"
  logs:
    shop/web-a/main: |
      Invalid HTTP_HOST header: '10.244.1.15:80'. You may need to add '10.244.1.15' to ALLOWED_HOSTS.
      Bad Request: /
  twins: [{old: "Invalid HTTP_HOST header", new: "ERROR the cache is cold", finds: ["probe-failing DaemonSet/web critical likely"]}]
- name: a node without a network, though its agent is ready
  finds: ["cni-not-ready Node/n1 critical confirmed ~though"]
  objects:
    - "node name=n1 ready=False | container runtime network not ready: NetworkReady=false reason:NetworkPluginNotReady message:Network plugin returns error: cni plugin not initialized"
    - workload name=calico-node
    - pod name=calico-node-a of=calico-node is=ready
  twins: [{old: calico-node, new: exporter, finds: ["cni-not-ready Node/n1 critical confirmed ~plugin"]}]
- name: flannel with another range than the cluster's
  finds: ["pod-cidr-missing DaemonSet/kube-flannel-ds critical likely ~within"]
  objects: [workload name=kube-flannel-ds, pod name=flannel-a of=kube-flannel-ds is=crashing]
  logs: {shop/flannel-a/main-previous: 'Error registering network: subnet "10.244.0.0/16" specified in the flannel net config doesn''t contain "10.0.1.0/24" PodCIDR of the "n1" node'}
  twins: [{old: PodCIDR of, new: the address of, finds: ["app-error DaemonSet/kube-flannel-ds critical likely"]}]
- name: a setting that a program names in its own words
  finds: ["app-config-missing DaemonSet/db critical likely ~setting:"]
  objects: [workload name=db, pod name=db-a of=db is=crashing]
  logs: {shop/db-a/main-previous: "initdb: error: must specify a password for the superuser to enable password authentication"}
  twins: [{old: must specify a password for the superuser to enable, new: has no wish for, finds: ["app-error DaemonSet/db critical likely"]}]
- name: a variable that the library names
  finds: ["app-config-missing DaemonSet/web critical likely variable=DJANGO_SETTINGS_MODULE"]
  objects: [workload name=web, "pod name=web-a of=web is=crashing container=tty:_false"]
  logs:
    shop/web-a/main-previous: "django.core.exceptions.ImproperlyConfigured: Requested setting DEBUG, but settings are not configured. You must either define the environment variable DJANGO_SETTINGS_MODULE or call settings.configure() before accessing settings."
  twins: [{old: "tty:_false", new: "env:_[{name:_\"DJANGO\\u005fSETTINGS\\u005fMODULE\",_value:_a}]", finds: ["app-error DaemonSet/web critical likely"]}]
