version: 1
id: host-certificates
title: A certificate on the node is outside its dates
kinds: [(host)]
ask: "Is a certificate on the node outside its dates?"
when: {probe: on-node}
symptoms: [certificate has expired or is not yet valid, kubeadm certs check-expiration]
steps:
  - ask: "Has a certificate in use lapsed?"
    probe: certificate-lapsed
    cases:
      early: {cause: clock-skew}
      authority: {cause: certificate-expired/authority}
      cluster: {cause: certificate-expired/node}
      kubelet: {cause: certificate-expired/kubelet}
      personal: {cause: certificate-expired/personal}

causes:
  clock-skew:
    title: A clock is wrong
    summary: "the clock of $name is before $certificateDate, when $culprit was made"
    explain: A certificate counts only between its dates, by the clock of whoever checks it. A machine that was suspended, or has no time service, drifts out of them.
    subject: node
    severity: critical
    confidence: likely
    details: {file: $nodeFile}
    next:
      - "On each machine, see whether its clock is right: `timedatectl`"
      - "On the one that is wrong: `timedatectl set-ntp true`"
      - "If the clock was wrong only when the certificates were made, renew them."

  certificate-expired/node: &expired
    summary: "$culprit expired on $certificateDate[[, as did $otherCertificates]]"
    explain: kubeadm's certificates last a year, and only an upgrade renews them unasked. A program goes on with the old one until it is restarted.
    subject: node
    severity: critical
    confidence: confirmed
    details: {file: $nodeFile}
    next:
      - "First make sure that the clock is right."
      - &backup "Take a backup: `cp -a $kubernetesFolder $folderBackup`"
      - "Renew: `kubeadm certs renew $renewName`"
      - "Renew: `kubeadm --rootfs $rootFolder certs renew $renewBelow`"
      - "kubeadm did not make $foreignCertificate. Have its issuer renew it, or give the manifest that names it one of kubeadm's."
      - "Restart the static pods: `mkdir $manifestFolder.out && mv $manifestFolder/* $manifestFolder.out && sleep 25 && mv $manifestFolder.out/* $manifestFolder && rmdir $manifestFolder.out`"
      - &rotate "$rotatingProgram renews its certificates as it starts: `systemctl restart $nodeService`"
      - &copy "Replace your own kubeconfig with the node's: `cat $adminFile > $personalFile`"
  certificate-expired/soon:
    <<: *expired
    title: A certificate ends soon
    summary: "$culprit expires in $trouble, on $certificateDate[[; $otherCertificates will too]]"
    severity: warning
  certificate-expired/unused:
    title: An unused certificate has expired
    <<: *expired
    summary: "$culprit expired on $certificateDate, though no manifest names it"
    severity: warning
  certificate-expired/personal:
    <<: *expired
    summary: "the certificate in $nodeFile expired on $certificateDate, though the node's own are valid"
    explain: Renewing the cluster's certificates does not reach the copies of admin.conf that people have made.
    next: ["Take a backup: `cp -p $diskFile $backupFile`", *copy]
  certificate-expired/kubelet:
    <<: *expired
    summary: "the kubelet's certificate, $culprit, expired on $certificateDate"
    explain: A kubelet renews its own certificate while that is still valid. One that was off, or cut off, past the end cannot ask for another.
    next:
      - *backup
      - *rotate
      - "With kubeadm, make a kubeconfig on a control-plane node: `kubeadm kubeconfig user --org system:nodes --client-name system:node:$name > kubelet.conf`"
      - "Put that in $kubernetesFolder here, move /var/lib/kubelet/pki/kubelet-client* aside, then `systemctl restart $nodeService`"
  certificate-expired/authority:
    <<: *expired
    summary: "the authority $culprit expired on $certificateDate"
    explain: Nothing that an expired authority has signed is trusted, and renewing those certificates does not help.
    next:
      - "Authorities last ten years, so first make sure that the clock is right: `timedatectl`"
      - *backup
      - "Make a new certificate for the authority with its old key, put it on every node and in every kubeconfig, then renew all others."
