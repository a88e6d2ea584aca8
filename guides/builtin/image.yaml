version: 1
id: image
title: An image cannot be pulled
kinds: [Pod]
symptoms: [ImagePullBackOff, ErrImagePull, Failed to pull image, InvalidImageName, ErrImageNeverPull]
steps:
  - {ask: "Is its name malformed?", minor: true, probe: fact, name: reason, is: [InvalidImageName], yes: {cause: image-name-invalid}}
  - {ask: "Is pulling forbidden by its policy?", minor: true, probe: fact, name: reason, is: [ErrImageNeverPull], yes: {cause: image-never-pull}}
  - {ask: "Is it not built for this node?", minor: true, probe: fact, name: message, pattern: '(?i)no match(ing manifest)? for |no image found in (image index|manifest list)|cannot be used on this platform', yes: {cause: image-wrong-platform}}
  - {ask: "Does the registry limit pulls?", minor: true, probe: fact, name: message, pattern: '(?i)toomanyrequests|Too Many Requests|rate limit|pull QPS exceeded', yes: {cause: image-pull-rate-limited}}
  - {ask: "Is the registry's name unknown?", probe: fact, name: message, pattern: 'no such host|lookup \S+( on \S+)?: |name resolution|server misbehaving', yes: {cause: image-registry-unreachable/dns}}
  - {ask: "Does TLS fail?", probe: fact, name: message, pattern: 'x509:|tls: |HTTP response to HTTPS', yes: {cause: image-registry-unreachable/tls}}
  - {ask: "Is the connection refused?", probe: fact, name: message, pattern: 'connection (refused|reset)|no route to host|network is unreachable|\b50[23] [A-Z]|: EOF', yes: {cause: image-registry-unreachable/refused}}
  - {ask: "Does it time out?", probe: fact, name: message, pattern: '(?i)timeout|timed out|deadline exceeded', yes: {cause: image-registry-unreachable/timeout}}
  - {ask: "Does the registry not know it?", probe: fact, name: message, pattern: '(?i)not found|manifest unknown|name unknown|NotFound', yes: {cause: image-not-found}}
  - {ask: "Is it either absent or private?", probe: fact, name: message, pattern: 'repository does not exist or may require', yes: {step: either}}
  - {ask: "Does the registry refuse access?", probe: fact, name: message, pattern: '(?i)unauthorized|forbidden|denied|authentication required|authorization failed|no basic auth|failed to authorize', yes: {cause: image-pull-unauthorized}, no: {cause: unexplained}}
  - {id: either, ask: "Is a pull secret missing or unused?", probe: fact, name: credentials, yes: {cause: image-pull-unauthorized, confidence: likely}, no: {cause: image-not-found/or-private}}

causes:
  image-not-found:
    title: The image does not exist
    summary: "$name asks for image $image, which its registry does not have"
    explain: The registry answered, and knows no such repository or tag. An image without a tag means "latest".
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
    summary: "$name asks for image $image, which does not exist or is private"
    explain: This registry gives one answer for both. The pod has no pull secret, so a misspelt name is the likelier.
    confidence: likely

  image-name-invalid:
    title: The image's name is malformed
    summary: "$name names its image $image, which is not a valid reference"
    explain: A repository is lower case, and a tag has no spaces or slashes. An unfilled template variable is a common source.
    details: *image
    next: ["Write it as registry/repository:tag."]
    fixes: *set-image

  image-wrong-platform:
    title: The image is not built for this node
    summary: "image $image of $name has no build for the platform of $node"
    explain: The image lists its platforms, and the node's system and CPU are not among them.
    details: *image
    next: ["Compare with the nodes: `$kubectlAll get nodes -L kubernetes.io/os,kubernetes.io/arch`"]
    fixes: *set-image

  image-never-pull:
    title: The image is absent, and may not be pulled
    summary: "$name has imagePullPolicy Never, and $node does not have image $image"
    explain: With policy Never the kubelet uses only images that are on the node already.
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
    details: *image
    next: ["Pull with credentials or from a mirror, and avoid imagePullPolicy Always."]
    fixes: *credentials

  image-registry-unreachable:
    title: The registry cannot be reached
    explain: The node's runtime pulls images, with the node's own DNS, routes, proxy and trusted certificates. The cluster's DNS plays no part.
    next:
      - "Check the registry's name in $image, then try it on $node: `curl -v https://$registry/v2/`"
    fixes:
      - id: set-image
        title: Set the image to $goodImage
        inputs: [{name: image, default: $goodImage}]
        edits: [{path: container.image, input: image}]
      - id: set-pull-policy
        title: Use the copy on the node, where there is one
        needs: [pullsAlways]
        edits: [{path: container.imagePullPolicy, value: IfNotPresent}]
      - id: set-image
        title: Set the image
        inputs: [{name: image}]
        edits: [{path: container.image, input: image}]
  image-registry-unreachable/dns:
    summary: "$name cannot pull its image: the name $registry does not resolve"
    details: {container: $container, image: $image, reason: dns}
  image-registry-unreachable/refused:
    summary: "$name cannot pull its image: $registry takes no connection"
    details: {container: $container, image: $image, reason: refused}
  image-registry-unreachable/timeout:
    summary: "$name cannot pull its image: $registry does not answer in time"
    details: {container: $container, image: $image, reason: timeout}
  image-registry-unreachable/tls:
    summary: "$name cannot pull its image: TLS to $registry fails"
    details: {container: $container, image: $image, reason: tls}
    next:
      - "Have each node's runtime trust the registry's CA, or list it as plain HTTP; for containerd, in /etc/containerd/certs.d/$registry/hosts.toml."
