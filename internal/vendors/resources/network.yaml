# With no Installation the operator only logs "Installation config not found", and looks well.
- &tigera
  group: operator.tigera.io
  kinds: [Installation]
  source: tigera/operator, pkg/controller/installation/core_controller.go and pkg/controller/status/status.go
  role: network
  controller: '^tigera-operator$'
  required: true
  patience: 15m
  examples:
    - state: working
      object: |
        status:
          conditions:
            - {type: Degraded, status: "False"}
            - {type: Ready, status: "False", reason: Unknown}
            - {type: Progressing, status: "True", reason: ResourceNotReady, message: 'DaemonSet "calico-system/calico-node" is not available (awaiting 1 nodes)'}

- {<<: *tigera, kinds: [TigeraStatus], required: false}

# One for each pod, node or block of addresses.
- {group: cilium.io, kinds: [CiliumEndpoint, CiliumEndpointSlice, CiliumIdentity, CiliumNode], unread: true, source: the names of Cilium's CRDs}
- {group: crd.projectcalico.org, kinds: [IPAMBlock, IPAMHandle, BlockAffinity], unread: true, source: the names of Calico's CRDs}
# These repeat crd.projectcalico.org.
- {group: projectcalico.org, unread: true, source: the name of Calico's aggregated API}
