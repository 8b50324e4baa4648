# Every target fetches what it needs into the user's cache; only Go must be there.
TESTFLAGS ?=
FETCH := go run ./internal/tools/fetch

.PHONY: help build test unit e2e linked lint generate verify demo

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

lint: ## Run the linters
	linter=$$($(FETCH) golangci-lint) && "$$linter" run

generate: ## Write the generated files
	go generate ./...

verify: generate ## Fail if generated files or go.mod differ from what is committed
	go mod tidy -diff
	@git status --short | awk '{ print } END { exit NR > 0 }'

demo: build ## Create resources in a sandbox, tamper with one and watch the repair
	scripts/demo.sh bin/pontoon
