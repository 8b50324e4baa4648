# Every target fetches what it needs into the user's cache; only Go must be there.
TESTFLAGS ?=
FETCH := go run ./internal/tools/fetch

.PHONY: help takeover plans lifecycles conformance chaos build test unit e2e linked bench lint generate verify demo

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z0-9-]+:.*## / { printf "  %-10s %s\n", $$1, $$2 }' $(MAKEFILE_LIST)

build: ## Build bin/pontoon
	go build -o bin/pontoon ./cmd/pontoon

test: unit e2e linked ## Run every test

unit: ## Test the packages
	go test -timeout 20m $(TESTFLAGS) $$(go list ./... | grep -v '/pontoon/test/')

e2e: build ## Test the binary in sandboxes; TESTFLAGS='-run Name' picks tests
	PONTOON_BIN="$(CURDIR)/bin/pontoon" go test -timeout 25m -count=1 -p 1 -parallel 8 $(TESTFLAGS) ./test/...

linked: ## Test the example that links a provider, which is a module of its own
	cd examples/linked && go test -timeout 10m $(TESTFLAGS) .

lifecycles: build ## Install every Google kind, and take each fixture through its whole life
	PONTOON_BIN="$(CURDIR)/bin/pontoon" go test -timeout 25m -count=1 -parallel 8 ./test/e2e -run 'Lifecycle|Samples' -all-kinds

SEEDS ?= 1,2,3,4,5
chaos: build ## Kill and fail everything under 200 objects, once for each of SEEDS
	PONTOON_BIN="$(CURDIR)/bin/pontoon" go test -timeout 60m -count=1 -v ./test/chaos -seeds=$(SEEDS)

bench: build ## Measure against bare provider calls and OpenTofu; SIZES=1000,10000 sets the topics
	PONTOON_BIN="$(CURDIR)/bin/pontoon" go test -timeout 2h -run '^$$' -bench . -benchtime 1x ./test/bench

SAMPLES ?= .
conformance: build ## Take Config Connector's samples in CORPUS through a sandbox; SAMPLES=regexp picks some
	PONTOON_BIN="$(CURDIR)/bin/pontoon" go test -timeout 40m -count=1 -v ./test/conformance -samples='$(SAMPLES)' $(TESTFLAGS)

.PHONY: scaffold-coverage
scaffold-coverage: ## Scaffold every type of google, azurerm and aws, and validate the CRDs
	go test -timeout 30m -count=1 -v ./internal/scaffold -run LargeProviders -large-providers

plans: build ## Hold plan and export against apply, over the samples in CORPUS; SAMPLES=regexp picks some
	PONTOON_BIN="$(CURDIR)/bin/pontoon" go test -timeout 60m -count=1 -v ./test/cli -run Corpus -samples='$(SAMPLES)'

takeover: build ## Kill a take-over from Config Connector after each of its writes
	PONTOON_BIN="$(CURDIR)/bin/pontoon" go test -timeout 30m -count=1 ./test/ops -run MovingIn -writes-per-run=1

lint: ## Run the linters
	linter=$$($(FETCH) golangci-lint) && "$$linter" run

generate: ## Write the generated files
	go generate ./...

verify: generate ## Fail if generated files or go.mod differ from what is committed
	go mod tidy -diff
	@git status --short | awk '{ print } END { exit NR > 0 }'

demo: build ## Create resources in a sandbox, tamper with one and watch the repair
	scripts/demo.sh bin/pontoon
