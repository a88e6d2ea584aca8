# What controllers write into their resources' statuses, where there is advice to go with it.
meanings:
  - {name: known, meaning: There is advice for this message}
signatures:
  - program: the API server
    source: kubernetes/apimachinery, pkg/api/validation/objectmeta.go
    means: known
    pattern: 'metadata\.annotations: Too long: (?:must have at most|may not be more than) 262144 bytes'
    remedy: A client-side apply copies the whole object into an annotation, which this one overflows. Apply it server-side; in Argo CD, add the sync option ServerSideApply=true.
    matches: ['CustomResourceDefinition "prometheuses.monitoring.coreos.com" is invalid: metadata.annotations: Too long: must have at most 262144 bytes']
    rejects: ['metadata.name: Too long: must have at most 63 bytes']
  - program: the API server
    source: kubernetes/apimachinery, pkg/api/validation/generic.go
    means: known
    pattern: 'field is immutable|updates to statefulset spec for fields other than'
    remedy: That field cannot be changed in place. Put its old value back in the source, or delete the object so that it is made anew, which interrupts it.
    matches: ['Deployment.apps "web" is invalid: spec.selector: Invalid value: {"app":"web"}: field is immutable']
    rejects: ['could not update secret, target is immutable']
  - program: client-go
    source: kubernetes/apimachinery, pkg/api/meta/errors.go
    means: known
    pattern: 'no matches for kind \\?"\w+\\?" in version'
    remedy: The cluster does not serve that kind at that version. Install its CRD first, or move the manifest to a version that is served.
    matches: ['no matches for kind "Prometheus" in version "monitoring.coreos.com/v1"']
    rejects: ['no matches for selector app=web']
  - program: cert-manager
    source: cert-manager/cert-manager, pkg/controller/acmechallenges/sync.go
    means: known
    pattern: 'Waiting for HTTP-01 challenge propagation'
    remedy: cert-manager must itself reach the challenge's URL on port 80. Check that the name resolves to this cluster's ingress, from inside it too, and that the solver names the right ingress class.
    matches: ["Waiting for HTTP-01 challenge propagation: wrong status code '404', expected '200'"]
    rejects: ['Waiting on certificate issuance from order shop/web-1: "pending"']
  - program: cert-manager
    source: cert-manager/cert-manager, pkg/controller/acmechallenges/sync.go
    means: known
    pattern: 'Waiting for DNS-01 challenge propagation'
    remedy: The TXT record does not show at the zone's name servers. Check that the solver writes to the public zone, and that the cluster does not see a private one of the same name.
    matches: ['Waiting for DNS-01 challenge propagation: DNS record for "shop.example.org" not yet propagated']
    rejects: ['Error presenting challenge: AccessDenied']
  - program: an ACME server
    source: RFC 8555, section 6.7
    means: known
    pattern: 'urn:ietf:params:acme:error:rateLimited'
    remedy: The authority's rate limit is reached, and each new try counts against it. Do not delete the Certificate or its Secret; wait for the time that it names.
    matches: ['Failed to create Order: 429 urn:ietf:params:acme:error:rateLimited: too many certificates']
    rejects: ['urn:ietf:params:acme:error:unauthorized']
  - program: Sealed Secrets
    source: bitnami-labs/sealed-secrets, pkg/crypto/crypto.go
    means: known
    pattern: 'no key could decrypt secret'
    remedy: It was sealed with another cluster's key, or for another name or namespace. Seal it again with this cluster's certificate, or restore the old key.
    matches: ['Failed to unseal: no key could decrypt secret (password)']
    rejects: ['failed update: Resource "db" already exists and is not managed by SealedSecret']
  - program: Flux
    source: fluxcd/kustomize-controller, internal/controller/kustomization_controller.go
    means: known
    pattern: 'kustomization path not found'
    remedy: spec.path is not in the revision that the source fetched. Check the path, and the source's branch.
    matches: ['kustomization path not found: stat /tmp/kustomization-1/apps/prod: no such file or directory']
    rejects: ['Source artifact not found, retrying in 30s']
  - program: Karpenter
    source: aws/karpenter-provider-aws, pkg/controllers/nodeclass/subnet.go
    means: known
    pattern: '(?:Subnet|SecurityGroup)Selector did not match any'
    remedy: Nothing in the account has the tags that the class selects by, usually karpenter.sh/discovery with the cluster's name.
    matches: ['SubnetSelector did not match any Subnets']
    rejects: ['NodeClass not found on cluster']
  - program: Argo CD
    source: argoproj/argo-cd, docs/user-guide/auto_sync.md
    means: known
    pattern: 'one or more (?:objects failed to apply|synchronization tasks)'
    remedy: Argo CD does not repeat a failed sync of the same revision. Once the cause is mended, commit a change or start a sync yourself.
    matches: ['one or more synchronization tasks completed unsuccessfully']
    rejects: ['successfully synced (all tasks run)']
