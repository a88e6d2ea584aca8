version: "2"

run:
  build-tags: [cluster]
  timeout: 20m

formatters:
  enable: [gofmt]

linters:
  default: standard
  enable: [copyloopvar, depguard, errorlint, intrange, misspell, nilerr, nolintlint, unconvert, usestdlibvars]
  exclusions:
    presets: [std-error-handling]
  settings:
    # Imports run one way: finding, cluster <- probes, fixes <- guides <- triage, views <- tui <- cmd.
    depguard:
      rules:
        finding:
          files: ["**/internal/finding/*.go", "!$test"]
          list-mode: strict
          allow: [$gostd]
        cluster:
          files: ["**/internal/cluster/**/*.go", "**/internal/cluster/*.go", "!$test"]
          list-mode: lax
          allow:
            - github.com/podmend/podmend/internal/cluster
            - github.com/podmend/podmend/internal/finding
            - github.com/podmend/podmend/internal/redact
          deny:
            - {pkg: github.com/podmend/podmend, desc: a view of a cluster knows nothing of diagnosis}
        probes:
          files: ["**/probes/*.go", "!$test"]
          deny:
            - {pkg: github.com/podmend/podmend/internal/fixes, desc: a probe only reads}
            - {pkg: k8s.io/client-go/rest, desc: a probe reads a View and nothing else}
        below-guides:
          files: ["**/probes/*.go", "**/internal/fixes/**/*.go", "**/internal/fixes/*.go", "!$test"]
          deny:
            - {pkg: github.com/podmend/podmend/guides, desc: guides build on probes and fixes}
        fixes:
          files: ["**/internal/fixes/**/*.go", "**/internal/fixes/*.go", "!$test"]
          deny:
            - {pkg: github.com/podmend/podmend/probes, desc: a fix does not diagnose}
        below-triage:
          files: ["**/probes/*.go", "**/guides/*.go", "**/internal/fixes/**/*.go", "**/internal/fixes/*.go", "!$test"]
          deny:
            - {pkg: github.com/podmend/podmend/internal/triage, desc: triage runs the guides}
            - {pkg: github.com/podmend/podmend/internal/labs, desc: a diagnosis must not know the labs}
            - {pkg: github.com/podmend/podmend/views, desc: nothing below the screens draws}
        triage:
          files: ["**/internal/triage/*.go", "!$test"]
          deny:
            - {pkg: github.com/podmend/podmend/views, desc: triage does not draw}
            - {pkg: github.com/podmend/podmend/internal/labs, desc: a diagnosis must not know the labs}
        views:
          files: ["**/views/*.go", "!$test"]
          deny:
            - {pkg: k8s.io/client-go, desc: a view turns data into a string}
            - {pkg: github.com/podmend/podmend/internal/cluster/live, desc: a view does no I/O}
        below-tui:
          files: ["**/probes/*.go", "**/guides/*.go", "**/views/*.go", "**/internal/**/*.go", "!$test"]
          deny:
            - {pkg: github.com/podmend/podmend/tui, desc: only cmd starts the UI}
            - {pkg: github.com/charmbracelet/bubbletea, desc: no Bubble Tea type leaves tui}
