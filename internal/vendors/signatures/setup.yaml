# What the kubelet says of a pod whose containers it cannot create.
meanings:
  - {name: sandbox, meaning: Its sandbox cannot be made}
  - {name: object-missing, meaning: A ConfigMap or Secret is missing}
  - {name: key-missing, meaning: A key is missing}
  - {name: root-image, meaning: "It would run as root, but may not"}
  - {name: root-told, meaning: "It is told to run as root, and not to"}
  - {name: attached-elsewhere, meaning: A volume is attached to another node}
  - {name: host-path, meaning: A host path is missing}
  - {name: csi-driver, meaning: A CSI driver has not registered}
  - {name: volume, meaning: A volume cannot be mounted}
  - {name: devices, meaning: Its claimed devices cannot be prepared}
  - {name: init, meaning: An init container does not end}
  - {name: container, meaning: The container cannot be created}
signatures:
  - program: kubelet
    source: &seen kubelet 1.34.3, in its strings and on the test cluster
    means: sandbox
    reasons: [FailedCreatePodSandBox, NetworkNotReady, FailedCreatePodContainer]
    matches: ['Failed to create pod sandbox: secret "cni" not found']
  - program: kubelet
    source: *seen
    means: key-missing
    pattern: 'couldn''t find key (?P<missing>\S+) in (?P<holderKind>ConfigMap|Secret) \S+/(?P<holder>\S+)|references non-existent (config|secret) key: (?P<missing>\S+)'
    matches: ["couldn't find key URL in Secret shop/db", "configmap references non-existent config key: app.yaml"]
    rejects: ['secret "db" not found']
  - program: kubelet
    source: *seen
    means: object-missing
    pattern: '(?i)(^|[ \[])(?P<holderKind>configmap|secret)s? "(?P<missing>[^"]+)" not found'
    matches: ['MountVolume.SetUp failed for volume "v" : configmap "settings" not found', 'secret "db" not found']
    rejects: ['object "shop"/"db" not registered', 'vault-secret "db" not found']
  - program: kubelet
    source: *seen
    means: root-image
    pattern: 'has runAsNonRoot and image'
    matches: [container has runAsNonRoot and image will run as root]
    rejects: ["container's runAsUser breaks non-root policy"]
  - program: kubelet
    source: *seen
    means: root-told
    pattern: 'runAsUser breaks non-root policy'
    matches: ["container's runAsUser breaks non-root policy"]
    rejects: [container has runAsNonRoot and image will run as root]
  - program: kube-controller-manager
    source: the strings of kube-controller-manager 1.34.3
    means: attached-elsewhere
    pattern: 'Multi-Attach error|Waiting for detach for volume'
    matches: ['Multi-Attach error for volume "pv-1" Volume is already used by pod(s) web']
    rejects: ['AttachVolume.Attach failed for volume "pv-1"']
  - program: kubelet
    source: *seen
    means: host-path
    pattern: 'hostPath type check failed: (?P<path>\S+) is not a (?P<pathType>\w+)|NewMounter initialization failed .* path "(?P<path>[^"]+)" does not exist'
    matches:
      - "hostPath type check failed: /data is not a directory"
      - 'MountVolume.NewMounter initialization failed for volume "pv" : path "/mnt/disk" does not exist'
    rejects: ['rpc error: code = NotFound desc = secret path "kv/db" does not exist']
  - program: kubelet
    source: *seen
    means: csi-driver
    pattern: 'driver name (?P<driver>\S+) not found in the list of registered CSI drivers'
    remedy: The CSI driver has not registered on this node. See that its DaemonSet has a ready pod there.
    matches: ["failed to get CSI client: driver name disk.example.com not found in the list of registered CSI drivers"]
    rejects: ['cannot load seccomp profile "/x.json"']
  - program: kubelet
    source: seen on kubelet 1.25.3
    means: csi-driver
    pattern: 'not supported by driver (?P<driver>\S+) \(no CSIDriver object\)'
    remedy: Install the CSI driver. An inline volume needs its CSIDriver object.
    matches: ['volume mode "Ephemeral" not supported by driver vault.csi.example.com (no CSIDriver object)']
    rejects: ['volume mode "Ephemeral" not supported by driver disk.example.com (only supports ["Persistent"])']
  - program: kubelet
    source: &strings the strings of kubelet 1.34.3
    means: volume
    pattern: 'failed to (prepare subPath|create subPath directory) for volumeMount'
    remedy: Check that the subPath exists in the volume, or that the volume can be written to.
    matches: ['failed to prepare subPath for volumeMount "data" of container "main"']
  - program: efs-utils
    source: an excerpt of its source
    means: volume
    reasons: [FailedMount, FailedAttachVolume, FailedMapVolume]
    pattern: 'check that your file system ID is correct'
    remedy: Check the file system's id, that it has a mount target in this node's zone, and that the VPC resolves DNS names.
    matches: ['Output: Failed to resolve "fs-1f.efs.eu-west-1.amazonaws.com" - check that your file system ID is correct']
  - program: mount.nfs
    source: the strings of nfs-utils 2.6
    means: volume
    reasons: [FailedMount, FailedAttachVolume, FailedMapVolume]
    pattern: 'access denied by server while mounting'
    remedy: >-
      The export does not admit this node. It is the node's address that counts, not the pod's; on EFS, check the file system's policy and
      access point.
    matches: ['mount.nfs: access denied by server while mounting nas:/exports/shop']
  - program: mount.nfs
    source: the strings of nfs-utils 2.6
    means: volume
    reasons: [FailedMount, FailedAttachVolume, FailedMapVolume]
    pattern: 'failed, reason given by server: No such file or directory'
    remedy: The server has no such path. Create the folder or correct the volume; with NFS 4, paths start from the export's root.
    matches: ['mount.nfs: mounting nas:/exports/shop failed, reason given by server: No such file or directory']
  - program: mount.nfs
    source: the strings of nfs-utils 2.6
    means: volume
    reasons: [FailedMount, FailedAttachVolume, FailedMapVolume]
    pattern: 'mount\.nfs4?: Failed to resolve server'
    remedy: >-
      The node makes the mount, and cannot usually resolve the cluster's Service names. Use an address, or a name that the node's own DNS
      knows.
    matches: ['mount.nfs: Failed to resolve server nfs.shop.svc.cluster.local: Name or service not known']
  - program: mount.nfs
    source: the strings of nfs-utils 2.6
    means: volume
    reasons: [FailedMount, FailedAttachVolume, FailedMapVolume]
    pattern: 'mount\.nfs4?: (?:Connection (?:timed out|refused)|No route to host)'
    remedy: The node does not reach the server on port 2049. Check the server, and any firewall or security group between them.
    matches: ['mount.nfs4: Connection timed out']
  - program: mount.nfs
    source: the strings of nfs-utils 2.6
    means: volume
    reasons: [FailedMount, FailedAttachVolume, FailedMapVolume]
    pattern: 'requested NFS version or transport protocol is not supported|rpc\.statd is not running but is required'
    remedy: Set nfsvers in the volume's mountOptions to a version that the server offers. Version 3 also needs rpc.statd on the node.
    matches: ['mount.nfs: requested NFS version or transport protocol is not supported']
  - program: mount
    source: the strings of util-linux 2.38
    means: volume
    reasons: [FailedMount, FailedAttachVolume, FailedMapVolume]
    pattern: 'you might need a /sbin/mount\.<type> helper program'
    remedy: The node lacks the mount helper. Install nfs-common or nfs-utils for NFS, or cifs-utils for SMB, on every node.
    matches: ['mount: /mnt: bad option; for several filesystems (e.g. nfs, cifs) you might need a /sbin/mount.<type> helper program.']
  - program: mount
    source: the strings of util-linux 2.38
    means: volume
    reasons: [FailedMount, FailedAttachVolume, FailedMapVolume]
    pattern: 'wrong fs type, bad option, bad superblock on /dev/|can''t read superblock on /dev/'
    remedy: >-
      The disk holds another file system than fsType says, or a damaged one, or a mount option is wrong. The node's kernel log says which;
      do not format it.
    matches: ['mount: /mnt: wrong fs type, bad option, bad superblock on /dev/nvme1n1, missing codepage or helper program, or other error.']
  - program: mount
    source: the strings of util-linux 2.38
    means: volume
    reasons: [FailedMount, FailedAttachVolume, FailedMapVolume]
    pattern: 'already mounted or mount point busy'
    remedy: >-
      Something on the node holds the device. With Longhorn or iSCSI it is often multipathd, which must be told to leave these devices
      alone.
    matches: ['mount: /var/lib/kubelet/plugins/globalmount: /dev/longhorn/pvc-1f already mounted or mount point busy.']
  - program: kubelet
    source: the strings of kubelet 1.34.3
    means: volume
    reasons: [FailedMount, FailedAttachVolume, FailedMapVolume]
    pattern: '''fsck'' found errors on device \S+ but could not correct them'
    remedy: The file system is damaged. Snapshot the volume, then repair it by hand from a node while no pod uses it.
    matches: ["'fsck' found errors on device /dev/sdb but could not correct them: UNEXPECTED INCONSISTENCY; RUN fsck MANUALLY."]
  - program: kubelet
    source: the strings of kubelet 1.34.3
    means: volume
    reasons: [FailedMount, FailedAttachVolume, FailedMapVolume]
    pattern: 'applyFSGroup failed for vol'
    remedy: >-
      The kubelet could not give the files to the pod's fsGroup. Check that the volume is sound and allows a change of owner;
      fsGroupChangePolicy OnRootMismatch spares most of that work.
    matches: ['MountVolume.SetUp failed for volume "pv" : applyFSGroup failed for vol 1f: input/output error']
  - program: kubelet
    source: the strings of kubelet 1.34.3
    means: volume
    reasons: [FailedMount, FailedAttachVolume, FailedMapVolume]
    pattern: 'timed out waiting for external-attacher of'
    remedy: The CSI driver's controller has not attached the volume. Check that it runs, and read the log of its attacher container.
    matches:
      - >-
        AttachVolume.Attach failed for volume "pv" : timed out waiting for external-attacher of ebs.csi.aws.com CSI driver to attach
        volume vol-1f
  - program: the EBS and Azure Disk drivers
    source: aws-ebs-csi-driver issue 52; Microsoft's support article, Errors when mounting Azure disk volumes
    means: volume
    reasons: [FailedMount, FailedAttachVolume, FailedMapVolume]
    pattern: 'InvalidVolume\.ZoneMismatch|because it is not in the same zone as the VM'
    remedy: A disk attaches only within its own zone. Run the pod there, and give the PersistentVolume a node affinity for that zone.
    matches: ["InvalidVolume.ZoneMismatch: The volume 'vol-1f' is not in the same availability zone as instance 'i-1f'"]
  - program: the EBS driver
    source: aws-ebs-csi-driver issue 1050
    means: volume
    reasons: [FailedMount, FailedAttachVolume, FailedMapVolume]
    pattern: 'InvalidVolume\.NotFound'
    remedy: >-
      The disk behind this PersistentVolume was deleted, or is in another region or account. Restore it from a snapshot; a new claim
      starts empty.
    matches: ['Could not attach volume "vol-1f" to node "i-1f": InvalidVolume.NotFound: The volume ''vol-1f'' does not exist.']
  - program: the Compute Engine disk driver
    source: as public repositories and reports quote it
    means: volume
    reasons: [FailedMount, FailedAttachVolume, FailedMapVolume]
    pattern: 'disk type cannot be used by \S+ machine type'
    remedy: >-
      This family of machines does not take this type of disk. Run the pod on another node pool, or restore a snapshot into a class that
      suits.
    matches: ['AttachVolume.Attach failed for volume "pv" : pd-balanced disk type cannot be used by c4-standard-8 machine type, badRequest']
  - program: the Azure Disk driver
    source: Microsoft's support article, Errors when mounting Azure disk volumes
    means: volume
    reasons: [FailedMount, FailedAttachVolume, FailedMapVolume]
    pattern: 'does not have authorization to perform action'
    remedy: The cluster's identity has no role on the resource that the message names. Assign it one there.
    matches:
      - >-
        The client '1f' with object id '1f' does not have authorization to perform action 'Microsoft.Compute/disks/read' over scope
        '/subscriptions/1f'
  - program: the Azure Disk driver
    source: Microsoft's support article, Errors when mounting Azure disk volumes
    means: volume
    reasons: [FailedMount, FailedAttachVolume, FailedMapVolume]
    pattern: 'can be used only when additionalCapabilities\.ultraSSDEnabled is set'
    remedy: Run the pod on a node pool that has ultra disks enabled.
    matches: ['StorageAccountType UltraSSD_LRS can be used only when additionalCapabilities.ultraSSDEnabled is set.']
  - program: mount.cifs
    source: Microsoft's support article, Errors when mounting an Azure file share
    means: volume
    reasons: [FailedMount, FailedAttachVolume, FailedMapVolume]
    pattern: 'mount error\(13\): Permission denied'
    remedy: >-
      The share refuses the login. Check whether the key in the volume's Secret has been rotated, and that the storage's firewall admits
      the nodes.
    matches: ['Output: mount error(13): Permission denied']
  - program: mount.cifs
    source: Microsoft's support article, Errors when mounting an Azure file share
    means: volume
    reasons: [FailedMount, FailedAttachVolume, FailedMapVolume]
    pattern: 'mount error\(2\): No such file or directory'
    remedy: Check that the share exists and that the node reaches port 445. A node in FIPS mode cannot mount it at all.
    matches: ['Output: mount error(2): No such file or directory']
  - program: Longhorn
    source: an excerpt of its driver's source
    means: volume
    reasons: [FailedMount, FailedAttachVolume, FailedMapVolume]
    pattern: 'volume \S+ is not ready for workloads'
    remedy: >-
      Longhorn's volume is faulted, being restored, or has no disk for its replicas. Its Volume resource says which; keep the replicas,
      which may be the only copy.
    matches: ['rpc error: code = Aborted desc = volume pvc-1f is not ready for workloads']
  - program: Ceph CSI
    source: an excerpt of its source
    means: volume
    reasons: [FailedMount, FailedAttachVolume, FailedMapVolume]
    pattern: 'rbd image \S+ is still being used'
    remedy: >-
      Another node still has the image mapped. Make sure that node is off or fenced before releasing it, since two writers ruin the file
      system.
    matches: ['rpc error: code = Internal desc = rbd image replicapool/csi-vol-1f is still being used']
  - program: Ceph CSI
    source: rook Documentation/Troubleshooting/ceph-csi-common-issues.md
    means: volume
    reasons: [FailedMount, FailedAttachVolume, FailedMapVolume]
    pattern: '[Aa]n operation with the given [Vv]olume ID \S+ already exists'
    remedy: >-
      An earlier attempt still hangs, and its error is the real one. Check that the node reaches the storage and that it is healthy, then
      restart the driver's pod there.
    matches: ['rpc error: code = Aborted desc = an operation with the given Volume ID 0001-0009-rook-ceph-1f already exists']
  - program: the Secrets Store driver
    source: secrets-store-csi-driver docs/book/src/troubleshooting.md
    means: volume
    reasons: [FailedMount, FailedAttachVolume, FailedMapVolume]
    pattern: 'failed to get secretproviderclass \S+ error: .*not found'
    remedy: Create the SecretProviderClass in the pod's own namespace, or correct its name in the volume.
    matches: ['failed to get secretproviderclass shop/azure, error: secretproviderclasses.secrets-store.csi.x-k8s.io "azure" not found']
  - program: the Secrets Store driver's AWS provider
    source: an excerpt of its source
    means: volume
    reasons: [FailedMount, FailedAttachVolume, FailedMapVolume]
    pattern: 'IAM role must be associated with service account'
    remedy: >-
      Annotate the pod's ServiceAccount with a role that may read the secret. With Pod Identity, set usePodIdentity in the
      SecretProviderClass.
    matches:
      - 'failed to mount secrets store objects for pod shop/web: An IAM role must be associated with service account web (namespace: shop)'
  - program: kubelet
    source: *seen
    means: volume
    reasons: [FailedMount, FailedAttachVolume, FailedMapVolume]
    matches: ['MountVolume.SetUp failed for volume "v" : mount failed: exit status 32']
  - program: kubelet
    source: *strings
    means: devices
    reasons: [FailedPrepareDynamicResources]
    matches: ["Failed to prepare dynamic resources: driver gpu.example.com is not registered"]
  - program: podmend
    source: the reason that pod-starting gives
    means: init
    reasons: [InitRunning]
    matches: [""]
  - program: containerd
    source: containerd on the test cluster, and its strings
    means: container
    pattern: 'cannot load seccomp profile|apparmor profile not found'
    remedy: A profile of type Localhost must be installed on every node that may run the pod.
    matches: ['failed to create containerd container: cannot load seccomp profile "/x.json": no such file or directory']
    rejects: ['secret "seccomp" not found']
  - program: containerd
    source: the strings of containerd 1.6.20
    means: container
    pattern: '(?i)no command specified'
    remedy: The image has neither an entrypoint nor a command. Give the container a command.
    matches: ["failed to generate spec: no command specified"]
  - program: kubelet
    source: *seen
    means: container
    pattern: '^missing value for \S+$'
    remedy: A subPathExpr uses a variable that the container does not have, or that is empty.
    matches: [missing value for POD_NAME]
