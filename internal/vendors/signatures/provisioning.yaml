# Why a claim's volume cannot be made.
meanings:
  - {name: no-class, meaning: The StorageClass is missing}
  - {name: no-provisioner, meaning: Nothing provisions this class}
  - {name: identity, meaning: The cloud refuses the driver's identity}
  - {name: refused, meaning: The storage system cannot make it}
signatures:
  - program: kube-controller-manager
    source: &strings the strings of kube-controller-manager 1.34.3
    means: no-class
    pattern: 'storageclass\S* "[^"]+" not found|no storage class is set'
    matches: ['storageclass.storage.k8s.io "fast" not found']
    rejects: ['failed to provision volume with StorageClass "ssd": secrets "admin" not found']
  - program: kube-controller-manager
    source: *strings
    means: no-provisioner
    pattern: 'no volume plugin matched'
    matches: ["no volume plugin matched name: kubernetes.io/glusterfs"]
    rejects: ["failed to provision volume: disk quota exceeded"]
  - program: AWS STS
    source: public reports of STS
    means: identity
    pattern: 'Not authorized to perform sts:AssumeRoleWithWebIdentity'
    remedy: Compare the role-arn annotation of the driver's ServiceAccount with that role's trust policy, which must name this account.
    matches: ["AccessDenied: Not authorized to perform sts:AssumeRoleWithWebIdentity"]
    rejects: ["VolumeLimitExceeded: You have exceeded your maximum gp3 storage limit"]
  - program: the AWS SDK
    source: aws-sdk-go chain_provider.go; aws-sdk-go-v2, in the strings of Traefik
    means: identity
    pattern: 'NoCredentialProviders: no valid providers in chain|no EC2 IMDS role found'
    remedy: >-
      The driver's controller has no AWS identity. Give its ServiceAccount a role by annotation or Pod Identity association, then restart
      it.
    matches: ['could not create volume in EC2: failed to refresh cached credentials, no EC2 IMDS role found']
  - program: AWS STS
    source: AWS's knowledge centre, on errors of roles for service accounts
    means: identity
    pattern: 'No OpenIDConnect provider found in your account'
    remedy: Register the cluster's issuer as an IAM OIDC provider in the account of the driver's role.
    matches: ['InvalidIdentityToken: No OpenIDConnect provider found in your account for https://oidc.eks.eu-west-1.amazonaws.com/id/1F']
  - program: Amazon EC2
    source: as public repositories and reports quote it
    means: identity
    pattern: 'UnauthorizedOperation: You are not authorized to perform'
    remedy: >-
      The driver's role lacks its policy, or the driver has fallen back on the node's role. Give its ServiceAccount a role with the
      driver's managed policy.
    matches: ['could not create volume in EC2: UnauthorizedOperation: You are not authorized to perform this operation.']
  - program: Azure Resource Manager
    source: Microsoft's support article, Errors when mounting Azure disk volumes
    means: identity
    pattern: 'does not have authorization to perform action'
    remedy: The cluster's identity has no role at the scope that the message names. Assign it one there.
    matches: ["The client '1f' with object id '1f' does not have authorization to perform action 'Microsoft.Compute/disks/write'"]
  - program: Compute Engine
    source: as public repositories and reports quote it
    means: refused
    pattern: 'Quota ''\w+'' exceeded'
    remedy: The project has used up this quota in the region. Raise it, or delete disks that nothing needs.
    matches: ["failed to insert zonal disk: Quota 'SSD_TOTAL_GB' exceeded.  Limit: 500.0 in region us-central1."]
    rejects: ['failed to insert zonal disk: context deadline exceeded']
  - program: the CSI provisioner
    source: an excerpt of its source
    means: refused
    pattern: 'no topology key found on CSINode'
    remedy: The driver has not registered on the node that was chosen. See that its DaemonSet has a ready pod there.
    matches: ['error generating accessibility requirements: no topology key found on CSINode worker-1']
  - program: the vSphere driver
    source: an excerpt of its source
    means: refused
    pattern: '(?i)failed to get shared datastores in kubernetes cluster'
    remedy: >-
      The driver finds no datastore that every node's host can reach. Check the hosts' datastores, the nodes' provider ids and the vCenter
      account's privileges.
    matches: ['rpc error: code = Internal desc = failed to get shared datastores in kubernetes cluster. Error: no shared datastores found']
  - program: Ceph CSI
    source: rook Documentation/Troubleshooting/ceph-csi-common-issues.md
    means: refused
    pattern: 'an operation with the given Volume ID \S+ already exists'
    remedy: >-
      An earlier attempt still hangs. Check that the provisioner reaches Ceph's monitors, that Ceph is healthy and that the pool exists,
      then restart the provisioner.
    matches: ['rpc error: code = Aborted desc = an operation with the given Volume ID pvc-1f already exists']
