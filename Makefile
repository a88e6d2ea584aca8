VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null)
LINT_VERSION := v(devel)
LINT ?= .tools/golangci-lint

.PHONY: build demo test lint test-cluster

build: ## write bin/podmend
	go build -ldflags='-s -w -X main.version=$(VERSION)' -o bin/podmend ./cmd/podmend

demo: build ## open the practice cluster
	bin/podmend demo

test: ## everything that needs no cluster
	go test -ldflags='-s -w' ./...

lint: $(LINT)
	$(LINT) run

test-cluster: build ## needs root on Linux: test/rig starts a real cluster
	PODMEND_BINARY=$(CURDIR)/bin/podmend go test -ldflags='-s -w' -tags cluster -count=1 -timeout 40m ./test/cluster/...

.tools/golangci-lint:
	GOBIN=$(CURDIR)/.tools go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(LINT_VERSION)
