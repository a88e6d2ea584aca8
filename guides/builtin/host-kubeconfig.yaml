version: 1
id: host-kubeconfig
title: A kubeconfig on the node leads nowhere
kinds: [(host)]
ask: "Is a kubeconfig on the node unusable?"
when: {probe: on-node}
symptoms: [admin.conf, kubeadm reset, no such host, /etc/hosts]
steps:
  - ask: "Is a kubeconfig at odds with the node?"
    probe: kubeconfig-astray
    cases:
      syntax: {cause: kubeconfig-wrong}
      missing: {cause: kubeconfig-wrong/missing}
      kubelet-missing: {cause: kubelet-misconfigured/credentials}
      stale: {cause: kubeconfig-wrong/stale}
      server: {cause: kubeconfig-wrong/server}
      issuer: {cause: api-endpoint-unreachable/issuer}
      name: {cause: api-endpoint-unreachable/own-name}
      no-alias: {cause: api-endpoint-unreachable/no-alias}
      old-alias: {cause: api-endpoint-unreachable/old-alias}

causes:
  kubeconfig-wrong:
    title: The kubeconfig is wrong
    summary: "$nodeFile cannot be used: $trouble"
    explain: A kubeconfig names the server, the authority that signed its certificate, and the credentials. A cluster that is set up anew has a new authority, so every older copy stops working.
    subject: node
    severity: critical
    confidence: confirmed
    per: $nodeFile
    details: {file: $nodeFile}
    next:
      - &backup "Take a backup: `cp -p $diskFile $backupFile`"
      - "Replace it with the node's own: `cat $adminFile > $diskFile`"
      - "Have kubeadm write it anew, with the cluster's --control-plane-endpoint if it has one: `rm $diskFile && kubeadm init phase kubeconfig $kubeconfigPhase`"
      - "It is written anew at each start, from $generatedFrom: `systemctl restart $nodeService`"
      - "See what it holds, credentials aside: `kubectl config view --kubeconfig $diskFile`"
      - "If it cannot be corrected, have $joiningNode join the cluster again. On the control plane, this prints the command: `kubeadm token create --print-join-command`"
  kubeconfig-wrong/missing:
    summary: "$nodeFile names $culprit, which does not exist"
  kubelet-misconfigured/credentials:
    summary: "the kubelet logs in with $culprit, which does not exist"
    explain: The kubelet's kubeconfig names the file in which it keeps its own certificate. Without that it cannot log in, or ask for another.
    next:
      - *backup
      - "If the path in $nodeFile is wrong, correct it. If it is a link, point it at the newest kubelet-client file beside it."
      - "If the file is lost, make a kubeconfig on a control-plane node: `kubeadm kubeconfig user --org system:nodes --client-name system:node:$name`"
      - "Restart it: `systemctl restart $nodeService`"
  kubeconfig-wrong/stale:
    title: A kubeconfig is stale
    summary: "$nodeFile is stale: it is from another authority than this cluster's, as after a reset"
  kubeconfig-wrong/server:
    summary: "$nodeFile names the server $culprit, which should be $rightServer"
    confidence: likely
    next:
      - *backup
      - "Correct it: `kubectl --kubeconfig $diskFile config set-cluster $clusterEntry --server $rightServer`"
      - "A program reads its kubeconfig only as it starts. Restart the kubelet, or take a static pod's manifest out of its folder for 20 seconds."

  api-endpoint-unreachable/no-alias:
    summary: "the API server's name, $culprit, is missing from /etc/hosts"
    explain: The cluster was set up with an endpoint alias. Every machine that calls it needs that name, and cloud-init may write /etc/hosts anew at each boot.
    details: {file: $nodeFile}
    next: [*backup, "Add it: `echo $hostsLine >> $diskFile`", "On any other machine, the line takes the control-plane node's address."]
  api-endpoint-unreachable/old-alias:
    summary: "/etc/hosts sends $culprit to $trouble, which is not this node's API server"
    explain: The endpoint alias must lead to a control-plane node, or to a load balancer before them. A machine that got a new address leaves the old one there.
    details: {file: $nodeFile}
    next:
      - "If $trouble is a load balancer, look at that instead."
      - *backup
      - "On line $fileLine, change $oldText to $newText: `sed -i $sedScript $diskFile`"
      - "Correct line $editLine: `vi +$editLine $diskFile`"
  api-endpoint-unreachable/own-name:
    summary: "the API server's certificate is not made out to $culprit, which the kubeconfig calls"
    explain: A client accepts a certificate only for the name or address that it called. Renewing keeps the old names.
    details: {file: $nodeFile}
    next:
      - "Put the old one aside with `mv $diskFile $backupFile`, and its key too. Then make a new one, with the cluster's --service-cidr and --control-plane-endpoint: `kubeadm init phase certs apiserver --apiserver-cert-extra-sans $culprit`"
      - "Add $culprit to tls-san in $generatedFrom, then `systemctl restart $nodeService`"
  api-endpoint-unreachable/issuer:
    summary: "the API server's certificate, $nodeFile, is not from the cluster's authority"
    explain: Every kubeconfig trusts the cluster's authority alone. A certificate that was copied from another cluster, or left from before a reset, is not signed by it.
    confidence: likely
    details: {file: $nodeFile}
    next:
      - "Put it aside with `mv $diskFile $backupFile`, and its key too. Then make a new one, with the cluster's --service-cidr and --control-plane-endpoint: `kubeadm init phase certs apiserver`"
      - "It is made from $generatedFrom. Put it aside, then `systemctl restart $nodeService`"
