# Seeds of the property tests, and keys in the benchmark. With more than one seed, the long tests run too.
CHECKS ?= 1
KEYS ?= 100000
# Where trino-server from conda-forge is installed. Without it, Trino is skipped.
TRINO ?=
export SCDGEN_TRINO = $(TRINO)

.PHONY: demo test mutants lint bench bench-full generate fixtures

demo:
	@cd example && go run .

# With -short, rapid runs a fifth of its checks.
test: fixtures
	go test ./...
	cd example && go tool scdgen check ./... && go test ./...
	cd integration && go test -timeout 25m $(if $(filter 1,$(CHECKS)),-short -rapid.checks=5,-rapid.checks=$(CHECKS))

mutants: fixtures
	cd integration && go run ./mutants

lint: fixtures
	for module in . example integration; do (cd $$module && go vet ./... && golangci-lint run) || exit 1; done

bench:
	cd integration && go generate ./bench/dims && go run ./bench -keys $(KEYS) $(BENCH)

bench-full:
	$(MAKE) bench KEYS=1000000

# Rewrites the generated code that is checked in.
generate:
	cd example && go tool scdgen ./...

fixtures:
	cd integration && go generate ./fixtures ./bench/dims
