version: 1
id: host-etcd
title: etcd takes no writes
kinds: [(host)]
ask: "Does etcd refuse writes?"
when: {probe: on-node}
symptoms: [database space exceeded, "etcdserver: no leader", NOSPACE]
steps:
  - ask: "Does etcd tell of an alarm or a lost leader?"
    probe: etcd-ailing
    cases: {space: {cause: etcd-unhealthy}, corrupt: {cause: etcd-unhealthy/corrupt}, leaderless: {cause: etcd-unhealthy/leaderless}}

causes:
  etcd-unhealthy:
    title: etcd is unhealthy
    summary: "etcd on $name has raised its NOSPACE alarm, and takes no writes"
    explain: Once its database reaches its quota, etcd serves only reads and deletions until the alarm is cleared, however much room the disk has.
    subject: node
    severity: critical
    confidence: confirmed
    details: {file: $nodeFile}
    next:
      - &login "Point etcdctl at it: `export ETCDCTL_CACERT=$etcdAuthority ETCDCTL_CERT=$etcdCertificate ETCDCTL_KEY=$etcdKey`"
      - "Take a backup: `etcdctl snapshot save ~/etcd-backup.db`"
      - "Drop its history: `etcdctl compact $$(etcdctl endpoint status -w fields | awk '/\"Revision\"/ {print $$3; exit}')`"
      - "Give the space back, on one member at a time: `etcdctl defrag`"
      - "Clear the alarm: `etcdctl alarm disarm`"
  etcd-unhealthy/corrupt:
    title: etcd's data is corrupt
    summary: "etcd on $name has raised its CORRUPT alarm: the members' data differ"
    explain: The members compare hashes of their data, and stop serving when one differs.
    next:
      - *login
      - "Find the member that differs: `etcdctl endpoint hashkv --cluster`"
      - "Take a snapshot from one of the others. Then remove that member, empty its data folder, add it again, and `etcdctl alarm disarm`"
  etcd-unhealthy/leaderless:
    title: etcd has lost its quorum
    summary: "etcd on $name has no leader: it has lost its quorum"
    explain: etcd serves only while more than half of its members reach each other, on port 2380. Of two members, it needs both.
    next:
      - "Bring the other control-plane nodes back. On each: `sudo podmend host`"
      - "If they are gone for good, copy etcd's data folder first, and then restore a snapshot as a new cluster of one member."
