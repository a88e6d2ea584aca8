version: "2"

run:
  build-tags: [cluster]
  timeout: 20m

formatters:
  enable: [gofmt]

linters:
  default: standard
  enable: [copyloopvar, depguard, errorlint, intrange, lll, misspell, nilerr, nolintlint, unconvert, usestdlibvars]
  exclusions:
    presets: [std-error-handling]
    rules:
      - {path: '_test\.go$', linters: [lll]}
  settings:
    lll:
      line-length: 140
      tab-width: 4
    # Imports run one way: finding, text, fieldpath <- cluster, vendors <- probes, fixes <- guides <- triage, views <- tui <- cmd.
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
            - github.com/podmend/podmend/internal/text
            - github.com/podmend/podmend/internal/vendors
          deny:
            - {pkg: github.com/podmend/podmend, desc: a view of a cluster knows nothing of diagnosis}
        text-and-fieldpath:
          files: ["**/internal/text/**/*.go", "**/internal/fieldpath/**/*.go", "**/internal/fieldpath/*.go", "!$test"]
          list-mode: lax
          allow:
            - github.com/podmend/podmend/internal/fieldpath
            - github.com/podmend/podmend/internal/finding
            - github.com/podmend/podmend/internal/text
          deny:
            - {pkg: github.com/podmend/podmend, desc: every layer builds on these}
        vendors:
          files: ["**/internal/vendors/**/*.go", "**/internal/vendors/*.go", "!$test"]
          list-mode: lax
          allow:
            - github.com/podmend/podmend/internal/cluster$
            - github.com/podmend/podmend/internal/fieldpath
            - github.com/podmend/podmend/internal/finding
            - github.com/podmend/podmend/internal/text
            - github.com/podmend/podmend/internal/vendors
          deny:
            - {pkg: github.com/podmend/podmend, desc: knowledge of other software neither diagnoses nor fixes}
        exec:
          files: ["$all", "!**/tui/shell.go", "!**/internal/cluster/active/*.go", "!$test"]
          deny:
            - {pkg: github.com/podmend/podmend/internal/cluster/exec, desc: a session runs only where fixes.Runner has admitted it}
        active:
          files: ["$all", "!**/internal/fixes/checks.go", "!$test"]
          deny:
            - {pkg: github.com/podmend/podmend/internal/cluster/active, desc: a check runs only once fixes.Runner has its confirmation}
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
        planners:
          files: ["**/internal/fixes/*/*.go", "**/internal/fixes/*/**/*.go", "!$test"]
          deny:
            - {pkg: github.com/podmend/podmend/internal/fixes$, desc: the fix path builds on plans and planners}
            - {pkg: k8s.io/client-go/dynamic, desc: only the fix path writes}
            - {pkg: k8s.io/client-go/kubernetes$, desc: only the fix path writes}
            - {pkg: k8s.io/client-go/rest, desc: only the fix path writes}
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
        below-front-ends:
          files: ["**/probes/*.go", "**/guides/*.go", "**/internal/fixes/**/*.go", "**/internal/fixes/*.go", "**/internal/triage/*.go", "!$test"]
          deny:
            - {pkg: github.com/podmend/podmend/internal/cli, desc: the commands build on the engine}
            - {pkg: github.com/podmend/podmend/internal/ui, desc: the screens build on the engine}
            - {pkg: github.com/podmend/podmend/internal/simcluster, desc: the engine must not know the practice cluster}
        below-tui:
          files: ["**/probes/*.go", "**/guides/*.go", "**/views/*.go", "**/internal/**/*.go", "!$test"]
          deny:
            - {pkg: github.com/podmend/podmend/tui, desc: only cmd starts the UI}
            - {pkg: github.com/charmbracelet/bubbletea, desc: no Bubble Tea type leaves tui}
