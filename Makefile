# Every target fetches what it needs into the user's cache; only Go must be there.
TESTFLAGS ?=
SEEDS ?= 1,2,3,4,5
HISTORIES ?= 500000
SAMPLES ?= .
KINDS ?= .
SERVICES ?= all
IMAGE ?= ghcr.io/pontoon-dev/pontoon:v0.1.0
ARCH ?= $(shell go env GOARCH)
PUSH ?= false
BENCH ?= .
FETCH := go run ./internal/tools/fetch
TEST_BINARY := PONTOON_BIN="$(CURDIR)/bin/pontoon" go test -count=1

.PHONY: help build image demo test unit e2e linked race image-test lint generate verify
.PHONY: simulation lifecycles chaos outages conformance interruptions updates plans incident lists takeover aws scaffold-coverage bench

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z0-9-]+:.*## / { printf "  %-18s %s\n", $$1, $$2 }' $(MAKEFILE_LIST)

build: ## Build bin/pontoon
	go build -o bin/pontoon ./cmd/pontoon

image: ## Build dist/pontoon-image.tar; see docs/install.md for SERVICES, IMAGE, ARCH and PUSH
	go run ./scripts/image -image '$(IMAGE)' -services '$(SERVICES)' -arch '$(ARCH)' -push=$(PUSH)

demo: build ## Create resources in a sandbox, tamper with one and watch the repair
	scripts/demo.sh bin/pontoon

test: unit e2e linked ## Run the unit and end-to-end tests

unit: ## Test the packages
	go test -timeout 20m $(TESTFLAGS) $(filter-out $(shell go list -m)/test/%,$(shell go list ./...))

e2e: build ## Test the binary in sandboxes; TESTFLAGS='-run Name' picks tests
	$(TEST_BINARY) -timeout 25m -p 2 -parallel 8 $(TESTFLAGS) ./test/...

linked: ## Test the example that links a provider, which is a module of its own
	cd examples/linked && go test -timeout 10m $(TESTFLAGS) .

race: ## Run the unit tests of concurrent packages under the race detector, which needs a C compiler
	CGO_ENABLED=1 go test -race -timeout 20m $(TESTFLAGS) $$(scripts/concurrent-packages.sh)

image-test: SERVICES = pubsub,azure,helm,postgresql
image-test: build image ## Unpack the image, and run the chart's Job and Deployment from it
	$(TEST_BINARY) ./test/ops -run TestTheImage -image="$(CURDIR)/dist/pontoon-image.tar" -image-services='$(SERVICES)' $(TESTFLAGS)

lint: ## Run the linters
	linter=$$($(FETCH) golangci-lint) && "$$linter" run && cd examples/linked && "$$linter" run

generate: ## Write the generated files
	go generate ./...

verify: generate ## Fail if generated files or go.mod differ from what is committed
	go mod tidy -diff
	@git status --short | awk '{ print } END { exit NR > 0 }'

# The long runs. `make test` has a short part of each but the last.

simulation: ## Take the lifecycle's rules through HISTORIES seeded histories
	go test -count=1 -timeout 2h ./internal/lifecycle -run Simulation -rapid.checks=$(HISTORIES) $(TESTFLAGS)

lifecycles: build ## Install every Google kind, and take each fixture through its whole life
	$(TEST_BINARY) -timeout 25m -parallel 8 ./test/e2e -run 'Lifecycle|Samples|FromItsExport' -all-kinds

chaos: build ## Kill and fail everything under 200 objects, once for each of SEEDS
	$(TEST_BINARY) -timeout 60m -v ./test/chaos -seeds=$(SEEDS)

outages: build ## Have one of two projects answer 503, 429 and nothing, for 3 minutes each, under 500 objects
	for status in 503 429 0; do $(TEST_BINARY) -timeout 15m -v ./test/scale -run Outage -outage=3m -outage-status=$$status || exit; done

conformance: build ## Take Config Connector's samples in CORPUS through a sandbox; SAMPLES=regexp picks some
	$(TEST_BINARY) -timeout 40m -v ./test/conformance -skip Interrupted -samples='$(SAMPLES)' $(TESTFLAGS)

interruptions: build ## Fail each sample kind's operations, and kill the controller in them; SAMPLES=regexp picks some
	$(TEST_BINARY) -timeout 60m -v ./test/conformance -run Interrupted -samples='$(SAMPLES)'

updates: ## Edit each field of each Google kind, and judge by what the local cloud holds; KINDS=regexp picks some
	go test -count=1 -timeout 90m -v ./test/updates -kinds='$(KINDS)' $(TESTFLAGS)

plans: build ## Hold plan, scan and export against apply, over the samples in CORPUS; SAMPLES=regexp picks some
	$(TEST_BINARY) -timeout 60m -v ./test/cli -run Corpus -samples='$(SAMPLES)'

lists: ## Change every field of each swept kind, and require a listing to show what a read sees
	go test -count=1 -timeout 30m ./test/kinds -run ListedItem -every-field

incident: build ## Run docs/incidents.md with all of its 300 objects
	$(TEST_BINARY) -timeout 30m ./test/cli -run Incident -whole-incident

takeover: build ## Kill a take-over from Config Connector after each of its writes
	$(TEST_BINARY) -timeout 30m ./test/ops -run MovingIn -writes-per-run=1

aws: build ## Take every AWS kind through its life on moto; KINDS=regexp picks some
	$(TEST_BINARY) -timeout 90m -v ./test/aws -kinds='$(KINDS)' $(TESTFLAGS)

scaffold-coverage: ## Scaffold every type of google, azurerm and aws, and validate the CRDs
	go test -count=1 -timeout 30m -v ./internal/cli/scaffold -run LargeProviders -large-providers

bench: build ## Measure against bare provider calls and OpenTofu; SIZES=1000,10000 sets the topics, BENCH=regexp picks
	$(TEST_BINARY) -timeout 2h -run '^$$' -bench '$(BENCH)' -benchtime 1x ./test/bench
