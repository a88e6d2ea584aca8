VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null)
LINT_VERSION := 2.12.2
LINT ?= .tools/bin/golangci-lint
# Without symbols, linking takes a third of the time.
GO_TEST := go test -ldflags='-s -w'

.PHONY: build demo test test-race test-cluster lint help

build: ## write bin/podmend
	go build -ldflags='-s -w -X main.version=$(VERSION)' -o bin/podmend ./cmd/podmend

demo: build ## open the practice cluster
	bin/podmend demo

test: ## test everything that needs no cluster
	$(GO_TEST) ./...

test-race: ## the same under the race detector
	$(GO_TEST) -race -timeout 20m ./...

test-cluster: build ## test against a real cluster from test/rig; needs root on Debian or Ubuntu
	PODMEND_BINARY=$(CURDIR)/bin/podmend $(GO_TEST) -tags cluster -count=1 -timeout 60m -v ./test/cluster/...

lint: $(LINT) ## check style and the direction of imports
	$(LINT) run

help: ## list these targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / {printf "%-14s %s\n", $$1, $$2}' Makefile

.tools/bin/golangci-lint:
	if command -v micromamba >/dev/null; then \
		micromamba create -y -q -p $(CURDIR)/.tools -c conda-forge golangci-lint=$(LINT_VERSION); \
	else \
		GOBIN=$(CURDIR)/.tools/bin go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v$(LINT_VERSION); \
	fi
