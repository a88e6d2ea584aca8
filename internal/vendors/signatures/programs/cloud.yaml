# The identities that AWS, Google Cloud and Azure give to pods.
signatures:
  - program: AWS STS
    source: as public repositories and reports quote it
    means: cloud-identity
    pattern: 'Not authorized to perform sts:AssumeRoleWithWebIdentity'
    remedy: >-
      The role does not exist, or its trust policy does not name this cluster's issuer, namespace and ServiceAccount. Compare it with the
      role-arn annotation.
    matches:
      - 'WebIdentityErr: failed to retrieve credentials caused by: AccessDenied: Not authorized to perform sts:AssumeRoleWithWebIdentity'
    rejects: ['Assuming role arn:aws:iam::111122223333:role/shop with web identity']
  - program: AWS STS
    source: AWS's knowledge centre, on errors of roles for service accounts
    means: cloud-identity
    pattern: 'No OpenIDConnect provider found in your account'
    remedy: >-
      The cluster's issuer is not registered in the role's account, as happens when a cluster is rebuilt. Create the IAM OIDC provider,
      and name it in the trust policy.
    matches: ['InvalidIdentityToken: No OpenIDConnect provider found in your account for https://oidc.eks.eu-west-1.amazonaws.com/id/1F']
    rejects: ['using OpenIDConnect provider https://login.example.com']
  - program: AWS STS
    source: AWS's knowledge centre, on errors of roles for service accounts
    means: cloud-identity
    pattern: 'AssumeRoleWithWebIdentity.*Request ARN is invalid'
    remedy: The role-arn annotation of the ServiceAccount is malformed. Correct it, then replace the pods.
    matches: ['An error occurred (ValidationError) when calling the AssumeRoleWithWebIdentity operation: Request ARN is invalid']
    rejects: ['calling AssumeRoleWithWebIdentity for arn:aws:iam::111122223333:role/shop']
  - program: AWS IAM
    source: the IAM user guide, Troubleshooting access denied error messages
    means: cloud-identity
    pattern: 'assumed-role/[^/\s]+/i-[0-9a-f]+ is not authorized to perform'
    remedy: >-
      The call was made with the node's role, so the pod has none of its own. Give its ServiceAccount a role by annotation or Pod Identity
      association, then replace the pods.
    matches:
      - >-
        AccessDenied: User: arn:aws:sts::111122223333:assumed-role/nodes/i-0a1b2c3d4e5f60718 is not authorized to perform:
        sqs:ReceiveMessage
    rejects: ['caller is arn:aws:sts::111122223333:assumed-role/nodes/i-0a1b2c3d4e5f60718']
  - program: AWS IAM
    source: the IAM user guide, Troubleshooting access denied error messages
    means: cloud-identity
    pattern: 'arn:aws\S* is not authorized to perform: .*with an explicit deny'
    remedy: >-
      A policy forbids this action outright, and granting more to the role does not help. The end of the message says which kind of policy
      to change.
    matches:
      - >-
        User: arn:aws:sts::111122223333:assumed-role/shop/1 is not authorized to perform: sns:Publish with an explicit deny in a service
        control policy
    rejects: ['policy simulation: no explicit deny']
  - program: AWS IAM
    source: the IAM user guide, Troubleshooting access denied error messages
    means: cloud-identity
    pattern: 'arn:aws\S* is not authorized to perform:? [\w-]+:\w+'
    remedy: >-
      The pod has an identity, but no policy allows it this action on this resource. Add the action that the message names to that role.
    matches:
      - >-
        AccessDeniedException: User: arn:aws:sts::111122223333:assumed-role/shop/1 is not authorized to perform:
        secretsmanager:GetSecretValue
    rejects: ['user alice is not authorized to perform this action']
  - program: the AWS SDKs
    source: botocore exceptions.py; aws-sdk-go chain_provider.go; the credential chains of the SDKs for Java, JavaScript and Go
    means: cloud-identity
    pattern: 'Unable to locate credentials|NoCredentialProviders: no valid providers in chain|no EC2 IMDS role found|Unable to load credentials from any of the providers|Could not load credentials from any providers'
    remedy: >-
      The pod was given no AWS identity. Give its ServiceAccount a role by annotation or Pod Identity association, then replace the pods,
      since credentials are added only when a pod is made.
    matches:
      - 'botocore.exceptions.NoCredentialsError: Unable to locate credentials'
      - 'failed to refresh cached credentials, no EC2 IMDS role found, operation error ec2imds: GetMetadata, canceled'
      - 'CredentialsProviderError: Could not load credentials from any providers'
    rejects: ['Found credentials from IAM Role: shop']
  - program: the AWS SDKs
    source: botocore utils.py; aws-sdk-go-v2, in the strings of Traefik
    means: cloud-identity
    pattern: 'Unsupported host ''169\.254\.170\.23''|169\.254\.170\.23\\?", only loopback'
    remedy: The image's AWS SDK is too old for EKS Pod Identity. Update the SDK, or give the role through the ServiceAccount's annotation.
    matches:
      - "ValueError: Unsupported host '169.254.170.23'.  Can only retrieve metadata from these hosts: 169.254.170.2, localhost, 127.0.0.1"
    rejects: ['AWS_CONTAINER_CREDENTIALS_FULL_URI=http://169.254.170.23/v1/credentials']
  - program: the AWS SDKs
    source: botocore exceptions.py; aws-sdk-go-v2, in the strings of Traefik
    means: setting-missing
    pattern: 'NoRegionError: You must specify a region|Invalid Configuration: Missing Region'
    remedy: Set AWS_REGION on the container, and AWS_DEFAULT_REGION for Python.
    matches: ['botocore.exceptions.NoRegionError: You must specify a region.']
    rejects: ['using region eu-west-1']
  - program: AWS and MinIO
    source: the strings of MinIO of January 2025
    means: cloud-identity
    pattern: 'The security token included in the request is (?:invalid|expired)'
    remedy: >-
      The credentials are wrong or have run out. Keys in the pod's variables win over its role, so remove old ones or renew them and
      replace the pods.
    matches: ['InvalidClientTokenId: The security token included in the request is invalid.']
    rejects: ['refreshing security token']
  - program: Google Cloud IAM
    source: Google's guide to troubleshooting workload identity on GKE
    means: cloud-identity
    pattern: 'iam\.serviceAccounts\.getAccessToken\W* denied'
    remedy: >-
      The ServiceAccount may not act as the Google account in its annotation. Grant roles/iam.workloadIdentityUser on that account to this
      namespace and name.
    matches:
      - "Unable to generate access token; IAM returned 403 Forbidden: Permission 'iam.serviceAccounts.getAccessToken' denied on resource"
    rejects: ['granted iam.serviceAccounts.getAccessToken']
  - program: Google's APIs
    source: as public repositories and reports quote it
    means: cloud-identity
    pattern: 'Request had insufficient authentication scopes|ACCESS_TOKEN_SCOPE_INSUFFICIENT'
    remedy: >-
      The token's scopes exclude this API, whatever roles the account has; usually it is the node's token. Use workload identity, or a
      node pool with the cloud-platform scope.
    matches: ['rpc error: code = PermissionDenied desc = Request had insufficient authentication scopes.']
    rejects: ['requesting scopes [https://www.googleapis.com/auth/cloud-platform]']
  - program: Google's client libraries
    source: google-auth 2.58 _default.py; golang.org/x/oauth2, in the strings of Traefik
    means: cloud-identity
    pattern: 'Your default credentials were not found|google: could not find default credentials'
    remedy: >-
      The pod was given no Google identity. On GKE, check workload identity on the node pool and that no policy blocks the metadata
      server; elsewhere, set GOOGLE_APPLICATION_CREDENTIALS.
    matches: ['google.auth.exceptions.DefaultCredentialsError: Your default credentials were not found.']
    rejects: ['using application default credentials']
  - program: Google's client libraries
    source: google-auth 2.58 compute_engine/_metadata.py
    means: cloud-identity
    pattern: 'Failed to retrieve \S+ from the Google Compute Engine ?metadata service'
    remedy: >-
      The metadata server gave no token. Check the ServiceAccount's binding, the gke-metadata-server pod on this node, and that no
      NetworkPolicy blocks it.
    matches:
      - >-
        google.auth.exceptions.RefreshError: Failed to retrieve http://metadata.google.internal/computeMetadata/v1/ from the Google
        Compute Engine metadata service.
    rejects: ['Compute Engine Metadata server unavailable on attempt 1 of 3.']
  - program: Microsoft Entra ID
    source: azure-workload-identity docs/book/src/troubleshooting.md
    means: cloud-identity
    pattern: 'AADSTS70021\d?: No matching federated identity record found'
    remedy: >-
      The identity has no federated credential for this token. Its issuer must match the cluster's to the last slash, and its subject this
      namespace and ServiceAccount.
    matches: ['AADSTS70021: No matching federated identity record found for presented assertion.']
    rejects: ['using federated identity from /var/run/secrets/azure/tokens/azure-identity-token']
  - program: Microsoft Entra ID
    source: azure-workload-identity docs/book/src/troubleshooting.md
    means: cloud-identity
    pattern: 'AADSTS\d+: Request to External OIDC endpoint failed'
    remedy: Entra ID cannot read the cluster's issuer documents. Check that the issuer's URL and keys can be reached from the internet.
    matches: ['MsalServiceException: AADSTS90061: Request to External OIDC endpoint failed.']
    rejects: ['fetching OIDC endpoint metadata']
  - program: Azure's client libraries
    source: azure-identity 1.26 for Python
    means: cloud-identity
    pattern: 'WorkloadIdentityCredential authentication unavailable\. The workload options are not fully|DefaultAzureCredential(?: failed to retrieve a token|: failed to acquire a token)'
    unless: '(?i)\b(?:info|debug)\b'
    remedy: >-
      The pod was given no Azure identity that works. Label the pod azure.workload.identity/use, annotate its ServiceAccount with the
      client id, then replace the pods.
    matches: ['ClientAuthenticationError: DefaultAzureCredential failed to retrieve a token from the included credentials.']
    rejects: ['INFO DefaultAzureCredential acquired a token from WorkloadIdentityCredential']
  - program: Azure Resource Manager
    source: Microsoft's support article, Errors when mounting Azure disk volumes
    means: cloud-identity
    pattern: 'with object id \S+ does not have authorization to perform action'
    remedy: >-
      The identity works but has no role for this action. Assign one at the scope that the message names, and allow some minutes for it to
      apply.
    matches:
      - >-
        AuthorizationFailed: The client '1f' with object id '1f' does not have authorization to perform action
        'Microsoft.Network/dnsZones/read'
    rejects: ["authorized with object id '1f'"]
