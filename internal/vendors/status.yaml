# The words in which controllers report on their custom resources, whoever wrote them.
# Each pattern is matched against lower-case words: ReconcileFailed and RECONCILE_FAILED both read "reconcile failed".

# What a reason, a message or a phase can say.
failure: >-
  \b(fail(s|ed|ing|ure|ures)?|err|error(s|ed)?|exception|invalid\w*|reject\w*|denied|forbidden|unauthori[sz]ed|unauthenticated|unable|cannot|
  (can|couldn|won) t|couldnt|could not|refused|time ?out|timed ?out|exceed(s|ed)|exhausted|degraded|unhealthy|broken|fatal|critical|crash\w*|back ?off|
  stalled|stuck|terminal|aborted|expired|revoked|conflict\w*|unsupported|misconfig\w*|mismatch\w*|violat\w*|non ?compliant|unreachable|
  unrecoverable|irrecoverable|corrupt\w*|fault(y|ed)|insufficient|malformed|bad|illegal|incompatible|incorrect|unsatisf\w*|unresolv\w*|
  unschedulable|unsuccessful\w*|unexpected|lost|red|oom ?killed|already exists|no matching|not (supported|allowed|permitted|valid|compliant|set|accepted))\b
# The same words, where they say that all is well or name a setting.
noFailure: >-
  \b((no|not|non|without|zero|0|never) (\w+ )?(err|errors?|fail\w*|conflict\w*|degraded|violations?|problems?|expired|stalled|unhealthy|invalid)|
  error free|fail ?(over|safe)|failure (domains?|policy|threshold)|red hat)\b
# Something is not there or not ready, which may be a fault or only a moment.
lack: >-
  \b(not|no|none|missing|unavailable|unready|unbound|offline|down|disconnected|blocked|warn|warning|partial(ly)?|out of sync|inconclusive|impaired)\b
progress: >-
  \b(progress(ing)?|pending|waiting|awaiting|queued|new|init|starting|started|restarting|setting up|setup|being|ongoing|yet|yellow|
  (creat|initiali[sz]|provision|reconcil|updat|upgrad|install|deploy|apply|configur|bootstrapp|prepar|process|build|scal|resiz|migrat|restor|
  recover|roll|sync|synchroni[sz]|issu|renew|validat|verify|check|modify|launch|schedul|connect|attach|bind|import|clon|rebalanc|delet|
  terminat|stopp|drain|paus|resum|promot|finaliz|download|upload|join|load)ing)\b
rest: '\b(paused|suspended|hibernat\w+|stopped|halted|disabled|standby|sleeping|inactive|idle|cancell?ed|terminated|skipped|scaled (down|to zero)|powered ?off|shut ?down|unmanaged|unused|dry run)\b'
# The words for rest that speak of the whole resource, whichever field holds them. The others may only say that a feature is off.
halt: '\b(paused|suspended|hibernat\w+|stopped|halted)\b'
finished: '\b(succeeded|successful|completed?|finished|done)\b'
well: >-
  \b(ready|healthy|running|available|active|success|bound|synced|in sync|up to date|deployed|installed|ok|green|established|online|up|valid|
  accepted|compliant|provisioned|reconciled|created|applied|configured|initiali[sz]ed|connected|attached|current|stable|passed|normal)\b

# The reasons of events that end a run of warnings, beside those that say well or finished.
done: '\b(successfully|ensured|updated|allocated|assigned|changed|unsealed|issued|deleted|saw completed)\b'
# A message that only passes on the trouble of what the resource runs or waits for.
secondhand: >-
  \b(time ?out|timed ?out|deadline|not (yet )?(ready|available|healthy|running)|unready|unavailable|unhealthy|degraded|health check|crash\w*|
  back ?off|pods?|replicas?|instances?|members?|waiting|dependen\w+|hooks?|job|child|steps?|tasks?|exit(ed| code)|containers?|analysis|metric|certificate request|order|red|failing over)\b

# Types of conditions. One that names a failure is bad when True, as these are too.
badWhenTrue: '^(not (ready|available|healthy|synced|reconciled)|unready|unavailable|non structural schema)$|\b(missing|not found|problems?|pressure)$'
# The condition that sums up the others.
summary: '^(ready|available|healthy|succeeded|successful|established)$'
# Other conditions that should come true.
goal: '\b(ready|available|healthy|synced|synchroni[sz]ed|up to date|updated|reconciled|programmed|deployed|installed|released|applied|provisioned|adopted|initiali[sz]ed)$'
# Conditions that give a controller's decision, so that False is final.
decision: '^((names )?accepted|admitted|resolved refs|valid|validated|compliant|reconcile success)$|\b(validation|reconcile|reconciliation) succeeded$'
# Conditions that are True while work goes on.
busy: '^(reconciling|progressing|issuing|creating|provisioning|updating|upgrading|installing|initiali[sz]ing|pending)$'

# Fields of a status.
stateField: '(^| )(phase|state|status|health|result|outcome|compliant|compliance)$'
errorField: '(^| )(err|error|errors|failure)( (msg|message|messages|reason|description|details))?$'
messageField: '(^| )(message|msg|reason|description|details)$'
readyField: '^(ready|healthy|available|ready to use)$'
endField: '^(finished at|completed at|stopped at|(completion|end|finish) time(stamp)?)$'
# Fields that tell of the past or of a wish, and not of how things are.
pastField: '^(desired|target|previous|prev|old|expected)\b|^last (?:\w+ )*(status|state|phase|result|run|attempt|operation)$|\b(history|measurements|events|logs?|template|spec)$'

# Fields of a spec that hold someone else's settings or objects, whose references are not the resource's own.
opaqueField: '(^| )(values|template|templates|patch|patches|manifest|manifests|config|raw|json|schema|encrypted data|string data)$'
# Fields of a spec, and the ends of annotations, that tell a controller to leave a resource alone.
pauseField: '^(suspend|suspended|pause|paused|hibernate|hibernated|stopped|shutdown)$'
pauseAnnotation: '/(paused?|pause-reconciliation|reconcile-paused|suspend|skip-reconcile)$'

# Kinds that make a Secret, where they name it, and kinds that make one of their own name.
secretMaker: '\b(certificate|secret|credentials?|token|password)$'
secretFields: [spec.secretName, spec.target.name, spec.destination.name, spec.targetSecretName, spec.managedSecretReference.secretName, spec.output.secret.name]
connectionSecretFields: [spec.writeConnectionSecretToRef.name]
namesakeSecretMaker: '\bsecret$'

# Kinds that hold a scanner's results or a controller's bookkeeping. They come by the thousand, and tell nothing of health.
reportKind: '\b(reports?|report change request|update request|scan result|check result|sbom\w*( \w+)*|vulnerability( \w+)+|revision|lease|events?|metrics)$'

# Kinds that stand for a storage system as a whole.
storageKind: '(Cluster|Backend|BackendConfig)$'

# Words in an API group that name no product.
commonGroupWords: [io, com, org, net, dev, sh, co, ai, app, apps, api, k8s, x-k8s, kubernetes, cluster, cloud, core, config, infrastructure, networking,
  network, security, storage, monitoring, policy, operator, operators, crd, extensions, gateway, github, google, aws, azure, services, toolkit, example, test]
# What controllers' workloads are called.
controllerName: 'operator|controller|manager|reconciler|provider'

# Warning events that come and go in a healthy cluster: a pattern on "Reason: message".
routineWarning: >-
  (?i)the object has been modified|Operation cannot be fulfilled|deprecat|being terminated|
  ^(FailedToUpdateEndpoint\w*|FailedToCreateEndpoint|PolicyViolation|PolicyError|FailedValidation\w*Audit|TopologyAwareHintsDisabled|ClusterIPNotAllocated|
  UnexpectedJob|MissingJob|TooManyMissedTimes|MissSchedule|DisruptionBlocked|Unconsolidatable|ClaimMisbound|VolumeMismatch|FailedDaemonPod|RecreatingFailedPod):
