# The marks by which other people's software takes part in getting a pod onto a node.

# Taints that pass by themselves. A toleration would put the pod on a node that cannot serve it yet, or not for long.
# The first that matches counts.
passingTaints:
  - {key: '^karpenter\.sh/(disrupted|disruption)$', owner: Karpenter, leaving: true}
  - {key: '^ToBeDeletedByClusterAutoscaler$', owner: the cluster autoscaler, leaving: true}
  - {key: '^cloud\.google\.com/impending-node-termination$', owner: GKE, leaving: true}
  - {key: '^aws-node-termination-handler/', owner: the AWS node termination handler, leaving: true}
  - {key: '^node\.cloudprovider\.kubernetes\.io/shutdown$', owner: the cloud controller, leaving: true}
  - {key: '^DeletionCandidateOfClusterAutoscaler$', owner: the cluster autoscaler, leaving: true}
  - {key: '^karpenter\.sh/unregistered$', owner: Karpenter}
  - {key: '^node\.cloudprovider\.kubernetes\.io/uninitialized$', owner: the cloud controller}
  - {key: '^node\.cluster\.x-k8s\.io/uninitialized$', owner: Cluster API}
  - {key: '^node\.cilium\.io/agent-not-ready$', owner: Cilium, network: true}
  - {key: '^cni\.istio\.io/not-ready$', owner: Istio's CNI agent}
  - {key: '/agent-not-ready$', owner: the driver that it names}
  - {key: '^(startup|ignore)-taint\.cluster-autoscaler\.kubernetes\.io/', owner: the agent that sets the node up}
  - {key: '^status-taint\.cluster-autoscaler\.kubernetes\.io/', owner: the agent that watches the node}
  - {key: '^readiness\.k8s\.io/', owner: the node readiness controller}
  - {key: '^node\.gardener\.cloud/critical-components-not-ready$', owner: Gardener}
  - {key: '^NodeWithImpairedVolumes$', owner: the AWS cloud provider}
  # Anyone may name a start-up taint, as in a Karpenter NodePool, so only its words can tell.
  - {key: '(?i)(?:not-?ready|un-?initiali[sz]ed|initiali[sz]ing|bootstrapping)$|(?:^|[/.-])startup-?taint', owner: the agent that sets the node up}

autoscalers:
  # An autoscaler is installed if a node has one of these labels, or kube-system one of these ConfigMaps.
  nodeLabels: [karpenter.sh/nodepool, karpenter.sh/provisioner-name]
  statusConfigMaps: [cluster-autoscaler-status]
  # The reasons of a pod's events by which it says that it has ordered a node, or will not.
  orderedEvents: [TriggeredScaleUp, Nominated]
  declinedEvents: [NotTriggerScaleUp]
  # And that by which it says that the node which it ordered did not come.
  failedEvents: [FailedScaleUp]

# The node roles that are reserved for the control plane.
controlPlaneRoles: [control-plane, master, etcd]

# The names of DaemonSets, or of their images, that offer a node's devices as extended resources.
devicePlugin: 'device-?plugin|gpu-plugin'

# The names of Secrets that probably hold a registry's credentials.
pullSecret: 'pull|regcred|registry|docker|ghcr|harbor|quay'

# A bug counts only where the HelmChart is installed, or a kubelet's version names the distribution.
tolerationBugs:
  - chart: rke2-cilium
    workload: cilium-operator
    taint: node-role.kubernetes.io/etcd
    kubeletVersion: +rke2
    archiveAnnotation: helm.cattle.io/chart-url
