version: 1
id: job
title: A Job has failed
kinds: [Job]
symptoms: [BackoffLimitExceeded, DeadlineExceeded, Job has reached the specified backoff limit]
ask: "Has the Job failed?"
when: {probe: job-failed}
steps:
  - {ask: "Does it say why it gave up?", probe: job-failed, cases: {deadline: {cause: job-deadline}}}
  - {ask: "Do its pods show why?", probe: job-failed, yes: {follow: true}}
  - {yes: {cause: job-failed}}

causes:
  job-failed:
    title: A Job has failed
    fallback: true
    summary: "Job $name has failed[[: $message]]"
    explain: Its pods failed more often than its backoffLimit allows, or in a way that its podFailurePolicy makes final, so it has stopped trying.
    confidence: confirmed
    subject: object
    next:
      - "Read what its pods said, if any are left: `$kubectl logs job/$name`"
      - "Mend the cause first: a rerun uses the same spec."
    fixes: [{id: rerun-job}]
  job-failed/pod:
    summary: "Job $name has failed with exit code $exit[[: $line]]"
    confidence: confirmed
    subject: suspect
    details: {container: $container, exitCode: $exit, line: $line}

  job-deadline:
    title: A Job ran out of time
    summary: "Job $name was stopped at its deadline[[ of ${deadline}s]]"
    explain: activeDeadlineSeconds bounds the whole Job, with all its retries and the time that its pods spend waiting to start.
    confidence: confirmed
    subject: object
    next:
      - "Find out whether it was slow or never began: `$kubectl describe job $name`"
    fixes:
      - id: rerun-job
        planner: rerun-job
        title: Run it again, with a longer deadline
        inputs: [{name: deadline, default: $longer, type: integer, help: seconds}]
        edits: [{path: spec.activeDeadlineSeconds, input: deadline}]
