version: 1
id: image
title: An image cannot be pulled
kinds: [Pod]
symptoms: [ImagePullBackOff, ErrImagePull, Failed to pull image, InvalidImageName, ErrImageNeverPull]
steps:
  - {ask: "Is the error under two minutes old, so that it may pass?", minor: true, probe: passing-error, yes: {stop: true}}
  - ask: "Does the error say why?"
    probe: message-says
    topic: image
    cases:
      invalid: {cause: image-name-invalid}
      never: {cause: image-never-pull}
      platform: {cause: image-wrong-platform}
      rate: {cause: image-pull-rate-limited}
      dns: {cause: image-registry-unreachable/dns}
      tls: {cause: image-registry-unreachable/tls}
      refused: {cause: image-registry-unreachable/refused}
      timeout: {cause: image-registry-unreachable/timeout}
      absent: {cause: image-not-found}
      absent-or-private: {step: either}
      unauthorized: {step: credentials}
      node: {cause: image-pull-failed/node}
    yes: {cause: image-pull-failed}
    no: {cause: image-pull-failed}
  - id: either
    ask: "Is a pull secret missing or unused?"
    probe: pull-secret
    cases: {none: {cause: image-not-found/or-private}}
    yes: {cause: image-pull-unauthorized, confidence: likely}
    no: {cause: image-not-found/or-private, confidence: possible}
  - id: credentials
    ask: "Does it pull without credentials?"
    probe: pull-secret
    cases: {none: {cause: image-pull-unauthorized, confidence: likely}}
    yes: {cause: image-pull-unauthorized}
    no: {cause: image-pull-unauthorized, confidence: likely}

causes:
  image-not-found:
    title: The image does not exist
    summary: "$name asks for image $image, which its registry does not have"
    explain: The registry answered, and knows no such repository or tag. An image without a tag means "latest".
    confidence: confirmed
    details: &image {container: $container, image: $image}
    next:
      - "Check the spelling, and that the build pushed this tag: `crane manifest $image`"
    fixes: &set-image
      - id: set-image
        title: Set the image to $goodImage
        inputs: [{name: image, default: $goodImage}]
        edits: [{path: container.image, input: image}]
      - {id: roll-back, needs: [revision]}
      - id: set-image
        title: Set the image
        inputs: [{name: image}]
        edits: [{path: container.image, input: image}]
  image-not-found/or-private:
    title: The image is missing or private
    summary: "$name asks for image $image, which does not exist or is private"
    explain: This registry gives one answer for both. Unless the pod is meant to have other credentials, a misspelt name is the likelier.
    confidence: likely

  image-name-invalid:
    title: The image's name is malformed
    summary: "$name names its image $image, which is not a valid reference"
    explain: A repository is lower case, and a tag has no spaces or slashes. An unfilled template variable is a common source.
    confidence: confirmed
    details: *image
    next: ["Write it as registry/repository:tag."]
    fixes: *set-image

  image-wrong-platform:
    title: The image is for another platform
    summary: "image $image of $name has no build for the platform of $node"
    explain: The image lists its platforms, and the node's system and CPU are not among them.
    confidence: confirmed
    details: *image
    next: ["Compare with the nodes: `$kubectlAll get nodes -L kubernetes.io/os,kubernetes.io/arch`"]
    fixes: *set-image

  image-never-pull:
    title: The image is absent and never pulled
    summary: "$name has imagePullPolicy Never, and $node does not have image $image"
    explain: With policy Never the kubelet uses only images that are on the node already.
    confidence: confirmed
    details: *image
    next: ["Load the image onto every node, or allow it to be pulled."]
    fixes:
      - id: set-image
        title: Set the image to $goodImage
        inputs: [{name: image, default: $goodImage}]
        edits: [{path: container.image, input: image}]
      - id: set-pull-policy
        title: Pull it when it is absent
        edits: [{path: container.imagePullPolicy, value: IfNotPresent}]
      - id: set-image
        title: Set the image
        inputs: [{name: image}]
        edits: [{path: container.image, input: image}]

  image-pull-unauthorized:
    title: The registry refuses the pull
    summary: "$registry refuses to give $name image $image[[; pull secret $lostSecret does not exist]]"
    explain: The pod has no credentials that this registry accepts. Some registries also answer so for a repository that does not exist.
    confidence: confirmed
    details: *image
    next:
      - "Create credentials: `$kubectl create secret docker-registry pull --docker-server=$registry --docker-username=USER --docker-password=TOKEN`"
    fixes: &credentials
      - id: attach-pull-secret
        title: Attach pull secret $pullSecret
        edits: [{path: "pod.imagePullSecrets[name=$pullSecret].name", value: $pullSecret}]
      - {id: roll-back, needs: [revision]}
      - id: set-image
        title: Set the image
        inputs: [{name: image}]
        edits: [{path: container.image, input: image}]

  image-pull-rate-limited:
    title: The registry limits pulls
    summary: "$registry limits how often $name's image may be pulled"
    explain: Anonymous pulls are counted by address, which the nodes may share. The kubelet tries again by itself.
    confidence: likely
    details: *image
    next: ["Pull with credentials or from a mirror, and avoid imagePullPolicy Always."]
    fixes: *credentials

  image-registry-unreachable:
    title: The registry cannot be reached
    explain: The node's runtime pulls images, with the node's own DNS, routes, proxy and trusted certificates. The cluster's DNS plays no part.
    confidence: likely
    next:
      - "Check the registry's name in $image, then try it on $node: `curl -v https://$registry/v2/`"
    fixes:
      - id: set-image
        title: Set the image to $goodImage
        inputs: [{name: image, default: $goodImage}]
        edits: [{path: container.image, input: image}]
      - id: set-pull-policy
        title: Use the copy of the image on $cachedOn
        edits: [{path: container.imagePullPolicy, value: IfNotPresent}]
      - id: set-image
        title: Set the image
        inputs: [{name: image}]
        edits: [{path: container.image, input: image}]
  image-registry-unreachable/dns:
    summary: "$name cannot pull its image: the name $registry does not resolve"
    confidence: likely
    details: {container: $container, image: $image, reason: dns}
  image-registry-unreachable/refused:
    summary: "$name cannot pull its image: $registry takes no connection"
    confidence: likely
    details: {container: $container, image: $image, reason: refused}
  image-registry-unreachable/timeout:
    summary: "$name cannot pull its image: $registry does not answer in time"
    confidence: likely
    details: {container: $container, image: $image, reason: timeout}
  image-registry-unreachable/tls:
    summary: "$name cannot pull its image: TLS to $registry fails"
    confidence: likely
    details: {container: $container, image: $image, reason: tls}
    next:
      - "Have each node's runtime trust the registry's CA, or list it as plain HTTP; for containerd, in /etc/containerd/certs.d/$registry/hosts.toml."

  image-pull-failed:
    title: Its image cannot be pulled
    fallback: true
    stage: true
    summary: "$name cannot pull image $image: $said"
    explain: This is the kubelet's own reason. Where it says only that it is backing off, the error has expired with its event; the next try brings it back.
    confidence: likely
    details: {container: $container, image: $image, message: $said}
    next:
      - $remedy
      - "Try it on $node, for the whole error: `crictl pull $image`"
    fixes: *set-image
  image-pull-failed/node:
    title: The node cannot store its image
    summary: "$node cannot store image $image of $name: $said"
    explain: The registry has the image. The fault is in the node's own store.
    confidence: likely
    fixes: []
