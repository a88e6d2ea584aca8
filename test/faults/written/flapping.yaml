# A readiness probe of every 10 s, whose failures the kubelet has counted in one event.
- name: a pod that has just rejoined its Service, again
  finds: ["readiness-flapping Pod/web warning likely"]
  objects:
    - "run name=web up=1h ready=yes since=20s container=readinessProbe:_{httpGet:_{port:_80}}"
    - "event about=web reason=Unhealthy count=20 first=10m last=30s | Readiness probe failed: HTTP probe failed with statuscode: 503"
  twins:
    - {old: ready=yes, new: ready=no, finds: ["readiness-flapping Pod/web warning likely"]}
    # One outage, with a failure at every probe, which is over.
    - {old: count=20, new: count=58, finds: []}
    # Its probe still fails now and then, but it has stayed in its Service for a while.
    - {old: since=20s, new: since=6m, finds: ["probe-failing Pod/web warning possible"]}
    # A few strays in an hour.
    - {old: count=20 first=10m, new: count=7 first=55m, finds: []}
- name: a slow start, and one outage later
  finds: ["probe-failing Pod/web critical possible"]
  objects:
    - "run name=web up=10m ready=no since=90s container=readinessProbe:_{httpGet:_{port:_80}}"
    - "event about=web reason=Unhealthy count=20 first=9m55s last=5s | Readiness probe failed: HTTP probe failed with statuscode: 503"
  twins:
    - {old: first=9m55s, new: first=8m, finds: ["readiness-flapping Pod/web warning likely"]}
