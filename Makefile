VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null)
LDFLAGS := -s -w -X main.version=$(VERSION)
PLATFORMS ?= linux_amd64 linux_arm64 darwin_amd64 darwin_arm64
RELEASES ?= 1.25.3 1.29.4
# The first release, beside which make bench measures.
BASELINE := d885bea
LINT_VERSION := 2.12.2
GOLANGCI_LINT ?= .tools/lint/bin/golangci-lint
APIDIFF_VERSION := v0.0.0-20261211212107-2c960c75c82f
# Without symbols, linking takes a third of the time.
GO_TEST := go test -ldflags='-s -w'
CLUSTER_TEST := env PODMEND_BINARY=$(CURDIR)/bin/podmend $(GO_TEST) -tags cluster -count=1 -timeout 45m ./test/cluster

.PHONY: build demo gif test test-race test-cluster test-releases record lint apidiff bench bench-go dist help

build: ## write bin/podmend
	go build -ldflags='$(LDFLAGS)' -o bin/podmend ./cmd/podmend

demo: build ## open the practice cluster
	bin/podmend demo

gif: build ## record docs/demo.gif; needs vhs, ttyd, ffmpeg, Chromium, gifsicle, JetBrains Mono, and not root
	vhs demo.tape
	gifsicle --batch -O3 --lossy=40 docs/demo.gif

test: ## test everything that needs no cluster
	$(GO_TEST) ./...

test-race: ## the same under the race detector
	$(GO_TEST) -race -timeout 20m ./...

test-cluster: build ## test against real clusters from test/rig, or only RUN=pattern; needs root on Debian or Ubuntu
	$(if $(value RUN),$(CLUSTER_TEST) -v -run '$(value RUN)',test/cluster/lanes $(CLUSTER_TEST) -v)

test-releases: build ## stage the faults on older Kubernetes RELEASES, or only SCENE=pattern; RECORD=1 renews their recordings
	for release in $(RELEASES); do \
		RIG_KUBERNETES=$$release $(CLUSTER_TEST) -v -run 'EveryStagedFault/$(value SCENE)' $(if $(RECORD),-record) || exit; \
	done

record: build ## renew the recordings that the guides' tests replay, or only SCENE=pattern; needs what test-cluster does
	$(CLUSTER_TEST) -run '(EveryStagedFault|HostFromInside)/$(value SCENE)' -record

lint: $(GOLANGCI_LINT) ## check style and the direction of imports
	GOLANGCI_LINT_CACHE=$(CURDIR)/.tools/lint-cache $(GOLANGCI_LINT) run

apidiff: .tools/apidiff/apidiff ## check that probes, guides, views and tui still offer what was released
	.ci/apidiff $(CURDIR)/$< $(APIDIFF)

bench: build .tools/k9s/bin/k9s .tools/baseline/podmend ## measure podmend beside k9s and BASELINE; needs root, micromamba and 30 minutes
	go run ./test/bench $(BENCH)

bench-go: ## time diagnosis, filtering and drawing in memory
	$(GO_TEST) -p 1 -run '^$$' -bench . ./internal/triage ./tui

dist: ## write archives, .deb packages, a krew manifest and checksums to dist/
	rm -rf dist
	for platform in $(PLATFORMS); do \
		CGO_ENABLED=0 GOOS=$${platform%_*} GOARCH=$${platform#*_} \
			go build -trimpath -ldflags='$(LDFLAGS)' -o dist/build/$$platform/podmend ./cmd/podmend || exit; \
	done
	.ci/package $(or $(VERSION),unknown) dist/build dist

help: ## list these targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / {printf "%-14s %s\n", $$1, $$2}' Makefile

.tools/lint/bin/golangci-lint:
	if command -v micromamba >/dev/null; then \
		micromamba create -y -q -p $(CURDIR)/.tools/lint -c conda-forge golangci-lint=$(LINT_VERSION); \
	else \
		GOBIN=$(CURDIR)/.tools/lint/bin go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v$(LINT_VERSION); \
	fi

.tools/apidiff/apidiff:
	GOBIN=$(CURDIR)/.tools/apidiff go install golang.org/x/exp/cmd/apidiff@$(APIDIFF_VERSION)

.tools/k9s/bin/k9s:
	micromamba create -y -q -p $(CURDIR)/.tools/k9s -c conda-forge k9s=0.50.18

.tools/baseline/podmend:
	mkdir -p .tools/baseline/source
	git archive $(BASELINE) | tar -x -C .tools/baseline/source
	go build -C .tools/baseline/source -ldflags='-s -w' -o ../podmend ./cmd/podmend
	rm -r .tools/baseline/source
