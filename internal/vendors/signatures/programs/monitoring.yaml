# Prometheus, Loki, Grafana, Fluent Bit and the OpenTelemetry Collector.
signatures:
  - program: Prometheus
    source: the strings of Prometheus
    means: data-locked
    pattern: 'lock DB directory: resource temporarily unavailable'
    remedy: >-
      Another Prometheus has this folder open, usually the old pod of a rolling update. Use the Recreate strategy or a StatefulSet;
      turning the lock off lets both write and ruins the data.
    matches: ['level=error err="opening storage failed: lock DB directory: resource temporarily unavailable"']
    rejects: ['level=warn msg="A lockfile from a previous execution already existed. It was replaced"']
  - program: Prometheus
    source: the strings of Prometheus
    means: data-corrupt
    pattern: 'opening storage failed: .*(?:segments are not sequential|corruption in segment|invalid magic number|out of sequence m-mapped chunk)'
    remedy: >-
      Files of the database are damaged, often by a full disk or NFS. Snapshot the volume and move aside only what the message names;
      losing the write-ahead log costs the last few hours.
    matches: ['level=error err="opening storage failed: get segment range: segments are not sequential"']
    rejects: ['level=info msg="WAL segment loaded" segment=12 maxSegment=14']
  - program: Prometheus
    source: the strings of Prometheus
    means: config-invalid
    pattern: 'Error loading config \(--config\.file=(?P<file>[^)]+)\)(?:.*?line (?P<lineNumber>\d+): (?:field (?P<key>\S+) not found)?)?'
    unless: 'no such file|permission denied'
    remedy: The rest of the line says what is wrong. Correct the file, and check it with promtool before the next rollout.
    matches:
      - >-
        level=error msg="Error loading config (--config.file=/etc/prometheus/prometheus.yml)" err="parsing YAML file: yaml: line 9: did
        not find expected key"
    rejects: ['level=info msg="Completed loading of configuration file" filename=/etc/prometheus/prometheus.yml']
  - program: Prometheus
    source: the strings of Prometheus
    means: config-invalid
    pattern: 'error loading rules, previous rule set restored|msg="loading groups failed"'
    remedy: One rule file is invalid, and no rule changes load until it is corrected. The error names the file and the rule.
    matches:
      - 'level=error component="rule manager" msg="loading groups failed" err="/etc/rules/shop.yml: 5:11: could not parse expression"'
    rejects: ['level=info component="rule manager" msg="Starting rule manager..."']
  - program: Loki
    source: loki pkg/loki/validation.go
    means: config-invalid
    pattern: 'CONFIG ERROR: .* is required to store Structured Metadata'
    remedy: >-
      Loki 3 needs schema v13 with the tsdb index for this. Turn allow_structured_metadata off, then add a new schema period with a future
      date; editing the old one makes its logs unreadable.
    matches:
      - 'CONFIG ERROR: schema v13 is required to store Structured Metadata and use native OTLP ingestion, your schema version is v11.'
    rejects: ['level=info msg="Loki started"']
  - program: Loki
    source: loki pkg/loki/validation.go
    means: setting-missing
    pattern: 'CONFIG ERROR: .* set .(?P<key>path_prefix):. in the .common:. section'
    remedy: Set path_prefix in the common section to a folder on a volume that can be written.
    matches:
      - >-
        CONFIG ERROR: `compactor:` `working_directory:` is empty, please set a valid directory or set `path_prefix:` in the `common:`
        section
    rejects: ['path_prefix: /var/loki']
  - program: Loki
    source: loki pkg/validation/validate.go
    means: server-refuses
    pattern: 'Ingestion rate limit exceeded for user|Maximum active stream limit exceeded|Per stream rate limit exceeded'
    remedy: Loki turns logs away at one of its limits. Raise it in limits_config, or send less and drop labels that have many values.
    matches:
      - 'server returned HTTP status 429 Too Many Requests (429): Ingestion rate limit exceeded for user fake (limit: 4194304 bytes/sec)'
    rejects: ['level=info msg="flushing stream" user=fake']
  - program: Loki, Mimir and Tempo
    source: an excerpt of their ring's source
    means: membership
    pattern: 'too many unhealthy instances in the ring'
    remedy: >-
      The ring lists members that are gone, or has fewer than the replication factor needs. Forget the dead ones on the ring's page; a
      single replica needs a factor of 1.
    matches: ['level=error msg="failed to write to ingester" err="too many unhealthy instances in the ring"']
    rejects: ['level=info msg="instance not found in the ring" ring=ingester']
  - program: Grafana
    source: grafana pkg/services/provisioning/datasources/datasources.go
    means: config-invalid
    pattern: 'Only one datasource per organization can be marked as default'
    remedy: Two provisioned data sources have isDefault, often from two charts' ConfigMaps that the sidecar collects. Leave it on one.
    matches:
      - 'Datasource provisioning error: datasource.yaml config is invalid. Only one datasource per organization can be marked as default'
    rejects: ['logger=provisioning.datasources level=info msg="inserting datasource from configuration" name=Prometheus']
  - program: Fluent Bit
    source: an excerpt of its source
    means: config-invalid
    pattern: '\[config\] \S+: unknown configuration property ''(?P<key>[^'']+)'''
    remedy: This version of the plugin has no such property; the line lists those that it has. Correct the section.
    matches:
      - >-
        [2026/03/01 10:00:00] [error] [config] tail: unknown configuration property 'parsers'. The following properties are allowed: path,
        db
    rejects: ['[2026/03/01 10:00:00] [ info] [input:tail:tail.0] initializing']
  - program: jemalloc
    source: an excerpt of its source
    means: kernel
    pattern: '<jemalloc>: Unsupported system page size'
    remedy: >-
      The image was built for smaller memory pages than this node's kernel uses, as on some ARM machines. Use a build for large pages, or
      a kernel with 4 KiB pages.
    matches: ['<jemalloc>: Unsupported system page size']
    rejects: ['<jemalloc>: MADV_DONTNEED does not work (memset will be used instead)']
  - program: the OpenTelemetry Collector
    source: opentelemetry-collector otelcol/internal/configunmarshaler/configs.go
    means: config-invalid
    pattern: 'unknown type: \\?"(?P<key>\w+)\\?" for id: |the (?P<key>logging) exporter has been deprecated, use the debug exporter'
    remedy: This distribution or version has no such component. Use the contrib image, or the component that replaced it.
    matches: ['error decoding ''exporters'': unknown type: "loki" for id: "loki" (valid values: [debug otlp otlphttp])']
    rejects: ['info Everything is ready. Begin running and processing data.']
  - program: the OpenTelemetry Collector
    source: opentelemetry-collector otelcol/internal/configunmarshaler/configs.go
    means: config-invalid
    pattern: 'error reading configuration for \\?"(?P<key>[\w/-]+)\\?": '
    remedy: That component's settings do not suit this version; the lines below list the keys. Check the release notes for renamed ones.
    matches: ['error decoding ''receivers'': error reading configuration for "otlp": decoding failed due to the following error(s):']
    rejects: ['info Starting GRPC server {"kind": "receiver", "name": "otlp"}']
  - program: the OpenTelemetry Collector
    source: opentelemetry-collector otelcol/config.go
    means: config-invalid
    pattern: 'references (?:receiver|processor|exporter|extension) \\?"(?P<key>[\w/-]+)\\?" which is not configured'
    remedy: The service section names a component that is not defined above it. Define it, or take it out of the pipeline.
    matches: ['Error: invalid configuration: service::pipelines::traces: references exporter "otlp/tempo" which is not configured']
    rejects: ['info Extension is starting... {"kind": "extension", "name": "health_check"}']
