nodes: 2
faults:
  # Each app of this scene that reads MODE ends at once, or says that it is unwell, if that is "sandbox".
  - name: edited
    finds:
      - config-changed ConfigMap/deleted critical confirmed key=MODE by=kubectl-patch ~sandbox >Deployment/deleted !set-env -roll-back
      - config-changed ConfigMap/restarted critical likely key=MODE ~sandbox >Deployment/restarted -roll-back
      - config-changed ConfigMap/single critical likely key=app.conf ~sandbox >Deployment/single -roll-back
      - config-changed Secret/stateful critical likely key=MODE ~sandbox >StatefulSet/stateful ! +restart
      - config-changed Secret/remade critical likely ~sandbox >Deployment/remade
      - config-changed ConfigMap/unready warning confirmed key=MODE ~sandbox >Deployment/unready -roll-back
    objects:
      - {apiVersion: v1, kind: ConfigMap, metadata: {name: deleted}, data: &live {MODE: live, REGION: eu}}
      - {apiVersion: v1, kind: ConfigMap, metadata: {name: restarted}, data: *live}
      - {apiVersion: v1, kind: ConfigMap, metadata: {name: unready}, data: *live}
      - {apiVersion: v1, kind: ConfigMap, metadata: {name: single}, data: {app.conf: MODE=live}}
      - {apiVersion: v1, kind: Secret, metadata: {name: stateful}, stringData: *live}
      - {apiVersion: v1, kind: Secret, metadata: {name: remade}, stringData: *live}
    apps:
      - name: deleted
        replicas: 2
        run: &named '[ $MODE = live ] && exec sleep 9999; echo "fatal: MODE cannot be $MODE"; exit 1'
        container: {env: [{name: MODE, valueFrom: {configMapKeyRef: {name: deleted, key: MODE}}}]}
      - name: restarted
        run: &vague '[ $MODE = live ] && exec sleep 9999; echo "fatal: no provider for $MODE"; exit 1'
        container: {envFrom: [{configMapRef: {name: restarted}}]}
      - name: single
        run: |
          . /conf/app.conf; [ $MODE = live ] || { echo "fatal: no provider for $MODE"; exit 1; }
          while grep -q live /conf/app.conf; do sleep 1; done
        container: {volumeMounts: [{name: conf, mountPath: /conf}]}
        pod: {volumes: [{name: conf, configMap: {name: single}}]}
      - {name: stateful, kind: StatefulSet, run: *vague, container: {envFrom: [{secretRef: {name: stateful}}]}}
      - {name: remade, replicas: 2, run: *vague, container: {envFrom: [{secretRef: {name: remade}}]}}
      - name: unready
        replicas: 2
        run: '[ $MODE = live ] && touch /tmp/well || echo "error: MODE cannot be $MODE"; exec sleep 9999'
        container:
          envFrom: [{configMapRef: {name: unready}}]
          readinessProbe: {exec: {command: [test, -e, /tmp/well]}, periodSeconds: 3, timeoutSeconds: 5}
    then: |
      k set env deploy/deleted deploy/restarted INNOCENT=1
      for app in deploy/{deleted,restarted,single,remade,unready} sts/stateful; do k rollout status $app; done
      sleep 3 # managedFields and statuses are dated to the second
      for name in deleted restarted unready; do k patch configmap $name -p '{"data": {"MODE": "sandbox"}}'; done
      k patch configmap single -p '{"data": {"app.conf": "MODE=sandbox"}}'
      k patch secret stateful -p '{"stringData": {"MODE": "sandbox"}}'
      k delete secret remade; k create secret generic remade --from-literal MODE=sandbox
      k annotate pod -l app=single refresh=now # has the kubelet renew the volume at once
      k rollout restart deploy/restarted
      k delete --wait=false pod/stateful-0 $(for app in deleted remade unready; do k get pod -l app=$app -o name --sort-by .metadata.creationTimestamp | tail -1; done)
  - name: unedited
    finds:
      - app-error Deployment/released critical likely !roll-back
      - app-error Deployment/failing critical likely
      - app-error Deployment/labelled critical likely
      - app-error Deployment/unread critical likely
      - app-error Deployment/awaited critical likely
      - oom-killed Deployment/hungry critical confirmed -roll-back
      - dependency-address-wrong Deployment/caller critical confirmed !set-env -roll-back
    meanwhile: [configmap-missing Deployment/awaited]
    objects:
      - {apiVersion: v1, kind: ConfigMap, metadata: {name: shared}, data: *live}
      - {apiVersion: v1, kind: ConfigMap, metadata: {name: labelled}, data: *live}
      - {apiVersion: v1, kind: ConfigMap, metadata: {name: caller}, data: {DB_HOST: db}}
    apps:
      - name: released
        run: '[ -z "$FAST" ] && exec sleep 9999; echo "panic: nil map"; exit 2'
        container: &shared {envFrom: [{configMapRef: {name: shared}}]}
      - {name: failing, run: 'echo "fatal: licence has run out"; exit 1', container: *shared}
      - name: labelled
        run: &later '[ -e /state/ran ] && { echo "fatal: journal is corrupt"; exit 1; }; touch /state/ran; until [ -e /tmp/stop ]; do sleep 1; done; exit 1'
        container: {envFrom: [{configMapRef: {name: labelled}}], volumeMounts: &state [{name: state, mountPath: /state}]}
        pod: &volume {volumes: [{name: state, emptyDir: {}}]}
      - name: unread
        run: *later
        container: {env: [{name: MODE, valueFrom: {configMapKeyRef: {name: shared, key: MODE}}}], volumeMounts: *state}
        pod: *volume
      - {name: awaited, run: *vague, container: {envFrom: [{configMapRef: {name: awaited}}]}}
      - name: hungry
        run: '[ $REGION = eu ] && exec sleep 9999; sleep 1; exec tail /dev/zero'
        container: {envFrom: [{configMapRef: {name: shared}}], resources: {limits: {memory: 24Mi}}}
      - {name: db, service: 5432}
      - name: caller
        run: '[ $DB_HOST = db ] && exec sleep 9999; echo "dial tcp: lookup $DB_HOST: no such host"; exit 1'
        container: {envFrom: [{configMapRef: {name: caller}}]}
    then: |
      k set env deploy/caller INNOCENT=1
      for app in released labelled unread hungry caller; do k rollout status deploy/$app; done
      until k get events --field-selector reason=BackOff | grep -q pod/failing-; do sleep 1; done
      sleep 3
      k patch configmap shared -p '{"data": {"REGION": "us"}}'; k set env deploy/released FAST=1
      k label configmap labelled team=shop
      k patch configmap caller -p '{"data": {"DB_HOST": "dbb"}}'
      k create configmap awaited --from-literal MODE=sandbox
      for app in labelled unread; do k exec deploy/$app -- touch /tmp/stop; done
      k delete pod --wait=false -l 'app in (failing, hungry, caller)'
