# Controllers, and the software that clusters run for their applications.
signatures:
  - program: Kubernetes' client libraries
    source: k8s.io/apimachinery pkg/api/meta/errors.go
    means: api-missing
    pattern: 'no matches for kind \\?"(?P<key>\w+)\\?" in (?:version|group)'
    remedy: >-
      The cluster does not serve this kind in this version. Install or upgrade its CustomResourceDefinition, which Helm does not do on an
      upgrade; for a built-in kind, the program is too old for the cluster.
    matches: ['unable to start manager: no matches for kind "ServiceMonitor" in version "monitoring.coreos.com/v1"']
    rejects: ['Starting EventSource controller=shop source="kind source: *v1.Deployment"']
  - program: Kubernetes' client libraries
    source: k8s.io/client-go tools/cache/reflector.go and k8s.io/apimachinery pkg/api/errors/errors.go
    means: api-missing
    pattern: '(?i:failed to list) (?:\*\w+\.(?P<key>\w+)|[^:]+): the server could not find the requested resource'
    remedy: >-
      It watches a kind or version that the cluster does not serve. Install the matching CustomResourceDefinitions, or a release of the
      program that suits this Kubernetes.
    matches:
      - >-
        E0301 reflector.go:138] Failed to watch *v1beta1.Ingress: failed to list *v1beta1.Ingress: the server could not find the requested
        resource
    rejects: ['Failed to watch *v1.Pod: failed to list *v1.Pod: Unauthorized']
  - program: Kubernetes' client libraries
    source: k8s.io/client-go discovery/discovery_client.go
    means: api-missing
    pattern: 'unable to retrieve the complete list of server APIs: (?P<key>[\w./-]+)'
    unless: '(?i)\bwarn|^W\d{4} |memcache\.go|resource_quota_controller|garbagecollector'
    remedy: >-
      An extension API is registered, and its server does not answer or its definitions are absent. Repair what is behind that APIService,
      or delete one that was left behind.
    matches:
      - 'unable to retrieve the complete list of server APIs: metrics.k8s.io/v1beta1: stale GroupVersion discovery: metrics.k8s.io/v1beta1'
    rejects:
      - >-
        E0301 resource_quota_controller.go:440] unable to retrieve the complete list of server APIs: metrics.k8s.io/v1beta1: stale
        GroupVersion
  - program: Kubernetes' client libraries
    source: k8s.io/client-go tools/clientcmd/validation.go
    means: setting-missing
    pattern: 'invalid configuration: no configuration has been provided'
    remedy: >-
      It found neither a kubeconfig nor the pod's token. Check that automountServiceAccountToken is not off, on the pod or its
      ServiceAccount.
    matches:
      - >-
        unable to get kubeconfig: invalid configuration: no configuration has been provided, try setting KUBERNETES_MASTER environment
        variable
    rejects: ['Neither --kubeconfig nor --master was specified.  Using the inClusterConfig.  This might not work.']
  - program: controllers
    source: k8s.io/client-go tools/leaderelection/leaderelection.go; excerpts of controllers' source
    means: lease-lost
    pattern: '(?i)leader ?election lost|failed to renew lease\b'
    remedy: >-
      It could not renew its Lease in time, and exits by design. Look at the API server's and etcd's latency and at this pod's CPU limit
      before lengthening the lease.
    matches:
      - 'ERROR setup problem running manager {"error": "leader election lost"}'
      - 'I0301 leaderelection.go:285] failed to renew lease shop/manager: timed out waiting for the condition'
    rejects: ['I0301 leaderelection.go:260] successfully acquired lease shop/manager']
  - program: controller-runtime
    source: controller-runtime pkg/internal/source/kind.go
    means: api-missing
    pattern: 'if kind is a CRD, it should be installed before calling Start'
    remedy: Install the CustomResourceDefinitions of this release of the controller; Helm does not add or change them on an upgrade.
    matches:
      - 'ERROR controller-runtime.source if kind is a CRD, it should be installed before calling Start {"kind": "Widget.example.com"}'
    rejects: ['INFO Starting workers {"controller": "widget", "worker count": 1}']
  - program: cert-manager
    source: an excerpt of its controller's source
    means: api-missing
    pattern: 'the (?P<key>Gateway) API CRDs do not seem to be present'
    remedy: Install the Gateway API's definitions, or turn cert-manager's support for it off.
    matches:
      - '"error executing command" err="the Gateway API CRDs do not seem to be present, but ExperimentalGatewayAPISupport is set to true."'
    rejects: ['"not starting controller as it''s disabled" controller="gateway-shim"']
  - program: Argo CD
    source: an excerpt of its settings' source
    means: setting-missing
    pattern: '(?P<key>server\.secretkey) is missing'
    remedy: >-
      The Secret argocd-secret lacks the key that argocd-server writes at start, often because a sync replaced it. Restart argocd-server,
      and stop the sync from overwriting that Secret.
    matches: ['{"level":"fatal","msg":"server.secretkey is missing"}']
    rejects: ['{"level":"info","msg":"Initialized server signature"}']
  - program: Vault
    source: vault sdk/helper/consts/error.go
    means: server-refuses
    pattern: '\bVault is sealed'
    remedy: Vault seals itself at every restart. Unseal each of its pods, or repair its automatic unsealing; do not initialise it again.
    matches: ['* Vault is sealed']
    rejects: ['[INFO]  core: vault is unsealed']
  - program: Vault
    source: vault-plugin-auth-kubernetes path_login.go
    means: server-refuses
    pattern: 'service account name not authorized|\* namespace not authorized|\* invalid role name \\?"'
    remedy: >-
      Vault's role is absent, or is not bound to this ServiceAccount and namespace. Compare the role that the pod names with its bindings
      in Vault.
    matches: ['* service account name not authorized']
    rejects: ['[INFO]  agent.auth.handler: authentication successful, sending token to sinks']
  - program: Keycloak
    source: keycloak quarkus/runtime/Messages.java
    means: setting-missing
    pattern: 'Key material not provided to setup HTTPS'
    remedy: >-
      Production mode wants a certificate. Mount one or, behind an ingress that ends TLS, set KC_HTTP_ENABLED to true along with the proxy
      headers.
    matches:
      - >-
        Key material not provided to setup HTTPS. Please configure your keys/certificates, or if HTTPS access is not needed see the
        `http-enabled` option.
    rejects: ['Running the server in development mode. DO NOT use this configuration in production.']
  - program: Keycloak
    source: keycloak quarkus/runtime/Messages.java
    means: flag-unknown
    pattern: 'The ''(?P<flag>--optimized)'' flag was used for first ever server start'
    remedy: The flag is only for an image in which Keycloak's build step has run. Remove it, or build such an image.
    matches: ["The '--optimized' flag was used for first ever server start. Please don't use this flag for the first startup"]
    rejects: ['Next time you run the server, just run: kc.sh start --optimized']
  - program: Keycloak
    source: an excerpt of its source
    means: setting-missing
    pattern: '(?P<key>hostname) is not configured; either configure hostname'
    remedy: Set KC_HOSTNAME to the address at which users reach Keycloak.
    matches: ['ERROR: hostname is not configured; either configure hostname, or set hostname-strict to false']
    rejects: ['Hostname settings: Base URL: <unset>, Hostname: login.example.com, Strict HTTPS: true']
  - program: Longhorn
    source: as public repositories and reports quote it
    means: kernel
    pattern: 'please make sure you have iscsiadm/open-iscsi installed on the host'
    remedy: Install open-iscsi on every node, and start its service.
    matches:
      - >-
        level=fatal msg="Error starting manager: Failed environment check, please make sure you have iscsiadm/open-iscsi installed on the
        host"
    rejects: ['level=info msg="Starting longhorn conversion webhook server"']
  - program: PyTorch
    source: excerpts of its source
    means: system-limit
    pattern: 'CUDA out of memory\. Tried to allocate'
    remedy: >-
      The GPU's own memory is full, and the container's limit has no bearing on it. Use a smaller batch or model, and check whether other
      pods share the device.
    matches: ['torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 2.00 GiB.']
    rejects: ['CUDA available: True']
  - program: PyTorch
    source: excerpts of its source
    means: kernel
    pattern: 'RuntimeError: Found no NVIDIA driver on your system'
    remedy: >-
      The container was given no GPU. Request nvidia.com/gpu, set the RuntimeClass if the cluster needs one, and check the driver on the
      node.
    matches: ['RuntimeError: Found no NVIDIA driver on your system. Please check that you have an NVIDIA GPU and installed a driver']
    rejects: ['UserWarning: CUDA initialization: Found no NVIDIA driver on your system.']
  - program: Vault
    source: an excerpt of its core's source
    means: system-limit
    pattern: 'Failed to lock memory: cannot allocate memory'
    remedy: The container may not lock memory. Add the IPC_LOCK capability, or set disable_mlock on nodes without swap.
    matches: ['Error initializing core: Failed to lock memory: cannot allocate memory']
    rejects: ['Mlock: supported: true, enabled: false']
